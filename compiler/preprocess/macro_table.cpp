#include "preprocess/macro_table.h"

#include <optional>

namespace shadercook::preprocess {

namespace {

constexpr uint32_t kSpirvSemanticsVersion = 100;  // The value of VULKAN and of GL_SPIRV

struct StageMacros {
    char glsl[40];
    char hlsl[32];
    uint32_t hlslValue;
};

// Indexed by Stage. In HLSL, every ray tracing stage is a library.
constexpr StageMacros kStageMacros[] = {
    {"GL_VERTEX_SHADER", "__SHADER_STAGE_VERTEX", 1},
    {"GL_TESSELLATION_CONTROL_SHADER", "__SHADER_STAGE_HULL", 3},
    {"GL_TESSELLATION_EVALUATION_SHADER", "__SHADER_STAGE_DOMAIN", 4},
    {"GL_GEOMETRY_SHADER", "__SHADER_STAGE_GEOMETRY", 2},
    {"GL_FRAGMENT_SHADER", "__SHADER_STAGE_PIXEL", 0},
    {"GL_COMPUTE_SHADER", "__SHADER_STAGE_COMPUTE", 5},
    {"GL_TASK_SHADER_EXT", "__SHADER_STAGE_AMPLIFICATION", 14},
    {"GL_MESH_SHADER_EXT", "__SHADER_STAGE_MESH", 13},
    {"GL_RAY_GENERATION_SHADER_EXT", "", 6},
    {"GL_INTERSECTION_SHADER_EXT", "", 6},
    {"GL_ANY_HIT_SHADER_EXT", "", 6},
    {"GL_CLOSEST_HIT_SHADER_EXT", "", 6},
    {"GL_MISS_SHADER_EXT", "", 6},
    {"GL_CALLABLE_SHADER_EXT", "", 6},
    {"", "__SHADER_STAGE_LIBRARY", 6},
};
static_assert(std::size(kStageMacros) == static_cast<size_t>(Stage::Library) + 1);

struct PredefinedConstant {
    std::string_view name;
    uint32_t value;
    bool isDefined = true;
};

std::optional<uint32_t> findConstantValue(std::string_view name, std::span<const PredefinedConstant> constants) {
    const auto found = std::ranges::find(constants, name, &PredefinedConstant::name);
    if (found == constants.end() || !found->isDefined) return std::nullopt;
    return found->value;
}

std::optional<uint32_t> findGlslConstant(std::string_view name, const Options& options, GlslVersion version) {
    if (isSupportedExtension(name, version)) return 1;
    const PredefinedConstant constants[] = {
        {"__VERSION__", version.number},
        {"GL_ES", 1, version.isEs},
        {"GL_es_profile", 1, version.isEs && version.number >= 300},
        {"GL_core_profile", 1, !version.isEs && version.number >= 150},
        {"GL_compatibility_profile", 1, version.isCompatibility},
        {"GL_FRAGMENT_PRECISION_HIGH", 1, version.isEs || version.number >= 130},
        {"GL_SPIRV", kSpirvSemanticsVersion, options.target.api == Api::OpenGl},
        {kStageMacros[static_cast<size_t>(options.stage)].glsl, 1, !version.isEs},
    };
    return findConstantValue(name, constants);
}

std::optional<uint32_t> findHlslConstant(std::string_view name, const Options& options) {
    // glslang predefines the macros of desktop GLSL in HLSL too, except for __VERSION__.
    if (options.hlsl.glslangConventions)
        return name == "__VERSION__" ? std::nullopt : findGlslConstant(name, options, {460});
    for (const StageMacros& stage : kStageMacros) {
        if (name == stage.hlsl) return stage.hlslValue;
    }
    const PredefinedConstant constants[] = {
        {"__hlsl_dx_compiler", 1},
        {"__HLSL_VERSION", options.hlsl.version},
        {"__HLSL_ENABLE_16_BIT", 1, options.hlsl.native16Bit},
        {"__SHADER_TARGET_STAGE", kStageMacros[static_cast<size_t>(options.stage)].hlslValue},
        {"__SHADER_TARGET_MAJOR", options.hlsl.shaderModel / 10U},
        {"__SHADER_TARGET_MINOR", options.hlsl.shaderModel % 10U},
        {"__spirv__", 1},
        {"__SPIRV_MAJOR_VERSION__", 1},
        {"__SPIRV_MINOR_VERSION__", options.target.spirvMinor},
        // The DXC release whose language is implemented
        {"__DXC_VERSION_MAJOR", 1},
        {"__DXC_VERSION_MINOR", 8},
        {"__DXC_VERSION_RELEASE", 2505},
        {"__DXC_VERSION_COMMITS", 0},
    };
    return findConstantValue(name, constants);
}

MacroKind classifyBuiltinMacro(std::string_view name, const Dialect& dialect) {
    if (name == "__LINE__") return MacroKind::Line;
    if (name == "__FILE__") return MacroKind::File;
    if (dialect.isGlsl()) return MacroKind::Undefined;
    if (name == "__COUNTER__") return MacroKind::Counter;
    if (name == "__has_include") return MacroKind::HasInclude;
    for (const char* test : {"__has_feature", "__has_extension", "__has_attribute", "__has_builtin"}) {
        if (name == test) return MacroKind::HasFeature;
    }
    return MacroKind::Undefined;
}

void predefineMacro(Macro& macro, std::string_view name, const Dialect& dialect) {
    const std::optional<uint32_t> value = dialect.isGlsl() ? findGlslConstant(name, *dialect.options, dialect.version)
                                                           : findHlslConstant(name, *dialect.options);
    macro.kind = value ? MacroKind::Constant : classifyBuiltinMacro(name, dialect);
    macro.value = value.value_or(0);
}

}  // namespace

MacroTable::MacroTable(NameTable& names, const Dialect& dialect)
    : names_(names),
      dialect_(dialect),
      defined_(names.intern("defined")),
      vulkan_(names.intern("VULKAN")),
      pragmaOperator_(names.intern("_Pragma")) {}

void MacroTable::reset() {
    for (const Name name : definedNames_) byName_[static_cast<size_t>(name)] = nullptr;
    definedNames_.clear();
    storage_.reset();

    // The lexer does not mark these names as reserved.
    getOrCreate(defined_).kind = MacroKind::Defined;
    if (!dialect_.isGlsl()) getOrCreate(pragmaOperator_).kind = MacroKind::PragmaOperator;
    const Options& options = *dialect_.options;
    if (options.target.api == Api::Vulkan && (dialect_.isGlsl() || options.hlsl.glslangConventions)) {
        getOrCreate(vulkan_) = {.name = vulkan_, .kind = MacroKind::Constant, .value = kSpirvSemanticsVersion};
    }
}

Macro* MacroTable::lookUp(const Token& token) {
    Macro* macro = getFilter().find(token.name);
    if (macro == nullptr) {
        if ((token.flags & kReservedName) == 0 || token.kind != TokenKind::Identifier) return nullptr;
        macro = &getOrCreate(token.name);
        predefineMacro(*macro, names_[token.name], dialect_);
    }
    macro->wasLookedUp = true;
    return macro;
}

bool MacroTable::isDefined(const Token& token) {
    const Macro* macro = lookUp(token);
    return macro != nullptr && macro->isDefined();
}

void MacroTable::push(Name name) {
    Macro& macro = getOrCreate(name);
    macro.pushedDefinition = storage_.create<Macro>(macro);
}

void MacroTable::pop(Name name) {
    Macro& macro = getOrCreate(name);
    if (macro.pushedDefinition == nullptr) return;
    macro = *macro.pushedDefinition;
    macro.wasLookedUp = true;
}

Macro& MacroTable::getOrCreate(Name name) {
    const auto index = static_cast<size_t>(name);
    if (index >= lastSlot_) {
        lastSlot_ = index + index / 2;
        byName_.resize(++lastSlot_ + 1);
    }
    Macro*& macro = byName_[index];
    if (macro == nullptr) {
        macro = storage_.create<Macro>(name);
        definedNames_.push_back(name);
    }
    return *macro;
}

}  // namespace shadercook::preprocess
