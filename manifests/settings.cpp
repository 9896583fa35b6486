#include "manifests/settings.h"

#include <algorithm>
#include <unordered_map>

#include "support/ascii.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::manifests {

namespace {

using Kind = Node::Kind;

constexpr std::string_view kTargets[] = {"vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4", "opengl"};
constexpr std::string_view kLanguages[] = {"glsl", "hlsl"};
constexpr std::string_view kLayouts[] = {"default", "dx", "gl", "scalar"};
constexpr std::string_view kRegisterClasses[] = {"t", "s", "b", "u"};
constexpr std::string_view kMatrices[] = {"column_major", "row_major"};
constexpr std::string_view kHlslVersions[] = {"2016", "2017", "2018", "2021"};

// The context of a key's handler: the value, and the settings to update.
struct KeyContext {
    const Node& node;
    ValueReader& reader;
    Settings& settings;

    Options& getCompileOptions() const { return settings.shader.compileOptions; }
    HlslOptions& getHlslOptions() const { return getCompileOptions().hlsl; }
    void appendStrings(std::vector<std::string>& list) const {
        for (std::string& item : reader.readStrings(node)) list.push_back(std::move(item));
    }
};

// The actual value, for "must be X, got Y".
std::string describeNode(const Node& node) {
    switch (node.kind) {
    case Kind::Table: return "a table";
    case Kind::Array: return "a list";
    case Kind::String: return "a string";
    case Kind::Boolean: return node.integer != 0 ? "true" : "false";
    case Kind::Integer:
    case Kind::Float: return node.text;
    case Kind::Other: break;
    }
    return "a date, a time or a non-finite number";
}

void readTarget(KeyContext context) {
    context.getCompileOptions().target = *parseTarget(kTargets[context.reader.readEnum(context.node, kTargets)]);
    context.settings.hasExplicitTarget = true;
}

void readStage(KeyContext context) {
    context.settings.stage = parseStage(context.reader.readString(context.node));
    if (context.settings.stage) return;
    context.settings.stage = Stage::Vertex;
    std::vector<std::string_view> names;
    for (int stage = 0; stage <= int(Stage::Library); ++stage) names.push_back(getStageName(Stage(stage)));
    context.reader.readEnum(context.node, names);
}

// A shader's own directories are searched before inherited ones.
void readIncludeDirs(KeyContext context) {
    auto& directories = context.getCompileOptions().includeDirs;
    const auto inheritedCount = static_cast<ptrdiff_t>(directories.size());
    for (const Node& item : ValueReader::getItems(context.node)) directories.push_back(context.reader.readPath(item));
    std::ranges::rotate(directories, directories.begin() + inheritedCount);
}

void checkMacroName(ValueReader& reader, const Node& node, std::string_view name) {
    if (!isIdentifier(name)) reader.reportError(node.keyOrigin, formatText("'{}' is not a valid macro name", node.key));
}

void readDefines(KeyContext context) {
    std::vector<Macro> macros;
    for (const Node& node : context.reader.readTable(context.node)) {
        checkMacroName(context.reader, node, macros.emplace_back(node.key).getIdentifier());
        macros.back().value = context.reader.readMacroValue(node);
    }
    setMacros(context.settings.shader.defines, macros);
}

Option readOption(const Node& node, ValueReader& reader) {
    checkMacroName(reader, node, node.key);
    Option option{node.key};
    std::vector<std::pair<std::string, const Node*>> spellings;
    for (const Node& item : ValueReader::getItems(node)) {
        spellings.emplace_back(option.values.emplace_back(reader.readMacroValue(item)).spelling, &item);
    }
    std::ranges::sort(spellings);
    for (size_t i = 1; i < spellings.size(); ++i) {
        const auto& [spelling, item] = spellings[i];
        if (spelling != spellings[i - 1].first) continue;
        reader.reportError(item->origin, formatText("option '{}' has duplicate value {}", node.key, spelling));
    }
    if (option.values.empty()) {
        reader.reportError(node.origin, formatText("option '{}' needs at least one value", node.key));
        option.values.emplace_back();
    }
    return option;
}

void readOptions(KeyContext context) {
    std::vector<Option>& options = context.settings.shader.options;
    std::unordered_map<std::string, size_t> inheritedIndices;
    for (size_t i = 0; i < options.size(); ++i) inheritedIndices.emplace(options[i].name, i);
    for (const Node& node : context.reader.readTable(context.node)) {
        const auto inherited = inheritedIndices.find(node.key);
        Option& option = inherited == inheritedIndices.end() ? options.emplace_back() : options[inherited->second];
        option = readOption(node, context.reader);
    }
}

void readExclusions(KeyContext context) {
    for (const Node& item : ValueReader::getItems(context.node)) {
        if (context.reader.expectKind(item, Kind::Table, "a list of tables"))
            context.settings.exclusions.push_back(&item);
    }
}

void readRegisterShifts(KeyContext context) {
    for (const Node& node : context.reader.readTable(context.node)) {
        const auto* found = std::ranges::find(kRegisterClasses, node.key);
        if (found == std::end(kRegisterClasses)) {
            context.reader.reportError(node.keyOrigin,
                                       formatText("unknown key '{}'; expected register class t, s, b or u", node.key));
            continue;
        }
        const auto registers = static_cast<RegisterClass>(found - kRegisterClasses);
        auto& shifts = context.getHlslOptions().registerShifts;
        std::erase_if(shifts, [&](const RegisterShift& shift) { return shift.registers == registers; });
        shifts.push_back({registers, context.reader.readUnsigned(node)});
    }
}

void readShaderModel(KeyContext context) {
    const std::optional<uint8_t> model = parseShaderModel(context.node.text);
    if (!model)
        return context.reader.reportError(
            context.node.origin, formatText("'shader_model' must be \"5.0\" to \"6.9\", got '{}'", context.node.text));
    context.getHlslOptions().shaderModel = *model;
    context.settings.hasExplicitShaderModel = true;
}

void readHlslVersion(KeyContext context) {
    if (std::ranges::count(kHlslVersions, context.node.text) == 0) {
        return context.reader.reportError(
            context.node.origin, formatText("'version' must be 2016, 2017, 2018 or 2021, got '{}'", context.node.text));
    }
    context.getHlslOptions().version = static_cast<uint16_t>(std::stoi(context.node.text));
}

void readNative16Bit(KeyContext context) {
    context.getHlslOptions().native16Bit = context.reader.readBool(context.node);
    context.settings.hasExplicitNative16Bit = true;
}

void readEntryName(KeyContext context, std::string& name) {
    name = context.reader.readString(context.node);
    if (name.empty() && context.node.kind == Kind::String)
        context.reader.reportError(context.node.origin, formatText("'{}' cannot be empty", context.node.key));
}

struct KeyHandler {
    std::string_view table;
    std::string_view name;
    void (*apply)(KeyContext);
};

constexpr std::string_view kTables[] = {"hlsl", "warnings"};

constexpr KeyHandler kKeys[] = {
    {"", "target", readTarget},
    {"", "language", [](KeyContext e) { e.settings.language = Language(e.reader.readEnum(e.node, kLanguages)); }},
    {"", "stage", readStage},
    {"", "entry", [](KeyContext e) { readEntryName(e, e.getCompileOptions().sourceEntry); }},
    {"", "rename_entry", [](KeyContext e) { readEntryName(e, e.getCompileOptions().moduleEntry); }},
    {"", "include_dirs", readIncludeDirs},
    {"", "defines", readDefines},
    {"", "options", readOptions},
    {"", "exclude", readExclusions},
    {"", "invert_y", [](KeyContext e) { e.getCompileOptions().invertY = e.reader.readBool(e.node); }},
    {"", "vulkan_memory_model",
     [](KeyContext e) { e.getCompileOptions().vulkanMemoryModel = e.reader.readBool(e.node); }},
    {"", "spirv_extensions", [](KeyContext e) { e.appendStrings(e.getCompileOptions().allowedExtensions); }},
    {"", "mutable_descriptors", [](KeyContext e) { e.settings.shader.mutableDescriptors = e.reader.readBool(e.node); }},
    {"hlsl", "register_shifts", readRegisterShifts},
    {"hlsl", "layout",
     [](KeyContext e) { e.getHlslOptions().layout = BufferLayout(e.reader.readEnum(e.node, kLayouts)); }},
    {"hlsl", "shader_model", readShaderModel},
    {"hlsl", "version", readHlslVersion},
    {"hlsl", "matrices", [](KeyContext e) { e.getHlslOptions().rowMajor = e.reader.readEnum(e.node, kMatrices) == 1; }},
    {"hlsl", "native_16bit", readNative16Bit},
    {"hlsl", "default_space", [](KeyContext e) { e.getHlslOptions().defaultSpace = e.reader.readUnsigned(e.node); }},
    {"hlsl", "dx_position_w", [](KeyContext e) { e.getHlslOptions().dxPositionW = e.reader.readBool(e.node); }},
    {"hlsl", "zero_based_vertex_id",
     [](KeyContext e) { e.getHlslOptions().zeroBasedVertexId = e.reader.readBool(e.node); }},
    {"hlsl", "zero_based_instance_id",
     [](KeyContext e) { e.getHlslOptions().zeroBasedInstanceId = e.reader.readBool(e.node); }},
    {"hlsl", "strict_ieee", [](KeyContext e) { e.getHlslOptions().strictIeee = e.reader.readBool(e.node); }},
    {"warnings", "silence", [](KeyContext e) { e.getCompileOptions().warnings.silenced = e.reader.readBool(e.node); }},
    {"warnings", "as_errors",
     [](KeyContext e) { e.getCompileOptions().warnings.allAreErrors = e.reader.readBool(e.node); }},
    {"warnings", "disable", [](KeyContext e) { e.appendStrings(e.getCompileOptions().warnings.disabled); }},
    {"warnings", "errors", [](KeyContext e) { e.appendStrings(e.getCompileOptions().warnings.errors); }},
};

void reportUnknownKey(const Node& node, std::string_view table, std::span<const std::string_view> otherKeys,
                      ValueReader& reader) {
    std::vector<std::string_view> known(otherKeys.begin(), otherKeys.end());
    if (table.empty()) known.insert(known.end(), std::begin(kTables), std::end(kTables));
    for (const KeyHandler& key : kKeys) {
        if (key.table == table) known.push_back(key.name);
        if (key.name != node.key || key.table.empty()) continue;
        return reader.reportError(node.keyOrigin,
                                  formatText("unknown key '{0}'; did you mean '{1}.{0}'?", node.key, key.table));
    }
    reader.reportUnknown(node.keyOrigin, "key", node.key, known);
}

void applyTable(const Node& table, std::string_view tableName, std::span<const std::string_view> otherKeys,
                ValueReader& reader, Settings& settings) {
    for (const Node& node : reader.readTable(table)) {
        if (std::ranges::count(otherKeys, node.key) != 0) continue;
        const auto* key = std::ranges::find_if(kKeys, [&](const KeyHandler& candidate) {
            return candidate.name == node.key && candidate.table == tableName;
        });
        if (key != std::end(kKeys)) {
            key->apply({node, reader, settings});
        } else if (tableName.empty() && std::ranges::count(kTables, node.key) != 0) {
            applyTable(node, node.key, {}, reader, settings);
        } else {
            reportUnknownKey(node, tableName, otherKeys, reader);
        }
    }
}

// Resolves the names and values in `exclude` tables to indices.
class ExclusionResolver {
public:
    ExclusionResolver(const Shader& shader, ValueReader& reader) : reader_(reader) {
        for (const Option& option : shader.options) {
            optionIndices_.emplace(option.name, static_cast<uint32_t>(optionNames_.size()));
            optionNames_.push_back(option.name);
            IndexMap& indices = valueIndices_.emplace_back();
            for (uint32_t i = 0; i < option.values.size(); ++i) indices.emplace(option.values[i].spelling, i);
        }
    }

