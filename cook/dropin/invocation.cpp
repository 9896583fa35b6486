// Executes an Invocation: compiles and validates each job, and writes all of its outputs or none.
#include <algorithm>
#include <list>
#include <map>
#include <ranges>
#include <utility>

#include "cook/archive/pack.h"
#include "cook/dropin/invocation.h"
#include "cook/platform/atomic_write.h"
#include "cook/platform/disk_reader.h"
#include "cook/platform/process.h"
#include "cook/spirv_tools/spirv_tools.h"
#include "depfile/depfile.h"
#include "support/stage_sets.h"
#include "support/text.h"

namespace shadercook::dropin {

namespace {

using platform::Stream;

struct JobError {
    std::string message;  // Empty if the error has already been reported
};

class InputReader : public platform::DiskReader {
public:
    explicit InputReader(const Invocation& invocation) : invocation_(invocation) {}

    std::error_code read(const std::string& path, std::string& bytes) override {
        if (path == kPreamble) {
            bytes = invocation_.preamble;
            return {};
        }
        const std::error_code error =
            path == kStandardInput ? platform::readStandardInput(bytes) : DiskReader::read(path, bytes);
        // A UTF-16 file has a zero byte near its start, and cannot be searched before it is decoded.
        mayHaveStagePragma_ = mayHaveStagePragma_ || bytes.contains("shader_stage") || bytes.find('\0') < 4;
        if ((bytesRead_ += bytes.size()) > kLargeInputBytes) platform::expectHeapGrowth();
        return error;
    }

    // If false, the preprocessed text need not be generated and searched.
    bool mayHaveStagePragma() const { return mayHaveStagePragma_; }

private:
    static constexpr size_t kLargeInputBytes = 64 << 10;  // Compiling this much source needs 1 to 2 MB of heap.

    const Invocation& invocation_;
    size_t bytesRead_ = 0;
    bool mayHaveStagePragma_ = false;
};

void printOutput(std::string_view text) {
    if (const std::error_code error = platform::writeStream(Stream::Output, text)) {
        throw JobError{formatText("cannot write to standard output: {}", error.message())};
    }
}

std::string formatDependencyRule(const std::string& target, const Inputs& inputs) {
    std::vector<std::string> files(inputs.filesRead.begin(), inputs.filesRead.end());
    std::erase(files, kStandardInput);
    std::erase(files, kPreamble);
    return depfile::formatDepfile(platform::fromNativePath(target), files);
}

void checkWritten(std::error_code error, const std::string& path) {
    if (error) throw JobError{formatText("cannot write '{}': {}", path, error.message())};
}

class InvocationRunner {
public:
    explicit InvocationRunner(Invocation& invocation) : invocation_(invocation), reader_(invocation) {}

    bool run() {
        bool succeeded = runAndReport([&] { printOutput(invocation_.inputListing); });
        const size_t groupSize = invocation_.linksStages ? invocation_.jobs.size() : 1;
        for (size_t first = 0; first < invocation_.jobs.size(); first += groupSize) {
            succeeded &= runAndReport([&] { runJobGroup(std::span(invocation_.jobs).subspan(first, groupSize)); });
        }
        // diagnosticsPath is cleared first, so that a failure to write it is reported on standard error.
        if (const std::string path = platform::fromNativePath(std::exchange(invocation_.diagnosticsPath, {}));
            !path.empty()) {
            succeeded &= runAndReport([&] {
                checkWritten(platform::writeFile(path, diagnosticsText_, platform::IfUnchanged::Rewrite), path);
            });
        }
        return succeeded;
    }

private:
    bool runAndReport(const auto& step) {
        try {
            step();
            return true;
        } catch (JobError& failure) {
            const Diagnostic error{.message = std::move(failure.message)};
            if (!error.message.empty()) reportDiagnostics({&error, 1});
            return false;
        }
    }

    void reportDiagnostics(std::span<const Diagnostic> diagnostics) {
        if (diagnostics.empty() || invocation_.isSilent) return;
        if (invocation_.diagnosticsPath.empty()) {
            platform::writeStream(Stream::Error,
                                  renderDiagnostics(diagnostics, platform::shouldUseColor(Stream::Error)));
        } else {
            diagnosticsText_ += renderDiagnostics(diagnostics, false);
        }
    }

    // Writes no output unless every job compiles.
    void runJobGroup(std::span<CompileJob> jobs) {
        std::vector<Result> results;
        for (CompileJob& compileJob : jobs) {
            compileJob.options.wantReflection = jobs.size() > 1;
            results.push_back(std::move(compile(compileJob)));
        }
        if (!std::ranges::all_of(results, &Result::succeeded)) throw JobError{};
        if (jobs.size() > 1) checkAsPipeline(jobs, results);
        writeOutputs(jobs, results);
    }

    Result& compile(CompileJob& compileJob) {
        const Job job{&compileJob.options, compileJob.sources, invocation_.defines};
        Result* result = &compiler_.preprocess(job);
        if (!invocation_.preprocessesOnly) {
            if (result->succeeded && applyStagePragma(compileJob)) compiler_.preprocess(job);
            result = &compiler_.finish();
        }
        reportDiagnostics(result->diagnostics);
        if (result->succeeded && invocation_.validates && !invocation_.preprocessesOnly) validate(compileJob, *result);
        return *result;
    }

