#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
int run(int mode, int x) {
    switch (mode) {
    case 0: x += 1;
    case 1: if (x > 5) break; x *= 2; break;
    default: x = 0;
    }
    return x;
}
void main() {  // input: 2 9
    o[0] = run(0, n[0]);  // output: 6
    o[1] = run(1, n[1]);  // output: 9
    o[2] = run(7, n[1]);  // output: 0
}
