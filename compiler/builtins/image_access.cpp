#include "builtins/image_access.h"

namespace shadercook::builtins {
namespace {

using namespace spv;

constexpr int64_t kMinTexelOffset = -8;
constexpr int64_t kMaxTexelOffset = 7;

Type changeImageUse(Type image, ImageUse use) {
    ImageInfo info = image.getImageInfo();
    info.use = use;
    return Type::makeImage(info);
}

Expr* buildSampledImage(Builder& build, const ImageOperands& operands) {
    Expr* image = operands[ImageOperandRole::Image];
    if (operands[ImageOperandRole::Sampler] == nullptr) return image;
    return build.createInstruction(OpSampledImage, changeImageUse(image->type, ImageUse::Combined),
                                   {image, operands[ImageOperandRole::Sampler]});
}

Opcode selectImageOpcode(uint32_t imageFlags, const ImageShape& shape, const ImageOperands& operands) {
    const bool isSparse = (imageFlags & kSparse) != 0;
    const bool compares = operands[ImageOperandRole::Compare] != nullptr;
    if ((imageFlags & kStore) != 0) return OpImageWrite;
    if (shape.isStorage()) return isSparse ? OpImageSparseRead : OpImageRead;

    // The sparse opcodes are numbered in the same order as the others.
    int opcode = OpImageSampleImplicitLod;
    if ((imageFlags & kFetch) != 0) {
        opcode = OpImageFetch;
    } else if ((imageFlags & kGather) != 0) {
        opcode = compares ? OpImageDrefGather : OpImageGather;
    } else {
        if (operands[ImageOperandRole::Lod] != nullptr || operands[ImageOperandRole::GradX] != nullptr)
            opcode = OpImageSampleExplicitLod;
        if (compares) opcode += OpImageSampleDrefImplicitLod - OpImageSampleImplicitLod;
        if ((imageFlags & kProjective) != 0) opcode += OpImageSampleProjImplicitLod - OpImageSampleImplicitLod;
    }
    return static_cast<Opcode>(isSparse ? opcode + OpImageSparseSampleImplicitLod - OpImageSampleImplicitLod : opcode);
}

// Splits a coordinate that has a depth reference, level, bias or projective divisor packed into it.
void splitCoordinate(Builder& build, uint32_t imageFlags, const ImageShape& shape, ImageOperands& operands) {
    constexpr std::pair<ImageOperandRole, ImageOperandRole> kPackedRoles[] = {
        {ImageOperandRole::CoordinateAndCompare, ImageOperandRole::Compare},
        {ImageOperandRole::CoordinateAndLod, ImageOperandRole::Lod},
        {ImageOperandRole::CoordinateAndBias, ImageOperandRole::Bias}};
    const bool projects = (imageFlags & kProjective) != 0;
    Expr*& coordinate = operands[ImageOperandRole::Coordinate];
    for (const auto& [both, carried] : kPackedRoles) {
        if (operands[both] == nullptr) continue;
        coordinate = build.evaluateOnce(operands[both]);
        operands[carried] = build.extractComponent(coordinate, projects ? 2 : coordinate->type.getRowCount() - 1);
        if (!projects) coordinate = build.createSlice(coordinate, 0, shape.getCoordinateCount());
    }
    if (projects) {
        // The divisor must follow the last coordinate.
        std::array<uint8_t, 4> lanes{0, 1, 2, 3};
        lanes[shape.getAxisCount()] = static_cast<uint8_t>(coordinate->type.getRowCount() - 1);
        coordinate = build.createSwizzle(coordinate, {lanes.data(), shape.getAxisCount() + 1});
    }
}

Stages getDerivativeStages(const BuiltinCall& call) {
    const bool inWorkgroups = !call.isGlsl() || call.features->has(Feature::DerivativeGroups);
    return inWorkgroups ? kDerivativeStages : Stages{Stage::Fragment};
}

// Supplies the level of detail where it is implicit. In a stage without derivatives, GLSL samples level 0.
void selectDefaultLod(const BuiltinCall& call, const ImageShape& shape, ImageOperands& operands) {
    const uint32_t imageFlags = call.data();
    Expr*& level = operands[ImageOperandRole::Lod];
    if (level != nullptr || operands[ImageOperandRole::GradX] != nullptr || (imageFlags & kGather) != 0) return;
    if ((imageFlags & (kFetch | kStore)) != 0) {
        if (shape.hasMipLevels()) level = call.build.createInteger(0);
        return;
    }
    const bool hasFallback = (call.isGlsl() || call.getOptions().hlsl.glslangConventions) &&
                             operands[ImageOperandRole::Bias] == nullptr &&
                             operands[ImageOperandRole::MinLod] == nullptr;
    const Stages implicitStages = call.isGlsl() ? getDerivativeStages(call) : Stages{Stage::Fragment};
    if ((imageFlags & kLevelZero) == 0 && (!hasFallback || implicitStages.has(call.getOptions().stage))) {
        if (!hasFallback) requireDerivatives(call);
    } else if (shape.dim == DimRect) {
        operands[ImageOperandRole::GradX] = operands[ImageOperandRole::GradY] =
            call.build.createZero(getFloatType(2));  // A rectangle image allows no Lod operand.
    } else {
        level = call.build.createZero(kFloat);
    }
}

bool checkConstantOperands(const BuiltinCall& call, const ImageOperands& operands) {
    const ConstantPool& constants = call.context().constants;
    const Expr* component = operands[ImageOperandRole::Component];
    if (component != nullptr && static_cast<uint64_t>(call.getConstantValue(component)) > 3) {
        call.reportError(component->range, formatText("requires a component index from 0 to 3, got {}",
                                                      call.getConstantValue(component)));
        return false;
    }
    const Expr* offset = operands[ImageOperandRole::Offset];
    if (offset == nullptr || (call.data() & kGather) != 0) return true;
    if (!call.isGlsl() || !offset->isConstant()) return true;
    for (const uint64_t bits : constants.getComponents(offset->constant)) {
        const int64_t value = toInteger(Scalar::I32, bits);
        if (value >= kMinTexelOffset && value <= kMaxTexelOffset) continue;
        call.reportError(offset->range, formatText("requires an offset from {} to {}, got {}", kMinTexelOffset,
                                                   kMaxTexelOffset, value));
        return false;
    }
    return true;
}

Expr* buildAccessWithResidency(Builder& build, uint32_t imageFlags, const ImageOperands& operands) {
    Expr* status = operands[ImageOperandRole::Status];
    if (status == nullptr && (imageFlags & kSparse) == 0) return buildImageAccess(build, imageFlags, operands);
    Expr* both = build.evaluateOnce(buildImageAccess(build, imageFlags | kSparse, operands));
    Expr* code = build.createMember(both, 0);
    Expr* texel = build.createMember(both, 1);
    if (status != nullptr)
        return build.createSequence({build.createAssign(status, build.convert(code, Scalar::U32)), texel});
    return build.createSequence({build.createAssign(operands[ImageOperandRole::Texel], texel), code});
}

// HLSL's gather with an offset for each texel. It is one instruction only if all four are constant.
Expr* buildGatherWithOffsets(const BuiltinCall& call, ImageOperands operands) {
    Builder& build = call.build;
    Expr* const offsets[] = {operands[ImageOperandRole::Offset], operands[ImageOperandRole::Offset1],
                             operands[ImageOperandRole::Offset2], operands[ImageOperandRole::Offset3]};
    Expr* array = build.construct(call.context().types.getArray(getIntType(2), 4), Exprs(offsets));
    if (array->isConstant()) {
        operands[ImageOperandRole::Offset] = nullptr;
        operands[ImageOperandRole::Offsets] = array;
        return buildAccessWithResidency(build, call.data(), operands);
    }
    for (const ImageOperandRole role : {ImageOperandRole::Coordinate, ImageOperandRole::Compare}) {
        if (operands[role] != nullptr) operands[role] = build.evaluateOnce(operands[role]);
    }
    Expr* const status = operands[ImageOperandRole::Status];
    Expr* residencyCode = nullptr;
    OperandList texels;
    for (uint32_t i = 0; i < 4; ++i) {
        operands[ImageOperandRole::Offset] = offsets[i];
        Expr* gathered = buildImageAccess(build, call.data() | (status != nullptr ? kSparse : 0U), operands);
        if (status != nullptr) {
            // The status is the code of the first gather that is not resident, if there is one.
            gathered = build.evaluateOnce(gathered);
            Expr* code = build.createMember(gathered, 0);
            if (i > 0) {
                Expr* isResident = build.createInstruction(OpImageSparseTexelsResident, kBool, {residencyCode});
                code = build.createSelect(isResident, code, residencyCode);
            }
            residencyCode = build.evaluateOnce(code);
            gathered = build.createMember(gathered, 1);
        }
        texels.push(build.extractElement(gathered, i));
    }
    Expr* result = build.construct(ImageShape(operands[ImageOperandRole::Image]->type).getTexelType(), texels);
    if (status == nullptr) return result;
    result = build.evaluateOnce(result);
    return build.createSequence(
        {result, build.createAssign(status, build.convert(residencyCode, Scalar::U32)), result});
}

}  // namespace

ImageOperands::ImageOperands(const BuiltinCall& call) {
    for (size_t i = 0; i < call.arguments.size(); ++i) (*this)[call.signature.roles[i]] = call[i];
}

Expr* extractImage(Builder& build, Expr* image) {
    if (image->type.getImageInfo().use != ImageUse::Combined) return image;
    return build.createInstruction(OpImage, changeImageUse(image->type, ImageUse::Texture), {image});
}

void appendImageOperands(Builder& build, const ImageOperands& operands, OperandList& list) {
    constexpr std::pair<ImageOperandRole, ImageOperandsMask> kMasks[] = {
        {ImageOperandRole::Bias, ImageOperandsBiasMask},     {ImageOperandRole::Lod, ImageOperandsLodMask},
        {ImageOperandRole::GradX, ImageOperandsGradMask},    {ImageOperandRole::GradY, ImageOperandsGradMask},
        {ImageOperandRole::Offset, ImageOperandsOffsetMask}, {ImageOperandRole::Offsets, ImageOperandsConstOffsetsMask},
        {ImageOperandRole::Sample, ImageOperandsSampleMask}, {ImageOperandRole::MinLod, ImageOperandsMinLodMask},
    };
    Expr* mask = nullptr;
    for (const auto& [role, bit] : kMasks) {
        Expr* operand = operands[role];
        if (operand == nullptr) continue;
        if (mask == nullptr) list.push(mask = build.createLiteral(0));
        mask->number |=
            role == ImageOperandRole::Offset && operand->isConstantOrSpec() ? ImageOperandsConstOffsetMask : bit;
        list.push(operand);
    }
}

Expr* buildImageAccess(Builder& build, uint32_t imageFlags, const ImageOperands& operands) {
    Expr* image = operands[ImageOperandRole::Image];
    const ImageShape shape(image->type);
    const bool stores = (imageFlags & kStore) != 0;
    const bool gathers = (imageFlags & kGather) != 0;
    Expr* compare = operands[ImageOperandRole::Compare];

    OperandList list({(imageFlags & kFetch) != 0 ? extractImage(build, image) : buildSampledImage(build, operands)});
    list.push(shape.isSubpass() ? build.createZero(getIntType(2)) : operands[ImageOperandRole::Coordinate]);
    if (stores) {
        list.push(operands[ImageOperandRole::Texel]);
    } else if (compare != nullptr) {
        list.push(compare);
    } else if (gathers) {
        Expr* component = operands[ImageOperandRole::Component];
        list.push(component != nullptr ? component : build.createInteger(imageFlags >> kChannelShift & 3));
    }
    appendImageOperands(build, operands, list);

    const Opcode opcode = selectImageOpcode(imageFlags, shape, operands);
    if (stores) return build.createSideEffect(opcode, kVoid, list);
    Type type = compare != nullptr && !gathers ? Type(shape.getTexelType().getScalar()) : shape.getTexelType();
    if ((imageFlags & kSparse) != 0) type = build.getContext().types.getPairStruct(kInt, type);
    Expr* access = build.createInstruction(opcode, type, list);
    if (!isMinPrecision(shape.sampled) || !type.isVector()) return applyPrecision(access, image->flags);
    access->flags.remove(ExprFlag::HighPrecision);
    access->flags.add({ExprFlag::Relaxed, ExprFlag::RelaxedByType});
    return access;
}

Expr* buildImageSizeQuery(Builder& build, Expr* image, Expr* level, Scalar kind) {
    const ImageShape shape(image->type);
    OperandList operands({extractImage(build, image)});
    if (shape.hasMipLevels()) operands.push(level != nullptr ? level : build.createInteger(0));
    const Opcode opcode = shape.hasMipLevels() ? OpImageQuerySizeLod : OpImageQuerySize;
    return applyPrecision(
        build.createInstruction(opcode, Type::makeScalarOrVector(kind, shape.getSizeComponentCount()), operands),
        ExprFlag::HighPrecision);
}

Expr* buildImageCountQuery(Builder& build, Opcode opcode, Expr* image, Scalar kind) {
    return build.createInstruction(opcode, kind, {extractImage(build, image)});
}

Expr* buildTexelPointer(Builder& build, Type texel, const ImageOperands& operands) {
    Expr* sample =
        operands[ImageOperandRole::Sample] != nullptr ? operands[ImageOperandRole::Sample] : build.createUint(0);
    return build.createInstruction(
        OpImageTexelPointer, build.getContext().types.getPointer(texel, StorageClassImage),
        {build.createAddressOf(operands[ImageOperandRole::Image]), operands[ImageOperandRole::Coordinate], sample});
}

// OpCopyObject stops the Builder from merging later swizzles with the one that truncates the texel.
Expr* buildTexelLValue(Builder& build, const ImageOperands& operands) {
    const Type element = ImageShape(operands[ImageOperandRole::Image]->type).getElementType();
    Expr* lvalue = build.createInstruction(OpCopyObject, element,
                                           {build.reshape(buildImageAccess(build, kFetch, operands), element)});
    lvalue->flags.add(ExprFlag::Lvalue);
    return lvalue;
}

bool findTexelOperands(const Expr* lvalue, ImageOperands& operands) {
    if (!lvalue->isLvalue()) return false;
    while (lvalue->kind >= ExprKind::Index && lvalue->kind <= ExprKind::Retype) lvalue = lvalue->getOperand(0);
    if (lvalue->kind != ExprKind::Instruction || lvalue->opcode != OpCopyObject) return false;
    while (lvalue->operandCount != 0 && lvalue->opcode != OpImageRead) lvalue = lvalue->getOperand(0);
    if (lvalue->opcode != OpImageRead) return false;
    operands[ImageOperandRole::Image] = lvalue->getOperand(0);
    operands[ImageOperandRole::Coordinate] = lvalue->getOperand(1);
    if (lvalue->operandCount > 2) operands[ImageOperandRole::Sample] = lvalue->getOperands().back();
    return true;
}

Expr* expandImageAccess(const BuiltinCall& call) {
    Builder& build = call.build;
    const uint32_t imageFlags = call.data();
    ImageOperands operands(call);
    const ImageShape shape(call[0]->type);
    if (!checkConstantOperands(call, operands)) return build.createError();
    splitCoordinate(build, imageFlags, shape, operands);
    selectDefaultLod(call, shape, operands);

    // Vulkan takes a variable offset only in a gather, so that of a fetch is added to the coordinate. DXC's dialect
    // instead requires one that is constant after inlining and unrolling, which the SPIR-V writer checks.
    Expr*& offset = operands[ImageOperandRole::Offset];
    const bool allowsVariableOffset = call.isGlsl() || call.getOptions().hlsl.glslangConventions;
    if (allowsVariableOffset && (imageFlags & kFetch) != 0 && offset != nullptr && !offset->isConstantOrSpec()) {
        Expr*& coordinate = operands[ImageOperandRole::Coordinate];
        Expr* padded = build.concatenate(coordinate->type, {std::exchange(offset, nullptr), build.createInteger(0)});
        coordinate = build.createBinary(BinaryOp::Add, coordinate, padded);
    }
    Expr* value = operands[ImageOperandRole::Offset1] != nullptr
                      ? buildGatherWithOffsets(call, operands)
                      : buildAccessWithResidency(build, imageFlags, operands);
    return value->type == call.result ? value : build.reshape(value, call.result);
}

Expr* expandLodQuery(const BuiltinCall& call) {
    const ImageOperands operands(call);
    requireDerivatives(call);
    return call.build.createInstruction(
        OpImageQueryLod, getFloatType(2),
        {buildSampledImage(call.build, operands), operands[ImageOperandRole::Coordinate]});
}

bool checkImageAccess(const BuiltinCall& call, bool reads, bool writes) {
    const QualifierFlags qualifiers = getLvalueQualifiers(call.context().types, call[0]);
    const bool cannotRead = reads && qualifiers.has(Qualifier::WriteOnly);
    if (!cannotRead && !(writes && qualifiers.has(Qualifier::ReadOnly))) return true;
    call.reportError(call[0]->range,
                     cannotRead ? "cannot read a 'writeonly' image" : "cannot write a 'readonly' image");
    return false;
}

void requireDerivatives(const BuiltinCall& call) {
    if (call.function != nullptr) {
        call.function->derivativeRange = call.range;
        call.function->usesQuads = true;
    }
    // HLSL allows a derivative in dead code of any stage, so the SPIR-V writer checks those that remain.
    if (!call.isGlsl() && call.getOptions().stage != Stage::Library) return;
    const bool needsGroups = call.isGlsl() && call.features->has(Feature::ComputeDerivatives) &&
                             kWorkgroupStages.has(call.getOptions().stage);
    if (!needsGroups || call.requireFeature(Feature::DerivativeGroups)) call.requireStage(getDerivativeStages(call));
}

}  // namespace shadercook::builtins
