#include "hlsl/dependent_types.h"

#include <algorithm>

#include "hlsl/front_end.h"
#include "support/hash.h"

namespace shadercook::hlsl {

uint32_t hashTemplateArguments(uint32_t seed, TemplateArguments arguments) {
    for (const TemplateArgument& argument : arguments) {
        seed = mixHash(seed, argument.isValue ? static_cast<uint64_t>(argument.value) : argument.type.getBits());
        seed = mixHash(
            seed, reinterpret_cast<uintptr_t>(argument.dependent) ^ reinterpret_cast<uintptr_t>(argument.templateDecl));
    }
    return seed;
}

void DependentTypeTable::clear() {
    nodes_.clear();
    index_.clear();
    deductionCount_ = 0;
}

TemplateArgument DependentTypeTable::getOrCreate(FrontEnd& fe, DependentType node) {
    const uint32_t seed =
        mixHash(mixHash(static_cast<uint32_t>(node.kind), node.index), static_cast<uint32_t>(node.name));
    const uint32_t hash = hashTemplateArguments(seed, node.operands);
    const uint32_t existing = index_.find(hash, [&](uint32_t candidate) {
        const DependentType& other = *nodes_[candidate];
        return other.kind == node.kind && other.index == node.index && other.name == node.name &&
               std::ranges::equal(other.operands, node.operands);
    });
    if (existing != IndexSet::kNotFound) return {.type = kVoid, .dependent = nodes_[existing]};

    node.operands = fe.arena.copy(node.operands);
    node.hasNonDeducedContext = node.isNonDeduced();
    if (node.kind == DependentKind::Parameter)
        node.usedParameters = node.deducibleParameters = getParameterBit(node.index);
    for (const TemplateArgument& operand : node.operands) {
        if (operand.dependent == nullptr) continue;
        node.usedParameters |= operand.dependent->usedParameters;
        if (!node.isNonDeduced()) node.deducibleParameters |= operand.dependent->deducibleParameters;
        node.hasNonDeducedContext = node.hasNonDeducedContext || operand.dependent->hasNonDeducedContext;
        node.depth = std::max(node.depth, operand.dependent->depth + 1);
    }
    if (node.depth > limits::kMaxNestingDepth)
        throw LimitExceeded{"levels of nesting", limits::kMaxNestingDepth, fe.peek().loc};
    index_.insert(hash, static_cast<uint32_t>(nodes_.size()));
    nodes_.push_back(fe.arena.create<DependentType>(node));
    return {.type = kVoid, .dependent = nodes_.back()};
}

}  // namespace shadercook::hlsl