    Rule::Term resolveTerm(const Node& node) {
        const auto option = optionIndices_.find(node.key);
        if (option == optionIndices_.end()) {
            reader_.reportUnknown(node.keyOrigin, "option", node.key, optionNames_);
            return {};
        }
        Rule::Term term{option->second};
        const IndexMap& indices = valueIndices_[term.option];
        for (const Node& item : ValueReader::getItems(node)) {
            const std::string spelling = reader_.readMacroValue(item).spelling;
            if (const auto value = indices.find(spelling); value != indices.end()) {
                term.values.push_back(value->second);
            } else {
                reader_.reportError(item.origin, formatText("option '{}' has no value {}", node.key, spelling));
            }
        }
        std::ranges::sort(term.values);
        term.values.erase(std::ranges::unique(term.values).begin(), term.values.end());
        return term;
    }

private:
    using IndexMap = std::unordered_map<std::string_view, uint32_t>;

    ValueReader& reader_;
    std::vector<std::string_view> optionNames_;
    IndexMap optionIndices_;
    std::vector<IndexMap> valueIndices_;  // For each option
};

}  // namespace

void ValueReader::reportUnknown(Origin origin, std::string_view what, std::string_view name,
                                std::span<const std::string_view> known) {
    if (manifest_.isOverLimit(Severity::Error)) return;
    TypoCorrector suggester(name);
    for (const std::string_view candidate : known) suggester.addCandidate(candidate);
    reportError(origin, formatText("unknown {} '{}'{}", what, name, formatSuggestion(suggester)));
}

