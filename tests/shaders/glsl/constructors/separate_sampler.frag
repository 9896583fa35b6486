#version 450
layout(binding = 0) uniform texture2D depths;
layout(binding = 1) uniform samplerShadow comparison;
layout(location = 0) out float lit;
void main() { lit = texture(sampler2DShadow(depths, comparison), gl_FragCoord.xyz); }
// spirv: OpSampledImage
// spirv: OpImageSampleDrefImplicitLod
