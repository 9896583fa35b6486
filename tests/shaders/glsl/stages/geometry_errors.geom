#version 450
layout(lines) in;
layout(triangles) in;                       // error: conflicting declarations of the stage's input primitive
layout(location = 0) in vec2 three[3];      // error: per-vertex array has 3 elements, but the stage's layout requires 2
layout(location = 1) in vec2 single;        // error: must be an array
in gl_PerVertex { vec4 gl_Position; } mine[];  // error: must be the array 'gl_in[]'
out gl_PerVertex { vec4 gl_Position; float gl_Other; };  // error: has no member named 'gl_Other'
void main() {
    gl_in[2];                               // error: out of range
    gl_PointSize = 1.0;                     // error: not a member of this shader's 'gl_PerVertex'
    gl_FragCoord;                           // error: is not available in a geometry shader
}
