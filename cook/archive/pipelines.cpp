// Sorts each pipeline's stages into execution order, and validates the combination of stages.
#include <algorithm>
#include <set>

#include "cook/archive/passes.h"
#include "support/stage_sets.h"
#include "support/text.h"

namespace shadercook::packing {

namespace {

constexpr Stage kGraphicsOrder[] = {Stage::Vertex, Stage::TessControl, Stage::TessEvaluation, Stage::Geometry,
                                    Stage::Task,   Stage::Mesh,        Stage::Fragment};
constexpr size_t kNonGraphicsRank = std::size(kGraphicsOrder);

void checkGraphicsStages(PackContext& context, const OrderedPipeline& pipeline) {
    for (size_t i = 1; i < pipeline.graphicsStageCount; ++i) {
        const uint32_t earlier = pipeline.stages[i - 1].shader;
        const uint32_t later = pipeline.stages[i].shader;
        const Stage earlierStage = context.getStage(earlier);
        const Stage laterStage = context.getStage(later);
        const bool mixesVertexAndMesh = kVertexProcessingStages.has(earlierStage) && kWorkgroupStages.has(laterStage);
        if (earlierStage != laterStage && !mixesVertexAndMesh) continue;
        context.reportError(formatText("pipeline '{}' cannot have both the {} shader '{}' and the {} shader '{}'",
                                       pipeline.name, getStageName(earlierStage), context.input.shaders[earlier].name,
                                       getStageName(laterStage), context.input.shaders[later].name));
    }
}

}  // namespace

std::vector<uint32_t> OrderedPipeline::getShaders() const {
    std::vector<uint32_t> shaders;
    shaders.reserve(stages.size());
    for (const format::PipelineStage& stage : stages) shaders.push_back(stage.shader);
    return shaders;
}

std::vector<OrderedPipeline> orderPipelines(PackContext& context, VariantPairing& pairing) {
    const auto getRank = [&](const format::PipelineStage& stage) {
        return static_cast<size_t>(std::ranges::find(kGraphicsOrder, context.getStage(stage.shader)) - kGraphicsOrder);
    };
    std::vector<OrderedPipeline> pipelines;
    for (const PackPipeline& declared : context.input.pipelines) {
        OrderedPipeline& pipeline = pipelines.emplace_back(OrderedPipeline{declared.name});
        for (const uint32_t shader : declared.shaders) pipeline.stages.push_back({shader});
        std::ranges::stable_sort(pipeline.stages, {}, getRank);
        pipeline.graphicsStageCount = pipeline.stages.size() - static_cast<size_t>(std::ranges::count(
                                                                   pipeline.stages, kNonGraphicsRank, getRank));
        checkGraphicsStages(context, pipeline);
        if (pipeline.stages.empty()) {
            context.reportError(formatText("pipeline '{}' has no stages", pipeline.name));
        } else if (!pairing.findFirstPairing(pipeline.stages)) {
            context.reportError(
                formatText("the stages of pipeline '{}' have no variants whose shared options agree", pipeline.name));
        }
    }
    return pipelines;
}

std::vector<StageLink> findStageLinks(std::span<const OrderedPipeline> pipelines) {
    std::vector<StageLink> links;
    std::set<std::pair<uint32_t, uint32_t>> visited;
    for (const OrderedPipeline& pipeline : pipelines) {
        for (size_t i = 1; i < pipeline.graphicsStageCount; ++i) {
            const StageLink link{pipeline.stages[i - 1].shader, pipeline.stages[i].shader, pipeline.name};
            if (visited.emplace(link.producer, link.consumer).second) links.push_back(link);
        }
    }
    return links;
}

}  // namespace shadercook::packing
