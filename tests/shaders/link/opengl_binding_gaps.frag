#version 450
// options: target=opengl
// An array takes one binding per element, and a later resource fills the gap that was too small for it.
layout(binding = 1) uniform sampler2D fixedMap;
uniform sampler2D maps[3];  // spirv: OpDecorate %maps Binding 2
uniform sampler2D single;   // spirv: OpDecorate %single Binding 0
out vec4 color;
void main() { color = texture(maps[1], vec2(0)) + texture(single, vec2(0)) + texture(fixedMap, vec2(0)); }
