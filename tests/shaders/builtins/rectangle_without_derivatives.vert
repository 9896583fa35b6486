#version 460
// options: target=opengl
uniform sampler2DRect heights;
// spirv: OpImageSampleExplicitLod %v4float % % Grad
void main() { gl_Position = texture(heights, vec2(3, 4)); }
