#include "random/comparison.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <spirv/unified1/spirv.hpp>

#include "common/compilation.h"
#include "common/compute_device.h"
#include "common/peer_compiler.h"
#include "random/access_properties.h"
#include "random/dxc_compiler.h"
#include "support/text.h"

namespace shadercook::programs {

namespace {

using test::ComputeDevice;
using ViewKind = ComputeDevice::ViewKind;

struct Build {
    const char* name;
    Language language;
    test::Config config;
    bool usesPeer = false;
};

// The first build that runs is the reference. A peer precedes the other builds of its language.
constexpr Build kBuilds[] = {
#ifdef SHADERCOOK_HAS_PEER
    {"glslc", Language::Glsl, test::Config::Debug, true},
#endif
    {"glsl-debug", Language::Glsl, test::Config::Debug},     {"glsl-release", Language::Glsl, test::Config::Release},
    {"dxc", Language::Hlsl, test::Config::Debug, true},      {"hlsl-debug", Language::Hlsl, test::Config::Debug},
    {"hlsl-release", Language::Hlsl, test::Config::Release},
};

// The resources of preludes.cpp. Region 12 is accessed only by address.
constexpr ComputeDevice::OutputView kOutputViews[] = {
    {3, ViewKind::StorageBuffer, 0, kRegionWords},
    {4, ViewKind::StorageBuffer, 0, kRegionWords},
    {5, ViewKind::StorageBuffer, 1 * kRegionWords, kRegionWords},
    {6, ViewKind::StorageBuffer, 2 * kRegionWords, kRegionWords},
    {7, ViewKind::StorageBuffer, 3 * kRegionWords, kRegionWords, 2},
    {8, ViewKind::StorageBuffer, 5 * kRegionWords, kRegionWords},
    {9, ViewKind::StorageBuffer, 6 * kRegionWords, kRegionWords},
    {10, ViewKind::TexelBuffer, 7 * kRegionWords, kRegionWords},
    {11, ViewKind::TexelBuffer, 8 * kRegionWords, kRegionWords},
    {12, ViewKind::TexelBuffer, 9 * kRegionWords, kRegionWords, 2},
    {13, ViewKind::StorageBuffer, kRecordOffset, ComputeDevice::kBufferWords - kRecordOffset},
};

test::CompileOutput compileProgram(const Build& build, const Program& program, const std::string& dxcPath) {
    const std::string path = build.language == Language::Glsl ? "program.comp" : "program.comp.hlsl";
    Options options = test::makeOptions(path, build.config);
    options.warnings.silenced = true;
    if (build.language == Language::Hlsl) {
        options.hlsl.native16Bit = program.features.has(ProgramFeature::Types16);
        options.vulkanMemoryModel = program.features.has(ProgramFeature::VulkanMemoryModel);
        if (program.features.has(ProgramFeature::ScalarLayout)) options.hlsl.layout = BufferLayout::Scalar;
    }
    std::string source = buildSource(build.language, program.body, program.features);
    if (build.usesPeer && build.language == Language::Hlsl) return compileWithDxc(dxcPath, source, options);
#ifdef SHADERCOOK_HAS_PEER
    if (build.usesPeer) {
        test::MemoryFiles files;
        files.texts[path] = source;
        return test::compileWithPeer({&options, {&path, 1}}, files);
    }
#endif
    return test::compileText(path, std::move(source), options);
}

// GLSL lets `readonly` memory be written through an alias, but drivers may reuse a load from NonWritable memory
// whichever compiler emitted it. Without the decoration, only a compiler's own reuse of such a load changes the result.
std::vector<uint32_t> removeNonWritable(std::span<const uint32_t> module) {
    constexpr size_t kHeaderWordCount = 5;
    std::vector<uint32_t> result(std::from_range, module.first(kHeaderWordCount));
    for (module = module.subspan(kHeaderWordCount); !module.empty();) {
        const std::span<const uint32_t> instruction = module.first(module[0] >> spv::WordCountShift);
        const uint32_t opcode = instruction[0] & spv::OpCodeMask;
        const bool isNonWritable = (opcode == spv::OpDecorate && instruction[2] == spv::DecorationNonWritable) ||
                                   (opcode == spv::OpMemberDecorate && instruction[3] == spv::DecorationNonWritable);
        if (!isNonWritable) result.append_range(instruction);
        module = module.subspan(instruction.size());
    }
    return result;
}

std::vector<uint32_t> executeModule(std::span<const uint32_t> module, std::vector<uint32_t> input) {
    ComputeDevice& device = ComputeDevice::getInstance();
    input[kAddressInput] = static_cast<uint32_t>(device.getOutputAddress());
    input[kAddressInput + 1] = static_cast<uint32_t>(device.getOutputAddress() >> 32);
    std::vector<uint32_t> output = device.run(removeNonWritable(module), input, kOutputViews);
    // The sign of a stored zero is unspecified. The program's hash covers the signs of other values.
    for (uint32_t& word : output | std::views::drop(kRecordOffset)) word &= 0x7FFF7FFF;
    return output;
}

class BuildComparer {
public:
    BuildComparer(const Program& program, const ComparisonOptions& options) : program_(program), options_(options) {}

