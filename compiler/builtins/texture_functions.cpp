// GLSL's texture and image functions, and Direct3D 9's tex2D() family. Their signatures depend on the image type.
#include <algorithm>
#include <optional>

#include "builtins/image_access.h"

namespace shadercook::builtins {
namespace {

using enum Feature;

// Adds the first argument's image type as the first parameter. Returns nothing if the built-in does not accept it.
std::optional<ImageShape> addImageParameter(const SignatureRequest& request, Signature& signature) {
    const Type type = request.arguments[0]->type;
    if (!type.isImage()) return std::nullopt;
    signature.addParameter(type, ImageOperandRole::Image);
    const ImageShape shape(type);
    if (shape.use == ImageUse::Texture && shape.dim != spv::DimBuffer) signature.feature = SamplerlessTextures;
    return shape.matchesRequiredDim(request.builtin.lowering.data) ? std::optional(shape) : std::nullopt;
}

bool supportsAccess(const ImageShape& shape, uint32_t imageFlags) {
    const auto has = [&](uint32_t any) { return (imageFlags & any) != 0; };
    if (shape.isStorage() || (has(kOffset | kOffsets) && (shape.isCube() || !shape.canBeSampled()))) return false;
    if (has(kSparse) && shape.getAxisCount() == 1) return false;
    if (has(kFetch)) return !shape.isCube() && !shape.shadow;
    if (shape.use != ImageUse::Combined || !shape.canBeSampled()) return false;
    if (has(kProjective) && (shape.arrayed || shape.isCube())) return false;
    if (has(kLod | kClamp) && !shape.hasMipLevels()) return false;
    if (has(kGather)) return shape.canBeGathered() && !(has(kLod) && shape.shadow);
    return !(has(kGrad) && shape.shadow && shape.getCoordinateCount() == 4);
}

void addCoordinate(const SignatureRequest& request, const ImageShape& shape, Signature& signature) {
    const uint32_t imageFlags = request.builtin.lowering.data;
    const uint32_t count = shape.getCoordinateCount();
    if ((imageFlags & kFetch) != 0) {
        signature.addParameter(getIntType(count), ImageOperandRole::Coordinate);
    } else if ((imageFlags & kProjective) != 0) {
        const Type coordinateType = request.arguments[request.arguments.size() > 1 ? 1 : 0]->type;
        const bool hasFourComponents = shape.shadow || (coordinateType.isVector() && coordinateType.getRowCount() == 4);
        signature.addParameter(getFloatType(hasFourComponents ? 4 : count + 1),
                               shape.shadow ? ImageOperandRole::CoordinateAndCompare : ImageOperandRole::Coordinate);
    } else if (shape.shadow && count < 4 && (imageFlags & kGather) == 0) {
        signature.addParameter(getFloatType(std::max(count, 2U) + 1), ImageOperandRole::CoordinateAndCompare);
    } else {
        signature.addParameter(getFloatType(count), ImageOperandRole::Coordinate);
        if (shape.shadow) signature.addParameter(kFloat, ImageOperandRole::Compare);
    }
}

// The optional last parameters: a gather's component, and the bias.
void addOptionalTrailingParameters(const SignatureRequest& request, const ImageShape& shape, Signature& signature) {
    const uint32_t imageFlags = request.builtin.lowering.data;
    const bool gathers = (imageFlags & kGather) != 0;
    if (gathers && !shape.shadow) signature.addOptionalParameter(kInt, ImageOperandRole::Component, Trait::Const);
    if (gathers &&
        (shape.shadow || shape.dim == spv::DimRect || request.arguments.size() == signature.parameterCount)) {
        signature.feature = TextureGatherExtended;
    }
    if ((imageFlags & (kLod | kGrad | kFetch)) != 0 || !shape.hasMipLevels() || (gathers && shape.shadow)) return;
    signature.addOptionalParameter(kFloat, ImageOperandRole::Bias);
    if (request.arguments.size() != signature.parameterCount) return;
    if (gathers) signature.feature = GatherBiasLodAmd;
    if (shape.shadow && shape.arrayed && shape.getAxisCount() > 1) signature.feature = TextureShadowLod;
}

bool buildTextureSignature(const SignatureRequest& request, Signature& signature) {
    const uint32_t imageFlags = request.builtin.lowering.data;
    const auto has = [&](uint32_t any) { return (imageFlags & any) != 0; };
    const std::optional<ImageShape> shape = addImageParameter(request, signature);
    if (!shape || !supportsAccess(*shape, imageFlags)) return false;

    addCoordinate(request, *shape, signature);
    if (has(kFetch) && (shape->hasMipLevels() || shape->multisampled))
        signature.addParameter(kInt, shape->multisampled ? ImageOperandRole::Sample : ImageOperandRole::Lod);
    if (has(kLod)) {
        signature.addParameter(kFloat, ImageOperandRole::Lod);
        if (shape->shadow && shape->getCoordinateCount() > 2) signature.feature = TextureShadowLod;
    }
    if (has(kGrad)) {
        signature.addParameter(getFloatType(shape->getAxisCount()), ImageOperandRole::GradX);
        signature.addParameter(getFloatType(shape->getAxisCount()), ImageOperandRole::GradY);
    }
    if (has(kOffset)) {
        const bool allowsVariableOffset =
            request.features->has(has(kGather) ? TextureGatherOffsets : TextureOffsetNonConstant);
        signature.addParameter(getIntType(shape->getAxisCount()), ImageOperandRole::Offset,
                               allowsVariableOffset ? Traits{} : Trait::Const);
    }
    if (has(kOffsets))
        signature.addParameter(request.context.types.getArray(getIntType(2), 4), ImageOperandRole::Offsets,
                               Trait::Const);
    if (has(kClamp)) signature.addParameter(kFloat, ImageOperandRole::MinLod);
    signature.result = shape->shadow && !has(kGather) ? kFloat : shape->getTexelType();
    if (has(kSparse))
        signature.addParameter(std::exchange(signature.result, kInt), ImageOperandRole::Texel, Trait::Out);
    addOptionalTrailingParameters(request, *shape, signature);
    return true;
}

// texture2D(), shadow2D() and so on each accept one sampler type, and return four components.
bool buildLegacyTextureSignature(const SignatureRequest& request, Signature& signature) {
    if (!buildTextureSignature(request, signature)) return false;
    const ImageShape shape(request.arguments[0]->type);
    signature.result = getFloatType(4);
    return shape.shadow == ((request.builtin.lowering.data & kCompare) != 0) && !shape.arrayed &&
           isFloat(shape.sampled);
}

// tex2Dlod(), tex2Dbias() and tex2Dproj() take a float4 whose last component is the extra value.
bool buildD3d9TextureSignature(const SignatureRequest& request, Signature& signature) {
    const uint32_t imageFlags = request.builtin.lowering.data;
    const std::optional<ImageShape> shape = addImageParameter(request, signature);
    if (!shape || shape->use != ImageUse::Combined) return false;
    signature.result = shape->getTexelType();
    if ((imageFlags & (kLod | kBias | kProjective)) != 0) {
        signature.addParameter(getFloatType(4), (imageFlags & kLod) != 0    ? ImageOperandRole::CoordinateAndLod
                                                : (imageFlags & kBias) != 0 ? ImageOperandRole::CoordinateAndBias
                                                                            : ImageOperandRole::Coordinate);
        return true;
    }
    signature.addParameter(getFloatType(shape->getAxisCount()), ImageOperandRole::Coordinate);
    if ((imageFlags & kGrad) == 0) signature.acceptCurrentArity();
    signature.addParameter(getFloatType(shape->getAxisCount()), ImageOperandRole::GradX);
    signature.addParameter(getFloatType(shape->getAxisCount()), ImageOperandRole::GradY);
    return true;
}

// SPIR-V has no projective sampling of a cube.
Expr* expandCubeProjection(const BuiltinCall& call) {
    Builder& build = call.build;
    Expr* position = call.evaluateOnce(1);
    ImageOperands operands(call);
    operands[ImageOperandRole::Coordinate] =
        build.createBinary(BinaryOp::Divide, build.createSlice(position, 0, 3), build.extractElement(position, 3));
    requireDerivatives(call);
    return buildImageAccess(build, 0, operands);
}

// ---- Storage images

bool buildImageSignature(const SignatureRequest& request, Signature& signature) {
    const uint32_t imageFlags = request.builtin.lowering.data;
    const std::optional<ImageShape> shape = addImageParameter(request, signature);
    if (!shape || !shape->isStorage() || shape->isSubpass() != (imageFlags >> kDimShift != 0)) return false;
    if (!shape->isSubpass())
        signature.addParameter(getIntType(shape->getCoordinateCount()), ImageOperandRole::Coordinate);
    if (shape->multisampled) signature.addParameter(kInt, ImageOperandRole::Sample);
    if ((imageFlags & kLod) != 0) signature.addParameter(kInt, ImageOperandRole::Lod);
    signature.result = shape->getTexelType();
    if ((imageFlags & kStore) != 0)
        signature.addParameter(std::exchange(signature.result, kVoid), ImageOperandRole::Texel);
    if ((imageFlags & kSparse) != 0)
        signature.addParameter(std::exchange(signature.result, kInt), ImageOperandRole::Texel, Trait::Out);
    if ((imageFlags & kLod) != 0 && (shape->multisampled || shape->dim > spv::DimCube)) return false;
    return (imageFlags & kSparse) == 0 || shape->getAxisCount() > 1;
}

Expr* expandStorageImageAccess(const BuiltinCall& call) {
    return checkImageAccess(call, (call.data() & kStore) == 0, (call.data() & kStore) != 0) ? expandImageAccess(call)
                                                                                            : call.build.createError();
}

// ---- Queries. The lowering's `data` is kStore for a query of a storage image.

bool buildImageQuerySignature(const SignatureRequest& request, Signature& signature) {
    const std::optional<ImageShape> shape = addImageParameter(request, signature);
    if (!shape || shape->isSubpass() || shape->isStorage() != (request.builtin.lowering.data == kStore)) return false;
    signature.result = kInt;
    switch (request.builtin.lowering.opcodes[Scalar::F32]) {
    case spv::OpImageQueryLevels: return shape->hasMipLevels();
    case spv::OpImageQuerySamples: return shape->multisampled;
    case spv::OpImageQueryLod:
        signature.result = getFloatType(2);
        signature.addParameter(getFloatType(shape->getAxisCount()), ImageOperandRole::Coordinate);
        return shape->hasMipLevels() && shape->use == ImageUse::Combined;
    default:
        signature.result = getIntType(shape->getSizeComponentCount());
        if (shape->hasMipLevels()) signature.addParameter(kInt, ImageOperandRole::Lod);
        return true;
    }
}

Expr* expandSizeQuery(const BuiltinCall& call) {
    return buildImageSizeQuery(call.build, call[0], ImageOperands(call)[ImageOperandRole::Lod], Scalar::I32);
}
Expr* expandCountQuery(const BuiltinCall& call) {
    return buildImageCountQuery(call.build, call.getOpcode(), call[0], Scalar::I32);
}

// ---- Table

constexpr Builtin makeTextureFunction(std::string_view name, uint32_t imageFlags, Feature feature = Glsl130) {
    return {name, "", buildTextureSignature, {expandImageAccess, {}, imageFlags}, feature};
}

constexpr Builtin makeSparseFunction(std::string_view name, uint32_t imageFlags) {
    return makeTextureFunction(name, imageFlags | kSparse,
                               (imageFlags & kClamp) != 0 ? SparseTextureClamp : SparseTextures);
}

constexpr Builtin makeLegacyFunction(std::string_view name, spv::Dim dim, uint32_t imageFlags,
                                     Feature feature = Legacy) {
    return {
        name, "", buildLegacyTextureSignature, {expandImageAccess, {}, imageFlags | encodeRequiredDim(dim)}, feature};
}

constexpr Builtin makeD3d9Function(std::string_view name, spv::Dim dim, uint32_t imageFlags) {
    return {"", name, buildD3d9TextureSignature, {expandImageAccess, {}, imageFlags | encodeRequiredDim(dim)}};
}

constexpr Builtin makeImageFunction(std::string_view name, uint32_t imageFlags, Feature feature) {
    return {name, "", buildImageSignature, {expandStorageImageAccess, {}, imageFlags}, feature};
}

using spv::Dim1D, spv::Dim2D, spv::Dim3D, spv::DimCube, spv::DimRect;

constexpr Builtin kTextureBuiltins[] = {
    makeTextureFunction("texture", 0),
    makeTextureFunction("textureOffset", kOffset),
    makeTextureFunction("textureLod", kLod),
    makeTextureFunction("textureLodOffset", kLod | kOffset),
    makeTextureFunction("textureGrad", kGrad),
    makeTextureFunction("textureGradOffset", kGrad | kOffset),
    makeTextureFunction("textureProj", kProjective),
    makeTextureFunction("textureProjOffset", kProjective | kOffset),
    makeTextureFunction("textureProjLod", kProjective | kLod),
    makeTextureFunction("textureProjLodOffset", kProjective | kLod | kOffset),
    makeTextureFunction("textureProjGrad", kProjective | kGrad),
    makeTextureFunction("textureProjGradOffset", kProjective | kGrad | kOffset),
    makeTextureFunction("texelFetch", kFetch),
    makeTextureFunction("texelFetchOffset", kFetch | kOffset),
    makeTextureFunction("textureGather", kGather, TextureGather),
    makeTextureFunction("textureGatherOffset", kGather | kOffset, TextureGather),
    makeTextureFunction("textureGatherOffsets", kGather | kOffsets, TextureGatherOffsets),
    makeTextureFunction("textureClampARB", kClamp, SparseTextureClamp),
    makeTextureFunction("textureOffsetClampARB", kOffset | kClamp, SparseTextureClamp),
    makeTextureFunction("textureGradClampARB", kGrad | kClamp, SparseTextureClamp),
    makeTextureFunction("textureGradOffsetClampARB", kGrad | kOffset | kClamp, SparseTextureClamp),
    makeTextureFunction("textureGatherLodAMD", kGather | kLod, GatherBiasLodAmd),
    makeTextureFunction("textureGatherLodOffsetAMD", kGather | kLod | kOffset, GatherBiasLodAmd),
    makeTextureFunction("textureGatherLodOffsetsAMD", kGather | kLod | kOffsets, GatherBiasLodAmd),

    makeSparseFunction("sparseTextureARB", 0),
    makeSparseFunction("sparseTextureOffsetARB", kOffset),
    makeSparseFunction("sparseTextureLodARB", kLod),
    makeSparseFunction("sparseTextureLodOffsetARB", kLod | kOffset),
    makeSparseFunction("sparseTextureGradARB", kGrad),
    makeSparseFunction("sparseTextureGradOffsetARB", kGrad | kOffset),
    makeSparseFunction("sparseTexelFetchARB", kFetch),
    makeSparseFunction("sparseTexelFetchOffsetARB", kFetch | kOffset),
    makeSparseFunction("sparseTextureGatherARB", kGather),
    makeSparseFunction("sparseTextureGatherOffsetARB", kGather | kOffset),
    makeSparseFunction("sparseTextureGatherOffsetsARB", kGather | kOffsets),
    makeSparseFunction("sparseTextureClampARB", kClamp),
    makeSparseFunction("sparseTextureOffsetClampARB", kOffset | kClamp),
    makeSparseFunction("sparseTextureGradClampARB", kGrad | kClamp),
    makeSparseFunction("sparseTextureGradOffsetClampARB", kGrad | kOffset | kClamp),
    makeSparseFunction("sparseTextureGatherLodAMD", kGather | kLod),
    makeSparseFunction("sparseTextureGatherLodOffsetAMD", kGather | kLod | kOffset),
    makeSparseFunction("sparseTextureGatherLodOffsetsAMD", kGather | kLod | kOffsets),
    {"sparseTexelsResidentARB", "", "bool(int)", spv::OpImageSparseTexelsResident, SparseTextures},
    {"", "CheckAccessFullyMapped", "bool(uint)", spv::OpImageSparseTexelsResident},

    {"textureSize", "", buildImageQuerySignature, expandSizeQuery, Glsl130},
    {"textureQueryLod", "", buildImageQuerySignature, {expandLodQuery, spv::OpImageQueryLod}, TextureQueryLod},
    {"textureQueryLOD", "", buildImageQuerySignature, {expandLodQuery, spv::OpImageQueryLod}, TextureQueryLod},
    {"textureQueryLevels",
     "",
     buildImageQuerySignature,
     {expandCountQuery, spv::OpImageQueryLevels},
     TextureQueryLevels},
    {"textureSamples", "", buildImageQuerySignature, {expandCountQuery, spv::OpImageQuerySamples}, TextureSamples},
    {"imageSize", "", buildImageQuerySignature, {expandSizeQuery, {}, kStore}, Images},
    {"imageSamples",
     "",
     buildImageQuerySignature,
     {expandCountQuery, spv::OpImageQuerySamples, kStore},
     TextureSamples},

    makeImageFunction("imageLoad", kFetch, Images),
    makeImageFunction("imageStore", kStore, Images),
    makeImageFunction("sparseImageLoadARB", kFetch | kSparse, SparseTextures),
    makeImageFunction("imageLoadLodAMD", kFetch | kLod, ImageLodAmd),
    makeImageFunction("imageStoreLodAMD", kStore | kLod, ImageLodAmd),
    makeImageFunction("sparseImageLoadLodAMD", kFetch | kSparse | kLod, ImageLodAmd),
    {"subpassLoad",
     "",
     buildImageSignature,
     {expandImageAccess, {}, kFetch | encodeRequiredDim(spv::DimSubpassData)},
     Vulkan,
     Stage::Fragment},

    makeLegacyFunction("texture1D", Dim1D, 0),
    makeLegacyFunction("texture1DProj", Dim1D, kProjective),
    makeLegacyFunction("texture1DLod", Dim1D, kLod),
    makeLegacyFunction("texture1DProjLod", Dim1D, kProjective | kLod),
    makeLegacyFunction("texture2D", Dim2D, 0),
    makeLegacyFunction("texture2DProj", Dim2D, kProjective),
    makeLegacyFunction("texture2DLod", Dim2D, kLod),
    makeLegacyFunction("texture2DProjLod", Dim2D, kProjective | kLod),
    makeLegacyFunction("texture3D", Dim3D, 0),
    makeLegacyFunction("texture3DProj", Dim3D, kProjective),
    makeLegacyFunction("texture3DLod", Dim3D, kLod),
    makeLegacyFunction("texture3DProjLod", Dim3D, kProjective | kLod),
    makeLegacyFunction("shadow1D", Dim1D, kCompare),
    makeLegacyFunction("shadow1DProj", Dim1D, kCompare | kProjective),
    makeLegacyFunction("shadow1DLod", Dim1D, kCompare | kLod),
    makeLegacyFunction("shadow1DProjLod", Dim1D, kCompare | kProjective | kLod),
    makeLegacyFunction("shadow2D", Dim2D, kCompare),
    makeLegacyFunction("shadow2DProj", Dim2D, kCompare | kProjective),
    makeLegacyFunction("shadow2DLod", Dim2D, kCompare | kLod),
    makeLegacyFunction("shadow2DProjLod", Dim2D, kCompare | kProjective | kLod),
    makeLegacyFunction("textureCube", DimCube, 0),
    makeLegacyFunction("textureCubeLod", DimCube, kLod),
    makeLegacyFunction("texture2DRect", DimRect, 0),
    makeLegacyFunction("texture2DRectProj", DimRect, kProjective),
    makeLegacyFunction("shadow2DRect", DimRect, kCompare),
    makeLegacyFunction("shadow2DRectProj", DimRect, kCompare | kProjective),
    makeLegacyFunction("texture1DGradARB", Dim1D, kGrad, TextureLodArb),
    makeLegacyFunction("texture1DProjGradARB", Dim1D, kProjective | kGrad, TextureLodArb),
    makeLegacyFunction("texture2DGradARB", Dim2D, kGrad, TextureLodArb),
    makeLegacyFunction("texture2DProjGradARB", Dim2D, kProjective | kGrad, TextureLodArb),
    makeLegacyFunction("texture3DGradARB", Dim3D, kGrad, TextureLodArb),
    makeLegacyFunction("texture3DProjGradARB", Dim3D, kProjective | kGrad, TextureLodArb),
    makeLegacyFunction("shadow1DGradARB", Dim1D, kCompare | kGrad, TextureLodArb),
    makeLegacyFunction("shadow1DProjGradARB", Dim1D, kCompare | kProjective | kGrad, TextureLodArb),
    makeLegacyFunction("shadow2DGradARB", Dim2D, kCompare | kGrad, TextureLodArb),
    makeLegacyFunction("shadow2DProjGradARB", Dim2D, kCompare | kProjective | kGrad, TextureLodArb),
    makeLegacyFunction("textureCubeGradARB", DimCube, kGrad, TextureLodArb),
    makeLegacyFunction("texture2DLodEXT", Dim2D, kLod, TextureLodExt),
    makeLegacyFunction("texture2DProjLodEXT", Dim2D, kProjective | kLod, TextureLodExt),
    makeLegacyFunction("textureCubeLodEXT", DimCube, kLod, TextureLodExt),
    makeLegacyFunction("texture2DGradEXT", Dim2D, kGrad, TextureLodExt),
    makeLegacyFunction("texture2DProjGradEXT", Dim2D, kProjective | kGrad, TextureLodExt),
    makeLegacyFunction("textureCubeGradEXT", DimCube, kGrad, TextureLodExt),

    makeD3d9Function("tex1D", Dim1D, 0),
    makeD3d9Function("tex1Dbias", Dim1D, kBias),
    makeD3d9Function("tex1Dgrad", Dim1D, kGrad),
    makeD3d9Function("tex1Dlod", Dim1D, kLod),
    makeD3d9Function("tex1Dproj", Dim1D, kProjective),
    makeD3d9Function("tex2D", Dim2D, 0),
    makeD3d9Function("tex2Dbias", Dim2D, kBias),
    makeD3d9Function("tex2Dgrad", Dim2D, kGrad),
    makeD3d9Function("tex2Dlod", Dim2D, kLod),
    makeD3d9Function("tex2Dproj", Dim2D, kProjective),
    makeD3d9Function("tex3D", Dim3D, 0),
    makeD3d9Function("tex3Dbias", Dim3D, kBias),
    makeD3d9Function("tex3Dgrad", Dim3D, kGrad),
    makeD3d9Function("tex3Dlod", Dim3D, kLod),
    makeD3d9Function("tex3Dproj", Dim3D, kProjective),
    makeD3d9Function("texCUBE", DimCube, 0),
    makeD3d9Function("texCUBEbias", DimCube, kBias),
    makeD3d9Function("texCUBEgrad", DimCube, kGrad),
    makeD3d9Function("texCUBElod", DimCube, kLod),
    {"",
     "texCUBEproj",
     buildD3d9TextureSignature,
     {expandCubeProjection, {}, kProjective | encodeRequiredDim(DimCube)}},
};

}  // namespace

BuiltinTable getTextureBuiltins() { return kTextureBuiltins; }

}  // namespace shadercook::builtins
