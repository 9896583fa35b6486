// Checks the descriptors and push constants that different stages of a pipeline use against each other.
//
// Each stage's resources become claims, and the stages are compared by divide and conquer: the merged claims of one
// half are joined with those of the other. That takes O(n log n) for a ray tracing pipeline of n stages.
#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <memory>
#include <unordered_set>

#include "cook/archive/binding_checks.h"
#include "cook/archive/block_layout_checks.h"
#include "cook/archive/claims.h"
#include "cook/archive/passes.h"
#include "support/text.h"

namespace shadercook::packing {

namespace {

enum ClaimKind : uint8_t {
    kDescriptorTypes,
    kResourceNames,
    kAutomaticResourceNames,
    kMemberLayouts,
    kMemberBytes,
    kClaimKindCount
};

using ResourceClaims = std::array<ClaimList, kClaimKindCount>;

// Returns a number that differs for image types that one image view cannot satisfy together.
uint32_t getImageViewType(VariableRef descriptor) {
    const reflection::Type& type = descriptor.getType();
    const uint32_t flags = type.flags & (reflection::Type::Arrayed | reflection::Type::Multisampled);
    return type.kind == reflection::TypeKind::Image ? 1U << 16 | uint32_t{type.dimension} << 8 | flags : 0;
}

// Returns whether the stage of `other` itself binds the resource `automatic` there, which makes the alias deliberate.
bool isDeclaredAlias(VariableRef automatic, VariableRef other) {
    return std::ranges::any_of(other.group->declared.variables, [&](const Variable& variable) {
        const VariableRef sibling{other.group, &variable};
        return variable.kind == VariableKind::Descriptor && variable.set == automatic.variable->set &&
               variable.slot == automatic.variable->slot && !sibling.isAutomatic() && haveSameName(automatic, sibling);
    });
}

// At least one of the two is automatic.
bool isAliasConflict(const PackContext& /*context*/, const Claim& first, const Claim& second) {
    const VariableRef a = first.owner;
    const VariableRef b = second.owner;
    if (haveSameName(a, b)) {
        const bool areUnbounded = a.variable->count == 0 && b.variable->count == 0;
        return !areUnbounded && getImageViewType(a) != getImageViewType(b);
    }
    return !isImageSamplerPair(a, b) && !isDeclaredAlias(a, b) && !isDeclaredAlias(b, a);
}

void reportAliasConflict(PackContext& context, const ClaimConflict& conflict, std::string_view pipeline) {
    const VariableRef first = conflict.first.owner;
    const VariableRef second = conflict.second.owner;
    if (!haveSameName(first, second)) return reportAutomaticAlias(context, first, second, pipeline);
    context.reportError(
        {second, formatText("in pipeline '{}', '{}' has different image types in {} and in {}, but stages "
                            "share an automatically bound resource by name",
                            pipeline, second.getLinkName(), context.describeVariant(*second.group),
                            context.describeVariant(*first.group))},
        {first, "the other declaration is here"});
}

struct ConflictRule {
    ClaimKind firstKind, secondKind;
    bool (*isConflict)(const PackContext& context, const Claim& first, const Claim& second);
    void (*report)(PackContext& context, const ClaimConflict& conflict, std::string_view pipeline);
};

// Only the first conflict between two declarations is reported, so the order is that of priority.
constexpr ConflictRule kConflictRules[] = {
    {kDescriptorTypes, kDescriptorTypes,
     [](const PackContext& context, const Claim& a, const Claim& b) {
         return haveIncompatibleTypes(context, a.owner, b.owner);
     },
     [](PackContext& context, const ClaimConflict& conflict, std::string_view pipeline) {
         reportIncompatibleTypes(context, conflict.first.owner, conflict.second.owner, pipeline);
     }},
    {kResourceNames, kAutomaticResourceNames, isAliasConflict, reportAliasConflict},
    {kAutomaticResourceNames, kResourceNames, isAliasConflict, reportAliasConflict},
    {kMemberLayouts, kMemberLayouts,
     [](const PackContext&, const Claim& a, const Claim& b) { return isMemberLayoutConflict(a, b); },
     reportMemberLayoutConflict},
    {kMemberBytes, kMemberBytes,
     [](const PackContext&, const Claim& a, const Claim& b) { return isMemberOverlapConflict(a, b); },
     reportMemberOverlapConflict},
};

class ClaimCollector {
public:
    ClaimCollector(const PackContext& context, bool mixesLanguages)
        : context_(context), mixesLanguages_(mixesLanguages) {}

