#version 450
layout(binding = 0) buffer Output { int picked[5]; };
int pick(float x) { return 1; }
int pick(double x) { return 2; }
int both(uint a, float b) { return 3; }
int both(float a, float b) { return 4; }
void widen(out int x) { x = 7; }
void main() {
    picked[0] = pick(1);        // output: 1
    picked[1] = pick(1.0lf);    // output: 2
    picked[2] = both(1u, 1);    // output: 3
    picked[3] = both(1.0, 1u);  // output: 4
    float wide;
    widen(wide);
    picked[4] = int(wide * 2);  // output: 14
}
