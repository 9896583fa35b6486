#version 460
layout(binding = 0) uniform sampler2D grid[2][3];
layout(location = 0) out vec4 color;
vec4 first(sampler2D row[3]) { return texture(row[0], vec2(0)); }
void main() { color = first(grid[1]); }  // error: must be indexed in every dimension
