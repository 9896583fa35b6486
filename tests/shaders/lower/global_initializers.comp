#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
int counter = 5;
int next() { return ++counter; }
int first = next() + n[0];  // input: 100
int unread = next();
void main() {
    o[0] = first;    // output: 106
    o[1] = counter;  // output: 7
}
