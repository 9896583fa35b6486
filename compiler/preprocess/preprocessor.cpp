#include "preprocess/preprocessor.h"

#include "preprocess/directive_processor.h"
#include "preprocess/token_output.h"

namespace shadercook {

namespace {

GlslVersion getInitialVersion(const GlslOptions& glsl) {
    if (glsl.forcedVersion != 0) return {glsl.forcedVersion, glsl.forcedEs};
    return glsl.defaultsToEs ? GlslVersion{100, true} : GlslVersion{110};
}

// Writes exactly one line per definition, whatever its value contains.
void writeDefines(std::span<const Define> defines, std::string& text) {
    text.clear();
    for (const Define& define : defines) {
        const auto start = static_cast<std::ptrdiff_t>(text.size());
        text.append(define.undefine ? "#undef " : "#define ").append(define.name);
        if (!define.undefine) text.append(1, ' ').append(define.value);
        std::replace_if(text.begin() + start, text.end(), [](char c) { return c == '\n' || c == '\r'; }, ' ');
        if (std::find_if(text.begin() + start, text.end(), [](char c) { return c == '\\' || c == '*'; }) !=
            text.end()) {
            text += " /**/";  // Closes an open comment, and prevents a line continuation.
        }
        text += '\n';
    }
}

}  // namespace

struct Preprocessor::Impl {
    Impl(SourceCache::Impl& sources, Diagnostics& diags) : state(sources, diags) {}

    void run(const Job& job, Inputs& inputs) {
        state.sourceMap.reset();
        state.output.clear();
        state.stepCount = 0;
        state.errorDirectiveCount = 0;
        isParseable = false;
        headerSearch.startJob(inputs);
        units.clear();
        unitEnds.clear();
        writeDefines(job.defines, commandLine.text);
        lex(commandLine, state.names);

        // If preprocessing throws, every definition counts as consulted.
        inputs.definesConsulted.assign(job.defines.size(), true);
        consulted.assign(job.defines.size(), false);
        for (const std::string& path : job.sources) runUnit(path, *job.options);
        inputs.definesConsulted = consulted;

        for (size_t i = 0, start = 0; i < units.size(); start = unitEnds[i++]) {
            units[i].tokens = state.output.span().subspan(start, unitEnds[i] - start);
        }
        isParseable = state.diags.getErrorCount() <= state.errorDirectiveCount;
    }

    void runUnit(const std::string& path, const Options& options) {
        state.dialect = {&options, getInitialVersion(options.glsl)};
        state.macros.reset();
        headerSearch.startUnit();
        const SourceFile& file = headerSearch.readFile(path);
        directiveProcessor.processCommandLine(commandLine);
        directiveProcessor.processUnit(file);
        units.push_back({file.path, {}});
        unitEnds.push_back(state.output.size());

        for (size_t i = 0; i < consulted.size(); ++i) {
            const Name name = commandLine.tokens[commandLine.directives[i].getOperandIndex()].name;
            if (name != Name::None && state.macros.getOrCreate(name).wasLookedUp) consulted[i] = true;
        }
    }

    preprocess::PreprocessorState state;
    preprocess::HeaderSearch headerSearch{state};
    preprocess::DirectiveProcessor directiveProcessor{state, headerSearch};
    SourceFile commandLine;
    std::vector<PreprocessedUnit> units;
    std::vector<size_t> unitEnds;
    std::vector<bool> consulted;
    Buffer<uint64_t> hashedWords;
    bool isParseable = false;
};

Preprocessor::Preprocessor(SourceCache::Impl& sources, Diagnostics& diags)
    : impl_(std::make_unique<Impl>(sources, diags)) {}
Preprocessor::~Preprocessor() = default;

void Preprocessor::run(const Job& job, Inputs& inputs) { impl_->run(job, inputs); }
std::span<const PreprocessedUnit> Preprocessor::getUnits() const { return impl_->units; }
bool Preprocessor::isParseable() const { return impl_->isParseable; }
const SourceMap& Preprocessor::getSourceMap() const { return impl_->state.sourceMap; }
Hash128 Preprocessor::computeTokenHash(bool includeLocations) {
    return preprocess::hashTokens(impl_->state, includeLocations, impl_->hashedWords);
}
std::string Preprocessor::getText() const { return preprocess::printTokens(impl_->state); }

}  // namespace shadercook
