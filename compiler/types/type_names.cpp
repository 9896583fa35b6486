// Formats type names in each language's syntax.
#include "support/text.h"
#include "types/type_table.h"

namespace shadercook {

namespace {

struct ScalarSpellings {
    std::string_view glsl, glslPrefix, hlsl;
};

// In the order of Scalar.
constexpr ScalarSpellings kScalarSpellings[] = {
    {"bool", "b", "bool"},
    {"int8_t", "i8", "int8_t"},
    {"uint8_t", "u8", "uint8_t"},
    {"int16_t", "i16", "int16_t"},
    {"uint16_t", "u16", "uint16_t"},
    {"int", "i", "int"},
    {"uint", "u", "uint"},
    {"int64_t", "i64", "int64_t"},
    {"uint64_t", "u64", "uint64_t"},
    {"float16_t", "f16", "float16_t"},
    {"float", "", "float"},
    {"double", "d", "double"},
    {"int", "i", "min16int"},
    {"uint", "u", "min16uint"},
    {"int", "i", "min12int"},
    {"float", "", "min10float"},
    {"float", "", "min16float"},
    {"float", "", "half"},
    {"int", "i", "int"},
    {"float", "", "float"},
    {"int16_t", "i16", "min16int"},
    {"uint16_t", "u16", "min16uint"},
    {"int16_t", "i16", "min12int"},
    {"float16_t", "f16", "min10float"},
    {"float16_t", "f16", "min16float"},
    {"bfloat16_t", "bf16", ""},
    {"floate5m2_t", "fe5m2", ""},
    {"floate4m3_t", "fe4m3", ""},
    {"floatue8m0_t", "fue8m0", ""},
    {"floate3m2_t", "fe3m2", ""},
    {"floate2m3_t", "fe2m3", ""},
    {"floate2m1_t", "fe2m1", ""},
};
static_assert(std::size(kScalarSpellings) == std::size(kScalars));

constexpr std::string_view kDimensions[] = {"1D", "2D", "3D", "Cube", "2DRect", "Buffer", ""};

const ScalarSpellings& getSpellings(Scalar scalar) { return kScalarSpellings[static_cast<size_t>(scalar)]; }

std::string formatNumericType(Type type, Language language) {
    const ScalarSpellings& scalar = getSpellings(type.getScalar());
    if (language == Language::Hlsl) {
        if (type.isMatrix()) return formatText("{}{}x{}", scalar.hlsl, type.getColumnCount(), type.getRowCount());
        return type.isVector() ? formatText("{}{}", scalar.hlsl, type.getRowCount()) : std::string(scalar.hlsl);
    }
    if (type.isScalar()) return std::string(scalar.glsl);
    if (type.isVector()) return formatText("{}vec{}", scalar.glslPrefix, type.getRowCount());
    if (type.getColumnCount() == type.getRowCount())
        return formatText("{}mat{}", scalar.glslPrefix, type.getRowCount());
    return formatText("{}mat{}x{}", scalar.glslPrefix, type.getColumnCount(), type.getRowCount());
}

std::string formatImageType(const ImageInfo& image, Language language) {
    const std::string shape =
        formatText("{}{}{}", kDimensions[image.dim], image.multisampled ? "MS" : "", image.arrayed ? "Array" : "");
    const bool isSubpass = image.dim == spv::DimSubpassData;
    if (language == Language::Glsl) {
        constexpr std::string_view kUses[] = {"texture", "sampler", "image"};
        return formatText("{}{}{}{}", getSpellings(image.sampled).glslPrefix,
                          isSubpass ? "subpassInput" : kUses[static_cast<size_t>(image.use)], shape,
                          image.shadow ? "Shadow" : "");
    }
    constexpr std::string_view kUses[] = {"", "Sampled", "RW"};
    const Type element = image.isVector1
                             ? Type::makeVector(image.sampled, 1)
                             : Type::makeScalarOrVector(image.sampled, image.components == 0 ? 4 : image.components);
    return formatText("{}{}{}<{}>", isSubpass ? "SubpassInput" : kUses[static_cast<size_t>(image.use)],
                      isSubpass || image.dim == spv::DimBuffer ? "" : "Texture", shape,
                      formatNumericType(element, language));
}

}  // namespace

std::string TypeTable::getName(Type type, Language language) const {
    const auto selectSpelling = [&](const char* glsl, const char* hlsl) {
        return language == Language::Glsl ? glsl : hlsl;
    };
    switch (type.getKind()) {
    case TypeKind::Error: return "<error>";
    case TypeKind::Void: return "void";
    case TypeKind::String: return type == kFunctionName ? "function" : "string";
    case TypeKind::Extended: {
        std::string operands;
        for (const TypeOperand& operand : getExtendedInfo(type).operands) {
            appendText(operands, "{}{}", operands.empty() ? "" : ", ",
                       operand.kind == TypeOperand::Kind::Type ? getName(operand.type, language)
                                                               : formatText("{}", operand.value));
        }
        return formatText("{}<{}>", names_[getExtendedInfo(type).name], operands);
    }
    case TypeKind::Image: return formatImageType(type.getImageInfo(), language);
    case TypeKind::Sampler:
        return type == Type::makeSampler(true) ? selectSpelling("samplerShadow", "SamplerComparisonState")
                                               : selectSpelling("sampler", "SamplerState");
    case TypeKind::AccelerationStructure:
        return selectSpelling("accelerationStructureEXT", "RaytracingAccelerationStructure");
    case TypeKind::RayQuery:
        if (isHitObject(type)) return type == kHitObject ? "hitObjectEXT" : "hitObjectNV";
        return selectSpelling("rayQueryEXT", "RayQuery");
    case TypeKind::Pointer: return getName(getPointerInfo(type).pointee, language);
    case TypeKind::Struct:
        return getStructInfo(type).name == Name::None ? "struct" : std::string(names_[getStructInfo(type).name]);
    case TypeKind::Array: {
        std::string text = getName(stripArrays(type), language);
        for (; type.isArray(); type = getArrayInfo(type).element) {
            text += getArrayInfo(type).isSized() ? formatText("[{}]", getArrayInfo(type).length) : "[]";
        }
        return text;
    }
    default: break;
    }
    if (!type.isEnum()) return formatNumericType(type, language);
    const Name declared = enums_[type.getEnumNumber() - 1].name;
    return declared == Name::None ? "enum" : std::string(names_[declared]);
}

}  // namespace shadercook
