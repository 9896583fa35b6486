// Compiler options: the language, the stage, the target environment and code generation.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shadercook/stage.h"

namespace shadercook {

enum class Language : uint8_t { Glsl, Hlsl };

std::string_view getStageName(Stage stage);
// For example "frag"; empty for a library.
std::string_view getStageExtension(Stage stage);
// Accepts the spellings of all peers, such as "fragment", "frag", "pixel" and "ps".
std::optional<Stage> parseStage(std::string_view name);
// Accepts "lit.frag" and "lit.frag.glsl".
std::optional<Stage> deduceStageFromPath(std::string_view path);
Language deduceLanguageFromPath(std::string_view path);

enum class Api : uint8_t { Vulkan, OpenGl };

struct Target {
    Api api = Api::Vulkan;
    uint8_t vulkanMinor = 2;
    uint8_t spirvMinor = 5;

    bool operator==(const Target&) const = default;
};

// Accepts "vulkan1.0" to "vulkan1.4" and "opengl", and selects the newest SPIR-V version that each guarantees.
std::optional<Target> parseTarget(std::string_view name);

// Each level includes the previous ones. Sources embeds the source text; Full adds NonSemantic.Shader.DebugInfo.100.
enum class DebugInfo : uint8_t { None, Names, Lines, Sources, Full };
enum class BufferLayout : uint8_t { Default, Dx, Gl, Scalar };
enum class RegisterClass : uint8_t { T, S, B, U };

struct RegisterShift {
    RegisterClass registers = RegisterClass::T;
    uint32_t shift = 0;
    std::optional<uint32_t> space;  // None: every space

    bool operator==(const RegisterShift&) const = default;
};

struct DescriptorSlot {
    uint32_t set = 0;
    uint32_t binding = 0;

    bool operator==(const DescriptorSlot&) const = default;
};

// Maps one register to a set and binding, overriding any shift.
struct RegisterBinding {
    RegisterClass registers = RegisterClass::T;
    uint32_t number = 0;
    std::optional<uint32_t> space;  // None: in any space
    DescriptorSlot slot;

    bool operator==(const RegisterBinding&) const = default;
};

// With BindingOptions::followsRegisters, a writable resource is a Uav, and a read-only buffer is a Texture.
enum class ResourceKind : uint8_t {
    Sampler,
    Texture,
    CombinedSampler,
    Image,
    UniformBuffer,
    StorageBuffer,
    AccelerationStructure,
    Uav,
};

// An offset that is added to explicit bindings, and is the first automatic binding.
struct BindingShift {
    ResourceKind kind = ResourceKind::Sampler;
    uint32_t shift = 0;
    std::optional<uint32_t> set;  // None: every set that has no shift of its own

    bool operator==(const BindingShift&) const = default;
};

struct BindingOptions {
    std::vector<BindingShift> shifts;
    bool followsRegisters = false;
    uint32_t defaultSet = 0;

    bool operator==(const BindingOptions&) const = default;
};

struct HlslOptions {
    uint16_t version = 2021;
    uint8_t shaderModel = 66;  // 6.6
    bool native16Bit = false;
    bool rowMajor = false;
    bool glslangConventions = false;  // glslang's bindings, locations and $Global block
    bool dxPositionW = false;
    bool zeroBasedVertexId = false;
    bool zeroBasedInstanceId = false;
    bool strictIeee = false;
    bool dx9Semantics = false;          // POSITION, PSIZE, VPOS, COLOR and DEPTH are system values.
    bool expandsBeforePasting = false;  // Expand the operands of ##, as FXC does.
    BufferLayout layout = BufferLayout::Default;
    uint32_t defaultSpace = 0;
    std::vector<RegisterShift> registerShifts;
    std::vector<RegisterBinding> registerBindings;
    std::optional<DescriptorSlot> globalsSlot, resourceHeapSlot, samplerHeapSlot, counterHeapSlot;

    bool operator==(const HlslOptions&) const = default;
};

struct GlslOptions {
    uint16_t forcedVersion = 0;  // Overrides #version unless 0
    bool forcedEs = false;
    bool defaultsToEs = false;  // Without #version, macros and #line are those of version 100, not of 110.
    bool includeNeedsExtension = false;
    bool stringizesLikeGlslang = false;  // # expands its operand first, and leaves a string literal unchanged.
    bool discardTerminates = false;      // For SPIR-V 1.6, discard is OpTerminateInvocation and does not demote.
    bool hlslOffsets = false;            // A vector in a block has scalar alignment, unless it straddles 16 bytes.

    bool operator==(const GlslOptions&) const = default;
};

struct WarningOptions {
    bool silenced = false;
    bool allAreErrors = false;
    std::vector<std::string> disabled;  // By name
    std::vector<std::string> errors;

    bool operator==(const WarningOptions&) const = default;
};

struct Options {
    Language language = Language::Glsl;
    Stage stage = Stage::Vertex;
    Target target;
    std::string sourceEntry = "main";
    std::string moduleEntry;  // Empty: the same as in the source
    std::vector<std::string> includeDirs;
    std::string preamble;  // A file included at the start of each unit, after any #version
    std::string baseDir;   // Paths in debug information are relative to it

    bool optimize = false;
    DebugInfo debugInfo = DebugInfo::Names;
    bool omitsSourceText = false;  // With DebugInfo::Full, a DebugSource has only the path of its file.
    bool autoBindings = true;      // If false, a missing binding in GLSL is an error.
    bool autoLocations = true;
    bool invertY = false;
    bool keepsResources = false;    // Keep unused resources when optimizing.
    bool keepsInterface = false;    // Keep unused inputs and outputs when optimizing.
    bool recordsSemantics = false;  // As UserSemantic decorations
    bool nanClamp = false;          // min, max and clamp return the operand that is not NaN.
    bool vulkanMemoryModel = false;
    std::vector<std::string> allowedExtensions;  // SPIR-V extensions; empty allows all

    bool wantReflection = false;
    bool dumpTree = false;  // Fill Result::treeText.
    bool dumpIr = false;    // Fill Result::irText.

    BindingOptions bindings;
    GlslOptions glsl;
    HlslOptions hlsl;
    WarningOptions warnings;

    bool operator==(const Options&) const = default;
};

}  // namespace shadercook
