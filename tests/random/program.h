// Random compute programs whose results both languages define exactly.
//
// A program has one body for GLSL and HLSL; a prelude of macros supplies what they spell differently. Floats hold
// small integers, so neither rounding nor reassociation can change a result. Side effects occur only where their order
// is fixed. Deleting a line, or a block from its first line to its last, never introduces undefined behavior.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shadercook/options.h"
#include "support/flags.h"

namespace shadercook::programs {

// Each program enables a random subset, so that the enabled features are dense enough to interact.
enum class ProgramFeature : uint8_t {
    Core,  // Always enabled
    Aliasing,
    BufferReferences,
    Atomics,
    Barriers,  // Several invocations exchange values.
    Types16,
    Types64,
    ScalarLayout,
    TypedBuffers,  // Structs, arrays and matrices in buffers and in shared memory
    CoherentResources,
    NonUniformIndices,
    Precise,
    RelaxedPrecision,
    VulkanMemoryModel,
    Count,
};
using ProgramFeatures = Flags<ProgramFeature>;

struct Program {
    ProgramFeatures features;
    std::string body;
    std::vector<uint32_t> input;
};

// The input buffer: four random words, the output buffer's address, a word that only run-time selectors read, and from
// kFirstFloatInput on, floats for the matrices of the uniform buffer.
inline constexpr uint32_t kAddressInput = 4;
inline constexpr uint32_t kFirstFloatInput = 8;

// Every writable resource is a view of one region of the output buffer. The record's layout depends on the language.
inline constexpr uint32_t kRegionWords = 128;
inline constexpr uint32_t kRecordOffset = 2048;

// An access with a constant index from kFirstTag to kRegionWords - 1 is identified by that index in every compiler's
// module. A float operation is identified by a constant operand: see qualifier_routes.h.
inline constexpr uint32_t kFirstTag = 16;

// The result is the same on every platform.
Program generateProgram(uint32_t seed);

// Prepends the prelude for `language` and `features` to `body`.
std::string buildSource(Language language, std::string_view body, ProgramFeatures features = {});

}  // namespace shadercook::programs
