#include "random/qualifier_routes.h"

#include <cmath>
#include <map>

#include "support/text.h"

namespace shadercook::programs {

namespace {

// Placeholders in the two tables:
//   %t  the type        %e  the value so far    %v  a new name           %r  the prefix of the macros for resources
//   %p  the qualifier   %q  %p or nothing       %o  %q, if a function's result may have it
//   %k  the index tag   %w  the float tag       %n  a float tag whose products are exact at relaxed precision
struct Route {
    ProgramFeatures features;
    std::string_view type;
    std::string_view qualifier;
    std::string_view source;
    std::string_view use;
    std::string_view declaration{};
    bool isStorable = true;  // GLSL passes an image only as a function argument.
};

constexpr ProgramFeatures kCoherent = ProgramFeature::CoherentResources;
constexpr ProgramFeatures kNonUniform = ProgramFeature::NonUniformIndices;
constexpr ProgramFeatures kPrecise = ProgramFeature::Precise;
constexpr ProgramFeatures kRelaxed = ProgramFeature::RelaxedPrecision;

constexpr std::string_view kUpdateTile = "%p %t %v = %e; TILE_AT(%v, %k) += $u; observe(TILE_AT(%v, %k));";
constexpr std::string_view kCallHelper = "observe(%vf(%e, $u));";
constexpr std::string_view kTileHelper =
    "uint %vf(%p %t tile, uint value) { TILE_AT(tile, %k) ^= value; return TILE_AT(tile, %k); }";
constexpr std::string_view kTexelHelper =
    "uint %vf(%p %t texels, uint value) { STORE_TEXEL(texels, %k, LOAD_TEXEL(texels, %k) + value); "
    "return LOAD_TEXEL(texels, %k); }";
constexpr std::string_view kNonUniformIndex = "NON_UNIFORM(SELECTOR($u))";
constexpr std::string_view kObservePrecise = "precise float %v = %e; observe(uint(int(%v)));";

constexpr Route kRoutes[] = {
    {kCoherent, "Tile", "COHERENT", "COHERENT_TILE", kUpdateTile},
    {kCoherent, "Tile", "VOLATILE", "VOLATILE_TILE", kUpdateTile},
    {kCoherent, "Tile", "COHERENT", "COHERENT_TILE", kCallHelper, kTileHelper},
    {kCoherent, "Tile", "VOLATILE", "VOLATILE_TILE", kCallHelper, kTileHelper},
    {kCoherent, "", "", "", "coherentWords[%k] += $u; observe(coherentWords[%k]);", "", false},
    {kCoherent, "", "", "", "volatileWords[%k] += $u; observe(volatileWords[%k]);", "", false},
    {kCoherent, "Texels", "COHERENT", "coherentTexels", kCallHelper, kTexelHelper, false},
    {kCoherent, "Texels", "VOLATILE", "volatileTexels", kCallHelper, kTexelHelper, false},

    {kNonUniform, "uint", "NON_UNIFORM_QUALIFIER", kNonUniformIndex, "ARRAY_WORD_AT(%e, %k) += $u;"},
    {kNonUniform, "uint", "NON_UNIFORM_QUALIFIER", kNonUniformIndex, "observe(ARRAY_WORD_AT(%e ^ 1u, %k));"},
    {kNonUniform, "uint", "NON_UNIFORM_QUALIFIER", kNonUniformIndex,
     "uint %v; ATOMIC(Add, ARRAY_WORD_AT(%e, %k), $u, %v); observe(%v);"},
    {kNonUniform, "uint", "NON_UNIFORM_QUALIFIER", kNonUniformIndex,
     "STORE_TEXEL(texelArray[%e], %k, $u); observe(LOAD_TEXEL(texelArray[%e], %k));"},
    {kNonUniform, "Tile", "", "ARRAY_TILE(NON_UNIFORM(SELECTOR($u)))", kUpdateTile},
    {kNonUniform, "Tile", "", "ARRAY_TILE(NON_UNIFORM(SELECTOR($u)))", kCallHelper, kTileHelper},
    {kNonUniform, "Texels", "", "texelArray[NON_UNIFORM(SELECTOR($u))]", kCallHelper, kTexelHelper, false},

    {kPrecise, "float", "precise", "(OPAQUE($T) * %w - $T)", kObservePrecise},
    {kPrecise, "float", "precise", "((OPAQUE($T) + %w) * $T)", kObservePrecise},
    {kPrecise, "float", "precise", "(OPAQUE($T) * %w)",
     "precise float2 %v = float2(%e, $T) + $T; observe(uint(int(%v.x)));"},
    {kPrecise, "float", "precise", "(OPAQUE($T) * %w)", "float %v; %vf(%e, %v); observe(uint(int(%v)));",
     "void %vf(float value, precise out float result) { result = value + %w; }"},

    {kRelaxed, "RELAXED_FLOAT", "", "OPAQUE($T)", "float %v = %e; observe(uint(int(%v * %w)));"},
    {kRelaxed, "RELAXED_FLOAT", "", "OPAQUE($T)", "float %v = OPAQUE($T); observe(uint(int((%e + %v) * %w)));"},
    {kRelaxed, "RELAXED_FLOAT", "", "OPAQUE($T)", "observe(uint(int(%vf(%e))));",
     "float %vf(float value) { return value * %w; }"},
    {kRelaxed, "RELAXED_FLOAT", "", "OPAQUE($T)", "float %v = %e * %n; observe(uint(int(%v * 64.0f)));"},
    {kRelaxed, "float", "", "(OPAQUE($T) * %n)",
     "RELAXED_FLOAT %v = %e; float %vh = %v; observe(uint(int(%vh * 64.0f)));"},
};

struct RouteStep {
    std::string_view statements;
    std::string_view value;
    std::string_view declaration{};
};

constexpr RouteStep kRouteSteps[] = {
    {"%q %t %v = %e;", "%v"},
    {"%q %t %v; %v = %e;", "%v"},
    {"%q %t %v %rINDEX(2); %v %rINDEX(0) = %e; %v %rINDEX(1) = %v %rINDEX(0);", "%v %rINDEX(1)"},
    {"%vs %v; %v.value = %e;", "%v.value", "struct %vs { uint unused; %t value; };"},
    {"%q %t %v = %e;", "%rCHOOSE(%e, %v)"},
    {"%q %t %v = %e; if (%rCONDITION) %v = %e;", "%v"},
    {"%v = %e;", "%v", "GLOBAL %q %t %v;"},
    {"", "%vf(%e)", "%o %t %vf(%p %t value) { return value; }"},
    {"%q %t %v; %vf(%e, %v);", "%v", "void %vf(%p %t value, %p out %t result) { result = value; }"},
};

constexpr float kFirstWideTag = 4096.5F;
constexpr float kWideTagStep = 256;
constexpr float kNarrowTagUnit = 1.0F / 64;

std::string substitutePlaceholders(std::string_view pattern, const std::map<char, std::string>& values) {
    std::string text;
    for (size_t i = 0; i < pattern.size(); ++i) {
        if (pattern[i] == '%') {
            text += values.at(pattern[++i]);
        } else {
            text += pattern[i];
        }
    }
    return text;
}

}  // namespace

bool isFloatTag(float value) {
    if (value >= kFirstWideTag) return std::fmod(value - kFirstWideTag, kWideTagStep) == 0;
    return value < 1 && std::fmod(value / kNarrowTagUnit, 2.0F) == 1;
}

bool QualifierRouteGenerator::isEnabled() const {
    return state_.features.has(kCoherent | kNonUniform | kPrecise | kRelaxed);
}

std::string QualifierRouteGenerator::generateRoute() {
    const Route& route = state_.pickEnabledRow(kRoutes);
    const uint32_t tagIndex = routeCount_++ % (kRegionWords - kFirstTag);
    const bool isResource = route.type == "Tile";
    std::map<char, std::string> values = {
        {'t', std::string(route.type)},
        {'p', std::string(route.qualifier)},
        {'r', isResource ? "RESOURCE_" : ""},
        {'k', formatText("{}", kFirstTag + tagIndex)},
        {'w', formatText("{}f", kFirstWideTag + kWideTagStep * static_cast<float>(tagIndex))},
        {'n', formatText("{}", kNarrowTagUnit * static_cast<float>(2 * (tagIndex % 31) + 3))},
    };
    values['e'] = substitutePlaceholders(route.source, values);

    std::string text = "{ ";
    const auto appendStep = [&](const RouteStep& step) {
        values['v'] = state_.makeName('r');
        values['q'] = state_.random.nextChance(70) ? route.qualifier : "";
        values['o'] = isResource ? "" : values['q'];
        if (!step.declaration.empty()) declarations_ += substitutePlaceholders(step.declaration, values) + '\n';
        text += substitutePlaceholders(step.statements, values) + ' ';
        values['e'] = substitutePlaceholders(step.value, values);
    };
    if (route.isStorable) {
        // The first step gives the value the route's type.
        if (route.features == kRelaxed) appendStep(kRouteSteps[0]);
        for (uint32_t count = state_.random.nextBelow(4); count > 0; --count)
            appendStep(state_.random.pickElement(kRouteSteps));
    }
    appendStep({route.use, "", route.declaration});
    return text + '}';
}

}  // namespace shadercook::programs
