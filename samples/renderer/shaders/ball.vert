#version 450
#include "scene.glsl"

in vec3 direction;

out vec3 position;
out vec3 normal;

void main() {
    normal = direction;
    position = balls[draw.ball].xyz + balls[draw.ball].w * direction;
    gl_Position = worldToClip * vec4(position, 1.0);
}
