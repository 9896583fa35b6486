#version 460
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
layout(binding = 0) devicecoherent buffer Flags { int flag; };
layout(binding = 1) volatile buffer Ticks { int tick; };
layout(binding = 2, r32i) workgroupcoherent uniform iimage2D image;
shared int staged;
void main() {
    staged = flag;
    barrier();
    imageStore(image, ivec2(0), imageLoad(image, ivec2(staged, tick)));
}
// spirv: OpCapability VulkanMemoryModelDeviceScope
// spirv: MakePointerVisible|NonPrivatePointer %uint_1
// spirv: MakePointerAvailable|NonPrivatePointer %uint_2
// spirv: Volatile|MakePointerVisible
// spirv: MakeTexelVisible|NonPrivateTexel %uint_2
// spirv: MakeTexelAvailable|NonPrivateTexel %uint_2
// spirv-not: Coherent
