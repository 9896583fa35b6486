#version 450
layout(vertices = 4) out;
layout(location = 0) patch in float a;            // error: 'patch' cannot be used on an input of this stage
void main() { gl_out[0].gl_PointSize = 1.0; }     // error: only at 'gl_InvocationID'