bool ValueReader::expectKind(const Node& node, Kind kind, std::string_view what) {
    if (node.kind != kind)
        reportError(node.origin, formatText("'{}' must be {}, got {}", node.key, what, describeNode(node)));
    return node.kind == kind;
}

std::span<const Node> ValueReader::readTable(const Node& node) {
    return expectKind(node, Kind::Table, "a table") ? node.children : std::span<const Node>();
}

std::span<const Node> ValueReader::getItems(const Node& node) {
    return node.kind == Kind::Array ? node.children : std::span(&node, 1);
}

const std::string& ValueReader::readString(const Node& node) {
    if (expectKind(node, Kind::String, "a string") && node.text.find('\0') != std::string::npos) {
        reportError(node.origin, formatText("'{}' cannot contain a null character", node.key));
    }
    return node.text;
}

std::vector<std::string> ValueReader::readStrings(const Node& node) {
    std::vector<std::string> list;
    for (const Node& item : getItems(node)) list.push_back(readString(item));
    return list;
}

bool ValueReader::readBool(const Node& node) {
    return expectKind(node, Kind::Boolean, "true or false") && node.integer;
}

uint32_t ValueReader::readUnsigned(const Node& node) {
    if (node.kind == Kind::Integer && node.integer >= 0 && node.integer <= INT32_MAX) return uint32_t(node.integer);
    reportError(node.origin,
                formatText("'{}' must be an integer from 0 to {}, got {}", node.key, INT32_MAX, describeNode(node)));
    return 0;
}

