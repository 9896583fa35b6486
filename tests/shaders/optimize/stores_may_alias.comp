#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
void main() {  // input: 0
    o[0] = 1;
    o[n[0]] = 2;
    o[1] = o[0];  // output: 2 2
}
