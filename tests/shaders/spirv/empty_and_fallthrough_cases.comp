#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
void main() {  // input: 0 1 2 3 4
    for (int i = 0; i < 5; ++i) {
        int r = 0;
        switch (n[i] - 1) {
        case -1: break;
        case 0: r += 1;
        default: r += 10;
        case 2: r += 100; break;
        case 3: break;
        }
        o[i] = r;  // output: 0 111 110 100 0
    }
}
