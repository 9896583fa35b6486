#version 460
#extension GL_KHR_memory_scope_semantics : require
layout(vertices = 3) out;
layout(binding = 0) buffer Output { int word; };
// spirv: OpCapability VulkanMemoryModel
void main() { atomicAdd(word, 1, gl_ScopeWorkgroup, 0, 0); }
