#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(extensions = ["SPV_EXT_shader_stencil_export"], capabilities = [5013], 5027);
spirv_execution_mode(capabilities = [4466], 4461, 32);
spirv_decorate(11, 5014) out int gl_MyStencil;
layout(binding = 1) buffer Counter { uint count; } counter;
layout(binding = 0) spirv_decorate_id(5634, counter) buffer Items { spirv_decorate(0) float first; } items;
layout(location = 0) spirv_decorate_string(5635, "COLOUR") spirv_storage_class(3) vec4 colour;
spirv_instruction(id = 252) void kill();
spirv_instruction(extensions = ["SPV_KHR_non_semantic_info"], set = "NonSemantic.DebugBreak", id = 1) void stop();
void main() {
    gl_MyStencil = int(counter.count);
    colour = vec4(items.first);
    if (colour.x < 0) kill();
    stop();
}
// spirv: OpCapability StencilExportEXT
// spirv: OpExtInstImport "NonSemantic.DebugBreak"
// spirv: OpExecutionMode % SignedZeroInfNanPreserve 32
// spirv: OpKill
// optimized: OpDecorateString % UserSemantic "COLOUR"
