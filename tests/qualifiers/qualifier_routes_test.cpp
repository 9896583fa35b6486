// Every qualifier must survive every route that a value can take. The tests are the product of kQualifiers and kRoutes,
// each compiled in both configs and under both memory models.
#include <gtest/gtest.h>

#include <algorithm>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "common/compilation.h"

namespace shadercook::test {
namespace {

class ParsedModule {
public:
    using Instruction = std::span<const uint32_t>;

    explicit ParsedModule(std::span<const uint32_t> words) {
        constexpr size_t kHeaderWords = 5;
        for (size_t offset = kHeaderWords; offset < words.size(); offset += words[offset] >> 16) {
            instructions_.push_back(words.subspan(offset, words[offset] >> 16));
        }
    }

    size_t count(spv::Op opcode, auto predicate) const {
        return std::ranges::count_if(instructions_,
                                     [&](Instruction each) { return (each[0] & 0xFFFF) == opcode && predicate(each); });
    }
    size_t count(spv::Op opcode) const {
        return count(opcode, [](Instruction) { return true; });
    }
    // Whether there is such an instruction, and each has `decoration` on the id in its word `wordIndex`.
    bool areAllDecorated(spv::Op opcode, size_t wordIndex, spv::Decoration decoration) const {
        return count(opcode) != 0 && count(opcode) == count(opcode, [&](Instruction each) {
                                         return isDecorated(each[wordIndex], decoration);
                                     });
    }
    bool isDecorated(uint32_t id, spv::Decoration decoration) const {
        return count(spv::OpDecorate, [&](Instruction each) { return each[1] == id && each[2] == decoration; }) != 0;
    }
    bool hasDecoration(spv::Decoration decoration) const {
        return count(spv::OpDecorate, [&](Instruction each) { return each[2] == decoration; }) +
                   count(spv::OpMemberDecorate, [&](Instruction each) { return each[3] == decoration; }) !=
               0;
    }
    bool hasCapability(spv::Capability capability) const {
        return count(spv::OpCapability, [&](Instruction each) { return each[1] == capability; }) != 0;
    }
    // Whether some such instruction has a bit of `mask` in its word `wordIndex`.
    bool hasOperandBit(spv::Op opcode, size_t wordIndex, uint32_t mask) const {
        return count(opcode,
                     [&](Instruction each) { return each.size() > wordIndex && (each[wordIndex] & mask) != 0; }) != 0;
    }
    bool usesMemoryModel() const { return hasCapability(spv::CapabilityVulkanMemoryModel); }

private:
    std::vector<Instruction> instructions_;
};

bool isFetchNonUniform(const ParsedModule& module) {
    return module.areAllDecorated(spv::OpImageFetch, 3, spv::DecorationNonUniform) &&
           module.hasCapability(spv::CapabilitySampledImageArrayNonUniformIndexing);
}

bool isAtomicNonUniform(const ParsedModule& module) {
    return module.areAllDecorated(spv::OpAtomicIAdd, 3, spv::DecorationNonUniform) &&
           module.hasCapability(spv::CapabilityStorageBufferArrayNonUniformIndexing);
}

bool isLoadCoherent(const ParsedModule& module) {
    return module.usesMemoryModel() ? module.hasOperandBit(spv::OpLoad, 4, spv::MemoryAccessMakePointerVisibleMask)
                                    : module.hasDecoration(spv::DecorationCoherent);
}

bool isLoadVolatile(const ParsedModule& module) {
    return module.hasOperandBit(spv::OpLoad, 4, spv::MemoryAccessVolatileMask);
}

bool isImageReadCoherent(const ParsedModule& module) {
    return module.usesMemoryModel()
               ? module.hasOperandBit(spv::OpImageRead, 5, spv::ImageOperandsMakeTexelVisibleMask)
               : module.hasDecoration(spv::DecorationCoherent) && module.count(spv::OpImageRead) != 0;
}

bool isImageReadVolatile(const ParsedModule& module) {
    return module.usesMemoryModel()
               ? module.hasOperandBit(spv::OpImageRead, 5, spv::ImageOperandsVolatileTexelMask)
               : module.hasDecoration(spv::DecorationVolatile) && module.count(spv::OpImageRead) != 0;
}

bool isArithmeticPrecise(const ParsedModule& module) {
    return module.areAllDecorated(spv::OpFMul, 2, spv::DecorationNoContraction) &&
           module.areAllDecorated(spv::OpFAdd, 2, spv::DecorationNoContraction);
}

// The source adds 0.0, which is removed from any other stage.
bool isArithmeticInvariant(const ParsedModule& module) {
    return module.hasDecoration(spv::DecorationInvariant) && module.count(spv::OpFAdd) != 0;
}

bool isArithmeticRelaxed(const ParsedModule& module) {
    const auto isFullPrecisionFloat = [&](ParsedModule::Instruction each) {
        const auto isItsType = [&](ParsedModule::Instruction type) { return type[1] == each[1]; };
        return module.count(spv::OpTypeFloat, isItsType) != 0 &&
               !module.isDecorated(each[2], spv::DecorationRelaxedPrecision);
    };
    return module.areAllDecorated(spv::OpFMul, 2, spv::DecorationRelaxedPrecision) &&
           module.count(spv::OpPhi, isFullPrecisionFloat) + module.count(spv::OpSelect, isFullPrecisionFloat) == 0;
}

// In the texts, $Q is the qualifier, $T the type, $A and $B two values of it, and $X the value after the route.
struct QualifierCase {
    std::string_view name;
    std::string_view fileName;
    std::string_view globals;
    std::string_view qualifier;  // Empty where $A has it, or the use
    std::string_view type;
    std::string_view first;
    std::string_view second;
    std::string_view use;
    bool (*hasSurvived)(const ParsedModule&);
    std::string_view inapplicableRoutes{};  // Those that the language forbids or, for `precise`, does not follow
};

struct Route {
    std::string_view name;
    std::string_view globals;
    std::string_view statements;
    std::string_view result;
};

constexpr std::string_view kGlslTextures = "layout(binding = 0) uniform sampler2D maps[8];";
constexpr std::string_view kGlslReferences = R"(
    layout(buffer_reference) buffer Flag { uint value; };
    layout(push_constant) uniform Arguments { Flag firstFlag; Flag secondFlag; };)";
constexpr std::string_view kHlslTextures = "Texture2D maps[8];";
constexpr std::string_view kImageRoutes =
    "global member element dynamic_element constant copy result output select phi loop";

// clang-format off
constexpr QualifierCase kQualifiers[] = {
    {"glsl_nonuniform_constructor", "a.frag", kGlslTextures, "", "uint", "nonuniformEXT(index)", "0u",
     "color = texelFetch(maps[$X], ivec2(0), 0);", isFetchNonUniform},
    {"glsl_nonuniform_declaration", "a.frag", kGlslTextures, "nonuniformEXT", "uint", "index", "0u",
     "color = texelFetch(maps[$X], ivec2(0), 0);", isFetchNonUniform, "direct member"},
    {"glsl_nonuniform_buffer", "a.frag", "layout(binding = 0) buffer Counter { uint value; } counters[8];", "", "uint",
     "nonuniformEXT(index)", "0u", "color.x = atomicAdd(counters[$X].value, 1u);", isAtomicNonUniform},
    {"glsl_coherent_reference", "a.frag", kGlslReferences, "coherent", "Flag", "firstFlag", "secondFlag",
     "color.x = $X.value;", isLoadCoherent, "direct member constant result"},
    {"glsl_volatile_reference", "a.frag", kGlslReferences, "volatile", "Flag", "firstFlag", "secondFlag",
     "color.x = $X.value;", isLoadVolatile, "direct member constant result"},
    {"glsl_coherent_image_parameter", "a.frag", "layout(binding = 0, r32f) uniform image2D image;", "coherent",
     "image2D", "image", "", "color = imageLoad($X, ivec2(0));", isImageReadCoherent,
     "direct global member element dynamic_element constant copy result output select phi loop"},
    {"glsl_volatile_image", "a.frag", "layout(binding = 0, r32f) volatile uniform image2D image;", "volatile",
     "image2D", "image", "", "imageLoad($X, ivec2(0));", isImageReadVolatile, kImageRoutes},
    {"glsl_precise_declaration", "a.frag", "", "precise", "float", "(v.x * v.y + v.z)", "v.w", "color.x = $X;",
     isArithmeticPrecise, "direct parameter"},
    {"glsl_precise_use", "a.frag", "", "", "float", "(v.x * v.y + v.z)", "v.w",
     "precise float sum = $X; color.x = sum;", isArithmeticPrecise, "parameter result output"},
    {"glsl_invariant", "a.vert", "invariant gl_Position;", "", "float", "(v.x + 0.0)", "v.w", "gl_Position.x = $X;",
     isArithmeticInvariant},
    {"glsl_mediump", "a.frag", "", "mediump", "float", "v.x", "v.y", "color.x = $X * 3.0;", isArithmeticRelaxed,
     "direct select"},

    {"hlsl_nonuniform_index", "a.frag.hlsl", kHlslTextures, "", "uint", "NonUniformResourceIndex(index)", "0u",
     "color = maps[$X].Load(0);", isFetchNonUniform},
    {"hlsl_nonuniform_handle", "a.frag.hlsl", kHlslTextures, "", "Texture2D", "maps[NonUniformResourceIndex(index)]",
     "maps[0]", "color = $X.Load(0);", isFetchNonUniform, "dynamic_element loop"},
    {"hlsl_nonuniform_heap", "a.frag.hlsl", "", "", "Texture2D",
     "(Texture2D)ResourceDescriptorHeap[NonUniformResourceIndex(index)]", "(Texture2D)ResourceDescriptorHeap[0]",
     "color = $X.Load(0);", isFetchNonUniform, "dynamic_element loop"},
    {"hlsl_nonuniform_buffer", "a.frag.hlsl", "RWByteAddressBuffer counters[8];", "", "RWByteAddressBuffer",
     "counters[NonUniformResourceIndex(index)]", "counters[0]", "$X.InterlockedAdd(0, 1);", isAtomicNonUniform,
     "dynamic_element loop"},
    {"hlsl_coherent_buffer", "a.frag.hlsl", "globallycoherent RWByteAddressBuffer flags[8];", "", "RWByteAddressBuffer",
     "flags[0]", "flags[1]", "color.x = $X.Load(0);", isLoadCoherent, "dynamic_element loop"},
    {"hlsl_coherent_image", "a.frag.hlsl", "globallycoherent RWTexture2D<float> images[8];", "", "RWTexture2D<float>",
     "images[0]", "images[1]", "color.x = $X[uint2(0, 0)];", isImageReadCoherent, "dynamic_element loop"},
    {"hlsl_coherent_heap_buffer", "a.frag.hlsl", "", "globallycoherent", "RWByteAddressBuffer",
     "(RWByteAddressBuffer)ResourceDescriptorHeap[0]", "(RWByteAddressBuffer)ResourceDescriptorHeap[1]",
     "color.x = $X.Load(0);", isLoadCoherent, "direct dynamic_element loop"},
    {"hlsl_coherent_heap_image", "a.frag.hlsl", "", "globallycoherent", "RWTexture2D<float>",
     "(RWTexture2D<float>)ResourceDescriptorHeap[0]", "(RWTexture2D<float>)ResourceDescriptorHeap[1]",
     "color.x = $X[uint2(0, 0)];", isImageReadCoherent, "direct dynamic_element loop"},
    {"hlsl_ordered_view", "a.frag.hlsl", "RasterizerOrderedTexture2D<float> images[8];", "",
     "RasterizerOrderedTexture2D<float>", "images[0]", "images[1]", "color.x = $X[uint2(0, 0)];", isImageReadCoherent,
     "dynamic_element loop"},
    {"hlsl_precise_declaration", "a.frag.hlsl", "", "precise", "float", "(v.x * v.y + v.z)", "v.w", "color.x = $X;",
     isArithmeticPrecise, "direct"},
    {"hlsl_precise_use", "a.frag.hlsl", "", "", "float", "(v.x * v.y + v.z)", "v.w",
     "precise float sum = $X; color.x = sum;", isArithmeticPrecise},
    {"hlsl_min_precision", "a.frag.hlsl", "", "", "min16float", "(min16float)v.x", "(min16float)v.y",
     "color.x = $X * (min16float)3;", isArithmeticRelaxed},
};

// Each has `index`, a uint, and `v`, a vector of floats, which differ between invocations. $S is HLSL's `static`.
constexpr Route kRoutes[] = {
    {"direct", "", "", "($A)"},
    {"global", "$S $Q $T carrier; void setCarrier() { carrier = $A; }", "setCarrier();", "carrier"},
    {"member", "struct Holder { int tag; $Q $T carrier; };", "Holder holder = {1, $A};", "holder.carrier"},
    {"element", "", "$Q $T carrier[2] = {$A, $B};", "carrier[0]"},
    {"dynamic_element", "", "$Q $T carrier[2] = {$A, $B};", "carrier[index & 1u]"},
    {"constant", "", "$Q const $T carrier = $A;", "carrier"},
    {"copy", "", "$Q $T original = $A; $Q $T carrier; carrier = original;", "carrier"},
    {"parameter", "void useCarrier($Q $T carrier) { $USE }", "useCarrier($A);", "carrier"},
    {"output", "void getCarrier($Q out $T value) { value = $A; }", "$Q $T carrier; getCarrier(carrier);", "carrier"},
    {"result", "$Q $T getCarrier() { return $A; }", "", "getCarrier()"},
    {"select", "", "$Q $T carrier = index > 3u ? $A : $B;", "carrier"},
    {"phi", "", "$Q $T carrier = $B; switch (index) { case 1u: carrier = $A; break; case 2u: color.y = 1.0; break; }",
     "carrier"},
    {"loop", "", "$Q $T carrier = $B; for (uint i = 0u; i < index; ++i) { $USE carrier = $A; }", "carrier"},
};
// clang-format on

constexpr std::string_view kGlslShader = R"(#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_image_load_formatted : require
layout(location = 0) $FLAT in uint index;
layout(location = 1) in vec4 v;
layout(location = 0) out vec4 color;
$GLOBALS
void main() { $BODY }
)";

