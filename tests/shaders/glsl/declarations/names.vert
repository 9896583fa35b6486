#version 450
float gl_Mine;       // error: names that start with 'gl_' are reserved
float sample;        // error: 'sample' is a keyword
float template;      // error: 'template' is a reserved word
vce3 direction;      // error: undeclared type 'vce3'; did you mean 'vec3'?
int16_t narrow;      // error: 'int16_t' requires '#extension GL_EXT_shader_16bit_storage : enable'
void nothing;        // error: cannot be of type 'void'
float size;
size twice;          // error: 'size' is not a type
layout(binding = 0) uniform Camera { mat4 view; } camera;
void main() {
    Camera.view;     // error: 'Camera' is the name of a block
    size();          // error: 'size' is not a function
    main;            // error: reference to function 'main' must be called
    gl_Postion;      // error: did you mean 'gl_Position'?
    direction.x;
}
