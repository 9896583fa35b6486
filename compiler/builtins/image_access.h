// Builds the image instructions for GLSL's texture and image functions and HLSL's texture methods.
//
// Each language's signature builder assigns an ImageOperandRole to each parameter. The rest is shared.
#pragma once

#include "builtins/builtin.h"

namespace shadercook::builtins {

// The `data` of an image built-in: how it differs from plain sampling.
enum ImageFlag : uint32_t {
    kProjective = 1U << 0,
    kLod = 1U << 1,
    kGrad = 1U << 2,
    kBias = 1U << 3,
    kOffset = 1U << 4,
    kOffsets = 1U << 5,
    kFetch = 1U << 6,  // Also a read of a storage image
    kGather = 1U << 7,
    kSparse = 1U << 8,
    kClamp = 1U << 9,
    kCompare = 1U << 10,
    kLevelZero = 1U << 11,
    kStore = 1U << 12,
    kChannelShift = 16,  // Two bits: the component that a gather reads, unless an argument selects it
    kDimShift = 20,      // The required spv::Dim plus one, or 0 for any
};

constexpr uint32_t encodeRequiredDim(spv::Dim dim) { return (static_cast<uint32_t>(dim) + 1) << kDimShift; }

// An image type and its derived properties.
struct ImageShape : ImageInfo {
    explicit ImageShape(Type imageType) : ImageInfo(imageType.getImageInfo()), type(imageType) {}

    bool isCube() const { return dim == spv::DimCube; }
    bool isSubpass() const { return dim == spv::DimSubpassData; }
    bool isStorage() const { return use == ImageUse::Storage; }
    bool canBeSampled() const { return !isStorage() && !multisampled && dim != spv::DimBuffer; }
    bool hasMipLevels() const { return canBeSampled() && dim != spv::DimRect; }
    bool canBeGathered() const { return canBeSampled() && dim != spv::Dim1D && dim != spv::Dim3D; }
    bool matchesRequiredDim(uint32_t imageFlags) const {
        return imageFlags >> kDimShift == 0 || imageFlags >> kDimShift == encodeRequiredDim(dim) >> kDimShift;
    }

    // The number of components in an offset or a gradient.
    uint32_t getAxisCount() const {
        return dim == spv::Dim1D || dim == spv::DimBuffer ? 1 : dim == spv::Dim3D || isCube() ? 3 : 2;
    }
    // A storage cube's layer and face share a component.
    uint32_t getCoordinateCount() const { return getAxisCount() + (arrayed && !(isCube() && isStorage()) ? 1 : 0); }
    uint32_t getSizeComponentCount() const { return (isCube() ? 2 : getAxisCount()) + (arrayed ? 1 : 0); }
    // The type that image instructions return and store.
    Type getTexelType() const { return Type::makeVector(getTexelScalar(sampled), 4); }
    // The texel type in the source language.
    Type getElementType() const { return Type::makeScalarOrVector(sampled, components == 0 ? 4 : components); }

    Type type;
};

constexpr Type getFloatType(uint32_t count) { return Type::makeScalarOrVector(Scalar::F32, count); }
constexpr Type getIntType(uint32_t count) { return Type::makeScalarOrVector(Scalar::I32, count); }

class ImageOperands {
public:
    ImageOperands() = default;
    explicit ImageOperands(const BuiltinCall& call);
    Expr*& operator[](ImageOperandRole role) { return byRole_[static_cast<size_t>(role)]; }
    Expr* operator[](ImageOperandRole role) const { return byRole_[static_cast<size_t>(role)]; }

private:
    std::array<Expr*, static_cast<size_t>(ImageOperandRole::Count)> byRole_{};
};

// Builds a sample, gather, fetch, read or write. The result is a four-component texel, or one float for a depth
// comparison. With kSparse it is a struct of the residency code and that value.
Expr* buildImageAccess(Builder& build, uint32_t imageFlags, const ImageOperands& operands);
// Appends the image operands mask and the operands that it names.
void appendImageOperands(Builder& build, const ImageOperands& operands, OperandList& list);
Expr* extractImage(Builder& build, Expr* image);
// Queries the size, as integers of the type `kind`. `level` may be null.
Expr* buildImageSizeQuery(Builder& build, Expr* image, Expr* level, Scalar kind);
// `opcode` is OpImageQueryLevels or OpImageQuerySamples.
Expr* buildImageCountQuery(Builder& build, Opcode opcode, Expr* image, Scalar kind);
Expr* buildTexelPointer(Builder& build, Type texel, const ImageOperands& operands);

// Builds HLSL's image[position]: an lvalue that wraps the OpImageRead, so that a store can recover its operands.
Expr* buildTexelLValue(Builder& build, const ImageOperands& operands);
// Recovers the operands of a texel lvalue, or of a component of one. Returns false for any other expression.
bool findTexelOperands(const Expr* lvalue, ImageOperands& operands);

// Returns the struct type gl_TextureFootprint2DNV or gl_TextureFootprint3DNV.
Type getFootprintType(Context& context, uint32_t axes);

// ---- Expansions
// Expands to buildImageAccess(), and stores the texel or the residency code in the call's output argument.
Expr* expandImageAccess(const BuiltinCall& call);
// Returns the clamped and the unclamped level of detail.
Expr* expandLodQuery(const BuiltinCall& call);
// Reports an error if the access to the first argument violates its readonly or writeonly qualifier.
bool checkImageAccess(const BuiltinCall& call, bool reads, bool writes);
void requireDerivatives(const BuiltinCall& call);

}  // namespace shadercook::builtins
