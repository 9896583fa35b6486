// Finds the coherence, volatility, non-uniformity and precision of the tagged instructions of a random program's
// module.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "support/flags.h"

namespace shadercook::programs {

enum class AccessProperty : uint8_t { Coherent, Volatile, NonUniform, Precise, RelaxedPrecision, FullPrecision };
using AccessProperties = Flags<AccessProperty>;

// For each index tag or float tag (see qualifier_routes.h), the properties that all instructions with it have.
// Decorations and the Vulkan memory model's operands count alike.
using TaggedProperties = std::map<float, AccessProperties>;

// `module` must be valid.
TaggedProperties findTaggedProperties(std::span<const uint32_t> module);

struct LostProperty {
    float tag;
    std::string name;
};

// What `expected` has and `actual` lacks. A tag that `actual` does not have at all is dead code, and loses nothing.
std::vector<LostProperty> findLostProperties(const TaggedProperties& expected, const TaggedProperties& actual);

}  // namespace shadercook::programs
