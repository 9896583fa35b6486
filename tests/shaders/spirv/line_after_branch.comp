#version 460
// options: debug=lines
layout(binding = 0) buffer Output { int o[]; };
void main() {
    if (o[0] > 0) {
        o[1] = 1;
    } else {
        o[2] = 2;
    }
}
// What follows both arms is not on the line of the last.
// spirv: OpLine % 8
// spirv: OpLabel OpLine % 5 5 OpReturn
