// options: target=vulkan1.1
// spirv: OpEntryPoint TaskNV
// spirv: TaskCountNV
struct Payload { float4 centre; };
groupshared Payload shared_payload;
[numthreads(1, 1, 1)] void main() {  // warning: using SPV_NV_mesh_shader, because SPV_EXT_mesh_shader needs Vulkan 1.2 or SPIR-V 1.4
    shared_payload.centre = 1;
    DispatchMesh(2, 3, 1, shared_payload);
}
