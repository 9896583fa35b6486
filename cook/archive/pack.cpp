#include "cook/archive/pack.h"

#include <algorithm>

#include "cook/archive/passes.h"
#include "cook/archive/writer.h"

namespace shadercook {

namespace {

using namespace packing;

// Each pass requires the passes before it to have succeeded.
std::vector<OrderedPipeline> runPasses(PackContext& context) {
    if (context.hasErrors()) return {};
    VariantPairing pairing(context);
    std::vector<OrderedPipeline> pipelines = orderPipelines(context, pairing);
    if (context.hasErrors()) return {};
    const std::vector<StageLink> links = findStageLinks(pipelines);
    assignBindings(context, pipelines);
    assignLocations(context, pairing, links);
    if (context.hasErrors()) return {};
    checkVariantBindings(context);
    checkVariantLocations(context, links);
    if (context.hasErrors()) return {};
    checkPipelineResources(context, pairing, pipelines);
    checkStageLinks(context, pairing, links);
    checkRayPayloads(context, pairing, pipelines);
    checkLocationLimits(context);
    return pipelines;
}

}  // namespace

uint32_t addInMemory(PackInput& input, MemoryBlobStore& blobs, std::span<const uint32_t> module,
                     const Reflection& reflection) {
    input.blobs = &blobs;
    input.compiled.push_back({blobs.addBlob(asBytes(module)), getCount(input.reflections)});
    input.reflections.push_back(blobs.addBlob(asBytes(reflection.words)));
    return getCount(input.compiled) - 1;
}

PackResult pack(const PackInput& input, platform::ParallelExecutor& executor) {
    PackContext context(input, executor);
    const std::vector<OrderedPipeline> pipelines = runPasses(context);
    PackResult packed{!context.hasErrors(), std::move(context.diagnostics)};
    if (!packed.succeeded) return packed;

    ArchiveWriter writer(input, format::Kind::Cooked, std::move(context.interfaces), std::move(context.usedBits));
    for (const OrderedPipeline& pipeline : pipelines) writer.addPipeline(pipeline.name, pipeline.stages);
    writer.addVariants([&](uint32_t shader, uint32_t variant) {
        const uint32_t group = context.getGroupIndices(shader)[variant];
        return ArchiveWriter::VariantRows{context.groups[group].interfaceIndex, group,
                                          context.needsPatching(context.groups[group])};
    });
    context.groups = std::vector<UsageGroup>();
    packed.index = writer.finish(packed.archive, executor);
    return packed;
}

// A shard's interfaces are complete reflections, including the compilation metadata.
PackResult packShard(const PackInput& input, platform::ParallelExecutor& executor) {
    JaggedWordArray interfaces;
    for (const BlobRef& blob : input.reflections) interfaces.addRow(blob.size / sizeof(uint32_t));
    interfaces.allocateStorage();
    forEachBlob(*input.blobs, input.reflections, executor, [&](uint32_t itemIndex, std::span<const uint32_t> words) {
        std::ranges::copy(words, interfaces[itemIndex].begin());
    });
    const auto getMetadata = [&](uint32_t itemIndex) {
        return reflection::CompilationMetadata(reflection::Interface(interfaces[itemIndex].data()));
    };
    JaggedWordArray usedBits;
    for (uint32_t itemIndex = 0; itemIndex < input.reflections.size(); ++itemIndex)
        usedBits.addRow(getBitSetWordCount(getMetadata(itemIndex).variables.size()));
    usedBits.allocateStorage();
    for (uint32_t itemIndex = 0; itemIndex < input.reflections.size(); ++itemIndex) {
        setBits(usedBits[itemIndex], getMetadata(itemIndex), reflection::VariableNote::Used);
    }

    ArchiveWriter writer(input, format::Kind::Shard, std::move(interfaces), std::move(usedBits));
    for (const PackPipeline& pipeline : input.pipelines) {
        std::vector<format::PipelineStage> stages;
        for (const uint32_t shader : pipeline.shaders) stages.push_back({shader});
        writer.addPipeline(pipeline.name, stages);
    }
    writer.addVariants([&](uint32_t shader, uint32_t variant) {
        const uint32_t reflection = input.compiled[input.shaders[shader].variants[variant]].reflection;
        return ArchiveWriter::VariantRows{reflection, reflection};
    });
    PackResult packed{.succeeded = true};
    packed.index = writer.finish(packed.archive, executor);
    return packed;
}

}  // namespace shadercook