size_t ValueReader::readEnum(const Node& node, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, readString(node));
    if (found != names.end()) return static_cast<size_t>(found - names.begin());
    if (node.kind != Kind::String) return 0;
    std::string message = formatText("unknown {} '{}'; expected one of", node.key, node.text);
    for (const std::string_view name : names) appendText(message, "{} {}", name == names[0] ? "" : ",", name);
    reportError(node.origin, std::move(message));
    return 0;
}

std::string ValueReader::readRelativePath(const Node& node) {
    std::string path = readString(node);
    if (path.find_first_of("\b\t\n\f\r") != std::string::npos) {
        reportError(node.origin, formatText("a path in '{}' contains a control character{}", node.key, kBackslashHint));
    }
    std::ranges::replace(path, '\\', '/');
    return normalizePath(path);
}

std::string ValueReader::readPath(const Node& node) { return resolvePath(readRelativePath(node)); }

std::string ValueReader::resolvePath(std::string_view relative) const {
    std::string path = joinPath(directory_, relative);
    return relative.starts_with("..") ? normalizePath(path) : path;
}

MacroValue ValueReader::readMacroValue(const Node& node) {
    if (node.kind == Kind::Boolean) return MacroValue::fromBool(node.integer != 0);
    if (node.kind == Kind::Integer || node.kind == Kind::Float) return {MacroValue::Kind::Number, node.text};
    if (!expectKind(node, Kind::String, "true, false, a number or a string")) return {};
    if (readString(node).find_first_of("\r\n") != std::string::npos) {
        reportError(node.origin, formatText("the value of '{}' must be one line", node.key));
    }
    return {MacroValue::Kind::String, node.text};
}

void applySettings(const Node& table, std::span<const std::string_view> otherKeys, ValueReader& reader,
                   Settings& settings) {
    applyTable(table, "", otherKeys, reader, settings);
    const Node* defines = table.find("defines");
    if (!defines || defines->kind != Kind::Table) return;
    const std::unordered_set<std::string_view> optionNames = getOptionNames(settings.shader);
    for (const Node& node : defines->children) {
        const std::string name(Macro{node.key}.getIdentifier());
        if (!optionNames.contains(name)) continue;
        reader.reportError(node.keyOrigin, formatText("define '{0}' conflicts with option '{0}'; to select one value, "
                                                      "write 'options.{0} = VALUE'",
                                                      name));
    }
}

void resolveExclusions(Settings& settings, ValueReader& reader) {
    if (settings.exclusions.empty()) return;
    ExclusionResolver resolver(settings.shader, reader);
    for (const Node* table : settings.exclusions) {
        Rule rule;
        for (const Node& node : table->children) rule.terms.push_back(resolver.resolveTerm(node));
        settings.shader.excludeRules.push_back(std::move(rule));
    }
}

std::unordered_set<std::string_view> getOptionNames(const Shader& shader) {
    std::unordered_set<std::string_view> names;
    for (const Option& option : shader.options) names.insert(option.name);
    return names;
}

std::optional<uint8_t> parseShaderModel(std::string_view text) {
    const bool wellFormed = text.size() == 3 && (text[0] == '5' || text[0] == '6') &&
                            (text[1] == '.' || text[1] == '_') && text[2] >= '0' && text[2] <= '9';
    if (!wellFormed) return std::nullopt;
    return static_cast<uint8_t>((text[0] - '0') * 10 + (text[2] - '0'));
}

std::vector<std::string> listSettingNames() {
    std::vector<std::string> names;
    for (const KeyHandler& key : kKeys)
        names.push_back(formatText("{}{}{}", key.table, key.table.empty() ? "" : ".", key.name));
    return names;
}

}  // namespace shadercook::manifests
