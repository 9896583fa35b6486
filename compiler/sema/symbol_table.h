// The scoped symbol table. Each name maps directly to its innermost binding, so lookup takes constant time.
#pragma once

#include <utility>
#include <vector>

#include "base/name_table.h"
#include "tree/tree.h"

namespace shadercook::hlsl {
struct SymbolData;
}

namespace shadercook::sema {

enum class SymbolKind : uint8_t {
    Error,  // Already diagnosed
    Variable,
    BlockMember,  // `member` of `variable`, a block without an instance name
    OverloadSet,  // A list linked by Function::nextOverload
    Type,
    Other,  // Language-specific: a namespace, template, enumerator or block name
};

struct Symbol {
    Name name = Name::None;
    SymbolKind kind = SymbolKind::Error;
    SourceLoc loc = SourceLoc::None;
    Type type;
    uint32_t member = 0;
    Variable* variable = nullptr;
    Function* functions = nullptr;
    hlsl::SymbolData* frontEndData = nullptr;

    // Set by SymbolTable::bind()
    uint32_t depth = 0;
    Symbol* shadowed = nullptr;
};

class SymbolTable {
public:
    // Leaves an empty global scope.
    void reset();
    void pushScope() { scopeStarts_.push_back(locals_.size()); }
    void popScope() {
        unbindTo(scopeStarts_.back());
        scopeStarts_.pop_back();
    }
    // 0 in the global scope.
    uint32_t getDepth() const { return static_cast<uint32_t>(scopeStarts_.size() - hidden_.scopeCount); }

    Symbol* find(Name name) {
        const Entry entry = entries_[name];
        return entry.local > hidden_.localCount ? locals_[entry.local - 1].symbol : entry.global;
    }
    Symbol* findLocal(Name name) {
        Symbol* symbol = find(name);
        return symbol != nullptr && symbol->depth == getDepth() ? symbol : nullptr;
    }
    // Shadows any previous symbol with that name until the current scope ends.
    void bind(Symbol* symbol);

    // Hides every scope but the global one until restore(), so that a template can be instantiated in the middle of a
    // function body. Both take constant time.
    struct Suspended {
        size_t localCount = 0;
        size_t scopeCount = 0;
    };
    Suspended suspend() { return std::exchange(hidden_, {locals_.size(), scopeStarts_.size()}); }
    void restore(const Suspended& suspended) {
        while (getDepth() != 0) popScope();
        hidden_ = suspended;
    }

    template <class Visit> void forEachName(Visit visit) const {
        for (const Name name : globalNames_) visit(name);
        for (size_t i = hidden_.localCount; i < locals_.size(); ++i) visit(locals_[i].name);
    }

private:
    struct Entry {
        Symbol* global = nullptr;
        uint32_t local = 0;  // The innermost binding's index in locals_, plus one; 0 if there is none
    };
    // reset() must not read `symbol`, which was freed with the previous job's arena.
    struct Binding {
        Symbol* symbol;
        Name name;
        uint32_t previousLocal;
    };

    void unbindTo(size_t count) {
        for (; locals_.size() > count; locals_.pop_back())
            entries_[locals_.back().name].local = locals_.back().previousLocal;
    }

    NameMap<Entry> entries_;
    std::vector<Name> globalNames_;
    std::vector<Binding> locals_;
    std::vector<size_t> scopeStarts_;  // For each open scope, the size of locals_ at its start
    Suspended hidden_;
};

class ScopeGuard {
public:
    explicit ScopeGuard(SymbolTable& scopes) : scopes_(scopes) { scopes_.pushScope(); }
    ScopeGuard(const ScopeGuard&) = delete;
    ScopeGuard& operator=(const ScopeGuard&) = delete;
    ~ScopeGuard() { scopes_.popScope(); }

private:
    SymbolTable& scopes_;
};

}  // namespace shadercook::sema
