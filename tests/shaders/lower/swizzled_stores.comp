#version 460
layout(binding = 0) buffer Output { ivec4 inBuffer, inLocal, whole; };
layout(binding = 1) buffer Input { ivec2 v; };  // input: 7 8
void main() {
    inBuffer = ivec4(1, 2, 3, 4);
    inBuffer.wy = v;  // output: 1 8 3 7
    ivec4 local = ivec4(1, 2, 3, 4);
    local.zx = v;
    inLocal = local;      // output: 8 2 7 4
    whole.wzyx = local;   // output: 4 7 2 8
}
