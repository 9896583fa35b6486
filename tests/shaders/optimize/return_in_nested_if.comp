#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
void mark(int at, int x) {
    if (x > 0) {
        o[at] = 1;
        if (x > 5) return;
    }
    o[at] += 10;
}
void main() {  // input: 9 2
    mark(0, n[0]);  // output: 1
    mark(1, n[1]);  // output: 11
}
// optimized: OpSwitch
