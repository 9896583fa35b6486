// The qualifiers and layout values of a variable, parameter or member.
#pragma once

#include <cstdint>

#include "support/flags.h"
#include "types/spirv_enums.h"

namespace shadercook {

// clang-format off
enum class Qualifier : uint8_t {
    Flat, NoPerspective, Centroid, Sample, Patch, PerPrimitive, PerVertex,
    PerTask, PerView,  // For NVIDIA's mesh shaders. PerTask is matched by offset, and consumes no locations.
    Invariant, Precise, NonUniform,
    LowPrecision, MediumPrecision, HighPrecision,  // The first two are RelaxedPrecision.
    ReadOnly, WriteOnly, Restrict, Volatile, NonPrivate, NonTemporal,
    Coherent, DeviceCoherent, QueueFamilyCoherent, WorkgroupCoherent, SubgroupCoherent, ShaderCallCoherent,
    RowMajor, ColumnMajor,  // In SPIR-V's sense, so HLSL's are swapped. With neither, the majorness is inherited.
};
// clang-format on

using QualifierFlags = Flags<Qualifier>;

inline constexpr QualifierFlags kRelaxedPrecision{Qualifier::LowPrecision, Qualifier::MediumPrecision};
inline constexpr QualifierFlags kAnyPrecision = kRelaxedPrecision | Qualifier::HighPrecision;
inline constexpr QualifierFlags kMajorness{Qualifier::RowMajor, Qualifier::ColumnMajor};
inline constexpr QualifierFlags kAnyCoherence{
    Qualifier::Coherent,          Qualifier::DeviceCoherent,   Qualifier::QueueFamilyCoherent,
    Qualifier::WorkgroupCoherent, Qualifier::SubgroupCoherent, Qualifier::ShaderCallCoherent};
inline constexpr QualifierFlags kMemoryQualifiers =
    kAnyCoherence | QualifierFlags{Qualifier::ReadOnly, Qualifier::WriteOnly,  Qualifier::Restrict,
                                   Qualifier::Volatile, Qualifier::NonPrivate, Qualifier::NonTemporal};

// Those that order or annotate each access, and so must follow a handle or pointer through copies.
inline constexpr QualifierFlags kAccessQualifiers =
    kAnyCoherence | QualifierFlags{Qualifier::Volatile, Qualifier::NonPrivate, Qualifier::NonTemporal};

inline constexpr uint32_t kUnset = UINT32_MAX;

struct Annotation;

// Each field that is not kUnset becomes the decoration with that name.
struct Qualifiers {
    QualifierFlags flags;
    spv::BuiltIn builtIn = spv::BuiltInMax;
    uint32_t location = kUnset;
    uint32_t component = kUnset;
    uint32_t index = kUnset;
    uint32_t set = kUnset;
    uint32_t binding = kUnset;
    uint32_t inputAttachment = kUnset;
    uint32_t specId = kUnset;
    uint32_t offset = kUnset;  // In a buffer, or in the transform feedback buffer
    uint32_t align = kUnset;   // Affects offsets; not a decoration
    uint32_t xfbBuffer = kUnset;
    uint32_t xfbStride = kUnset;
    uint32_t stream = kUnset;
    uint32_t heapStride = kUnset;             // For a descriptor heap array; 0 means the descriptor size.
    const Annotation* decorations = nullptr;  // All other decorations

    bool isBuiltIn() const { return builtIn != spv::BuiltInMax; }
    bool isInHeap() const { return heapStride != kUnset; }
    bool operator==(const Qualifiers&) const = default;
};

}  // namespace shadercook
