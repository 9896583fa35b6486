#version 450
// options: stage=vert
layout(push_constant) uniform Object { mat3 rotation; vec4 tints[2]; } object;
layout(location = 0) in vec3 position;
layout(location = 0) out vec2 uv;
layout(location = 1) out ivec2 index;
const float kOffsets[] = float[](0.5, 1.5, -2.0);

void main() {
    uv = position.xy + kOffsets[gl_VertexIndex % 3];
    index = ivec2(object.tints[1].zw) << 2;
    gl_ClipDistance[1] = length(position);
    gl_Position = vec4(inverse(object.rotation) * position, 1);
}
