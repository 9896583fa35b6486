#include "cook/archive/variant_pairing.h"

#include <algorithm>
#include <unordered_set>

#include "cook/header/type_hashes.h"
#include "support/hash.h"
#include "support/word_writer.h"

namespace shadercook::packing {

OptionProjection::OptionProjection(const PackShader& shader, const OptionNames& options) {
    size_t stride = shader.variants.size();
    for (const PackOption& option : shader.options) {
        stride /= option.values.size();
        if (!std::ranges::binary_search(options, option.name)) continue;
        axes_.push_back({option.name, stride});
        for (const PackOption::Value& value : option.values) {
            axes_.back().valueHashes.push_back(Hasher().add(option.name).add(value.text).value());
        }
    }
}

uint64_t OptionProjection::computeKey(uint32_t variant) const {
    uint64_t key = 0;
    for (const Axis& axis : axes_) key += axis.getValueHash(variant);
    return key;
}

void OptionProjection::storeValueHashes(uint32_t variant, ValueHashes& hashes) const {
    for (const Axis& axis : axes_) hashes[axis.name] = axis.getValueHash(variant);
}

OptionNames VariantPairing::findSharedOptions(std::span<const uint32_t> shaders) const {
    OptionNames names;
    for (const uint32_t shader : shaders) {
        for (const PackOption& option : context_.input.shaders[shader].options) names.push_back(option.name);
    }
    std::ranges::sort(names);
    OptionNames shared;
    for (size_t i = 1; i < names.size(); ++i) {
        if (names[i] == names[i - 1] && (shared.empty() || shared.back() != names[i])) shared.push_back(names[i]);
    }
    return shared;
}

OptionNames VariantPairing::filterOptions(uint32_t shader, const OptionNames& options) const {
    OptionNames filtered;
    for (const PackOption& option : context_.input.shaders[shader].options) {
        if (std::ranges::binary_search(options, option.name)) filtered.push_back(option.name);
    }
    std::ranges::sort(filtered);
    return filtered;
}

void VariantPairing::forEachPairing(std::span<const uint32_t> shaders, const OptionNames& options,
                                    FunctionRef<void(std::span<const Selection>)> visit) {
    std::vector<const Partition*> partitions;
    for (const uint32_t shader : shaders) partitions.push_back(&getPartition(shader, options));
    // The largest partition is only probed, so a shader with many variants costs little in each pipeline that shares
    // it.
    const auto getClassCount = [](const Partition* partition) { return partition->classes.size(); };
    const auto largest =
        static_cast<uint32_t>(std::ranges::max_element(partitions, {}, getClassCount) - partitions.begin());

    std::unordered_map<uint64_t, size_t> bucketOfKey;
    std::vector<std::pair<uint64_t, std::vector<Selection>>> buckets;
    for (uint32_t index = 0; index < partitions.size(); ++index) {
        if (index == largest) continue;
        for (const VariantClass& variantClass : partitions[index]->classes) {
            const auto [entry, isNew] = bucketOfKey.try_emplace(variantClass.key, buckets.size());
            if (isNew) buckets.emplace_back().first = variantClass.key;
            buckets[entry->second].second.push_back({index, variantClass.groupSet});
        }
    }
    const Partition& probed = *partitions[largest];
    std::unordered_set<uint64_t> visited;
    for (auto& [key, selections] : buckets) {
        if (const auto match = probed.classOfKey.find(key); match != probed.classOfKey.end()) {
            selections.insert(std::ranges::lower_bound(selections, largest, {}, &Selection::shaderIndex),
                              {largest, probed.classes[match->second].groupSet});
        }
        const std::string_view bytes = asBytes(selections);
        if (selections.size() > 1 && visited.insert(hash64(bytes.data(), bytes.size())).second) visit(selections);
    }
}

void VariantPairing::forEachPairing(uint32_t firstShader, uint32_t secondShader,
                                    FunctionRef<void(GroupSetId, GroupSetId)> visit) {
    const uint32_t shaders[] = {firstShader, secondShader};
    forEachPairing(shaders, findSharedOptions(shaders),
                   [&](std::span<const Selection> pair) { visit(pair[0].groupSet, pair[1].groupSet); });
}

// A backtracking search that tries one variant for each assignment of values to a stage's shared options.
bool VariantPairing::findFirstPairing(std::span<format::PipelineStage> stages) {
    // Only stages that exclude nearly all of each other's variants approach this.
    constexpr size_t kMaxSearchSteps = size_t{1} << 23;
    struct Level {
        const Partition* partition;
        OptionNames boundOptions;  // Those that an earlier stage has
        const VariantsByKey* variantsByBoundKey;
        std::span<const uint32_t> untriedVariants{};
    };

    std::vector<uint32_t> shaders;
    for (const format::PipelineStage& stage : stages) shaders.push_back(stage.shader);
    const OptionNames shared = findSharedOptions(shaders);
    OptionProjection::ValueHashes valueHashes;
    std::vector<Level> levels;
    for (const uint32_t shader : shaders) {
        OptionNames options = filterOptions(shader, shared);
        Partition& partition = getPartition(shader, options);
        std::erase_if(options, [&](std::string_view name) { return valueHashes.try_emplace(name).second; });
        const VariantsByKey& index = getSubsetIndex(shader, partition, options);
        levels.push_back({&partition, std::move(options), &index});
    }
    const auto enterLevel = [&](Level& level) {
        uint64_t key = 0;
        for (const std::string_view name : level.boundOptions) key += valueHashes[name];
        const auto match = level.variantsByBoundKey->find(key);
        level.untriedVariants = {};
        if (match != level.variantsByBoundKey->end()) level.untriedVariants = match->second;
    };

    enterLevel(levels[0]);
    for (size_t depth = 0, step = 0; step < kMaxSearchSteps; ++step) {
        Level& level = levels[depth];
        if (level.untriedVariants.empty()) {
            if (depth-- == 0) return false;
            continue;
        }
        stages[depth].firstVariant = level.untriedVariants[0];
        level.partition->projection.storeValueHashes(level.untriedVariants[0], valueHashes);
        level.untriedVariants = level.untriedVariants.subspan(1);
        if (++depth == levels.size()) return true;
        enterLevel(levels[depth]);
    }
    return false;
}

VariantPairing::Partition& VariantPairing::getPartition(uint32_t shader, const OptionNames& options) {
    std::pair cacheKey(shader, options);
    if (const auto cached = partitions_.find(cacheKey); cached != partitions_.end()) return cached->second;

    Partition partition{OptionProjection(context_.input.shaders[shader], options)};
    std::vector<std::vector<uint32_t>> groupsOfClass;
    const std::span<const uint32_t> groupIndices = context_.getGroupIndices(shader);
    for (uint32_t variant = 0; variant < groupIndices.size(); ++variant) {
        if (groupIndices[variant] == PackContext::kNoGroup) continue;
        const uint64_t key = partition.projection.computeKey(variant);
        const auto [entry, isNew] = partition.classOfKey.try_emplace(key, getCount(partition.classes));
        if (isNew) {
            partition.classes.push_back({key, variant});
            groupsOfClass.emplace_back();
        }
        groupsOfClass[entry->second].push_back(groupIndices[variant]);
    }
    for (size_t i = 0; i < groupsOfClass.size(); ++i) partition.classes[i].groupSet = internGroupSet(groupsOfClass[i]);
    return partitions_.emplace(std::move(cacheKey), std::move(partition)).first->second;
}

const VariantPairing::VariantsByKey& VariantPairing::getSubsetIndex(uint32_t shader, Partition& partition,
                                                                    const OptionNames& subset) const {
    const auto [entry, isNew] = partition.subsetIndices.try_emplace(subset);
    if (!isNew) return entry->second;
    const OptionProjection projection(context_.input.shaders[shader], subset);
    for (const VariantClass& variantClass : partition.classes) {
        entry->second[projection.computeKey(variantClass.firstVariant)].push_back(variantClass.firstVariant);
    }
    return entry->second;
}

GroupSetId VariantPairing::internGroupSet(std::vector<uint32_t>& groupIndices) {
    std::ranges::sort(groupIndices);
    groupIndices.erase(std::ranges::unique(groupIndices).begin(), groupIndices.end());
    const std::string_view bytes = asBytes(groupIndices);
    const auto [id, isNew] = groupSetIds_.internHash(hash128(bytes.data(), bytes.size()));
    if (isNew) {
        std::vector<const UsageGroup*>& groups = groupSets_.emplace_back();
        for (const uint32_t index : groupIndices) groups.push_back(&context_.groups[index]);
    }
    return GroupSetId{id};
}

}  // namespace shadercook::packing
