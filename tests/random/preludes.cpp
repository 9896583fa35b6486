// The macros and resource declarations that let one program body compile as GLSL and as HLSL.
//
// comparison.cpp binds the resources. HLSL does not define accesses to one location through two resources, so there
// every alias is the resource `outputs`, and a buffer reference of type Words is an index into it.
#include <utility>

#include "random/program.h"
#include "support/text.h"

namespace shadercook::programs {

namespace {

struct PreludeSection {
    ProgramFeatures features;  // Any of them enables it. Empty: always enabled.
    std::string_view glsl;
    std::string_view hlsl;
};

constexpr ProgramFeatures kUsesAddresses{ProgramFeature::BufferReferences, ProgramFeature::CoherentResources,
                                         ProgramFeature::NonUniformIndices};

constexpr PreludeSection kSections[] = {
    {{}, "#version 450\n#extension GL_EXT_control_flow_attributes : require\n", ""},
    {ProgramFeature::VulkanMemoryModel, "#pragma use_vulkan_memory_model\n", ""},
    {ProgramFeature::Types16, "#extension GL_EXT_shader_explicit_arithmetic_types : require\n", ""},
    {kUsesAddresses | ProgramFeature::Types64, "#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require\n",
     ""},
    {ProgramFeature::Types64, "#extension GL_EXT_shader_atomic_int64 : require\n", ""},
    {ProgramFeature::ScalarLayout,
     "#extension GL_EXT_scalar_block_layout : require\nlayout(scalar) buffer;\nlayout(scalar) uniform;\n", ""},
    {kUsesAddresses, R"(#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_image_load_formatted : require
)",
     ""},

    {{},
     R"(layout(binding = 0) buffer Output { uint outputs[]; };
layout(binding = 1) readonly buffer Input { uint inputs[]; };
#define ENTRY
#define GLOBAL
#define SHARED shared
#define UNROLL [[unroll]]
#define float2x2 mat2
#define float2x3 mat2x3
#define float3x2 mat3x2
#define float3x3 mat3
#define CONVERT(T, x) T(x)
#define SELECT(c, a, b) mix(b, a, c)
#define LESS lessThan
#define AT_LEAST greaterThanEqual
#define EQUAL equal
#define NOT not
#define SAME(a, b) ((a) == (b))
#define MUL(a, b) ((b) * (a))
#define lerp mix
#define countbits bitCount
#define reversebits bitfieldReverse
#define firstbitlow findLSB
#define firstbithigh findMSB
)",
     R"(RWStructuredBuffer<uint> outputs : register(u0);
StructuredBuffer<uint> inputs : register(t1);
#define ENTRY [numthreads(1, 1, 1)]
#define GLOBAL static
#define SHARED groupshared
#define UNROLL [unroll]
#define CONVERT(T, x) ((T)(x))
#define SELECT select
#define LESS(a, b) ((a) < (b))
#define AT_LEAST(a, b) ((a) >= (b))
#define EQUAL(a, b) ((a) == (b))
#define NOT(a) (!(a))
#define SAME(a, b) all((a) == (b))
#define MUL mul
)"},

    {ProgramFeature::Core,
     R"(#define MAIN(size) layout(local_size_x = size) in; void main()
#define INVOCATION_INDEX gl_LocalInvocationIndex
#define ATOMIC(name, target, value, previous) previous = atomic##name(target, value)
#define COMPARE_EXCHANGE(target, expected, value, previous) previous = atomicCompSwap(target, expected, value)
#define RELAXED_FLOAT mediump float
)",
     R"(#define MAIN(size) [numthreads(size, 1, 1)] void main(uint groupIndex : SV_GroupIndex)
#define INVOCATION_INDEX groupIndex
#define ATOMIC(name, target, value, previous) Interlocked##name(target, value, previous)
#define COMPARE_EXCHANGE InterlockedCompareExchange
#define RELAXED_FLOAT min16float
)"},

    {ProgramFeature::Aliasing,
     R"(layout(binding = 3) buffer Alias { uint aliasWords[]; };
layout(binding = 4) readonly buffer ReadOnlyAlias { uint readOnlyWords[]; };
)",
     "#define aliasWords outputs\n#define readOnlyWords outputs\n"},

    {ProgramFeature::BufferReferences,
     R"(layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint words[4]; };
layout(buffer_reference, buffer_reference_align = 4) readonly buffer ReadOnlyWords { uint words[4]; };
#define WORDS(index) Words(ADDRESS(index))
#define WORD_AT(reference, index) (reference).words[index]
#define READ_ONLY_WORD_AT(reference, index) ReadOnlyWords(reference).words[index]
#define RAW_LOAD(index) WORDS(12u * REGION + uint(index)).words[0]
#define RAW_STORE(index, value) RAW_LOAD(index) = value
)",
     R"(#define Words uint
