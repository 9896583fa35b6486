#include "manifests/shadermake.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "support/ascii.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::manifests {

namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr size_t kMaxAlternatives = 4096;  // Per argument, and per line
constexpr uint8_t kDefaultShaderModel = 65;
constexpr uint8_t kFirstModelWith16Bit = 62;
constexpr std::pair<RegisterClass, uint32_t> kDefaultShifts[] = {
    {RegisterClass::S, 100}, {RegisterClass::T, 200}, {RegisterClass::B, 300}, {RegisterClass::U, 400}};
constexpr uint32_t kShiftedSpaceCount = 8;

constexpr std::string_view kDirectives[] = {"if", "ifdef", "ifndef", "else", "endif"};

struct Argument {
    std::string text;
    Origin origin;
    bool hasOpenQuote = false;
};

std::vector<Argument> splitArguments(std::string_view line, Origin origin) {
    std::vector<Argument> arguments;
    for (size_t at = line.find_first_not_of(" \t\r"); at != kNone; at = line.find_first_not_of(" \t\r", at)) {
        if (line.substr(at).starts_with("//")) break;
        origin.column = static_cast<uint32_t>(at + 1);
        std::string text;
        bool quoted = false;
        bool braced = false;
        for (; at < line.size(); ++at) {
            const char c = line[at];
            const bool isSpace = c == ' ' || c == '\t' || c == '\r';
            if (isSpace && !quoted && !braced) break;
            if (c == '{' || c == '}') braced = c == '{';
            quoted ^= c == '"';
            if (c != '"' && (quoted || !isSpace)) text += c;
        }
        arguments.push_back({std::move(text), origin, quoted});
    }
    return arguments;
}

// Expands "a{1,2}" to "a1" and "a2". Returns nothing for an unclosed brace or more than kMaxAlternatives results.
std::vector<std::string> expandBraces(std::string_view text) {
    std::vector<std::string> results(1);
    while (!text.empty()) {
        const bool isChoice = text[0] == '{';
        const size_t end = text.find(isChoice ? '}' : '{');
        if (isChoice && end == kNone) return {};
        std::string_view list = isChoice ? text.substr(1, end - 1) : text.substr(0, end);
        text.remove_prefix(std::min(text.size(), list.size() + (isChoice ? 2 : 0)));
        std::vector<std::string> extended;
        for (const std::string& start : results) {
            for (size_t at = 0; at <= list.size() && extended.size() <= kMaxAlternatives;) {
                const std::string_view item = list.substr(at, isChoice ? list.find(',', at) - at : kNone);
                extended.push_back(start + std::string(item));
                at += item.size() + 1;
            }
        }
        if (extended.size() > kMaxAlternatives) return {};
        results = std::move(extended);
    }
    return results;
}

enum class Flag : uint8_t {
    Profile,
    Entry,
    Define,
    Optimization,
    Output,
    Suffix,
    Model,
    CompilerOptions,
    NoShifts,
    Compiler,
    OtherApi
};

constexpr std::pair<std::string_view, Flag> kFlags[] = {
    {"-T", Flag::Profile},
    {"--profile", Flag::Profile},
    {"-E", Flag::Entry},
    {"--entryPoint", Flag::Entry},
    {"-D", Flag::Define},
    {"--define", Flag::Define},
    {"-O", Flag::Optimization},
    {"--optimization", Flag::Optimization},
    {"-o", Flag::Output},
    {"--output", Flag::Output},
    {"-s", Flag::Suffix},
    {"--outputSuffix", Flag::Suffix},
    {"-m", Flag::Model},
    {"--shaderModel", Flag::Model},
    {"-X", Flag::CompilerOptions},
    {"--compilerOptions", Flag::CompilerOptions},
    {"--compilerOptionsSPIRV", Flag::CompilerOptions},
    {"--noRegShifts", Flag::NoShifts},
    {"--compilerSPIRV", Flag::Compiler},
    {"--compilerDXIL", Flag::OtherApi},
    {"--compilerOptionsDXIL", Flag::OtherApi},
    {"--metalShaderConverterOptions", Flag::OtherApi},
};

// The DXC options that -X accepts.
constexpr std::pair<std::string_view, void (*)(Options&)> kDxcOptions[] = {
    {"-enable-16bit-types", [](Options& options) { options.hlsl.native16Bit = true; }},
    {"-Zpr", [](Options& options) { options.hlsl.rowMajor = true; }},
    {"-Zpc", [](Options& options) { options.hlsl.rowMajor = false; }},
    {"-Gis", [](Options& options) { options.hlsl.strictIeee = true; }},
    {"-WX", [](Options& options) { options.warnings.allAreErrors = true; }},
    {"-fvk-use-dx-layout", [](Options& options) { options.hlsl.layout = BufferLayout::Dx; }},
    {"-fvk-use-gl-layout", [](Options& options) { options.hlsl.layout = BufferLayout::Gl; }},
    {"-fvk-use-scalar-layout", [](Options& options) { options.hlsl.layout = BufferLayout::Scalar; }},
    {"-fvk-invert-y", [](Options& options) { options.invertY = true; }},
};

