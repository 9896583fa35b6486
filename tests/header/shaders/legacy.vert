#version 450
layout(location = 4) uniform mat4 transform;
layout(binding = 0) uniform sampler2D heights[2];
layout(binding = 0) uniform Scale { float scale; };
uniform sampler2D detail;

void main() { gl_Position = transform * (texture(heights[1], vec2(scale)) + texture(detail, vec2(0))); }
