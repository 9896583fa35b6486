#version 450
vec4 brdf(vec4 light) { return light / 3.14159; }
