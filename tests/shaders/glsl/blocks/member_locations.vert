#version 450
layout(location = 2) out Surface { mat2 basis; layout(location = 7) vec2 uv; flat int id; } surface;
// spirv: OpMemberDecorate %Surface 0 Location 2
// spirv: OpMemberDecorate %Surface 1 Location 7
// spirv: OpMemberDecorate %Surface 2 Location 8
void main() { surface.id = 1; }
