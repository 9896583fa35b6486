#version 310 es
precision mediump float;
void main() {
    float x = 1;     // error: cannot convert 'int' to 'float'
    uint y = 1;      // error: cannot convert 'int' to 'uint'
    x = x.x;         // error: a swizzle of a scalar requires desktop GLSL
}
