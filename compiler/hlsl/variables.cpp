// Declares locals, statics, groupshared variables and specialization constants. Uniforms and resources are passed on to
// the ResourceTable.
#include <utility>

#include "hlsl/conversions.h"
#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/object_types.h"
#include "hlsl/qualifiers.h"
#include "hlsl/type_syntax.h"

namespace shadercook::hlsl {

namespace {

// Skips a state block of the effect framework, which only that runtime could apply. Returns whether there was one.
bool skipStateBlock(FrontEnd& fe, const Declarator& declarator) {
    if (!fe.types.stripArrays(declarator.type).isOpaque()) return false;
    if (fe.at(TokenKind::Equal) && fe.peek(2).kind == TokenKind::LeftBrace &&
        fe.peek(1).kind == TokenKind::Identifier) {
        fe.position.token += 2;
    }
    if (!fe.at(TokenKind::LeftBrace)) return false;
    fe.diags.warning("effect-syntax", fe.peek().loc, "a state block is ignored");
    fe.skipBracketed();
    return true;
}

// Returns null if there is no initializer. Deduces the type of an `auto` or unsized `declarator`.
Expr* parseInitializer(FrontEnd& fe, Declarator& declarator) {
    const bool isAuto = declarator.modifiers.has(Modifier::Auto);
    if (skipStateBlock(fe, declarator) || !fe.accept(TokenKind::Equal)) {
        if (isAuto)
            fe.diags.error(declarator.loc, "'auto' variable '{}' needs an initializer",
                           fe.getSpelling(declarator.name));
        return nullptr;
    }
    const Type declared = declarator.type;
    Expr* value = nullptr;
    if (fe.at(TokenKind::LeftBrace) && !isAuto) {
        value = parseInitializerList(fe, getValueType(fe, declared));
    } else {
        value = fe.parseAssignment();
        if (isHeapEntry(fe, value->type) && containsResources(fe, declared)) value = fe.coerce(value, declared, "here");
        const bool isDeduced = isAuto || (fe.types.isUnsized(declared) && value->type.isArray());
        value = fe.coerce(value, isDeduced ? resolveLiteralType(value->type) : getValueType(fe, declared),
                          "in an initializer");
    }
    if (isAuto || fe.types.isUnsized(declared)) declarator.type = value->type;
    return value;
}

Variable* createVariable(FrontEnd& fe, const Declarator& declarator, spv::StorageClass storage) {
    Type type = getVariableType(fe, declarator.type);
    if (!checkStorable(fe, type, declarator.loc)) type = kErrorType;
    if (fe.types.getProperties(type).has(TypeProperty::Unsized)) {
        type = fe.reportError(declarator.loc, "array '{}' needs a size", fe.getSpelling(declarator.name))->type;
    }
    Variable* variable = fe.builder.at(declarator.loc).createVariable(declarator.name, type, storage);
    variable->qualifiers.flags = getValueQualifiers(declarator);
    if (!type.isNumeric() && containsOrderedView(fe, declarator)) {
        if (fe.position.function != nullptr)
            getFunctionDecl(fe.position.function).usesOrderedViews = true;
        else
            fe.resources.addOrderedStatic(variable);
    }
    if (declarator.modifiers.has(Modifier::Const)) variable->flags.add(VariableFlag::Const);
    return variable;
}

bool isFoldedConstant(const Variable* variable, const Expr* value) {
    return variable->flags.has(VariableFlag::Const) && value != nullptr &&
           (value->isConstant() || value->kind == ExprKind::String);
}

Stmt* declareLocal(FrontEnd& fe, Variable* variable, Expr* value) {
    if (isFoldedConstant(variable, value)) {
        variable->initializer = value;
        return nullptr;
    }
    // RayQuery<flags>() is an uninitialized query, so the variable needs no initializer.
    const Variable* source = value != nullptr ? getRootVariable(value) : nullptr;
    if (variable->type.getKind() == TypeKind::RayQuery && source != nullptr && source->name == Name::None)
        value = nullptr;
    if (source != nullptr && !source->isGlobal()) fe.vertexAttributes.addCopy(variable, value);
    Stmt* statement = fe.builder.at(variable->loc).createStatement(StmtKind::Declare, value);
    statement->variable = variable;
    return statement;
}

// Guards the initialization of a static local, so that it runs when control first reaches the declaration.
Stmt* buildGuardedInitializer(FrontEnd& fe, Variable* variable, Expr* value) {
    Builder& build = fe.builder.at(variable->loc);
    Variable* isInitialized = build.createVariable(Name::None, kBool, spv::StorageClassPrivate);
    isInitialized->flags.add(VariableFlag::Internal);
    isInitialized->initializer = build.createBool(false);
    fe.unit->globals.push(fe.arena, isInitialized);

    Expr* assignments =
        build.createSequence({build.createAssign(build.createVariableRef(variable), value),
                              build.createAssign(build.createVariableRef(isInitialized), build.createBool(true))});
    Stmt* statement =
        build.createStatement(StmtKind::If, build.createUnary(UnaryOp::Not, build.createVariableRef(isInitialized)));
    statement->body = build.createStatement(StmtKind::Expression, assignments);
    return statement;
}

Stmt* declareStatic(FrontEnd& fe, Variable* variable, Expr* value) {
    variable->flags.add(VariableFlag::Internal);
    if (!isFoldedConstant(variable, value)) fe.unit->globals.push(fe.arena, variable);
    const bool holdsHandles = fe.types.getProperties(variable->type).has({TypeProperty::Opaque, TypeProperty::Pointer});
    if (fe.isInFunction() && value != nullptr && !value->isConstant()) {
        // A const resource needs no guard, and a guard would keep the optimizer from resolving it to a global.
        if (!holdsHandles || !variable->flags.has(VariableFlag::Const))
            return buildGuardedInitializer(fe, variable, value);
        return fe.builder.createStatement(StmtKind::Expression,
                                          fe.builder.createAssign(fe.builder.createVariableRef(variable), value));
    }
    // A const static member may be defined outside its struct.
    const bool isDefinedLater = fe.scope->record != nullptr && variable->flags.has(VariableFlag::Const);
    const bool startsAsZero = value == nullptr && !holdsHandles && !isDefinedLater && !variable->type.isError();
    variable->initializer = startsAsZero ? fe.builder.createZero(variable->type) : value;
    return nullptr;
}

// A variable whose storage class an attribute names. SPIR-V makes it a global, even if it is declared in a function.
Stmt* declareInStorageClass(FrontEnd& fe, Variable* variable, Expr* value, bool isStatic) {
    if (variable->storage == spv::StorageClassPrivate && isStatic) return declareStatic(fe, variable, value);
    if (fe.isInFunction()) variable->flags.add(VariableFlag::Internal);
    fe.unit->globals.push(fe.arena, variable);
    if (value == nullptr || value->isError()) return nullptr;
    if (isStatic || variable->storage == spv::StorageClassInput) {
        fe.diags.error(value->range, "'{}' cannot have an initializer in storage class {}",
                       fe.getSpelling(variable->name), std::to_underlying(variable->storage));
        return nullptr;
    }
    return fe.builder.at(variable->loc)
        .createStatement(StmtKind::Expression, fe.builder.createAssign(fe.builder.createVariableRef(variable), value));
}

void defineStaticMember(FrontEnd& fe, Declarator& declarator) {
    const Symbol* symbol = fe.lookup.findInScope(*declarator.qualifier, declarator.name);
    Scope* members = fe.arena.create<Scope>(makeInnerScope(fe));
    members->imports.push(fe.arena, declarator.qualifier);
    const SaveAndRestore<Scope*> inside(fe.scope, members);
    Expr* value = parseInitializer(fe, declarator);
    if (symbol == nullptr || symbol->kind != SymbolKind::Variable) {
        fe.diags.error(declarator.loc, "out-of-line definition of '{}' does not match any static member",
                       fe.getSpelling(declarator.name));
    } else if (value != nullptr) {
        symbol->variable->initializer = fe.coerce(value, symbol->variable->type, "in an initializer");
    }
}

void declareSpecConstant(FrontEnd& fe, const Declarator& declarator, Expr* value) {
    if (declarator.modifiers.has(Modifier::Static) || !declarator.type.isScalar()) {
        fe.diags.error(declarator.loc, "specialization constant '{}' must be a global scalar that is not static",
                       fe.getSpelling(declarator.name));
    } else if (value == nullptr || !(value->isConstant() || value->isError())) {
        fe.diags.error(declarator.loc, "specialization constant '{}' needs a constant initializer",
                       fe.getSpelling(declarator.name));
    }
    Variable* variable = createVariable(fe, declarator, spv::StorageClassPrivate);
    variable->flags.add({VariableFlag::Const, VariableFlag::SpecConstant, VariableFlag::KeptIfUnused});
    variable->qualifiers.specId = declarator.attributes.getNumber(AttributeKind::ConstantId);
    applyDecorations(fe, declarator.attributes, variable->qualifiers);
    variable->initializer = value != nullptr && value->isConstant() ? value : fe.builder.createZero(kInt);
    fe.unit->globals.push(fe.arena, variable);
    fe.lookup.declare(makeVariableSymbol(declarator.name, variable));
}

void declareString(FrontEnd& fe, const Declarator& declarator, Expr* value) {
    if (value == nullptr && fe.getDialect().hasUninitializedStrings)
        value = fe.builder.at(declarator.loc).createString(Name::None);
    if (value == nullptr)
        value = fe.reportError(declarator.loc, "string '{}' needs an initializer", fe.getSpelling(declarator.name));
    fe.lookup.declare(makeConstantSymbol(fe, declarator.name, declarator.loc, value));
}

void checkNotBound(FrontEnd& fe, const Declarator& declarator) {
    for (const Attribute& attribute : declarator.attributes.items) {
        if (attribute.kind == AttributeKind::PushConstant || attribute.kind == AttributeKind::InputAttachment ||
            attribute.kind == AttributeKind::ShaderRecord) {
            fe.diags.error(declarator.loc, "attribute '{}' does not apply to a static or groupshared variable",
                           attribute.name);
        }
    }
}

bool isUniform(const FrontEnd& fe, const Declarator& declarator, const Expr* value) {
    if (fe.isInFunction() || declarator.modifiers.has({Modifier::Static, Modifier::GroupShared})) return false;
    const Attributes& attributes = declarator.attributes;
    if (attributes.has(AttributeKind::BuiltInInput) || attributes.has(AttributeKind::BuiltInOutput) ||
        attributes.getNumber(AttributeKind::StorageClass, spv::StorageClassUniformConstant) !=
            spv::StorageClassUniformConstant) {
        return false;
    }
    return !fe.getDialect().constGlobalsAreConstants || value == nullptr ||
           !declarator.modifiers.has(Modifier::Const) || declarator.modifiers.has(Modifier::Uniform);
}

bool isPlainLocal(const FrontEnd& fe, const Declarator& declarator) {
    const Type type = declarator.type;
    const bool isPlainData =
        type.isNumeric() || (type.isAggregate() && !fe.types.isUnsized(type) && !containsResources(fe, type));
    return fe.isInFunction() && isPlainData && declarator.modifiers.empty() && declarator.attributes.items.empty() &&
           fe.getDialect().declaresBeforeInitializer;
}

Stmt* declareVariable(FrontEnd& fe, const Declarator& declarator, Expr* value) {
    const bool isShared = declarator.modifiers.has(Modifier::GroupShared);
    const bool isStatic = declarator.modifiers.has(Modifier::Static) || !fe.isInFunction();
    const spv::StorageClass storage = isStatic ? spv::StorageClassPrivate : spv::StorageClassFunction;
    Variable* variable = createVariable(fe, declarator, isShared ? spv::StorageClassWorkgroup : storage);
    if (!fe.isInFunction()) variable->name = getQualifiedName(fe, declarator.name);
    checkNotBound(fe, declarator);
    if (isShared && containsResources(fe, variable->type))
        fe.diags.error(declarator.loc, "groupshared variable '{}' cannot contain a resource",
                       fe.getSpelling(declarator.name));
    // A RayQuery is a handle, so one that is initialized with another is an alias of it.
    const bool isAlias = variable->type.getKind() == TypeKind::RayQuery && value != nullptr &&
                         value->kind == ExprKind::Variable && value->variable->name != Name::None;
    fe.lookup.declare(makeVariableSymbol(declarator.name, isAlias ? value->variable : variable));
    if (isAlias) return nullptr;
    if (declarator.modifiers.has(Modifier::Const) && value != nullptr && value->isSpecConstant()) {
        variable->storage = spv::StorageClassPrivate;
        variable->flags.add({VariableFlag::SpecConstant, VariableFlag::Internal});
        variable->initializer = value;
        fe.unit->globals.push(fe.arena, variable);
        return nullptr;
    }
    applyDecorations(fe, declarator.attributes, variable->qualifiers);
    if (applyInlineStorage(fe, declarator, *variable)) return declareInStorageClass(fe, variable, value, isStatic);
    if (!isShared) return isStatic ? declareStatic(fe, variable, value) : declareLocal(fe, variable, value);

    if (value != nullptr)
        fe.diags.warning("ignored-initializer", value->range, "initializer of groupshared variable '{}' is ignored",
                         fe.getSpelling(declarator.name));
    if (declarator.modifiers.has(Modifier::Static)) {
        variable->flags.add(VariableFlag::Internal);
    } else if (fe.isInFunction()) {
        fe.diags.error(declarator.loc, "local variable '{}' cannot be groupshared", fe.getSpelling(declarator.name));
    }
    fe.unit->globals.push(fe.arena, variable);
    return nullptr;
}

}  // namespace

bool checkStorable(FrontEnd& fe, Type type, SourceRange range) {
    type = fe.types.stripArrays(type);
    const RecordDecl* record = fe.getRecordDecl(type);
    if (type.isVoid() || type.getKind() == TypeKind::String || (record != nullptr && !record->isComplete)) {
        fe.diags.error(range, "cannot declare or use a value of {}type '{}'", record != nullptr ? "incomplete " : "",
                       fe.getTypeName(type));
        return false;
    }
    return !type.isError();
}

bool checkSized(FrontEnd& fe, Type type, SourceRange range) {
    if (!fe.types.getProperties(type).has(TypeProperty::Unsized)) return checkStorable(fe, type, range);
    fe.diags.error(range, "type '{}' cannot be used here: it contains an array without a size", fe.getTypeName(type));
    return false;
}

Type getVariableType(FrontEnd& fe, Type type) {
    if (type.isNumeric()) return type;
    type = getValueType(fe, type);
    if (containsResources(fe, type) && type.getKind() != TypeKind::RayQuery) fe.unit->needsLegalization = true;
    return type;
}

Stmt* parseVariable(FrontEnd& fe, Declarator& declarator) {
    if (declarator.qualifier != nullptr) {
        defineStaticMember(fe, declarator);
        return nullptr;
    }
    RecordDecl* record = fe.isInFunction() ? nullptr : fe.scope->record;
    const bool isField = record != nullptr && !declarator.modifiers.has(Modifier::Static);
    checkDeclarator(fe, declarator, isField ? Subject::Field : fe.isInFunction() ? Subject::Local : Subject::Global);
    if (isField) {
        addField(fe, *record, declarator);
        return nullptr;
    }
    applyRequirements(fe, declarator.attributes);
    if (fe.resources.isInBlock() && !fe.isInFunction() && declarator.modifiers.has(Modifier::GroupShared) &&
        !declarator.modifiers.has(Modifier::Static)) {
        fe.diags.warning("ignored-attribute", declarator.loc, "'groupshared' is ignored on a member of a buffer");
        declarator.modifiers.remove(Modifier::GroupShared);
    }
    if (isPlainLocal(fe, declarator)) {
        // As in C, the name is in scope in its own initializer.
        Variable* variable = createVariable(fe, declarator, spv::StorageClassFunction);
        fe.lookup.declare(makeVariableSymbol(declarator.name, variable));
        return declareLocal(fe, variable, parseInitializer(fe, declarator));
    }
    Expr* value = parseInitializer(fe, declarator);
    if (declarator.type.getKind() == TypeKind::String) {
        declareString(fe, declarator, value);
    } else if (declarator.attributes.has(AttributeKind::ConstantId)) {
        declareSpecConstant(fe, declarator, value);
    } else if (isUniform(fe, declarator, value)) {
        if (value != nullptr) {
            fe.diags.warning("ignored-initializer", value->range,
                             "initializer of uniform '{}' is ignored; declare it 'static const' to make it a constant",
                             fe.getSpelling(declarator.name));
        }
        fe.lookup.declare(fe.resources.declareUniform(declarator));
    } else {
        return declareVariable(fe, declarator, value);
    }
    return nullptr;
}

Expr* FrontEnd::parseConditionDeclaration() {
    Declarator declarator = parseDeclaratorName(*this, parseCompleteSpecifiers(*this), {});
    if (!at(TokenKind::Equal)) expect(TokenKind::Equal);
    Expr* value = parseInitializer(*this, declarator);
    Variable* variable = createVariable(*this, declarator, spv::StorageClassFunction);
    declare(variable);
    return value->isError() ? value : builder.createAssign(builder.createVariableRef(variable), value);
}

}  // namespace shadercook::hlsl
