// The current SSA value of each slot of the promoted variables, with an undo log that yields the changes on each edge.
#pragma once

#include "ir/module.h"

namespace shadercook::optimize {

struct SlotValue {
    uint32_t slot;
    ir::Value value;
};

struct Edge {
    ir::Value jump;   // In the output
    uint32_t source;  // The input's instruction, to find its operand in the input's phis
    std::span<SlotValue> changes;
};

// A checkpoint. Slots added after it are out of scope there.
struct SlotCheckpoint {
    uint32_t logSize = 0;
    uint32_t slotCount = 0;
};

// The incoming edges of one block, each with its changes since `start`.
struct Join {
    SlotCheckpoint start;
    List<Edge> edges;
};

// A slot with one value for each edge of a join.
struct SlotMerge {
    uint32_t slot;
    std::span<ir::Value> incoming;
};

class Slots {
public:
    void clear() {
        slots_.clear();
        log_.clear();
        floor_ = {};
    }

    uint32_t size() const { return static_cast<uint32_t>(slots_.size()); }
    // `flags` are for the phis and selects that merge its values.
    uint32_t add(Type type, ir::Value value, ir::InstFlags flags = {}) {
        slots_.push_back({value, type, flags});
        return size() - 1;
    }
    void release(uint32_t first) { slots_.resize(first); }
    ir::Value operator[](uint32_t slot) const { return slots_[slot].value; }
    Type getType(uint32_t slot) const { return slots_[slot].type; }
    ir::InstFlags getFlags(uint32_t slot) const { return slots_[slot].flags; }
    void set(uint32_t slot, ir::Value value);
    // Bypasses the undo log: only for a slot that no join merges.
    void rebind(uint32_t slot, ir::Value value) { slots_[slot].value = value; }

    // Starts a region. When it ends, pass the earlier getFloor() to setFloor().
    SlotCheckpoint beginRegion() { return floor_ = {static_cast<uint32_t>(log_.size()), size()}; }
    SlotCheckpoint getFloor() const { return floor_; }
    void setFloor(SlotCheckpoint floor) { floor_ = floor; }
    void rollBack(SlotCheckpoint mark);
    // What rollBack() would restore.
    std::span<const SlotValue> getChangesSince(SlotCheckpoint mark) const {
        return std::span(log_).subspan(mark.logSize);
    }

    void addEdge(Arena& arena, Join& join, ir::Value jump, uint32_t source);
    // The slots that any edge changed. Call it after rolling back to the join's start.
    std::span<SlotMerge> collectMerges(Arena& arena, const Join& join);

private:
    struct Slot {
        ir::Value value;
        Type type;  // Void for one that holds a pointer to memory
        ir::InstFlags flags;
        uint32_t loggedAt = kUnset;
        uint32_t scratch = kUnset;  // kUnset between calls
    };

    std::vector<Slot> slots_;
    std::vector<SlotValue> log_;  // The undo log
    std::vector<SlotValue> changes_;
    SlotCheckpoint floor_;
};

}  // namespace shadercook::optimize
