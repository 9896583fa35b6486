// Classifies identifiers as keywords, type names, built-ins or user names. The parser caches the result for each Name
// across jobs.
#pragma once

#include <string_view>

#include "builtins/features.h"
#include "support/stage_sets.h"
#include "support/text.h"
#include "types/qualifiers.h"
#include "types/type.h"

namespace shadercook::glsl {

// clang-format off
enum class Storage : uint8_t {
    None, Const, In, Out, InOut, Uniform, Buffer, Shared, TaskPayload, TileImage, Inline,
    RayPayload, RayPayloadIn, HitAttribute, CallableData, CallableDataIn, HitObjectAttribute, HitObjectAttributeNv,
};
// clang-format on

using StorageSet = Flags<Storage>;

std::string_view getStorageName(Storage storage);
spv::StorageClass toStorageClass(Storage storage);

enum class IdentifierKind : uint8_t {
    Unclassified,
    Plain,
    BuiltIn,  // It starts with gl_. `row` indexes the table of built-in variables, or is kNoRow.
    // The following are keywords if their features are available, and ordinary identifiers otherwise.
    Reserved,
    Statement,  // A statement that is a single instruction, such as `demote`
    Precision,
    Struct,
    SpirvMode,
    Type,
    AtomicCounter,
    SpirvType,
    // Qualifiers
    Layout,
    SpirvQualifier,  // Followed by arguments in parentheses
    SpirvPassing,
    Decoration,
    Storage,
    Attribute,
    Varying,
    Smooth,
    Flag,
};

// The keywords of GL_EXT_spirv_intrinsics. The first three give the operand kind of an execution mode or a decoration.
enum class SpirvKeyword : uint8_t { Literals, Ids, Strings, Instruction, StorageClass, ByReference, Literal };

inline constexpr uint16_t kNoRow = UINT16_MAX;

struct IdentifierInfo {
    IdentifierKind kind = IdentifierKind::Unclassified;
    uint16_t row = kNoRow;
    Feature feature = Feature::Always;
    Feature secondFeature = Feature::Always;
    Type type{};

    bool isKeyword() const { return kind >= IdentifierKind::Reserved; }
    bool isQualifier() const { return kind >= IdentifierKind::Layout; }
    bool isTypeName() const { return kind >= IdentifierKind::Type && kind <= IdentifierKind::SpirvType; }
};

struct Keyword {
    std::string_view spelling;
    IdentifierKind kind;
    uint16_t value = 0;  // A Storage, Qualifier, SpirvKeyword, spv::Decoration or Opcode, depending on `kind`
    Feature feature = Feature::Always;
    Stages stages = kAllStages;
};

IdentifierInfo classifyIdentifier(std::string_view spelling);
const Keyword& getKeyword(IdentifierInfo identifier);     // `identifier` must be a keyword other than a type name.
std::string_view getQualifierName(QualifierFlags flags);  // The keyword of any one flag in `flags`
void suggestKeywords(TypoCorrector& suggester);
void suggestTypeNames(TypoCorrector& suggester);

}  // namespace shadercook::glsl
