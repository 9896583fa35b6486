#include "tree/member_offsets.h"

#include <algorithm>
#include <numeric>

#include "types/layout.h"

namespace shadercook {

std::span<uint32_t> sortByOffset(Arena& arena, std::span<const Member> members) {
    const std::span<uint32_t> order = arena.allocateArray<uint32_t>(members.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](uint32_t i) { return std::pair(members[i].qualifiers.offset, i); });
    return order;
}

void reportOverlaps(Context& context, std::span<const Member> members, LayoutRule rule) {
    const Member* previous = nullptr;
    uint32_t end = 0;
    for (const uint32_t i : sortByOffset(context.arena, members)) {
        const Member& member = members[i];
        if (member.qualifiers.offset < end) {
            const bool isSameOffset = previous->qualifiers.offset == member.qualifiers.offset;
            context.diags.error(
                isSameOffset ? previous->loc : member.loc,
                "members '{}' and '{}' overlap: the first ends at offset {}, and the second starts at offset {}",
                context.names[previous->name], context.names[member.name], end, member.qualifiers.offset);
        }
        previous = &member;
        end = member.qualifiers.offset +
              getExtent(context.types, member.type, rule, member.qualifiers.flags.has(Qualifier::RowMajor)).size;
    }
}

}  // namespace shadercook
