#version 460
#extension GL_EXT_spirv_intrinsics : require
#define Query spirv_type(extensions = ["SPV_KHR_ray_query"], capabilities = [4472], id = 4472)
layout(constant_id = 0) const uint kCount = 3;
spirv_instruction(id = 4474) void terminate(spirv_by_reference Query query);
spirv_type(id = 28, float, kCount) specialized;
spirv_type(id = 28, float, spirv_id 2) pair;
spirv_instruction(id = 63) void copy(spirv_by_reference spirv_type(id = 28, float, spirv_id 2) to,
                                     spirv_by_reference spirv_type(id = 28, float, spirv_id 2) from);
void main() {
    Query query;
    terminate(query);  // spirv: OpRayQueryTerminateKHR
    copy(pair, pair);  // spirv: OpCopyMemory
}
