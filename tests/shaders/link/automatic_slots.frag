#version 450
// spirv: Binding 0
// spirv: Binding 2
// spirv-not: Binding 3
layout(binding = 1) uniform sampler2D given;
uniform sampler2D first;
uniform sampler2D second;
in vec2 uv;
out vec4 colour;
void main() { colour = texture(first, uv) + texture(given, uv) + texture(second, uv); }
