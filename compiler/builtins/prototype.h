// The generic prototype of a built-in, written as text in its table entry and parsed at compile time.
//
//     "T(T, T, boolN)"    "highp uint(float2)"    "T(ref T, T | const int, const int, const int)"
//
// T is any type that the entry's scalars and shapes allow. S is T's scalar, S3 a vector of three, and S* has the shape
// of its argument. Fixed scalars are named as in C (char, uchar, ... half, float, double), and take a size (float3),
// columns and rows (float4x3), or N for T's shape. `createAny` is the argument's type, or the type that the expansion
// returns. The parameters after a | are optional, and `...` accepts any further arguments.
#pragma once

#include <array>
#include <string_view>

#include "support/flags.h"
#include "types/type.h"

namespace shadercook::builtins {

using Scalars = Flags<Scalar>;

enum class Shapes : uint8_t {
    Componentwise,   // Scalars and vectors, and in HLSL matrices, which are expanded column by column
    WholeMatrix,     // The same, but the expansion receives the whole matrix
    ScalarOrVector,  // Scalars and vectors
    Vector,
    Matrix,
    Square,
};

inline constexpr Scalars kFloats16And32{Scalar::F16, Scalar::F32};
inline constexpr Scalars kFloats = kFloats16And32 | Scalar::F64;
inline constexpr Scalars kSigned{Scalar::I8, Scalar::I16, Scalar::I32, Scalar::I64};
inline constexpr Scalars kUnsigned{Scalar::U8, Scalar::U16, Scalar::U32, Scalar::U64};
inline constexpr Scalars kIntegers = kSigned | kUnsigned;
inline constexpr Scalars kIntegers32{Scalar::I32, Scalar::U32};
inline constexpr Scalars kNumbers = kFloats | kIntegers;
inline constexpr Scalars kAnyScalar = kNumbers | Scalar::Bool;

enum class Trait : uint8_t {
    GenericScalar,
    GenericShape,
    ArgumentShape,
    Any,
    // Parameter qualifiers
    Out,
    InOut,
    Ref,     // Passed by reference and written
    LValue,  // Passed by reference and only read
    Const,   // A constant expression
    Exact,   // Requires the exact scalar type, without conversion
    // Result qualifiers
    Highp,
    FirstArgumentPrecision,  // The result has the precision of the first argument.
};
using Traits = Flags<Trait, uint16_t>;

struct TypePattern {
    Traits traits;
    uint16_t bits = 0;  // The bits of a Type, whose generic scalar or shape is a placeholder

    constexpr Type getType() const { return Type(static_cast<TypeKind>(bits & 15), bits >> 4U); }
    constexpr Type substitute(Type generic) const {
        if (!getType().isNumeric()) return getType();
        const Scalar scalar = (traits.has(Trait::GenericScalar) ? generic : getType()).getScalar();
        return (traits.has(Trait::GenericShape) ? generic : getType()).withScalar(scalar);
    }
};

struct Signature;
struct SignatureRequest;
// Computes the signature for a call. Returns false if no overload accepts the first argument.
using SignatureBuilder = bool (*)(const SignatureRequest&, Signature&);

class Prototype {
public:
    constexpr Prototype(SignatureBuilder builder) : signatureBuilder(builder) {}
    consteval Prototype(const char* text, Scalars genericScalars = kAnyScalar,
                        Shapes genericShapes = Shapes::Componentwise)
        : scalars(genericScalars), shapes(genericShapes) {
        TypePattern pattern;
        for (std::string_view rest = text; !rest.empty();) {
            const size_t end = rest.find_first_of(" (,|)");
            if (end != 0) parseKeyword(pattern, rest.substr(0, end));
            const char delimiter = rest[end];
            rest.remove_prefix(end + 1);
            if (delimiter == ' ') continue;
            if (pattern.bits != 0) (delimiter == '(' ? result : parameters[parameterCount++]) = pattern;
            if (delimiter == '|' || delimiter == ')') arityMask |= 1U << parameterCount;
            pattern = {};
        }
    }

    SignatureBuilder signatureBuilder = nullptr;
    Scalars scalars;
    uint32_t arityMask = 0;  // Bit N is set if a call may have N arguments.
    Shapes shapes = Shapes::ScalarOrVector;
    uint8_t parameterCount = 0;
    TypePattern result;
    std::array<TypePattern, 15> parameters{};

private:
    struct Keyword {
        std::string_view spelling;
        Traits traits;
        Type type;
    };

    // clang-format off
    static constexpr Keyword kKeywords[] = {
        {"out", Trait::Out}, {"inout", Trait::InOut}, {"ref", Trait::Ref}, {"lvalue", Trait::LValue},
        {"const", Trait::Const}, {"exact", Trait::Exact}, {"highp", Trait::Highp}, {"first", Trait::FirstArgumentPrecision},
        {"T", {Trait::GenericScalar, Trait::GenericShape}, kFloat}, {"S", Trait::GenericScalar, kFloat},
        {"any", Trait::Any, kFloat}, {"void", {}, kVoid}, {"string", {}, Type(TypeKind::String)},
        {"query", Trait::LValue, kRayQuery}, {"accel", {}, Type(TypeKind::AccelerationStructure)},
        {"bool", {}, kBool}, {"char", {}, Scalar::I8}, {"uchar", {}, Scalar::U8}, {"short", {}, Scalar::I16},
        {"ushort", {}, Scalar::U16}, {"int", {}, kInt}, {"uint", {}, kUint}, {"long", {}, Scalar::I64},
        {"ulong", {}, Scalar::U64}, {"half", {}, Scalar::F16}, {"float", {}, kFloat}, {"double", {}, Scalar::F64},
        {"hit", Trait::LValue, kHitObject}, {"nvhit", Trait::LValue, kHitObjectNv},
    };
    // clang-format on

    // An unknown keyword reads past the end of kKeywords, which is a compile error.
    consteval void parseKeyword(TypePattern& pattern, std::string_view text) {
        if (text == "...") {
            arityMask |= UINT32_MAX << parameterCount;
            return;
        }
        const std::string_view base = text.substr(0, text.find_first_of("234N*"));
        const std::string_view size = text.substr(base.size());
        const Keyword* keyword = kKeywords;
        while (keyword->spelling != base) ++keyword;

        Type type = keyword->type;
        pattern.traits.add(keyword->traits);
        if (size == "N" || size == "*") {
            pattern.traits.add(size == "N" ? Trait::GenericShape : Trait::ArgumentShape);
        } else if (!size.empty()) {
            const auto digit = [&](size_t at) { return static_cast<uint32_t>(size[at] - '0'); };
            type = size.size() == 1 ? Type::makeVector(type.getScalar(), digit(0))
                                    : Type::makeMatrix(type.getScalar(), digit(0), digit(2));
        }
        pattern.bits = static_cast<uint16_t>(type.getBits());
    }
};

}  // namespace shadercook::builtins
