#version 450
#extension GL_ARB_sparse_texture2 : enable
layout(binding = 0) uniform sampler2D colors;
layout(binding = 1) uniform sampler2DShadow depths;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 o;
void main() {
    o = textureProj(colors, p);  // spirv: OpVectorShuffle %v3float % % 0 1 3
    // spirv: OpImageSampleProjImplicitLod
    o.x += textureProjLod(depths, p, 1);  // spirv: OpCompositeExtract %float % 2
    // spirv: OpImageSampleProjDrefExplicitLod
    o += textureOffset(colors, p.xy, ivec2(1), 2.0);  // spirv: Bias|ConstOffset %float_2
    o += textureGatherOffset(colors, p.xy, ivec2(p), 3);  // spirv: OpImageGather %v4float % % %int_3 Offset
    vec4 texel;
    if (sparseTexelsResidentARB(sparseTexelFetchARB(colors, ivec2(p), 1, texel))) o += texel;
    // spirv: OpImageSparseFetch
    // spirv: OpImageSparseTexelsResident
}
