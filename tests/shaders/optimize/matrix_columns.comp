#version 460
layout(binding = 0) buffer Output { mat2 built, changed; };
layout(binding = 1) buffer Input { mat2 m; int at; };  // input: 1.0 2.0 3.0 4.0 1
void main() {
    mat2 a;
    a[0] = m[1];
    a[1] = m[0];
    a[1][at] = 9.0;
    built = a;  // output: 3.0 4.0 1.0 9.0
    mat2 b = m;
    b[0].x = 5.0;
    b[0].y = b[1].x;
    changed = b;  // output: 5.0 3.0 3.0 4.0
}
// optimized-not: OpVariable % Function
