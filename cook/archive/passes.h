// The packer's passes, in the order in which they run. The checks read only the assigned slots, never the allocator's
// state, so they also verify the assignment passes.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cook/archive/pack_context.h"
#include "cook/archive/variant_pairing.h"

namespace shadercook::packing {

// A pipeline with its graphics stages first, in execution order.
struct OrderedPipeline {
    std::vector<uint32_t> getShaders() const;

    std::string_view name;
    std::vector<format::PipelineStage> stages;
    size_t graphicsStageCount = 0;
};

// Two adjacent graphics stages: the producer's outputs are the consumer's inputs.
struct StageLink {
    uint32_t producer = 0;
    uint32_t consumer = 0;
    std::string_view pipeline;  // The first that has this link
};

// pipelines.cpp. Rejects a pipeline with an invalid combination of stages, or with no pairing of variants.
std::vector<OrderedPipeline> orderPipelines(PackContext& context, VariantPairing& pairing);
// pipelines.cpp. Returns each link once.
std::vector<StageLink> findStageLinks(std::span<const OrderedPipeline> pipelines);

// assign_bindings.cpp
void assignBindings(PackContext& context, std::span<const OrderedPipeline> pipelines);
// assign_locations.cpp
void assignLocations(PackContext& context, VariantPairing& pairing, std::span<const StageLink> links);

// binding_checks.cpp. Rejects used descriptors that alias within a variant.
void checkVariantBindings(PackContext& context);
// location_checks.cpp. Rejects inputs, or outputs, that overlap within a variant.
void checkVariantLocations(PackContext& context, std::span<const StageLink> links);

// pipeline_resource_checks.cpp. Rejects used descriptors that alias, and blocks that differ, between stages.
void checkPipelineResources(PackContext& context, VariantPairing& pairing, std::span<const OrderedPipeline> pipelines);
// location_checks.cpp. Checks each input against the producer's outputs.
void checkStageLinks(PackContext& context, VariantPairing& pairing, std::span<const StageLink> links);
// ray_payload_checks.cpp
void checkRayPayloads(PackContext& context, VariantPairing& pairing, std::span<const OrderedPipeline> pipelines);
// location_checks.cpp. Warns of automatic locations that Vulkan does not guarantee.
void checkLocationLimits(PackContext& context);

}  // namespace shadercook::packing
