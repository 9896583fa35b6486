#version 450
#include "camera.glsl"

struct Light {
    vec3 direction;
    vec3 color;
};

uniform Lighting {
    Light lights[LIGHTS];
};

in vec3 worldPosition;
in vec3 worldNormal;

out vec4 color;

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < LIGHTS; ++i) {
        sum += lights[i].color * max(dot(normalize(worldNormal), lights[i].direction), 0.0);
    }
#ifdef FOG
    sum = mix(vec3(0.5), sum, exp(-camera.fogDensity * distance(camera.position, worldPosition)));
#endif
    color = vec4(sum, 1.0);
}
