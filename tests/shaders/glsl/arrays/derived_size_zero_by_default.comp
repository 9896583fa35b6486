#version 450
layout(constant_id = 0) const uint width = 1;
const uint wordCount = width / 4;
shared uint tile[wordCount];
layout(binding = 0) buffer Output { uint words[]; };
void main() { words[0] = tile[words[1]]; }
// spirv: OpSpecConstantOp %uint UDiv
