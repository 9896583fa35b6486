#version 450
layout(location = 0) in vec2 uv[];
layout(triangles, invocations = 2) in;
layout(points, max_vertices = 3) out;
layout(location = 0, stream = 1) out vec2 passed;
void main() {
    for (int i = 0; i < uv.length(); ++i) {
        gl_Position = gl_in[i].gl_Position;
        gl_Layer = gl_InvocationID + gl_PrimitiveIDIn;
        passed = uv[i];
        EmitStreamVertex(1);
    }
}
// spirv: OpExecutionMode % Invocations 2
// spirv: OpDecorate %passed Stream 1
