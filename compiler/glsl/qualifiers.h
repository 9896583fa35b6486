// Parses, applies and checks the qualifiers of a declaration.
#pragma once

#include "glsl/layout_table.h"
#include "glsl/parser.h"

namespace shadercook::glsl {

inline constexpr QualifierFlags kInterpolation{Qualifier::Flat, Qualifier::NoPerspective, Qualifier::PerVertex};
inline constexpr QualifierFlags kAuxiliaryStorage{Qualifier::Centroid, Qualifier::Sample, Qualifier::Patch,
                                                  Qualifier::PerPrimitive};
inline constexpr QualifierFlags kVaryingQualifiers =
    kInterpolation | kAuxiliaryStorage | QualifierFlags{Qualifier::Invariant, Qualifier::PerTask, Qualifier::PerView};

inline constexpr QualifierFlags kAllKeywordQualifiers =
    kVaryingQualifiers | kAnyPrecision | kMemoryQualifiers | QualifierFlags{Qualifier::Precise, Qualifier::NonUniform};

struct LayoutItem {
    const LayoutRow* row;
    uint32_t value;
    SourceLoc loc;
};

struct DeclaredQualifiers {
    Qualifiers values;
    Storage storage = Storage::None;  // Const only if there is no other storage qualifier
    bool isConst = false;
    bool isSmooth = false;
    bool isEmpty = true;
    SourceRange range;
    List<LayoutItem> layout;

    // GL_EXT_spirv_intrinsics
    const InlineInstruction* instruction = nullptr;
    spv::StorageClass inlineStorage = spv::StorageClassMax;
    Flags<SpirvKeyword, uint8_t> passing;

    // Set by applyLayout(), like the numeric fields of `values`.
    Flags<LayoutFlag, uint8_t> layoutFlags;
    LayoutRule packing = LayoutRule::None;
    uint32_t referenceAlignment = 0;
    const LayoutRow* format = nullptr;

    bool isPerTask() const { return values.flags.has(Qualifier::PerTask); }
    spv::StorageClass getStorageClass() const {
        return storage == Storage::Inline ? inlineStorage : toStorageClass(storage);
    }
};

bool atQualifier(Parser& p);
DeclaredQualifiers parseQualifiers(Parser& p);

void setStorage(Parser& p, DeclaredQualifiers& qualifiers, Storage storage, const Token& token);

// Checks each layout qualifier against `target`, and applies it to `qualifiers` or to the stage. For a member,
// `storage` is that of its block. `builtIn` identifies a redeclared built-in.
void applyLayout(Parser& p, DeclaredQualifiers& qualifiers, LayoutTarget target, Storage storage,
                 spv::BuiltIn builtIn = spv::BuiltInMax);

// Reports one of the `rejected` qualifiers, if present, as "'flat' cannot be used on `where`".
void rejectQualifiers(Parser& p, const DeclaredQualifiers& qualifiers, QualifierFlags rejected, std::string_view where);
// Likewise rejects layout qualifiers, `smooth`, and every flag that is not in `allowed`.
void rejectOtherQualifiers(Parser& p, const DeclaredQualifiers& qualifiers, QualifierFlags allowed,
                           std::string_view where);
// Reports `spirv_instruction`, `spirv_by_reference` and `spirv_literal`.
void rejectFunctionQualifiers(Parser& p, const DeclaredQualifiers& qualifiers, std::string_view where);
// For a declaration that has no SPIR-V id to decorate.
void warnIgnoredDecorations(Parser& p, const DeclaredQualifiers& qualifiers, std::string_view where);

}  // namespace shadercook::glsl