// One shader of one config line. Each -D is an option, usually with a single value.
struct ConfigLine {
    Settings settings;
    std::string source;
    std::string directory;
    std::string suffix;
    std::vector<Option> defines;

    // Follows ShaderMake's output file naming.
    std::string getShaderName() const {
        const std::string& entry = settings.shader.compileOptions.sourceEntry;
        std::string stem(getFileStem(source));
        stem.insert(std::min(stem.find('.'), stem.size()), entry == "main" ? suffix : suffix + '_' + entry);
        std::string path = normalizePath(joinPath(directory.empty() ? getParentPath(source) : directory, stem));
        while (path.starts_with("../")) path.erase(0, 3);
        return path;
    }
};

// One macro's values across all the lines of a shader.
struct MergedOption {
    Option option;
    std::unordered_map<std::string, uint32_t> valueIndices;
    std::vector<std::vector<uint32_t>> valuesByLine;

    // Lines before `lineIndex` that did not mention the macro leave it undefined.
    void fillUndefined(size_t lineIndex) {
        const MacroValue undefined = MacroValue::fromBool(false);
        while (valuesByLine.size() < lineIndex) addLine({&undefined, 1});
    }

    void addLine(std::span<const MacroValue> values) {
        std::vector<uint32_t>& indices = valuesByLine.emplace_back();
        for (const MacroValue& value : values) {
            const auto [entry, isNew] = valueIndices.try_emplace(value.spelling, uint32_t(option.values.size()));
            if (isNew) option.values.push_back(value);
            indices.push_back(entry->second);
        }
        std::ranges::sort(indices);
        indices.erase(std::ranges::unique(indices).begin(), indices.end());
    }
};

// Merges the lines that name one shader: its grid is the union of their permutations, and each line becomes a rule.
Settings mergeLines(const std::vector<ConfigLine>& lines) {
    std::vector<MergedOption> options;
    std::unordered_map<std::string_view, size_t> optionIndices;
    for (size_t i = 0; i < lines.size(); ++i) {
        for (const Option& define : lines[i].defines) {
            const auto [entry, isNew] = optionIndices.try_emplace(define.name, options.size());
            if (isNew) options.push_back({{define.name}});
            options[entry->second].fillUndefined(i);
            options[entry->second].addLine(define.values);
        }
    }
    Settings merged = lines[0].settings;
    Shader& shader = merged.shader;
    std::vector<Rule> rules(lines.size());
    std::vector<Macro> constants;
    for (MergedOption& each : options) {
        each.fillUndefined(lines.size());
        if (each.option.values.size() == 1) {
            constants.push_back({each.option.name, each.option.values[0]});
            continue;
        }
        for (size_t i = 0; i < lines.size(); ++i)
            rules[i].terms.push_back({static_cast<uint32_t>(shader.options.size()), std::move(each.valuesByLine[i])});
        shader.options.push_back(std::move(each.option));
    }
    setMacros(shader.defines, constants);
    if (lines.size() > 1) shader.includeRules = std::move(rules);
    return merged;
}

std::vector<RegisterShift> makeDefaultShifts() {
    std::vector<RegisterShift> shifts;
    for (uint32_t space = 0; space < kShiftedSpaceCount; ++space) {
        for (const auto& [registers, shift] : kDefaultShifts) shifts.push_back({registers, shift, space});
    }
    return shifts;
}

class ConfigReader {
public:
    ConfigReader(Manifest& manifest, uint32_t file, Settings inherited, std::span<const Macro> commandLine)
        : manifest_(manifest), file_(file), inherited_(std::move(inherited)) {
        std::vector<Macro> macros = inherited_.shader.defines;
        setMacros(macros, commandLine);
        for (const Macro& macro : macros) {
            if (macro.value.kind != MacroValue::Kind::False) defined_.emplace(macro.getIdentifier());
        }
        HlslOptions& hlsl = inherited_.shader.compileOptions.hlsl;
        if (hlsl.registerShifts.empty()) hlsl.registerShifts = makeDefaultShifts();
        if (!inherited_.hasExplicitTarget) inherited_.shader.compileOptions.target = *parseTarget("vulkan1.3");
        if (!inherited_.hasExplicitShaderModel) hlsl.shaderModel = kDefaultShaderModel;
        inherited_.language = Language::Hlsl;
    }

