// Checks block members that have explicit offsets.
#pragma once

#include "tree/context.h"

namespace shadercook {

// Returns the indices of the members with an offset, sorted by it, then the others in declaration order.
std::span<uint32_t> sortByOffset(Arena& arena, std::span<const Member> members);
// Every member must have an offset.
void reportOverlaps(Context& context, std::span<const Member> members, LayoutRule rule);

}  // namespace shadercook
