#include "cook/archive/block_layout_checks.h"

#include <algorithm>
#include <bit>

#include "cook/archive/binding_checks.h"
#include "cook/header/type_names.h"
#include "support/text.h"

namespace shadercook::packing {

namespace {

using reflection::Interface;
using reflection::TypeKind;

const reflection::Member& getMember(const Claim& claim) { return claim.owner.group->declared.members[claim.member]; }

// A pointer is compatible with any type, since a stage may declare a buffer address as an integer.
bool haveSameStorage(const Interface& firstInterface, uint32_t firstType, const Interface& secondInterface,
                     uint32_t secondType) {
    const reflection::Type& a = firstInterface.types[firstType];
    const reflection::Type& b = secondInterface.types[secondType];
    if (a.kind != b.kind) return a.kind == TypeKind::Pointer || b.kind == TypeKind::Pointer;
    if (a.kind == TypeKind::Array)
        return a.stride == b.stride && haveSameStorage(firstInterface, a.first, secondInterface, b.first);
    return a.kind != TypeKind::Numeric || NumericLayout(firstInterface, a) == NumericLayout(secondInterface, b);
}

// All stages read one range of push constants, whatever they name their blocks.
bool shareMemory(VariableRef first, VariableRef second) {
    return first.variable->kind == VariableKind::PushConstants || haveSameName(first, second);
}

// Returns for example "member 'color' of 'Light' in block 'Scene'".
std::string describeMember(const Claim& claim) {
    const Interface& declared = claim.owner.group->declared;
    std::string text = formatText("member '{}' of ", declared.text(getMember(claim).name));
    if (claim.structType != claim.owner.variable->type)
        appendText(text, "'{}' in ", declared.text(declared.types[claim.structType].name));
    return text + formatText("block '{}'", claim.owner.getLinkName());
}

// Returns for example "'float4' at offset 16 in 'lit'".
std::string describeLayout(const PackContext& context, const Claim& claim) {
    const Interface& declared = claim.owner.group->declared;
    const reflection::Member& member = getMember(claim);
    const reflection::Type& type = declared.types[member.type];
    const bool isRowMajor = type.kind == TypeKind::Numeric && NumericLayout(declared, type).isRowMajor;
    std::string text = formatText("{}'{}'", isRowMajor ? "row-major " : "", formatTypeName(declared, member.type));
    if (type.stride != 0) appendText(text, " with stride {}", type.stride);
    return text + formatText(" at offset {} in {}", member.offset, context.describeVariant(*claim.owner.group));
}

// Push constant blocks with different names may reinterpret each other's bytes on purpose, so that is only a warning.
void reportMemberConflict(PackContext& context, const ClaimConflict& conflict, std::string text) {
    const VariableRef first = conflict.first.owner;
    LocatedMessage message{conflict.second.owner, std::move(text)};
    LocatedMessage note{first, formatText("the other declaration, of block '{}', is here", first.getLinkName())};
    if (haveSameName(first, conflict.second.owner)) return context.reportError(std::move(message), std::move(note));
    context.reportWarning(PackWarning::PushConstantOverlap, std::move(message), std::move(note));
}

}  // namespace

// Sizes exclude trailing padding, into which HLSL's layouts may pack the next member.
void MemberClaimCollector::setInterface(const Interface& declared) {
    storageHashes_.clear();
    unpaddedSizes_.clear();
    for (const reflection::Type& type : declared.types) {
        uint64_t size = type.size;
        hasher_.clear().addBytes(type.kind);
        if (type.kind == TypeKind::Numeric) {
            const NumericLayout number(declared, type);
            hasher_.add(std::bit_cast<uint64_t>(number));
            size = uint64_t{number.stride} * (number.vectorCount - 1U) +
                   uint64_t{number.componentCount} * sizeOf(number.scalar);
        } else if (type.kind == TypeKind::Array) {
            hasher_.add(type.stride).add(storageHashes_[type.first]);
            size = type.count == 0 ? UINT32_MAX : uint64_t{type.stride} * (type.count - 1) + unpaddedSizes_[type.first];
        } else if (type.kind == TypeKind::Struct) {
            size = 0;
            for (const reflection::Member& member : declared.membersOf(type))
                size = std::max(size, member.offset + unpaddedSizes_[member.type]);
        }
        storageHashes_.push_back(hasher_.value());
        unpaddedSizes_.push_back(size);
    }
}

void MemberClaimCollector::addBlock(VariableRef block, uint64_t blockKey) {
    addMembers(block, block.variable->type, blockKey);
}

void MemberClaimCollector::addMembers(VariableRef block, uint32_t typeIndex, uint64_t structKey) {
    const Interface& declared = block.group->declared;
    while (declared.types[typeIndex].kind == TypeKind::Array) typeIndex = declared.types[typeIndex].first;
    const reflection::Type& type = declared.types[typeIndex];
    if (type.kind != TypeKind::Struct) return;
    for (uint32_t index = type.first; index < type.first + type.count; ++index) {
        const reflection::Member& member = declared.members[index];
        const uint64_t memberKey = hasher_.clear().add(structKey).add(declared.text(member.name)).value();
        const uint64_t end = member.offset + unpaddedSizes_[member.type];
        layouts.addClaim({block, memberKey, storageHashes_[member.type] + member.offset, 0, 1, typeIndex, index});
        if (end != member.offset)
            byteRanges.addClaim({block, structKey, memberKey, member.offset, end, typeIndex, index});
        addMembers(block, member.type, memberKey);
    }
}

bool isMemberLayoutConflict(const Claim& first, const Claim& second) {
    const reflection::Member& a = getMember(first);
    const reflection::Member& b = getMember(second);
    return shareMemory(first.owner, second.owner) &&
           (a.offset != b.offset ||
            !haveSameStorage(first.owner.group->declared, a.type, second.owner.group->declared, b.type));
}

bool isMemberOverlapConflict(const Claim& first, const Claim& second) { return shareMemory(first.owner, second.owner); }

void reportMemberLayoutConflict(PackContext& context, const ClaimConflict& conflict, std::string_view pipeline) {
    reportMemberConflict(context, conflict,
                         formatText("in pipeline '{}', {} is {}, but {}", pipeline, describeMember(conflict.second),
                                    describeLayout(context, conflict.second), describeLayout(context, conflict.first)));
}

void reportMemberOverlapConflict(PackContext& context, const ClaimConflict& conflict, std::string_view pipeline) {
    reportMemberConflict(context, conflict,
                         formatText("in pipeline '{}', {} ({}) overlaps {} ({})", pipeline,
                                    describeMember(conflict.second), describeLayout(context, conflict.second),
                                    describeMember(conflict.first), describeLayout(context, conflict.first)));
}

}  // namespace shadercook::packing
