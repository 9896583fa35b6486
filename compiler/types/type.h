// The 32-bit type handle that the tree, the IR and reflection share. Numeric and image types are encoded in its bits;
// the others index the TypeTable. Equal types have equal bits.
#pragma once

#include <cstdint>

#include "types/spirv_enums.h"

namespace shadercook {

// clang-format off
enum class Scalar : uint8_t {
    Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64,
    // HLSL only. They affect overload resolution; getCanonicalScalar() maps them to the 32-bit kinds above.
    MinI16, MinU16, MinI12, MinF10, MinF16, Half32, LiteralInt, LiteralFloat,
    // The minimum-precision kinds when 16-bit types are enabled, in the same order. They map to the 16-bit kinds.
    NativeMinI16, NativeMinU16, NativeMinI12, NativeMinF10, NativeMinF16,
    // Storage-only floats, which have conversions but no arithmetic. EnMm has n exponent and m mantissa bits.
    BF16, E5M2, E4M3, UE8M0, E3M2, E2M3, E2M1,
};
// clang-format on

enum class ScalarClass : uint8_t { Float, Signed, Unsigned, Bool };

struct ScalarInfo {
    ScalarClass scalarClass;
    uint8_t bits;  // A constant's width; literals keep 64 bits until they are used.
    Scalar canonical;
};

inline constexpr ScalarInfo kScalars[] = {
    {ScalarClass::Bool, 32, Scalar::Bool},    {ScalarClass::Signed, 8, Scalar::I8},
    {ScalarClass::Unsigned, 8, Scalar::U8},   {ScalarClass::Signed, 16, Scalar::I16},
    {ScalarClass::Unsigned, 16, Scalar::U16}, {ScalarClass::Signed, 32, Scalar::I32},
    {ScalarClass::Unsigned, 32, Scalar::U32}, {ScalarClass::Signed, 64, Scalar::I64},
    {ScalarClass::Unsigned, 64, Scalar::U64}, {ScalarClass::Float, 16, Scalar::F16},
    {ScalarClass::Float, 32, Scalar::F32},    {ScalarClass::Float, 64, Scalar::F64},
    {ScalarClass::Signed, 32, Scalar::I32},   {ScalarClass::Unsigned, 32, Scalar::U32},
    {ScalarClass::Signed, 32, Scalar::I32},   {ScalarClass::Float, 32, Scalar::F32},
    {ScalarClass::Float, 32, Scalar::F32},    {ScalarClass::Float, 32, Scalar::F32},
    {ScalarClass::Signed, 64, Scalar::I32},   {ScalarClass::Float, 64, Scalar::F32},
    {ScalarClass::Signed, 16, Scalar::I16},   {ScalarClass::Unsigned, 16, Scalar::U16},
    {ScalarClass::Signed, 16, Scalar::I16},   {ScalarClass::Float, 16, Scalar::F16},
    {ScalarClass::Float, 16, Scalar::F16},    {ScalarClass::Float, 16, Scalar::BF16},
    {ScalarClass::Float, 8, Scalar::E5M2},    {ScalarClass::Float, 8, Scalar::E4M3},
    {ScalarClass::Float, 8, Scalar::UE8M0},   {ScalarClass::Float, 6, Scalar::E3M2},
    {ScalarClass::Float, 6, Scalar::E2M3},    {ScalarClass::Float, 4, Scalar::E2M1},
};
static_assert(sizeof(kScalars) / sizeof(ScalarInfo) <= 32, "a Type has 5 bits for its Scalar");

constexpr ScalarClass getScalarClass(Scalar scalar) { return kScalars[static_cast<int>(scalar)].scalarClass; }
constexpr uint32_t getBitWidth(Scalar scalar) { return kScalars[static_cast<int>(scalar)].bits; }
constexpr Scalar getCanonicalScalar(Scalar scalar) { return kScalars[static_cast<int>(scalar)].canonical; }
constexpr bool isFloat(Scalar scalar) { return getScalarClass(scalar) == ScalarClass::Float; }
constexpr bool isSigned(Scalar scalar) { return getScalarClass(scalar) == ScalarClass::Signed; }
constexpr bool isInteger(Scalar scalar) { return isSigned(scalar) || getScalarClass(scalar) == ScalarClass::Unsigned; }
constexpr bool isLiteral(Scalar scalar) { return scalar == Scalar::LiteralInt || scalar == Scalar::LiteralFloat; }
constexpr bool isStorageFloat(Scalar scalar) { return scalar >= Scalar::BF16; }
constexpr bool isMicroscaling(Scalar scalar) { return scalar > Scalar::E4M3; }
constexpr bool isMinPrecision(Scalar scalar) { return scalar >= Scalar::MinI16 && scalar <= Scalar::MinF16; }

constexpr Scalar getIntegerScalar(uint32_t bits, bool hasSign) {
    const Scalar narrow = bits == 8 ? Scalar::I8 : Scalar::I16;
    const Scalar wide = bits == 32 ? Scalar::I32 : Scalar::I64;
    return static_cast<Scalar>(static_cast<int>(bits < 32 ? narrow : wide) + (hasSign ? 0 : 1));
}

enum class TypeKind : uint8_t {
    Error,  // The result of a diagnosed error; every check accepts it silently.
    Void,
    Scalar,
    Vector,
    Matrix,
    Image,
    Sampler,
    AccelerationStructure,
    RayQuery,
    String,
    Array,
    Struct,
    Pointer,
    Extended,  // See extended_types.h.
};

// The component type that image instructions return: Vulkan has 32-bit texels, and 64-bit integer ones.
constexpr Scalar getTexelScalar(Scalar sampled) {
    if (isFloat(sampled)) return Scalar::F32;
    return getIntegerScalar(getBitWidth(sampled) == 64 ? 64 : 32, isSigned(sampled));
}

enum class ImageUse : uint8_t { Texture, Combined, Storage };  // Combined: a combined image sampler

struct ImageInfo {
    Scalar sampled = Scalar::F32;
    spv::Dim dim = spv::Dim2D;  // A subpass input is Storage with DimSubpassData.
    ImageUse use = ImageUse::Texture;
    bool arrayed = false;
    bool multisampled = false;
    bool shadow = false;
    spv::ImageFormat format = spv::ImageFormatUnknown;
    uint8_t components = 0;  // Of HLSL's template argument; 0 in canonical types
    bool isVector1 = false;  // HLSL's element type is a vector of one component. False in canonical types
};

constexpr Scalar getFormatScalar(spv::ImageFormat format) {
    if (format >= spv::ImageFormatR64ui) return format == spv::ImageFormatR64ui ? Scalar::U64 : Scalar::I64;
    if (format >= spv::ImageFormatRgba32ui) return Scalar::U32;
    return format >= spv::ImageFormatRgba32i ? Scalar::I32 : Scalar::F32;
}

constexpr bool supportsAtomics(spv::ImageFormat format) {
    return format == spv::ImageFormatR32i || format == spv::ImageFormatR32ui || format == spv::ImageFormatR32f ||
           format == spv::ImageFormatR64i || format == spv::ImageFormatR64ui;
}

class Type {
public:
    constexpr Type() = default;
    constexpr explicit Type(TypeKind kind, uint32_t payload = 0) : bits_(static_cast<uint32_t>(kind) | payload << 4) {}
    constexpr Type(Scalar scalar) : Type(makeNumeric(TypeKind::Scalar, scalar, 1, 1)) {}

