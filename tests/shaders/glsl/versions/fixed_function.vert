#version 120
void main() {
    gl_Position = gl_ModelViewProjectionMatrix[0];  // error: SPIR-V has no fixed-function state
    gl_Position = gl_Vertex;                        // error: 'gl_Vertex' is not supported
    gl_Position = ftransform();                     // error: 'ftransform' is not supported
    gl_Position = gl_Vertices;                      // error: undeclared name
}
