// The module table of an archive: compiled modules with their assigned slots patched in, deduplicated.
//
// Only references are kept in memory. The modules are read and patched on demand, one batch per thread.
#pragma once

#include "cook/archive/pack.h"

namespace shadercook::packing {

class ModuleTable {
public:
    explicit ModuleTable(const PackInput& input) : input_(input) { references_.reserve(input.compiled.size()); }

    // `interfaceOffset` locates the interface with the assigned slots in the index's data; kNone disables patching.
    uint32_t addModule(uint32_t compiled, uint32_t interfaceOffset);
    // Keeps the first of each set of equal modules. Returns the new index of every added module.
    std::vector<uint32_t> deduplicate(const uint32_t* data, platform::ParallelExecutor& executor);

    const std::vector<format::StoredModule>& getRecords() const { return records_; }
    // Overwrites `bytes` with the concatenation of `modules`.
    void readModules(format::Range modules, const uint32_t* data, std::string& bytes) const;

private:
    struct ModuleRef {
        uint32_t compiled;
        uint32_t interfaceOffset;
    };
    using Visit = FunctionRef<void(uint32_t reference, std::string_view bytes)>;

    void visitPatched(std::span<const ModuleRef> references, const uint32_t* data, Visit visit) const;

    const PackInput& input_;
    std::vector<ModuleRef> references_;
    std::vector<format::StoredModule> records_;
};

}  // namespace shadercook::packing
