#version 450
layout(binding = 0) uniform sampler2D heights;
void main() { gl_Position = texture(heights, vec2(0.5)); }  // spirv: OpImageSampleExplicitLod %v4float % % Lod %float_0
