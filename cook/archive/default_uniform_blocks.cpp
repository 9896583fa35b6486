#include "cook/archive/default_uniform_blocks.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "cook/archive/disjoint_sets.h"
#include "cook/header/type_hashes.h"

namespace shadercook::packing {

namespace {

// The layouts of one shader's default uniform block, over all its variants.
struct DefaultBlockLayouts {
    // Returns whether all the layouts of both shaders are prefixes of the longest one of `longer`.
    bool arePrefixesOf(const DefaultBlockLayouts& longer) const {
        return areNested && longer.areNested && prefixHashes.back() == longer.prefixHashes[prefixHashes.size() - 1];
    }

    std::vector<uint64_t> prefixHashes;  // Of the first 1, 2, ... members of the longest layout
    uint64_t firstMemberHash = 0;        // Of the name, in the first variant
    uint64_t layoutSetHash = 0;
    bool areNested = true;  // Every layout is a prefix of the longest.
};

DefaultBlockLayouts summarizeLayouts(const PackContext& context, uint32_t shader) {
    DefaultBlockLayouts layouts;
    std::set<std::pair<size_t, uint64_t>> lengthsAndHashes;
    TypeHashes typeHashes;
    Hasher hasher;
    std::vector<uint64_t> prefixHashes;
    for (const UsageGroup* group : context.getInterfaces(shader)) {
        for (const Variable& variable : group->declared.variables) {
            if (!isDefaultUniformBlock({group, &variable})) continue;
            const Span<reflection::Member> members = group->declared.membersOf(group->declared.types[variable.type]);
            if (lengthsAndHashes.empty())
                layouts.firstMemberHash = Hasher().add(group->declared.text(members[0].name)).value();
            typeHashes.compute(group->declared);
            prefixHashes.clear();
            uint64_t hash = 0;
            for (const reflection::Member& member : members) {
                hasher.clear().add(hash).add(group->declared.text(member.name)).add(member.offset);
                prefixHashes.push_back(hash = hasher.add(typeHashes[member.type]).value());
            }
            lengthsAndHashes.emplace(members.size(), hash);
            if (prefixHashes.size() > layouts.prefixHashes.size()) layouts.prefixHashes = prefixHashes;
        }
    }
    for (const auto& [length, hash] : lengthsAndHashes) {
        layouts.layoutSetHash += hash;
        layouts.areNested = layouts.areNested && layouts.prefixHashes[length - 1] == hash;
    }
    return layouts;
}

}  // namespace

bool isDefaultUniformBlock(VariableRef resource) {
    return resource.getName().starts_with('$') && resource.getType().kind == reflection::TypeKind::Struct &&
           resource.getType().count != 0;
}

// Blocks that start with the same member are united optimiztically. A class in which any pipeline has incompatible
// blocks is then split by exact layout.
std::vector<uint64_t> computeDefaultBlockKeys(const PackContext& context, std::span<const OrderedPipeline> pipelines) {
    const size_t shaderCount = context.input.shaders.size();
    std::vector<std::optional<DefaultBlockLayouts>> layouts(shaderCount);
    DisjointSets classes(shaderCount);
    std::vector<uint32_t> incompatibleShaders;
    for (const OrderedPipeline& pipeline : pipelines) {
        std::map<uint64_t, std::vector<uint32_t>> shadersByFirstMember;
        for (const uint32_t shader : pipeline.getShaders()) {
            if (!layouts[shader]) layouts[shader] = summarizeLayouts(context, shader);
            if (!layouts[shader]->prefixHashes.empty())
                shadersByFirstMember[layouts[shader]->firstMemberHash].push_back(shader);
        }
        for (const auto& [firstMemberHash, shaders] : shadersByFirstMember) {
            const uint32_t longest =
                std::ranges::max(shaders, {}, [&](uint32_t shader) { return layouts[shader]->prefixHashes.size(); });
            for (const uint32_t shader : shaders) {
                classes.unite(longest, shader);
                const bool isIdentical = layouts[shader]->layoutSetHash == layouts[longest]->layoutSetHash;
                if (!isIdentical && !layouts[shader]->arePrefixesOf(*layouts[longest]))
                    incompatibleShaders.push_back(shader);
            }
        }
    }
    std::vector<bool> isSplit(shaderCount);
    for (const uint32_t shader : incompatibleShaders) isSplit[classes.findRoot(shader)] = true;
    std::vector<uint64_t> keys(shaderCount);
    for (uint32_t shader = 0; shader < shaderCount; ++shader) {
        if (!layouts[shader]) continue;
        keys[shader] =
            isSplit[classes.findRoot(shader)] ? layouts[shader]->layoutSetHash : layouts[shader]->firstMemberHash;
    }
    return keys;
}

}  // namespace shadercook::packing
