#version 450
#ifndef LIGHTS
#define LIGHTS 1
#endif
layout(constant_id = 0) const int SAMPLES = 1;
layout(binding = 0) uniform Camera { mat4 viewProjection; } camera;
layout(binding = 1) uniform Lighting { vec4 lights[LIGHTS]; };
layout(binding = 2) uniform sampler2D shadowMaps[LIGHTS];
#ifdef FOG
layout(binding = 3) uniform sampler3D fogVolume;
#endif
layout(location = 0) in vec3 worldPosition;
layout(location = 0) out vec4 color;

vec4 brdf(vec4 light);

void main() { color = brdf(lights[0]) * texture(shadowMaps[0], worldPosition.xy) / SAMPLES; }
