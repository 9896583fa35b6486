#version 450
// options: target=opengl
struct Switches { bvec2 pair[2]; };
layout(location = 0) uniform Switches switches;  // spirv: OpTypeVector %bool 2
void main() { gl_Position = vec4(switches.pair[1].x); }
