// Name lookup by the rules of C++: block scopes, enclosing structs and namespaces, then the global scope.
//
// Locals and globals are bound in sema::Scopes. NameLookup holds the members of every other Scope. A template is parsed
// when it is instantiated, so lookup from a template skips what namespaces declare after the current token.
#pragma once

#include <optional>

#include "hlsl/keywords.h"
#include "support/index_set.h"

namespace shadercook::hlsl {

// A parsed name, with its qualifier and template arguments, and what it resolves to.
struct LookupResult {
    Name name = Name::None;
    SourceRange range{};
    Scope* qualifier = nullptr;
    Symbol* symbol = nullptr;
    IdentifierInfo builtin{IdentifierKind::None};  // The built-in meaning, if `symbol` is null
    bool isType = false;
    TypeSpec type{};
    std::optional<TemplateArguments> arguments{};  // The explicit template arguments of a function
};

enum class LookupKind : uint8_t {
    Ordinary,
    NestedNameSpecifier,  // Before '::', where only namespaces, types and type templates are considered
};

// The declaration of a symbol for which lookup found two different entities. The user of the name reports it.
struct AmbiguousLookup {
    const Symbol* first;
    const Symbol* second;
};

class NameLookup {
public:
    explicit NameLookup(FrontEnd& frontEnd) : fe_(frontEnd) {}
    // Starts a translation unit.
    void reset();

    Symbol* findUnqualified(Name name, LookupKind kind = LookupKind::Ordinary);
    // Searches `scope`, its bases and the namespaces that it nominates, but not the enclosing scopes.
    Symbol* findQualified(const Scope& scope, Name name, LookupKind kind = LookupKind::Ordinary);
    // Searches only the declarations of `scope` itself.
    Symbol* findInScope(const Scope& scope, Name name);
    // Searches the scope that declare(symbol) would add to.
    Symbol* findInCurrentScope(Name name);
    // Argument-dependent lookup.
    Symbol* findAssociatedFunctions(Name name, Exprs arguments);
    // Whether an enclosing struct has a member `name`, which disables argument-dependent lookup.
    bool isMemberName(Name name);
    // The members of a struct or enum type; null for any other type.
    Scope* getMemberScope(Type type) const;
    void suggestNames(TypoCorrector& suggester) const;

    // Both report a redeclaration and return null for it.
    Symbol* declare(const Symbol& symbol);
    Symbol* declare(Scope& scope, const Symbol& symbol);
    void addUsingDirective(Scope& nominated, SourceLoc loc);
    void addUsingDeclaration(const Symbol& target, Name name, SourceLoc loc);
    void setEnumScope(Type type, Scope* scope);

    // The last parsed name of several tokens. Without it, lookahead is exponential in the nesting of template-ids.
    struct CachedName {
        const Token* first = nullptr;
        const Scope* scope = nullptr;
        sema::Parser::Position end{};
        LookupResult result{};
    };
    const CachedName* findCachedName(const Token* first, const Scope* scope) const {
        return cachedName_.first == first && cachedName_.scope == scope ? &cachedName_ : nullptr;
    }
    void cacheName(const CachedName& name) { cachedName_ = name; }

private:
    struct Entry {
        const Scope* scope;
        Symbol* symbol;
        const Token* declaredAt;
    };

    const Entry* findEntry(const Scope& scope, Name name) const;
    bool isDeclaredLater(const Scope& scope, Name name) const;
    Symbol* findVisible(const Scope& scope, Name name, LookupKind kind, bool searchesDependentBases);
    Symbol* findNominated(const Scope& scope, Name name, LookupKind kind);
    Symbol* mergeResults(Symbol* first, Symbol* second, bool fromBases = false);
    Symbol* declareHidingPair(Symbol* previous, Symbol symbol);

    void beginSearch();
    void enqueueScope(Scope* scope);
    void enqueueNominated(const Scope& scope);

    FrontEnd& fe_;
    std::vector<Entry> entries_;
    IndexSet entryIndex_;
    std::vector<Scope*> enumScopes_;  // Indexed by Type::getEnumNumber()
    std::vector<Scope*> worklist_;    // The scopes that the current search has reached
    uint32_t searchId_ = 0;
    Name blockDirectiveName_ = Name::None;  // Block-scope using-directives are bound to it, so they end with the block.
    CachedName cachedName_;
};

// Hides every block scope during its lifetime.
class HiddenBlockScopes {
public:
    explicit HiddenBlockScopes(sema::SymbolTable& scopes) : scopes_(scopes), suspended_(scopes.suspend()) {}
    HiddenBlockScopes(const HiddenBlockScopes&) = delete;
    HiddenBlockScopes& operator=(const HiddenBlockScopes&) = delete;
    ~HiddenBlockScopes() { scopes_.restore(suspended_); }

private:
    sema::SymbolTable& scopes_;
    sema::SymbolTable::Suspended suspended_;
};

// ---- Symbols
Symbol makeSymbol(FrontEnd& fe, Name name, SourceLoc loc, SymbolData data);
Symbol makeVariableSymbol(Name name, Variable* variable);
Symbol makeTypeSymbol(FrontEnd& fe, Name name, SourceLoc loc, const TypeSpec& spec);
Symbol makeConstantSymbol(FrontEnd& fe, Name name, SourceLoc loc, Expr* value);
// `symbol` if it is a type, else the first type that it hides, else null.
Symbol* findHiddenType(Symbol* symbol);

// ---- Scopes
// A new scope whose parent is the current one.
Scope makeInnerScope(const FrontEnd& fe);
// `name` qualified with the enclosing namespaces, as linking and reflection identify it.
Name getQualifiedName(FrontEnd& fe, Name name);

// ---- Syntax (name_syntax.cpp)
// Parses and resolves a name. The caller reports an undeclared last component.
LookupResult parseName(FrontEnd& fe);
// The steps of parseName(). The first parses and looks up an identifier in `named.qualifier`; the name starts at
// `first`.
void parseNameComponent(FrontEnd& fe, LookupResult& named, SourceLoc first);
// Parses any template arguments of the component, and resolves it.
void parseNameSuffix(FrontEnd& fe, LookupResult& named);
// At '::', makes the component the qualifier of the next. Throws SyntaxError if it is not a scope.
void enterNestedName(FrontEnd& fe, LookupResult& named);
void setNamedSymbol(FrontEnd& fe, LookupResult& named, Symbol* symbol);
// The struct, alias or variable template that `named` denotes if a '<' follows; else null.
TemplateDecl* getNamedTemplate(FrontEnd& fe, const LookupResult& named);
bool atTemplateArgumentList(FrontEnd& fe, const LookupResult& named);
// Parses an identifier or an operator-function-id.
Name parseUnqualifiedName(FrontEnd& fe);
Name getOperatorName(FrontEnd& fe, std::string_view spelling);
// The namespace, struct or enum that `named` denotes, or null. Instantiates a struct template specialization.
Scope* getNamedScope(FrontEnd& fe, const LookupResult& named);
// Returns `symbol`, or an Error symbol after reporting that it is ambiguous.
Symbol* checkUnambiguous(FrontEnd& fe, Symbol* symbol, SourceRange range);
// Reports that `named` is undeclared, or is not an `expectedKind` such as "type".
Expr* reportUnresolvedName(FrontEnd& fe, const LookupResult& named, std::string_view expectedKind);

}  // namespace shadercook::hlsl
