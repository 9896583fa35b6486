#version 460
// Debian's validator misjudges this, so the module counts as not validated.
layout(triangles) in;
layout(location = 0, component = 1) in float weights[][2];  // spirv: OpDecorate %weights Component 1
void main() { gl_Position = vec4(weights[1][1]); }
