// Preprocessor behavior that shader tests cannot check: encodings, recorded inputs, the token hash, limits and
// diagnostic rendering.
#include <gmock/gmock.h>

#include <algorithm>
#include <thread>

#include "base/name_table.h"
#include "common/compilation.h"
#include "support/text.h"

namespace shadercook::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using namespace std::string_literals;

struct PreprocessResult {
    bool succeeded = false;
    std::string text;
    std::string messages;
    Hash128 hash;
    std::vector<std::string> filesRead, failedProbes;
    std::vector<bool> consulted;
};

class Preprocess : public testing::Test {
protected:
    PreprocessResult preprocess(std::string source, std::vector<Define> defines = {}, bool useColor = false) {
        files.texts[path] = std::move(source);
        SourceCache sources(files);
        Compiler compiler(sources);
        const Result& result = compiler.preprocess({&options, {&path, 1}, defines});
        const Inputs& inputs = result.inputs;
        return {result.succeeded,
                result.succeeded ? compiler.getPreprocessedText() : "",
                renderDiagnostics(result.diagnostics, useColor),
                result.succeeded ? compiler.computeTokenHash() : Hash128{},
                {inputs.filesRead.begin(), inputs.filesRead.end()},
                {inputs.failedProbes.begin(), inputs.failedProbes.end()},
                inputs.definesConsulted};
    }

    MemoryFiles files;
    Options options;
    std::string path = "src/a.vert";
};

std::string encodeUtf16(std::u16string_view text, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(bigEndian ? unit >> 8 : unit);
        bytes += static_cast<char>(bigEndian ? unit : unit >> 8);
    }
    return bytes;
}

std::string repeatText(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

TEST_F(Preprocess, DecodesEveryEncodingAndLineEnding) {
    options.debugInfo = DebugInfo::Lines;
    const PreprocessResult reference = preprocess("#version 450\n#define A 1 \\\n+ 2\nA; // x\n__LINE__\n");
    ASSERT_EQ(reference.text, "#version 450\n\n\n1 + 2;\n5\n");

    const std::u16string wide =
        u"\uFEFF#version 450\r\n#define A 1 \\\r\n+ 2\r\nA; // \u5149\U0001F600\r\n__LINE__\r\n";
    for (const std::string& encoded : {
             "\xEF\xBB\xBF#version 450\n#define A 1 \\\n+ 2\nA; // x\n__LINE__\n"s,
             "#version 450\r\n#define A 1 \\\r\n+ 2\r\nA; // x\r\n__LINE__\r\n\x1A"s,
             "#version 450\r#define A 1 \\\r+ 2\rA; // x\r__LINE__\r"s,
             "#version 450\n#define A 1 \\ \t\n+ 2\nA; // \xE9\x83\0\xFF\n__LINE__"s,
             encodeUtf16(wide, false),
             encodeUtf16(wide, true),
         }) {
        EXPECT_EQ(preprocess(encoded).text, reference.text);
    }
    EXPECT_EQ(preprocess(encodeUtf16(wide, false)).hash, reference.hash);
    EXPECT_THAT(preprocess("\xFF\xFE\x00\xDC"s).messages, HasSubstr("cannot read 'src/a.vert'"));
    EXPECT_THAT(preprocess(encodeUtf16(u"#version 450\n", false)).messages, HasSubstr("UTF-16 with a byte-order mark"));
}

TEST_F(Preprocess, RecordsFilesReadAndFailedProbes) {
    options.includeDirs = {"first", "second/"};
    files.texts["second/b.h"] = "#include \"../src/c.h\"\n";
    files.texts["src/c.h"] = "";
    const PreprocessResult actual =
        preprocess("#include \"b.h\"\n#include \"./c.h\"\n#if 0\n#include \"d.h\"\n#endif\n");
    EXPECT_THAT(actual.filesRead, ElementsAre("src/a.vert", "second/b.h", "src/c.h"));
    EXPECT_THAT(actual.failedProbes, ElementsAre("src/b.h", "first/b.h"));
}

TEST_F(Preprocess, RecordsConsultedDefines) {
    const PreprocessResult actual = preprocess(R"(#define JOIN(a, b) a##b
#define UNUSED IN_BODY
#ifdef TESTED
SKIPPED
#endif
JOIN(PAS, TED) USED
)",
                                               {{"TESTED", "", true},
                                                {"SKIPPED", "1"},
                                                {"PASTED", "1"},
                                                {"IN_BODY", "1"},
                                                {"USED", "THROUGH"},
                                                {"THROUGH", "", true}});
    EXPECT_THAT(actual.consulted, ElementsAre(true, false, true, false, true, true));
}

