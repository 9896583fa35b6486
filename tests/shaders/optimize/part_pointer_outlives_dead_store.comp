#version 450
#extension GL_EXT_control_flow_attributes : require
// Once the first store is dropped, the second is the only one. The pointer to column 0 is older than that, so the
// constant cannot stand in for the variable.
layout(binding = 0) buffer Output { float results[3]; };
layout(binding = 1) readonly buffer Input { vec2 seed; uint column; };

void fill(out mat2 m, out float fixedPart, out float chosenPart) {
    m = mat2(1, 2, 3, 4);
    fixedPart = m[0].y;
    chosenPart = m[column].x;
}

void main() {
    mat2 m = mat2(seed, seed);  // input: 7.0 8.0 1u
    float first = m[0].y * 0.0, second, third;
    fill(m, second, third);
    float all[3] = {first, second, third};  // Its promotion, after unrolling, asks for one more pass.
    [[unroll]] for (int i = 0; i < 3; ++i) results[i] = all[i];  // output: 0.0 2.0 3.0
}
