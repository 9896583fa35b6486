#include "cook/archive/diagnostic_settings.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace shadercook {

namespace {

constexpr std::string_view kWarningNames[] = {"unwritten-input", "push-constant-overlap", "device-limit"};

}  // namespace

std::string_view getWarningName(PackWarning warning) { return kWarningNames[std::to_underlying(warning)]; }

DiagnosticSettings::DiagnosticSettings(const Options& options) : vulkanMinor_(options.target.vulkanMinor) {
    const WarningOptions& warnings = options.warnings;
    for (size_t index = 0; index < std::size(kWarningNames); ++index) {
        const auto bit = static_cast<uint8_t>(1U << index);
        if (warnings.silenced || std::ranges::contains(warnings.disabled, kWarningNames[index])) disabledMask_ |= bit;
        if (warnings.allAreErrors || std::ranges::contains(warnings.errors, kWarningNames[index])) errorMask_ |= bit;
    }
}

DiagnosticSettings DiagnosticSettings::fromShaderFlags(uint32_t flags) {
    DiagnosticSettings settings;
    settings.disabledMask_ = static_cast<uint8_t>(flags >> 8);
    settings.errorMask_ = static_cast<uint8_t>(flags >> 16);
    settings.vulkanMinor_ = static_cast<uint8_t>(flags >> 24);
    return settings;
}

uint32_t DiagnosticSettings::toShaderFlags() const {
    return uint32_t{disabledMask_} << 8 | uint32_t{errorMask_} << 16 | uint32_t{vulkanMinor_} << 24;
}

std::optional<Severity> DiagnosticSettings::getSeverity(PackWarning warning) const {
    const uint32_t bit = 1U << std::to_underlying(warning);
    if ((disabledMask_ & bit) != 0) return std::nullopt;
    return (errorMask_ & bit) != 0 ? Severity::Error : Severity::Warning;
}

}  // namespace shadercook
