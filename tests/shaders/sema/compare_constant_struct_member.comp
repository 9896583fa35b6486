#version 450
layout(binding = 0) buffer Output { uint results[2]; };
struct Limits { uvec4 counts; float lowest; };
const Limits limits = {uvec4(6u, 2147483648u, 17u, 2u), 1.0};
const float level = 7.0;

void main() {
    results[0] = uint(level <= limits.lowest);
    results[1] = uint(vec3(1, 0, 1) == vec3(3) != (level <= limits.lowest));  // output: 0u 0u
}
