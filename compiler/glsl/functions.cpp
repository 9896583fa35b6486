#include "glsl/functions.h"

#include "glsl/calls.h"

namespace shadercook::glsl {

namespace {

constexpr QualifierFlags kValueQualifiers = kAnyPrecision | QualifierFlags{Qualifier::Precise, Qualifier::NonUniform};

ParameterMode getParameterMode(Parser& p, const DeclaredQualifiers& qualifiers, const TypeSpecifier& specifier) {
    const Storage storage = qualifiers.storage;
    const bool isWritten = storage == Storage::Out || storage == Storage::InOut;
    if (storage > Storage::InOut || (isWritten && qualifiers.isConst)) {
        p.diags.error(qualifiers.range, "a parameter cannot be '{}{}'", qualifiers.isConst ? "const " : "",
                      getStorageName(storage));
        return ParameterMode::In;
    }
    if (qualifiers.passing.has(SpirvKeyword::ByReference)) return ParameterMode::Reference;
    if (p.types.stripArrays(specifier.type).getKind() == TypeKind::RayQuery) return ParameterMode::Reference;
    if (isWritten && (specifier.isAtomicCounter || p.types.getProperties(specifier.type).has(TypeProperty::Opaque))) {
        p.diags.error(qualifiers.range, "a parameter of an opaque type cannot be '{}'", getStorageName(storage));
        return ParameterMode::In;
    }
    if (specifier.isAtomicCounter) return ParameterMode::Reference;
    if (!isWritten) return ParameterMode::In;
    return storage == Storage::Out ? ParameterMode::Out : ParameterMode::InOut;
}

Variable* parseParameter(Parser& p) {
    DeclaredQualifiers qualifiers = parseQualifiers(p);
    const TypeSpecifier specifier = parseTypeSpecifier(p);
    if (!qualifiers.isEmpty) rejectOtherQualifiers(p, qualifiers, kValueQualifiers | kMemoryQualifiers, "a parameter");
    resolvePrecision(p, qualifiers.values.flags, specifier);

    Variable* parameter = p.builder.at(specifier.range).createVariable(Name::None, specifier.type);
    if (p.at(TokenKind::Identifier)) {
        const Declarator declarator = parseDeclarator(p, specifier, "a parameter name");
        p.checkUserName(*declarator.name);
        parameter->name = declarator.name->name;
        parameter->loc = declarator.name->loc;
        parameter->type = declarator.type;
    }
    if (p.types.stripArrays(parameter->type).isVoid()) {
        p.diags.error(specifier.range, "a parameter cannot be of type 'void'");
        parameter->type = kErrorType;
    }
    if (!requireSized(p, parameter->type, parameter->loc, "a parameter")) parameter->type = kErrorType;
    requireArithmetic(p, parameter->type, parameter->loc, "a parameter");
    if (p.accept(TokenKind::Equal)) {
        p.diags.error(p.getPreviousLoc(), "default arguments are not allowed in GLSL");
        p.parseAssignment();
    }

    parameter->qualifiers = qualifiers.values;
    if (qualifiers.passing.has(SpirvKeyword::Literal)) parameter->flags.add(VariableFlag::Literal);
    parameter->mode = getParameterMode(p, qualifiers, specifier);
    parameter->flags.add(VariableFlag::Parameter);
    if (qualifiers.isConst) parameter->flags.add(VariableFlag::Const);
    return parameter;
}

std::span<Variable*> parseParameters(Parser& p) {
    p.expect(TokenKind::LeftParen);
    if (p.classifyToken(p.peek()).type.isVoid() && p.peek(1).kind == TokenKind::RightParen) p.advance();
    List<Variable*> parameters;
    if (!p.at(TokenKind::RightParen)) {
        do {
            parameters.push(p.arena, parseParameter(p));
        } while (p.accept(TokenKind::Comma));
    }
    p.expect(TokenKind::RightParen);
    return parameters.span();
}

Type checkResult(Parser& p, DeclaredQualifiers& qualifiers, const TypeSpecifier& result) {
    if (qualifiers.storage > Storage::Const) {
        p.diags.error(qualifiers.range, "'{}' cannot be used on a function result", getStorageName(qualifiers.storage));
    }
    if (!qualifiers.isEmpty) {
        const bool isReference = p.types.stripArrays(result.type).isPointer();
        rejectOtherQualifiers(p, qualifiers, isReference ? kValueQualifiers | kMemoryQualifiers : kValueQualifiers,
                              "a function result");
        warnIgnoredDecorations(p, qualifiers, "a function result");
    }
    resolvePrecision(p, qualifiers.values.flags, result);
    if (p.types.getProperties(result.type).has(TypeProperty::Opaque)) {
        p.diags.error(result.range, "a function cannot return the opaque type '{}'", p.getTypeName(result.type));
    }
    requireArithmetic(p, result.type, result.range, "a function result");
    return requireSized(p, result.type, result.range, "a function result") ? result.type : kErrorType;
}

// All prototypes of a name share one overload list, in whichever scope they are declared.
Function** getOverloadList(Parser& p, const Token& name) {
    const Symbol* local = p.scopes.findLocal(name.name);
    Symbol* known = p.scopes.find(name.name);
    while (known != nullptr && known->kind != SymbolKind::OverloadSet) known = known->shadowed;
    if (known != nullptr && known == p.scopes.find(name.name)) return &known->functions;

    for (Symbol* prototype : p.state.localPrototypes) {
        if (known == nullptr && prototype->name == name.name) known = prototype;
    }
    const Symbol newSymbol{.name = name.name,
                           .kind = SymbolKind::OverloadSet,
                           .loc = name.loc,
                           .type = kErrorType,
                           .functions = known != nullptr ? known->functions : nullptr};
    Symbol* symbol = p.declare(newSymbol);
    if (symbol == nullptr) return &p.arena.create<Symbol>(newSymbol)->functions;
    if (p.scopes.getDepth() != 0 && local == nullptr) p.state.localPrototypes.push(p.arena, symbol);
    return &symbol->functions;
}

void checkInstruction(Parser& p, const Function& function, bool isDefinition) {
    if (function.instruction != nullptr) {
        if (isDefinition)
            p.diags.error(function.loc, "'spirv_instruction' function '{}' cannot have a body",
                          p.getSpelling(function.name));
        return;
    }
    for (const Variable* parameter : function.parameters) {
        if (!parameter->flags.has(VariableFlag::Literal)) continue;
        p.diags.error(parameter->loc, "only a parameter of a 'spirv_instruction' can be 'spirv_literal'");
    }
}

void checkEntryPoint(Parser& p, const Function& function) {
    if (!function.parameters.empty() || !function.returnType.isVoid()) {
        p.diags.error(function.loc, "the entry point must be declared 'void {}()'", p.getSpelling(function.name));
    }
}

}  // namespace

void parseFunction(Parser& p, DeclaredQualifiers& qualifiers, const TypeSpecifier& result,
                   FunctionAttributes leadingAttributes) {
    const Token& name = p.expectName("a function name");
    p.checkUserName(name);
    if (p.isEs() && p.has(Feature::Glsl130) && p.builtInCalls.isAvailable(name.name)) {
        p.diags.error(name.loc, "built-in function '{}' cannot be redefined or overloaded in GLSL ES",
                      p.getSpelling(name.name));
    }
    const Type resultType = checkResult(p, qualifiers, result);
    Function* function = p.builder.at(name.loc).createFunction(name.name, resultType);
    function->resultFlags = qualifiers.values.flags;
    function->parameters = parseParameters(p);
    function->instruction = qualifiers.instruction;
    function->dontInline = parseFunctionAttributes(p).dontInline || leadingAttributes.dontInline;

    const bool isDefinition = p.at(TokenKind::LeftBrace);
    if (p.scopes.getDepth() != 0 && (isDefinition || p.isEs())) {
        p.diags.error(name.loc, "function '{}' cannot be {} inside another function", p.getSpelling(name.name),
                      isDefinition ? "defined" : "declared");
        if (isDefinition) return p.skipBracketed();
    }
    checkInstruction(p, *function, isDefinition);
    const bool isEntryPoint = p.getSpelling(name.name) == p.getOptions().sourceEntry;
    if (isEntryPoint) checkEntryPoint(p, *function);

    function = p.declareFunction(*getOverloadList(p, name), function, isDefinition);
    if (!isDefinition) {
        p.expect(TokenKind::Semicolon);
        return;
    }
    if (isEntryPoint) p.state.main = function;
    p.parseFunctionBody(function);
    checkUnconditionalCalls(p, *function);
}

}  // namespace shadercook::glsl