    // HLSL has vectors of one component and matrices of one row or column; canonical types do not.
    static constexpr Type makeVector(Scalar scalar, uint32_t size) {
        return makeNumeric(TypeKind::Vector, scalar, 1, size);
    }
    static constexpr Type makeScalarOrVector(Scalar scalar, uint32_t size) {
        return size == 1 ? Type(scalar) : makeVector(scalar, size);
    }
    // In SPIR-V's terms: `columns` vectors of `rows` components. HLSL's float2x3 has 2 columns.
    static constexpr Type makeMatrix(Scalar scalar, uint32_t columns, uint32_t rows) {
        return makeNumeric(TypeKind::Matrix, scalar, columns, rows);
    }
    // An HLSL enum is an integer scalar with a number from the TypeTable. Any derived type drops the number.
    static constexpr uint32_t kMaxEnums = (1U << 17) - 1;
    static constexpr Type makeEnum(Scalar scalar, uint32_t number) {
        return Type(TypeKind::Scalar, Type(scalar).getPayload() | number << 11);
    }
    // A type that extended_types.h describes. Long vectors and cooperative matrices keep their component's scalar kind
    // where numeric types do, and `index` is that of their shape, so scalar() and withScalar() apply to them too.
    enum class ExtendedClass : uint8_t { Other, LongVector, CooperativeMatrix };
    static constexpr uint32_t kMaxExtendedTypes = 1U << 17;
    static constexpr Type makeExtended(ExtendedClass extendedClass, Scalar scalar, uint32_t index) {
        return Type(TypeKind::Extended,
                    static_cast<uint32_t>(scalar) | static_cast<uint32_t>(extendedClass) << 8 | index << 11);
    }
    static constexpr Type makeSampler(bool comparison) { return Type(TypeKind::Sampler, comparison ? 1 : 0); }
    static constexpr Type makeImage(const ImageInfo& info) {
        const auto shiftLeft = [](auto value, int shift) { return static_cast<uint32_t>(value) << shift; };
        return Type(TypeKind::Image, shiftLeft(info.sampled, 0) | shiftLeft(info.dim, 5) | shiftLeft(info.use, 8) |
                                         shiftLeft(info.arrayed, 10) | shiftLeft(info.multisampled, 11) |
                                         shiftLeft(info.shadow, 12) | shiftLeft(info.format, 13) |
                                         shiftLeft(info.components, 19) | shiftLeft(info.isVector1, 22));
    }

