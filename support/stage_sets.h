// Sets of shader stages.
#pragma once

#include "shadercook/stage.h"
#include "support/flags.h"

namespace shadercook {

using Stages = Flags<Stage, uint16_t>;

inline constexpr Stages kHitStages{Stage::Intersection, Stage::AnyHit, Stage::ClosestHit};
inline constexpr Stages kTracingStages{Stage::RayGeneration, Stage::ClosestHit, Stage::Miss};
inline constexpr Stages kRayStages = kHitStages | Stages{Stage::RayGeneration, Stage::Miss, Stage::Callable};
inline constexpr Stages kWorkgroupStages{Stage::Compute, Stage::Task, Stage::Mesh};
inline constexpr Stages kDerivativeStages = kWorkgroupStages | Stage::Fragment;
inline constexpr Stages kTessellationStages{Stage::TessControl, Stage::TessEvaluation};
inline constexpr Stages kVertexProcessingStages = kTessellationStages | Stages{Stage::Vertex, Stage::Geometry};
inline constexpr Stages kAllStages =
    kVertexProcessingStages | kWorkgroupStages | kRayStages | Stages{Stage::Fragment, Stage::Library};

}  // namespace shadercook
