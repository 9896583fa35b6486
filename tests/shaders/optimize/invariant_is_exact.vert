#version 460
layout(location = 0) in vec4 position;
invariant gl_Position;
void main() { gl_Position = position * 3.0 * 5.0; }
// optimized: OpVectorTimesScalar
// optimized: OpVectorTimesScalar
