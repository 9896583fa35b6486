#include "cook/batch/diagnostic_aggregator.h"

#include <algorithm>
#include <map>

#include "cook/batch/build_options.h"
#include "cook/batch/codec.h"
#include "cook/platform/process.h"
#include "shadercook/diagnostic.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

using manifests::Shader;

// Prefixes a path that is stored relative to the base directory, unlike a file name from #line.
constexpr char kRelativePathMarker = '\0';
constexpr size_t kMaxListedShaders = 8;

void forEachFile(Diagnostic& diagnostic, FunctionRef<void(std::string&)> transform) {
    transform(diagnostic.location.file);
    for (SourceLocation& sourceLocation : diagnostic.includedFrom) transform(sourceLocation.file);
    for (Diagnostic& note : diagnostic.notes) forEachFile(note, transform);
}

std::vector<Diagnostic> decodeDiagnostics(std::string_view bytes, std::string_view baseDir) {
    std::vector<Diagnostic> diagnostics;
    Decoder decoder(bytes);
    decoder(diagnostics);
    for (Diagnostic& diagnostic : diagnostics) {
        forEachFile(diagnostic, [&](std::string& file) {
            if (file.starts_with(kRelativePathMarker)) file = normalizePath(joinPath(baseDir, file.substr(1)));
        });
    }
    return diagnostics;
}

// A subset of one shader's variants.
struct VariantSet {
    uint32_t count = 0;
    uint32_t first = 0;
    uint32_t last = kNone;
    std::vector<std::vector<bool>> hasValue;  // For each option

    void add(const Shader& shader, uint32_t variant, const std::vector<uint32_t>& choices) {
        if (std::exchange(last, variant) == variant) return;
        if (count++ == 0) {
            first = variant;
            for (const manifests::Option& option : shader.options) hasValue.emplace_back(option.values.size());
        }
        for (size_t option = 0; option < choices.size(); ++option) hasValue[option][choices[option]] = true;
    }
};

struct DiagnosticGroup {
    Diagnostic diagnostic;
    uint32_t shader = 0;  // The first shader that reports it
    VariantSet variants;  // Of that shader
    std::vector<uint32_t> otherShaders;
};

std::string describeValues(const Shader& shader, const VariantSet& subset, const VariantSet& all) {
    std::string text;
    for (size_t i = 0; i < shader.options.size(); ++i) {
        if (subset.hasValue[i] == all.hasValue[i]) continue;
        const manifests::Option& option = shader.options[i];
        appendText(text, "{}{}", text.empty() ? ", all with " : " and ", option.name);
        char separator = '=';
        for (size_t value = 0; value < option.values.size(); ++value) {
            if (subset.hasValue[i][value]) (text += std::exchange(separator, '|')) += option.values[value].spelling;
        }
    }
    return text;
}

class DiagnosticAggregator {
public:
    DiagnosticAggregator(const Request& request, const manifests::Manifest& manifest, const BuildState& buildState)
        : request_(request), manifest_(manifest), buildState_(buildState), moduleSeen_(buildState.modules.size()) {}

    AggregatedDiagnostics aggregate() {
        for (shader_ = 0; shader_ < manifest_.shaders.size(); ++shader_) aggregateShader();
        for (DiagnosticGroup& group : groups_) {
            addNotes(group);
            result_.diagnostics.push_back(std::move(group.diagnostic));
        }
        return std::move(result_);
    }

private:
    const Shader& getShader() const { return manifest_.shaders[shader_]; }

    void aggregateShader() {
        groupsByText_.clear();
        std::ranges::fill(newGroupCounts_, 0);
        const std::vector<uint32_t>& variants = buildState_.shaders[shader_].variants;
        for (uint32_t variant = 0; variant < variants.size(); ++variant) {
            if (!ShaderState::hasResult(variants[variant])) continue;
            const CompileResult& compileResult = buildState_.getCompileResult(variants[variant]);
            if (compileResult.diagnostics != kNone) addOccurrence(variant, compileResult.diagnostics, nullptr);
            if (compileResult.state == CompileResult::State::Failed || !checkModule(compileResult.module, variant))
                ++result_.failedVariantCount;
        }
    }

    bool checkModule(uint32_t id, uint32_t variant) {
        const StoredModule& module = buildState_.modules[id];
        const bool isUnchecked = module.validity == Validity::Unchecked;
        if (!moduleSeen_[id]) {
            moduleSeen_[id] = true;
            ++result_.moduleCount;
            result_.notValidatedCount += isUnchecked;
        }
        if (module.validity == Validity::Invalid) {
            addOccurrence(variant, module.validatorMessage, "the module fails SPIR-V validation");
        } else if (isUnchecked && request_.validate == true) {
            addOccurrence(variant, module.validatorMessage, "cannot validate the module");
        } else {
            return true;
        }
        return false;
    }

    // Attributes a shared text to `variant`. It holds encoded diagnostics or, if `headline` is set, a validator
    // message.
    void addOccurrence(uint32_t variant, uint32_t text, const char* headline) {
        const auto [entry, isNew] = groupsByText_.try_emplace(text);
        if (isNew) {
            const std::string& bytes = buildState_.texts[text].bytes;
            std::vector<Diagnostic> diagnostics;
            if (headline) {
                const std::string_view firstLine = std::string_view(bytes).substr(0, bytes.find('\n'));
                diagnostics.push_back({Severity::Error, formatText("{}: {}", headline, firstLine)});
            } else {
                diagnostics = decodeDiagnostics(bytes, getShader().compileOptions.baseDir);
            }
            for (Diagnostic& diagnostic : diagnostics) {
                if (const uint32_t group = findOrAddGroup(std::move(diagnostic)); group != kNone)
                    entry->second.push_back(group);
            }
        }
        getShader().getValueIndices(variant, choices_);
        for (const uint32_t id : entry->second) {
            DiagnosticGroup& group = groups_[id];
            if (group.shader == shader_) {
                group.variants.add(getShader(), variant, choices_);
            } else if (group.otherShaders.empty() || group.otherShaders.back() != shader_) {
                group.otherShaders.push_back(shader_);
            }
        }
    }

