#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(push_constant) uniform Push { int16_t step_; };
layout(binding = 0) buffer Output { int result; };
void main() { result = int(step_ * -3s); }
// spirv: OpCapability StoragePushConstant16
// spirv: OpCapability Int16
// spirv: OpConstant %short -3
