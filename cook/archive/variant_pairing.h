// Finds which variants of a pipeline's stages pair up: those that give equal values to the options that they share.
//
// A shader's variants are partitioned once per set of shared options, and the partition is reused by every pipeline.
// Pairings are then enumerated per class of the partition, never per pair of variants.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cook/archive/hash_interner.h"
#include "cook/archive/pack_context.h"
#include "support/function_ref.h"

namespace shadercook::packing {

using OptionNames = std::vector<std::string_view>;  // Sorted

// Identifies an interned set of usage groups of one shader.
enum class GroupSetId : uint32_t {};

// Hashes the values that a variant gives to a subset of its shader's options. The key does not depend on the order of
// the options or of their values, so it is comparable between shaders.
class OptionProjection {
public:
    using ValueHashes = std::unordered_map<std::string_view, uint64_t>;  // By option name

    OptionProjection(const PackShader& shader, const OptionNames& options);

    uint64_t computeKey(uint32_t variant) const;
    void storeValueHashes(uint32_t variant, ValueHashes& hashes) const;

private:
    struct Axis {
        uint64_t getValueHash(uint32_t variant) const { return valueHashes[variant / stride % valueHashes.size()]; }

        std::string_view name;
        size_t stride = 1;
        std::vector<uint64_t> valueHashes{};
    };

    std::vector<Axis> axes_;
};

class VariantPairing {
public:
    // The usage groups that one shader has for one assignment of values to the shared options.
    struct Selection {
        uint32_t shaderIndex;  // Into the `shaders` argument of forEachPairing()
        GroupSetId groupSet;
    };

    explicit VariantPairing(const PackContext& context) : context_(context) {}

    // Returns the options that at least two of `shaders` have.
    OptionNames findSharedOptions(std::span<const uint32_t> shaders) const;
    // Returns those of `options` that `shader` has.
    OptionNames filterOptions(uint32_t shader, const OptionNames& options) const;

    // For each assignment of values to `options` that at least two of `shaders` have, visits their selections in order.
    // Equal lists of selections are visited once. Every shader must have every option.
    void forEachPairing(std::span<const uint32_t> shaders, const OptionNames& options,
                        FunctionRef<void(std::span<const Selection>)> visit);
    // The same for two shaders and all the options that they share.
    void forEachPairing(uint32_t firstShader, uint32_t secondShader, FunctionRef<void(GroupSetId, GroupSetId)> visit);
    // Sets each stage's firstVariant to that of the lexicographically first pairing. Returns false if there is none.
    bool findFirstPairing(std::span<format::PipelineStage> stages);

    GroupSetId getWholeShader(uint32_t shader) { return getPartition(shader, {}).classes[0].groupSet; }
    std::span<const UsageGroup* const> getGroups(GroupSetId id) const { return groupSets_[static_cast<size_t>(id)]; }

private:
    struct VariantClass {
        uint64_t key;
        uint32_t firstVariant;
        GroupSetId groupSet{};
    };

    using VariantsByKey = std::unordered_map<uint64_t, std::vector<uint32_t>>;

    struct Partition {
        OptionProjection projection;
        std::vector<VariantClass> classes{};  // Ordered by firstVariant
        std::unordered_map<uint64_t, uint32_t> classOfKey{};
        // The classes' first variants, keyed by a subset of the options.
        std::map<OptionNames, VariantsByKey> subsetIndices{};
    };

    Partition& getPartition(uint32_t shader, const OptionNames& options);
    const VariantsByKey& getSubsetIndex(uint32_t shader, Partition& partition, const OptionNames& subset) const;
    GroupSetId internGroupSet(std::vector<uint32_t>& groupIndices);

    const PackContext& context_;
    std::map<std::pair<uint32_t, OptionNames>, Partition> partitions_;
    HashInterner groupSetIds_{0};
    std::deque<std::vector<const UsageGroup*>> groupSets_;
};

}  // namespace shadercook::packing
