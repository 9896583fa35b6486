#include "optimize/slot_layout.h"

#include "ir/stored_types.h"

namespace shadercook::optimize {
namespace {

constexpr uint32_t kMaxArraySlots = 128;
constexpr uint32_t kMaxStructSlots = 1024;
constexpr uint32_t kMaxHandleSlots = 1U << 14;

}  // namespace

void SlotLayout::reset(Context& context) {
    context_ = &context;
    memberOffsets_.clear();
}

// The first slot of each member, followed by the total slot count.
std::span<uint32_t> SlotLayout::getMemberOffsets(Type type, bool isIndexed) {
    const size_t key = 2 * type.getPayload() + (isIndexed ? 1 : 0);
    if (key >= memberOffsets_.size()) memberOffsets_.resize(key + 16);
    if (memberOffsets_[key].empty()) {
        const std::span<const Member> members = context_->types.getMembers(type);
        const std::span<uint32_t> offsets = context_->arena.allocateArray<uint32_t>(members.size() + 1);
        for (size_t i = 0; i < members.size(); ++i)
            offsets[i + 1] = offsets[i] + countSlots(members[i].type, isIndexed);
        memberOffsets_[key] = offsets;
    }
    return memberOffsets_[key];
}

// kUnset if the type is not split.
uint32_t SlotLayout::countSplitSlots(Type type, bool isIndexed) {
    if (!type.isAggregate()) return kUnset;
    const TypeTable& types = context_->types;
    uint64_t count = 0;
    if (type.isStruct()) {
        count = getMemberOffsets(type, isIndexed).back();
    } else {
        const ArrayInfo info = types.getArrayInfo(type);
        if (isIndexed || info.size != ArraySize::Fixed || ir::isRayQuery(types, type)) return kUnset;
        count = uint64_t{info.length} * countSlots(info.element, false);
    }
    const bool isWithinLimit = count <= (type.isStruct() ? kMaxStructSlots : kMaxArraySlots) ||
                               (count <= kMaxHandleSlots && types.containsHandles(type));
    return isWithinLimit ? static_cast<uint32_t>(count) : kUnset;
}

uint32_t SlotLayout::countSlots(Type type, bool isIndexed) {
    const uint32_t count = countSplitSlots(type, isIndexed);
    return count != kUnset ? count : 1;
}

SlotReference SlotLayout::getPart(const SlotReference& whole, uint32_t index) {
    const Type type = context_->types.getElementType(whole.type, index);
    const uint32_t offset = whole.type.isStruct() ? getMemberOffsets(whole.type, whole.isIndexed)[index]
                                                  : index * countSlots(type, whole.isIndexed);
    return {whole.slot + offset, type, whole.isIndexed};
}

}  // namespace shadercook::optimize
