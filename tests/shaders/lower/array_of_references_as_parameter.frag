#version 460
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Colors { vec4 first; };
layout(push_constant) uniform Constants { Colors all[2]; };
layout(location = 0) out vec4 color;
// spirv: OpDecorate %given AliasedPointer
vec4 last(Colors given[2]) {
    given[0] = given[1];
    return given[0].first;
}
void main() { color = last(all); }
