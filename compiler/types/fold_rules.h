// The rule tables' entry points and bit helpers, internal to constant folding.
#pragma once

#include <algorithm>
#include <array>

#include "types/constants.h"

namespace shadercook {

using Components = std::array<uint64_t, kMaxComponents>;

// Folds a component-wise instruction. A scalar operand is splat.
ConstId foldComponentwise(ConstantPool& constants, Opcode opcode, Type result, std::span<const ConstId> operands);
// Folds a linear algebra or geometric instruction.
ConstId foldGeometric(ConstantPool& constants, Opcode opcode, Type result, std::span<const ConstId> operands);

template <class Rule, size_t Count> constexpr std::array<Rule, Count> sortByOpcode(const Rule (&rules)[Count]) {
    std::array<Rule, Count> sorted = std::to_array(rules);
    std::sort(sorted.begin(), sorted.end(), [](const Rule& a, const Rule& b) { return a.opcode < b.opcode; });
    return sorted;
}

template <class Rule, size_t Count> const Rule* findRule(const std::array<Rule, Count>& sorted, Opcode opcode) {
    const auto found = std::lower_bound(sorted.begin(), sorted.end(), opcode,
                                        [](const Rule& rule, Opcode key) { return rule.opcode < key; });
    return found != sorted.end() && found->opcode == opcode ? &*found : nullptr;
}

constexpr uint64_t maskLowBits(uint64_t value, uint64_t count) {
    return count >= 64 ? value : value & ((uint64_t{1} << count) - 1);
}

constexpr int64_t signExtend(uint64_t value, uint64_t count) {
    return count == 0 ? 0 : static_cast<int64_t>(value << (64 - count)) >> (64 - count);
}

}  // namespace shadercook