#define WORDS(index) uint(index)
#define WORD_AT(reference, index) outputs[(reference) + uint(index)]
#define READ_ONLY_WORD_AT WORD_AT
#define RAW_LOAD(index) vk::RawBufferLoad<uint>(ADDRESS(12u * REGION + uint(index)))
#define RAW_STORE(index, value) vk::RawBufferStore<uint>(ADDRESS(12u * REGION + uint(index)), value)
)"},

    {{ProgramFeature::CoherentResources, ProgramFeature::NonUniformIndices},
     R"(layout(buffer_reference) buffer Tile { uint words[REGION]; };
#define Texels uimageBuffer
#define TILE_AT(tile, index) tile.words[index]
#define LOAD_TEXEL(texels, index) imageLoad(texels, index).x
#define STORE_TEXEL(texels, index, value) imageStore(texels, index, uvec4(value))
#define RESOURCE_CONDITION CONDITION
)",
     R"(#define Tile RWStructuredBuffer<uint>
#define Texels RWBuffer<uint>
#define TILE_AT(tile, index) tile[index]
#define LOAD_TEXEL(texels, index) texels[index]
#define STORE_TEXEL(texels, index, value) texels[index] = value
#define RESOURCE_CONDITION true
)"},

    {{ProgramFeature::CoherentResources, ProgramFeature::Barriers},
     "layout(binding = 5) coherent buffer Coherent { uint coherentWords[]; };\n",
     "globallycoherent RWStructuredBuffer<uint> coherentWords : register(u5);\n"},

    {ProgramFeature::CoherentResources,
     R"(layout(binding = 6) volatile buffer Volatile { uint volatileWords[]; };
layout(binding = 10) coherent uniform Texels coherentTexels;
layout(binding = 11) volatile uniform Texels volatileTexels;
#define COHERENT coherent
#define VOLATILE volatile
#define COHERENT_TILE Tile(ADDRESS(REGION))
#define VOLATILE_TILE Tile(ADDRESS(2u * REGION))
)",
     R"(globallycoherent Tile volatileWords : register(u6);
globallycoherent Texels coherentTexels : register(u10);
globallycoherent Texels volatileTexels : register(u11);
#define COHERENT globallycoherent
#define VOLATILE globallycoherent
#define COHERENT_TILE coherentWords
#define VOLATILE_TILE volatileWords
)"},

    {ProgramFeature::NonUniformIndices,
     R"(layout(binding = 7) buffer Element { uint words[]; } bufferArray[2];
layout(binding = 12) uniform Texels texelArray[2];
#define NON_UNIFORM nonuniformEXT
#define NON_UNIFORM_QUALIFIER nonuniformEXT
#define ARRAY_WORD_AT(element, index) bufferArray[element].words[index]
#define ARRAY_TILE(element) Tile(ADDRESS((3u + element) * REGION))
)",
     R"(Tile bufferArray[2] : register(u7);
Texels texelArray[2] : register(u12);
#define NON_UNIFORM NonUniformResourceIndex
#define NON_UNIFORM_QUALIFIER
#define ARRAY_WORD_AT(element, index) bufferArray[element][index]
#define ARRAY_TILE(element) bufferArray[element]
)"},

    {ProgramFeature::Atomics,
     R"(layout(binding = 8) buffer Signed { int signedWords[]; };
#define SIGNED_ATOMIC(name, index, value, previous) previous = atomic##name(signedWords[index], value)
)",
     R"(RWByteAddressBuffer signedWords : register(u8);
