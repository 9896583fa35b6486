#version 450

out vec2 clipPosition;

void main() {
    clipPosition = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    gl_Position = vec4(clipPosition, 0.0, 1.0);
}
