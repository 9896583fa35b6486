#version 450
layout(binding = 0) buffer Output { int first, second; };
layout(binding = 1) buffer Input { int n; };  // input: 5
int twice(int x) { return 2 * x; }
int a = twice(n);
int b = a + 1;
void main() {
    first = a;   // output: 10
    second = b;  // output: 11
}
