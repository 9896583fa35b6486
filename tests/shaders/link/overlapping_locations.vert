#version 450
layout(location = 0) out mat2 basis;  // note: 'basis' is declared here
layout(location = 1) out vec4 tint;   // error: shares location 1 with 'basis'
layout(location = 2) out vec2 low;
layout(location = 2, component = 2) out vec2 high;
void main() {}
