// Shader stages. This is separate from options.h because the C++17 runtime includes it. Archives store these values.
#pragma once

#include <cstdint>

namespace shadercook {

enum class Stage : uint8_t {
    Vertex,
    TessControl,
    TessEvaluation,
    Geometry,
    Fragment,
    Compute,
    Task,
    Mesh,
    RayGeneration,
    Intersection,
    AnyHit,
    ClosestHit,
    Miss,
    Callable,
    Library,  // HLSL entry points that each declare their stage
};

}  // namespace shadercook
