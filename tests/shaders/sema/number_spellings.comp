#version 450
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1) readonly buffer In { int i[]; };
// output: 255 8 -1 1500.0 0.5 0.25 0.0
void main() {
    o[0] = 0xfF; o[1] = 010; o[2] = int(0xFFFFFFFFu);
    o[3] = floatBitsToInt(1.5e3); o[4] = floatBitsToInt(.5F); o[5] = floatBitsToInt(25E-2);
    o[6] = floatBitsToInt(1e-999);
}
