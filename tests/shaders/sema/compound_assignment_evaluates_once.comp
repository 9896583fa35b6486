#version 450
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1) readonly buffer In { int i[]; };
// input: 0
// output: 11 21 30 2 105
int g = 1;
int bump() { g = 100; return 5; }
void main() {
    int a[3] = int[](10, 20, 30);
    int n = i[0];
    a[n++] += 1;
    a[n++]++;
    o[0] = a[0]; o[1] = a[1]; o[2] = a[2]; o[3] = n;
    g += bump();
    o[4] = g;
}
