// Compares the layouts of a block in two stages, at every level of struct nesting.
//
// A stage may omit members, and may declare an array with another length. A member that both stages declare must have
// the same offset and type, and members with different names must not overlap.
#pragma once

#include <string_view>
#include <vector>

#include "cook/archive/claims.h"
#include "cook/header/type_hashes.h"

namespace shadercook::packing {

class MemberClaimCollector {
public:
    // Must precede addBlock() for the variables of `declared`.
    void setInterface(const reflection::Interface& declared);
    // Blocks are compared with each other if their `blockKey`s are equal.
    void addBlock(VariableRef block, uint64_t blockKey);

    ClaimListBuilder layouts;     // A member's name maps to its offset and type.
    ClaimListBuilder byteRanges;  // A member's bytes map to its name.

private:
    void addMembers(VariableRef block, uint32_t typeIndex, uint64_t structKey);

    // Indexed by type.
    std::vector<uint64_t> storageHashes_;  // Ignoring array lengths and struct members
    std::vector<uint64_t> unpaddedSizes_;
    Hasher hasher_;
};

bool isMemberLayoutConflict(const Claim& first, const Claim& second);
bool isMemberOverlapConflict(const Claim& first, const Claim& second);

void reportMemberLayoutConflict(PackContext& context, const ClaimConflict& conflict, std::string_view pipeline);
void reportMemberOverlapConflict(PackContext& context, const ClaimConflict& conflict, std::string_view pipeline);

}  // namespace shadercook::packing
