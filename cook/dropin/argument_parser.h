// A table-driven argument parser for the drop-in command lines. An options library cannot express their grammars:
// -DNAME beside -D, /Fo, optional values, and flags that apply to the inputs after them.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "cook/dropin/invocation.h"

namespace shadercook::dropin {

struct UsageError {
    std::string message;
};

// Thrown by --help and --version to stop parsing and print `text`.
struct PrintAndExit {
    std::string text;
};

enum class ValueSyntax : uint8_t {
    None,
    Joined,            // -std=450
    Separate,          // -e main
    JoinedOrSeparate,  // -Idir or -I dir
};

struct FlagDefinition {
    const char* names;  // Separated by spaces
    ValueSyntax valueSyntax;
    const char* valueNames;  // For --help
    const char* help;        // Null hides the flag from --help.
    void (*apply)(class ArgumentParser& parser);
};

// The binding options of one flag, for one stage or, without `stage`, for all.
struct StageBindingOptions {
    std::optional<Stage> stage;
    std::vector<BindingShift> shifts{};
    std::vector<RegisterBinding> registers{};
    std::optional<uint32_t> defaultSet{};
};

class ArgumentParser {
public:
    ArgumentParser(std::span<const std::string> args, std::span<const FlagDefinition> flags, const char* usage)
        : remainingArgs_(args), flags_(flags), usage_(usage) {}
    virtual ~ArgumentParser() = default;

    void parseArguments();

    // State and operations for FlagDefinition::apply.
    std::string_view flag;
    std::string_view value;
    Options options;
    Invocation invocation;
    std::vector<StageBindingOptions> stageBindings;
    std::string_view defaultMacroValue;  // For -DNAME without a value

    // Empty if there are no more arguments.
    std::string_view peekArgument() const {
        return remainingArgs_.empty() ? std::string_view() : remainingArgs_.front();
    }
    std::string_view takeArgument();
    uint32_t parseNumber(std::string_view text) const;
    static bool isNumber(std::string_view text);
    template <class T> T requireValue(std::optional<T> parsed) const {
        if (!parsed) rejectValue(value);
        return *parsed;
    }
    // Returns the choice whose name is `value`. Throws UsageError if there is none.
    template <class T> T parseChoice(std::initializer_list<std::pair<std::string_view, T>> choices) const {
        std::string expected;
        for (const auto& [name, choiceValue] : choices) {
            if (name == value) return choiceValue;
            expected.append(expected.empty() ? "one of " : ", ").append(name);
        }
        rejectValue(value, expected);
    }
    // `expected` defaults to the valueNames of the current flag.
    [[noreturn]] void rejectValue(std::string_view text, std::string_view expected = {}) const;
    std::string formatHelp() const;
    // If `value` names a stage, returns it and advances `value` to the next argument.
    std::optional<Stage> takeStage();
    Options makeOptions(Stage stage, Language language) const;

protected:
    virtual void addInput(std::string_view path) = 0;
    bool acceptsSlashes = false;

private:
    const FlagDefinition* matchFlag(std::string_view argument);

    std::span<const std::string> remainingArgs_;
    std::span<const FlagDefinition> flags_;
    const char* usage_;
    std::string_view expectedValues_;
};

// Flag actions that several tools share.
void ignoreFlag(ArgumentParser& parser);  // For a flag that requests the default, or does not affect SPIR-V
void rejectFlag(ArgumentParser& parser);
void showHelp(ArgumentParser& parser);
void addDefine(ArgumentParser& parser);
void addUndefine(ArgumentParser& parser);
void addIncludeDir(ArgumentParser& parser);
void setWarning(ArgumentParser& parser);                        // NAME, no-NAME, error or error=NAME
void forceVersion(ArgumentParser& parser);                      // 450, 450core or 310es
void shiftBindings(ArgumentParser& parser, ResourceKind kind);  // [STAGE] N, or [STAGE] N SET N SET...
template <ResourceKind Kind> void shiftBindingsOf(ArgumentParser& parser) { shiftBindings(parser, Kind); }
void enableHlslIoMapping(ArgumentParser& parser);
void useHlslOffsets(ArgumentParser& parser);
void setResourceBindings(ArgumentParser& parser);  // [STAGE] SET, or [STAGE] REGISTER SET BINDING...
void silenceWarnings(ArgumentParser& parser);
template <auto Member, auto Value> void setOption(ArgumentParser& parser) { parser.options.*Member = Value; }
template <auto Member, auto Value> void setHlslOption(ArgumentParser& parser) { parser.options.hlsl.*Member = Value; }
template <DebugInfo Level> void raiseDebugInfo(ArgumentParser& parser) {
    parser.options.debugInfo = std::max(parser.options.debugInfo, Level);
    if (Level >= DebugInfo::Sources) parser.options.omitsSourceText = false;
}
void addDebugInfoWithoutSource(ArgumentParser& parser);  // Another flag may still request the source.

// These three access a member of the tool's ArgumentParser subclass.
template <class Tool, class T> T& getToolField(ArgumentParser& parser, T Tool::* member) {
    return static_cast<Tool&>(parser).*member;
}
template <auto Member> void setToolFlag(ArgumentParser& parser) { getToolField(parser, Member) = true; }
template <auto Member> void storeValue(ArgumentParser& parser) { getToolField(parser, Member) = parser.value; }

// Parses a register such as "t3" into the class and number of a RegisterBinding.
std::optional<RegisterBinding> parseRegister(std::string_view text);
// Returns the minor version: 4 for "1.4".
std::optional<uint8_t> parseSpirvVersion(std::string_view text);
// Also raises the Vulkan version to the first that supports this SPIR-V version.
void setSpirvVersion(Target& target, uint8_t minor);
// The default options of glslang and glslc.
Options makeKhronosDefaults();

// Replaces each @FILE argument by the arguments in that response file.
std::vector<std::string> expandArguments(std::span<const std::string> args);

}  // namespace shadercook::dropin
