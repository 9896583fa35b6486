#include "hlsl/overloads.h"

#include <algorithm>

#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/templates.h"

namespace shadercook::hlsl {

namespace {

OverloadSet& getOrCreateOverloadSet(FrontEnd& fe, Symbol& overloads) {
    if (overloads.frontEndData == nullptr)
        overloads.frontEndData = fe.arena.create<SymbolData>(fe.arena.create<OverloadSet>());
    return *getDeclaration<OverloadSet>(&overloads);
}

bool isImportHidden(const Symbol& overloads, const Function* imported) {
    const Function* declared = overloads.functions;
    while (declared != nullptr && !haveSameParameters(getFunctionDecl(declared), getFunctionDecl(imported)))
        declared = declared->nextOverload;
    return declared != nullptr;
}

// A set has no duplicates, so only the items that `list` had before need to be searched.
template <class T> auto makeUniqueAppender(FrontEnd& fe, List<T*>& list) {
    return [&fe, &list, existing = list.span()](T* item) {
        if (!std::ranges::contains(existing, item)) list.push(fe.arena, item);
    };
}

Symbol* createEmptyCopy(FrontEnd& fe, const Symbol& overloads) {
    auto* copy = fe.arena.create<Symbol>(overloads.name, SymbolKind::OverloadSet, overloads.loc);
    copy->shadowed = overloads.shadowed;  // It may hide a type.
    return copy;
}

Symbol* copyOverloadSet(FrontEnd& fe, const Symbol& overloads) {
    Symbol* copy = createEmptyCopy(fe, overloads);
    importOverloads(fe, *copy, overloads);
    return copy;
}

}  // namespace

Symbol* getOrDeclareOverloadSet(FrontEnd& fe, Scope& scope, Name name, SourceLoc loc) {
    Symbol* symbol = fe.lookup.findInScope(scope, name);
    if (symbol != nullptr && symbol->kind == SymbolKind::OverloadSet) return symbol;
    return fe.lookup.declare(scope, {name, SymbolKind::OverloadSet, loc, {}});
}

void addFunctionTemplate(FrontEnd& fe, Symbol& overloads, TemplateDecl& functionTemplate) {
    getOrCreateOverloadSet(fe, overloads).templates.push(fe.arena, &functionTemplate);
}

void forEachFunction(const Symbol& overloads, FunctionRef<void(Function*)> visit) {
    for (Function* declared = overloads.functions; declared != nullptr; declared = declared->nextOverload)
        visit(declared);
    const auto* set = getDeclaration<OverloadSet>(&overloads);
    if (set == nullptr) return;
    for (Function* imported : set->importedFunctions) {
        if (!isImportHidden(overloads, imported)) visit(imported);
    }
}

void forEachTemplate(const Symbol& overloads, FunctionRef<void(TemplateDecl*)> visit) {
    const auto* set = getDeclaration<OverloadSet>(&overloads);
    if (set == nullptr) return;
    for (TemplateDecl* declared : set->templates) visit(declared);
    for (TemplateDecl* imported : set->importedTemplates) visit(imported);
}

bool hasTemplates(const Symbol& overloads) {
    const auto* set = getDeclaration<OverloadSet>(&overloads);
    return set != nullptr && (!set->templates.empty() || !set->importedTemplates.empty());
}

void importOverloads(FrontEnd& fe, Symbol& target, const Symbol& source) {
    if (&target == &source) return;
    OverloadSet& set = getOrCreateOverloadSet(fe, target);
    forEachFunction(source, makeUniqueAppender(fe, set.importedFunctions));
    forEachTemplate(source, makeUniqueAppender(fe, set.importedTemplates));
}

Symbol* mergeOverloadSets(FrontEnd& fe, Symbol* first, Symbol* second) {
    if (first == nullptr) return second;
    if (second == nullptr || first == second) return first;
    Symbol* merged = copyOverloadSet(fe, *first);
    importOverloads(fe, *merged, *second);
    return merged;
}

Symbol* removeLaterOverloads(FrontEnd& fe, Symbol* symbol) {
    if (symbol->kind != SymbolKind::OverloadSet) return symbol;
    OverloadSet visible;
    bool hasLaterOverloads = false;
    const auto addIfVisible = [&](auto* overload, auto& list, const Token* declaredAt) {
        const bool isLater = declaredAt != nullptr && declaredAt > fe.position.token;
        if (!isLater) list.push(fe.arena, overload);
        hasLaterOverloads = hasLaterOverloads || isLater;
    };
    forEachFunction(*symbol, [&](Function* function) {
        addIfVisible(function, visible.importedFunctions, getFunctionDecl(function).declaredAt);
    });
    forEachTemplate(*symbol, [&](TemplateDecl* overload) {
        addIfVisible(overload, visible.importedTemplates, overload->owner == nullptr ? overload->declaration : nullptr);
    });
    if (!hasLaterOverloads) return symbol;
    visible.isGlobal = isGlobalOverloadSet(fe, *symbol);
    Symbol* copy = createEmptyCopy(fe, *symbol);
    getOrCreateOverloadSet(fe, *copy) = visible;
    return copy;
}

bool isGlobalOverloadSet(FrontEnd& fe, const Symbol& overloads) {
    const auto* set = getDeclaration<OverloadSet>(&overloads);
    return (set != nullptr && set->isGlobal) || &overloads == fe.lookup.findInScope(fe.globalScope, overloads.name);
}

Symbol* markOverloadSetGlobal(FrontEnd& fe, Symbol* symbol) {
    if (symbol->kind != SymbolKind::OverloadSet) return symbol;
    Symbol* copy = copyOverloadSet(fe, *symbol);
    getOrCreateOverloadSet(fe, *copy).isGlobal = true;
    return copy;
}

}  // namespace shadercook::hlsl
