// Calls every built-in at each of its types, and validates the module.
#include "builtins/overloads.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "builtins/ray_tracing.h"
#include "common/compilation.h"

namespace shadercook::test {
namespace {

using namespace builtins;

// These need declarations or values that do not follow from their prototypes, and have shader tests instead.
bool hasDedicatedTest(const Builtin& row, std::string_view name) {
    constexpr std::string_view kPrefixes[] = {"DispatchMesh",
                                              "interpolateAt",
                                              "beginInvocation",
                                              "endInvocation",
                                              "atomicCounter",
                                              "controlBarrier",
                                              "memoryBarrierAtomicCounter",
                                              "AddUint64",
                                              "GatherCmpGreen",
                                              "GatherCmpBlue",
                                              "GatherCmpAlpha",
                                              "vk::ReadClock",
                                              "RWByteAddressBuffer::",
                                              "Barrier",
                                              "tex1D",
                                              "tex2D",
                                              "tex3D",
                                              "texCUBE"};
    const bool namesType = name == "texture1D" || name == "texture2D" || name == "texture3D" || name == "textureCube";
    const bool takesLocation =
        row.lowering.expansion == expandPayloadCall || (row.feature == Feature::Reorder && row.lowering.data != 0);
    return namesType || takesLocation || row.stages == Stage::Mesh || row.feature == Feature::RayTracingNv ||
           (name == "memoryBarrier" && row.prototype.parameterCount != 0) ||
           std::any_of(std::begin(kPrefixes), std::end(kPrefixes),
                       [&](std::string_view prefix) { return name.starts_with(prefix); });
}

Stage selectStage(const Builtin& row) {
    for (const Stage stage :
         {Stage::Fragment, Stage::Compute, Stage::Geometry, Stage::Task, Stage::AnyHit, Stage::RayGeneration}) {
        if (row.stages.has(stage)) return stage;
    }
    return Stage::Intersection;
}

// One shader that calls all the overloads of a built-in.
class CallShaderGenerator {
public:
    CallShaderGenerator(const OverloadEnumerator& overloads, const Builtin& row, bool isMethod)
        : overloads_(overloads), row_(row), isMethod_(isMethod) {}

    void addCall(const Overload& overload) {
        const Signature& signature = overload.signature;
        std::string object;
        std::string arguments;
        body_ += "{ ";
        for (size_t i = 0; i < signature.parameterCount; ++i) {
            const std::string value = generateArgument(signature, i);
            if (isMethod_ && i == 0) {
                object = value + ".";
            } else {
                appendText(arguments, "{}{}", arguments.empty() ? "" : ", ", value);
            }
        }
        if (overload.resultIsKnown && !signature.result.isVoid())
            appendText(body_, "{} result = ", overloads_.spellType(signature.result));
        appendText(body_, "{}{}({}); }}\n", object, overloads_.getName(row_), arguments);
    }

    std::string getSource() const {
        const Stage stage = selectStage(row_);
        std::string head = formatText("void main({})", inputs_);
        if (overloads_.isGlsl()) {
            if (stage == Stage::Geometry) head = "layout(points) in; layout(points, max_vertices = 1) out; " + head;
        } else if (stage == Stage::AnyHit) {
            head = "struct P { float x; }; void main(inout P payload, P attributes)";
        } else if (stage == Stage::Compute) {
            head = "[numthreads(1, 1, 1)] " + head;
        }
        return formatText("{}{}{} {{\n{}}}\n", overloads_.getPreamble(), globals_, head, body_);
    }

private:
    // In the format string `text`, {0} is the new name, {1} the type, and {2} a unique number.
    std::string declare(std::string& destination, std::string_view text, const std::string& type) {
        std::string name = formatText("v{}", ++count_);
        appendFormatted(destination, text, fmt::make_format_args(name, type, count_));
        return name;
    }

    std::string declareOpaque(Type type) {
        const bool isGlsl = overloads_.isGlsl();
        if (type.getKind() == TypeKind::RayQuery)
            return declare(body_, "{1} {0}; ", isGlsl ? overloads_.spellType(type) : "RayQuery<0>");
        const std::string typeSpelling = overloads_.spellType(type);
        if (type.isImage() && type.getImageInfo().dim == spv::DimSubpassData) {
            return declare(globals_,
                           isGlsl ? "layout(input_attachment_index = {2}) uniform {1} {0};\n"
                                  : "[[vk::input_attachment_index({2})]] {1} {0};\n",
                           typeSpelling);
        }
        if (!isGlsl || !type.isImage() || type.getImageInfo().use != ImageUse::Storage)
            return declare(globals_, "uniform {1} {0};\n", typeSpelling);
        const std::string_view suffix = typeSpelling.starts_with("im")  ? "f"
                                        : typeSpelling.starts_with('i') ? "i"
                                                                        : "ui";
        return declare(globals_, formatText("layout(r32{}) uniform {{1}} {{0}};\n", suffix), typeSpelling);
    }

