#version 310 es
precision mediump float;
layout(early_fragment_tests) in;
struct Nested { float values[2]; };
layout(location = 0) in Nested nested;           // error: cannot be nested
layout(location = 4) flat in int i;
layout(location = 0) out vec4 colours[2];
layout(binding = 0) uniform sampler2D images[2];
float unsized[];                                 // error: array type 'float[]' requires a size when it is a variable in GLSL ES
float moving = gl_FragCoord.x;                   // error: GL_EXT_shader_non_constant_global_initializers
float sin(int x) { return 0.0; }                 // error: be redefined or overloaded
void main() {
    gl_FragDepth = 1.0;                          // error: 'gl_FragDepth' cannot be written to: GLSL ES does not allow writing the depth with 'early_fragment_tests'
    colours[i] = vec4(0);                        // error: must be constant
    texture(images[i], vec2(0));                 // error: a non-constant index into an array of resources requires version 320 es, or
}
