#include "glsl/builtin_variables.h"

#include <algorithm>

#include "glsl/builtin_table.h"
#include "glsl/interface.h"
#include "glsl/stage_layout.h"
#include "glsl/transform_feedback.h"
#include "glsl/variables.h"
#include "glsl/vendor_declarations.h"
#include "tree/inline_spirv.h"
#include "types/layout.h"

namespace shadercook::glsl {

namespace {

constexpr uint32_t kMaxDistances = 8;

Feature getRequiredFeature(const Parser& p, const BuiltInRow& row) {
    if (row.builtIn != spv::BuiltInPointSize || !p.isEs()) return row.feature;
    if (p.stage == Stage::Geometry) return Feature::GeometryPointSize;
    return p.inStage(kTessellationStages) ? Feature::TessellationPointSize : row.feature;
}

// Returns the row of `name` for the current stage and features, or null after reporting an error.
const BuiltInRow* findAvailableRow(Parser& p, const Token& name) {
    const uint16_t first = p.classifyName(name.name).row;
    if (first == kNoRow || getBuiltInRows()[first].name == getBuiltInRows()[first].blockName) {
        p.reportUnknownName(name.name, name.loc);
        return nullptr;
    }
    const std::span<const BuiltInRow> rows = getBuiltInRows().subspan(first);
    const BuiltInRow* stageMatch = nullptr;
    for (const BuiltInRow& row : rows) {
        if (&row != &rows[0] && row.name != rows[0].name) break;
        if (!p.inStage(row.stages)) continue;
        if (p.features.isAllowedWithoutWarning(getRequiredFeature(p, row))) return &row;
        if (stageMatch == nullptr) stageMatch = &row;
    }
    if (stageMatch == nullptr) {
        p.requireStage({}, name.loc, formatText("'{}'", rows[0].name));
    } else if (p.require(getRequiredFeature(p, *stageMatch), name.loc, formatText("'{}'", stageMatch->name))) {
        return stageMatch;
    } else if (stageMatch->builtIn == spv::BuiltInVertexId || stageMatch->builtIn == spv::BuiltInInstanceId) {
        p.diags.note(name.loc, "Vulkan has 'gl_VertexIndex' and 'gl_InstanceIndex'");
    }
    return nullptr;
}

Type getBuiltInType(Parser& p, const BuiltInRow& row, Type element) {
    if (row.length == kImplicitLength) return p.types.getArray({element, 0, ArraySize::Implicit});
    return row.length != 0 ? p.types.getArray(element, row.length) : element;
}

Qualifiers getBuiltInQualifiers(const Parser& p, const BuiltInRow& row) {
    Qualifiers qualifiers{row.flags, row.builtIn};
    QualifierFlags& flags = qualifiers.flags;
    if (row.form == BuiltInForm::ColorOutput) qualifiers.location = 0;
    if (row.type.hasFloatComponents() || row.type.hasIntegerComponents()) flags.add(Qualifier::HighPrecision);
    if (row.storage == Storage::Out && p.state.invariantOutputs && row.form != BuiltInForm::Block)
        flags.add(Qualifier::Invariant);

    return qualifiers;
}

// Several GLSL names may refer to one SPIR-V built-in variable.
Variable* findDeclaredBuiltIn(const Parser& p, const BuiltInRow& row) {
    for (const DeclaredBuiltIn& declared : p.state.builtIns) {
        const BuiltInRow& other = *declared.row;
        if (&other == &row ||
            (row.builtIn != spv::BuiltInMax && other.builtIn == row.builtIn && other.storage == row.storage)) {
            return declared.variable;
        }
    }
    return nullptr;
}

Variable* addVariable(Parser& p, const BuiltInRow& row, Type type, SourceLoc loc) {
    const Name name = row.name == row.blockName ? Name::None : p.intern(row.name);
    Variable* variable = p.builder.at(loc).createVariable(name, type, toStorageClass(row.storage));
    variable->qualifiers = getBuiltInQualifiers(p, row);
    p.state.builtIns.push(p.arena, {&row, variable});
    p.unit->globals.push(p.arena, variable);
    if (type.isArray() && (row.form == BuiltInForm::Block || (p.stage == Stage::Mesh && row.storage == Storage::Out)))
        addPerVertexArray(p, variable);
    return variable;
}

bool isMemberOf(const BuiltInRow& row, const BuiltInRow& block) {
    if (row.form != BuiltInForm::Member || row.group != block.group) return false;
    if (row.feature == Feature::MeshStageNv) return block.feature == Feature::MeshStageNv;
    const bool isVertexStageOnly = row.feature == Feature::PerViewAttributesNv ||
                                   row.feature == Feature::StereoViewNv || row.feature == Feature::ViewportMaskNv;
    return !isVertexStageOnly || !block.stages.has(Stage::Mesh);
}

Type makeDefaultBlock(Parser& p, const BuiltInRow& block, SourceLoc loc) {
    List<Member> members;
    for (const BuiltInRow& row : getBuiltInBlockRows()) {
        if (!isMemberOf(row, block) || !p.has(getRequiredFeature(p, row))) continue;
        Type type = getBuiltInType(p, row, row.type);
        if (row.flags.has(Qualifier::PerView)) type = p.types.getArray(type, kMaxMeshViews);
        members.push(p.arena, {p.intern(row.name), type, loc, getBuiltInQualifiers(p, row), 0, {}});
        if (block.storage == Storage::In) members.back().qualifiers.flags.remove(Qualifier::Invariant);
    }
    return p.types.addStruct(
        {.name = p.intern(block.blockName), .loc = loc, .members = members.span(), .isBlock = true});
}

Variable* getOrAddVariable(Parser& p, const BuiltInRow& row, SourceLoc loc) {
    if (Variable* declared = findDeclaredBuiltIn(p, row)) return declared;
    const Type element = row.form == BuiltInForm::Block ? makeDefaultBlock(p, row, loc) : row.type;
    return addVariable(p, row, getBuiltInType(p, row, element), loc);
}

Expr* buildConstantValue(Parser& p, const BuiltInRow& constant) {
    std::array<uint64_t, 3> words{};
    std::ranges::transform(constant.value, words.begin(), [](int32_t value) { return static_cast<uint32_t>(value); });
    return p.builder.createConstant(
        p.constants.getNumeric(constant.type, {words.data(), constant.type.getComponentCount()}));
}

std::optional<Symbol> getBuiltInSymbol(Parser& p, const BuiltInRow& row, const Token& name) {
    if (row.form == BuiltInForm::Constant || row.form == BuiltInForm::WorkgroupSize) {
        return Symbol{name.name, SymbolKind::Other, name.loc, row.type};
    }
    if (row.form != BuiltInForm::Member) {
        Variable* variable = getOrAddVariable(p, row, name.loc);
        return Symbol{name.name, SymbolKind::Variable, name.loc, variable->type, 0, variable};
    }
    Variable* block = getOrAddVariable(p, getBuiltInBlockRows().front(), name.loc);
    const std::span<const Member> members = p.types.getMembers(block->type);
    const auto member = std::ranges::find(members, name.name, &Member::name);
    if (member == members.end()) {
        p.diags.error(name.loc, "'{}' is not a member of this shader's 'gl_PerVertex'", row.name)
            .note(block->loc, "declared here");
        return {};
    }
    return Symbol{
        name.name, SymbolKind::BlockMember, name.loc, member->type, static_cast<uint32_t>(member - members.begin()),
        block};
}

// A redeclaration may specify an array's size, and must otherwise repeat the type.
bool checkRedeclaredType(Parser& p, const BuiltInRow& row, Type actual, SourceLoc loc) {
    const bool isArray = row.length != 0;
    if (actual.isError()) return false;
    if (actual.isArray() != isArray || (isArray ? p.types.getElementType(actual) : actual) != row.type) {
        p.diags.error(loc, "'{}' must be redeclared with type '{}', not '{}'", row.name,
                      p.getTypeName(getBuiltInType(p, row, row.type)), p.getTypeName(actual));
        return false;
    }
    const bool isDistance = row.builtIn == spv::BuiltInClipDistance || row.builtIn == spv::BuiltInCullDistance;
    if (isDistance && p.types.getArrayInfo(actual).length > kMaxDistances) {
        p.diags.error(loc, "'{}' cannot have more than {} elements", row.name, kMaxDistances);
    }
    return true;
}

// `const bool gl_EnableOpacityMicromapEXT = true;`
void redeclareConstant(Parser& p, const BuiltInRow& row, const Declarator& declarator) {
    p.expect(TokenKind::Equal);
    Expr* value = p.coerce(p.parseAssignment(), row.type, "in an initializer");
    if (value->isError() || !checkRedeclaredType(p, row, declarator.type, declarator.name->loc)) return;
    if (!value->isConstant() || findDeclaredBuiltIn(p, row) != nullptr) {
        p.diags.error(declarator.name->loc, "'{}' can be redeclared only once, and with a constant value", row.name);
        return;
    }
    Variable* constant = addVariable(p, row, row.type, declarator.name->loc);
    constant->flags = VariableFlag::Const;
    constant->initializer = value;
}

void redeclareVariable(Parser& p, DeclaredQualifiers qualifiers, const Declarator& declarator) {
    const Token& name = *declarator.name;
    const BuiltInRow* row = p.classifyName(name.name).row != kNoRow ? findAvailableRow(p, name) : nullptr;
    if (row == nullptr || !row->isRedeclarable) {
        p.checkUserName(name);
        return;
    }
    if (qualifiers.storage != row->storage) {
        p.diags.error(name.loc, "'{}' must be declared '{}'", row->name, getStorageName(row->storage));
        return;
    }
    if (row->form == BuiltInForm::Constant) return redeclareConstant(p, *row, declarator);
    applyLayout(p, qualifiers, LayoutTarget::BuiltIn, row->storage, row->builtIn);
    checkStorage(p, qualifiers);
    rejectQualifiers(p, qualifiers, kInterpolation | QualifierFlags{Qualifier::Centroid, Qualifier::Sample},
                     "a built-in variable");
    const std::optional<Symbol> symbol = getBuiltInSymbol(p, *row, name);
    if (!symbol || !checkRedeclaredType(p, *row, declarator.type, name.loc)) return;

    Variable& variable = *symbol->variable;
    const bool specifiesSize = declarator.type.isArray() && p.types.getArrayInfo(declarator.type).isSized();
    if (specifiesSize && p.types.getArrayInfo(symbol->type).isSized() && symbol->type != declarator.type) {
        p.diags.error(name.loc, "'{}' already has {} elements", row->name, p.types.getArrayInfo(symbol->type).length);
    }
    const QualifierFlags added = qualifiers.values.flags & QualifierFlags{Qualifier::Invariant, Qualifier::Precise};
    if (symbol->kind == SymbolKind::BlockMember) {
        Member& member = p.types.getMutableStruct(variable.type).members[symbol->member];
        member.qualifiers.flags.add(added);
        if (qualifiers.values.offset != kUnset) member.qualifiers.offset = qualifiers.values.offset;
        if (specifiesSize) member.type = declarator.type;
        if (qualifiers.values.xfbBuffer != kUnset) variable.qualifiers.xfbBuffer = qualifiers.values.xfbBuffer;
        variable.qualifiers.xfbStride = qualifiers.values.xfbStride;
        return assignOutputLayout(p, variable);
    }
    if (variable.flags.has(VariableFlag::Used) && !qualifiers.layout.empty()) {
        p.diags.error(name.loc, "'{}' must be redeclared before its first use", row->name);
    }
    variable.qualifiers.flags.add(added);
    if (qualifiers.values.decorations != nullptr) variable.qualifiers.decorations = qualifiers.values.decorations;
    if (specifiesSize) resizeArray(p, variable, declarator.type);
    if (!hasFeedbackQualifier(qualifiers.values)) return;
    for (const auto field : {&Qualifiers::offset, &Qualifiers::xfbBuffer, &Qualifiers::xfbStride})
        variable.qualifiers.*field = qualifiers.values.*field;
    assignOutputLayout(p, variable);
}

const BuiltInRow* findBlockRow(Parser& p, const StructInfo& info, Storage storage, const Declarator& instance) {
    const std::string_view blockName = p.getSpelling(info.name);
    for (const BuiltInRow& row : getBuiltInBlockRows()) {
        if (row.blockName != blockName || row.storage != storage || !p.inStage(row.stages)) continue;
        const std::string_view expected = row.length != 0 ? row.name : "";
        if ((instance.name != nullptr ? p.getSpelling(instance.name->name) : "") == expected &&
            instance.type.isArray() == !expected.empty()) {
            return &row;
        }
        if (expected.empty()) {
            p.diags.error(info.loc, "'{}' cannot have an instance name with this storage qualifier and stage",
                          blockName);
        } else {
            p.diags.error(info.loc, "the instance of '{}' must be the array '{}[]'", blockName, expected);
        }
        return nullptr;
    }
    p.diags.error(info.loc, "a {} shader has no built-in '{}' block named '{}'", getStageName(p.stage),
                  getStorageName(storage), blockName);
    return nullptr;
}

void redeclareMember(Parser& p, const BuiltInRow& block, Member& member) {
    const std::span<const BuiltInRow> rows = getBuiltInBlockRows();
    const auto row = std::ranges::find_if(rows, [&](const BuiltInRow& candidate) {
        return isMemberOf(candidate, block) && candidate.name == p.getSpelling(member.name);
    });
    if (row == rows.end()) {
        p.diags.error(member.loc, "'{}' has no member named '{}'", block.blockName, p.getSpelling(member.name));
        return;
    }
    if (member.qualifiers.location != kUnset) p.diags.error(member.loc, "a built-in variable cannot have a location");
    member.qualifiers.builtIn = row->builtIn;
    member.qualifiers.flags.add(row->flags);
    checkRedeclaredType(p, *row, stripViewArray(p.types, member), member.loc);
    if (p.state.invariantOutputs && block.storage == Storage::Out) member.qualifiers.flags.add(Qualifier::Invariant);
}

}  // namespace

Expr* buildBuiltInReference(Parser& p, const Token& name) {
    const BuiltInRow* row = findAvailableRow(p, name);
    if (row == nullptr) return p.error(name.loc);
    if (row->form == BuiltInForm::WorkgroupSize) return buildWorkgroupSize(p, name.loc);
    Builder& build = p.builder.at(name.loc);
    if (row->form == BuiltInForm::Constant) {
        if (row->capability != spv::CapabilityShader) addRequirement(p.arena, *p.unit, row->capability);
        Variable* specialized = findDeclaredBuiltIn(p, *row);
        return specialized != nullptr ? build.createVariableRef(specialized) : buildConstantValue(p, *row);
    }

    const std::optional<Symbol> symbol = getBuiltInSymbol(p, *row, name);
    if (!symbol) return p.error(name.loc);
    Expr* value = p.createSymbolRef(*symbol, name.loc);
    if (row->form == BuiltInForm::Transposed) return build.transpose(value);
    return row->form == BuiltInForm::Mask64 ? build.bitcast(build.createSlice(value, 0, 2), Scalar::U64) : value;
}

std::optional<Symbol> findBuiltInSymbol(Parser& p, const Token& name) {
    const BuiltInRow* row = findAvailableRow(p, name);
    return row != nullptr ? getBuiltInSymbol(p, *row, name) : std::nullopt;
}

Expr* findRedeclaredConstant(Parser& p, std::string_view name) {
    Variable* constant = findDeclaredBuiltIn(p, getBuiltInRows()[findBuiltInRow(name)]);
    return constant != nullptr ? p.builder.createVariableRef(constant) : nullptr;
}

void specializeBuiltIn(Parser& p, DeclaredQualifiers qualifiers, const Token& name) {
    applyLayout(p, qualifiers, LayoutTarget::Variable, Storage::Const);
    const BuiltInRow* row = findAvailableRow(p, name);
    if (row == nullptr || qualifiers.values.specId == kUnset) return;
    if (row->form != BuiltInForm::Constant || !row->type.isScalar() || findDeclaredBuiltIn(p, *row) != nullptr) {
        p.diags.error(name.loc, "only a scalar built-in constant can have a constant_id, and only once");
        return;
    }
    Variable* constant = addVariable(p, *row, row->type, name.loc);
    constant->flags = {VariableFlag::Const, VariableFlag::SpecConstant, VariableFlag::KeptIfUnused};
    constant->qualifiers.specId = qualifiers.values.specId;
    constant->initializer = buildConstantValue(p, *row);
    p.reserveSpecId(*constant);
}

void parseBuiltInRedeclarations(Parser& p, DeclaredQualifiers& qualifiers, const TypeSpecifier& specifier) {
    do {
        redeclareVariable(p, qualifiers, parseDeclarator(p, specifier, "a name"));
    } while (p.accept(TokenKind::Comma));
    p.expect(TokenKind::Semicolon);
}

void redeclareBuiltInBlock(Parser& p, const DeclaredQualifiers& qualifiers, Type block, const Declarator& instance) {
    const StructInfo& info = p.types.getStructInfo(block);
    const BuiltInRow* row = findBlockRow(p, info, qualifiers.storage, instance);
    if (row == nullptr) {
        if (instance.name != nullptr)
            p.declare({instance.name->name, SymbolKind::Error, instance.name->loc, kErrorType});
        return;
    }
    if (const Variable* previous = findDeclaredBuiltIn(p, *row)) {
        p.diags.error(info.loc, "'{}' can be redeclared only once, and before its first use", row->blockName)
            .note(previous->loc, "previous use or declaration is here");
        return;
    }
    if (qualifiers.values.location != kUnset) p.diags.error(info.loc, "a built-in block cannot have a location");
    for (Member& member : info.members) redeclareMember(p, *row, member);

    Variable* variable = addVariable(p, *row, instance.type, info.loc);
    variable->flags.add(VariableFlag::KeptIfUnused);
    variable->qualifiers = qualifiers.values;
    variable->qualifiers.flags = row->flags;
    if (row->storage == Storage::Out) assignOutputLayout(p, *variable);
}

}  // namespace shadercook::glsl