TEST_F(Preprocess, HashesSpellingsAndOnlyRecordedPositions) {
    EXPECT_EQ(preprocess("#define UNUSED other names\n#define B b\na + B").hash, preprocess("a+b // c").hash);
    EXPECT_NE(preprocess("a + b").hash, preprocess("b + a").hash);
    EXPECT_NE(preprocess("a + b").hash, preprocess("a - b").hash);

    options.debugInfo = DebugInfo::Lines;
    EXPECT_NE(preprocess("a + b").hash, preprocess("\na + b").hash);
    EXPECT_EQ(preprocess("a + b").hash, preprocess("a + b // c").hash);
    options.debugInfo = DebugInfo::Full;
    EXPECT_NE(preprocess("a + b").hash, preprocess("a + b // c").hash);
}

TEST_F(Preprocess, PrintsSeparatedTokensAndLineDirectives) {
    options.language = Language::Hlsl;
    files.texts["src/b.h"] = "  b\n";
    EXPECT_EQ(
        preprocess("#define NEG -x\n-NEG;\n#include \"b.h\"\n#pragma once\n" + repeatText("\n", 20) + "c").text,
        "#line 2 \"src/a.vert\"\n- -x;\n#line 1 \"src/b.h\"\n  b\n#line 4 \"src/a.vert\"\n#pragma once\n#line 25\nc\n");
}

TEST_F(Preprocess, RejectsInputThatExceedsLimits) {
    std::string doubling = "#define M0\n";
    for (int i = 1; i < 40; ++i) appendText(doubling, "#define M{0} M{1} M{1}\n", i, i - 1);
    EXPECT_THAT(preprocess(doubling + "M39").messages, HasSubstr("tokens included or substituted"));
    EXPECT_THAT(preprocess("#define F(x) x\n" + repeatText("F(", 300) + repeatText(")", 300)).messages,
                HasSubstr("more than 256 levels of nested macro arguments"));
    EXPECT_THAT(preprocess("#if " + repeatText("(", 1000)).messages, HasSubstr("more than 256 levels"));

    const std::string cycle = preprocess("#include \"a.vert\"").messages;
    EXPECT_THAT(cycle, HasSubstr("(192 more includes)"));
    EXPECT_THAT(cycle, HasSubstr("src/a.vert:1:10: error: limit exceeded: more than 200 levels of #include"));
}

TEST_F(Preprocess, AcceptsLongMacroChainsAndDeepConditionals) {
    std::string chain = "#define M0 end\n";
    for (int i = 1; i <= 5000; ++i) appendText(chain, "#define M{} M{}\n", i, i - 1);
    EXPECT_THAT(preprocess(chain + repeatText("#if 1\n", 5000) + "M5000\n" + repeatText("#endif\n", 5000)).text,
                HasSubstr("\nend\n"));
}

TEST_F(Preprocess, RendersIncludeStackExpansionsAndRanges) {
    files.texts["src/b.h"] = "#define TWO(a, b)\n#define ONE TWO(1)\n\t/* \xC3\xA9\x1B */ ONE\nTWO(1, 2, 3)\n";
    EXPECT_EQ(preprocess("\n#include \"b.h\"\n").messages, R"(In file included from src/a.vert:2:
src/b.h:3:12: error: too few arguments for macro 'TWO': expected 2, got 1
    3 |     /* )"
                                                           "\xC3\xA9"
                                                           R"(<1B> */ ONE
      |                 ^~~
src/b.h:2:13: note: expanded from macro 'ONE'
    2 | #define ONE TWO(1)
      |             ^~~
src/b.h:1:9: note: macro 'TWO' is defined here
    1 | #define TWO(a, b)
      |         ^~~
src/b.h:4:1: error: too many arguments for macro 'TWO': expected 2, got 3
    4 | TWO(1, 2, 3)
      | ^~~~~~~~~~~~
src/b.h:1:9: note: macro 'TWO' is defined here
    1 | #define TWO(a, b)
      |         ^~~
)");
}

