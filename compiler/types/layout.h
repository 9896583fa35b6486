// Computes sizes and alignments under the buffer layout rules, and interface location counts.
#pragma once

#include "types/type_table.h"

namespace shadercook {

struct Extent {
    uint32_t size = 0;  // An unsized array has size 0.
    uint32_t alignment = 1;
};

// `type` may or may not be laid out.
Extent getExtent(TypeTable& types, Type type, LayoutRule rule, bool rowMajor = false);

// The number of input or output locations that `type` consumes.
uint32_t countLocations(const TypeTable& types, Type type);
// The type of a block member that consumes locations: without its per-view array dimension.
inline Type stripViewArray(const TypeTable& types, const Member& member) {
    return member.qualifiers.flags.has(Qualifier::PerView) ? types.getElementType(member.type) : member.type;
}

constexpr uint32_t roundUp(uint32_t value, uint32_t alignment) {
    return (value + alignment - 1) / alignment * alignment;
}

}  // namespace shadercook
