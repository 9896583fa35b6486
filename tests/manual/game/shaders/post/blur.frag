#version 450
layout(binding = 0) uniform sampler2D scene;
layout(location = 0) out vec4 color;
void main() { color = textureLod(scene, gl_FragCoord.xy, 2.0); }
