// Stage-specific built-ins (derivatives, interpolation, geometry and mesh output) and debugging built-ins.
#include "builtins/builtin.h"
#include "builtins/image_access.h"
#include "builtins/nv_stages.h"
#include "tree/inline_spirv.h"

namespace shadercook::builtins {
namespace {

using namespace spv;

// The derivative instructions accept only 32-bit floats.
Expr* expandDerivative(const BuiltinCall& call) {
    Builder& build = call.build;
    // GL_NV_compute_shader_derivatives returns zero unless a derivative group layout is declared.
    if (call.isGlsl() && call.getOptions().stage == Stage::Compute &&
        call.features->has(Feature::ComputeDerivativesNv) && !call.features->has(Feature::DerivativeGroups)) {
        return build.createSequence({call[0], build.createZero(call.result)});
    }
    requireDerivatives(call);
    if (getBitWidth(call.generic.getScalar()) == 32) return expandToInstruction(call);
    Expr* wide = build.convert(call[0], Scalar::F32);
    return build.convert(build.createInstruction(call.getOpcode(), wide->type, {wide}), call.generic.getScalar());
}

// The instructions take a pointer to a whole input, so components are extracted from the result.
Expr* buildInterpolation(const BuiltinCall& call, Expr* lvalue) {
    Builder& build = call.build;
    if (lvalue->kind == ExprKind::Swizzle) {
        return build.createSwizzle(buildInterpolation(call, lvalue->getOperand(0)),
                                   {lvalue->swizzle.components.data(), lvalue->type.getRowCount()});
    }
    if (lvalue->kind == ExprKind::Index && lvalue->getOperand(0)->type.isVector()) {
        return build.createIndex(buildInterpolation(call, lvalue->getOperand(0)), lvalue->getOperand(1));
    }
    OperandList operands({build.createAddressOf(lvalue)});
    operands.append(call.arguments.subspan(1));
    return applyPrecision(build.createInstruction(call.getOpcode(), lvalue->type, operands), lvalue->flags);
}

Expr* expandInterpolate(const BuiltinCall& call) {
    if (getLvalueStorage(call.context().types, call[0]) != StorageClassInput) {
        return call.reportError(call[0]->range, "requires a shader input, or a member, element or component of one");
    }
    const Expr* base = call[0];
    while (base->kind == ExprKind::Index && base->getOperand(0)->type.isArray()) base = base->getOperand(0);
    const bool isInBlock =
        base->kind == ExprKind::Member && call.context().types.getBlockInfo(base->getOperand(0)->type) != nullptr;
    if (call.features->has(Feature::Es) && base->kind != ExprKind::Variable && !isInBlock) {
        return call.reportError(call[0]->range, "cannot interpolate a vector component or a struct member in GLSL ES");
    }
    // An input of doubles is always flat.
    return call.generic.getScalar() == Scalar::F64 ? call[0] : buildInterpolation(call, call[0]);
}

// An HLSL input is a copy in a parameter. The optimizer traces it back to the input variable.
Expr* expandEvaluateAttribute(const BuiltinCall& call) { return buildInterpolation(call, call[0]); }

// The offset is in sixteenths of a pixel, as a signed 4-bit integer.
Expr* expandEvaluateAttributeSnapped(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* unusedBits = build.createInteger(28, call[1]->type);
    Expr* sixteenths = build.createBinary(BinaryOp::ShiftRight,
                                          build.createBinary(BinaryOp::ShiftLeft, call[1], unusedBits), unusedBits);
    Expr* sixteen = build.createInteger(16, Type::makeVector(Scalar::F32, 2));
    Expr* const arguments[] = {call[0],
                               build.createBinary(BinaryOp::Divide, build.convert(sixteenths, Scalar::F32), sixteen)};
    BuiltinCall withOffset = call;
    withOffset.arguments = arguments;
    return expandEvaluateAttribute(withOffset);
}

Expr* expandClip(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* isOutside = build.createAny(build.createBinary(BinaryOp::Less, call[0], build.createZero(call.generic)));
    return build.createConditional(isOutside, build.createSideEffect(call.discard, kVoid, {}),
                                   build.createVoidSequence({}));
}

// Only pixel shaders have helper lanes. In a library, the stage is that of each entry point that reaches the call.
Expr* expandIsHelperLane(const BuiltinCall& call) {
    const Stage stage = call.getOptions().stage;
    if (stage != Stage::Fragment && stage != Stage::Library) return call.build.createBool(false);
    call.requireStage(Stage::Fragment);
    return expandToSideEffect(call);
}

Expr* expandEmitMeshTasks(const BuiltinCall& call) {
    OperandList operands(call.arguments);
    for (Variable* variable : call.unit.globals) {
        if (variable->storage != StorageClassTaskPayloadWorkgroupEXT) continue;
        operands.push(call.build.createAddressOf(call.build.createVariableRef(variable)));
        break;
    }
    return call.build.createSideEffect(OpEmitMeshTasksEXT, kVoid, operands);
}

Expr* expandSetMeshOutputs(const BuiltinCall& call) {
    if (call.isGlsl() || !usesNvMeshShading(call.getOptions())) return expandToSideEffect(call);
    Expr* count = getBuiltInVariable(call, BuiltInPrimitiveCountNV, kUint, StorageClassOutput);
    return call.build.createVoidSequence({call.build.createAssign(count, call[1])});
}

Expr* buildWorkgroupBarrier(Builder& build) {
    Expr* workgroup = build.createUint(ScopeWorkgroup);
    Expr* semantics = build.createUint(MemorySemanticsAcquireReleaseMask | MemorySemanticsWorkgroupMemoryMask);
    return build.createSideEffect(OpControlBarrier, kVoid, {workgroup, workgroup, semantics});
}

// SPV_NV_mesh_shader has a one-dimensional workgroup count.
Expr* expandNvDispatchMesh(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* count =
        build.createBinary(BinaryOp::Multiply, build.createBinary(BinaryOp::Multiply, call[0], call[1]), call[2]);
    return build.createVoidSequence(
        {buildWorkgroupBarrier(build),
         build.createAssign(getBuiltInVariable(call, BuiltInTaskCountNV, kUint, StorageClassOutput), count),
         build.createAssign(getNvTaskPayload(build, call.unit, call[3]->type, StorageClassOutput), call[3])});
}

// A whole groupshared variable becomes the task payload. Any other payload is copied to one.
Expr* expandDispatchMesh(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* payload = call[3];
    Variable* variable = getRootVariable(payload);
    const StorageClass storage = getLvalueStorage(call.context().types, payload);
    const bool isShared = storage == StorageClassWorkgroup || storage == StorageClassTaskPayloadWorkgroupEXT;
    // In another stage the call is either unreachable or an error already.
    const bool isReachable = call.getOptions().stage == Stage::Task || call.getOptions().stage == Stage::Library;
    if (!isReachable) return build.createVoidSequence({});
    if (!isShared && (variable == nullptr || !variable->flags.has(VariableFlag::Parameter))) {
        return call.reportError(payload->range, "requires a groupshared payload");
    }
    if (usesNvMeshShading(call.getOptions())) return expandNvDispatchMesh(call);
    OperandList steps;
    if (!isShared || payload->kind != ExprKind::Variable) {
        variable = getOrCreateGlobal(call, StorageClassTaskPayloadWorkgroupEXT, payload->type, "payload");
        steps.push(build.createAssign(build.createVariableRef(variable), payload));
    }
    variable->storage = StorageClassTaskPayloadWorkgroupEXT;
    steps.push(buildWorkgroupBarrier(build));
    steps.push(
        build.createSideEffect(OpEmitMeshTasksEXT, kVoid,
                               {call[0], call[1], call[2], build.createAddressOf(build.createVariableRef(variable))}));
    return build.createVoidSequence(steps);
}

Expr* expandReadClock(const BuiltinCall& call) {
    return call.build.createSideEffect(OpReadClockKHR, call.result, {call.build.createUint(call.data())});
}

Expr* expandVkReadClock(const BuiltinCall& call) {
    const int64_t scope = call.getConstantValue(call[0]);
    if (scope == ScopeDevice || scope == ScopeSubgroup) return expandToSideEffect(call);
    return call.reportError(call[0]->range,
                            formatText("requires the scope vk::DeviceScope or vk::SubgroupScope, got {}", scope));
}

Expr* expandPrintf(const BuiltinCall& call) {
    for (const Expr* value : call.arguments.subspan(1)) {
        if (!value->type.isNumeric() && !value->type.isPointer())
            return call.reportError(value->range, formatText("requires numeric arguments, got '{}'",
                                                             call.context().getTypeName(value->type)));
    }
    return expandToSideEffect(call);
}

Expr* expandDebugBreak(const BuiltinCall& call) {
    Context& context = call.context();
    InlineInstruction instruction{.number = 1, .set = context.names.intern("NonSemantic.DebugBreak")};
    if (call.getOptions().target.spirvMinor < 6)
        instruction.requirements.extensions.push(context.arena, context.names.intern("SPV_KHR_non_semantic_info"));
    return createInlineInstruction(call.build, call.unit, instruction, kVoid, {});
}

Expr* expandNonUniformResourceIndex(const BuiltinCall& call) { return call.build.createNonUniform(call[0]); }

using enum Feature;
using enum Stage;

constexpr Prototype kDerivative{"T(T)", kFloats};

constexpr Builtin kStageBuiltins[] = {
    {"dFdx", "ddx", kDerivative, {expandDerivative, OpDPdx}, Derivatives},
    {"dFdy", "ddy", kDerivative, {expandDerivative, OpDPdy}, Derivatives},
    {"fwidth", "fwidth", kDerivative, {expandDerivative, OpFwidth}, Derivatives},
    {"dFdxFine", "ddx_fine", kDerivative, {expandDerivative, OpDPdxFine}, DerivativeControl},
    {"dFdyFine", "ddy_fine", kDerivative, {expandDerivative, OpDPdyFine}, DerivativeControl},
    {"fwidthFine", "", kDerivative, {expandDerivative, OpFwidthFine}, DerivativeControl},
    {"dFdxCoarse", "ddx_coarse", kDerivative, {expandDerivative, OpDPdxCoarse}, DerivativeControl},
    {"dFdyCoarse", "ddy_coarse", kDerivative, {expandDerivative, OpDPdyCoarse}, DerivativeControl},
    {"fwidthCoarse", "", kDerivative, {expandDerivative, OpFwidthCoarse}, DerivativeControl},

    {"interpolateAtCentroid",
     "",
     {"T(lvalue T)", kFloats},
     {expandInterpolate, GLSLstd450InterpolateAtCentroid},
     InterpolateAt,
     Fragment},
    {"interpolateAtSample",
     "",
     {"T(lvalue T, int)", kFloats},
     {expandInterpolate, GLSLstd450InterpolateAtSample},
     InterpolateAt,
     Fragment},
    {"interpolateAtOffset",
     "",
     {"T(lvalue T, S2)", kFloats},
     {expandInterpolate, GLSLstd450InterpolateAtOffset},
     InterpolateAt,
     Fragment},
    {"",
     "EvaluateAttributeCentroid",
     {"T(lvalue T)", kFloats16And32, Shapes::ScalarOrVector},
     {expandEvaluateAttribute, GLSLstd450InterpolateAtCentroid},
     Always,
     Fragment},
    {"",
     "EvaluateAttributeAtCentroid",
     {"T(lvalue T)", kFloats16And32, Shapes::ScalarOrVector},
     {expandEvaluateAttribute, GLSLstd450InterpolateAtCentroid},
     Always,
     Fragment},
    {"",
     "EvaluateAttributeAtSample",
     {"T(lvalue T, uint)", kFloats16And32, Shapes::ScalarOrVector},
     {expandEvaluateAttribute, GLSLstd450InterpolateAtSample},
     Always,
     Fragment},
    {"",
     "EvaluateAttributeSnapped",
     {"T(lvalue T, int2)", kFloats16And32, Shapes::ScalarOrVector},
     {expandEvaluateAttributeSnapped, GLSLstd450InterpolateAtOffset},
     Always,
     Fragment},
    {"", "clip", {"void(T)", kFloats, Shapes::WholeMatrix}, expandClip, Always, Fragment},
    {"helperInvocationEXT", "", "bool()", {expandToSideEffect, OpIsHelperInvocationEXT}, Demote, Fragment},
    {"", "IsHelperLane", "bool()", {expandIsHelperLane, OpIsHelperInvocationEXT}},
    {"beginInvocationInterlockARB",
     "",
     "void()",
     {expandToSideEffect, OpBeginInvocationInterlockEXT},
     Interlock,
     Fragment},
    {"endInvocationInterlockARB", "", "void()", {expandToSideEffect, OpEndInvocationInterlockEXT}, Interlock, Fragment},

    {"EmitVertex", "", "void()", {expandToSideEffect, OpEmitVertex}, GeometryStage, Geometry},
    {"EndPrimitive", "", "void()", {expandToSideEffect, OpEndPrimitive}, GeometryStage, Geometry},
    {"EmitStreamVertex", "", "void(const int)", {expandToSideEffect, OpEmitStreamVertex}, GeometryStreams, Geometry},
    {"EndStreamPrimitive",
     "",
     "void(const int)",
     {expandToSideEffect, OpEndStreamPrimitive},
     GeometryStreams,
     Geometry},

    {"SetMeshOutputsEXT",
     "SetMeshOutputCounts",
     "void(uint, uint)",
     {expandSetMeshOutputs, OpSetMeshOutputsEXT},
     MeshStage,
     Mesh},
    {"EmitMeshTasksEXT", "", "void(uint, uint, uint)", expandEmitMeshTasks, MeshStage, Task},
    {"", "DispatchMesh", "void(uint, uint, uint, lvalue any)", expandDispatchMesh, Always, Task},
    {"writePackedPrimitiveIndices4x8NV",
     "",
     "void(uint, uint)",
     {expandToSideEffect, OpWritePackedPrimitiveIndices4x8NV},
     MeshStageNv,
     Mesh},

    {"clockARB", "", "ulong()", {expandReadClock, {}, ScopeSubgroup}, ShaderClock},
    {"clock2x32ARB", "", "highp uint2()", {expandReadClock, {}, ScopeSubgroup}, ShaderClock},
    {"clockRealtimeEXT", "", "ulong()", {expandReadClock, {}, ScopeDevice}, RealtimeClock},
    {"clockRealtime2x32EXT", "", "highp uint2()", {expandReadClock, {}, ScopeDevice}, RealtimeClock},
    {"", "vk::ReadClock", "ulong(const uint)", {expandVkReadClock, OpReadClockKHR}},
    {"debugPrintfEXT", "printf", "void(string, ...)", {expandPrintf, kOpDebugPrintf}, DebugPrintf},
    {"", "DebugBreak", "void()", expandDebugBreak},
    {"assumeEXT", "", "void(bool)", {expandToSideEffect, OpAssumeTrueKHR}, ExpectAssume},
    {"expectEXT", "", {"T(T, T)", kIntegers | Scalar::Bool}, OpExpectKHR, ExpectAssume},
    {"", "NonUniformResourceIndex", "any(any)", expandNonUniformResourceIndex},
};

}  // namespace

BuiltinTable getStageBuiltins() { return kStageBuiltins; }

}  // namespace shadercook::builtins
