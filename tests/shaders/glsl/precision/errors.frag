#version 310 es
layout(location = 0) out vec4 colour;                      // error: no default precision is declared for 'vec4'
layout(binding = 0) uniform sampler3D volume;              // error: 'precision highp sampler3D;'
layout(binding = 1) uniform sampler2D image;
layout(binding = 2, rgba8) uniform highp image2D target;   // error: must be 'readonly' or 'writeonly'
precision highp vec2;                                      // error: only for 'float', 'int' and opaque types
void main() {}
