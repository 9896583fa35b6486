#version 460
// options: target=vulkan1.3
layout(local_size_x_id = 0, local_size_y = 2) in;
void main() {}
// spirv: OpExecutionModeId % LocalSizeId
// spirv-not: WorkgroupSize
