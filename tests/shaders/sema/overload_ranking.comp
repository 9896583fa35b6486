#version 450
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1) readonly buffer In { int i[]; };
// output: 1 2 3 3
int pick(float a, float b) { return 1; }
int pick(float a, int b) { return 2; }
int pick(double a, double b) { return 3; }
void main() {
    o[0] = pick(1.0, 1u);
    o[1] = pick(1, 1);
    o[2] = pick(1.0lf, 1.0);
    o[3] = pick(1, 1.0lf);
}
