// The table of template instances, and the instantiation of structs, aliases and variables.
#include "hlsl/templates.h"

#include <algorithm>

#include "hlsl/declarations.h"
#include "hlsl/deduction.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/substitution.h"
#include "hlsl/type_syntax.h"
#include "support/hash.h"

namespace shadercook::hlsl {

namespace {

uint32_t hashInstanceKey(const TemplateDecl& primary, TemplateArguments arguments) {
    return hashTemplateArguments(mixHash(0, reinterpret_cast<uintptr_t>(&primary)), arguments);
}

// Runs `instantiate`, and adds a note to its errors that names the instance and the `range` that required it.
void runWithInstanceNote(FrontEnd& fe, const TemplateInstance& instance, SourceRange range,
                         FunctionRef<void()> instantiate) {
    const uint32_t errorCount = fe.diags.getErrorCount();
    try {
        instantiate();
    } catch (const sema::SyntaxError&) {  // NOLINT(bugprone-empty-catch): the error is reported.
    }
    if (fe.diags.getErrorCount() == errorCount) return;
    fe.diags.note(range, "in the instantiation of '{}' requested here",
                  formatSpecialization(fe, *instance.primary, instance.arguments));
}

// Parses the definition of an alias up to its type.
void parseAliasPrefix(FrontEnd& fe, const TemplateDecl& alias, bool isDependent) {
    fe.position = {alias.afterName};
    if (!isDependent) applyRequirements(fe, parseAttributes(fe));
    while (fe.at(TokenKind::LeftBracket)) fe.skipBracketed();
    fe.expect(TokenKind::Equal);
}

void instantiateAlias(FrontEnd& fe, TemplateInstance& instance, SourceRange range) {
    const TemplateDecl& alias = *instance.primary;
    Substitution substitution(fe, alias, Substitution::Part::Definition, range);
    substitution.bindCompleteArguments(instance.arguments);
    parseAliasPrefix(fe, alias, false);
    const TypeSpec spec = parseTypeId(fe);
    fe.expect(TokenKind::Semicolon);
    if (!spec.type.isError()) instance.symbol = makeTypeSymbol(fe, alias.name, alias.nameToken->loc, spec);
}

void instantiateVariable(FrontEnd& fe, TemplateInstance& instance, SourceRange range) {
    const TemplateDecl& source =
        instance.source->definition != nullptr ? *instance.source->definition : *instance.source;
    Substitution substitution(fe, source, Substitution::Part::Definition, range);
    substitution.bindCompleteArguments(instance.sourceArguments);
    const Attributes attributes = parseAttributes(fe);
    Declarator declarator{parseCompleteSpecifiers(fe), attributes, source.name, source.nameToken->loc};
    declarator.modifiers.add(Modifier::Static);
    fe.position = {source.afterName};
    parseDeclaratorSuffix(fe, declarator);
    parseVariable(fe, declarator);
    if (const Symbol* variable = fe.lookup.findInCurrentScope(source.name)) instance.symbol = *variable;
}

// The struct stays incomplete until instantiateStruct().
void declareStructInstance(FrontEnd& fe, TemplateInstance& instance) {
    const TemplateDecl& primary = *instance.primary;
    const SourceLoc loc = primary.nameToken->loc;
    RecordDecl* record = createRecord(fe, fe.intern(formatSpecialization(fe, primary, instance.arguments)), loc);
    record->scope = {primary.scope, Name::None, 0, true, record};
    record->instance = &instance;
    record->arguments = instance.arguments;
    instance.symbol = makeTypeSymbol(fe, primary.name, loc, {record->type});
}

void defineOutOfLineMember(FrontEnd& fe, const TemplateDecl& member, const TemplateInstance& instance) {
    if (std::ranges::contains(instance.specializedStaticMembers, member.name)) return;
    Substitution substitution(fe, member, Substitution::Part::Definition, member.nameToken->loc);
    substitution.bindCompleteArguments(instance.sourceArguments);
    parseDeclaration(fe);
}

void defineStructInstance(FrontEnd& fe, RecordDecl& record, SourceRange range) {
    TemplateInstance& instance = *record.instance;
    TemplateDecl& source = *instance.source;
    {
        Substitution substitution(fe, *source.definition, Substitution::Part::Definition, range);
        substitution.bindCompleteArguments(instance.sourceArguments);
        record.scope.parent = fe.scope;
        fe.lookup.declare(record.scope, instance.symbol);
        fe.position = {source.definition->afterName};
        parseStructBody(fe, record);
    }
    source.instantiatedStructs.push(fe.arena, &instance);
    for (const TemplateDecl* member : source.outOfLineMembers.span()) defineOutOfLineMember(fe, *member, instance);
}

void defineMemberStruct(FrontEnd& fe, RecordDecl& record, SourceRange range) {
    const uint32_t errorCount = fe.diags.getErrorCount();
    const InstantiationContext context(fe, record.scope.parent, std::exchange(record.deferredBody, nullptr), 0, range);
    const SaveAndRestore<bool> rowMajor(fe.rowMajor, record.rowMajor);
    parseStructBody(fe, record);
    if (fe.diags.getErrorCount() != errorCount)
        fe.diags.note(range, "in the instantiation of member struct '{}' requested here", fe.getTypeName(record.type));
}

}  // namespace

void TemplateInstantiator::reset() {
    dependentTypes_.clear();
    instanceKeys_.clear();
    instanceIndex_.clear();
    pendingDefinitions_.clear();
    instanceCount_ = 0;
    parsedTokenCount_ = 0;
}

TemplateInstance* TemplateInstantiator::findInstance(const TemplateDecl& primary, TemplateArguments arguments) const {
    const uint32_t index = instanceIndex_.find(hashInstanceKey(primary, arguments), [&](uint32_t candidate) {
        const InstanceKey& key = instanceKeys_[candidate];
        return key.instance->primary == &primary && std::ranges::equal(key.arguments, arguments);
    });
    return index == IndexSet::kNotFound ? nullptr : instanceKeys_[index].instance;
}

void TemplateInstantiator::addInstanceKey(TemplateInstance& instance, TemplateArguments arguments) {
    instanceIndex_.insert(hashInstanceKey(*instance.primary, arguments), static_cast<uint32_t>(instanceKeys_.size()));
    instanceKeys_.push_back({arguments, &instance});
}

TemplateInstance* TemplateInstantiator::createInstance(TemplateDecl& primary, TemplateArguments arguments,
                                                       SourceRange range) {
    if (++instanceCount_ > limits::kMaxTemplateInstantiations)
        throw LimitExceeded{"template instances", limits::kMaxTemplateInstantiations, range};
    return fe_.arena.create<TemplateInstance>(&primary, arguments);
}

std::optional<TemplateArguments> TemplateInstantiator::completeArguments(const TemplateDecl& primary,
                                                                         TemplateArguments arguments,
                                                                         SourceRange range) {
    if (hasInvalidArgument(arguments)) return std::nullopt;
    const size_t expected = primary.parameters.size();
    const bool hasTooFew =
        arguments.size() < expected && primary.parameters[arguments.size()].defaultArgument == nullptr;
    if (hasTooFew || arguments.size() > expected) {
        fe_.diags
            .error(range, "too {} template arguments for '{}': expected {}, got {}", hasTooFew ? "few" : "many",
                   fe_.getSpelling(primary.name), expected, arguments.size())
            .note(primary.nameToken->loc, "the template is declared here");
        return std::nullopt;
    }
    const std::span<TemplateArgument> complete = padArguments(fe_, primary, arguments);
    // As in DXC, row_major and column_major are not part of a template argument.
    for (TemplateArgument& argument : complete) argument.majorness = {};
    if (!Substitution(fe_, primary, Substitution::Part::Header, range).bindArguments(complete)) return std::nullopt;
    return complete;
}

// Returns null after a diagnostic. An alias that fails is not cached, because its error may be a substitution failure.
TemplateInstance* TemplateInstantiator::getInstance(TemplateDecl& primary, TemplateArguments arguments,
                                                    SourceRange range) {
    if (TemplateInstance* existing = findInstance(primary, arguments)) return existing;
    const uint32_t errorCount = fe_.diags.getErrorCount();
    const std::optional<TemplateArguments> complete = completeArguments(primary, arguments, range);
    if (!complete || fe_.diags.getErrorCount() != errorCount) return nullptr;
    const bool isRewritten = !std::ranges::equal(*complete, arguments);
    TemplateInstance* instance = isRewritten ? findInstance(primary, *complete) : nullptr;
    if (instance == nullptr) {
        instance = createInstance(primary, *complete, range);
        if (hasDependentArgument(*complete)) {
            instance->dependentType = makeDependentSpecialization(primary, *complete, range);
            if (instance->dependentType.type.isError()) return nullptr;
        } else if (primary.kind == TemplateKind::Struct) {
            declareStructInstance(fe_, *instance);
        } else if (primary.kind == TemplateKind::Alias) {
            runWithInstanceNote(fe_, *instance, range, [&] { instantiateAlias(fe_, *instance, range); });
            if (instance->symbol.kind == SymbolKind::Error) return nullptr;
        }
        if (fe_.diags.getErrorCount() != errorCount) return nullptr;
        addInstanceKey(*instance, *complete);
    }
    if (isRewritten) addInstanceKey(*instance, arguments);
    return instance;
}

TemplateArgument TemplateInstantiator::makeDependentSpecialization(TemplateDecl& primary, TemplateArguments arguments,
                                                                   SourceRange range) {
    if (primary.kind == TemplateKind::Alias) {
        Substitution substitution(fe_, primary, Substitution::Part::Definition, range);
        substitution.bindCompleteArguments(arguments);
        parseAliasPrefix(fe_, primary, true);
        return parseDependentArgument(fe_);
    }
    const std::span<TemplateArgument> operands = fe_.arena.allocateArray<TemplateArgument>(arguments.size() + 1);
    operands[0] = {.type = kVoid, .templateDecl = &primary};
    std::ranges::copy(arguments, operands.begin() + 1);
    return dependentTypes_.getOrCreate(fe_, {DependentKind::Specialization, 0, Name::None, operands});
}

TemplateArgument TemplateInstantiator::getDependentSpecialization(TemplateDecl& primary, TemplateArguments arguments,
                                                                  SourceRange range) {
    const TemplateInstance* instance = getInstance(primary, arguments, range);
    return instance != nullptr ? instance->dependentType : TemplateArgument{};
}

Symbol* TemplateInstantiator::getSpecialization(TemplateDecl& primary, TemplateArguments arguments, SourceRange range) {
    TemplateInstance* instance = getInstance(primary, arguments, range);
    if (instance == nullptr) return fe_.arena.create<Symbol>(primary.name, SymbolKind::Error, range.first);
    if (primary.kind != TemplateKind::Variable || instance->symbol.kind != SymbolKind::Error) return &instance->symbol;

    const NonSfinaeScope hardErrors(fe_);
    if (std::exchange(instance->isInstantiated, true)) {
        if (!fe_.diags.hasErrors()) {
            fe_.diags.error(range, "'{}' is used in its own initializer",
                            formatSpecialization(fe_, primary, instance->arguments));
        }
        return &instance->symbol;
    }
    if (instance->source == nullptr) selectSpecialization(fe_, *instance, range);
    runWithInstanceNote(fe_, *instance, range, [&] { instantiateVariable(fe_, *instance, range); });
    return &instance->symbol;
}

void TemplateInstantiator::instantiateStruct(Type type, SourceRange range) {
    RecordDecl* record = fe_.getRecordDecl(fe_.types.stripArrays(type));
    if (record == nullptr || !record->isInstantiationPending()) return;
    const NonSfinaeScope hardErrors(fe_);
    if (record->instance == nullptr) return defineMemberStruct(fe_, *record, range);

    TemplateInstance& instance = *record->instance;
    if (instance.source == nullptr) selectSpecialization(fe_, instance, range);
    if (record->isDefined()) return;  // Matching a partial specialization instantiated it.
    if (instance.source->definition == nullptr) {
        // It stays incomplete. A later definition or partial specialization may still apply.
        if (!instance.source->parameters.empty()) instance.source = nullptr;
        return;
    }
    instance.isInstantiated = true;
    runWithInstanceNote(fe_, instance, range, [&] { defineStructInstance(fe_, *record, range); });
}

void TemplateInstantiator::addExplicitSpecialization(TemplateDecl& primary, TemplateArguments arguments,
                                                     TemplateDecl& specialization) {
    const SourceLoc loc = specialization.nameToken->loc;
    TemplateInstance* instance = getInstance(primary, arguments, loc);
    if (instance == nullptr) return;
    const TemplateDecl* previous = instance->source;
    const bool isRedeclaration = previous != nullptr && previous->parameters.empty();
    if (isRedeclaration && previous->isDefinition && specialization.isDefinition) {
        fe_.diags.error(loc, "redefinition of '{}'", formatSpecialization(fe_, primary, instance->arguments))
            .note(previous->nameToken->loc, "the previous definition is here");
    } else if (!isRedeclaration && instance->isInstantiated) {
        fe_.diags.error(loc, "explicit specialization of '{}' after its instantiation",
                        formatSpecialization(fe_, primary, instance->arguments));
    } else if (!isRedeclaration || specialization.isDefinition) {
        instance->source = &specialization;
    }
}

void TemplateInstantiator::addOutOfLineMember(TemplateDecl& owner, TemplateDecl& member) {
    owner.outOfLineMembers.push(fe_.arena, &member);
    for (const TemplateInstance* instance : owner.instantiatedStructs.span())
        runWithInstanceNote(fe_, *instance, member.nameToken->loc,
                            [&] { defineOutOfLineMember(fe_, member, *instance); });
}

}  // namespace shadercook::hlsl
