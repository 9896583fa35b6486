#version 450
#extension GL_EXT_buffer_reference : require
#pragma use_vulkan_memory_model
layout(buffer_reference) buffer Status { uint ready; };
layout(push_constant) uniform Roots { Status status; };
layout(binding = 0) buffer Output { uint result; };
coherent Status getStatus() { return status; }
void main() { result = getStatus().ready; }
// spirv: Aligned|MakePointerVisible
// optimized: Aligned|MakePointerVisible