constexpr std::string_view kHlslShader = R"(static uint index;
static float4 v;
static float4 color;
$GLOBALS
float4 main(nointerpolation uint inIndex : INDEX, float4 inV : V) : SV_Target {
    index = inIndex;
    v = inV;
    $BODY
    return color;
}
)";

std::string makeSource(const QualifierCase& qualifier, const Route& route) {
    const bool isHlsl = qualifier.fileName.ends_with(".hlsl");
    const bool routeHasUse = route.globals.contains("$USE") || route.statements.contains("$USE");
    const std::string globals = std::string(qualifier.globals) + "\n" + std::string(route.globals);
    const std::string body = std::string(route.statements) + (routeHasUse ? "" : " $USE");
    const std::pair<std::string_view, std::string_view> replacements[] = {
        {"$GLOBALS", globals},       {"$BODY", body},        {"$FLAT", qualifier.fileName == "a.frag" ? "flat" : ""},
        {"$USE", qualifier.use},     {"$X", route.result},   {"$S", isHlsl ? "static" : ""},
        {"$Q", qualifier.qualifier}, {"$T", qualifier.type}, {"$A", qualifier.first},
        {"$B", qualifier.second},
    };
    std::string source(isHlsl ? kHlslShader : kGlslShader);
    for (const auto& [placeholder, text] : replacements) {
        for (size_t offset = source.find(placeholder); offset != std::string::npos;
             offset = source.find(placeholder, offset)) {
            source.replace(offset, placeholder.size(), text);
        }
    }
    return source;
}

