#include "glsl/qualifiers.h"

#include <bit>

#include "glsl/spirv_intrinsics.h"
#include "glsl/stage_layout.h"
#include "tree/execution_modes.h"
#include "tree/inline_spirv.h"

namespace shadercook::glsl {

namespace {

void reportUnknownLayout(Parser& p, const Token& name) {
    TypoCorrector suggester(p.getSpelling(name.name));
    for (const LayoutRow& row : getLayoutRows()) suggester.addCandidate(row.name);
    p.diags.error(name.loc, "unknown layout qualifier '{}'{}", p.getSpelling(name.name), formatSuggestion(suggester));
}

std::optional<uint32_t> evaluateLayoutValue(Parser& p, const LayoutRow& row, Expr* argument) {
    const std::optional<int64_t> value = p.evaluateInteger(argument, "the value of a layout qualifier");
    if (!value) return {};
    const bool isAlignment = row.effect == LayoutEffect::ReferenceAlignment || row.field == &Qualifiers::align ||
                             row.field == &Qualifiers::heapStride;
    if (*value < row.minimum || *value > row.maximum) {
        p.diags.error(argument->range, "'{}' must be from {} to {}, not {}", row.name, row.minimum, row.maximum,
                      *value);
    } else if (isAlignment && !std::has_single_bit(static_cast<uint64_t>(*value))) {
        p.diags.error(argument->range, "'{}' must be a power of two, not {}", row.name, *value);
    } else {
        return static_cast<uint32_t>(*value);
    }
    return {};
}

void parseLayoutItem(Parser& p, DeclaredQualifiers& qualifiers) {
    if (!p.at(TokenKind::Identifier)) p.reportExpected("a layout qualifier");
    const Token& name = p.advance();
    Expr* argument = p.accept(TokenKind::Equal) ? p.parseConditional() : nullptr;
    const uint16_t index = p.getLayoutRowIndex(name.name);
    if (index == kNoRow) return reportUnknownLayout(p, name);

    const LayoutRow& row = getLayoutRows()[index];
    if (row.effect == LayoutEffect::Unsupported) {
        p.diags.error(name.loc, "the '{}' layout is not supported in SPIR-V; use 'std140' or 'std430'", row.name);
    } else if (row.takesValue() && argument == nullptr) {
        p.diags.error(name.loc, "'{0}' requires a value, as in '{0} = 1'", row.name);
    } else if (!row.takesValue() && argument != nullptr) {
        p.diags.error(argument->range, "'{}' does not take a value", row.name);
    } else if (const auto value = argument != nullptr ? evaluateLayoutValue(p, row, argument) : 0) {
        // A later value overrides an earlier one.
        for (LayoutItem& previous : qualifiers.layout) {
            if (previous.row != &row || !row.takesValue()) continue;
            previous.value = *value;
            return;
        }
        qualifiers.layout.push(p.arena, {&row, *value, name.loc});
    }
}

void addQualifierFlag(Parser& p, DeclaredQualifiers& qualifiers, Qualifier flag, const Token& token) {
    constexpr QualifierFlags kVulkanMemoryModelQualifiers{Qualifier::DeviceCoherent,     Qualifier::QueueFamilyCoherent,
                                                          Qualifier::WorkgroupCoherent,  Qualifier::SubgroupCoherent,
                                                          Qualifier::ShaderCallCoherent, Qualifier::NonPrivate,
                                                          Qualifier::NonTemporal};
    QualifierFlags conflicting = flag;
    for (const QualifierFlags group : {kAnyPrecision, kInterpolation, kAuxiliaryStorage, kAnyCoherence}) {
        if (group.has(flag)) conflicting = group;
    }
    QualifierFlags& flags = qualifiers.values.flags;
    if (flags.has(conflicting) || (qualifiers.isSmooth && kInterpolation.has(flag))) {
        p.diags.error(token.loc, "'{}' cannot be combined with '{}'", p.getSpelling(token.name),
                      flags.has(conflicting) ? getQualifierName(flags & conflicting) : "smooth");
        return;
    }
    flags.add(flag);
    if (kVulkanMemoryModelQualifiers.has(flag)) p.unit->vulkanMemoryModel = true;
}

void parseQualifier(Parser& p, DeclaredQualifiers& qualifiers, IdentifierInfo identifier) {
    const Token& token = p.advance();
    p.requireKeyword(token, identifier);
    switch (identifier.kind) {
    case IdentifierKind::Layout:
        p.expect(TokenKind::LeftParen);
        do {
            parseLayoutItem(p, qualifiers);
        } while (p.accept(TokenKind::Comma));
        p.expect(TokenKind::RightParen);
        break;
    case IdentifierKind::SpirvQualifier: return parseSpirvQualifier(p, qualifiers, token);
    case IdentifierKind::SpirvPassing:
        return qualifiers.passing.add(static_cast<SpirvKeyword>(getKeyword(identifier).value));
    case IdentifierKind::Decoration:
        return addDecoration(p.arena, *p.unit, qualifiers.values, getKeyword(identifier).value);
    case IdentifierKind::Storage:
        return setStorage(p, qualifiers, static_cast<Storage>(getKeyword(identifier).value), token);
    case IdentifierKind::Attribute: return setStorage(p, qualifiers, Storage::In, token);
    case IdentifierKind::Varying:
        return setStorage(p, qualifiers, p.stage == Stage::Vertex ? Storage::Out : Storage::In, token);
    case IdentifierKind::Smooth:
        if (qualifiers.isSmooth || qualifiers.values.flags.has(kInterpolation)) {
            p.diags.error(token.loc, "a declaration can have only one interpolation qualifier");
        }
        qualifiers.isSmooth = true;
        break;
    default: return addQualifierFlag(p, qualifiers, static_cast<Qualifier>(getKeyword(identifier).value), token);
    }
}

std::string_view describeTarget(LayoutTarget target) {
    switch (target) {
    case LayoutTarget::Variable: return "a variable";
    case LayoutTarget::Block: return "a block";
    case LayoutTarget::Member: return "a block member";
    case LayoutTarget::Default: return "a default layout declaration";
    default: return "this built-in variable";
    }
}

// Selects the row of `item`'s name that applies to this stage, storage and target. Reports an error if none does.
const LayoutRow* selectLayoutRow(Parser& p, const LayoutItem& item, LayoutTarget target, Storage storage,
                                 spv::BuiltIn builtIn) {
    const LayoutRow* stageMatch = nullptr;
    const LayoutRow* storageMatch = nullptr;
    for (const LayoutRow& row : std::span(item.row, getLayoutRows().data() + getLayoutRows().size())) {
        if (&row != item.row && row.name != item.row->name) break;
        if (!p.inStage(row.stages)) continue;
        stageMatch = &row;
        if (!row.storages.has(storage)) continue;
        storageMatch = &row;
        if (row.targets.has(target) && (row.builtIn == spv::BuiltInMax || row.builtIn == builtIn)) return &row;
    }
    const std::string_view name = item.row->name;
    if (stageMatch == nullptr) {
        p.requireStage(item.row->stages, item.loc, formatText("'{}'", name));
    } else if (stageMatch->targets == LayoutTarget::Default && target != LayoutTarget::Default) {
        p.diags.error(
            item.loc,
            "'{0}' applies to the whole stage and cannot qualify a variable; write it as in 'layout({0}) {1};'", name,
            getStorageName(static_cast<Storage>(std::countr_zero(stageMatch->storages.getBits()))));
    } else if (storageMatch != nullptr) {
        p.diags.error(item.loc, "'{}' cannot be used on {}", name, describeTarget(target));
    } else if (storage == Storage::None) {
        p.diags.error(item.loc, "'{}' cannot be used without a storage qualifier", name);
    } else {
        p.diags.error(item.loc, "'{}' cannot be used with '{}'", name, getStorageName(storage));
    }
    return nullptr;
}

void applyLayoutItem(Parser& p, DeclaredQualifiers& qualifiers, const LayoutItem& item) {
    const LayoutRow& row = *item.row;
    if (row.capability != spv::CapabilityShader) addRequirement(p.arena, *p.unit, row.capability);
    switch (row.effect) {
    case LayoutEffect::Decoration: return addDecoration(p.arena, *p.unit, qualifiers.values, row.code);
    case LayoutEffect::DecorationWithValue:
        return addDecoration(p.arena, *p.unit, qualifiers.values, row.code, {p.builder.createLiteral(item.value)});
    case LayoutEffect::TileRate:
        if (row.code < 2 && !std::has_single_bit(item.value))
            p.diags.error(item.loc, "'{}' must be a power of two, not {}", row.name, item.value);
        p.state.tileRate[row.code] = item.value;
        break;
    case LayoutEffect::Number: qualifiers.values.*row.field = item.value; break;
    case LayoutEffect::Packing: qualifiers.packing = static_cast<LayoutRule>(row.code); break;
    case LayoutEffect::Majorness:
        qualifiers.values.flags.remove(kMajorness);
        qualifiers.values.flags.add(static_cast<Qualifier>(row.code));
        break;
    case LayoutEffect::Format: qualifiers.format = &row; break;
    case LayoutEffect::Flag: qualifiers.layoutFlags.add(static_cast<LayoutFlag>(row.code)); break;
    case LayoutEffect::ReferenceAlignment: qualifiers.referenceAlignment = item.value; break;
    case LayoutEffect::WorkgroupSize: return setWorkgroupSize(p, row.code, item.value, item.loc);
    case LayoutEffect::WorkgroupSizeId: return setWorkgroupSizeId(p, row.code, item.value, item.loc);
    case LayoutEffect::Mode:
    case LayoutEffect::ModeWithValue:
    case LayoutEffect::Ignored:
    case LayoutEffect::IgnoredWithValue:
    case LayoutEffect::Unsupported: break;
    }
}

}  // namespace

void setStorage(Parser& p, DeclaredQualifiers& qualifiers, Storage storage, const Token& token) {
    const Storage previous = qualifiers.storage;
    const bool combinesInAndOut = StorageSet{previous, storage} == StorageSet{Storage::In, Storage::Out};
    if (storage == Storage::Const ? qualifiers.isConst : previous > Storage::Const && !combinesInAndOut) {
        p.diags.error(token.loc, "'{}' cannot follow '{}': a declaration can have only one storage qualifier",
                      p.getSpelling(token.name), getStorageName(previous));
        return;
    }
    if (storage == Storage::Const) qualifiers.isConst = true;
    if (storage != Storage::Const || previous == Storage::None)
        qualifiers.storage = combinesInAndOut ? Storage::InOut : storage;
}

bool atQualifier(Parser& p) {
    const IdentifierInfo identifier = p.classifyToken(p.peek());
    // nonuniformEXT is also a function.
    return identifier.isQualifier() &&
           (identifier.kind <= IdentifierKind::SpirvQualifier || p.peek(1).kind != TokenKind::LeftParen);
}

DeclaredQualifiers parseQualifiers(Parser& p) {
    DeclaredQualifiers qualifiers;
    qualifiers.range = p.peek().loc;
    while (atQualifier(p)) {
        parseQualifier(p, qualifiers, p.classifyName(p.peek().name));
        qualifiers.isEmpty = false;
        qualifiers.range.last = p.getPreviousLoc();
    }
    return qualifiers;
}

void applyLayout(Parser& p, DeclaredQualifiers& qualifiers, LayoutTarget target, Storage storage,
                 spv::BuiltIn builtIn) {
    List<ExecutionMode> modes;
    for (const LayoutItem& item : qualifiers.layout) {
        const LayoutRow* row = selectLayoutRow(p, item, target, storage, builtIn);
        if (row == nullptr) continue;
        if (!p.features.isAllowedWithoutWarning(row->feature) &&
            !p.require(row->feature, item.loc, formatText("'{}'", row->name))) {
            continue;
        }
        applyLayoutItem(p, qualifiers, {row, item.value, item.loc});
        if (row->effect == LayoutEffect::Mode || row->effect == LayoutEffect::ModeWithValue) {
            modes.push(p.arena,
                       {static_cast<spv::ExecutionMode>(row->code), row->takesValue() ? item.value : kUnset, item.loc});
        }
    }
    if (modes.empty()) return;
    // Within one declaration, the last of two conflicting modes takes effect.
    StageLayout effective;
    for (size_t i = modes.size(); i-- > 0;) addDefaultMode(p.context, effective, modes[i]);
    for (size_t i = effective.modes.size(); i-- > 0;) addMode(p, effective.modes[i]);
}

void rejectQualifiers(Parser& p, const DeclaredQualifiers& qualifiers, QualifierFlags rejected,
                      std::string_view where) {
    const QualifierFlags found = qualifiers.values.flags & rejected;
    if (found.empty() && !(qualifiers.isSmooth && rejected.has(Qualifier::Flat))) return;
    p.diags.error(qualifiers.range, "'{}' cannot be used on {}", found.empty() ? "smooth" : getQualifierName(found),
                  where);
}

void rejectOtherQualifiers(Parser& p, const DeclaredQualifiers& qualifiers, QualifierFlags allowed,
                           std::string_view where) {
    if (!qualifiers.layout.empty())
        p.diags.error(qualifiers.layout[0].loc, "layout qualifiers cannot be used on {}", where);
    QualifierFlags rejected = kAllKeywordQualifiers;
    rejected.remove(allowed);
    rejectQualifiers(p, qualifiers, rejected, where);
}

void rejectFunctionQualifiers(Parser& p, const DeclaredQualifiers& qualifiers, std::string_view where) {
    if (qualifiers.instruction == nullptr && qualifiers.passing.empty()) return;
    const char* keyword = qualifiers.instruction != nullptr               ? "spirv_instruction"
                          : qualifiers.passing.has(SpirvKeyword::Literal) ? "spirv_literal"
                                                                          : "spirv_by_reference";
    p.diags.error(qualifiers.range, "'{}' cannot be used on {}", keyword, where);
}

void warnIgnoredDecorations(Parser& p, const DeclaredQualifiers& qualifiers, std::string_view where) {
    if (qualifiers.values.decorations == nullptr) return;
    p.diags.warning("ignored-attribute", qualifiers.range, "a SPIR-V decoration on {} is ignored", where);
}

}  // namespace shadercook::glsl
