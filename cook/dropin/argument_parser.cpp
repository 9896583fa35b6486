#include "cook/dropin/argument_parser.h"

#include <algorithm>
#include <charconv>

#include "cook/platform/files.h"
#include "shadercook/glsl_version.h"
#include "support/encoding.h"
#include "support/text.h"

namespace shadercook::dropin {

namespace {

constexpr int kMaxResponseFileCount = 64;

std::string_view takeWord(std::string_view& words) {
    const std::string_view word = words.substr(0, words.find(' '));
    words.remove_prefix(std::min(word.size() + 1, words.size()));
    return word;
}

bool tryParseNumber(std::string_view text, uint32_t& number) {
    return ArgumentParser::isNumber(text) &&
           std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
}

// Maps a DXC warning name to shadercook's names, separated by spaces. Any other name maps to itself.
std::string_view translateWarningName(std::string_view name) {
    constexpr std::pair<std::string_view, std::string_view> kDxcNames[] = {
        {"conversion", "implicit-truncation"},
        {"effects-syntax", "effect-syntax"},
        {"ignored-attributes", "ignored-attribute"},
        {"unknown-attributes", "unknown-attribute"},
        {"vk-ignored-features", "ignored-initializer effect-syntax"},
        {"#warnings", "warning-directive"},
    };
    for (const auto& [dxcName, nativeNames] : kDxcNames) {
        if (name == dxcName) return nativeNames;
    }
    return name;
}

bool takePrefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

// Double quotes preserve whitespace, and \" is a literal quote. Any other backslash is literal, as in a Windows path.
std::vector<std::string> splitResponseFile(std::string_view text) {
    std::vector<std::string> words;
    bool inWord = false;
    bool inQuotes = false;
    for (size_t index = 0; index < text.size(); ++index) {
        if (!inQuotes && (text[index] == ' ' || text[index] == '\t' || text[index] == '\n')) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true)) words.emplace_back();
        if (text[index] == '"') {
            inQuotes = !inQuotes;
        } else {
            if (text.substr(index).starts_with("\\\"")) ++index;
            words.back() += text[index];
        }
    }
    return words;
}

void expandResponseFiles(std::span<const std::string> args, std::vector<std::string>& expanded,
                         int& remainingFileCount) {
    for (const std::string& argument : args) {
        if (!argument.starts_with('@')) {
            expanded.push_back(argument);
            continue;
        }
        if (--remainingFileCount < 0)
            throw UsageError{formatText("too many response files: expected at most {}", kMaxResponseFileCount)};
        std::string text;
        std::error_code error = platform::readFile(argument.substr(1), text);
        if (!error) error = decodeText(text);
        if (error)
            throw UsageError{formatText("cannot read response file '{}': {}", argument.substr(1), error.message())};
        expandResponseFiles(splitResponseFile(text), expanded, remainingFileCount);
    }
}

}  // namespace

void ArgumentParser::parseArguments() {
    while (!remainingArgs_.empty()) {
        const std::string_view argument = takeArgument();
        const bool hasDash = argument.size() > 1 && argument[0] == '-';
        const bool hasSlash = acceptsSlashes && argument.starts_with('/') &&
                              platform::getFileStatus(std::string(argument)).kind == platform::FileKind::Missing;
        const FlagDefinition* found = hasDash || hasSlash ? matchFlag(argument) : nullptr;
        if (found != nullptr) {
            if (value.empty() &&
                (found->valueSyntax == ValueSyntax::Separate || found->valueSyntax == ValueSyntax::JoinedOrSeparate))
                value = takeArgument();
            expectedValues_ = found->valueNames;
            found->apply(*this);
        } else if (hasDash) {
            throw UsageError{formatText("unknown option '{}'", argument)};
        } else {
            addInput(platform::fromNativePath(std::string(argument)));
        }
    }
}

// Returns the flag with the longest matching name, the first in the table on a tie, or null. Sets `flag` and `value`.
const FlagDefinition* ArgumentParser::matchFlag(std::string_view argument) {
    const FlagDefinition* best = nullptr;
    size_t matchLength = 0;
    for (const FlagDefinition& candidate : flags_) {
        for (std::string_view names = candidate.names; !names.empty();) {
            const std::string_view name = takeWord(names);
            if (name.size() <= matchLength || !argument.substr(1).starts_with(name.substr(1))) continue;
            const bool isMatch = candidate.valueSyntax == ValueSyntax::Joined ||
                                 candidate.valueSyntax == ValueSyntax::JoinedOrSeparate ||
                                 argument.size() == name.size() ||
                                 (candidate.valueSyntax == ValueSyntax::Separate && argument[name.size()] == '=');
            if (!isMatch) continue;
            best = &candidate;
            matchLength = name.size();
        }
    }
    flag = argument.substr(0, matchLength);
    value = argument.substr(matchLength);
    // Some build systems pass "-HV 2021" as one argument.
    if (best != nullptr) takePrefix(value, best->valueSyntax == ValueSyntax::Separate ? "=" : " ");
    return best;
}

