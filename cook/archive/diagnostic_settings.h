// The per-shader options that control the packer's diagnostics, in a form that a shard can store.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "shadercook/diagnostic.h"
#include "shadercook/options.h"

namespace shadercook {

// The values are bit indices in a shard's shader flags.
enum class PackWarning : uint8_t { UnwrittenInput, PushConstantOverlap, DeviceLimit };

std::string_view getWarningName(PackWarning warning);

class DiagnosticSettings {
public:
    DiagnosticSettings() = default;
    explicit DiagnosticSettings(const Options& options);

    // Converts to and from bits 8 to 31 of format::Shader::flags.
    static DiagnosticSettings fromShaderFlags(uint32_t flags);
    uint32_t toShaderFlags() const;

    // Returns nullopt if the warning is disabled.
    std::optional<Severity> getSeverity(PackWarning warning) const;
    // Returns the minimum of maxBoundDescriptorSets for the target's Vulkan version.
    uint32_t getGuaranteedSetCount() const { return vulkanMinor_ >= 4 ? 7 : 4; }

private:
    uint8_t disabledMask_ = 0;
    uint8_t errorMask_ = 0;
    uint8_t vulkanMinor_ = 0;
};

}  // namespace shadercook
