#include "manifests/manifest.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "shadercook/diagnostic.h"
#include "support/ascii.h"
#include "support/text.h"

namespace shadercook::manifests {

namespace {

size_t columnToByteOffset(std::string_view line, uint32_t column) {
    for (size_t byte = 0; byte < line.size(); ++byte) {
        const bool startsCharacter = (line[byte] & 0xC0) != 0x80;
        if (startsCharacter && column-- <= 1) return byte;
    }
    return line.size();
}

std::string_view stripParameters(std::string_view name) { return name.substr(0, name.find('(')); }

bool matchesRule(const Rule& rule, const std::vector<uint32_t>& valueIndices) {
    return std::ranges::all_of(rule.terms, [&](const Rule::Term& term) {
        return std::ranges::find(term.values, valueIndices[term.option]) != term.values.end();
    });
}

// Enumerates the variants that a rule matches, without visiting the others.
class RuleExpander {
public:
    RuleExpander(const Shader& shader, std::vector<bool>& flags) : flags_(flags) {
        uint32_t stride = 1;
        for (auto option = static_cast<uint32_t>(shader.options.size()); option-- > 0;) {
            const auto valueCount = static_cast<uint32_t>(shader.options[option].values.size());
            if (valueCount > 1) digits_.push_back({option, valueCount, stride});
            stride *= valueCount;
        }
        std::ranges::reverse(digits_);
    }

    void setMatches(const Rule& rule, bool flag) {
        if (std::ranges::any_of(rule.terms, [](const Rule::Term& term) { return term.values.empty(); })) return;
        for (Digit& digit : digits_) {
            const auto term = std::ranges::find(rule.terms, digit.option, &Rule::Term::option);
            digit.values = term == rule.terms.end() ? nullptr : &term->values;
        }
        setFrom(0, 0, flag);
    }

private:
    // An option with more than one value. kMaxVariants bounds their number.
    struct Digit {
        uint32_t option;
        uint32_t valueCount;
        uint32_t stride;
        const std::vector<uint32_t>* values = nullptr;  // Null: every value
    };

    void setFrom(size_t index, uint32_t variant, bool flag) {
        if (index == digits_.size()) {
            flags_[variant] = flag;
            return;
        }
        const Digit& digit = digits_[index];
        const size_t count = digit.values ? digit.values->size() : digit.valueCount;
        for (uint32_t i = 0; i < count; ++i)
            setFrom(index + 1, variant + (digit.values ? (*digit.values)[i] : i) * digit.stride, flag);
    }

    std::vector<bool>& flags_;
    std::vector<Digit> digits_;
};

}  // namespace

SourceLocation ManifestFile::getLocation(Origin origin) const {
    if (origin.line == 0) return {path};
    const std::string_view line = getLineText(text, origin.line);
    const size_t byte = columnToByteOffset(line, origin.column);
    const std::string_view rest = line.substr(byte);
    const size_t length = rest.starts_with('"') ? rest.find('"', 1) + 1 : getIdentifierLength(rest);
    return {path, origin.line, uint32_t(byte + 1), uint32_t(std::max<size_t>(length, 1)), std::string(line)};
}

Define MacroValue::toDefine(std::string_view name) const {
    if (kind == Kind::False) return {stripParameters(name), "", true};
    return {name, kind == Kind::True ? "1" : std::string_view(spelling)};
}

Macro parseMacro(std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos) return {std::string(text)};
    return {std::string(text.substr(0, equals)), {MacroValue::Kind::String, std::string(text.substr(equals + 1))}};
}

void setMacros(std::vector<Macro>& macros, std::span<const Macro> added) {
    if (added.empty()) return;
    macros.insert(macros.end(), added.begin(), added.end());
    std::unordered_set<std::string_view> names;
    std::vector<Macro> kept;
    for (const Macro& macro : macros | std::views::reverse) {
        if (names.insert(macro.getIdentifier()).second) kept.push_back(macro);
    }
    std::ranges::reverse(kept);
    macros = std::move(kept);
}

uint32_t Shader::getGridSize() const {
    uint32_t size = 1;
    for (const Option& option : options) size *= static_cast<uint32_t>(option.values.size());
    return size;
}

void Shader::getValueIndices(uint32_t variant, std::vector<uint32_t>& out) const {
    out.resize(options.size());
    for (size_t option = options.size(); option-- > 0;) {
        const auto count = static_cast<uint32_t>(options[option].values.size());
        out[option] = variant % count;
        variant /= count;
    }
}

bool Shader::isIncluded(const std::vector<uint32_t>& valueIndices) const {
    const auto isSatisfied = [&](const Rule& rule) { return matchesRule(rule, valueIndices); };
    return std::ranges::none_of(excludeRules, isSatisfied) &&
           (includeRules.empty() || std::ranges::any_of(includeRules, isSatisfied));
}

std::vector<bool> Shader::findIncludedVariants() const {
    std::vector<bool> flags(getGridSize(), includeRules.empty());
    if (includeRules.empty() && excludeRules.empty()) return flags;
    RuleExpander expander(*this, flags);
    for (const Rule& rule : includeRules) expander.setMatches(rule, true);
    for (const Rule& rule : excludeRules) expander.setMatches(rule, false);
    return flags;
}

void Shader::listDefines(const std::vector<uint32_t>& valueIndices, std::vector<Define>& out) const {
    out.clear();
    for (const Macro& macro : defines) out.push_back(macro.value.toDefine(macro.name));
    for (size_t i = 0; i < options.size(); ++i)
        out.push_back(options[i].values[valueIndices[i]].toDefine(options[i].name));
}

std::string Shader::formatOptions(uint32_t variant) const {
    std::vector<uint32_t> chosen;
    getValueIndices(variant, chosen);
    std::string text;
    for (size_t i = 0; i < options.size(); ++i) {
        appendText(text, "{}{}={}", i == 0 ? "" : " ", options[i].name, options[i].values[chosen[i]].spelling);
    }
    return text;
}

void Manifest::report(Severity severity, Origin origin, std::string message) {
    if (!isOverLimit(severity)) diagnostics.push_back({severity, std::move(message), getLocation(origin)});
}

bool Manifest::isOverLimit(Severity severity) const {
    return diagnostics.size() >= kMaxErrors && (severity != Severity::Error || hasErrors());
}

bool Manifest::hasErrors() const {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& found) { return found.severity == Severity::Error; });
}

}  // namespace shadercook::manifests