class QualifierRoutes : public testing::TestWithParam<size_t> {};

TEST_P(QualifierRoutes, QualifierSurvivesEveryRoute) {
    const QualifierCase& qualifier = kQualifiers[GetParam()];
    const std::string fileName(qualifier.fileName);
    const std::string inapplicableRoutes = " " + std::string(qualifier.inapplicableRoutes) + " ";
    for (const Route& route : kRoutes) {
        if (inapplicableRoutes.contains(" " + std::string(route.name) + " ")) continue;
        const std::string source = makeSource(qualifier, route);
        for (const Config config : {Config::Debug, Config::Release}) {
            for (const bool usesMemoryModel : {false, true}) {
                SCOPED_TRACE(testing::Message()
                             << "route " << route.name << ", optimize " << (config == Config::Release)
                             << ", memory model " << usesMemoryModel << ":\n"
                             << source);
                Options options = makeOptions(fileName, config);
                options.vulkanMemoryModel = usesMemoryModel;
                const CompileOutput compiled = compileText(fileName, source, options);
                EXPECT_TRUE(compiled.succeeded) << compiled.messages;
                if (!compiled.succeeded) continue;
                EXPECT_EQ(getValidationError(compiled.words, options.target, compiled.layoutFeatures), "");
                EXPECT_TRUE(qualifier.hasSurvived(ParsedModule(compiled.words)));
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Qualifiers, QualifierRoutes, testing::Range<size_t>(0, std::size(kQualifiers)),
                         [](const auto& parameter) { return std::string(kQualifiers[parameter.param].name); });

}  // namespace
}  // namespace shadercook::test
