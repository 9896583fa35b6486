#version 450
uniform Camera { mat4 view; };
layout(push_constant) uniform Instance { vec4 offset; };

in vec3 position;
#ifdef SKINNED
in uvec4 joints;
#endif
in mat3 basis;

void main() { gl_Position = view * vec4(basis * position, 1.0) + offset; }
