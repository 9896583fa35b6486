#version 450
// Debian's validator predates this, so the module counts as not validated.
#extension GL_EXT_texture_offset_non_const : require
layout(binding = 0) uniform sampler2DShadow map;
layout(location = 0) flat in ivec2 offset;
layout(location = 0) out float lit;
void main() { lit = textureOffset(map, vec3(0.5), offset); }  // spirv: OpImageSampleDrefImplicitLod % % % % Offset %
