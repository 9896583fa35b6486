#include "depfile/depfile.h"

#include <algorithm>

namespace shadercook::depfile {

namespace {

// No escape for these is understood by both Make and Ninja.
bool isUnescapable(char c) {
    switch (c) {
    case '\\':
    case ';':
    case '|':
    case '*':
    case '<':
    case '>':
    case '^':
    case '`': return true;
    default: return static_cast<unsigned char>(c) < ' ';
    }
}

void appendPath(std::string& out, std::string_view path) {
    const auto needsEscaping = [](char c) { return c == ' ' || c == '#' || c == '$' || isUnescapable(c); };
    if (std::ranges::none_of(path, needsEscaping)) {
        out += path;
        return;
    }
    for (const char c : path) {
        if (c == ' ' || c == '#') out += '\\';
        if (c == '$') out += '$';
        out += isUnescapable(c) ? '_' : c;
    }
}

}  // namespace

std::string getAlwaysDirtyPath(std::string_view target) { return std::string(target) + ".always"; }

std::string formatDepfile(std::string_view target, std::span<const std::string> dependencies) {
    const std::string alwaysDirtyPath = getAlwaysDirtyPath(target);
    bool rerun = std::ranges::any_of(target, isUnescapable);
    std::string out;
    appendPath(out, target);
    out += ':';
    for (const std::string& path : dependencies) {
        if (path == alwaysDirtyPath || path.ends_with(':') || std::ranges::any_of(path, isUnescapable)) {
            rerun = true;
        } else {
            appendPath(out += " \\\n  ", path);
        }
    }
    if (rerun) {
        // With an empty rule, Make treats the missing file as out of date instead of as an error.
        appendPath(out += " \\\n  ", alwaysDirtyPath);
        appendPath(out += '\n', alwaysDirtyPath);
        out += ':';
    }
    return out += '\n';
}

}  // namespace shadercook::depfile
