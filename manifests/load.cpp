#include "manifests/load.h"

#include <algorithm>
#include <deque>
#include <set>
#include <unordered_map>
#include <utility>

#include "manifests/patterns.h"
#include "manifests/settings.h"
#include "manifests/shadermake.h"
#include "support/ascii.h"
#include "support/encoding.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::manifests {

namespace {

constexpr std::string_view kManifestKeys[] = {"root", "settings_from", "include", "files", "shader", "pipeline"};
constexpr std::string_view kSharedSettingsKeys[] = {"settings_from"};
constexpr std::string_view kShaderKeys[] = {"sources"};
constexpr std::string_view kPipelineKeys[] = {"stages"};
constexpr size_t kMaxIncludeDepth = 32;
constexpr size_t kMaxManifests = 10000;

std::span<const Node> getItems(const Node& table, std::string_view key) {
    const Node* node = table.find(key);
    return node ? ValueReader::getItems(*node) : std::span<const Node>();
}

class ManifestLoader {
public:
    ManifestLoader(const Overrides& overrides, FileSystem& files) : overrides_(overrides), files_(files) {}

    Manifest load(std::span<const std::string> paths) {
        for (const std::string& path : paths) {
            Settings settings{{.compileOptions = overrides_.defaults}};
            settings.shader.compileOptions.baseDir = getParentPath(path);
            readManifest(path, nullptr, std::move(settings));
        }
        resolvePipelines();
        if (!manifest_.hasErrors()) checkVariantCounts();
        if (manifest_.shaders.empty() && manifest_.diagnostics.empty() && !manifest_.files.empty()) {
            manifest_.report(Severity::Warning, {}, "the manifest lists no shader");
        }
        return std::move(manifest_);
    }

private:
    static bool isShaderMake(std::string_view path) { return hasExtension(path, ".cfg"); }

    void reportError(Origin origin, std::string message) {
        manifest_.report(Severity::Error, origin, std::move(message));
    }

    // `from` is the value that names the file, or null for a command-line argument.
    std::optional<uint32_t> openManifest(const std::string& path, const Node* from) {
        const auto file = static_cast<uint32_t>(manifest_.files.size());
        std::string failureReason;
        std::string bytes;
        if (std::ranges::count(includeStack_, normalizePath(path)) != 0) {
            failureReason = "it includes itself";
        } else if (includeStack_.size() >= kMaxIncludeDepth || file >= kMaxManifests) {
            failureReason =
                formatText("the limit is {} manifests, and an include depth of {}", kMaxManifests, kMaxIncludeDepth);
        } else if (const std::error_code failure = files_.read(path, bytes)) {
            failureReason = failure.message();
        } else if (const std::error_code decodeError = decodeText(bytes)) {
            failureReason = decodeError.message();
        }
        manifest_.files.push_back({path, std::move(bytes)});
        if (failureReason.empty()) return file;
        reportError(from ? from->origin : Origin{file},
                    formatText("cannot read the manifest '{}': {}", path, failureReason));
        return std::nullopt;
    }

    const Node* parseManifest(std::optional<uint32_t> file) {
        std::optional<Node> document = file ? parseDocument(manifest_, *file) : std::nullopt;
        return document ? &documents_.emplace_back(std::move(*document)) : nullptr;
    }

    void readManifest(const std::string& path, const Node* from, Settings settings) {
        if (loadedPaths_.contains(normalizePath(path))) return;
        const std::optional<uint32_t> file = openManifest(path, from);
        includeStack_.push_back(normalizePath(path));
        if (file && isShaderMake(path)) {
            if (overrides_.target) settings.shader.compileOptions.target = *overrides_.target;
            settings.hasExplicitTarget |= overrides_.target.has_value();
            ValueReader reader(manifest_, "");
            for (Settings& shader : readShaderMakeConfig(manifest_, *file, settings, overrides_.defines)) {
                addShader(std::move(shader), reader);
            }
        } else if (const Node* document = parseManifest(file)) {
            readDocument(*document, ValueReader(manifest_, std::string(getParentPath(path))), std::move(settings));
        }
        loadedPaths_.insert(std::move(includeStack_.back()));
        includeStack_.pop_back();
    }

    void readSettings(const Node& document, std::span<const std::string_view> otherKeys, ValueReader& reader,
                      Settings& settings) {
        for (const Node& item : getItems(document, "settings_from")) {
            const std::string path = reader.readPath(item);
            const Node* shared = parseManifest(openManifest(path, &item));
            if (!shared) continue;
            ValueReader sharedReader(manifest_, std::string(getParentPath(path)));
            includeStack_.push_back(normalizePath(path));
            readSettings(*shared, kSharedSettingsKeys, sharedReader, settings);
            includeStack_.pop_back();
        }
        applySettings(document, otherKeys, reader, settings);
    }

