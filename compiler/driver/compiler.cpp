// The compiler driver: runs a job's phases in order.
#include "shadercook/compiler.h"

#include <array>
#include <chrono>

#include "driver/tree_printer.h"
#include "glsl/glsl.h"
#include "hlsl/hlsl.h"
#include "ir/print.h"
#include "link/link.h"
#include "lower/lower.h"
#include "optimize/optimize.h"
#include "preprocess/preprocessor.h"
#include "reflect/reflect.h"
#include "source/source_cache.h"
#include "spirv/writer.h"
#include "tree/block_layouts.h"

namespace shadercook {

std::string_view getPhaseName(Phase phase) {
    constexpr std::array<std::string_view, kPhaseCount> kNames{"preprocess", "parse",    "link", "reflect",
                                                               "lower",      "optimize", "write"};
    return kNames[static_cast<size_t>(phase)];
}

class Compiler::Impl {
public:
    explicit Impl(SourceCache::Impl& sources) : context_(sources.names), preprocessor_(sources, context_.diags) {}

    Result& preprocess(const Job& job) {
        context_.reset(*job.options);
        result_.words.clear();
        result_.reflection.words.clear();
        result_.treeText.clear();
        result_.irText.clear();
        return runGuarded([&] { runTimed(Phase::Preprocess, [&] { preprocessor_.run(job, result_.inputs); }); });
    }

    Result& finish() {
        return preprocessor_.isParseable() ? runGuarded([&] { compileTokens(); }) : result_;
    }

    Preprocessor& getPreprocessor() { return preprocessor_; }
    uint64_t getPhaseNanoseconds(Phase phase) const { return nanoseconds_[static_cast<size_t>(phase)]; }

private:
    using Clock = std::chrono::steady_clock;

    Result& runGuarded(FunctionRef<void()> steps) {
        phaseStart_ = Clock::now();
        try {
            try {
                steps();
            } catch (const LimitExceeded& exceeded) {
                context_.diags.error(exceeded.range, "limit exceeded: more than {} {}", exceeded.limit,
                                     exceeded.quantity);
            }
        } catch (const FatalError&) {
            // The error has already been reported.
        }
        result_.succeeded = !context_.diags.hasErrors();
        if (!result_.succeeded) result_.words.clear();
        result_.diagnostics = preprocessor_.getSourceMap().resolve(context_.diags);
        return result_;
    }

    // After an error, the phases that follow parsing are skipped.
    template <class Step> void runTimed(Phase phase, Step step) {
        if (context_.diags.hasErrors() && phase > Phase::Parse) return;
        step();
        const Clock::time_point now = Clock::now();
        const auto elapsed =
            std::chrono::duration_cast<std::chrono::nanoseconds>(now - std::exchange(phaseStart_, now));
        nanoseconds_[static_cast<size_t>(phase)] += static_cast<uint64_t>(elapsed.count());
    }

    sema::Parser& getParser() {
        const bool isGlsl = context_.options->language == Language::Glsl;
        std::unique_ptr<sema::Parser>& parser = isGlsl ? glsl_ : hlsl_;
        if (!parser) parser = isGlsl ? glsl::makeParser(context_) : hlsl::makeParser(context_);
        return *parser;
    }

    void compileTokens() {
        const Options& options = *context_.options;
        const SourceMap& sources = preprocessor_.getSourceMap();
        List<const TranslationUnit*> units;
        Program program;
        ModuleMetadata written;
        runTimed(Phase::Parse, [&] {
            for (const PreprocessedUnit& unit : preprocessor_.getUnits())
                units.push(context_.arena, getParser().parse(unit.path, unit.tokens));
        });
        runTimed(Phase::Link, [&] { program = link(context_, units.span()); });
        if (options.dumpTree && !context_.diags.hasErrors()) result_.treeText = printTrees(context_, sources, program);
        runTimed(Phase::Lower, [&] { lowerProgram(context_, program, module_); });
        runTimed(Phase::Optimize, [&] { optimizer_.run(module_); });
        if (options.dumpIr && !context_.diags.hasErrors()) result_.irText = ir::printModule(module_);
        runTimed(Phase::Write, [&] { written = writer_.write(module_, sources, result_.words); });
        runTimed(Phase::Write, [&] { result_.layoutFeatures = checkBlockLayouts(context_, program); });
        if (options.wantReflection)
            runTimed(Phase::Reflect, [&] { reflector_.reflect(program, sources, written, result_.reflection); });
    }

    Context context_;
    Preprocessor preprocessor_;
    std::unique_ptr<sema::Parser> glsl_, hlsl_;
    ir::Module module_;
    Optimizer optimizer_;
    SpirvWriter writer_;
    Reflector reflector_{context_};
    Result result_;
    Clock::time_point phaseStart_;
    std::array<uint64_t, kPhaseCount> nanoseconds_{};
};

Compiler::Compiler(SourceCache& sources) : impl_(std::make_unique<Impl>(sources.getImpl())) {}

Compiler::~Compiler() = default;

Result& Compiler::compile(const Job& job) {
    impl_->preprocess(job);
    return impl_->finish();
}

Result& Compiler::preprocess(const Job& job) { return impl_->preprocess(job); }

Result& Compiler::finish() { return impl_->finish(); }

Hash128 Compiler::computeTokenHash(bool includeLocations) {
    return impl_->getPreprocessor().computeTokenHash(includeLocations);
}

std::string Compiler::getPreprocessedText() { return impl_->getPreprocessor().getText(); }

uint64_t Compiler::getPhaseNanoseconds(Phase phase) const { return impl_->getPhaseNanoseconds(phase); }

}  // namespace shadercook
