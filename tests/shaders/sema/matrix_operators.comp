#version 450
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1) readonly buffer In { int i[]; };
// input: 1
// output: 31 42 21 43 22 5 2 -4
void main() {
    mat2 m = mat2(1, 2, 3, 4) * float(i[0]);
    vec2 right = m * vec2(1, 10), left = vec2(1, 10) * m;
    o[0] = int(right.x); o[1] = int(right.y); o[2] = int(left.x); o[3] = int(left.y);
    o[4] = int((m * m)[1][1]);
    o[5] = int((m + 1.0)[1][1]);
    o[6] = int((8.0 / m)[1][1]);
    o[7] = int((-m)[1][1]);
}