    void readDocument(const Node& document, ValueReader localReader, Settings settings) {
        const Node* root = document.find("root");
        ValueReader reader(manifest_, root ? normalizePath(localReader.readPath(*root)) : localReader.getDirectory());
        if (includeStack_.size() == 1) settings.shader.compileOptions.baseDir = reader.getDirectory();
        readSettings(document, kManifestKeys, reader, settings);
        if (overrides_.target) settings.shader.compileOptions.target = *overrides_.target;

        for (const Node& item : getItems(document, "include")) readManifest(reader.readPath(item), &item, settings);
        for (const Node& item : getItems(document, "files")) addMatches(item, reader, settings);
        if (const Node* shaders = document.find("shader")) {
            if (manifest_.shaders.empty()) manifest_.shaders.reserve(shaders->children.size());
            for (const Node& table : reader.readTable(*shaders)) readShader(table, reader, settings);
        }
        if (const Node* pipelines = document.find("pipeline")) {
            for (const Node& table : reader.readTable(*pipelines)) pipelines_.push_back(&table);
        }
    }

    void addMatches(const Node& pattern, ValueReader& reader, const Settings& inherited) {
        if (!reader.expectKind(pattern, Node::Kind::String, "a list of strings")) return;
        const std::vector<std::string> matches =
            matchPattern(reader.getDirectory(), reader.readRelativePath(pattern), files_);
        if (matches.empty()) {
            manifest_.report(Severity::Warning, pattern.origin, formatText("no file matches '{}'", pattern.text));
        }
        const std::string& base = inherited.shader.compileOptions.baseDir;
        for (const std::string& match : matches) {
            Settings settings = inherited;
            Shader& shader = settings.shader;
            shader.origin = pattern.origin;
            const std::string& source = shader.sources.emplace_back(reader.resolvePath(match));
            const bool isPlain = reader.getDirectory() == base && !isAbsolutePath(match);
            shader.name = isPlain ? match : getRelativePath(normalizePath(source), base);
            const auto earlier = shaderIndex_.find(shader.name);
            if (earlier != shaderIndex_.end() && manifest_.shaders[earlier->second].sources == shader.sources) continue;
            addShader(std::move(settings), reader);
        }
    }

    void readShader(const Node& table, ValueReader& reader, Settings settings) {
        if (!reader.expectKind(table, Node::Kind::Table, "a table")) return;
        const size_t errorsBefore = manifest_.diagnostics.size();
        applySettings(table, kShaderKeys, reader, settings);
        Shader& shader = settings.shader;
        shader.name = table.key;
        shader.origin = table.keyOrigin;
        for (const Node& item : getItems(table, "sources")) shader.sources.push_back(reader.readPath(item));
        if (manifest_.diagnostics.size() != errorsBefore) settings.stage = Stage::Vertex;  // Avoids a cascading error
        if (shader.sources.empty() && manifest_.diagnostics.size() == errorsBefore) {
            reportError(shader.origin, formatText("shader '{}' has no 'sources'", shader.name));
        }
        if (shader.sources.empty()) shader.sources.emplace_back(".vert");
        addShader(std::move(settings), reader);
    }

    void chooseStageAndLanguage(Settings& settings) {
        Shader& shader = settings.shader;
        std::optional<Stage> stage = settings.stage;
        for (const std::string& source : shader.sources) {
            const std::optional<Stage> own = settings.stage ? std::nullopt : deduceStageFromPath(source);
            if (own && stage && own != stage) {
                reportError(shader.origin, formatText("the sources of shader '{}' have different stages, {} and {}",
                                                      shader.name, getStageName(*stage), getStageName(*own)));
            }
            if (!stage) stage = own;
        }
        if (!stage) {
            reportError(
                shader.origin,
                formatText("cannot infer the stage of shader '{}' from its file extension; set 'stage'", shader.name));
        }
        shader.compileOptions.stage = stage.value_or(Stage::Vertex);
        shader.compileOptions.language = settings.language.value_or(deduceLanguageFromPath(shader.sources[0]));
    }

    // An option replaces an inherited define of its name. A command-line define of that name is an error.
    void applyMacroOverrides(Shader& shader) {
        setMacros(shader.defines, overrides_.defines);
        if (shader.defines.empty() || shader.options.empty()) return;
        const std::unordered_set<std::string_view> optionNames = getOptionNames(shader);
        std::erase_if(shader.defines, [&](const Macro& macro) { return optionNames.contains(macro.getIdentifier()); });
        for (const Macro& macro : overrides_.defines) {
            if (!optionNames.contains(macro.getIdentifier())) continue;
            reportError(shader.origin,
                        formatText("'-D {0}' conflicts with option '{0}' of shader '{1}'; remove the -D, or "
                                   "change the option's values in the manifest",
                                   macro.getIdentifier(), shader.name));
        }
    }

