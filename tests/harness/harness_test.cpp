// Checks that the harness fails a shader for each kind of unmet expectation.
#include <gmock/gmock.h>

#include "common/compilation.h"
#include "harness/shader_check.h"

namespace shadercook::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> checkStatements(const std::string& statements) {
    MemoryFiles files;
    files.texts["a.comp"] =
        "#version 450\nlayout(binding = 0) buffer B { int i; layout(offset = 16) float f; };\n"
        "void main() {\n" +
        statements + "\n}\n";
    SourceCache cache(files);
    Compiler compiler(cache);
    return checkShader(compiler, files, "a.comp");
}

TEST(Harness, PassesMetExpectations) {
    EXPECT_THAT(checkStatements("i = oops;  // error@5: oops"), IsEmpty());
    EXPECT_THAT(checkStatements("// error+1: oops\ni = oops;"), IsEmpty());
    EXPECT_THAT(checkStatements("// error@*: oops\n\ni = oops;"), IsEmpty());
    EXPECT_THAT(
        checkStatements("i = 1;  // spirv: OpMemberDecorate % 1 Offset 16  // spirv: OpStore  // spirv-not: OpKill"),
        IsEmpty());
    EXPECT_THAT(checkStatements("i = -3; f = 1.0 / 3.0;  // output: -3 0 0 0 0.33333"), IsEmpty());
    EXPECT_THAT(checkStatements("no shader + N  // preprocessed: no shader+2  // options: -DN=2"), IsEmpty());
}

TEST(Harness, FailsUnmetExpectations) {
    const std::pair<const char*, const char*> cases[] = {
        {"i = oops;", "unexpected"},
        {"i = 1;  // error: oops", "missing"},
        {"i = oops;  // error@6: oops", "missing"},
        {"i = oops;  // warning: oops", "missing"},
        {"i = oops;\n// error: oops", "missing"},
        {"i = oops;  // error: oops  // output: 1", "no listing or output"},
        {"i = 1;  // spirv: OpKill", "lacks"},
        {"i = 1;  // spirv: Offset 1", "lacks"},
        {"i = 1;  // spirv: OpStore  // spirv: OpCapability", "out of order"},
        {"i = 1;  // optimized-not: OpStore", "has 'OpStore'"},
        {"i = 1;  // output: 2", "word 0 is 1"},
        {"f = 1.0;  // output: 0 0 0 0 1.001", "word 4"},
        {"i = 1;  // output: 1x", "not a number"},
        {"a b  // preprocessed: ab", "lacks"},
        {"// options: targe=vulkan1.3", "invalid option"},
    };
    for (const auto& [statements, failure] : cases)
        EXPECT_THAT(checkStatements(statements), Contains(HasSubstr(failure))) << statements;
}

}  // namespace
}  // namespace shadercook::test