TEST_F(Preprocess, TruncatesLongSourceLines) {
    const std::string messages = preprocess(repeatText("a ", 5000) + "##" + repeatText(" b", 5000)).messages;
    EXPECT_THAT(messages, HasSubstr(":1:10001: error"));
    EXPECT_THAT(messages, HasSubstr("a ## b"));
    EXPECT_THAT(messages, HasSubstr("      | " + std::string(102, ' ') + "^~\n"));
    EXPECT_LT(messages.size(), 500U);
}

TEST_F(Preprocess, EmitsColorOnlyWhenEnabled) {
    EXPECT_THAT(preprocess("#warning w", {}, true).messages, HasSubstr("\x1B[1;35mwarning: "));
    EXPECT_THAT(preprocess("#warning w").messages, HasSubstr("warning: w [-Wwarning-directive]"));
    EXPECT_THAT(preprocess("#warning w").messages, Not(HasSubstr("\x1B")));
}

TEST_F(Preprocess, LocatesErrorsInCommandLineDefines) {
    EXPECT_THAT(preprocess("", {{"F(", "1"}}).messages, HasSubstr("<command line>:1:"));
    EXPECT_EQ(preprocess("A B", {{"A", "1\n2\\"}, {"B", "3"}}).text, "1 2\\ 3\n");
}

// Every path under "link/" resolves to the same name under "src/".
struct LinkedFiles : MemoryFiles {
    std::string getRealPath(const std::string& path) override {
        ++realPathCount;
        return path.starts_with("link/") ? "src/" + path.substr(5) : path;
    }

    int realPathCount = 0;
};

std::string preprocessWithLinks(LinkedFiles& files) {
    SourceCache sources(files);
    Compiler compiler(sources);
    Options options;
    const std::string path = "main.vert";
    EXPECT_TRUE(compiler.preprocess({&options, {&path, 1}, {}}).succeeded);
    return compiler.getPreprocessedText();
}

TEST(PragmaOnce, DistinguishesCopiesFromLinks) {
    LinkedFiles files;
    for (const std::string path : {"src/a.h", "src/b.h", "link/a.h", "link/b.h", "link/c.h", "src/c.h"}) {
        files.texts[path] = "#pragma once\n@\n";
        appendText(files.texts["main.vert"], "#include \"{0}\"\n#include \"{0}\"\n", path);
    }
    EXPECT_EQ(std::ranges::count(preprocessWithLinks(files), '@'), 3);
}

TEST(PragmaOnce, ResolvesEachPathAtMostOnceAndOnlyForEqualTexts) {
    constexpr int kCount = 200;
    for (const bool hasEqualTexts : {false, true}) {
        LinkedFiles files;
        for (int i = 0; i < kCount; ++i) {
            files.texts[formatText("src/{}.h", i)] = formatText("#pragma once\n@ // {}\n", hasEqualTexts ? 0 : i);
            appendText(files.texts["main.vert"], "#include \"src/{0}.h\"\n#include \"src/{0}.h\"\n", i);
        }
        EXPECT_EQ(std::ranges::count(preprocessWithLinks(files), '@'), kCount);
        EXPECT_EQ(files.realPathCount, hasEqualTexts ? kCount : 0);
    }
}

TEST(NameTable, InternsConsistentlyAcrossThreads) {
    constexpr int kCount = 20000;
    NameTable names;
    std::vector<std::vector<Name>> namesByThread(4);
    {
        std::vector<std::jthread> threads;
        for (std::vector<Name>& threadNames : namesByThread) {
            threads.emplace_back([&] {
                for (int i = 0; i < kCount; ++i) threadNames.push_back(names.intern(std::to_string(i)));
            });
        }
    }
    for (const std::vector<Name>& threadNames : namesByThread) EXPECT_EQ(threadNames, namesByThread[0]);
    for (int i = 0; i < kCount; ++i) ASSERT_EQ(names[namesByThread[0][i]], std::to_string(i));
    EXPECT_EQ(names.intern("while"), Name::While);
    EXPECT_EQ(names.intern(""), Name::None);
}

}  // namespace
}  // namespace shadercook::test
