#version 110
// options: target=opengl
uint a;                      // error: 'uint' requires version 130
float b[2][2];               // error: an array of arrays requires version 430
void main() {
    int c = 5 % 2;           // error: '%' requires version 130
    vec2 d = {1.0, 2.0};     // error: an initializer list requires version 420
}
