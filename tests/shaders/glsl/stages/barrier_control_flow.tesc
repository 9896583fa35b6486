#version 450
layout(vertices = 3) out;
void helper() { barrier(); }                 // error: 'barrier' can be called only in the entry point, outside all control flow
void main() {
    barrier();
    { barrier(); }
    if (gl_InvocationID == 0) barrier();     // error: 'barrier' can be called only in the entry point, outside all control flow
    if (gl_PrimitiveID == 0) return;
    barrier();                               // error: after a 'return'
}
