// The per-job state that all phases share. Each worker has one, and resets it between jobs.
#pragma once

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/name_table.h"
#include "shadercook/options.h"
#include "types/constants.h"
#include "types/type_table.h"

namespace shadercook {

struct Context {
    explicit Context(NameTable& sharedNames) : names(sharedNames) {}

    void reset(const Options& jobOptions) {
        options = &jobOptions;
        arena.reset();
        diags.reset(jobOptions.warnings);
        types.reset();
        constants.reset();
        variableCount = functionCount = onceCount = 0;
        componentIndices = {};
    }

    std::string getTypeName(Type type) const { return types.getName(type, options->language); }

    NameTable& names;
    const Options* options = nullptr;
    Arena arena;
    Diagnostics diags;
    TypeTable types{arena, names};
    ConstantPool constants{arena, types};

    // Variables, functions and Once nodes are numbered across all units, for side tables.
    uint32_t variableCount = 0;
    uint32_t functionCount = 0;
    uint32_t onceCount = 0;
    std::array<Expr*, 4> componentIndices{};  // Shared constant nodes for the indices 0 to 3
};

}  // namespace shadercook
