#version 460
#pragma use_vulkan_memory_model
// options: target=vulkan1.0
void main() {}  // error: SPV_KHR_vulkan_memory_model requires SPIR-V 1.3 or later
