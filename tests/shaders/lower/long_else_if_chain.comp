#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
#define ONE(k) if (x == (k)) r = 2 * (k); else
#define TEN(k) ONE(k) ONE(k + 1) ONE(k + 2) ONE(k + 3) ONE(k + 4) ONE(k + 5) ONE(k + 6) ONE(k + 7) ONE(k + 8) ONE(k + 9)
#define FIFTY(k) TEN(k) TEN(k + 10) TEN(k + 20) TEN(k + 30) TEN(k + 40)
void main() {  // input: 3 64 149 200
    for (int i = 0; i < 4; ++i) {
        int x = n[i], r;
        FIFTY(0) FIFTY(50) FIFTY(100) r = -1;
        o[i] = r;  // output: 6 128 298 -1
    }
}
