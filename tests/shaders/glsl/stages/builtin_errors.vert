#version 450
out vec3 gl_Position;               // error: 'gl_Position' must be redeclared with type 'vec4', not 'vec3'
in float gl_PointSize;              // error: must be declared 'out'
out float gl_ClipDistance[9];       // error: more than 8 elements
void main() {
    gl_VertexID;                    // error: requires an OpenGL target
    gl_BaseVertex;                  // error: requires version 460
    gl_ViewIndex;                   // error: '#extension GL_EXT_multiview : enable'
    gl_VertexIndex = 1;             // error: it is an input
}
