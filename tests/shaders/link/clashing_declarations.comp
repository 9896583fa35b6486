#version 450
// options: link=clashing_declarations.unit
layout(binding = 0) buffer Longer { float first; } longer;
layout(binding = 1) buffer Renamed { float old; } renamed;
layout(binding = 2) uniform Nameless { float scale; };
layout(push_constant) uniform Pushed { float near; } pushed;
shared float pool;
float seeded = scale;
void main() {}