    std::vector<Settings> read() {
        std::string_view text = manifest_.files[file_].text;
        for (uint32_t number = 1; !text.empty(); ++number) {
            const std::string_view line = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min(text.size(), line.size() + 1));
            const std::vector<Argument> arguments = splitArguments(line, {file_, number});
            if (arguments.empty()) continue;
            if (arguments[0].text.starts_with('#')) {
                readDirective(arguments);
            } else if (isActive()) {
                readShaders(arguments);
            }
        }
        if (!conditions_.empty())
            reportError(conditions_.back().origin, "unterminated conditional directive; expected #endif");
        std::vector<Settings> shaders;
        for (const std::vector<ConfigLine>& group : groups_) shaders.push_back(mergeLines(group));
        return shaders;
    }

private:
    struct Condition {
        bool isSatisfied;
        bool isParentActive;
        Origin origin;
    };

    bool isActive() const {
        return conditions_.empty() || (conditions_.back().isSatisfied && conditions_.back().isParentActive);
    }

    void reportError(Origin origin, std::string message) {
        manifest_.report(Severity::Error, origin, std::move(message));
    }

    void readDirective(const std::vector<Argument>& arguments) {
        const std::string& directive = arguments[0].text;
        const Origin origin = arguments[0].origin;
        const std::string operand = arguments.size() > 1 ? arguments[1].text : "";
        if (directive.find_first_not_of('#') == kNone) {
            // "# text" is a comment, unless it looks like a misspelled directive.
            if (std::ranges::count(kDirectives, operand) == 0) return;
            reportError(origin, formatText("write '#{}' for the directive, or start a comment with '//'", operand));
        } else if (directive == "#ifdef" || directive == "#ifndef") {
            conditions_.push_back({defined_.contains(operand) == (directive == "#ifdef"), isActive(), origin});
        } else if (directive == "#if") {
            if (operand != "0" && operand != "1")
                reportError(origin, formatText("#if expects 0 or 1, got '{}'", operand));
            conditions_.push_back({operand == "1", isActive(), origin});
        } else if (directive != "#else" && directive != "#endif") {
            reportError(origin, formatText("unknown directive '{}'; a comment starts with '//' or '# '", directive));
        } else if (conditions_.empty()) {
            reportError(origin, formatText("{} without #if", directive));
        } else if (directive == "#else") {
            conditions_.back().isSatisfied = !conditions_.back().isSatisfied;
        } else {
            conditions_.pop_back();
        }
    }

    std::vector<std::string> expandArgument(const Argument& argument, size_t multiplier) {
        std::vector<std::string> values = expandBraces(argument.text);
        if (!values.empty() && values.size() * multiplier <= kMaxAlternatives) return values;
        reportError(argument.origin, formatText("'{}' has an unclosed brace, or expands to more than {} alternatives",
                                                argument.text, kMaxAlternatives));
        return {};
    }

    void readShaders(const std::vector<Argument>& arguments) {
        if (arguments.back().hasOpenQuote) return reportError(arguments.back().origin, "missing closing quote");
        std::vector<ConfigLine> lines;
        for (std::string& source : expandArgument(arguments[0], 1)) {
            std::ranges::replace(source, '\\', '/');
            lines.push_back({inherited_, normalizePath(source)});
        }
        for (size_t at = 1; at < arguments.size(); ++at) {
            const Argument& argument = arguments[at];
            const bool isLong = argument.text.starts_with("--");
            const std::string_view name =
                std::string_view(argument.text).substr(0, isLong ? argument.text.find('=') : 2);
            const auto* flag = std::ranges::find(kFlags, name, &std::pair<std::string_view, Flag>::first);
            if (flag == std::end(kFlags))
                return reportError(argument.origin, formatText("unknown option '{}'", argument.text));
            Argument value = argument;
            if (name.size() < argument.text.size()) {
                value.text.erase(0, name.size() + (isLong ? 1 : 0));
            } else if (flag->second != Flag::NoShifts) {
                if (++at == arguments.size())
                    return reportError(argument.origin, formatText("'{}' needs a value", name));
                value = arguments[at];
            }
            flag->second == Flag::Define ? addDefine(lines, value) : expandFlag(lines, flag->second, name, value);
        }
        for (ConfigLine& line : lines) addLine(std::move(line), arguments[0].origin);
    }

    void addDefine(std::vector<ConfigLine>& lines, const Argument& argument) {
        std::vector<Option> options;
        const std::vector<std::string> alternatives = expandArgument(argument, lines.size());
        for (const std::string& text : alternatives) {
            Macro macro = parseMacro(text);
            if (!isIdentifier(macro.name))
                return reportError(argument.origin, formatText("'{}' does not start with a valid macro name", text));
            const std::string& spelling = macro.value.spelling;
            if (!spelling.empty() && spelling.find_first_not_of("0123456789") == kNone) {
                macro.value.kind = MacroValue::Kind::Number;
            }
            if (options.empty() || options.back().name != macro.name) options.push_back({macro.name});
            options.back().values.push_back(macro.value);
        }
        std::vector<ConfigLine> product;
        for (const ConfigLine& line : lines) {
            for (const Option& option : options) {
                product.push_back(line);
                std::vector<Option>& defines = product.back().defines;
                std::erase_if(defines, [&](const Option& other) { return other.name == option.name; });
                defines.push_back(option);
            }
        }
        lines = std::move(product);
    }

    void expandFlag(std::vector<ConfigLine>& lines, Flag flag, std::string_view flagName, const Argument& argument) {
        std::vector<ConfigLine> product;
        const std::vector<std::string> values = expandArgument(argument, lines.size());
        for (const ConfigLine& line : lines) {
            for (const std::string& value : values) {
                if (applyFlag(product.emplace_back(line), flag, value)) continue;
                reportError(argument.origin, formatText("unsupported value '{}' for option '{}'", value, flagName));
                return lines.clear();
            }
        }
        lines = std::move(product);
    }

    static bool applyDxcOptions(Options& options, std::string_view list) {
        for (const Argument& argument : splitArguments(list, {})) {
            const auto* dxcOption =
                std::ranges::find_if(kDxcOptions, [&](const auto& row) { return row.first == argument.text; });
            if (dxcOption == std::end(kDxcOptions)) return false;
            dxcOption->second(options);
        }
        return true;
    }

    static bool applyFlag(ConfigLine& line, Flag flag, const std::string& value) {
        Options& options = line.settings.shader.compileOptions;
        switch (flag) {
        case Flag::Profile: return (line.settings.stage = parseStage(value)).has_value();
        case Flag::Entry: options.sourceEntry = value; return !value.empty();
        case Flag::Optimization:
            options.optimize &= value != "0";
            return value.size() == 1 && value >= "0" && value <= "3";
        case Flag::Output: std::ranges::replace(line.directory = value, '\\', '/'); return true;
        case Flag::Suffix: line.suffix = value; return true;
        case Flag::Model: return (options.hlsl.shaderModel = parseShaderModel(value).value_or(0)) != 0;
        case Flag::CompilerOptions: return applyDxcOptions(options, value);
        case Flag::NoShifts: options.hlsl.registerShifts.clear(); return true;
        case Flag::Compiler: return equalsIgnoreCase(value, "DXC");
        case Flag::Define:
        case Flag::OtherApi: return true;
        }
        return false;
    }

    void addLine(ConfigLine line, Origin origin) {
        if (!line.settings.stage)
            return reportError(origin, "missing shader profile; expected an option such as '-T ps'");
        Shader& shader = line.settings.shader;
        HlslOptions& hlsl = shader.compileOptions.hlsl;
        if (!line.settings.hasExplicitNative16Bit && hlsl.shaderModel >= kFirstModelWith16Bit) hlsl.native16Bit = true;
        shader.origin = origin;
        shader.sources = {joinPath(getParentPath(manifest_.files[file_].path), line.source)};
        shader.name = line.getShaderName();
        for (auto named = groupByName_.find(shader.name); named != groupByName_.end();
             named = groupByName_.find(shader.name)) {
            std::vector<ConfigLine>& group = groups_[named->second];
            const Settings& other = group[0].settings;
            const bool hasSameSettings = other.stage == line.settings.stage && other.shader.sources == shader.sources &&
                                         other.shader.compileOptions == shader.compileOptions;
            if (hasSameSettings) return group.push_back(std::move(line));
            appendText(shader.name, "_{}", getStageName(*line.settings.stage));
        }
        groupByName_[shader.name] = groups_.size();
        groups_.push_back({std::move(line)});
    }

    Manifest& manifest_;
    uint32_t file_;
    Settings inherited_;
    std::unordered_set<std::string> defined_ = {"__spirv__"};
    std::vector<Condition> conditions_;
    std::vector<std::vector<ConfigLine>> groups_;
    std::map<std::string, size_t> groupByName_;
};

}  // namespace

std::vector<Settings> readShaderMakeConfig(Manifest& manifest, uint32_t file, Settings inherited,
                                           std::span<const Macro> commandLine) {
    return ConfigReader(manifest, file, std::move(inherited), commandLine).read();
}

}  // namespace shadercook::manifests
