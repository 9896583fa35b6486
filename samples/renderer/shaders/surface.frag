#version 450
#include "scene.glsl"

in vec3 normal;
in vec3 position;

out vec4 color;

// In lighting.frag
vec3 shade(vec3 diffuse, vec3 specular, vec3 position, vec3 normal);

void main() {
    vec3 n = normalize(normal);
    vec3 albedo = draw.albedo;
#if STRIPES
    float wave = sin(dot(n, vec3(0.4, 0.9, 0.2)) * float(STRIPES) * 3.14159);
    albedo = mix(albedo, vec3(0.9), smoothstep(0.3, 0.4, wave));
#endif
#ifdef METAL
    color = vec4(shade(vec3(0.0), albedo, position, n), 1.0);
#else
    color = vec4(shade(albedo, vec3(0.04), position, n), 1.0);
#endif
}
