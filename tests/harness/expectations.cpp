#include "harness/expectations.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "support/text.h"

namespace shadercook::test {

namespace {

// Indexed by Severity and by Listing.
constexpr std::string_view kSeverities[] = {"note", "warning", "error"};
constexpr std::string_view kListings[] = {"preprocessed", "tree", "ir", "optimized-ir", "spirv", "optimized"};

template <class Enum, size_t N>
std::optional<Enum> findEnumerator(const std::string_view (&names)[N], std::string_view name) {
    const auto* found = std::find(names, names + N, name);
    return found == names + N ? std::nullopt : std::optional(static_cast<Enum>(found - names));
}

std::string_view trimSpaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

std::vector<std::string> splitAtSpaces(std::string_view text) {
    std::istringstream stream{std::string(text)};
    std::vector<std::string> words;
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
}

DataWord parseWord(std::string text) {
    const bool isHex = text.starts_with("0x");
    const bool isFloat = !isHex && text.find_first_of(".en") != std::string::npos;
    if (text.ends_with('u')) text.pop_back();
    char* end = nullptr;
    const uint32_t bits = isFloat ? std::bit_cast<uint32_t>(std::strtof(text.c_str(), &end))
                                  : static_cast<uint32_t>(std::strtoll(text.c_str(), &end, isHex ? 16 : 10));
    if (*end != '\0') throw std::runtime_error(formatText("'{}' is not a number", text));
    return {bits, isFloat};
}

// `key` is SEVERITY[+LINES|-LINES][@COLUMN|@*].
std::optional<ExpectedDiagnostic> parseDiagnosticKey(std::string_view key, uint32_t line) {
    const size_t suffixStart = std::min(key.find_first_of("+-@"), key.size());
    const auto severity = findEnumerator<Severity>(kSeverities, key.substr(0, suffixStart));
    if (!severity) return std::nullopt;

    const std::string suffix(key.substr(suffixStart));
    char* rest = nullptr;
    ExpectedDiagnostic expected{.severity = *severity};
    expected.line = line + static_cast<uint32_t>(std::strtol(suffix.c_str(), &rest, 10));
    expected.matchesAnyLocation = std::string_view(rest) == "@*";
    if (expected.matchesAnyLocation) return expected;
    if (*rest == '@') expected.column = static_cast<uint32_t>(std::strtol(rest + 1, &rest, 10));
    if (*rest != '\0') throw std::runtime_error(formatText("'{}' is not a valid line offset or column", suffix));
    return expected;
}

void parseComment(Expectations& expectations, std::string_view comment, const std::string& path, uint32_t line) {
    const size_t colon = comment.find(':');
    if (colon == std::string_view::npos) return;
    const std::string_view key = trimSpaces(comment.substr(0, colon));
    const std::string_view value = trimSpaces(comment.substr(colon + 1));
    if (key.find(' ') != std::string_view::npos) return;

    const bool negated = key.ends_with("-not");
    if (key == "options") {
        for (const std::string& option : splitAtSpaces(value)) expectations.options.push_back(option);
    } else if (key == "input" || key == "output") {
        for (const std::string& word : splitAtSpaces(value))
            (key == "input" ? expectations.input : expectations.output).push_back(parseWord(word));
    } else if (const auto listing = findEnumerator<Listing>(kListings, negated ? key.substr(0, key.rfind('-')) : key)) {
        expectations.texts.push_back({*listing, !negated, line, std::string(value)});
    } else if (auto diagnostic = parseDiagnosticKey(key, line)) {
        diagnostic->file = path;
        diagnostic->text = value;
        expectations.diagnostics.push_back(*diagnostic);
    }
}

}  // namespace

void Expectations::parseFile(const std::string& path, std::string_view text) {
    std::istringstream lines{std::string(text)};
    uint32_t number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        for (size_t start = line.find("//"); start != std::string::npos;) {
            const size_t end = line.find(" // ", start);
            parseComment(*this, std::string_view(line).substr(0, end).substr(start + 2), path, number);
            start = end == std::string::npos ? end : end + 1;
        }
    }
}

std::string_view getSeverityName(Severity severity) { return kSeverities[static_cast<size_t>(severity)]; }
std::string_view getListingName(Listing listing) { return kListings[static_cast<size_t>(listing)]; }

}  // namespace shadercook::test
