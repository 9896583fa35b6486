#version 460
layout(binding = 0) buffer Output { int count; };
layout(binding = 1) buffer Input { int stuck; };
bool goesOn() {
    while (stuck != 0) {
        for (;;) {}
    }
    return count < 3;
}
// optimized: OpFunctionCall
void main() {
    do ++count;  // output: 3
    while (goesOn());
}
