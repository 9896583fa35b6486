#version 450
layout(location = 0) in float fog;
layout(binding = 0) uniform U { float scale; } u;
layout(binding = 1) readonly buffer B { float f; } b;
const float k = 1.0;
void main() {
    vec2 v;
    fog = 1.0;         // error@5: it is an input
    u.scale++;         // error@5: it is a uniform
    b.f += 1.0;        // error@5: it is read-only
    k = 2.0;           // error@5: it is a constant
    v.xx = vec2(1.0);  // error@5: repeats a component
    float(v.x) = 1.0;  // error: 'v' cannot be written to: it is not an lvalue
}
