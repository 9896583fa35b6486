#version 450
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1) readonly buffer In { int i[]; };
// input: 5
// output: 56 6 77 7
int pair(int a, int b) { return a * 10 + b; }
void main() {
    int n = i[0];
    o[0] = pair(n++, n);
    o[1] = n;
    o[2] = pair(++n, n);
    o[3] = n;
}
