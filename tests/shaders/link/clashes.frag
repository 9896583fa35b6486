#version 450
// options: link=clashes.frag.unit
float gain = 1.0;                            // note: the other declaration is here
vec2 size;                                   // note: the other declaration is here
layout(binding = 0) uniform sampler2D albedo;  // note: the other declaration is here
layout(binding = 1) uniform Wind {
    float speed;                             // note: the other declaration is here
};
void main() {}
