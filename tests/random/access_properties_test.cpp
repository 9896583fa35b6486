// Checks that the comparison of qualifiers detects each kind of loss.
#include "random/access_properties.h"

#include <gmock/gmock.h>

#include "common/compilation.h"
#include "support/text.h"

namespace shadercook::programs {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Defines the macro `name` as `value`, and the other qualifier macros as nothing.
TaggedProperties compileAndFindProperties(std::string_view name, std::string_view value, bool usesMemoryModel) {
    std::string source = "#version 450\n#extension GL_EXT_nonuniform_qualifier : require\n";
    for (const std::string_view macro : {"BUFFER", "IMAGE", "INDEX", "VALUE"})
        appendText(source, "#define {} {}\n", macro, macro == name ? value : "");
    source += R"(
        layout(binding = 0) BUFFER buffer Element { uint words[]; } buffers[2];
        layout(binding = 1, r32ui) IMAGE uniform uimageBuffer texels;
        layout(binding = 2) buffer Values { uint index; float result; };
        void main() {
            imageStore(texels, 17, uvec4(buffers[INDEX(index)].words[16]));
            VALUE float value = result;
            value = value * 4096.5;
            result = value;
        })";
    Options options = test::makeOptions("a.comp", test::Config::Debug);
    options.vulkanMemoryModel = usesMemoryModel;
    const test::CompileOutput compiled = test::compileText("a.comp", source, options);
    EXPECT_TRUE(compiled.succeeded) << compiled.messages;
    return compiled.succeeded ? findTaggedProperties(compiled.words) : TaggedProperties();
}

class AccessPropertiesTest : public testing::TestWithParam<bool> {
protected:
    static std::vector<std::string> describeLosses(std::string_view macro, std::string_view qualifier) {
        std::vector<std::string> losses;
        const TaggedProperties expected = compileAndFindProperties(macro, qualifier, GetParam());
        for (const auto& [tag, name] : findLostProperties(expected, compileAndFindProperties("", "", GetParam())))
            losses.push_back(formatText("{} {}", tag, name));
        return losses;
    }
};

TEST_P(AccessPropertiesTest, ReportsEachRemovedQualifier) {
    EXPECT_THAT(describeLosses("BUFFER", "coherent"), ElementsAre("16 Coherent"));
    EXPECT_THAT(describeLosses("BUFFER", "volatile"), ElementsAre("16 Coherent", "16 Volatile"));
    EXPECT_THAT(describeLosses("IMAGE", "coherent"), ElementsAre("17 Coherent"));
    EXPECT_THAT(describeLosses("INDEX", "nonuniformEXT"), ElementsAre("16 NonUniform"));
    EXPECT_THAT(describeLosses("VALUE", "precise"), ElementsAre("4096.5 NoContraction"));
    EXPECT_THAT(describeLosses("VALUE", "mediump"), ElementsAre("4096.5 RelaxedPrecision"));
    EXPECT_THAT(describeLosses("BUFFER", "restrict"), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(MemoryModel, AccessPropertiesTest, testing::Bool());

}  // namespace
}  // namespace shadercook::programs
