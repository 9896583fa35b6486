#version 450
#include "camera.glsl"

in vec3 position;
in vec3 normal;

out vec3 worldPosition;
out vec3 worldNormal;

void main() {
    worldPosition = position;
    worldNormal = normal;
    gl_Position = camera.viewProjection * vec4(position, 1.0);
}
