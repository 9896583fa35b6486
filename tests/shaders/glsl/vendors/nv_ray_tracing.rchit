#version 460
#extension GL_NV_ray_tracing : require
layout(binding = 0) uniform accelerationStructureNV scene;
layout(location = 0) rayPayloadInNV float distance_;
layout(shaderRecordNV) buffer Record { vec3 towards; };
void main() {
    distance_ = gl_HitTNV;
    traceNV(scene, gl_RayFlagsOpaqueNV, 255, 0, 0, 0, gl_WorldRayOriginNV, 0.0, towards, 9.0, 0);
}
// spirv: OpCapability RayTracingNV
// spirv: OpTraceNV
// spirv-not: OpCapability RayTracingKHR
