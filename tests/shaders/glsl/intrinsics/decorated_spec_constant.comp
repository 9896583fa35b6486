#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_decorate(0) layout(constant_id = 1) const int count = 1;
void main() {}
// spirv: OpDecorate %count RelaxedPrecision
