// The built-ins of GL_EXT_shader_tile_image, GL_ARM_tensors and GL_AMD_shader_explicit_vertex_parameter.
#include "builtins/builtin.h"
#include "tree/inline_spirv.h"

namespace shadercook::builtins {
namespace {

using namespace newspv;

bool hasFirstArgumentOfKind(const SignatureRequest& request, Opcode opcode) {
    const Type type = request.arguments[0]->type;
    return type.isExtended() && request.context.types.getExtendedInfo(type).opcode == opcode;
}

bool buildColorAttachmentReadSignature(const SignatureRequest& request, Signature& signature) {
    if (!hasFirstArgumentOfKind(request, spv::OpTypeImage)) return false;
    const Type attachment = request.arguments[0]->type;
    const std::span<const TypeOperand> operands = request.context.types.getExtendedInfo(attachment).operands;
    if (operands.empty() || !operands[0].type.isScalar()) return false;
    signature.result = Type::makeVector(operands[0].type.getScalar(), 4);
    signature.addParameter(attachment);
    signature.addOptionalParameter(kInt, ImageOperandRole::None);
    return true;
}

bool buildTensorSignature(const SignatureRequest& request, Signature& signature) {
    if (!hasFirstArgumentOfKind(request, OpTypeTensorARM)) return false;
    TypeTable& types = request.context.types;
    const Type tensor = request.arguments[0]->type;
    const ExtendedInfo info = types.getExtendedInfo(tensor);
    if (info.operands.size() != 2) return false;
    const Opcode opcode = request.builtin.lowering.opcodes[Scalar::F32];
    signature.result = opcode == OpTensorQuerySizeARM ? kUint : kVoid;
    signature.addParameter(tensor);
    if (opcode == OpTensorQuerySizeARM) {
        signature.addParameter(kUint, ImageOperandRole::None, Trait::Const);
        return true;
    }
    const Type argumentType = request.arguments.size() > 2 ? request.arguments[2]->type : kVoid;
    const Type data = argumentType.isArray()
                          ? types.getArray(info.getComponentType(), types.getElementCount(argumentType))
                          : info.getComponentType();
    signature.addParameter(types.getArray(kUint, static_cast<uint32_t>(info.operands[1].value)));
    signature.addParameter(data, ImageOperandRole::None, opcode == OpTensorReadARM ? Traits(Trait::Out) : Traits());
    signature.addOptionalParameter(kUint, ImageOperandRole::None, Trait::Const);
    if (opcode == OpTensorReadARM) signature.addOptionalParameter(info.getComponentType(), ImageOperandRole::None);
    return true;
}

Expr* expandTensorAccess(const BuiltinCall& call) {
    constexpr int64_t kNonTemporal = 1;
    constexpr int64_t kOutOfBoundsValue = 2;
    Builder& build = call.build;
    const bool reads = call.getOpcode() == OpTensorReadARM;
    if (getLvalueQualifiers(call.context().types, call[0]).has(reads ? Qualifier::WriteOnly : Qualifier::ReadOnly)) {
        return call.reportError(call[0]->range,
                                reads ? "cannot read a 'writeonly' tensor" : "cannot write a 'readonly' tensor");
    }
    OperandList operands({call[0], call[1]});
    if (!reads) operands.push(call[2]);
    if (call.arguments.size() > 3) {
        const int64_t mask = call.getConstantValue(call[3]);
        if ((mask & ~kNonTemporal) != (call.arguments.size() > 4 ? kOutOfBoundsValue : 0)) {
            return call.reportError(call[3]->range,
                                    "has a tensor operands mask that does not match its remaining arguments");
        }
        operands.push(build.createLiteral(static_cast<uint32_t>(mask)));
        operands.append(call.arguments.subspan(4));
    }
    Expr* access = build.createSideEffect(call.getOpcode(), reads ? call[2]->type : kVoid, operands);
    return reads ? build.createVoidSequence({build.createAssign(call[2], access)}) : access;
}

Expr* expandTensorSize(const BuiltinCall& call) {
    const uint64_t rank = call.context().types.getExtendedInfo(call[0]->type).operands[1].value;
    if (static_cast<uint64_t>(call.getConstantValue(call[1])) < rank) return expandToInstruction(call);
    return call.reportError(call[1]->range, formatText("requires a dimension less than the tensor's rank {}, got {}",
                                                       rank, call.getConstantValue(call[1])));
}

Expr* expandInterpolateAtVertex(const BuiltinCall& call) {
    if (getLvalueStorage(call.context().types, call[0]) != spv::StorageClassInput)
        return call.reportError(call[0]->range, "requires a shader input");
    InlineInstruction instruction{1, call.context().names.intern("SPV_AMD_shader_explicit_vertex_parameter")};
    instruction.requirements.extensions.push(call.context().arena, instruction.set);
    return createInlineInstruction(call.build, call.unit, instruction, call.result,
                                   {call.build.createAddressOf(call[0]), call[1]});
}

using enum Feature;
using enum Stage;

// clang-format off
constexpr Builtin kTileAndTensorBuiltins[] = {
    {"colorAttachmentReadEXT", "", buildColorAttachmentReadSignature, {expandToSideEffect, OpColorAttachmentReadEXT}, TileImage, Fragment},
    {"depthAttachmentReadEXT", "", "highp float(| int)", {expandToSideEffect, OpDepthAttachmentReadEXT}, TileImage, Fragment},
    {"stencilAttachmentReadEXT", "", "uint(| int)", {expandToSideEffect, OpStencilAttachmentReadEXT}, TileImage, Fragment},

    {"tensorReadARM", "", buildTensorSignature, {expandTensorAccess, OpTensorReadARM}, TensorsArm},
    {"tensorWriteARM", "", buildTensorSignature, {expandTensorAccess, OpTensorWriteARM}, TensorsArm},
    {"tensorSizeARM", "", buildTensorSignature, {expandTensorSize, OpTensorQuerySizeARM}, TensorsArm},

    {"interpolateAtVertexAMD", "", {"T(lvalue T, uint)", kNumbers, Shapes::ScalarOrVector}, expandInterpolateAtVertex, ExplicitVertexParameterAmd, Fragment},
};
// clang-format on

}  // namespace

BuiltinTable getTileAndTensorBuiltins() { return kTileAndTensorBuiltins; }

}  // namespace shadercook::builtins
