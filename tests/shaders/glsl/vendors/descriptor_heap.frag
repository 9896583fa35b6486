#version 460
#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap) uniform texture2D textures[];
layout(descriptor_heap) uniform sampler samplers[];
layout(descriptor_heap, r32ui) uniform uimage2D counters[];
layout(descriptor_heap, descriptor_stride = 64) buffer Material { vec4 tint; uint image; } materials[];
layout(location = 0) flat in uint material;
layout(location = 0) out vec4 colour;
vec4 lookUp(texture2D image) { return texture(sampler2D(image, samplers[0]), gl_FragCoord.xy); }
void main() {
    colour = materials[material].tint * lookUp(textures[materials[material].image]);
    imageAtomicAdd(counters[1], ivec2(0), 1u);
}
// ir: AccessChain
// ir: ImageTexelPointer
