// HLSL's predefined identifiers: keywords, modifiers, built-in types and constants. A user declaration hides any of
// them.
#pragma once

#include "hlsl/decl.h"
#include "support/ascii.h"
#include "support/text.h"

namespace shadercook::hlsl {

// clang-format off
enum class Keyword : uint8_t {
    None,
    Struct, Enum, Typename, Decltype, Namespace, Using, Template, Operator, CBuffer, TBuffer, StaticAssert, Technique,
    Subobject,
    Access, Register, PackOffset, Sizeof, Vk, ResourceHeap, SamplerHeap, GetAttributeAtVertex,
    ExecutionMode, ExecutionModeId, RawBufferLoad, RawBufferStore, StaticPointerCast, ReinterpretPointerCast,
    // Types
    Vector, Matrix, InputPatch, OutputPatch, RayQuery, BufferPointer, RayDesc, TriangleAttributes,
    SpirvType, SpirvOpaqueType, IntegralConstant, Literal, ResultId, DefinedType,
};
// clang-format on

enum class IdentifierKind : uint8_t { Unclassified, None, Keyword, Modifier, Qualifier, Type, Image, Object, Constant };

struct IdentifierInfo {
    IdentifierKind kind = IdentifierKind::Unclassified;
    Modifiers modifiers{};  // The modifier itself, or those that a type name implies
    uint32_t value = 0;     // A Keyword, Qualifier or RecordKind, or a constant
    Type type{};            // For an image, the type with default template arguments

    Keyword getKeyword() const { return kind == IdentifierKind::Keyword ? static_cast<Keyword>(value) : Keyword::None; }
    bool isTypeTemplate() const {
        return kind == IdentifierKind::Image || kind == IdentifierKind::Object || getKeyword() >= Keyword::Vector;
    }
};

IdentifierInfo classifyIdentifier(std::string_view spelling);
// The unsupported feature, such as "work graphs", that the identifier `spelling` belongs to; else empty.
std::string_view getUnsupportedFeature(std::string_view spelling);
void suggestBuiltinNames(TypoCorrector& suggester);

// The element of `rows` whose name equals `name`, ignoring case; else null.
template <class Row, size_t Count> const Row* findByNameIgnoringCase(const Row (&rows)[Count], std::string_view name) {
    for (const Row& row : rows) {
        if (row.name.size() == name.size() && equalsIgnoreCase(row.name, name)) return &row;
    }
    return nullptr;
}

// A name split before its trailing digits: "TEXCOORD3" is "TEXCOORD" and 3.
struct NumberedName {
    std::string_view prefix;
    uint32_t number = kUnset;
};
NumberedName splitTrailingNumber(std::string_view text);

}  // namespace shadercook::hlsl
