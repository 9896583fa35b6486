// Metadata that the SPIR-V writer returns with a module.
#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"

namespace shadercook {

struct Variable;

enum class DecorationWordKind : uint8_t { Set, Binding, Location };

// A word that holds a set, binding or location, which the cook may patch without recompiling.
struct DecorationWord {
    const Variable* variable;  // One of Program::globals
    DecorationWordKind kind;
    uint32_t index;  // A word offset in the module. A block has one for each member with its own location.
};

struct ModuleMetadata {
    List<DecorationWord> decorationWords;
    std::span<bool> isUsed;  // By Variable::id: whether the module's code refers to it
};

}  // namespace shadercook
