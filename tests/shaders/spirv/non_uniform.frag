#version 460
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform texture2D decals[];
layout(binding = 1) uniform sampler bilinear;
layout(binding = 2) buffer Tints { vec4 tint; } tints[];
layout(location = 0) flat in int which;
layout(location = 0) out vec4 colour;
vec4 look(texture2D decal) { return texture(sampler2D(decal, bilinear), gl_FragCoord.xy); }
void main() { colour = look(decals[nonuniformEXT(which) + 1]) * tints[nonuniformEXT(which)].tint; }
// spirv: OpCapability RuntimeDescriptorArray
// spirv: OpCapability SampledImageArrayNonUniformIndexing
// spirv: OpCapability StorageBufferArrayNonUniformIndexing
// optimized: NonUniform
// spirv-not: OpFunctionCall
