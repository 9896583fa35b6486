#version 450
layout(location = 0) in float a;
layout(location = 1) in float b;
layout(location = 0) out float early;
invariant gl_Position;
void main() {
    early = b;                    // optimized-ir: %0: float = Load @b
    gl_Position = vec4(a + b);    // optimized-ir: %3: float = Load @a
}                                 // optimized-ir: FAdd %3 %0
