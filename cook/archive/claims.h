// Sorted lists of interval claims, with which the stages of a pipeline are compared by a join instead of pairwise.
//
// A claim states that a variable gives `value` to the interval [begin, end) of the space `key`: for example, that bytes
// 16 to 32 of a block are the member 'color'. Claims that overlap with different values are candidates for a conflict.
#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "cook/archive/pack_context.h"
#include "support/function_ref.h"
#include "support/index_set.h"

namespace shadercook::packing {

struct Claim {
    // Claims with equal sort keys are interchangeable, whichever variable makes them.
    auto getSortKey() const { return std::tuple(key, begin, value, end); }

    VariableRef owner;
    uint64_t key = 0;
    uint64_t value = 0;
    uint64_t begin = 0;
    uint64_t end = 1;
    // For a claim about a member: indices into the owner's Interface::types and Interface::members.
    uint32_t structType = 0;
    uint32_t member = 0;
};

using ClaimList = std::vector<Claim>;  // Sorted and unique by sort key

class ClaimListBuilder {
public:
    void addClaim(const Claim& claim);
    ClaimList takeList();

private:
    ClaimList claims_;
    IndexSet index_;
};

ClaimList mergeClaims(const ClaimList& first, const ClaimList& second);

struct ClaimConflict {
    Claim first, second;
};

// Appends the candidates that `isConflict` confirms, at most one for each claim of either list.
void findConflicts(const ClaimList& first, const ClaimList& second,
                   FunctionRef<bool(const Claim& first, const Claim& second)> isConflict,
                   std::vector<ClaimConflict>& conflicts);

}  // namespace shadercook::packing
