// Resolves the source ranges of a job's diagnostics to self-contained locations with source snippets.
#include <algorithm>
#include <map>

#include "source/source_file.h"
#include "source/source_map.h"

namespace shadercook {

namespace {

constexpr size_t kMaxSnippetLength = 200;
constexpr size_t kExpansionNotesAtEachEnd = 3;

bool isContinuationByte(std::string_view text, size_t position) {
    return position < text.size() && (text[position] & 0xC0) == 0x80;
}

// Truncates a long line to the text around the column.
void setSnippet(SourceLocation& location, std::string_view line) {
    size_t first = 0;
    if (line.size() > kMaxSnippetLength && location.column > kMaxSnippetLength / 2) {
        first = std::min<size_t>(location.column - kMaxSnippetLength / 2, line.size());
        while (first + 1 < location.column && isContinuationByte(line, first)) ++first;
    }
    size_t end = std::min(first + kMaxSnippetLength, line.size());
    while (end > first && isContinuationByte(line, end)) --end;
    location.lineTextOffset = static_cast<uint32_t>(first);
    location.lineText = line.substr(first, end - first);
    location.length =
        static_cast<uint32_t>(std::min<size_t>(location.length, end - std::min<size_t>(end, location.column - 1)));
    if (end < line.size()) location.lineText += "...";
}

}  // namespace

class DiagnosticResolver {
public:
    explicit DiagnosticResolver(const SourceMap& map) : map_(map) {}

    Diagnostic resolve(const Diagnostics::Entry& entry) {
        Diagnostic result{entry.severity, entry.message, {}, std::string(entry.warningName), {}, {}};
        if (entry.range.first == SourceLoc::None) return result;

        const SourceLoc first = getFileLoc(entry.range.first);
        result.location =
            resolveRange(first, entry.range.last == SourceLoc::None ? first : getFileLoc(entry.range.last));
        for (SourceLoc position = first; (position = map_.findInclusion(position).includedAt) != SourceLoc::None;) {
            result.includedFrom.push_back(resolveLineAndColumn(position));
        }
        std::ranges::reverse(result.includedFrom);
        addExpansionNotes(entry.range.first, result.notes);
        return result;
    }

private:
    SourceLoc getFileLoc(SourceLoc loc) const {
        while (SourceMap::isFromMacro(loc)) loc = map_.findExpansion(loc).invocation;
        return loc;
    }

    // Outermost first.
    void addExpansionNotes(SourceLoc loc, std::vector<Diagnostic>& notes) {
        std::vector<SourceLoc> chain;
        for (; SourceMap::isFromMacro(loc); loc = map_.findExpansion(loc).invocation) chain.push_back(loc);
        if (chain.size() > 2 * kExpansionNotesAtEachEnd) {
            chain.erase(chain.begin() + kExpansionNotesAtEachEnd, chain.end() - kExpansionNotesAtEachEnd);
        }
        for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
            const SourceMap::Expansion& expansion = map_.findExpansion(*link);
            const SourceLoc spellingLoc =
                expansion.body + (static_cast<uint32_t>(*link) - static_cast<uint32_t>(expansion.first));
            notes.push_back({Severity::Note,
                             formatText("expanded from macro '{}'", map_.names_[expansion.macro]),
                             resolveRange(spellingLoc, spellingLoc),
                             {},
                             {},
                             {}});
        }
    }

    SourceLocation resolveLineAndColumn(SourceLoc loc) const {
        const SourceMap::Inclusion& inclusion = map_.findInclusion(loc);
        const TextPosition position = inclusion.source->positions[inclusion.getTokenIndex(loc)];
        if (inclusion.file == SourceMap::kNoFile) return {"<command line>", position.line, position.column, 0, {}};
        const PresumedLoc line = map_.getPresumedLoc(loc);
        return {std::string(map_.getFilePath(line.file)), line.line, line.column, 0, {}};
    }

    SourceLocation resolveRange(SourceLoc first, SourceLoc last) {
        SourceLocation location = resolveLineAndColumn(first);
        const SourceMap::Inclusion& inclusion = map_.findInclusion(first);
        if (last < first || &map_.findInclusion(last) != &inclusion) last = first;

        const SourceFile& source = *inclusion.source;
        const TextPosition from = source.positions[inclusion.getTokenIndex(first)];
        const TextPosition to = source.positions[inclusion.getTokenIndex(last)];
        const Token& lastToken = source.tokens[inclusion.getTokenIndex(last)];
        const size_t lastLength =
            lastToken.kind == TokenKind::End ? 0 : getTokenSpelling(lastToken, map_.names_).size();
        location.length =
            to.line == from.line ? static_cast<uint32_t>(to.column + lastLength - from.column) : UINT32_MAX;
        setSnippet(location, getLines(source)[from.line - 1]);
        return location;
    }

    const std::vector<std::string_view>& getLines(const SourceFile& source) {
        std::vector<std::string_view>& lines = lines_[&source];
        if (!lines.empty()) return lines;
        const std::string_view text = source.text;
        for (size_t first = 0; first <= text.size(); first += lines.back().size() + 1) {
            lines.push_back(text.substr(first, text.find('\n', first) - first));
        }
        return lines;
    }

    const SourceMap& map_;
    std::map<const SourceFile*, std::vector<std::string_view>> lines_;
};

std::vector<Diagnostic> SourceMap::resolve(const Diagnostics& diags) const {
    std::vector<Diagnostic> resolved;
    DiagnosticResolver resolver(*this);
    for (const Diagnostics::Entry& entry : diags.getEntries()) {
        const bool isAttached = entry.severity == Severity::Note && !resolved.empty();
        (isAttached ? resolved.back().notes : resolved).push_back(resolver.resolve(entry));
    }
    return resolved;
}

}  // namespace shadercook
