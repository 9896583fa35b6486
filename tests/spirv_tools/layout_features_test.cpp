// The validator assumes exactly the optional block layout rules that the options and the source ask for.
#include <gmock/gmock.h>

#include "common/compilation.h"
#include "cook/spirv_tools/spirv_tools.h"

namespace shadercook {
namespace {

using spirv_tools::Verdict;
using enum LayoutFeatures::Flag;

constexpr Target kVulkan10{Api::Vulkan, 0, 0};

// The module must be invalid without `expectedFlags`, unless there are none.
void checkFeatures(const std::string& path, const std::string& text, int expectedFlags, Target target = {},
                   BufferLayout hlslLayout = BufferLayout::Default) {
    SCOPED_TRACE(text);
    Options options = test::makeOptions(path, test::Config::Release);
    options.target = target;
    options.hlsl.layout = hlslLayout;
    const auto compiled = test::compileText(path, text, options);
    ASSERT_TRUE(compiled.succeeded) << compiled.messages;
    EXPECT_EQ(compiled.layoutFeatures.flags, expectedFlags);
    spirv_tools::Validator validator;
    EXPECT_EQ(validator.validate(compiled.words, target, compiled.layoutFeatures).verdict, Verdict::Valid);
    EXPECT_EQ(validator.validate(compiled.words, target).verdict,
              expectedFlags == 0 ? Verdict::Valid : Verdict::Invalid);
}

// `declarations` must provide the expression `b[1]`.
void checkGlsl(const std::string& declarations, int expectedFlags, Target target = {}) {
    checkFeatures("a.comp",
                  "#version 450\n#extension GL_EXT_scalar_block_layout : enable\n" + declarations +
                      "\nbuffer Output { float result; }; void main() { result = b[1]; }",
                  expectedFlags, target);
}

TEST(LayoutFeatures, GlslNeedsOnlyWhatItsBlocksDeclare) {
    checkGlsl("uniform U { float a; vec3 b; };", 0, kVulkan10);
    checkGlsl("uniform U { float a; layout(offset = 4) vec3 b; };", RelaxedBlockLayout, kVulkan10);
    checkGlsl("layout(std430) uniform U { float b[2]; };", UniformBufferStandardLayout);
    checkGlsl("layout(scalar) uniform U { vec3 a, b; };", ScalarBlockLayout);
    checkGlsl("layout(scalar) buffer; buffer B { vec3 a, b; };", ScalarBlockLayout);
    checkGlsl("#extension GL_EXT_shared_memory_block : enable\nlayout(scalar) shared S { vec3 a, b; };",
              ScalarBlockLayout | WorkgroupScalarBlockLayout);
}

// Older validators do not check the layout of a buffer reference, so only the flag can be tested.
TEST(LayoutFeatures, ScalarBufferReferenceNeedsScalarLayout) {
    const auto compiled = test::compileText("a.comp", R"(#version 450
        #extension GL_EXT_scalar_block_layout : enable
        #extension GL_EXT_buffer_reference : enable
        layout(buffer_reference, scalar) buffer R { vec3 a, b; };
        layout(push_constant) uniform P { R r; };
        void main() { r.a = r.b; })",
                                            test::makeOptions("a.comp", test::Config::Release));
    EXPECT_EQ(compiled.layoutFeatures.flags, ScalarBlockLayout);
}

TEST(LayoutFeatures, HlslFollowsItsLayoutOption) {
    const std::string text =
        "cbuffer C { float a; float3 b; float3x3 m; float c; float2 d; }; struct S { float3 x, y; };"
        "StructuredBuffer<S> s; float3 main() : SV_Target { return b + c + s[0].y; }";
    checkFeatures("a.frag.hlsl", text, 0, kVulkan10, BufferLayout::Gl);
    checkFeatures("a.frag.hlsl", text, RelaxedBlockLayout, kVulkan10);
    checkFeatures("a.frag.hlsl", text, ScalarBlockLayout, {}, BufferLayout::Scalar);
    checkFeatures("a.frag.hlsl", text, ScalarBlockLayout | Direct3dPacking, {}, BufferLayout::Dx);
}

}  // namespace
}  // namespace shadercook
