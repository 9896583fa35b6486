// Vendor image built-ins: QCOM image processing, NV texture footprints and AMD fragment masks.
#include <algorithm>
#include "builtins/image_access.h"

namespace shadercook::builtins {
namespace {

using namespace newspv;

constexpr Type kSampler2D = Type::makeImage({.use = ImageUse::Combined});
constexpr Type kUint2 = Type::makeVector(Scalar::U32, 2);

bool buildImageProcessingSignature(const SignatureRequest& request, Signature& signature) {
    const Opcode opcode = request.builtin.lowering.opcodes[Scalar::F32];
    signature.result = getFloatType(4);
    signature.addParameter(kSampler2D);
    if (opcode == OpImageSampleWeightedQCOM || opcode == OpImageBoxFilterQCOM) {
        const Type last = request.arguments.back()->type;
        const spv::Dim weights = last.isImage() && last.getImageInfo().dim == spv::Dim1D ? spv::Dim1D : spv::Dim2D;
        signature.addParameter(getFloatType(2));
        signature.addParameter(opcode == OpImageBoxFilterQCOM
                                   ? getFloatType(2)
                                   : Type::makeImage({.dim = weights, .use = ImageUse::Combined, .arrayed = true}));
    } else {
        for (const Type type : {kUint2, kSampler2D, kUint2, kUint2}) signature.addParameter(type);
    }
    return true;
}

bool buildQcomGatherSignature(const SignatureRequest& request, Signature& signature) {
    if (!request.arguments[0]->type.isImage()) return false;
    const ImageShape shape(request.arguments[0]->type);
    signature.result = shape.getTexelType();
    signature.addParameter(shape.type, ImageOperandRole::Image);
    signature.addParameter(getFloatType(shape.getCoordinateCount()), ImageOperandRole::Coordinate);
    if (request.builtin.glsl.ends_with("OffsetQCOM")) signature.addParameter(getIntType(2), ImageOperandRole::Offset);
    signature.addOptionalParameter(kInt, ImageOperandRole::Component, Trait::Const);
    return shape.use == ImageUse::Combined && shape.canBeGathered() && !shape.isCube() && !shape.shadow;
}

// The lowering's `data` is the gather mode.
Expr* expandQcomGather(const BuiltinCall& call) {
    Builder& build = call.build;
    const ImageOperands imageOperands(call);
    Expr* component = imageOperands[ImageOperandRole::Component];
    OperandList operands({call[0], call[1], component != nullptr ? component : build.createInteger(0),
                          build.createInteger(call.data())});
    if (Expr* offset = imageOperands[ImageOperandRole::Offset]) {
        operands.append({build.createLiteral(offset->isConstantOrSpec() ? spv::ImageOperandsConstOffsetMask
                                                                        : spv::ImageOperandsOffsetMask),
                         offset});
    }
    return build.createInstruction(OpImageGatherQCOM, call.result, operands);
}

bool buildFragmentFetchSignature(const SignatureRequest& request, Signature& signature) {
    if (!request.arguments[0]->type.isImage()) return false;
    const ImageShape shape(request.arguments[0]->type);
    const bool returnsMask = request.builtin.lowering.opcodes[Scalar::F32] == spv::OpFragmentMaskFetchAMD;
    signature.result = returnsMask ? kUint : shape.getTexelType();
    signature.addParameter(shape.type);
    if (!shape.isSubpass()) signature.addParameter(getIntType(shape.getCoordinateCount()));
    if (!returnsMask) signature.addParameter(kUint);
    return shape.multisampled && (shape.isSubpass() || !shape.isStorage());
}

Expr* expandFragmentFetch(const BuiltinCall& call) {
    OperandList operands({extractImage(call.build, call[0])});
    if (ImageShape(call[0]->type).isSubpass()) operands.push(call.build.createZero(getIntType(2)));
    operands.append(call.arguments.subspan(1));
    return call.build.createInstruction(call.getOpcode(), call.result, operands);
}

// The lowering's `data` holds the ImageFlags of the sample whose footprint is queried.
bool buildFootprintSignature(const SignatureRequest& request, Signature& signature) {
    if (!request.arguments[0]->type.isImage()) return false;
    const ImageShape shape(request.arguments[0]->type);
    const auto has = [&](uint32_t any) { return (request.builtin.lowering.data & any) != 0; };
    signature.result = kBool;
    signature.addParameter(shape.type, ImageOperandRole::Image);
    signature.addParameter(getFloatType(shape.getAxisCount()), ImageOperandRole::Coordinate);
    if (has(kLod)) signature.addParameter(kFloat, ImageOperandRole::Lod);
    if (has(kGrad)) {
        signature.addParameter(getFloatType(2), ImageOperandRole::GradX);
        signature.addParameter(getFloatType(2), ImageOperandRole::GradY);
    }
    if (has(kClamp)) signature.addParameter(kFloat, ImageOperandRole::MinLod);
    signature.addParameter(kInt, ImageOperandRole::Granularity);
    signature.addParameter(kBool, ImageOperandRole::Coarse);
    if (request.arguments.size() <= signature.parameterCount) return false;
    const Type footprint = request.arguments[signature.parameterCount]->type;
    signature.addParameter(footprint, ImageOperandRole::Texel, Trait::Out);
    if (!has(kLod | kGrad)) signature.addOptionalParameter(kFloat, ImageOperandRole::Bias);
    return shape.use == ImageUse::Combined && !shape.arrayed && !shape.multisampled && !shape.shadow &&
           (shape.dim == spv::Dim2D || (shape.dim == spv::Dim3D && !has(kGrad))) &&
           request.context.getTypeName(footprint) == formatText("gl_TextureFootprint{}DNV", shape.getAxisCount());
}

// The instruction returns one struct: the bool result, followed by the footprint's members.
Expr* expandFootprintQuery(const BuiltinCall& call) {
    Builder& build = call.build;
    Context& context = call.context();
    const ImageOperands imageOperands(call);
    Expr* footprint = imageOperands[ImageOperandRole::Texel];
    if ((call.data() & (kLod | kGrad)) == 0) requireDerivatives(call);
    const std::span<const Member> fields = context.types.getMembers(footprint->type);
    const std::span<Member> members = context.arena.allocateArray<Member>(fields.size() + 1);
    members[0].type = kBool;
    std::ranges::copy(fields, members.begin() + 1);
    OperandList operands(
        {call[0], call[1], imageOperands[ImageOperandRole::Granularity], imageOperands[ImageOperandRole::Coarse]});
    appendImageOperands(build, imageOperands, operands);
    Expr* query = build.evaluateOnce(build.createInstruction(spv::OpImageSampleFootprintNV,
                                                             context.types.addStruct({.members = members}), operands));
    Expr* value =
        build.generateComposite(footprint->type, [&](uint32_t i) { return build.createMember(query, i + 1); });
    return build.createSequence({build.createAssign(footprint, value), build.createMember(query, 0)});
}

using enum Feature;

constexpr Builtin kVendorImageBuiltins[] = {
    {"textureWeightedQCOM", "", buildImageProcessingSignature, OpImageSampleWeightedQCOM, ImageProcessingQcom},
    {"textureBoxFilterQCOM", "", buildImageProcessingSignature, OpImageBoxFilterQCOM, ImageProcessingQcom},
    {"textureBlockMatchSADQCOM", "", buildImageProcessingSignature, OpImageBlockMatchSADQCOM, ImageProcessingQcom},
    {"textureBlockMatchSSDQCOM", "", buildImageProcessingSignature, OpImageBlockMatchSSDQCOM, ImageProcessingQcom},
    {"textureBlockMatchWindowSADQCOM", "", buildImageProcessingSignature, OpImageBlockMatchWindowSADQCOM,
     ImageProcessing2Qcom},
    {"textureBlockMatchWindowSSDQCOM", "", buildImageProcessingSignature, OpImageBlockMatchWindowSSDQCOM,
     ImageProcessing2Qcom},
    {"textureBlockMatchGatherSADQCOM", "", buildImageProcessingSignature, OpImageBlockMatchGatherSADQCOM,
     ImageProcessing2Qcom},
    {"textureBlockMatchGatherSSDQCOM", "", buildImageProcessingSignature, OpImageBlockMatchGatherSSDQCOM,
     ImageProcessing2Qcom},
    {"textureGather4x1QCOM", "", buildQcomGatherSignature, {expandQcomGather, {}, 0}, ImageProcessing3Qcom},
    {"textureGather4x1OffsetQCOM", "", buildQcomGatherSignature, {expandQcomGather, {}, 0}, ImageProcessing3Qcom},
    {"textureGatherDQCOM", "", buildQcomGatherSignature, {expandQcomGather, {}, 1}, ImageProcessing3Qcom},
    {"textureGatherDOffsetQCOM", "", buildQcomGatherSignature, {expandQcomGather, {}, 1}, ImageProcessing3Qcom},
    {"textureGatherH2QCOM", "", buildQcomGatherSignature, {expandQcomGather, {}, 2}, ImageProcessing3Qcom},
    {"textureGatherH2OffsetQCOM", "", buildQcomGatherSignature, {expandQcomGather, {}, 2}, ImageProcessing3Qcom},
    {"textureGatherV2QCOM", "", buildQcomGatherSignature, {expandQcomGather, {}, 3}, ImageProcessing3Qcom},
    {"textureGatherV2OffsetQCOM", "", buildQcomGatherSignature, {expandQcomGather, {}, 3}, ImageProcessing3Qcom},

    {"textureFootprintNV", "", buildFootprintSignature, {expandFootprintQuery, {}, 0}, FootprintNv},
    {"textureFootprintClampNV", "", buildFootprintSignature, {expandFootprintQuery, {}, kClamp}, FootprintNv},
    {"textureFootprintLodNV", "", buildFootprintSignature, {expandFootprintQuery, {}, kLod}, FootprintNv},
    {"textureFootprintGradNV", "", buildFootprintSignature, {expandFootprintQuery, {}, kGrad}, FootprintNv},
    {"textureFootprintGradClampNV",
     "",
     buildFootprintSignature,
     {expandFootprintQuery, {}, kGrad | kClamp},
     FootprintNv},
    {"fragmentMaskFetchAMD",
     "",
     buildFragmentFetchSignature,
     {expandFragmentFetch, spv::OpFragmentMaskFetchAMD},
     FragmentMaskAmd},
    {"fragmentFetchAMD",
     "",
     buildFragmentFetchSignature,
     {expandFragmentFetch, spv::OpFragmentFetchAMD},
     FragmentMaskAmd},
};

}  // namespace

BuiltinTable getVendorImageBuiltins() { return kVendorImageBuiltins; }

Type getFootprintType(Context& context, uint32_t axes) {
    const Type position = Type::makeVector(Scalar::U32, axes);
    const std::pair<std::string_view, Type> fields[] = {
        {"anchor", position}, {"offset", position}, {"mask", kUint2}, {"lod", kUint}, {"granularity", kUint}};
    const std::span<Member> members = context.arena.allocateArray<Member>(std::size(fields));
    for (size_t i = 0; i < members.size(); ++i) {
        members[i].name = context.names.intern(fields[i].first);
        members[i].type = fields[i].second;
    }
    const Name name = context.names.intern(formatText("gl_TextureFootprint{}DNV", axes));
    return context.types.addOrShareStruct({.name = name, .members = members});
}

}  // namespace shadercook::builtins
