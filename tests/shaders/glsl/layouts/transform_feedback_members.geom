#version 450
layout(points) in;
layout(points, max_vertices = 1) out;
layout(location = 0, xfb_buffer = 0, xfb_offset = 2) out float odd;  // error: xfb_offset 2 must be a multiple of 4
layout(location = 1, xfb_buffer = 1) out First { layout(xfb_buffer = 2) float elsewhere; };  // error: block's xfb_buffer
layout(location = 2, stream = 1) out Second { layout(stream = 2) float astray; };            // error: block's stream
layout(location = 3, xfb_offset = 16) out float open[];              // error: transform feedback cannot capture the unsized array type 'float[]'
void main() {}
