#include "optimize/slots.h"

#include <algorithm>

namespace shadercook::optimize {

void Slots::set(uint32_t slot, ir::Value value) {
    Slot& entry = slots_[slot];
    if (entry.value == value) return;
    const bool isLogged =
        entry.loggedAt >= floor_.logSize && entry.loggedAt < log_.size() && log_[entry.loggedAt].slot == slot;
    if (slot < floor_.slotCount && !isLogged) {
        entry.loggedAt = static_cast<uint32_t>(log_.size());
        log_.push_back({slot, entry.value});
    }
    entry.value = value;
}

void Slots::rollBack(SlotCheckpoint mark) {
    slots_.resize(mark.slotCount);
    for (; log_.size() > mark.logSize; log_.pop_back()) {
        if (log_.back().slot < slots_.size()) slots_[log_.back().slot].value = log_.back().value;
    }
    floor_ = mark;
}

void Slots::addEdge(Arena& arena, Join& join, ir::Value jump, uint32_t source) {
    changes_.clear();
    for (size_t index = join.start.logSize; index < log_.size(); ++index) {
        const uint32_t slot = log_[index].slot;
        if (slot < join.start.slotCount && std::exchange(slots_[slot].scratch, 0) == kUnset) {
            changes_.push_back({slot, slots_[slot].value});
        }
    }
    for (const SlotValue& change : changes_) slots_[change.slot].scratch = kUnset;
    join.edges.push(arena, {jump, source, arena.copy(changes_)});
}

std::span<SlotMerge> Slots::collectMerges(Arena& arena, const Join& join) {
    List<SlotMerge> merges;
    for (size_t edge = 0; edge < join.edges.size(); ++edge) {
        for (const SlotValue& change : join.edges[edge].changes) {
            Slot& slot = slots_[change.slot];
            if (slot.scratch == kUnset) {
                slot.scratch = static_cast<uint32_t>(merges.size());
                merges.push(arena, {change.slot, arena.allocateArray<ir::Value>(join.edges.size())});
                std::fill(merges.back().incoming.begin(), merges.back().incoming.end(), slot.value);
            }
            merges[slot.scratch].incoming[edge] = change.value;
        }
    }
    for (const SlotMerge& merge : merges) slots_[merge.slot].scratch = kUnset;
    return merges.span();
}

}  // namespace shadercook::optimize
