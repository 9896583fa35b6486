// Runs each arithmetic built-in on constants and on the same values read at run time, and compares the two.
#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "builtins/overloads.h"
#include "common/compilation.h"
#include "common/compute_device.h"

namespace shadercook::test {
namespace {

using namespace builtins;

// Later arguments are larger, as the bounds of clamp() and smoothstep() must be. Floats are exact in 16 bits.
std::string getSampleValue(Scalar scalar, size_t argument, uint32_t component, bool isSmall) {
    const auto step = static_cast<int>(argument);
    if (scalar == Scalar::Bool) return (argument + component) % 3 == 0 ? "true" : "false";
    if (isSmall) return formatText("{}", 3 + step);
    constexpr double kFloats[] = {0.3125, -0.65625, 2.75, 0.09375, 1.25};
    if (isFloat(scalar)) return formatText("{:.6f}", kFloats[component % 5] + 0.125 * step * (1 + component % 2));
    const int64_t scale = int64_t{0x3D} << (getBitWidth(scalar) - 8);
    const int64_t values[] = {scale + 6, isSigned(scalar) ? -scale - 9 : 2 * scale + 9, 0};
    return formatText("{}{}{}", values[component % 3] + step * 5, isSigned(scalar) ? "" : "U",
                      getBitWidth(scalar) == 64 ? "L" : "");
}

class FoldingComparison {
public:
    explicit FoldingComparison(OverloadEnumerator& overloads) : overloads_(overloads) {}

    void add(const Builtin& row, const Signature& signature) {
        const std::string label =
            formatText("{}({}, ...)", overloads_.getName(row), overloads_.spellType(signature.parameters[0].type));
        const auto isOutput = [](const Parameter& parameter) { return parameter.mode == ParameterMode::Out; };
        for (const bool atRunTime : {false, true}) {
            std::string arguments;
            body_ += "{ ";
            for (size_t i = 0; i < signature.parameterCount; ++i) {
                const Type type = signature.parameters[i].type;
                if (isOutput(signature.parameters[i])) appendText(body_, "{} a{}; ", overloads_.spellType(type), i);
                appendText(arguments, "{}{}", i == 0 ? "" : ", ",
                           isOutput(signature.parameters[i]) ? formatText("a{}", i)
                                                             : generateOperand(signature, i, atRunTime));
            }
            if (!signature.result.isVoid()) appendText(body_, "{} r = ", overloads_.spellType(signature.result));
            appendText(body_, "{}({});\n", overloads_.getName(row), arguments);
            if (!signature.result.isVoid()) store(label, "r", signature.result, atRunTime);
            for (size_t i = 0; i < signature.parameterCount; ++i) {
                if (isOutput(signature.parameters[i]))
                    store(label, formatText("a{}", i), signature.parameters[i].type, atRunTime);
            }
            body_ += "}\n";
        }
    }

    bool isFull() const { return results_.size() > kRunTimeResultOffset / 8; }

    void check() {
        const std::string_view head =
            overloads_.isGlsl()
                ? "layout(binding = 0) buffer O { uint o[]; }; layout(binding = 1) buffer I { uint i[]; }; void main()"
                : "RWStructuredBuffer<uint> o : register(u0), i : register(u1); [numthreads(1, 1, 1)] void main()";
        const std::string text =
            formatText("{}{} {{\nbool yes = i[0] == 1u;\n{}}}\n", overloads_.getPreamble(), head, body_);
        const CompileOutput compiled = compileText("calls", text, overloads_.makeOptions(Stage::Compute));
        ASSERT_TRUE(compiled.succeeded) << compiled.messages;
        const uint32_t input[] = {1};
        const std::vector<uint32_t> output = ComputeDevice::getInstance().run(compiled.words, input);
        for (size_t i = 0; i < results_.size(); ++i) compare(results_[i], output[i], output[kRunTimeResultOffset + i]);
        body_.clear();
        results_.clear();
        runTimeCount_ = 0;
    }

private:
    static constexpr size_t kRunTimeResultOffset = ComputeDevice::kBufferWords / 2;