    void addShader(Settings settings, ValueReader& reader) {
        Shader& shader = settings.shader;
        chooseStageAndLanguage(settings);
        resolveExclusions(settings, reader);
        std::vector<std::string>& directories = shader.compileOptions.includeDirs;
        directories.insert(directories.end(), overrides_.includeDirs.begin(), overrides_.includeDirs.end());
        applyMacroOverrides(shader);

        if (shader.name.empty() || shader.name.find('\0') != std::string::npos) {
            return reportError(shader.origin, "a shader name cannot be empty or contain a null character");
        }
        const auto [earlier, isNew] = shaderIndex_.try_emplace(shader.name, uint32_t(manifest_.shaders.size()));
        if (isNew) return manifest_.shaders.push_back(std::move(shader));
        reportDuplicate("shader", shader.name, shader.origin, manifest_.shaders[earlier->second].origin);
    }

    void reportDuplicate(std::string_view what, std::string_view name, Origin origin, Origin first) {
        const size_t count = manifest_.diagnostics.size();
        reportError(origin, formatText("redefinition of {} '{}'", what, name));
        if (manifest_.diagnostics.size() == count) return;
        manifest_.diagnostics.back().notes.push_back(
            {Severity::Note, "previous definition is here", manifest_.getLocation(first)});
    }

    void addStage(Pipeline& pipeline, const Node& item, ValueReader& reader) {
        const auto found = shaderIndex_.find(reader.readString(item));
        if (found != shaderIndex_.end()) {
            if (std::exchange(lastPipelineByShader_[found->second], manifest_.pipelines.size()) !=
                manifest_.pipelines.size())
                return pipeline.shaders.push_back(found->second);
            return reportError(item.origin,
                               formatText("pipeline '{}' has duplicate stage '{}'", pipeline.name, item.text));
        }
        if (item.kind != Node::Kind::String || manifest_.isOverLimit(Severity::Error)) return;
        std::vector<std::string_view> names;
        for (const Shader& shader : manifest_.shaders) names.push_back(shader.name);
        reader.reportUnknown(item.origin, "shader", item.text, names);
    }

    void resolvePipelines() {
        ValueReader reader(manifest_, "");
        std::unordered_map<std::string_view, Origin> named;
        lastPipelineByShader_.assign(manifest_.shaders.size(), SIZE_MAX);
        for (const Node* table : pipelines_) {
            const size_t errorsBefore = manifest_.diagnostics.size();
            const auto [earlier, isNew] = named.try_emplace(table->key, table->keyOrigin);
            if (!isNew) reportDuplicate("pipeline", table->key, table->keyOrigin, earlier->second);
            Pipeline pipeline{table->key, table->keyOrigin};
            for (const Node& node : reader.readTable(*table)) {
                if (node.key != kPipelineKeys[0]) {
                    reader.reportUnknown(node.keyOrigin, "key", node.key, kPipelineKeys);
                    continue;
                }
                for (const Node& item : ValueReader::getItems(node)) addStage(pipeline, item, reader);
            }
            if (pipeline.shaders.empty() && manifest_.diagnostics.size() == errorsBefore) {
                reportError(pipeline.origin, formatText("pipeline '{}' has no 'stages'", pipeline.name));
            }
            manifest_.pipelines.push_back(std::move(pipeline));
        }
    }

    void checkVariantCounts() {
        double total = 0;
        for (const Shader& shader : manifest_.shaders) {
            double count = 1;
            for (const Option& option : shader.options) count *= static_cast<double>(option.values.size());
            total += count;
            if (total <= kMaxVariants) continue;
            std::string message = formatText("shader '{}' has {:.0f} variants", shader.name, count);
            if (total != count) appendText(message, ", bringing the total to {:.0f}", total);
            return reportError(shader.origin, formatText("{}; the limit per cook is {}", message, kMaxVariants));
        }
        for (const Shader& shader : manifest_.shaders) {
            if (shader.excludeRules.empty() || std::ranges::contains(shader.findIncludedVariants(), true)) continue;
            reportError(shader.origin, formatText("every variant of shader '{}' is excluded", shader.name));
        }
    }

    const Overrides& overrides_;
    FileSystem& files_;
    Manifest manifest_;
    std::deque<Node> documents_;
    std::vector<std::string> includeStack_;
    std::set<std::string> loadedPaths_;  // A manifest that two others include is read once.
    std::vector<const Node*> pipelines_;
    std::vector<size_t> lastPipelineByShader_;  // For each shader, to detect a duplicate stage
    std::unordered_map<std::string, uint32_t> shaderIndex_;
};

}  // namespace

Manifest loadManifests(std::span<const std::string> paths, const Overrides& overrides, FileSystem& files) {
    return ManifestLoader(overrides, files).load(paths);
}

}  // namespace shadercook::manifests
