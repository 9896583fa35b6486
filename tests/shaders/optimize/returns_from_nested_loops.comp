#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
int visits;
int find(int wanted) {
    for (int row = 0; row < n[0]; ++row) {
        for (int column = 0; column < n[0]; ++column) {
            ++visits;
            switch (row * column - wanted) {
            case 0: return 10 * row + column;
            case 1: continue;
            }
        }
    }
    return -1;
}
void main() {  // input: 4
    visits = 0;
    o[0] = find(6);  // output: 23
    o[1] = visits;   // output: 12
    o[2] = find(7);  // output: -1
    o[3] = visits;   // output: 28
}
// optimized-not: OpFunctionCall
// optimized-not: OpVariable % Function
// optimized-not: Private
