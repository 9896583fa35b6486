#include "builtins/features.h"

#include <algorithm>
#include <iterator>

#include "builtins/feature_tables.h"
#include "shadercook/glsl_version.h"

namespace shadercook {
namespace {

constexpr uint16_t kDesktopVersions[] = {110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460};
constexpr uint16_t kEsVersions[] = {100, 300, 310, 320};
constexpr size_t kExtensionCount = std::size(kExtensions);
static_assert(kExtensionCount <= FeatureBits::kCapacity);

constexpr bool meetsMinimumVersion(GlslVersion version, MinimumVersion since) {
    return version.number >= since.getForProfile(version.isEs);
}

template <size_t Count> constexpr auto computeCoreFeatures(const uint16_t (&numbers)[Count], bool isEs) {
    std::array<FeatureBits, Count> sets;
    for (size_t i = 0; i < Count; ++i) {
        for (const CoreFeatures& row : kCoreFeatures) {
            if (!meetsMinimumVersion({numbers[i], isEs}, row.minimumVersion)) continue;
            for (const Feature feature : row.features) sets[i].set(feature);
        }
    }
    return sets;
}

constexpr auto kDesktopFeatures = computeCoreFeatures(kDesktopVersions, false);
constexpr auto kEsFeatures = computeCoreFeatures(kEsVersions, true);

// Returns the index of the newest version that is at most `number`.
template <size_t Count> size_t findVersionIndex(const uint16_t (&numbers)[Count], uint16_t number) {
    return static_cast<size_t>(std::upper_bound(numbers + 1, numbers + Count, number) - numbers) - 1;
}

constexpr auto kExtensionIndicesByName = [] {
    std::array<uint8_t, kExtensionCount> rows{};
    for (size_t i = 0; i < rows.size(); ++i) rows[i] = static_cast<uint8_t>(i);
    std::sort(rows.begin(), rows.end(), [](size_t a, size_t b) { return kExtensions[a].name < kExtensions[b].name; });
    return rows;
}();

// Returns the index in kExtensions, or kExtensionCount if `name` is not there.
size_t findExtension(std::string_view name) {
    const auto found = std::lower_bound(kExtensionIndicesByName.begin(), kExtensionIndicesByName.end(), name,
                                        [](size_t row, std::string_view key) { return kExtensions[row].name < key; });
    return found != kExtensionIndicesByName.end() && kExtensions[*found].name == name ? *found : kExtensionCount;
}

template <class Row> bool providesFeature(const Row& row, Feature feature) {
    return std::find(row.features.begin(), row.features.end(), feature) != row.features.end();
}

}  // namespace

bool isKnownVersion(GlslVersion version) {
    return version.isEs ? kEsVersions[findVersionIndex(kEsVersions, version.number)] == version.number
                        : kDesktopVersions[findVersionIndex(kDesktopVersions, version.number)] == version.number;
}

bool isKnownGlslVersion(uint16_t number, bool isEs) { return isKnownVersion({number, isEs}); }

void FeatureSet::reset(GlslVersion version, const Options& options) {
    version_ = version;
    core_ = version.isEs ? kEsFeatures[findVersionIndex(kEsVersions, version.number)]
                         : kDesktopFeatures[findVersionIndex(kDesktopVersions, version.number)];
    const bool isVulkan = options.target.api == Api::Vulkan;
    core_.set(isVulkan ? Feature::Vulkan : Feature::OpenGl);
    core_.set(Feature::Legacy, version.isCompatibility || version.number < (version.isEs ? 300 : 420));
    if (!options.glsl.includeNeedsExtension) {
        core_.set(Feature::IncludeDirective);
        core_.set(Feature::LineDirectiveNames);
    }
    available_ = allowedWithoutWarning_ = core_;
    enabled_ = warned_ = {};
}

bool FeatureSet::setExtension(std::string_view name, ExtensionState state) {
    const bool isAll = name == "all";
    const size_t first = isAll ? 0 : findExtension(name);
    if (first == kExtensionCount) return false;

    bool disablesFeatures = false;
    for (size_t row = first; row < (isAll ? kExtensionCount : first + 1); ++row) {
        disablesFeatures |= enabled_.has(row) && state != ExtensionState::Enable;
        enabled_.set(row, state != ExtensionState::Disable);
        warned_.set(row, state == ExtensionState::Warn);
        enableFeaturesOf(row);
    }
    if (disablesFeatures) {
        available_ = allowedWithoutWarning_ = core_;
        for (size_t row = 0; row < kExtensionCount; ++row) enableFeaturesOf(row);
    }
    return true;
}

void FeatureSet::enableFeaturesOf(size_t extension) {
    if (!enabled_.has(extension)) return;
    for (const Feature feature : kExtensions[extension].features) {
        available_.set(feature);
        if (!warned_.has(extension)) allowedWithoutWarning_.set(feature);
    }
}

bool FeatureSet::diagnoseUse(Feature feature, Diagnostics& diags, SourceRange range, std::string_view what) const {
    if (has(feature)) {
        diags.warning("extension-used", range, "{} uses an extension that is set to 'warn'", what);
    } else {
        diags.error(range, "{} requires {}", what, describeRequirement(feature));
    }
    return has(feature);
}

std::string FeatureSet::describeRequirement(Feature feature) const {
    if (feature == Feature::Vulkan) return "a Vulkan target";
    if (feature == Feature::OpenGl) return "an OpenGL target";
    if (feature == Feature::DerivativeGroups) return "'layout(derivative_group_quadsKHR) in;' or its linear form";
    if (feature == Feature::Legacy) return version_.isEs ? "version 100" : "the compatibility profile";

    std::string text;
    for (const CoreFeatures& row : kCoreFeatures) {
        const uint16_t number = row.minimumVersion.getForProfile(version_.isEs);
        if (number != kNever && providesFeature(row, feature))
            text = formatText("version {}{}", number, version_.isEs ? " es" : "");
    }
    for (const Extension& extension : kExtensions) {
        if (extension.minimumVersion.getForProfile(version_.isEs) == kNever || !providesFeature(extension, feature))
            continue;
        appendText(text, "{}'#extension {} : enable'", text.empty() ? "" : ", or ", extension.name);
        break;
    }
    if (text.empty()) return version_.isEs ? "desktop GLSL" : "GLSL ES";
    return text;
}

bool isSupportedExtension(std::string_view name, GlslVersion version) {
    const size_t row = findExtension(name);
    return row != kExtensionCount && meetsMinimumVersion(version, kExtensions[row].minimumVersion);
}

void forEachExtension(FunctionRef<void(std::string_view)> visit) {
    for (const Extension& extension : kExtensions) visit(extension.name);
}

}  // namespace shadercook
