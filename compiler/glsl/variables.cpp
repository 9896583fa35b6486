#include "glsl/variables.h"

#include <algorithm>

#include "glsl/builtin_variables.h"
#include "glsl/initializers.h"
#include "glsl/interface.h"
#include "glsl/vendor_declarations.h"

namespace shadercook::glsl {

namespace {

// The parts that all declarators of a declaration share.
struct Declaration {
    const DeclaredQualifiers& qualifiers;
    const TypeSpecifier& specifier;
    bool isGlobal;

    bool hasNoInterfaceStorage() const {
        return qualifiers.storage == Storage::None || qualifiers.storage == Storage::Const;
    }
};

void checkLocalQualifiers(Parser& p, DeclaredQualifiers& qualifiers) {
    if (qualifiers.isEmpty) return;
    if (qualifiers.storage > Storage::Const) {
        p.diags.error(qualifiers.range, "'{}' cannot be used on a local variable", getStorageName(qualifiers.storage));
        qualifiers.storage = Storage::None;
    }
    rejectOtherQualifiers(p, qualifiers,
                          kAnyPrecision | kMemoryQualifiers | QualifierFlags{Qualifier::Precise, Qualifier::NonUniform},
                          "a local variable");
}

// Checks a variable that is neither a resource nor part of the stage's interface.
void checkPrivateType(Parser& p, const Declaration& declaration, const Variable& variable) {
    const Type element = p.types.stripArrays(variable.type);
    if (declaration.qualifiers.values.flags.has(kMemoryQualifiers) && !element.isPointer()) {
        rejectQualifiers(p, declaration.qualifiers, kMemoryQualifiers, "a variable that is not an image or a buffer");
    }
    const bool isConst = declaration.qualifiers.isConst;
    if (element.isPointer() && isConst) p.diags.error(variable.loc, "a buffer reference cannot be 'const'");
    if (element.getKind() == TypeKind::RayQuery && !isConst) return;
    if (declaration.specifier.isAtomicCounter ||
        (!element.isNumeric() && p.types.getProperties(element).has(TypeProperty::Opaque))) {
        p.diags.error(variable.loc, "a variable of type '{}' must be a uniform or a parameter",
                      declaration.specifier.isAtomicCounter ? "atomic_uint" : p.getTypeName(variable.type));
    }
    requireArithmetic(p, variable.type, variable.loc, "a variable");
}

void makeSpecConstant(Parser& p, Variable& variable, Expr* value) {
    if (!variable.type.isScalar()) {
        p.diags.error(variable.loc, "a specialization constant must be a scalar, not '{}'",
                      p.getTypeName(variable.type));
    } else if (!value->isConstant()) {
        p.diags.error(value->range, "the default of a specialization constant must be a constant expression{}",
                      value->isSpecConstant() ? " that depends on no other specialization constant" : "");
    } else {
        variable.flags.add({VariableFlag::SpecConstant, VariableFlag::KeptIfUnused});
        variable.initializer = value;
        p.reserveSpecId(variable);
    }
}

// Returns whether the value is a constant or a specialization constant, and so needs no storage.
bool initializeConstant(Parser& p, Variable& variable, Expr* value, bool isGlobal) {
    if (variable.qualifiers.specId != kUnset) {
        makeSpecConstant(p, variable, value);
    } else if (value->isConstantOrSpec()) {
        variable.initializer = value;
        if (value->isSpecConstant()) variable.flags.add(VariableFlag::SpecConstant);
    } else if (!isGlobal) {
        p.require(Feature::Pack420, value->range, "a non-constant initializer of a 'const' variable");
        return false;
    } else {
        p.diags.error(value->range, "the initializer of global constant '{}' must be a constant expression",
                      p.getSpelling(variable.name));
        variable.type = kErrorType;
    }
    return true;
}

void initializeGlobal(Parser& p, const Declaration& declaration, Variable& variable, Expr* value, bool isEmptyList) {
    const Storage storage = declaration.qualifiers.storage;
    if (storage == Storage::Uniform && !p.isVulkan() && !p.isEs()) {
        if (!value->isConstant())
            p.diags.error(value->range, "the initializer of a uniform must be a constant expression");
    } else if (storage == Storage::Shared && !isEmptyList) {
        p.diags.error(value->range, "a 'shared' variable can be initialized only with '{{}}'");
    } else if (storage == Storage::Shared && !value->isConstant()) {
        p.diags.error(value->range, "a 'shared' variable that contains a buffer reference cannot be initialized");
    } else if (storage != Storage::None && storage != Storage::Shared) {
        p.diags.error(value->range, "a variable declared '{}' cannot have an initializer", getStorageName(storage));
    } else if (!value->isConstantOrSpec()) {
        p.require(Feature::NonConstantGlobalInitializers, value->range, "a non-constant global initializer");
    }
    variable.initializer = value;
}

// Whether `redeclared` has a qualifier, other than a precision, that `original` lacks or gives another value.
bool changesQualifiers(const Qualifiers& original, const Qualifiers& redeclared) {
    QualifierFlags added = redeclared.flags;
    added.remove(original.flags | kAnyPrecision);
    return !added.empty() || std::ranges::any_of(getLayoutRows(), [&](const LayoutRow& row) {
        return row.field != nullptr && redeclared.*row.field != kUnset && redeclared.*row.field != original.*row.field;
    });
}

// `float a[]; float a[4];`
bool redeclaresArray(Parser& p, const Declaration& declaration, const Declarator& declarator) {
    if (!declarator.type.isArray() || p.isEs()) return false;
    const Symbol* previous = p.scopes.findLocal(declarator.name->name);
    if (previous == nullptr || previous->kind != SymbolKind::Variable || !previous->variable->type.isArray())
        return false;
    Variable& variable = *previous->variable;
    const ArrayInfo previousArray = p.types.getArrayInfo(variable.type);
    const bool wasSizedByLayout =
        variable.flags.has(VariableFlag::PerVertex) &&
        (variable.type == declarator.type || !p.types.getArrayInfo(declarator.type).isSized());
    const bool isSameStorage = variable.storage == toStorageClass(declaration.qualifiers.storage) ||
                               variable.storage == spv::StorageClassUniformConstant || !declaration.isGlobal;
    if (!isSameStorage || previousArray.element != p.types.getElementType(declarator.type)) return false;
    if (previousArray.isSized() && !wasSizedByLayout) return false;
    if (changesQualifiers(variable.qualifiers, declaration.qualifiers.values)) {
        p.diags
            .error(declarator.name->loc, "redeclaration of '{}' changes its qualifiers", p.getSpelling(variable.name))
            .note(variable.loc, "the previous declaration is here");
    }
    if (previousArray.isSized()) return true;
    if (p.types.getArrayInfo(declarator.type).isSized()) resizeArray(p, variable, declarator.type);
    return true;
}

void checkUninitialized(Parser& p, const Declaration& declaration, Variable& variable) {
    if (declaration.qualifiers.isConst) {
        p.diags.error(variable.loc, "constant '{}' requires an initializer", p.getSpelling(variable.name));
        variable.type = kErrorType;
    }
    if (!variable.type.isArray()) return;
    const bool mayBeImplicit = !p.isEs() || !declaration.hasNoInterfaceStorage();
    if (!(mayBeImplicit ? requireInnerSizes(p, variable.type, variable.loc)
                        : requireSized(p, variable.type, variable.loc, "a variable in GLSL ES"))) {
        variable.type = kErrorType;
    } else if (!declaration.isGlobal && !p.types.getArrayInfo(variable.type).isSized()) {
        p.state.implicitLocals.push(p.arena, &variable);
    }
}

Variable* makeVariable(Parser& p, const Declaration& declaration, const Declarator& declarator) {
    const DeclaredQualifiers& qualifiers = declaration.qualifiers;
    const Token& name = *declarator.name;
    const spv::StorageClass storage = declaration.isGlobal ? qualifiers.getStorageClass() : spv::StorageClassFunction;
    Variable* variable = p.builder.at(name.loc).createVariable(name.name, declarator.type, storage);
    variable->qualifiers = qualifiers.values;
    if (qualifiers.isConst) variable->flags.add(VariableFlag::Const);
    if (qualifiers.values.flags.has(Qualifier::PerView) && declarator.type.isArray()) {
        ArrayInfo vertices = p.types.getArrayInfo(declarator.type);
        vertices.element = sizePerViewArray(p, vertices.element, name.loc);
        variable->type = p.types.getArray(vertices);
    }
    if (p.types.stripArrays(declarator.type).isVoid()) {
        p.diags.error(name.loc, "the variable '{}' cannot be of type 'void'", p.getSpelling(name.name));
        variable->type = kErrorType;
    }
    p.checkUserName(name);
    return variable;
}

// The initializer is parsed before the name enters scope. After a syntax error, the name is still declared.
Expr* parseVariableInitializer(Parser& p, Variable* variable) {
    try {
        Expr* value = parseInitializer(p, variable->type);
        if (!value->isError() || p.types.getProperties(variable->type).has(TypeProperty::Unsized))
            variable->type = value->type;
        return value;
    } catch (const sema::SyntaxError&) {
        p.declare({.name = variable->name, .kind = SymbolKind::Error, .loc = variable->loc, .type = kErrorType});
        throw;
    }
}

Stmt* parseVariable(Parser& p, const Declaration& declaration) {
    const Declarator declarator = parseDeclarator(p, declaration.specifier, "a name");
    if (!p.at(TokenKind::Equal) && redeclaresArray(p, declaration, declarator)) return nullptr;
    Variable* variable = makeVariable(p, declaration, declarator);

    Expr* value = nullptr;
    bool needsStorage = true;
    if (p.accept(TokenKind::Equal)) {
        const bool isEmptyList = p.at(TokenKind::LeftBrace) && p.peek(1).kind == TokenKind::RightBrace;
        value = parseVariableInitializer(p, variable);
        if (value->isError()) {
            if (declaration.qualifiers.isConst) variable->type = kErrorType;
        } else if (declaration.qualifiers.storage == Storage::Const) {
            needsStorage = !initializeConstant(p, *variable, value, declaration.isGlobal);
            if (!needsStorage && variable->qualifiers.specId == kUnset)
                warnIgnoredDecorations(p, declaration.qualifiers, "a constant");
        } else if (declaration.isGlobal) {
            initializeGlobal(p, declaration, *variable, value, isEmptyList);
        }
    } else {
        checkUninitialized(p, declaration, *variable);
    }

    if (declaration.hasNoInterfaceStorage()) {
        checkPrivateType(p, declaration, *variable);
    } else if (!variable->type.isError()) {
        declareInterfaceVariable(p, *variable, declaration.qualifiers, declaration.specifier);
    }
    if (p.declare(variable) == nullptr) return nullptr;
    if (declaration.isGlobal) p.unit->globals.push(p.arena, variable);
    if (declaration.isGlobal || !needsStorage) return nullptr;
    Stmt* statement = p.builder.at(variable->loc).createStatement(StmtKind::Declare, value);
    statement->variable = variable;
    return statement;
}

void checkGlobalQualifiers(Parser& p, DeclaredQualifiers& qualifiers) {
    applyLayout(p, qualifiers, LayoutTarget::Variable, qualifiers.storage);
    checkStorage(p, qualifiers);
}

}  // namespace

Stmt* parseVariables(Parser& p, DeclaredQualifiers& qualifiers, const TypeSpecifier& specifier) {
    const bool isGlobal = p.scopes.getDepth() == 0;
    if (p.accept(TokenKind::Semicolon)) {
        if (specifier.isAtomicCounter) {
            checkGlobalQualifiers(p, qualifiers);
            setAtomicCounterDefault(p, qualifiers);
        } else if (!qualifiers.layout.empty()) {
            p.diags.error(qualifiers.layout[0].loc,
                          "a declaration with layout qualifiers and a type must declare a variable");
        }
        return nullptr;
    }
    const IdentifierInfo name = p.classifyToken(p.peek());
    const bool isUserDefined = p.has(Feature::SpirvIntrinsics) && (name.row == kNoRow || qualifiers.values.isBuiltIn());
    if (isGlobal && name.kind == IdentifierKind::BuiltIn && !isUserDefined) {
        parseBuiltInRedeclarations(p, qualifiers, specifier);
        return nullptr;
    }
    isGlobal ? checkGlobalQualifiers(p, qualifiers) : checkLocalQualifiers(p, qualifiers);
    resolvePrecision(p, qualifiers.values.flags, specifier);

    StmtList statements;
    do {
        statements.append(parseVariable(p, {qualifiers, specifier, isGlobal}));
    } while (p.accept(TokenKind::Comma));
    expectDeclarationEnd(p);
    return statements.getFirst();
}

Expr* parseConditionVariable(Parser& p, DeclaredQualifiers& qualifiers, const TypeSpecifier& specifier) {
    checkLocalQualifiers(p, qualifiers);
    resolvePrecision(p, qualifiers.values.flags, specifier);
    Variable* variable = makeVariable(p, {qualifiers, specifier, false}, parseDeclarator(p, specifier, "a name"));
    p.expect(TokenKind::Equal);
    Expr* value = parseVariableInitializer(p, variable);
    p.declare(variable);
    if (value->isError()) return value;
    p.builder.at(p.getRangeFrom(qualifiers.range.first));
    return p.builder.createAssign(p.builder.createVariableRef(variable), value);
}

void resizeArray(Parser& p, Variable& variable, Type sized) {
    variable.type = sized;
    const uint32_t length = p.types.getArrayInfo(sized).length;
    for (const ImplicitExtent& extent : variable.implicitExtents) {
        if (extent.member != kUnset || extent.length <= length) continue;
        p.diags
            .error(p.getPreviousLoc(), "array '{}' cannot be sized to {} elements: index {} is already used",
                   p.getSpelling(variable.name), length, extent.length - 1)
            .note(extent.range, "previous use is here");
    }
}

void sizeImplicitLocals(Parser& p) {
    for (Variable* variable : p.state.implicitLocals) {
        const ArrayInfo info = p.types.getArrayInfo(variable->type);
        uint32_t length = 1;
        for (const ImplicitExtent& extent : variable->implicitExtents) length = std::max(length, extent.length);
        if (!info.isSized()) variable->type = p.types.getArray(info.element, length);
    }
}

}  // namespace shadercook::glsl
