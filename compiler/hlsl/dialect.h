// The differences between DXC's HLSL and the dialect of `glslang -D`. Each default is DXC's behavior.
#pragma once

#include <string_view>

namespace shadercook::hlsl {

struct Dialect {
    // ---- Syntax
    bool followsLanguageVersion = true;  // -HV selects short circuits, the scope of a `for` variable and bit fields.
    bool ignoresGlslDirectives = false;
    bool hasLayoutQualifiers = false;  // layout(binding = 1)
    bool hasUnnamedConstantBuffers = false;
    bool hasArrayConstructors = false;  // float[2](a, b)
    bool hasUninitializedStrings = false;
    bool rejectsMisplacedQualifiers = true;  // Else a misplaced attribute is a warning, and a modifier is ignored.
    bool needs16BitOption = true;            // For float16_t, int16_t and uint16_t

    // ---- Expressions and variables
    bool hasUnsignedHexLiterals = true;  // A hexadecimal or octal literal with the suffix L may be unsigned.
    bool mixedSignsAreUnsigned = true;   // Else integer operands of different ranks take the wider one's type.
    bool splatsScalarsToAggregates = false;
    bool comparesAggregates = false;      // With == and !=
    bool hasLenientConstructors = false;  // They splat, truncate their last argument, and construct aggregates.
    bool padsInitializerLists = false;    // With zeros
    bool declaresBeforeInitializer = true;
    bool constGlobalsAreConstants = false;  // Else one that is not static is a uniform, even with an initializer.
    bool restrictsSharedMemoryStages = true;
    bool alwaysLegalizes = false;  // glslang always removes dead code, and its shaders rely on that to be valid.

    // ---- Resources
    std::string_view defaultBlockName = "$Globals";
    bool packsDefaultBlockVectors = true;  // Else that block is plain std140.
    bool aligns64BitVectors = false;       // To their whole size, where other vectors are packed
    bool assignsBindings = true;           // Else the linker assigns the automatic ones, as it does for GLSL.
    bool takesFirstRegister = true;        // Of several on one declaration; else the last
    bool declaresCountersOnUse = true;     // Those of RWStructuredBuffers
    bool deducesByteStoreType = true;      // Else Store() without a template argument converts its value to uint.
    bool hasNarrowImageFormats = true;     // Texels of half and of the minimum-precision types have 16-bit formats.
    bool hasUniformTexelFormats = false;   // Buffer<T> has a format too.
    bool widensThreeChannelFormats = false;

    // ---- Stage interface
    bool checksSemantics = true;  // Each variable needs one, which must be unique and valid for its stage and type.
    bool systemValueOverridesOuterSemantic = false;
    bool hasUniformEntryParameters = false;
    bool requiresStageAttributes = true;  // numthreads with all three sizes, outputtopology and patchconstantfunc
    bool sortsPatchLocations = true;      // By semantic; else in declaration order, with the patch constants last
    bool quadOperationsNeedDerivativeGroup = true;
};

inline constexpr Dialect kDxcDialect{};

inline constexpr Dialect kGlslangDialect{
    .followsLanguageVersion = false,
    .ignoresGlslDirectives = true,
    .hasLayoutQualifiers = true,
    .hasUnnamedConstantBuffers = true,
    .hasArrayConstructors = true,
    .hasUninitializedStrings = true,
    .rejectsMisplacedQualifiers = false,
    .needs16BitOption = false,

    .hasUnsignedHexLiterals = false,
    .mixedSignsAreUnsigned = false,
    .splatsScalarsToAggregates = true,
    .comparesAggregates = true,
    .hasLenientConstructors = true,
    .padsInitializerLists = true,
    .declaresBeforeInitializer = false,
    .constGlobalsAreConstants = true,
    .restrictsSharedMemoryStages = false,
    .alwaysLegalizes = true,

    .defaultBlockName = "$Global",
    .packsDefaultBlockVectors = false,
    .aligns64BitVectors = true,
    .assignsBindings = false,
    .takesFirstRegister = false,
    .declaresCountersOnUse = false,
    .deducesByteStoreType = false,
    .hasNarrowImageFormats = false,
    .hasUniformTexelFormats = true,
    .widensThreeChannelFormats = true,

    .checksSemantics = false,
    .systemValueOverridesOuterSemantic = true,
    .hasUniformEntryParameters = true,
    .requiresStageAttributes = false,
    .sortsPatchLocations = false,
    .quadOperationsNeedDerivativeGroup = false,
};

}  // namespace shadercook::hlsl
