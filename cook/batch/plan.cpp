#include "cook/batch/plan.h"

#include <algorithm>
#include <unordered_map>

#include "cook/batch/build_options.h"

namespace shadercook::batch {

namespace {

using Kind = DirtyReason::Kind;

// Adjacent variants share a shard, since they most often share a module. Small shaders are dealt round-robin.
uint32_t selectShard(size_t shader, uint32_t variant, uint32_t gridSize, uint32_t shardCount) {
    return static_cast<uint32_t>((shader + uint64_t{variant} * shardCount / gridSize) % shardCount) + 1;
}

class Planner {
public:
    Planner(const Request& request, const std::vector<bool>& changed, BuildState& buildState)
        : request_(request), buildState_(buildState), previousShaders_(std::move(buildState.shaders)) {
        buildState.shaders.clear();
        for (const ShaderState& shader : previousShaders_) previousByName_.emplace(shader.name, &shader);
        for (uint32_t set = 0; set < buildState.inputSets.size(); ++set) {
            const std::vector<uint32_t>& inputs = buildState.inputSets[set].inputs;
            const auto found = std::ranges::find_if(inputs, [&](uint32_t input) { return changed[input]; });
            changedInputBySet_.push_back(found == inputs.end() ? kNone : *found);
        }
    }

    void addShader(const manifests::Shader& shader, Plan& plan) {
        const size_t index = buildState_.shaders.size();
        const uint32_t gridSize = shader.getGridSize();
        const Hash128 key = plan.keys.emplace_back(computeShaderKeys(shader, request_, scratch_)).settingsKey;
        ShaderState& current = buildState_.shaders.emplace_back(ShaderState{shader.name, key});
        for (const manifests::Option& option : shader.options) {
            current.options.push_back({option.name, static_cast<uint32_t>(option.values.size())});
        }
        current.variants.assign(gridSize, ShaderState::kDirty);
        if (request_.explain) plan.reasons.emplace_back(gridSize);

        const auto found = previousByName_.find(shader.name);
        const ShaderState* previous = found == previousByName_.end() ? nullptr : found->second;
        const bool isComparable = previous && previous->key == key && previous->variants.size() == gridSize;
        const DirtyReason defaultReason{!plan.invalidationReason.empty() ? Kind::Forced
                                        : previous                       ? Kind::NewSettings
                                                                         : Kind::NewShader};
        const std::vector<bool> isIncluded = shader.findIncludedVariants();
        for (uint32_t variant = 0; variant < gridSize; ++variant) {
            if (!isIncluded[variant]) {
                current.variants[variant] = ShaderState::kExcluded;
            } else if (request_.shard != 0 &&
                       selectShard(index, variant, gridSize, request_.shardCount) != request_.shard) {
                current.variants[variant] = ShaderState::kInAnotherShard;
            } else {
                ++plan.variantCount;
                const std::optional<DirtyReason> reason =
                    isComparable ? findDirtyReason(previous->variants[variant]) : defaultReason;
                if (reason && request_.explain) plan.reasons.back()[variant] = *reason;
                if (reason) continue;
                current.variants[variant] = previous->variants[variant];
                ++plan.cleanCount;
            }
        }
    }

private:
    std::optional<DirtyReason> findDirtyReason(uint32_t variantResult) const {
        if (!ShaderState::hasResult(variantResult)) return DirtyReason{Kind::NewVariant};
        const uint32_t input = changedInputBySet_[buildState_.variantResults[variantResult].inputs];
        if (input != kNone) return DirtyReason{Kind::InputChanged, input};
        if (buildState_.getCompileResult(variantResult).state == CompileResult::State::Failed)
            return DirtyReason{Kind::FailedBefore};
        return std::nullopt;
    }

    const Request& request_;
    BuildState& buildState_;
    std::vector<ShaderState> previousShaders_;
    std::unordered_map<std::string_view, const ShaderState*> previousByName_;
    std::vector<uint32_t> changedInputBySet_;  // For each input set
    Encoder scratch_;
};

template <class Entry> void indexAll(ConcurrentTable<Entry>& table) {
    for (uint32_t id = 0; id < table.size(); ++id) table.addToIndex(id);
}

}  // namespace

Plan makePlan(const Request& request, const manifests::Manifest& manifest, const std::vector<bool>& changed,
              std::string_view invalidationReason, BuildState& buildState) {
    Plan plan{.invalidationReason = invalidationReason};
    Planner planner(request, changed, buildState);
    buildState.shaders.reserve(manifest.shaders.size());
    for (const manifests::Shader& shader : manifest.shaders) planner.addShader(shader, plan);

    indexAll(buildState.modules);
    indexAll(buildState.reflections);
    indexAll(buildState.texts);
    for (uint32_t id = 0; id < buildState.compileResults.size(); ++id) {
        const CompileResult& compileResult = buildState.compileResults[id];
        if (compileResult.state == CompileResult::State::Clean && compileResult.key != Hash128())
            buildState.compileResults.addToIndex(id);
    }
    return plan;
}

std::string describeDirtyReason(DirtyReason reason, const Plan& plan, const BuildState& buildState) {
    switch (reason.kind) {
    case Kind::Forced:
        return std::string(plan.invalidationReason.empty() ? "a diagnostic needs its source locations"
                                                           : plan.invalidationReason);
    case Kind::NewShader: return "the shader is new";
    case Kind::NewSettings: return "its settings changed, in the manifest or on the command line";
    case Kind::NewVariant: return "the variant is new";
    case Kind::FailedBefore: return "it failed in the previous cook";
    case Kind::InputChanged: break;
    }
    const Input& input = buildState.inputs[reason.input];
    return describeChange(input, getDisplayPath(input.path));
}

}  // namespace shadercook::batch
