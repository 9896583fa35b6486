#include "harness/shader_check.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

#include "common/compilation.h"
#include "common/compute_device.h"
#include "cook/spirv_tools/spirv_tools.h"
#include "harness/expectations.h"
#include "harness/patterns.h"
#include "harness/test_job.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::test {

namespace {

bool matchesDiagnostic(const ExpectedDiagnostic& expected, const Diagnostic& actual) {
    if (actual.severity != expected.severity || actual.message.find(expected.text) == std::string::npos) return false;
    if (expected.matchesAnyLocation || actual.location.line == 0) return true;
    return normalizePath(actual.location.file) == normalizePath(expected.file) &&
           actual.location.line == expected.line && (expected.column == 0 || actual.location.column == expected.column);
}

bool matchesWord(DataWord expected, uint32_t bits) {
    if (bits == expected.bits || !expected.isFloat) return bits == expected.bits;
    const float expectedValue = std::bit_cast<float>(expected.bits);
    const float actualValue = std::bit_cast<float>(bits);
    if (!std::isfinite(expectedValue)) return std::isnan(expectedValue) && std::isnan(actualValue);
    return std::abs(actualValue - expectedValue) <= 2e-4F * std::abs(expectedValue) + 1e-6F;
}

std::string formatWord(uint32_t bits, bool isFloat) {
    return isFloat ? formatText("{:#}", std::bit_cast<float>(bits)) : formatText("{}", static_cast<int32_t>(bits));
}

class ShaderCheck {
public:
    ShaderCheck(Compiler& compiler, FileReader& files, const std::string& path, bool showsListings)
        : compiler_(compiler), files_(files), path_(path), showsListings_(showsListings) {}

    std::vector<std::string> run() {
        try {
            readExpectations(path_);
            const std::vector<std::string> settings = expected_.options;
            TestJob test(path_, settings);
            if (checkUnoptimized(test)) checkOptimized(test);
        } catch (const std::runtime_error& error) {
            addFailure("{}", error.what());
        }
        return failures_;
    }

private:
    template <class... Args> void addFailure(fmt::format_string<Args...> pattern, Args&&... args) {
        failures_.push_back(formatText(pattern, std::forward<Args>(args)...));
    }

    void readExpectations(const std::string& path) {
        std::string text;
        if (files_.read(path, text)) throw std::runtime_error(formatText("cannot read {}", path));
        expected_.parseFile(path, text);
    }

    bool expectsListing(Listing listing) const {
        return std::ranges::count(expected_.texts, listing, &ExpectedText::listing) != 0;
    }

    // The source of a preprocessor-only test need not be a valid shader.
    bool onlyPreprocesses() const {
        const auto isPreprocessed = [](const ExpectedText& text) { return text.listing == Listing::Preprocessed; };
        return expectsListing(Listing::Preprocessed) && std::ranges::all_of(expected_.texts, isPreprocessed) &&
               expected_.output.empty();
    }

    // Returns whether a valid module was produced.
    bool checkUnoptimized(TestJob& test) {
        test.options.dumpTree = showsListings_ || expectsListing(Listing::Tree);
        test.options.dumpIr = showsListings_ || expectsListing(Listing::Ir) || expectsListing(Listing::OptimizedIr);
        const Job job = test.getJob();
        Result* result = &compiler_.preprocess(job);
        for (const std::string_view file : result->inputs.filesRead) {
            if (normalizePath(file) != normalizePath(path_)) readExpectations(std::string(file));
        }
        if (expectsListing(Listing::Preprocessed))
            checkListing(Listing::Preprocessed, normalizePreprocessed(compiler_.getPreprocessedText()));
        if (!onlyPreprocesses()) result = &compiler_.finish();
        checkDiagnostics(*result);
        if (onlyPreprocesses()) return false;
        if (!result->succeeded) {
            if (failures_.empty() && !(expected_.output.empty() && expected_.texts.empty()))
                addFailure("a shader with errors has no listing or output");
            return false;
        }
        checkListing(Listing::Tree, result->treeText);
        checkListing(Listing::Ir, result->irText);
        return checkModule(*result, test.options, Listing::Spirv);
    }