    constexpr TypeKind getKind() const { return static_cast<TypeKind>(bits_ & 15); }
    constexpr uint32_t getPayload() const { return bits_ >> 4; }
    constexpr uint32_t getBits() const { return bits_; }

    constexpr bool isError() const { return getKind() == TypeKind::Error; }
    constexpr bool isVoid() const { return getKind() == TypeKind::Void; }
    constexpr bool isScalar() const { return getKind() == TypeKind::Scalar; }
    constexpr bool isVector() const { return getKind() == TypeKind::Vector; }
    constexpr bool isMatrix() const { return getKind() == TypeKind::Matrix; }
    constexpr bool isImage() const { return getKind() == TypeKind::Image; }
    constexpr bool isArray() const { return getKind() == TypeKind::Array; }
    constexpr bool isStruct() const { return getKind() == TypeKind::Struct; }
    constexpr bool isPointer() const { return getKind() == TypeKind::Pointer; }
    constexpr bool isExtended() const { return getKind() == TypeKind::Extended; }
    constexpr bool isScalarOrVector() const { return isScalar() || isVector(); }
    constexpr bool isEnum() const { return isScalar() && getEnumNumber() != 0; }
    // A scalar, vector or matrix, including those of bool.
    constexpr bool isNumeric() const { return getKind() >= TypeKind::Scalar && getKind() <= TypeKind::Matrix; }
    constexpr bool isLongVector() const { return isExtendedOf(ExtendedClass::LongVector); }
    constexpr bool isCooperativeMatrix() const { return isExtendedOf(ExtendedClass::CooperativeMatrix); }
    // Whether component-wise instructions apply to it: a numeric type, a long vector or a cooperative matrix.
    constexpr bool hasComponents() const {
        return isNumeric() || (isExtended() && !isExtendedOf(ExtendedClass::Other));
    }
    constexpr bool isOpaque() const { return getKind() >= TypeKind::Image && getKind() <= TypeKind::RayQuery; }
    constexpr bool isAggregate() const { return isArray() || isStruct(); }

