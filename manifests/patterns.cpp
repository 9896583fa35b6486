#include "manifests/patterns.h"

#include <algorithm>

#include "support/paths.h"

namespace shadercook::manifests {

namespace {

constexpr std::string_view kWildcards = "*?";
constexpr size_t kNone = std::string_view::npos;

size_t skipCodePoint(std::string_view text, size_t at) {
    for (++at; at < text.size() && (text[at] & 0xC0) == 0x80;) ++at;
    return at;
}

// On a mismatch only the last star backtracks, which avoids exponential time.
bool matchesName(std::string_view pattern, std::string_view name) {
    if (name.starts_with('.') && !pattern.starts_with('.')) return false;
    size_t p = 0;
    size_t afterStar = kNone;
    size_t starEnd = 0;
    for (size_t n = 0; n < name.size();) {
        const char expected = p < pattern.size() ? pattern[p] : '\0';
        if (expected == '*') {
            afterStar = ++p;
            starEnd = n;
        } else if (expected == '?' || expected == name[n]) {
            ++p;
            n = expected == '?' ? skipCodePoint(name, n) : n + 1;
        } else if (afterStar != kNone) {
            p = afterStar;
            n = starEnd = skipCodePoint(name, starEnd);
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', p) == kNone;
}

struct GlobMatcher {
    const std::string& root;
    FileSystem& files;
    std::vector<std::string> matches;

    void matchInDirectory(std::string relativeDirectory, std::string_view pattern) {
        const std::string_view literal = getParentPath(pattern.substr(0, pattern.find_first_of(kWildcards)));
        const bool wasFoundByWildcard = !relativeDirectory.empty() && literal.empty();
        if (!literal.empty()) {
            relativeDirectory = joinPath(relativeDirectory, literal);
            pattern.remove_prefix(literal.size() + (literal.ends_with('/') ? 0 : 1));
        }
        const std::string directory = joinPath(root, relativeDirectory);
        // Every build changes its build directory, so listing one would keep the cook out of date.
        if (wasFoundByWildcard && files.hasFile(joinPath(directory, "CMakeCache.txt"))) return;
        matchEntries(relativeDirectory, files.listEntries(directory), pattern);
    }

    void matchEntries(const std::string& directory, const std::vector<FileSystem::Entry>& entries,
                      std::string_view pattern) {
        const size_t slash = pattern.find('/');
        const std::string_view name = pattern.substr(0, slash);
        const std::string_view rest = slash == kNone ? "*" : pattern.substr(slash + 1);
        const bool anyDepth = name == "**";
        if (anyDepth && rest.starts_with("**")) return matchEntries(directory, entries, rest);
        if (anyDepth) matchEntries(directory, entries, rest);
        for (const FileSystem::Entry& entry : entries) {
            if (entry.isDirectory != (anyDepth || slash != kNone) || !matchesName(name, entry.name)) continue;
            if (!entry.isDirectory) {
                matches.push_back(joinPath(directory, entry.name));
            } else if (!anyDepth || !entry.isLink) {
                matchInDirectory(joinPath(directory, entry.name), anyDepth ? pattern : rest);
            }
        }
    }
};

}  // namespace

std::vector<std::string> matchPattern(const std::string& directory, std::string_view pattern, FileSystem& files) {
    if (pattern.find_first_of(kWildcards) == kNone) return {std::string(pattern)};
    GlobMatcher matcher{directory, files};
    matcher.matchInDirectory("", pattern);
    std::ranges::sort(matcher.matches);
    matcher.matches.erase(std::unique(matcher.matches.begin(), matcher.matches.end()), matcher.matches.end());
    return std::move(matcher.matches);
}

}  // namespace shadercook::manifests
