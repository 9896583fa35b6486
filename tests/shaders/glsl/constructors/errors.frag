#version 450
struct Pair { int a; float b; };
layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform sampler bilinear;
void main() {
    vec3(1, 2, 3, 4);               // error@19: too many arguments
    vec3(1, 2);                     // error: too few components to construct 'vec3': expected 3, got 2
    vec4();                         // error: too few components
    mat3(mat2(1), 1, 2, 3, 4, 5);   // error: a matrix argument must be the only argument of a matrix constructor
    vec2(Pair(1, 2));               // error: cannot construct 'vec2' from 'Pair'
    Pair(1);                        // error: too few values for 'Pair'
    Pair(1.5, 1);                   // error: cannot convert 'float' to 'int' for a member
    float[2](1, 2, 3);              // error: too many values
    sampler3D(image, bilinear);     // error: the constructor of 'sampler3D' requires a 'texture3D' and a 'sampler'
    image2D(image);               // error: 'image2D' has no constructor
    float scalar = {1};             // error: 'float' cannot be initialized with a list
    vec2 pair = {1, 2, 3};          // error: too many values for 'vec2'
    float x = 1;
    float(x) = 2;                   // error: cannot be written to
    int empty[2] = {};              // error: GL_EXT_null_initializer
}
