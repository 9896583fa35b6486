#version 450
layout(binding = 0) buffer Output { vec4 splat, joined, fromMatrix, fromBools; ivec2 truncated; float first; uint wrapped; };
layout(binding = 1) buffer Input { vec4 v; int negative; };  // input: 1.5 2.5 -3.5 4.5 -1
void main() {
    splat = vec4(negative);                           // output: -1.0 -1.0 -1.0 -1.0
    joined = vec4(v.w, ivec2(v), v.zyx);              // output: 4.5 1.0 2.0 -3.5
    fromMatrix = vec4(mat2(v.wzyx));                  // output: 4.5 -3.5 2.5 1.5
    fromBools = vec4(bvec4(v.x, 0.0, negative, 0u));  // output: 1.0 0.0 1.0 0.0
    truncated = ivec2(v.zw);                          // output: -3 4
    first = float(v.yx);                              // output: 2.5
    wrapped = uint(negative);                         // output: 0xffffffff
}
