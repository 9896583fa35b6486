#version 460
layout(binding = 0) buffer Values { float values[]; } all[1000000];
layout(location = 0) out float value;
// spirv: OpTypeArray %Values %uint_1000000
void main() { value = all[999999].values[0]; }
