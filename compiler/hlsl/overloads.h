// Overload sets: the functions and function templates that a Functions symbol denotes, possibly from several scopes.
#pragma once

#include "hlsl/decl.h"

namespace shadercook::hlsl {

// The members of an overload set besides the list Symbol::functions. Most sets have none, and no OverloadSet.
struct OverloadSet {
    List<TemplateDecl*> templates{};
    List<Function*> importedFunctions{};  // From using-declarations, or merged by name lookup
    List<TemplateDecl*> importedTemplates{};
    bool isGlobal = false;  // Lookup found it in the global scope, where it overloads the intrinsics.
};

// The Functions symbol `name` of `scope`, declared if necessary. Null after reporting a conflicting declaration.
Symbol* getOrDeclareOverloadSet(FrontEnd& fe, Scope& scope, Name name, SourceLoc loc);
void addFunctionTemplate(FrontEnd& fe, Symbol& overloads, TemplateDecl& functionTemplate);

// Visits the functions declared in the set's own scope, then the imported ones that those do not hide.
void forEachFunction(const Symbol& overloads, FunctionRef<void(Function*)> visit);
void forEachTemplate(const Symbol& overloads, FunctionRef<void(TemplateDecl*)> visit);
bool hasTemplates(const Symbol& overloads);

// Adds the current members of `source` to `target`, as a using-declaration does.
void importOverloads(FrontEnd& fe, Symbol& target, const Symbol& source);
// The union of two sets, either of which may be null, as a symbol that belongs to no scope.
Symbol* mergeOverloadSets(FrontEnd& fe, Symbol* first, Symbol* second);
// The members that are declared before the current token, which are those that a template definition sees.
Symbol* removeLaterOverloads(FrontEnd& fe, Symbol* symbol);
// A copy for which isGlobalOverloadSet() is true. A symbol of another kind is returned unchanged.
Symbol* markOverloadSetGlobal(FrontEnd& fe, Symbol* symbol);
bool isGlobalOverloadSet(FrontEnd& fe, const Symbol& overloads);

}  // namespace shadercook::hlsl
