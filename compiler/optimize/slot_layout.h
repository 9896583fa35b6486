// Scalar replacement of aggregates: how the type of a promoted variable splits into slots.
//
// A promoted variable is a range of slots, one for each vector, matrix, scalar or handle in it. An array that must stay
// in memory has one slot too, which holds a pointer to it.
#pragma once

#include "ir/module.h"

namespace shadercook::optimize {

// A pointer into a promoted variable.
struct SlotReference {
    uint32_t slot = 0;
    Type type;
    bool isIndexed = false;  // It has a dynamic index, so its arrays and matrices are in memory.
    uint8_t stepCount = 0;   // Indices into the matrix or vector in the slot
    std::array<ir::Value, 2> steps{};
};

class SlotLayout {
public:
    void reset(Context& context);

    bool isSplit(Type type, bool isIndexed) { return type.isAggregate() && countSplitSlots(type, isIndexed) != kUnset; }
    bool isSplit(const SlotReference& reference) { return isSplit(reference.type, reference.isIndexed); }
    uint32_t countSlots(Type type, bool isIndexed);
    SlotReference getPart(const SlotReference& whole, uint32_t index);

private:
    uint32_t countSplitSlots(Type type, bool isIndexed);
    std::span<uint32_t> getMemberOffsets(Type type, bool isIndexed);

    Context* context_ = nullptr;
    std::vector<std::span<uint32_t>> memberOffsets_;  // By struct, and by whether it is indexed
};

}  // namespace shadercook::optimize