    // Runs the cook's pipeline checks on the graphics stages among `jobs`.
    void checkAsPipeline(std::span<const CompileJob> jobs, std::span<const Result> results) {
        constexpr Stages kGraphics = kVertexProcessingStages | Stages{Stage::Task, Stage::Mesh, Stage::Fragment};
        MemoryBlobStore blobs;
        PackInput input{.name = "stages", .pipelines = {{"stages"}}, .sources = &reader_};
        for (size_t i = 0; i < jobs.size(); ++i) {
            if (!kGraphics.has(jobs[i].options.stage)) continue;
            const uint32_t index = addInMemory(input, blobs, results[i].words, results[i].reflection);
            input.shaders.push_back({.name = jobs[i].sources[0], .variants = {index}, .mutableDescriptors = true});
            input.pipelines[0].shaders.push_back(index);
        }
        if (input.shaders.size() < 2) return;
        platform::ParallelExecutor serialExecutor;
        const PackResult packed = pack(input, serialExecutor);
        if (packed.succeeded) return;
        reportDiagnostics(packed.diagnostics);
        throw JobError{};
    }

    // Searches the output of the last preprocess().
    std::optional<Stage> findStagePragma(const CompileJob& compileJob) {
        std::string text = compiler_.getPreprocessedText();
        std::erase(text, ' ');
        constexpr std::string_view kPragma = "#pragmashader_stage(";
        const size_t offset = text.find(kPragma);
        if (offset == std::string::npos) return std::nullopt;
        std::string_view name = std::string_view(text).substr(offset + kPragma.size());
        name = name.substr(0, name.find_first_of(")\n"));
        if (const std::optional<Stage> stage = parseStage(name)) return stage;
        throw JobError{
            formatText("'#pragma shader_stage' in '{}' names the unknown stage '{}'", compileJob.sources[0], name)};
    }

    // Returns whether the stage changed, and with it the predefined macros.
    bool applyStagePragma(CompileJob& compileJob) {
        if (compileJob.stagePragma == StagePragma::Ignored) return false;
        const std::optional<Stage> stage = reader_.mayHaveStagePragma() ? findStagePragma(compileJob) : std::nullopt;
        if (!stage && compileJob.stagePragma == StagePragma::Required) {
            throw JobError{formatText(
                "the stage of '{}' is unknown: expected -fshader-stage=STAGE or '#pragma shader_stage(STAGE)'",
                compileJob.sources[0])};
        }
        if (!stage || *stage == compileJob.options.stage) return false;
        if (compileJob.hasPerStageBindings) {
            throw JobError{formatText("binding options that name a stage require -fshader-stage={} for '{}'",
                                      getStageName(*stage), compileJob.sources[0])};
        }
        compileJob.options.stage = *stage;
        return true;
    }

    void validate(const CompileJob& compileJob, const Result& result) {
        const auto [verdict, message] =
            spirv_tools::Validator().validate(result.words, compileJob.options.target, result.layoutFeatures);
        if (verdict == spirv_tools::Verdict::Valid) return;
        if (verdict == spirv_tools::Verdict::Invalid)
            throw JobError{formatText("the module compiled from '{}' is invalid: {}", compileJob.sources[0], message)};

        // This is a limit of the validator and no defect of the source, so only -Werror=NAME makes it an error.
        const std::string name = "not-validated";
        const WarningOptions& warnings = compileJob.options.warnings;
        const bool isError = std::ranges::contains(warnings.errors, name);
        if (!isError && (warnings.silenced || std::ranges::contains(warnings.disabled, name))) return;
        Diagnostic diagnostic;
        diagnostic.severity = isError ? Severity::Error : Severity::Warning;
        diagnostic.message = "the module was not validated: " + message;
        diagnostic.location.file = compileJob.sources[0];
        diagnostic.warningName = name;
        reportDiagnostics({&diagnostic, 1});
        if (isError) throw JobError{};
    }

    std::string formatOutput(const Output& output, const Result& result) {
        switch (output.format) {
        case OutputFormat::Preprocessed: return compiler_.getPreprocessedText();
        case OutputFormat::Dependencies: return formatDependencyRule(output.name, result.inputs);
        case OutputFormat::Tree: return result.treeText;
        case OutputFormat::Binary:
            return {reinterpret_cast<const char*>(result.words.data()), std::span(result.words).size_bytes()};
        case OutputFormat::Disassembly: {
            spirv_tools::Disassembly disassembly = spirv_tools::disassemble(result.words);
            if (!disassembly.succeeded) throw JobError{formatText("cannot disassemble: {}", disassembly.text)};
            return std::move(disassembly.text);
        }
        default: return formatModuleAsSource(result.words, output);
        }
    }

    void writeOutputs(std::span<const CompileJob> jobs, std::span<const Result> results) {
        // The stages of one glslang command share a depfile, with one rule for each module.
        std::map<std::string, std::string> contentsByPath;
        for (const auto& [compileJob, result] : std::views::zip(jobs, results)) {
            for (const Output& output : compileJob.outputs) {
                if (output.path == kStandardOutput) {
                    printOutput(formatOutput(output, result));
                } else if (output.format == OutputFormat::Dependencies) {
                    contentsByPath[output.path] += formatOutput(output, result);
                } else {
                    contentsByPath[output.path] = formatOutput(output, result);
                }
            }
        }
        std::list<platform::StagedFile> files;
        for (const auto& [path, bytes] : contentsByPath) {
            files.emplace_back(platform::fromNativePath(path), platform::IfUnchanged::Rewrite);
            checkWritten(files.back().write(bytes), path);
        }
        for (auto&& [file, path] : std::views::zip(files, std::views::keys(contentsByPath)))
            checkWritten(file.commit(), path);
    }

    Invocation& invocation_;
    std::string diagnosticsText_;  // For Invocation::diagnosticsPath
    InputReader reader_;
    SourceCache sources_{reader_};
    Compiler compiler_{sources_};
};

}  // namespace

bool executeInvocation(Invocation& invocation) { return InvocationRunner(invocation).run(); }

}  // namespace shadercook::dropin
