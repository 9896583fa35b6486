#version 460
#extension GL_ARB_gpu_shader_fp64 : enable
layout(binding = 0) uniform sampler2D unread;
layout(binding = 1) uniform sampler2D untaken;
layout(location = 0) out vec4 colour;
bool enabled() { return false; }
void main() {
    dvec4 unused = texture(unread, gl_FragCoord.xy);
    for (int i = 0; i < 4; ++i) unused += 1.0;
    colour = vec4(1);
    if (enabled()) colour = texture(untaken, gl_FragCoord.xy);
}
// optimized-not: OpTypeImage
// optimized-not: Float64
// optimized-not: OpLoopMerge