    void addGroup(const UsageGroup& group) {
        typeHashes_.compute(group.declared);
        bool isInterfaceSet = false;
        for (const Variable& variable : group.declared.variables) {
            const VariableRef resource{&group, &variable};
            const bool isDescriptor = variable.kind == VariableKind::Descriptor;
            if ((!isDescriptor && variable.kind != VariableKind::PushConstants) || !resource.isUsed()) continue;
            hasher_.clear().addBytes(variable.kind).addBytes(variable.descriptor).addBytes(variable.set);
            hasher_.addBytes(variable.slot).addBytes(variable.count).addBytes(resource.isAutomatic());
            if (!visited_.insert(hasher_.add(resource.getName()).add(typeHashes_[variable.type]).value()).second)
                continue;
            if (isDescriptor) addDescriptor(resource);
            if (resource.getType().kind != reflection::TypeKind::Struct) continue;
            if (!std::exchange(isInterfaceSet, true)) members_.setInterface(group.declared);
            addBlock(resource);
        }
    }

    ResourceClaims takeClaims() {
        return {descriptorTypes_.takeList(), names_.takeList(), automaticNames_.takeList(), members_.layouts.takeList(),
                members_.byteRanges.takeList()};
    }

private:
    void addDescriptor(VariableRef descriptor) {
        const Variable& variable = *descriptor.variable;
        Claim claim{descriptor, getBindingSpace(descriptor), 0, variable.slot,
                    uint64_t{variable.slot} + descriptor.getBindingCount()};
        hasher_.clear().addBytes(variable.descriptor).addBytes(variable.count == 0);
        claim.value = hasher_.addBytes(context_.getShader(*descriptor.group).mutableDescriptors).value();
        descriptorTypes_.addClaim(claim);
        hasher_.add(descriptor.getLinkName()).add(descriptor.getName()).addBytes(descriptor.group->isHlsl());
        claim.value = hasher_.add(getImageViewType(descriptor)).value();
        names_.addClaim(claim);
        if (descriptor.isAutomatic()) automaticNames_.addClaim(claim);
    }

    void addBlock(VariableRef block) {
        if (block.variable->kind == VariableKind::PushConstants) return members_.addBlock(block, 0);
        // The views of a heap are different blocks under one name.
        if (block.isHeapView()) return;
        const auto addUnderName = [&](std::string_view name) {
            members_.addBlock(block,
                              hasher_.clear().add(getBindingSpace(block)).add(block.variable->slot).add(name).value());
        };
        addUnderName(block.getLinkName());
        if (mixesLanguages_ && block.getName() != block.getLinkName()) addUnderName(block.getName());
    }

    const PackContext& context_;
    bool mixesLanguages_;
    ClaimListBuilder descriptorTypes_, names_, automaticNames_;
    MemberClaimCollector members_;
    std::unordered_set<uint64_t> visited_;
    TypeHashes typeHashes_;
    Hasher hasher_;
};

class PipelineResourceChecker {
public:
    PipelineResourceChecker(PackContext& context, VariantPairing& pairing) : context_(context), pairing_(pairing) {
        mixesLanguages_ = std::ranges::any_of(
            context.groups, [&](const UsageGroup& group) { return group.isHlsl() != context.groups[0].isHlsl(); });
    }

    // Most pipelines have no conflict even if all variants are paired with all, which takes one pass to establish.
    void checkPipeline(const OrderedPipeline& pipeline) {
        if (pipeline.stages.size() < 2) return;
        const std::vector<uint32_t> shaders = pipeline.getShaders();
        std::vector<VariantPairing::Selection> wholeShaders;
        for (uint32_t i = 0; i < shaders.size(); ++i) wholeShaders.push_back({i, pairing_.getWholeShader(shaders[i])});
        bool hasCandidate = false;
        mergeStages(wholeShaders, [&](const ResourceClaims& first, const ResourceClaims& second) {
            forEachConflict(first, second, [&](const ConflictRule&, const ClaimConflict&) { hasCandidate = true; });
        });
        if (hasCandidate) checkPairedVariants(shaders, pipeline.name);
    }

private:
    using SharedClaims = std::shared_ptr<const ResourceClaims>;
    using Selections = std::span<const VariantPairing::Selection>;

