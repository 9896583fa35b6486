#version 450
layout(binding = 0) buffer Output { float o[]; };
struct Box { float side; };
float length(Box box) { return 4 * box.side; }
float max(float a, int b) { return -1; }
void main() {
    o[0] = length(Box(2));     // output: 8.0
    o[1] = length(vec2(3, 4));  // output: 5.0
    o[2] = max(1.0, 2);        // output: -1.0
    o[3] = max(1, 2.0);        // output: 2.0
}
