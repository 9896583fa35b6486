#version 460
layout(binding = 0) buffer Output { int sum; };
layout(binding = 1) buffer Input { int limit; };  // input: 9
int next(int i) {
    switch (i & 1) {
    case 0:
        if (i > 4) return i + 3;
        else return i + 1;
    default: break;
    }
    return i + 5;
}
// optimized-not: OpFunctionCall
void main() {
    for (int i = 0; i <= limit; i = next(i)) sum += i;  // output: 16
}