#define SIGNED_ATOMIC(name, index, value, previous) signedWords.Interlocked##name(4u * uint(index), value, previous)
)"},

    {ProgramFeature::Types64, "layout(binding = 9) buffer Wide { uint64_t wideWords[]; };\n",
     "RWStructuredBuffer<uint64_t> wideWords : register(u9);\n"},

    {ProgramFeature::Barriers, "#define BARRIER barrier()\n#define DEVICE_BARRIER memoryBarrierBuffer(); barrier()\n",
     "#define BARRIER GroupMemoryBarrierWithGroupSync()\n#define DEVICE_BARRIER AllMemoryBarrierWithGroupSync()\n"},

    // A GLSL matrix is the transpose of its HLSL counterpart, so the majorness keywords are swapped.
    {ProgramFeature::TypedBuffers,
     R"(#define ROW_MAJOR layout(column_major)
#define COLUMN_MAJOR layout(row_major)
#define BEGIN_RECORD layout(binding = 13) buffer Record {
#define END_RECORD } record;
#define BEGIN_UNIFORMS layout(binding = 2) uniform Uniforms {
)",
     R"(#define ROW_MAJOR row_major
#define COLUMN_MAJOR column_major
#define BEGIN_RECORD struct Record {
#define END_RECORD }; RWStructuredBuffer<Record> records : register(u13);
#define record records[0]
#define BEGIN_UNIFORMS cbuffer Uniforms : register(b2) {
)"},
};

// WRAP reduces a float to an integer from -32 to 31. No compiler can fold SELECTOR or OPAQUE. DXC
// gets equivalents of three constructs that it rejects or compiles to invalid modules.
constexpr std::string_view kCommonMacros = R"(#define WRAP(F, I, x) (CONVERT(F, CONVERT(I, x) & 63) - CONVERT(F, 32))
#define ADDRESS(index) (((uint64_t(inputs[{1} + 1]) << 32) | uint64_t(inputs[{1}])) + uint64_t(4u * uint(index)))
#define SELECTOR(x) ((inputs[{1} + 2] + invocation + (x)) & 1u)
#define OPAQUE(x) WRAP(float, int, (x) + float(inputs[{1} + 2] & 15u))
#define REGION {0}u
#define CONDITION (SELECTOR(0u) == 0u)
#define CHOOSE(a, b) (CONDITION ? a : b)
#define INDEX(index) [index]
#ifdef IS_DXC
#define COMPONENT(value, index) ((index) == 0u ? (value).x : (value).y)
#define RESOURCE_CHOOSE(a, b) a
#define RESOURCE_INDEX(index)
#else
#define COMPONENT(value, index) (value)[index]
#define RESOURCE_CHOOSE(a, b) (RESOURCE_CONDITION ? a : b)
#define RESOURCE_INDEX(index) [index]
#endif
)";

// HLSL's name for a scalar type, and GLSL's prefix for its vectors.
constexpr std::pair<std::string_view, std::string_view> kVectorPrefixes[] = {
    {"int", "i"},        {"uint", "u"},        {"float", ""},      {"bool", "b"},       {"int16_t", "i16"},
    {"uint16_t", "u16"}, {"float16_t", "f16"}, {"int64_t", "i64"}, {"uint64_t", "u64"}, {"double", "d"},
};

}  // namespace

std::string buildSource(Language language, std::string_view body, ProgramFeatures features) {
    const bool isGlsl = language == Language::Glsl;
    std::string source;
    for (const PreludeSection& section : kSections) {
        if (section.features.empty() || features.has(section.features)) source += isGlsl ? section.glsl : section.hlsl;
        // Only #version may precede the macros.
        if (&section == kSections) appendText(source, kCommonMacros, kRegionWords, kAddressInput);
    }
    for (const auto& [scalar, prefix] : kVectorPrefixes) {
        for (int count = 2; isGlsl && count <= 4; ++count)
            appendText(source, "#define {0}{2} {1}vec{2}\n", scalar, prefix, count);
    }
    return source.append(body);
}

}  // namespace shadercook::programs
