#version 450
layout(location = 0, xfb_offset = 0) out vec4 a;
layout(location = 1, xfb_offset = 8) out vec4 b;  // error: overlaps another output
layout(xfb_stride = 16) out;                      // error: must be at least 24
void main() {}
