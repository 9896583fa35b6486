#version 450
#include "light.glsl"
uniform Camera { mat4 view; };
layout(push_constant) uniform Tint { layout(offset = 16) vec3 tint; };

#if TAPS > 0
uniform Kernel {
    Light light;
    vec4 taps[TAPS];
};
uniform sampler2D sources[TAPS];
#endif
#ifdef SHADOWS
uniform sampler2DShadow shadowMap;
#endif

layout(location = 0, index = 0) out vec4 color;
layout(location = 0, index = 1) out vec4 coverage;

void main() { color = coverage = view * tint.xyzz; }
