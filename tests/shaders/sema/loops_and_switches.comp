#version 450
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1) readonly buffer In { int i[]; };
// input: 4
// output: 4 5 111 110 100 1000 1000
int classify(int n) {
    int r = 0;
    switch (n) {
    case 0: r += 1;
    case 1: r += 10;
    case 2: r += 100; break;
    default:
    case 3: r = 1000;
    }
    return r;
}
void main() {
    int sum = 0;
    for (int k = 0; k < i[0]; ++k) { if (k == 2) continue; sum += k; }
    o[0] = sum;
    do { ++sum; } while (sum < i[0]);
    while (bool more = sum < 0) { break; }
    o[1] = sum;
    for (int k = 0; k <= i[0]; ++k) o[2 + k] = classify(k);
}
