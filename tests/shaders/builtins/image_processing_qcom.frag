#version 450
#extension GL_QCOM_image_processing : enable
#extension GL_QCOM_image_processing2 : enable
layout(binding = 0) uniform texture2D frames[2];
layout(binding = 1) uniform sampler nearest;
layout(binding = 2) uniform sampler2DArray weights;
layout(location = 0) out vec4 o;
void main() {
    o = textureWeightedQCOM(sampler2D(frames[0], nearest), vec2(0.5), weights);  // ir: ImageSampleWeightedQCOM
    o += textureBlockMatchWindowSADQCOM(sampler2D(frames[0], nearest), uvec2(0), sampler2D(frames[1], nearest), uvec2(4),
                                        uvec2(8));  // ir: ImageBlockMatchWindowSADQCOM
}
