#version 450
// The test's branch lands in the continuing region, with a vector carried round the loop.
layout(binding = 0) buffer Output { ivec2 result; };
layout(binding = 1) readonly buffer Input { uint flags[2]; };

void main() {
    ivec2 value = flags[0] == 0u ? ivec2(15, -8) : ivec2(4, 4);  // input: 0u 4u
    int turns = 0;
    do {
        value += value >> 2;
    } while (++turns < 2 && (flags[turns] & 4u) != 0u);
    result = value;  // output: 22 -13
}
