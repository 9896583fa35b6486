#version 460
layout(binding = 0) buffer Output { ivec4 filled, read; };
layout(binding = 2) uniform Input { ivec3 v; };  // input: 1 2 3
void main() {
    filled.zyx = v;
    filled.w = 4;  // output: 3 2 1 4
    read.xy = v.xy;
    read.zw = read.yx;  // output: 1 2 2 1
}
// optimized: OpVectorShuffle %v4int
