// The methods of HLSL's textures, typed buffers and subpass inputs. The object is their first argument.
#include <optional>

#include "builtins/image_access.h"

namespace shadercook::builtins {
namespace {

ImageShape addObjectParameter(const SignatureRequest& request, Signature& signature) {
    const ImageShape shape(request.arguments[0]->type);
    signature.addParameter(shape.type, ImageOperandRole::Image);
    signature.result = shape.getElementType();
    return shape;
}

// Accepts both SamplerState and SamplerComparisonState if `compares` is empty, and in glslang's dialect.
void addSampler(const SignatureRequest& request, const ImageShape& shape, std::optional<bool> compares,
                Signature& signature) {
    if (shape.use == ImageUse::Combined) return;
    const bool acceptsEitherSampler = !compares || request.context.options->hlsl.glslangConventions;
    const bool hasComparisonSampler =
        request.arguments.size() > 1 && request.arguments[1]->type == Type::makeSampler(true);
    signature.addParameter(Type::makeSampler(acceptsEitherSampler ? hasComparisonSampler : *compares),
                           ImageOperandRole::Sampler);
}

bool buildSampleSignature(const SignatureRequest& request, Signature& signature) {
    const auto has = [&](uint32_t any) { return (request.builtin.lowering.data & any) != 0; };
    const ImageShape shape = addObjectParameter(request, signature);
    addSampler(request, shape, has(kCompare), signature);
    signature.addParameter(getFloatType(shape.getCoordinateCount()), ImageOperandRole::Coordinate);
    if (has(kCompare)) signature.addParameter(kFloat, ImageOperandRole::Compare);
    if (has(kBias)) signature.addParameter(kFloat, ImageOperandRole::Bias);
    if (has(kLod)) signature.addParameter(kFloat, ImageOperandRole::Lod);
    if (has(kGrad)) {
        signature.addParameter(getFloatType(shape.getAxisCount()), ImageOperandRole::GradX);
        signature.addParameter(getFloatType(shape.getAxisCount()), ImageOperandRole::GradY);
    }
    if (!shape.isCube()) signature.addOptionalParameter(getIntType(shape.getAxisCount()), ImageOperandRole::Offset);
    if (has(kOffsets) && !shape.isCube() && request.arguments.size() >= signature.parameterCount + 3) {
        for (const ImageOperandRole role :
             {ImageOperandRole::Offset1, ImageOperandRole::Offset2, ImageOperandRole::Offset3})
            signature.addParameter(getIntType(2), role);
    }
    if (!has(kLod | kLevelZero | kGather)) signature.addOptionalParameter(kFloat, ImageOperandRole::MinLod);
    signature.addOptionalParameter(kUint, ImageOperandRole::Status, Trait::Out);

    if (has(kGather)) {
        signature.result = Type::makeVector(shape.sampled, 4);
        return shape.canBeGathered();
    }
    if (has(kCompare)) signature.result = kFloat;
    return shape.canBeSampled() && !(has(kCompare) && shape.dim == spv::Dim3D);
}

Expr* expandGatherCmp(const BuiltinCall& call) {
    if (call.data() >> kChannelShift == 0) return expandImageAccess(call);
    return call.reportError(call.range, "has no equivalent in SPIR-V, which compares only the red channel");
}

bool buildLoadSignature(const SignatureRequest& request, Signature& signature) {
    const ImageShape shape = addObjectParameter(request, signature);
    if (shape.isSubpass()) {
        if (shape.multisampled) signature.addParameter(kInt, ImageOperandRole::Sample);
        return !request.builtin.hlsl.starts_with("Load");
    }
    signature.addParameter(getIntType(shape.getCoordinateCount() + (shape.hasMipLevels() ? 1 : 0)),
                           shape.hasMipLevels() ? ImageOperandRole::CoordinateAndLod : ImageOperandRole::Coordinate);
    if (shape.multisampled) signature.addParameter(kInt, ImageOperandRole::Sample);
    if (!shape.isStorage() && shape.dim != spv::DimBuffer)
        signature.addOptionalParameter(getIntType(shape.getAxisCount()), ImageOperandRole::Offset);
    signature.addOptionalParameter(kUint, ImageOperandRole::Status, Trait::Out);
    return !shape.isCube() && request.builtin.hlsl.starts_with("Load");
}

bool buildLevelOfDetailSignature(const SignatureRequest& request, Signature& signature) {
    const ImageShape shape = addObjectParameter(request, signature);
    addSampler(request, shape, std::nullopt, signature);
    signature.addParameter(getFloatType(shape.getAxisCount()), ImageOperandRole::Coordinate);
    signature.result = kFloat;
    return shape.canBeSampled();
}

Expr* expandCalculateLevelOfDetail(const BuiltinCall& call) {
    return call.build.extractElement(expandLodQuery(call), call.data());
}

// The parameters are the sizes and any sample count, or else a level, its sizes and the level count.
bool buildGetDimensionsSignature(const SignatureRequest& request, Signature& signature) {
    const ImageShape shape = addObjectParameter(request, signature);
    const bool takesLevel = shape.hasMipLevels() && request.arguments.size() > shape.getSizeComponentCount() + 1;
    if (takesLevel) signature.addParameter(kUint, ImageOperandRole::Lod);
    for (uint32_t i = shape.getSizeComponentCount() + (takesLevel || shape.multisampled ? 1 : 0); i > 0; --i)
        signature.addParameter(kUint, ImageOperandRole::None, Trait::Out);
    signature.result = kVoid;
    return !shape.isSubpass();
}

Expr* expandGetDimensions(const BuiltinCall& call) {
    Builder& build = call.build;
    const ImageShape shape(call[0]->type);
    Expr* level = ImageOperands(call)[ImageOperandRole::Lod];
    Expr* sizes = build.evaluateOnce(buildImageSizeQuery(build, call[0], level, Scalar::U32));
    const Exprs outputs = call.arguments.subspan(level != nullptr ? 2 : 1);
    OperandList stores;
    for (uint32_t i = 0; i < shape.getSizeComponentCount(); ++i)
        stores.push(build.createAssign(outputs[i], build.extractComponent(sizes, i)));
    if (outputs.size() > shape.getSizeComponentCount()) {
        const Opcode opcode = shape.multisampled ? spv::OpImageQuerySamples : spv::OpImageQueryLevels;
        stores.push(build.createAssign(outputs.back(), buildImageCountQuery(build, opcode, call[0], Scalar::U32)));
    }
    return build.createVoidSequence(stores);
}

bool buildSamplePositionSignature(const SignatureRequest& request, Signature& signature) {
    const ImageShape shape = addObjectParameter(request, signature);
    signature.addParameter(kUint);
    signature.result = getFloatType(2);
    return shape.multisampled && !shape.isSubpass();
}

// Direct3D's standard sample positions, in sixteenths of a pixel. The pattern for N samples starts at index N.
// clang-format off
constexpr int8_t kSamplePositions[32][2] = {
    {0, 0}, {0, 0},
    {4, 4}, {-4, -4},
    {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
    {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
    {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
    {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8},
};
// clang-format on

Expr* expandGetSamplePosition(const BuiltinCall& call) {
    using enum BinaryOp;
    Builder& build = call.build;
    std::array<Expr*, std::size(kSamplePositions)> positions;
    for (size_t i = 0; i < positions.size(); ++i) {
        const auto [x, y] = kSamplePositions[i];
        positions[i] = build.construct(getFloatType(2),
                                       {build.createNumber(kFloat, x / 16.0), build.createNumber(kFloat, y / 16.0)});
    }
    Expr* table = build.construct(call.context().types.getArray(getFloatType(2), positions.size()), Exprs(positions));
    Expr* count = build.evaluateOnce(buildImageCountQuery(build, spv::OpImageQuerySamples, call[0], Scalar::U32));
    Expr* sample = call.evaluateOnce(1);
    Expr* isInTable = build.createBinary(And, build.createBinary(Less, sample, count),
                                         build.createBinary(LessEqual, count, build.createUint(16)));
    return build.createIndex(
        table, build.createSelect(isInTable, build.createBinary(Add, count, sample), build.createUint(0)));
}

constexpr Builtin makeSampleMethod(std::string_view name, uint32_t imageFlags) {
    return {"", name, buildSampleSignature, {expandImageAccess, {}, imageFlags}};
}

constexpr Builtin makeGatherMethod(std::string_view name, uint32_t channel, uint32_t imageFlags) {
    return {"",
            name,
            buildSampleSignature,
            {(imageFlags & kCompare) != 0 ? expandGatherCmp : expandImageAccess,
             {},
             kGather | imageFlags | channel << kChannelShift}};
}

constexpr Builtin kTextureMethods[] = {
    makeSampleMethod("Sample", 0),
    makeSampleMethod("SampleLevel", kLod),
    {"", "Load", buildLoadSignature, {expandImageAccess, {}, kFetch}},
    {"", "GetDimensions", buildGetDimensionsSignature, expandGetDimensions},
    makeSampleMethod("SampleBias", kBias),
    makeSampleMethod("SampleGrad", kGrad),
    makeSampleMethod("SampleCmp", kCompare),
    makeSampleMethod("SampleCmpBias", kCompare | kBias),
    makeSampleMethod("SampleCmpGrad", kCompare | kGrad),
    makeSampleMethod("SampleCmpLevel", kCompare | kLod),
    makeSampleMethod("SampleCmpLevelZero", kCompare | kLevelZero),
    makeGatherMethod("Gather", 0, 0),
    makeGatherMethod("GatherRed", 0, kOffsets),
    makeGatherMethod("GatherGreen", 1, kOffsets),
    makeGatherMethod("GatherBlue", 2, kOffsets),
    makeGatherMethod("GatherAlpha", 3, kOffsets),
    makeGatherMethod("GatherCmp", 0, kCompare | kOffsets),
    makeGatherMethod("GatherCmpRed", 0, kCompare | kOffsets),
    makeGatherMethod("GatherCmpGreen", 1, kCompare | kOffsets),
    makeGatherMethod("GatherCmpBlue", 2, kCompare | kOffsets),
    makeGatherMethod("GatherCmpAlpha", 3, kCompare | kOffsets),
    {"", "SubpassLoad", buildLoadSignature, {expandImageAccess, {}, kFetch}, Feature::Always, Stage::Fragment},
    {"", "CalculateLevelOfDetail", buildLevelOfDetailSignature, {expandCalculateLevelOfDetail, {}, 0}},
    {"", "CalculateLevelOfDetailUnclamped", buildLevelOfDetailSignature, {expandCalculateLevelOfDetail, {}, 1}},
    {"", "GetSamplePosition", buildSamplePositionSignature, expandGetSamplePosition},
};

}  // namespace

BuiltinTable getTextureMethods() { return kTextureMethods; }

}  // namespace shadercook::builtins
