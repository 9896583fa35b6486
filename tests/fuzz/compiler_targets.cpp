// Fuzz targets for the compiler: any text produces an error or a valid module. `// options:` comments apply, as in a
// shader test.
#include <algorithm>
#include <array>
#include <stdexcept>

#include "common/compilation.h"
#include "fuzz/targets.h"
#include "harness/expectations.h"
#include "harness/test_job.h"

namespace shadercook::fuzz {

namespace {

std::string checkDiagnostics(const Result& result) {
    const bool hasError = renderDiagnostics(result.diagnostics, false).find("error: ") != std::string::npos;
    return result.succeeded || hasError ? "" : "failure without an error diagnostic";
}

// Inline SPIR-V is emitted as written, so its module may be invalid.
bool usesInlineSpirv(std::string_view text) {
    return std::ranges::any_of(std::array{"GL_EXT_spirv_intrinsics", "vk::ext_", "vk::Spirv", "spvexecutionmode"},
                               [&](const char* marker) { return text.find(marker) != std::string_view::npos; });
}

std::string checkCompiler(const std::string& path, std::string_view text) {
    test::Expectations comments;
    std::optional<test::TestJob> test;
    try {
        comments.parseFile(path, text);
        test.emplace(path, comments.options);
    } catch (const std::exception&) {
        return "";  // Malformed harness comments do not concern the compiler.
    }
    test->options.wantReflection = true;
    test->options.dumpTree = test->options.dumpIr = text.size() % 16 == 0;  // Printing is slow.

    test::MemoryFiles files;
    files.texts[path] = text;
    SourceCache cache(files);
    Compiler compiler(cache);
    for (const bool optimize : {false, true}) {
        test->options.optimize = optimize;
        const Result& result = compiler.compile(test->getJob());
        if (!result.succeeded) return checkDiagnostics(result);
        if (usesInlineSpirv(text)) continue;
        const std::string error = test::getValidationError(result.words, test->options.target, result.layoutFeatures);
        if (!error.empty()) return (optimize ? "invalid when optimized: " : "invalid: ") + error;
    }
    return "";
}

}  // namespace

std::string checkGlsl(std::string_view text) { return checkCompiler("input.comp", text); }
std::string checkHlsl(std::string_view text) { return checkCompiler("input.comp.hlsl", text); }

std::string checkPreprocessor(std::string_view text) {
    for (const std::string path : {"input.comp", "input.comp.hlsl"}) {
        test::MemoryFiles files;
        files.texts[path] = text;
        files.texts["second_half.h"] = text.substr(text.size() / 2);
        SourceCache cache(files);
        Compiler compiler(cache);
        const Options options = test::makeOptions(path, test::Config::Debug);
        const Job job{&options, {&path, 1}};
        const Result& result = compiler.preprocess(job);
        if (std::string error = checkDiagnostics(result); !error.empty()) return error;
        if (!result.succeeded) continue;

        const Hash128 hash = compiler.computeTokenHash();
        const std::string output = compiler.getPreprocessedText();
        compiler.preprocess(job);
        if (compiler.computeTokenHash() != hash || compiler.getPreprocessedText() != output)
            return "a second run produces different tokens";
    }
    return "";
}

}  // namespace shadercook::fuzz
