#version 460
// options: debug=sources
layout(location = 0) out vec4 colour;
void main() {
    colour = vec4(1);
}
// spirv: OpSource GLSL 460 %
// spirv: OpLine % 5 5 OpStore