    ComparisonResult compare() {
        for (const Build& build : kBuilds) {
            const bool isEnabled = options_.compilesHlsl && !(build.usesPeer && options_.dxcPath.empty());
            if (build.language == Language::Glsl || isEnabled) checkBuild(build);
        }
        return result_;
    }

private:
    struct LanguageReference {
        TaggedProperties peerProperties;
        std::vector<uint32_t> output;
    };

    void addFailure(const Build& build, std::string_view kind, std::string_view details) {
        const std::string failure = formatText("{} {}", build.name, kind);
        if (!std::ranges::contains(result_.failures, failure)) result_.failures.push_back(failure);
        appendText(result_.details, "  {}: {}\n", build.name, details);
    }

    void checkBuild(const Build& build) {
        const test::CompileOutput compiled = compileProgram(build, program_, options_.dxcPath);
        const LayoutFeatures layouts =
            build.usesPeer ? LayoutFeatures{LayoutFeatures::ScalarBlockLayout} : compiled.layoutFeatures;
        const std::string error =
            compiled.succeeded ? test::getValidationError(compiled.words, {}, layouts) : compiled.messages;
        const bool isValid = compiled.succeeded && error.empty();
        const bool isDxc = build.usesPeer && build.language == Language::Hlsl;
        if (isDxc) result_.hasDxcModule = isValid;
        // Both peers emit some invalid modules. If glslc rejects a program, the generator is probably wrong.
        if (!isValid && (isDxc || (build.usesPeer && compiled.succeeded)))
            return appendText(result_.details, "  {} is skipped: {}\n", build.name, error);
        if (!isValid) return addFailure(build, compiled.succeeded ? "is invalid" : "rejects", error);
        LanguageReference& reference = references_[static_cast<size_t>(build.language)];
        TaggedProperties properties = findTaggedProperties(compiled.words);
        if (build.usesPeer) {
            reference.peerProperties = std::move(properties);
        } else {
            for (const auto& [tag, name] : findLostProperties(reference.peerProperties, properties))
                addFailure(build, "loses " + name, formatText("tag {} lacks {}", tag, name));
            for (const float tag : properties | std::views::keys)
                result_.comparedTagCount += reference.peerProperties.count(tag);
        }
        if (options_.executes && ComputeDevice::getInstance().supportsModule(compiled.words))
            checkOutput(build, executeModule(compiled.words, program_.input), reference.output);
    }

    // The record is compared only within a language.
    void checkOutput(const Build& build, const std::vector<uint32_t>& actual, std::vector<uint32_t>& expected) {
        result_.wasExecuted = true;
        if (firstOutput_.empty()) firstOutput_ = actual;
        if (expected.empty()) {
            expected = actual;
            std::copy_n(firstOutput_.begin(), kRecordOffset, expected.begin());
        }
        std::string details;
        for (size_t i = 0; i < actual.size() && details.size() < 200; ++i) {
            if (actual[i] != expected[i]) appendText(details, "[{}] is {}, expected {}; ", i, actual[i], expected[i]);
        }
        if (!details.empty()) addFailure(build, "differs", details);
    }

    const Program& program_;
    const ComparisonOptions& options_;
    ComparisonResult result_;
    std::vector<uint32_t> firstOutput_;
    LanguageReference references_[2];  // By language
};

// Returns the end of the line at `start`, or of the block that this line opens.
size_t findStatementEnd(const std::string& body, size_t start) {
    ptrdiff_t braceDepth = 0;
    size_t end = start;
    do {
        const std::string_view line = std::string_view(body).substr(end, body.find('\n', end) + 1 - end);
        braceDepth += std::ranges::count(line, '{') - std::ranges::count(line, '}');
        end += line.size();
    } while (braceDepth > 0 && end < body.size());
    return end;
}

}  // namespace

ComparisonResult compareBuilds(const Program& program, const ComparisonOptions& options) {
    return BuildComparer(program, options).compare();
}

Program reduceProgram(Program program, const std::string& failure, const ComparisonOptions& options) {
    ComparisonOptions minimalOptions = options;
    minimalOptions.executes = failure.ends_with("differs");
    minimalOptions.compilesHlsl = !failure.starts_with("glsl");
    const std::vector<std::string> originalFailures = compareBuilds(program, minimalOptions).failures;
    const auto isOriginal = [&](const std::string& other) { return std::ranges::contains(originalFailures, other); };

    for (size_t previousSize = 0; previousSize != program.body.size();) {
        previousSize = program.body.size();
        for (size_t start = 0; start < program.body.size();) {
            Program candidate = program;
            candidate.body.erase(start, findStatementEnd(program.body, start) - start);
            const std::vector<std::string> failures = compareBuilds(candidate, minimalOptions).failures;
            if (std::ranges::contains(failures, failure) && std::ranges::all_of(failures, isOriginal)) {
                program = std::move(candidate);
            } else {
                start = program.body.find('\n', start) + 1;
            }
        }
    }
    return program;
}

}  // namespace shadercook::programs