    // Returns the group of `diagnostic`, or kNone over the limit. The limit is per shader, so that a shader with a
    // distinct error in every variant does not hide the errors of others.
    uint32_t findOrAddGroup(Diagnostic diagnostic) {
        SourceLocation& sourceLocation = diagnostic.location;
        if (sourceLocation.file.empty()) sourceLocation.file = getShader().sources[0];
        const Hash128 key = scratch_.hash(diagnostic.severity, diagnostic.message, sourceLocation.file,
                                          sourceLocation.line, sourceLocation.column);
        if (const auto known = groupByKey_.find(key); known != groupByKey_.end()) return known->second;
        if (newGroupCounts_[static_cast<size_t>(diagnostic.severity)]++ > kMaxErrors) return kNone;
        groups_.push_back({std::move(diagnostic), shader_});
        return groupByKey_[key] = static_cast<uint32_t>(groups_.size() - 1);
    }

    const VariantSet& getAllVariants(uint32_t index) {
        const auto [entry, isNew] = allVariants_.try_emplace(index);
        const std::vector<uint32_t>& variants = buildState_.shaders[index].variants;
        for (uint32_t variant = 0; isNew && variant < variants.size(); ++variant) {
            if (!ShaderState::hasResult(variants[variant])) continue;
            manifest_.shaders[index].getValueIndices(variant, choices_);
            entry->second.add(manifest_.shaders[index], variant, choices_);
        }
        return entry->second;
    }

    void addNotes(DiagnosticGroup& group) {
        const Shader& first = manifest_.shaders[group.shader];
        const std::vector<uint32_t>& others = group.otherShaders;
        std::string context = formatText("in shader '{}'", first.name);
        if (!first.options.empty()) {
            const VariantSet& all = getAllVariants(group.shader);
            context = formatText("in {} of the {} variants of '{}'{}", group.variants.count, all.count, first.name,
                                 describeValues(first, group.variants, all));
        }
        for (size_t i = 0; i < std::min(others.size(), kMaxListedShaders); ++i) {
            appendText(context, "{} '{}'", i == 0 ? "; also in" : ",", manifest_.shaders[others[i]].name);
        }
        if (others.size() > kMaxListedShaders) appendText(context, " and {} more", others.size() - kMaxListedShaders);

        Diagnostic& diagnostic = group.diagnostic;
        // An error without a line, such as a missing entry point, is usually fixed in the manifest.
        const bool reportsInManifest = diagnostic.location.line == 0 && diagnostic.location.file == first.sources[0];
        if (reportsInManifest) diagnostic.location = manifest_.getLocation(first.origin);
        const bool isContextRedundant =
            first.options.empty() && others.empty() && diagnostic.location.file.ends_with(first.name);
        if (!isContextRedundant) diagnostic.notes.push_back({Severity::Note, std::move(context)});
        if (diagnostic.severity == Severity::Error && !first.options.empty()) {
            const std::string command = formatShowCommand(request_.buildOptions, first, group.variants.first);
            diagnostic.notes.push_back({Severity::Note, "to reproduce: " + command});
        }
    }

    const Request& request_;
    const manifests::Manifest& manifest_;
    const BuildState& buildState_;
    AggregatedDiagnostics result_;
    std::vector<bool> moduleSeen_;
    std::vector<DiagnosticGroup> groups_;
    std::map<Hash128, uint32_t> groupByKey_;
    std::map<uint32_t, VariantSet> allVariants_;
    std::vector<uint32_t> choices_;
    Encoder scratch_;

    // State of the current shader.
    uint32_t shader_ = 0;
    std::map<uint32_t, std::vector<uint32_t>> groupsByText_;
    uint32_t newGroupCounts_[3] = {};  // By severity
};

}  // namespace

std::string encodeDiagnostics(std::vector<Diagnostic> diagnostics, std::string_view baseDir) {
    if (diagnostics.empty()) return {};
    for (Diagnostic& diagnostic : diagnostics) {
        forEachFile(diagnostic, [&](std::string& file) {
            if (isAbsolutePath(file)) file = kRelativePathMarker + getRelativePath(normalizePath(file), baseDir);
        });
    }
    Encoder encoder;
    encoder(diagnostics);
    return std::move(encoder.bytes);
}

AggregatedDiagnostics aggregateDiagnostics(const Request& request, const manifests::Manifest& manifest,
                                           const BuildState& buildState) {
    return DiagnosticAggregator(request, manifest, buildState).aggregate();
}

void printDiagnostics(std::vector<Diagnostic> diagnostics) {
    if (diagnostics.empty()) return;
    for (Diagnostic& diagnostic : diagnostics)
        forEachFile(diagnostic, [](std::string& file) { file = getDisplayPath(file); });
    constexpr auto kStream = platform::Stream::Error;
    platform::writeStream(kStream, renderDiagnostics(diagnostics, platform::shouldUseColor(kStream)));
}

}  // namespace shadercook::batch