    void checkOptimized(TestJob& test) {
        test.options.optimize = true;
        test.options.dumpTree = false;
        const Result& result = compiler_.compile(test.getJob());
        if (!result.succeeded)
            return addFailure("only the optimized build fails:\n{}", renderDiagnostics(result.diagnostics, false));
        checkListing(Listing::OptimizedIr, result.irText);
        checkModule(result, test.options, Listing::OptimizedSpirv);
    }

    bool consumeExpectation(const Diagnostic& actual) {
        const auto found = std::ranges::find_if(
            expected_.diagnostics, [&](const auto& expected) { return matchesDiagnostic(expected, actual); });
        if (found == expected_.diagnostics.end()) return false;
        expected_.diagnostics.erase(found);
        return true;
    }

    void checkDiagnostics(const Result& result) {
        const bool hasError = std::ranges::count(result.diagnostics, Severity::Error, &Diagnostic::severity) != 0;
        if (hasError == result.succeeded)
            addFailure("the compiler {}", hasError ? "succeeds with an error" : "fails with no error");
        for (const Diagnostic& actual : result.diagnostics) {
            if (!consumeExpectation(actual)) addFailure("unexpected {}", renderDiagnostics({&actual, 1}, false));
            for (const Diagnostic& note : actual.notes) consumeExpectation(note);
        }
        for (const ExpectedDiagnostic& missing : expected_.diagnostics) {
            const std::string column = missing.column == 0 ? "" : formatText(":{}", missing.column);
            addFailure("missing {}:{}{}: {}: {}", missing.file, missing.line, column, getSeverityName(missing.severity),
                       missing.text);
        }
    }

    void checkListing(Listing listing, const std::string& text) {
        if (showsListings_) addFailure("{}:\n{}", getListingName(listing), text);
        size_t position = 0;
        for (const ExpectedText& expected : expected_.texts) {
            if (expected.listing != listing) continue;
            const std::string pattern =
                listing == Listing::Preprocessed ? normalizePreprocessed(expected.pattern) : expected.pattern;
            const std::optional<size_t> end = findPattern(text, pattern, expected.mustBePresent ? position : 0);
            if (end.has_value() != expected.mustBePresent) {
                const char* error = end ? "has" : findPattern(text, pattern) ? "has out of order" : "lacks";
                addFailure("line {}: {} {} '{}'", expected.line, getListingName(listing), error, expected.pattern);
            } else if (end) {
                position = *end;
            }
        }
    }

    bool checkModule(const Result& result, const Options& options, Listing listing) {
        if (showsListings_ || expectsListing(listing))
            checkListing(listing, spirv_tools::disassemble(result.words).text);
        const char* config = options.optimize ? "optimized" : "unoptimized";
        if (const std::string error = getValidationError(result.words, options.target, result.layoutFeatures);
            !error.empty()) {
            addFailure("the {} module is invalid: {}", config, error);
            return false;
        }
        if (!expected_.output.empty()) checkOutput(result.words, config);
        return true;
    }

    void checkOutput(std::span<const uint32_t> module, const char* config) {
        std::vector<uint32_t> input;
        for (const DataWord word : expected_.input) input.push_back(word.bits);
        const std::vector<uint32_t> output = ComputeDevice::getInstance().run(module, input);
        for (size_t i = 0; i < expected_.output.size(); ++i) {
            const DataWord word = expected_.output[i];
            if (matchesWord(word, output.at(i))) continue;
            addFailure("{}: output word {} is {} ({:#x}), not {}", config, i, formatWord(output[i], word.isFloat),
                       output[i], formatWord(word.bits, word.isFloat));
        }
    }

    Compiler& compiler_;
    FileReader& files_;
    const std::string& path_;
    bool showsListings_;
    Expectations expected_;
    std::vector<std::string> failures_;
};

}  // namespace

std::vector<std::string> checkShader(Compiler& compiler, FileReader& files, const std::string& path,
                                     bool showsListings) {
    return ShaderCheck(compiler, files, path, showsListings).run();
}

}  // namespace shadercook::test
