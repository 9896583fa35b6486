#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
void main() {  // input: 1
    int x = 0;
    for (int i = 0; i < n[0]; ++i) {
        x = 7;
        break;
    }
    o[0] = x;  // output: 7
}
// optimized-not: OpLoopMerge
