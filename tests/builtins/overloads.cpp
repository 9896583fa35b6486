#include "builtins/overloads.h"

#include <algorithm>

#include "builtins/image_access.h"
#include "common/compilation.h"

namespace shadercook::test {
namespace {

using namespace builtins;

std::vector<Type> listShapes(Shapes shapes, bool isGlsl) {
    constexpr Scalar kAny = Scalar::F32;
    std::vector<Type> all;
    if (shapes == Shapes::Matrix || shapes == Shapes::Square) {
        for (uint32_t size = 2; size <= 4; ++size) {
            all.push_back(Type::makeMatrix(kAny, size, size));
            if (shapes == Shapes::Matrix) all.push_back(Type::makeMatrix(kAny, size, 2 + size % 3 % 2));
        }
        return all;
    }
    for (uint32_t size = shapes == Shapes::Vector ? 2 : 1; size <= 4; ++size)
        all.push_back(Type::makeScalarOrVector(kAny, size));
    if (isGlsl || shapes == Shapes::Vector) return all;
    all.push_back(Type::makeVector(kAny, 1));
    if (shapes != Shapes::ScalarOrVector)
        all.insert(all.end(),
                   {Type::makeMatrix(kAny, 2, 3), Type::makeMatrix(kAny, 1, 3), Type::makeMatrix(kAny, 3, 1)});
    return all;
}

bool canBeDeclared(const ImageInfo& info, bool isGlsl) {
    const bool isSubpass = info.dim == spv::DimSubpassData;
    const bool isStorage = info.use == ImageUse::Storage;
    if (info.arrayed && info.dim != spv::Dim1D && info.dim != spv::Dim2D && info.dim != spv::DimCube) return false;
    if (info.multisampled && info.dim != spv::Dim2D && !isSubpass) return false;
    if (isSubpass && !isStorage) return false;
    if (!isGlsl) return !info.shadow && info.use != ImageUse::Combined && !(isStorage && info.dim == spv::DimCube);
    return !info.shadow || (info.use == ImageUse::Combined && info.sampled == Scalar::F32 && !info.multisampled &&
                            info.dim != spv::Dim3D && info.dim != spv::DimBuffer);
}

std::string spellImage(const ImageInfo& info, std::string_view scalar, bool isGlsl) {
    constexpr std::string_view kDims[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer", ""};
    constexpr std::string_view kUses[] = {"texture", "sampler", "image"};
    const bool isSubpass = info.dim == spv::DimSubpassData;
    const std::string form =
        formatText("{}{}{}", kDims[info.dim], info.multisampled ? "MS" : "", info.arrayed ? "Array" : "");
    if (isGlsl) {
        return formatText("{}{}{}{}", isFloat(info.sampled) ? "" : scalar.substr(0, 1),
                          isSubpass ? "subpassInput" : kUses[static_cast<int>(info.use)], form,
                          info.shadow ? "Shadow" : "");
    }
    const std::string_view kind = isSubpass ? "SubpassInput" : info.dim == spv::DimBuffer ? "" : "Texture";
    return formatText("{}{}{}<{}{}>", info.use == ImageUse::Storage && !isSubpass ? "RW" : "", kind, form, scalar,
                      info.components);
}

}  // namespace

OverloadEnumerator::OverloadEnumerator(Language language) {
    options_.language = language;
    context_.reset(options_);
    features_.reset({460}, options_);
}

std::string OverloadEnumerator::spellType(Type type) const {
    if (!type.isImage()) return context_.getTypeName(type);
    return spellImage(type.getImageInfo(), context_.getTypeName(type.getImageInfo().sampled), isGlsl());
}

std::string OverloadEnumerator::getPreamble() const {
    return isGlsl()
               ? "#version 460 compatibility\n#extension all : warn\n#extension GL_EXT_shader_tile_image : disable\n"
               : "";
}

Options OverloadEnumerator::makeOptions(Stage stage) const {
    Options options = test::makeOptions(isGlsl() ? "a.comp" : "a.comp.hlsl", Config::Debug);
    options.stage = stage;
    options.hlsl.native16Bit = true;
    options.warnings.silenced = true;
    return options;
}

std::vector<Type> OverloadEnumerator::listFirstArgumentTypes() const {
    std::vector<Type> types{Type(TypeKind::RayQuery), kHitObject, kHitObjectNv};
    for (const Scalar scalar :
         {Scalar::I8, Scalar::U8, Scalar::I16, Scalar::U16, Scalar::I32, Scalar::U32, Scalar::I64, Scalar::U64}) {
        for (uint32_t size = 1; size <= 4 && isGlsl(); ++size) types.push_back(Type::makeScalarOrVector(scalar, size));
    }
    constexpr std::pair<Scalar, spv::ImageFormat> kTexels[] = {
        {Scalar::F32, spv::ImageFormatR32f}, {Scalar::I32, spv::ImageFormatR32i}, {Scalar::U32, spv::ImageFormatR32ui}};
    for (const auto& [scalar, format] : kTexels) {
        for (const spv::Dim dim :
             {spv::Dim1D, spv::Dim2D, spv::Dim3D, spv::DimCube, spv::DimBuffer, spv::DimSubpassData}) {
            for (const ImageUse use : {ImageUse::Texture, ImageUse::Combined, ImageUse::Storage}) {
                for (unsigned bits = 0; bits < 8; ++bits) {
                    ImageInfo info{scalar, dim, use, (bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
                    if (use == ImageUse::Storage && dim != spv::DimSubpassData) info.format = format;
                    if (!isGlsl()) info.components = scalar == Scalar::F32 ? 4 : 2;
                    if (canBeDeclared(info, isGlsl())) types.push_back(Type::makeImage(info));
                }
            }
        }
    }
    return types;
}

// A signature builder depends on the first argument's type and on the argument count.
void OverloadEnumerator::addFromSignatureBuilder(const Builtin& row, std::vector<Overload>& overloads) {
    constexpr size_t kMaxArguments = 10;
    for (const Type first : listFirstArgumentTypes()) {
        if (!isGlsl() && !first.isImage()) continue;
        const std::vector<Expr*> arguments(kMaxArguments, Builder(context_).createTemporary(first));
        for (uint32_t count = 1; count <= kMaxArguments; ++count) {
            Overload overload;
            const SignatureRequest request{row, Exprs(arguments).first(count), context_,
                                           isGlsl() ? &features_ : nullptr};
            if (!row.prototype.signatureBuilder(request, overload.signature) ||
                !overload.signature.acceptsArgumentCount(count))
                continue;
            overload.signature.parameterCount = count;
            if (overload.signature.parameters[0].type == first) overloads.push_back(overload);
        }
    }
}

void OverloadEnumerator::addFromPrototype(const Builtin& row, Type generic, std::vector<Overload>& overloads) const {
    const Prototype& prototype = row.prototype;
    Overload overload;
    overload.resultIsKnown = !prototype.result.traits.has(Trait::Any);
    overload.signature.result = prototype.result.substitute(generic);
    for (size_t i = 0;; ++i) {
        if ((prototype.arityMask >> i & 1) != 0) overloads.push_back(overload);
        if (i == prototype.parameterCount) return;
        const TypePattern pattern = prototype.parameters[i];
        const Type type = pattern.traits.has(Trait::ArgumentShape) ? generic : pattern.substitute(generic);
        if (pattern.traits.has(Trait::Any) || (type.isMatrix() && isGlsl() && !type.hasFloatComponents())) return;
        if (type.isNumeric() && !isGlsl() && getBitWidth(type.getScalar()) == 8) return;
        overload.signature.addParameter(type, ImageOperandRole::None, pattern.traits);
    }
}

std::vector<Overload> OverloadEnumerator::listOverloads(const Builtin& row) {
    std::vector<Overload> overloads;
    const Prototype& prototype = row.prototype;
    if (getName(row).empty() || row.feature == Feature::LongVector) return overloads;
    if (prototype.signatureBuilder != nullptr) {
        addFromSignatureBuilder(row, overloads);
        return overloads;
    }
    Traits used;
    for (const TypePattern& pattern : prototype.parameters) used.add(pattern.traits);
    const std::vector<Type> shapes = used.has({Trait::GenericShape, Trait::ArgumentShape})
                                         ? listShapes(prototype.shapes, isGlsl())
                                         : std::vector{kFloat};
    const Scalars scalars = used.has(Trait::GenericScalar) ? prototype.scalars : Scalar::F32;
    for (int index = 0; index <= static_cast<int>(Scalar::F64); ++index) {
        const auto scalar = static_cast<Scalar>(index);
        for (const Type shape : shapes) {
            if (scalars.has(scalar)) addFromPrototype(row, shape.withScalar(scalar), overloads);
        }
    }
    return overloads;
}

}  // namespace shadercook::test