    // Stages that have the same shared options form a class. Each class is checked within itself and against the
    // others.
    void checkPairedVariants(std::span<const uint32_t> shaders, std::string_view pipeline) {
        const OptionNames sharedOptions = pairing_.findSharedOptions(shaders);
        std::map<OptionNames, size_t> classOfOptions;
        std::vector<std::pair<OptionNames, std::vector<uint32_t>>> classes;
        for (const uint32_t shader : shaders) {
            const auto [entry, isNew] =
                classOfOptions.try_emplace(pairing_.filterOptions(shader, sharedOptions), classes.size());
            if (isNew) classes.emplace_back().first = entry->first;
            classes[entry->second].second.push_back(shader);
        }
        const auto reportConflicts = [&](const ResourceClaims& first, const ResourceClaims& second) {
            forEachConflict(first, second, [&](const ConflictRule& rule, const ClaimConflict& conflict) {
                rule.report(context_, conflict, pipeline);
            });
        };
        const auto skipComparison = [](const ResourceClaims&, const ResourceClaims&) {};
        for (auto later = classes.begin(); later != classes.end(); ++later) {
            pairing_.forEachPairing(later->second, later->first,
                                    [&](Selections stages) { mergeStages(stages, reportConflicts); });
            for (auto earlier = classes.begin(); earlier != later; ++earlier) {
                OptionNames commonOptions;
                std::ranges::set_intersection(earlier->first, later->first, std::back_inserter(commonOptions));
                std::vector<uint32_t> both = earlier->second;
                both.insert(both.end(), later->second.begin(), later->second.end());
                pairing_.forEachPairing(both, commonOptions, [&](Selections stages) {
                    const auto split =
                        std::ranges::partition_point(stages, [&](const VariantPairing::Selection& stage) {
                            return stage.shaderIndex < earlier->second.size();
                        });
                    if (split == stages.begin() || split == stages.end()) return;
                    reportConflicts(*mergeStages({stages.begin(), split}, skipComparison),
                                    *mergeStages({split, stages.end()}, skipComparison));
                });
            }
        }
    }

    // Returns the union of the stages' claims, and calls `compare` on the two operands of every merge.
    SharedClaims mergeStages(Selections stages,
                             FunctionRef<void(const ResourceClaims&, const ResourceClaims&)> compare) {
        if (stages.size() == 1) return getClaims(stages[0].groupSet);
        const SharedClaims first = mergeStages(stages.first(stages.size() / 2), compare);
        const SharedClaims second = mergeStages(stages.subspan(stages.size() / 2), compare);
        compare(*first, *second);
        const auto merged = std::make_shared<ResourceClaims>();
        for (size_t kind = 0; kind < kClaimKindCount; ++kind)
            (*merged)[kind] = mergeClaims((*first)[kind], (*second)[kind]);
        return merged;
    }

    void forEachConflict(const ResourceClaims& first, const ResourceClaims& second,
                         FunctionRef<void(const ConflictRule&, const ClaimConflict&)> visit) const {
        std::vector<ClaimConflict> conflicts;
        for (const ConflictRule& rule : kConflictRules) {
            conflicts.clear();
            const auto isConflict = [&](const Claim& a, const Claim& b) { return rule.isConflict(context_, a, b); };
            findConflicts(first[rule.firstKind], second[rule.secondKind], isConflict, conflicts);
            // Claims are sorted by hash, and messages should be in declaration order.
            std::ranges::stable_sort(conflicts, {}, [](const ClaimConflict& conflict) {
                return std::tuple(conflict.second.owner.group, conflict.second.owner.variable, conflict.second.member);
            });
            for (const ClaimConflict& conflict : conflicts) visit(rule, conflict);
        }
    }

    // The cache serves a shader that many pipelines share. It is bounded, since each variant may have its own entry.
    SharedClaims getClaims(GroupSetId groupSet) {
        constexpr size_t kMaxCachedClaims = size_t{1} << 17;
        if (const auto cached = cache_.find(groupSet); cached != cache_.end()) return cached->second;
        if (cachedClaimCount_ > kMaxCachedClaims) {
            cache_.clear();
            cachedClaimCount_ = 0;
        }
        ClaimCollector collector(context_, mixesLanguages_);
        for (const UsageGroup* group : pairing_.getGroups(groupSet)) collector.addGroup(*group);
        const auto claims = std::make_shared<const ResourceClaims>(collector.takeClaims());
        for (const ClaimList& list : *claims) cachedClaimCount_ += list.size();
        return cache_[groupSet] = claims;
    }

    PackContext& context_;
    VariantPairing& pairing_;
    bool mixesLanguages_ = false;
    std::map<GroupSetId, SharedClaims> cache_;
    size_t cachedClaimCount_ = 0;
};

}  // namespace

void checkPipelineResources(PackContext& context, VariantPairing& pairing, std::span<const OrderedPipeline> pipelines) {
    PipelineResourceChecker checker(context, pairing);
    for (const OrderedPipeline& pipeline : pipelines) checker.checkPipeline(pipeline);
}

}  // namespace shadercook::packing
