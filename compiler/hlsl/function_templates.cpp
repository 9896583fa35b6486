// The instantiation of function templates: signatures, default arguments, bodies and explicit specializations.
#include <algorithm>

#include "hlsl/declarations.h"
#include "hlsl/deduction.h"
#include "hlsl/overloads.h"
#include "hlsl/substitution.h"
#include "hlsl/type_syntax.h"

namespace shadercook::hlsl {

namespace {

// Parses the signature of `declaration`, in a Substitution of it.
Function* parseTemplateSignature(FrontEnd& fe, const TemplateDecl& declaration, RecordDecl* owner) {
    const Attributes attributes = parseAttributes(fe);
    Declarator declarator{parseDeclSpecifiers(fe), attributes, declaration.name, declaration.nameToken->loc};
    if (fe.position.token > declaration.nameToken) fe.reportExpected("a function name");
    fe.position = {declaration.afterName};
    return parseSignature(fe, declarator, declarator.modifiers.has(Modifier::Static) ? nullptr : owner);
}

// Makes `definition`, which has no `this`, the definition of `instance`.
void setInstanceDefinition(Function& instance, const Function& definition) {
    FunctionDecl& functionDecl = getFunctionDecl(&instance);
    const FunctionDecl& source = getFunctionDecl(&definition);
    inheritDefaultArguments(source.parameters, functionDecl.parameters);
    std::ranges::transform(source.parameters, instance.parameters.last(source.parameters.size()).begin(),
                           &ParameterDecl::variable);
    functionDecl.parameters = source.parameters;
    functionDecl.scope = source.scope;
    functionDecl.body = source.body;
    functionDecl.hasPendingTypes = functionDecl.hasPendingTypes || source.hasPendingTypes;
    instance.dontInline = instance.dontInline || definition.dontInline;
}

// Substitutes into the definition of the template of `function`, if that is not its first declaration.
void substituteIntoDefinition(FrontEnd& fe, Function& function, SourceRange range) {
    const FunctionDecl& functionDecl = getFunctionDecl(&function);
    const TemplateDecl* definition = functionDecl.instance->primary->definition;
    if (definition == nullptr || functionDecl.isExplicitSpecialization) return;
    Substitution substitution(fe, *definition, Substitution::Part::Definition, range);
    if (definition == functionDecl.instance->primary) return;
    substitution.bindCompleteArguments(functionDecl.instance->arguments);
    setInstanceDefinition(function, *parseTemplateSignature(fe, *definition, nullptr));
}

void instantiateDefinition(FrontEnd& fe, Function* function, SourceRange range) {
    const FunctionDecl& functionDecl = getFunctionDecl(function);
    const uint32_t errorCount = fe.diags.getErrorCount();
    try {
        if (functionDecl.instance != nullptr) {
            substituteIntoDefinition(fe, *function, range);
            Function* overloads = nullptr;  // An instance is in no overload list.
            function->isInternal = true;
            fe.declareFunction(overloads, function, functionDecl.body != nullptr);
        }
        parseDeferredBody(fe, function);
    } catch (const sema::SyntaxError&) {  // NOLINT(bugprone-empty-catch): the error is reported.
    }
    if (fe.diags.getErrorCount() == errorCount) return;
    const TemplateInstance* instance = functionDecl.instance;
    fe.diags.note(range, "in the instantiation of '{}' requested here",
                  instance != nullptr ? formatSpecialization(fe, *instance->primary, instance->arguments)
                                      : std::string(fe.getSpelling(function->name)));
}

// The instance that `specialization` names: that of the most specialized template that has its signature.
Function* findSpecializedInstance(FrontEnd& fe, const Symbol* overloads, TemplateArguments explicitArguments,
                                  const Function& specialization) {
    List<Function*> matches;
    if (overloads != nullptr) {
        forEachTemplate(*overloads, [&](TemplateDecl* candidate) {
            if (Function* instance = deduceForSignature(fe, *candidate, explicitArguments, specialization))
                matches.push(fe.arena, instance);
        });
    }
    for (Function* match : matches) {
        const auto isWorse = [&](const Function* other) {
            return other == match || isMoreSpecializedFunction(fe, *getFunctionDecl(match).instance->primary,
                                                               *getFunctionDecl(other).instance->primary,
                                                               specialization.parameters.size());
        };
        if (std::ranges::all_of(matches, isWorse)) return match;
    }
    const std::string_view name = fe.getSpelling(specialization.name);
    if (matches.empty()) {
        fe.diags.error(specialization.loc, "no function template matches this explicit specialization of '{}'", name);
    } else {
        fe.diags.error(specialization.loc, "this explicit specialization of '{}' is ambiguous", name);
    }
    for (const Function* match : matches) fe.diags.note(match->loc, "this function template matches");
    return nullptr;
}

}  // namespace

Function* TemplateInstantiator::getFunctionSpecialization(TemplateDecl& primary, TemplateArguments deduced,
                                                          std::string* failureReason) {
    if (const TemplateInstance* existing = findInstance(primary, deduced)) return existing->function;
    const SourceRange range = primary.nameToken->loc;
    const std::span<TemplateArgument> complete = fe_.arena.copy(deduced);
    TemplateInstance* instance = nullptr;
    Function* function = nullptr;
    const auto substitute = [&] {
        Substitution substitution(fe_, primary, Substitution::Part::Header, range);
        if (!substitution.bindArguments(complete)) return false;
        instance = findInstance(primary, complete);
        if (instance == nullptr) function = parseTemplateSignature(fe_, primary, primary.owner);
        return true;
    };
    if (!trySubstitution(substitute, failureReason)) return nullptr;
    if (instance == nullptr) {
        instance = createInstance(primary, complete, range);
        instance->function = function;
        getFunctionDecl(function).instance = instance;
        addInstanceKey(*instance, complete);
    }
    if (!std::ranges::equal(deduced, complete)) addInstanceKey(*instance, deduced);
    return instance->function;
}

void TemplateInstantiator::requestDefinition(Function* function, SourceRange range) {
    FunctionDecl& functionDecl = getFunctionDecl(function);
    if (!functionDecl.scope->isInTemplate || std::exchange(functionDecl.isDefinitionRequested, true)) return;
    if (depth_ >= limits::kMaxTemplateDepth)
        throw LimitExceeded{"levels of template instantiation", limits::kMaxTemplateDepth, range};
    pendingDefinitions_.push_back({function, range, depth_});
}

void TemplateInstantiator::instantiatePendingDefinitions() {
    for (size_t i = 0; i < pendingDefinitions_.size(); ++i) {  // NOLINT(modernize-loop-convert): the vector grows.
        const PendingDefinition pending = pendingDefinitions_[i];
        const SaveAndRestore<uint32_t> depth(depth_, pending.depth + 1);
        instantiateDefinition(fe_, pending.function, pending.range);
    }
}

void TemplateInstantiator::instantiateDefaultArgument(ParameterDecl& parameter, SourceRange range) {
    const NonSfinaeScope hardErrors(fe_);
    const uint32_t errorCount = fe_.diags.getErrorCount();
    {
        const InstantiationContext context(fe_, parameter.defaultScope, parameter.deferredDefault, 0, range);
        parseDeferredDefault(fe_, parameter);
    }
    if (fe_.diags.getErrorCount() != errorCount)
        fe_.diags.note(range, "in the instantiation of the default argument of '{}' requested here",
                       fe_.getSpelling(parameter.name));
}

void declareFunctionSpecialization(FrontEnd& fe, Scope& scope, const TemplateDecl& specialization) {
    const Symbol* overloads = fe.lookup.findInScope(scope, specialization.name);
    TemplateArguments explicitArguments;
    if (specialization.argumentList != nullptr) {
        const SaveAndRestore<sema::Parser::Position> position(fe.position, {specialization.argumentList});
        explicitArguments = parseTemplateArgumentList(fe);
        if (hasInvalidArgument(explicitArguments)) return;
    }
    const Substitution substitution(fe, specialization, Substitution::Part::Header, specialization.nameToken->loc);
    const Function* definition = parseTemplateSignature(fe, specialization, nullptr);
    Function* instance = findSpecializedInstance(fe, overloads, explicitArguments, *definition);
    if (instance == nullptr) return;

    FunctionDecl& functionDecl = getFunctionDecl(instance);
    if (functionDecl.isExplicitSpecialization && functionDecl.body != nullptr) {
        if (!specialization.isDefinition) return;
        fe.diags
            .error(definition->loc, "redefinition of '{}'",
                   formatSpecialization(fe, *functionDecl.instance->primary, functionDecl.instance->arguments))
            .note(instance->loc, "the previous definition is here");
        return;
    }
    functionDecl.isExplicitSpecialization = true;
    setInstanceDefinition(*instance, *definition);
    instance->loc = definition->loc;
    if (specialization.isDefinition || definition->instruction != nullptr) {
        instance->instruction = definition->instruction;
        functionDecl.declarator.attributes = getFunctionDecl(definition).declarator.attributes;
    }
}

}  // namespace shadercook::hlsl