    struct Result {
        std::string label;
        Scalar scalar;
    };

    static void compare(const Result& result, uint32_t folded, uint32_t computed) {
        const auto value = std::bit_cast<float>(folded);
        if (!isFloat(result.scalar)) {
            EXPECT_EQ(folded, computed) << result.label;
        } else if (std::isfinite(value)) {
            const double tolerance = (result.scalar == Scalar::F16 ? 3e-2 : 1e-3) * std::fmax(1, std::fabs(value));
            EXPECT_NEAR(value, std::bit_cast<float>(computed), tolerance) << result.label;
        }
    }

    std::string generateOperand(const Signature& signature, size_t index, bool atRunTime) const {
        const Type type = signature.parameters[index].type;
        const bool isCount =
            index > 0 && type.getScalar() == Scalar::I32 && !signature.traits[index].has(Trait::GenericScalar);
        std::string components;
        for (uint32_t i = 0; i < type.getComponentCount(); ++i) {
            const std::string scalar = overloads_.spellType(type.getScalar());
            const std::string constant =
                formatText("{}({})", scalar, getSampleValue(type.getScalar(), index, i, isCount));
            appendText(components, "{}{}", i == 0 ? "" : ", ",
                       atRunTime ? formatText("yes ? {} : {}(0)", constant, scalar) : constant);
        }
        return formatText("{}({})", overloads_.spellType(type), components);
    }

    void store(const std::string& label, const std::string& name, Type type, bool atRunTime) {
        for (uint32_t i = 0; i < type.getComponentCount(); ++i) {
            std::string part = type.isMatrix() ? formatText("{}[{}]", name, i / type.getRowCount()) : name;
            if (!type.isScalar()) appendText(part, "[{}]", i % type.getRowCount());
            if (type.hasFloatComponents()) {
                part = formatText("{}(float({}))", overloads_.isGlsl() ? "floatBitsToUint" : "asuint", part);
            } else if (getBitWidth(type.getScalar()) == 64) {
                part = formatText("{0} ^ ({0} >> 32)", part);
            }
            appendText(body_, "o[{}] = uint({}); ",
                       atRunTime ? kRunTimeResultOffset + runTimeCount_++ : results_.size(), part);
            if (!atRunTime) results_.push_back({label, type.getScalar()});
        }
    }

    OverloadEnumerator& overloads_;
    std::string body_;
    std::vector<Result> results_;
    size_t runTimeCount_ = 0;
};

void compareBuiltins(Language language, BuiltinTable rows) {
    OverloadEnumerator overloads(language);
    FoldingComparison comparison(overloads);
    for (const Builtin& row : rows) {
        // One vector size per scalar type is enough.
        const bool hasSizes =
            row.prototype.parameters[0].traits.has(Trait::GenericShape) || row.prototype.signatureBuilder != nullptr;
        for (const Overload& overload : overloads.listOverloads(row)) {
            const Type first = overload.signature.parameters[0].type;
            const uint32_t size = row.hlsl == "AddUint64" ? 4 : 3;
            if (!overload.resultIsKnown || (hasSizes && (first.getRowCount() != size || first.getColumnCount() > 3) &&
                                            row.prototype.signatureBuilder == nullptr))
                continue;
            comparison.add(row, overload.signature);
            if (comparison.isFull()) comparison.check();
        }
    }
    comparison.check();
}

TEST(Folding, AgreesOnGlslMath) { compareBuiltins(Language::Glsl, getMathBuiltins()); }
TEST(Folding, AgreesOnGlslBits) { compareBuiltins(Language::Glsl, getBitBuiltins()); }
TEST(Folding, AgreesOnHlslMath) { compareBuiltins(Language::Hlsl, getMathBuiltins()); }
TEST(Folding, AgreesOnHlslBits) { compareBuiltins(Language::Hlsl, getBitBuiltins()); }

}  // namespace
}  // namespace shadercook::test
