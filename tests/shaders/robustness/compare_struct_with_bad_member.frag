#version 450
struct Inner { Missing part; };  // error: Missing
struct Outer { Inner inner; float weight; };
layout(location = 0) out vec4 colour;
void main() {
    Outer a, b;
    if (a == b) colour = vec4(1);
}
