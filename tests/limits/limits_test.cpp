// Below the limits, every shape compiles and computes the expected value. Above them, it gets an error that names the
// limit, even on a worker thread's stack. linearity.sh checks the instruction counts.
#include <gmock/gmock.h>

#include "common/compilation.h"
#include "common/compute_device.h"
#include "cook/platform/process.h"
#include "limits/shapes.h"

namespace shadercook::test {
namespace {

struct Sizes {
    uint32_t executed;   // Lavapipe miscompiles more than 80 nesting levels, including those of early exits.
    uint32_t validated;  // For linear shapes, above SPIR-V's limit of 1,023 nesting levels
    uint32_t maximum;
};

// In the order of Growth.
constexpr Sizes kSizes[] = {{70, 1100, 10'000}, {20, 100, 20'000}, {4, 8, 64}};

class Limits : public testing::TestWithParam<Shape> {
protected:
    const Shape& shape = GetParam();
    const Sizes& sizes = kSizes[static_cast<size_t>(shape.growth)];

    CompileOutput compileOnWorker(Language language, Config config, uint32_t size) const {
        const std::string path = shape.getFileName(language);
        CompileOutput compiled;
        platform::runOnThreads(2, [&](unsigned thread) {
            if (thread == 1) compiled = compileText(path, shape.buildSource(language, size), makeOptions(path, config));
        });
        compiled.messages.resize(std::min<size_t>(compiled.messages.size(), 500));
        return compiled;
    }

    void checkShape(Language language, Config config) const {
        SCOPED_TRACE(shape.getFileName(language) + (config == Config::Release ? ", release" : ", debug"));
        const CompileOutput larger = compileOnWorker(language, config, sizes.validated);
        ASSERT_TRUE(larger.succeeded) << larger.messages;
        ASSERT_EQ(getValidationError(larger.words, {}), "");

        const CompileOutput small = compileOnWorker(language, config, sizes.executed);
        ASSERT_TRUE(small.succeeded) << small.messages;
        const uint32_t input[] = {1, 0};
        EXPECT_EQ(ComputeDevice::getInstance().run(small.words, input)[0], shape.getExpectedResult(sizes.executed));

        const CompileOutput huge = compileOnWorker(language, config, sizes.maximum);
        if (huge.succeeded) return;
        EXPECT_NE(shape.growth, Growth::Linear) << huge.messages;
        EXPECT_THAT(huge.messages, testing::HasSubstr("more than "));
    }
};

TEST_P(Limits, CompilesOrReportsLimit) {
    for (const Language language : {Language::Glsl, Language::Hlsl}) {
        if (!shape.supportsLanguage(language)) continue;
        checkShape(language, Config::Debug);
        checkShape(language, Config::Release);
    }
}

INSTANTIATE_TEST_SUITE_P(Shapes, Limits, testing::ValuesIn(getShapes().begin(), getShapes().end()),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace shadercook::test
