#version 450
layout(binding = 0, rgba8) uniform image2D colours;
layout(binding = 1, r32f) uniform image2D depths;
void clear(image2D target) { imageStore(target, ivec2(gl_GlobalInvocationID), vec4(0)); }
void main() {
    clear(colours);  // spirv: OpImageWrite
    clear(depths);   // spirv: OpImageWrite
}