    std::string generateArgument(const Signature& signature, size_t index) {
        const Type type = signature.parameters[index].type;
        const Traits traits = signature.traits[index];
        if (type.isOpaque()) return declareOpaque(type);
        if (type.getKind() == TypeKind::String) return "\"text\"";
        const std::string typeSpelling = overloads_.spellType(type);
        if (type.isArray() && traits.has(Trait::Const)) return "ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3))";
        // Consecutive constant parameters are a scope followed by semantics, which are relaxed here.
        if (traits.has(Trait::Const))
            return formatText("{}({})", typeSpelling,
                              index > 0 && signature.traits[index - 1].has(Trait::Const) && type == kInt &&
                                      signature.roles[index] == ImageOperandRole::None
                                  ? 0
                                  : 1);
        if (signature.roles[index] == ImageOperandRole::Offset && !overloads_.isGlsl())
            return formatText("({})1", typeSpelling);
        if (traits.has(Trait::LValue) && row_.stages == Stage::Fragment) {
            if (overloads_.isGlsl()) return declare(globals_, "in {1} {0};\n", typeSpelling);
            return declare(inputs_, inputs_.empty() ? "{1} {0} : {0}_" : ", {1} {0} : {0}_", typeSpelling);
        }
        if (!traits.has({Trait::Ref, Trait::LValue})) return declare(body_, "{1} {0}; ", typeSpelling);
        if (overloads_.isGlsl()) return declare(globals_, "buffer B{2} {{ {1} {0}; }};\n", typeSpelling);
        return declare(globals_, "RWStructuredBuffer<{1}> {0};\n", typeSpelling) + "[0]";
    }

    const OverloadEnumerator& overloads_;
    const Builtin& row_;
    bool isMethod_;
    std::string globals_;
    std::string inputs_;  // HLSL's, as parameters
    std::string body_;
    uint32_t count_ = 0;
};

void checkBuiltins(Language language, BuiltinTable rows, bool areMethods = false) {
    OverloadEnumerator overloads(language);
    for (const Builtin& row : rows) {
        const std::string_view name = overloads.getName(row);
        if (name.empty() || hasDedicatedTest(row, name)) continue;
        CallShaderGenerator shader(overloads, row, areMethods);
        for (const Overload& overload : overloads.listOverloads(row)) shader.addCall(overload);
        const Options options = overloads.makeOptions(selectStage(row));
        const CompileOutput compiled = compileText("calls", shader.getSource(), options);
        EXPECT_TRUE(compiled.succeeded) << name << '\n' << compiled.messages;
        if (!compiled.succeeded) continue;
        const std::string validationError = getValidationError(compiled.words, options.target, compiled.layoutFeatures);
        EXPECT_TRUE(validationError.empty()) << name << ": " << validationError;
    }
}

class EachOverload : public testing::TestWithParam<Language> {};

TEST_P(EachOverload, OfMath) { checkBuiltins(GetParam(), getMathBuiltins()); }
TEST_P(EachOverload, OfBits) { checkBuiltins(GetParam(), getBitBuiltins()); }
TEST_P(EachOverload, OfTextures) { checkBuiltins(GetParam(), getTextureBuiltins()); }
TEST_P(EachOverload, OfMemory) { checkBuiltins(GetParam(), getMemoryBuiltins()); }
TEST_P(EachOverload, OfSubgroups) { checkBuiltins(GetParam(), getSubgroupBuiltins()); }
TEST_P(EachOverload, OfStages) { checkBuiltins(GetParam(), getStageBuiltins()); }
TEST_P(EachOverload, OfRays) { checkBuiltins(GetParam(), getRayBuiltins()); }

INSTANTIATE_TEST_SUITE_P(Glsl, EachOverload, testing::Values(Language::Glsl));
INSTANTIATE_TEST_SUITE_P(Hlsl, EachOverload, testing::Values(Language::Hlsl));

TEST(VendorOverloads, OfHitObjects) { checkBuiltins(Language::Glsl, getHitObjectBuiltins()); }
TEST(VendorOverloads, OfRays) { checkBuiltins(Language::Glsl, getVendorRayBuiltins()); }
TEST(VendorOverloads, OfImages) { checkBuiltins(Language::Glsl, getVendorImageBuiltins()); }

TEST(HlslMethods, OfTextures) { checkBuiltins(Language::Hlsl, getTextureMethods(), true); }
TEST(HlslMethods, OfRayQueries) { checkBuiltins(Language::Hlsl, getRayQueryMethods(), true); }

}  // namespace
}  // namespace shadercook::test