std::string_view ArgumentParser::takeArgument() {
    if (remainingArgs_.empty()) throw UsageError{formatText("missing value for '{}'", flag)};
    return std::exchange(remainingArgs_, remainingArgs_.subspan(1)).front();
}

bool ArgumentParser::isNumber(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

uint32_t ArgumentParser::parseNumber(std::string_view text) const {
    uint32_t result = 0;
    if (!tryParseNumber(text, result)) rejectValue(text, "an unsigned 32-bit integer");
    return result;
}

void ArgumentParser::rejectValue(std::string_view text, std::string_view expected) const {
    if (expected.empty()) expected = expectedValues_;
    throw UsageError{
        formatText("invalid value '{}' for '{}'{}{}", text, flag, expected.empty() ? "" : ": expected ", expected)};
}

std::string ArgumentParser::formatHelp() const {
    constexpr size_t kHelpColumn = 36;
    std::string text = formatText("Usage: {}\n\n", usage_);
    for (const FlagDefinition& definition : flags_) {
        if (definition.help == nullptr) continue;
        std::string_view names = definition.names;
        std::string syntax =
            formatText("  {}{}{}", takeWord(names), definition.valueSyntax == ValueSyntax::Joined ? "" : " ",
                       definition.valueNames);
        if (syntax.size() >= kHelpColumn) text += std::exchange(syntax, {}) + '\n';
        appendText(text, "{:<{}}{}\n", syntax, kHelpColumn, definition.help);
    }
    return text + "\n@FILE reads more arguments from a file.\n";
}

std::optional<Stage> ArgumentParser::takeStage() {
    const std::optional<Stage> stage = parseStage(value);
    if (stage) value = takeArgument();
    return stage;
}

Options ArgumentParser::makeOptions(Stage stage, Language language) const {
    Options result = options;
    result.stage = stage;
    result.language = language;
    if (language == Language::Hlsl) result.autoBindings = result.autoLocations = true;
    for (const StageBindingOptions& bindings : stageBindings) {
        if (bindings.stage.value_or(stage) != stage) continue;
        std::ranges::copy(bindings.shifts, std::back_inserter(result.bindings.shifts));
        std::ranges::copy(bindings.registers, std::back_inserter(result.hlsl.registerBindings));
        result.bindings.defaultSet = bindings.defaultSet.value_or(result.bindings.defaultSet);
    }
    return result;
}

void ignoreFlag(ArgumentParser& /*line*/) {}

void rejectFlag(ArgumentParser& parser) {
    throw UsageError{formatText("'{}' is not supported by shadercook", parser.flag)};
}

void showHelp(ArgumentParser& parser) { throw PrintAndExit{parser.formatHelp()}; }

void addDefine(ArgumentParser& parser) {
    const size_t equals = parser.value.find('=');
    const std::string_view text =
        equals == std::string_view::npos ? parser.defaultMacroValue : parser.value.substr(equals + 1);
    parser.invocation.defines.push_back({parser.value.substr(0, equals), text});
}

void addUndefine(ArgumentParser& parser) { parser.invocation.defines.push_back({parser.value, {}, true}); }

void addIncludeDir(ArgumentParser& parser) {
    parser.options.includeDirs.push_back(platform::fromNativePath(std::string(parser.value)));
}

void setWarning(ArgumentParser& parser) {
    WarningOptions& warnings = parser.options.warnings;
    std::string_view request = parser.value;
    if (request == "no-everything") return silenceWarnings(parser);
    const bool isNegated = takePrefix(request, "no-");
    if (request == "error") {
        warnings.allAreErrors = !isNegated;
        return;
    }
    const bool isErrorList = takePrefix(request, "error=");
    std::vector<std::string>& list = isErrorList ? warnings.errors : warnings.disabled;
    const bool addsToList = isErrorList ? !isNegated : isNegated;
    for (std::string_view names = translateWarningName(request); !names.empty();) {
        const std::string_view name = takeWord(names);
        std::erase(list, name);
        if (addsToList) list.emplace_back(name);
    }
}

void silenceWarnings(ArgumentParser& parser) { parser.options.warnings.silenced = true; }

void forceVersion(ArgumentParser& parser) {
    const std::string_view profile = parser.value.substr(std::min<size_t>(3, parser.value.size()));
    if (!profile.empty() && profile != "es" && profile != "core" && profile != "compatibility")
        parser.rejectValue(parser.value, "a GLSL version such as 450, 450core or 310es");
    GlslOptions& glsl = parser.options.glsl;
    glsl.forcedVersion = static_cast<uint16_t>(parser.parseNumber(parser.value.substr(0, 3)));
    glsl.forcedEs = profile == "es" || glsl.forcedVersion == 100;
    if (!isKnownGlslVersion(glsl.forcedVersion, glsl.forcedEs))
        parser.rejectValue(parser.value, "a GLSL version such as 450, 450core or 310es");
}

void shiftBindings(ArgumentParser& parser, ResourceKind kind) {
    std::vector<BindingShift>& shifts =
        parser.stageBindings.emplace_back(StageBindingOptions{parser.takeStage()}).shifts;
    shifts.push_back({kind, parser.parseNumber(parser.value), std::nullopt});
    while (parser.isNumber(parser.peekArgument())) {
        if (shifts.back().set) shifts.push_back({kind, parser.parseNumber(parser.takeArgument()), std::nullopt});
        shifts.back().set = parser.parseNumber(parser.takeArgument());
    }
}

void addDebugInfoWithoutSource(ArgumentParser& parser) {
    if (parser.options.debugInfo < DebugInfo::Sources) parser.options.omitsSourceText = true;
    parser.options.debugInfo = DebugInfo::Full;
}

void enableHlslIoMapping(ArgumentParser& parser) { parser.options.bindings.followsRegisters = true; }

void useHlslOffsets(ArgumentParser& parser) { parser.options.glsl.hlslOffsets = true; }

std::optional<RegisterBinding> parseRegister(std::string_view text) {
    const size_t registerClassIndex = text.empty() ? std::string_view::npos : std::string_view("tsbu").find(text[0]);
    RegisterBinding binding;
    if (registerClassIndex == std::string_view::npos || !tryParseNumber(text.substr(1), binding.number))
        return std::nullopt;
    binding.registers = static_cast<RegisterClass>(registerClassIndex);
    return binding;
}

void setResourceBindings(ArgumentParser& parser) {
    StageBindingOptions& bindings = parser.stageBindings.emplace_back(StageBindingOptions{parser.takeStage()});
    if (parser.isNumber(parser.value)) {
        bindings.defaultSet = parser.parseNumber(parser.value);
        return;
    }
    for (;; parser.value = parser.takeArgument()) {
        RegisterBinding& binding = bindings.registers.emplace_back(parser.requireValue(parseRegister(parser.value)));
        binding.slot.set = parser.parseNumber(parser.takeArgument());
        binding.slot.binding = parser.parseNumber(parser.takeArgument());
        if (!parseRegister(parser.peekArgument())) return;
    }
}

std::optional<uint8_t> parseSpirvVersion(std::string_view text) {
    if (text.size() != 3 || !text.starts_with("1.") || text[2] < '0' || text[2] > '6') return std::nullopt;
    return static_cast<uint8_t>(text[2] - '0');
}

void setSpirvVersion(Target& target, uint8_t minor) {
    constexpr uint8_t kMinVulkanMinor[] = {0, 1, 1, 1, 1, 2, 3};
    target.spirvMinor = minor;
    if (target.api == Api::Vulkan) target.vulkanMinor = std::max(target.vulkanMinor, kMinVulkanMinor[minor]);
}

Options makeKhronosDefaults() {
    Options options;
    options.target = {Api::Vulkan, 0, 0};
    options.autoBindings = options.autoLocations = false;
    options.hlsl.glslangConventions = options.hlsl.expandsBeforePasting = true;
    options.hlsl.version = 2018;
    // glslang and glslc lack these warnings, and some build systems treat any output as a failure.
    options.warnings.disabled = {"writeonly-read",      "readonly-write", "ignored-loop-hint",
                                 "implicit-truncation", "effect-syntax",  "unknown-escape"};
    return options;
}

std::vector<std::string> expandArguments(std::span<const std::string> args) {
    std::vector<std::string> expanded;
    int remainingFileCount = kMaxResponseFileCount;
    expandResponseFiles(args, expanded, remainingFileCount);
    return expanded;
}

}  // namespace shadercook::dropin
