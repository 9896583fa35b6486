#version 450
#include "scene.glsl"

// An approximation of the environment that landscape.hlsl draws.
vec3 surroundings(vec3 from, vec3 ray) {
    const vec3 horizon = vec3(1.1, 0.9, 0.75);
    if (ray.y >= 0.0) return mix(horizon, vec3(0.1, 0.3, 0.8), sqrt(ray.y));
    float range = from.y / -ray.y;
    ivec2 tile = ivec2(floor((from + range * ray).xz * 0.75));
    float albedo = ((tile.x ^ tile.y) & 1) == 0 ? 0.5 : 0.3;
    return mix(horizon, vec3(albedo * min(0.2 + range, 1.0)), exp(-0.002 * range * range));
}

vec3 shade(vec3 diffuse, vec3 specular, vec3 position, vec3 normal) {
    vec3 toEye = normalize(eye - position);
    vec3 sun = vec3(1.5, 1.3, 1.1) * max(dot(normal, toSun), 0.0);
    vec3 ambient = mix(vec3(0.16, 0.14, 0.12), vec3(0.25, 0.32, 0.45), normal.y * 0.5 + 0.5);
    vec3 fresnel = mix(specular, vec3(1.0), pow(1.0 - clamp(dot(normal, toEye), 0.0, 1.0), 5.0));
    float highlight = 30.0 * pow(max(dot(normal, normalize(toEye + toSun)), 0.0), 300.0);
    return diffuse * (sun + ambient) + fresnel * (surroundings(position, reflect(-toEye, normal)) + highlight * sun);
}