    // Whether it is numeric, with components of that class.
    constexpr bool hasFloatComponents() const { return isNumeric() && isFloat(getScalar()); }
    constexpr bool hasIntegerComponents() const { return isNumeric() && isInteger(getScalar()); }
    constexpr bool hasBoolComponents() const { return isNumeric() && getScalar() == Scalar::Bool; }

    // For types that have components.
    constexpr Scalar getScalar() const { return static_cast<Scalar>(getField(0, 5)); }
    constexpr Type withScalar(Scalar other) const {
        return isScalar() ? Type(other) : Type(getKind(), (getPayload() & ~31U) | static_cast<uint32_t>(other));
    }

    // For numeric types.
    constexpr uint32_t getRowCount() const { return getField(5, 3); }  // A vector's size; 1 for a scalar
    constexpr uint32_t getColumnCount() const { return getField(8, 3); }
    constexpr uint32_t getComponentCount() const { return getRowCount() * getColumnCount(); }  // 0 for an extended type
    constexpr uint32_t getEnumNumber() const { return getField(11, 17); }
    constexpr Type stripEnum() const { return isScalar() ? Type(getScalar()) : *this; }
    constexpr Type getColumnType() const { return makeVector(getScalar(), getRowCount()); }

    constexpr uint32_t getExtendedIndex() const { return getField(11, 17); }

    constexpr ImageInfo getImageInfo() const {
        return {static_cast<Scalar>(getField(0, 5)),
                static_cast<spv::Dim>(getField(5, 3)),
                static_cast<ImageUse>(getField(8, 2)),
                getField(10, 1) != 0,
                getField(11, 1) != 0,
                getField(12, 1) != 0,
                static_cast<spv::ImageFormat>(getField(13, 6)),
                static_cast<uint8_t>(getField(19, 3)),
                getField(22, 1) != 0};
    }

    constexpr bool operator==(const Type&) const = default;

private:
    static constexpr Type makeNumeric(TypeKind kind, Scalar scalar, uint32_t columns, uint32_t rows) {
        return Type(kind, static_cast<uint32_t>(scalar) | rows << 5 | columns << 8);
    }
    constexpr bool isExtendedOf(ExtendedClass extendedClass) const {
        return isExtended() && getField(8, 3) == static_cast<uint32_t>(extendedClass);
    }
    constexpr uint32_t getField(int shift, int width) const { return getPayload() >> shift & ((1U << width) - 1); }

    uint32_t bits_ = 0;
};

inline constexpr Type kErrorType{};
// A ray query's payload stores HLSL's template flags above this many bits; canonical types have none.
inline constexpr uint32_t kRayQueryFlagsShift = 8;
inline constexpr Type kVoid{TypeKind::Void};
inline constexpr Type kBool{Scalar::Bool};
inline constexpr Type kInt{Scalar::I32};
inline constexpr Type kUint{Scalar::U32};
inline constexpr Type kFloat{Scalar::F32};
inline constexpr Type kRayQuery{TypeKind::RayQuery};
// A hit object is stored and passed like a ray query.
inline constexpr Type kHitObject{TypeKind::RayQuery, 1};
inline constexpr Type kHitObjectNv{TypeKind::RayQuery, 2};
constexpr bool isHitObject(Type type) { return type == kHitObject || type == kHitObjectNv; }
// The type of a function name that is an instruction's operand.
inline constexpr Type kFunctionName{TypeKind::String, 1};

// The equivalent SPIR-V type: float1 is float, float1x3 and float3x1 are float3, and min16int is int. An integer or
// bool matrix remains a matrix, and is emitted as an array of vectors.
constexpr Type getCanonicalNumeric(Type type) {
    const Scalar scalar = getCanonicalScalar(type.getScalar());
    if (type.getRowCount() > 1 && type.getColumnCount() > 1) return type.withScalar(scalar);
    return Type::makeScalarOrVector(scalar, type.getComponentCount());
}

}  // namespace shadercook
