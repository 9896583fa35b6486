#include "cook/archive/claims.h"

#include <algorithm>
#include <iterator>

#include "support/hash.h"

namespace shadercook::packing {

namespace {

// Passes each of `claims` to `visit` with the `candidates` that start inside it, until `visit` returns true.
void scanOverlaps(const ClaimList& claims, const ClaimList& candidates, bool includesEqualStart,
                  FunctionRef<bool(const Claim& claim, const Claim& candidate)> visit) {
    const auto getStart = [](const Claim& claim) { return std::pair(claim.key, claim.begin); };
    const auto getStartAndValue = [](const Claim& claim) { return std::tuple(claim.key, claim.begin, claim.value); };
    for (const Claim& claim : claims) {
        const std::pair firstStart(claim.key, claim.begin + (includesEqualStart ? 0 : 1));
        auto next = std::ranges::lower_bound(candidates, firstStart, {}, getStart);
        while (next != candidates.end() && next->key == claim.key && next->begin < claim.end) {
            if (next->value == claim.value) {
                next = std::ranges::upper_bound(next, candidates.end(), getStartAndValue(*next), {}, getStartAndValue);
            } else if (visit(claim, *next++)) {
                break;
            }
        }
    }
}

}  // namespace

void ClaimListBuilder::addClaim(const Claim& claim) {
    const uint32_t hash = mixHash(mixHash(mixHash(mixHash(0, claim.key), claim.value), claim.begin), claim.end);
    const auto isEqual = [&](uint32_t index) { return claims_[index].getSortKey() == claim.getSortKey(); };
    if (index_.find(hash, isEqual) != IndexSet::kNotFound) return;
    index_.insert(hash, static_cast<uint32_t>(claims_.size()));
    claims_.push_back(claim);
}

ClaimList ClaimListBuilder::takeList() {
    std::ranges::sort(claims_, {}, &Claim::getSortKey);
    index_.clear();
    return std::exchange(claims_, {});
}

ClaimList mergeClaims(const ClaimList& first, const ClaimList& second) {
    ClaimList merged;
    std::ranges::set_union(first, second, std::back_inserter(merged), {}, &Claim::getSortKey, &Claim::getSortKey);
    return merged;
}

void findConflicts(const ClaimList& first, const ClaimList& second,
                   FunctionRef<bool(const Claim& first, const Claim& second)> isConflict,
                   std::vector<ClaimConflict>& conflicts) {
    const auto recordConflict = [&](const Claim& ofFirst, const Claim& ofSecond) {
        if (!isConflict(ofFirst, ofSecond)) return false;
        conflicts.push_back({ofFirst, ofSecond});
        return true;
    };
    scanOverlaps(second, first, true,
                 [&](const Claim& ofSecond, const Claim& ofFirst) { return recordConflict(ofFirst, ofSecond); });
    scanOverlaps(first, second, false, recordConflict);
}

}  // namespace shadercook::packing
