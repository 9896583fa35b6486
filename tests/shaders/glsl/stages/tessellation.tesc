#version 450
layout(vertices = 4) out;
layout(location = 0) in vec3 normals[];
layout(location = 0) out vec3 passed[];
layout(location = 1) patch out float detail;
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    passed[gl_InvocationID] = normals[gl_InvocationID];
    detail = gl_TessLevelOuter[0] = gl_TessLevelInner[1] = gl_out.length() + gl_PatchVerticesIn;
}
// spirv: OpExecutionMode % OutputVertices 4
// spirv: OpDecorate %detail Patch
