#include "sema/symbol_table.h"

namespace shadercook::sema {

void SymbolTable::reset() {
    unbindTo(0);
    for (const Name name : globalNames_) entries_[name].global = nullptr;
    globalNames_.clear();
    scopeStarts_.clear();
    hidden_ = {};
}

void SymbolTable::bind(Symbol* symbol) {
    symbol->depth = getDepth();
    symbol->shadowed = find(symbol->name);
    Entry& entry = entries_[symbol->name];
    if (symbol->depth != 0) {
        locals_.push_back({symbol, symbol->name, entry.local});
        entry.local = static_cast<uint32_t>(locals_.size());
        return;
    }
    // Any locals with this name are suspended. Those that shadowed the previous global now shadow this one.
    for (uint32_t local = entry.local; local != 0; local = locals_[local - 1].previousLocal) {
        Symbol*& shadowed = locals_[local - 1].symbol->shadowed;
        if (shadowed == entry.global) shadowed = symbol;
    }
    if (std::exchange(entry.global, symbol) == nullptr) globalNames_.push_back(symbol->name);
}

}  // namespace shadercook::sema
