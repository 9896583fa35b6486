#include "hlsl/lookup.h"

#include "hlsl/front_end.h"
#include "hlsl/overloads.h"
#include "support/hash.h"

namespace shadercook::hlsl {

namespace {

uint32_t hashScopeEntry(const Scope& scope, Name name) {
    return mixHash(static_cast<uint32_t>(name), reinterpret_cast<uintptr_t>(&scope));
}

bool isEnclosingScope(const Scope& outer, const Scope* inner) {
    while (inner != nullptr && inner != &outer) inner = inner->parent;
    return inner != nullptr;
}

// A variable, field or function. It may be declared in the same scope as a struct or enum of its name, and hides that.
bool isValueSymbol(const Symbol& symbol) {
    if (symbol.kind != SymbolKind::Other) return symbol.kind != SymbolKind::Type;
    return getDeclaration<FieldDecl>(&symbol) != nullptr || getDeclaration<Resource>(&symbol) != nullptr;
}

bool canHideType(const Symbol& value, const Symbol& type) {
    return isValueSymbol(value) && type.kind == SymbolKind::Type && (type.type.isStruct() || type.type.isEnum());
}

// The first of `symbol` and the symbols that it hides that a lookup of this `kind` considers.
Symbol* filterByLookupKind(Symbol* symbol, LookupKind kind) {
    if (kind == LookupKind::Ordinary) return symbol;
    while (symbol != nullptr && symbol->kind != SymbolKind::Error && isValueSymbol(*symbol)) symbol = symbol->shadowed;
    return symbol;
}

// A using-declaration, a typedef or a namespace alias declares another symbol for the same entity.
bool isSameEntity(const Symbol& first, const Symbol& second) {
    if (first.kind != second.kind || first.kind == SymbolKind::OverloadSet) return &first == &second;
    if (first.kind == SymbolKind::Type) return first.type == second.type;
    if (first.kind == SymbolKind::Other) return first.frontEndData->declaration == second.frontEndData->declaration;
    return first.variable == second.variable && first.member == second.member;
}

}  // namespace

void NameLookup::reset() {
    entries_.clear();
    entryIndex_.clear();
    enumScopes_.clear();
    searchId_ = 0;
    blockDirectiveName_ = Name::None;
    cachedName_ = {};
}

const NameLookup::Entry* NameLookup::findEntry(const Scope& scope, Name name) const {
    const uint32_t index = entryIndex_.find(hashScopeEntry(scope, name), [&](uint32_t candidate) {
        return entries_[candidate].scope == &scope && entries_[candidate].symbol->name == name;
    });
    return index == IndexSet::kNotFound ? nullptr : &entries_[index];
}

Symbol* NameLookup::findInScope(const Scope& scope, Name name) {
    if (&scope == &fe_.globalScope) {
        Symbol* symbol = fe_.scopes.find(name);
        while (symbol != nullptr && symbol->depth != 0) symbol = symbol->shadowed;
        return symbol;
    }
    const Entry* entry = findEntry(scope, name);
    return entry != nullptr ? entry->symbol : nullptr;
}

Symbol* NameLookup::findInCurrentScope(Name name) {
    return fe_.isInFunction() ? fe_.scopes.findLocal(name) : findInScope(*fe_.scope, name);
}

bool NameLookup::isDeclaredLater(const Scope& scope, Name name) const {
    if (!fe_.scope->isInTemplate || (scope.name == Name::None && &scope != &fe_.globalScope)) return false;
    const Entry* entry = findEntry(scope, name);
    return entry != nullptr && entry->declaredAt > fe_.position.token;
}

// Functions from different namespaces overload each other. Functions from different bases are ambiguous.
Symbol* NameLookup::mergeResults(Symbol* first, Symbol* second, bool fromBases) {
    if (first == nullptr || second == nullptr) return first != nullptr ? first : second;
    if (first->kind == SymbolKind::Error || getDeclaration<AmbiguousLookup>(first) != nullptr) return first;
    const bool isRepeatedField = fromBases && getDeclaration<FieldDecl>(first) != nullptr;
    if (isSameEntity(*first, *second) && !isRepeatedField) return first;
    if (!fromBases && first->kind == SymbolKind::OverloadSet && second->kind == SymbolKind::OverloadSet)
        return mergeOverloadSets(fe_, first, second);
    return fe_.arena.create<Symbol>(
        makeSymbol(fe_, first->name, first->loc, {fe_.arena.create<AmbiguousLookup>(first, second)}));
}

Symbol* NameLookup::findVisible(const Scope& scope, Name name, LookupKind kind, bool searchesDependentBases) {
    Symbol* result = filterByLookupKind(findInScope(scope, name), kind);
    if (result != nullptr && !isDeclaredLater(scope, name)) return result;
    Symbol* injectedName = scope.record != nullptr ? scope.record->injectedName : nullptr;
    if (injectedName != nullptr && injectedName->name == name) return injectedName;

    result = nullptr;
    for (const Scope* base : scope.imports) result = mergeResults(result, findVisible(*base, name, kind, true), true);
    if (!searchesDependentBases) return result;
    for (const Scope* base : scope.dependentBases)
        result = mergeResults(result, findVisible(*base, name, kind, true), true);
    return result;
}

void NameLookup::beginSearch() {
    worklist_.clear();
    ++searchId_;
}

// Using-directives may form cycles, so a search visits each scope once.
void NameLookup::enqueueScope(Scope* scope) {
    if (std::exchange(scope->lastSearchId, searchId_) != searchId_) worklist_.push_back(scope);
}

void NameLookup::enqueueNominated(const Scope& scope) {
    for (const UsingDirective& directive : scope.directives) {
        if (!fe_.scope->isInTemplate || directive.declaredAt <= fe_.position.token) enqueueScope(directive.nominated);
    }
}

// A nominated namespace's members appear in the innermost scope that encloses both it and the using-directive.
Symbol* NameLookup::findNominated(const Scope& scope, Name name, LookupKind kind) {
    enqueueNominated(scope);
    Symbol* result = nullptr;
    for (size_t i = 0; i < worklist_.size(); ++i) {  // NOLINT(modernize-loop-convert): the worklist grows.
        const Scope* nominated = worklist_[i];
        enqueueNominated(*nominated);
        if (isEnclosingScope(scope, nominated))
            result = mergeResults(result, findVisible(*nominated, name, kind, false));
    }
    return result;
}

Symbol* NameLookup::findUnqualified(Name name, LookupKind kind) {
    Symbol* bound = filterByLookupKind(fe_.scopes.find(name), kind);
    if (bound != nullptr && bound->depth > fe_.scope->localDepth) return bound;
    beginSearch();
    if (blockDirectiveName_ != Name::None) {
        for (const Symbol* used = fe_.scopes.find(blockDirectiveName_); used != nullptr; used = used->shadowed)
            enqueueScope(getDeclaration<Scope>(used));
    }
    for (const Scope* scope = fe_.scope; scope != &fe_.globalScope; scope = scope->parent) {
        Symbol* member = findVisible(*scope, name, kind, false);
        if (Symbol* result = mergeResults(member, findNominated(*scope, name, kind))) return result;
        if (bound != nullptr && bound->depth > scope->parent->localDepth) return bound;
    }
    if (bound != nullptr && isDeclaredLater(fe_.globalScope, name)) bound = nullptr;
    Symbol* nominated = findNominated(fe_.globalScope, name, kind);
    return nominated != nullptr ? markOverloadSetGlobal(fe_, mergeResults(bound, nominated)) : bound;
}

Symbol* NameLookup::findQualified(const Scope& scope, Name name, LookupKind kind) {
    Symbol* result = findVisible(scope, name, kind, true);
    if (result != nullptr) return result;
    beginSearch();
    enqueueNominated(scope);
    for (size_t i = 0; i < worklist_.size(); ++i) {  // NOLINT(modernize-loop-convert): the worklist grows.
        Symbol* member = findVisible(*worklist_[i], name, kind, true);
        if (member == nullptr) enqueueNominated(*worklist_[i]);
        result = mergeResults(result, member);
    }
    return result;
}

bool NameLookup::isMemberName(Name name) {
    for (const Scope* scope = fe_.scope; scope != nullptr; scope = scope->parent) {
        if (scope->record != nullptr && findVisible(*scope, name, LookupKind::Ordinary, false) != nullptr) return true;
    }
    return false;
}

Symbol* NameLookup::findAssociatedFunctions(Name name, Exprs arguments) {
    const auto enqueueType = [&](Type type) {
        type = fe_.types.stripArrays(type);
        if (Scope* members = getMemberScope(type)) enqueueScope(members);
        // These are specializations of global templates. Only a template can miss a global function otherwise.
        if (fe_.scope->isInTemplate && (type.isVector() || type.isMatrix() || type.isOpaque()))
            enqueueScope(&fe_.globalScope);
    };
    beginSearch();
    for (const Expr* argument : arguments) enqueueType(argument->type);
    Symbol* result = nullptr;
    for (size_t i = 0; i < worklist_.size(); ++i) {  // NOLINT(modernize-loop-convert): the worklist grows.
        const Scope* scope = worklist_[i];
        if (const RecordDecl* record = scope->record) {
            for (uint32_t base = 0; base < record->baseCount; ++base)
                enqueueType(record->fields[base]->declarator.type);
            for (const TemplateArgument& argument : record->arguments) enqueueType(argument.type);
        }
        while (scope != nullptr && scope->name == Name::None) scope = scope->parent;
        Symbol* symbol = findInScope(scope != nullptr ? *scope : fe_.globalScope, name);
        if (symbol != nullptr && symbol->kind == SymbolKind::OverloadSet)
            result = mergeOverloadSets(fe_, result, symbol);
    }
    return result;
}

Scope* NameLookup::getMemberScope(Type type) const {
    if (type.isEnum()) return enumScopes_[type.getEnumNumber()];
    RecordDecl* record = fe_.getRecordDecl(type);
    return record != nullptr ? &record->scope : nullptr;
}

void NameLookup::setEnumScope(Type type, Scope* scope) {
    if (enumScopes_.size() <= type.getEnumNumber()) enumScopes_.resize(type.getEnumNumber() + 1);
    enumScopes_[type.getEnumNumber()] = scope;
}

void NameLookup::suggestNames(TypoCorrector& suggester) const {
    for (const Entry& entry : entries_) {
        if (entry.scope == fe_.scope) suggester.addCandidate(fe_.getSpelling(entry.symbol->name));
    }
}

// Declares a value beside a type of the same name, or the reverse; null if neither can hide the other. The value takes
// over the storage of `previous`, to which the scope's table points.
Symbol* NameLookup::declareHidingPair(Symbol* previous, Symbol symbol) {
    if (previous == nullptr || (!canHideType(symbol, *previous) && !canHideType(*previous, symbol))) return nullptr;
    symbol.depth = previous->depth;
    symbol.shadowed = previous->shadowed;
    const bool hidesPrevious = symbol.kind != SymbolKind::Type;
    auto* hidden = fe_.arena.create<Symbol>(hidesPrevious ? std::exchange(*previous, symbol) : symbol);
    previous->shadowed = hidden;
    return hidesPrevious ? previous : hidden;
}

Symbol* NameLookup::declare(Scope& scope, const Symbol& symbol) {
    Symbol* previous = findInScope(scope, symbol.name);
    if (Symbol* declared = declareHidingPair(previous, symbol)) return declared;
    const bool isGlobal = &scope == &fe_.globalScope;
    if (previous != nullptr && !isGlobal) {
        fe_.diags.error(symbol.loc, "'{}' is already declared in this scope", fe_.getSpelling(symbol.name))
            .note(previous->loc, "the first declaration is here");
        return nullptr;
    }
    Symbol* declared = isGlobal ? fe_.declare(symbol) : fe_.arena.create<Symbol>(symbol);
    if (!isGlobal) declared->shadowed = nullptr;  // A using-declaration copies its target.
    if (declared != nullptr && previous == nullptr) {
        entryIndex_.insert(hashScopeEntry(scope, symbol.name), static_cast<uint32_t>(entries_.size()));
        entries_.push_back({&scope, declared, fe_.position.token});
    }
    return declared;
}

Symbol* NameLookup::declare(const Symbol& symbol) {
    if (!fe_.isInFunction()) return declare(*fe_.scope, symbol);
    Symbol* declared = declareHidingPair(fe_.scopes.findLocal(symbol.name), symbol);
    return declared != nullptr ? declared : fe_.declare(symbol);
}

void NameLookup::addUsingDirective(Scope& nominated, SourceLoc loc) {
    if (!fe_.isInFunction()) return fe_.scope->directives.push(fe_.arena, {&nominated, fe_.position.token});
    blockDirectiveName_ = fe_.intern("using namespace");
    fe_.scopes.bind(fe_.arena.create<Symbol>(makeSymbol(fe_, blockDirectiveName_, loc, {&nominated})));
}

void NameLookup::addUsingDeclaration(const Symbol& target, Name name, SourceLoc loc) {
    Symbol* previous = findInCurrentScope(name);
    if (target.kind != SymbolKind::OverloadSet) {
        Symbol alias = target;
        alias.name = name;
        alias.loc = loc;
        if (previous == nullptr || !isSameEntity(*previous, target)) declare(alias);
        return;
    }
    if (previous == nullptr || previous->kind != SymbolKind::OverloadSet)
        previous = declare({name, SymbolKind::OverloadSet, loc, {}});
    if (previous != nullptr) importOverloads(fe_, *previous, target);
}

Symbol* findHiddenType(Symbol* symbol) {
    while (symbol != nullptr && symbol->kind != SymbolKind::Type) symbol = symbol->shadowed;
    return symbol;
}

Symbol makeSymbol(FrontEnd& fe, Name name, SourceLoc loc, SymbolData data) {
    Symbol symbol{name, SymbolKind::Other, loc, {}};
    symbol.frontEndData = fe.arena.create<SymbolData>(data);
    return symbol;
}

Symbol makeVariableSymbol(Name name, Variable* variable) {
    return {name, SymbolKind::Variable, variable->loc, variable->type, 0, variable};
}

Symbol makeTypeSymbol(FrontEnd& fe, Name name, SourceLoc loc, const TypeSpec& spec) {
    Symbol symbol = makeSymbol(fe, name, loc, {fe.arena.create<TypeSpec>(spec)});
    symbol.kind = SymbolKind::Type;
    symbol.type = spec.type;
    return symbol;
}

Symbol makeConstantSymbol(FrontEnd& fe, Name name, SourceLoc loc, Expr* value) {
    Variable* variable = fe.builder.at(loc).createVariable(name, value->type);
    variable->flags.add(VariableFlag::Const);
    variable->initializer = value;
    Symbol symbol = makeVariableSymbol(name, variable);
    symbol.frontEndData = fe.arena.create<SymbolData>(value);
    return symbol;
}

Scope makeInnerScope(const FrontEnd& fe) {
    return {fe.scope, Name::None, fe.scopes.getDepth(), fe.scope->isInTemplate};
}

Name getQualifiedName(FrontEnd& fe, Name name) {
    const Name prefix = fe.scope->name;
    return prefix == Name::None ? name : fe.intern(formatText("{}::{}", fe.getSpelling(prefix), fe.getSpelling(name)));
}

}  // namespace shadercook::hlsl
