#version 450
// The texel buffer may be a view of the storage buffer.
layout(binding = 0) buffer Data { uint word, copy; };
layout(binding = 1, r32ui) uniform uimageBuffer texels;
void main() {
    word = 1u;                                  // optimized: OpStore % %uint_1
    const uvec4 texel = imageLoad(texels, 0);   // optimized: OpImageRead
    word = 2u;                                  // optimized: OpStore % %uint_2
    imageStore(texels, 0, texel);               // optimized: OpImageWrite
    copy = word;                                // optimized: OpLoad
}
