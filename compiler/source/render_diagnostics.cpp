// Renders diagnostics as text in Clang's format.
#include <algorithm>

#include "shadercook/diagnostic.h"
#include "support/text.h"

namespace shadercook {

namespace {

constexpr size_t kIncludesAtEachEnd = 4;
constexpr size_t kMaxMessageLength = 2000;
constexpr size_t kTabWidth = 4;

constexpr const char* kBold = "\x1B[1m";
constexpr const char* kGreen = "\x1B[1;32m";
constexpr const char* kResetStyle = "\x1B[0m";

struct SeverityStyle {
    char label[8];
    char color[8];
};
constexpr SeverityStyle kSeverityStyles[] = {
    {"note", "\x1B[1;36m"}, {"warning", "\x1B[1;35m"}, {"error", "\x1B[1;31m"}};

// The byte length of the first character of `text`; 0 for a control character or invalid UTF-8.
size_t getPrintableLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return lead >= ' ' && lead != 0x7F ? 1 : 0;
    const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
    return std::ranges::all_of(text.substr(1, length - 1), [](char c) { return (c & 0xC0) == 0x80; }) ? length : 0;
}

// Appends `text` with tabs expanded and unprintable bytes escaped, and returns the next column.
size_t appendPrintable(std::string& out, std::string_view text, size_t column = 0) {
    while (!text.empty()) {
        const size_t length = getPrintableLength(text);
        const size_t before = out.size();
        if (length != 0) {
            out += text.substr(0, length);
        } else if (text[0] == '\t') {
            out.append(kTabWidth - column % kTabWidth, ' ');
        } else {
            appendText(out, "<{:02X}>", static_cast<unsigned char>(text[0]));
        }
        column += length != 0 ? 1 : out.size() - before;
        text.remove_prefix(std::max<size_t>(length, 1));
    }
    return column;
}

class DiagnosticRenderer {
public:
    DiagnosticRenderer(std::string& out, bool useColor) : out_(out), useColor_(useColor) {}

    void render(const Diagnostic& diagnostic) {
        if (diagnostic.severity != Severity::Note) renderIncludeStack(diagnostic.includedFrom);
        renderMessage(diagnostic);
        if (!diagnostic.location.lineText.empty()) renderSnippet(diagnostic.location);
        for (const Diagnostic& note : diagnostic.notes) render(note);
    }

private:
    void appendStyle(const char* code) {
        if (useColor_) out_ += code;
    }

    void renderIncludeStack(std::span<const SourceLocation> chain) {
        const auto sameLine = [](const SourceLocation& a, const SourceLocation& b) {
            return a.file == b.file && a.line == b.line;
        };
        if (std::ranges::equal(chain, lastIncludeStack_, sameLine)) return;
        lastIncludeStack_ = chain;
        for (size_t i = 0; i < chain.size(); ++i) {
            if (i == kIncludesAtEachEnd && chain.size() > 2 * kIncludesAtEachEnd + 1) {
                appendText(out_, "({} more includes)\n", chain.size() - 2 * kIncludesAtEachEnd);
                i = chain.size() - kIncludesAtEachEnd;
            }
            out_ += "In file included from ";
            appendPrintable(out_, chain[i].file);
            appendText(out_, ":{}:\n", chain[i].line);
        }
    }

    void renderMessage(const Diagnostic& diagnostic) {
        const SourceLocation& location = diagnostic.location;
        appendStyle(kBold);
        appendPrintable(out_, location.file);
        if (location.line != 0 || location.column != 0) appendText(out_, ":{}", location.line);
        if (location.column != 0) appendText(out_, ":{}", location.column);
        if (!location.file.empty()) out_ += ": ";

        const SeverityStyle& severity = kSeverityStyles[static_cast<size_t>(diagnostic.severity)];
        appendStyle(severity.color);
        appendText(out_, "{}: ", std::string_view(severity.label));
        appendStyle(kResetStyle);
        if (diagnostic.severity != Severity::Note) appendStyle(kBold);
        appendPrintable(out_, std::string_view(diagnostic.message).substr(0, kMaxMessageLength));
        if (diagnostic.message.size() > kMaxMessageLength) out_ += "...";
        if (!diagnostic.warningName.empty()) appendText(out_, " [-W{}]", diagnostic.warningName);
        appendStyle(kResetStyle);
        out_ += '\n';
    }

    void renderSnippet(const SourceLocation& location) {
        const std::string_view line = location.lineText;
        const size_t first = std::min<size_t>(std::max(location.column, 1U) - 1 - location.lineTextOffset, line.size());
        const std::string_view marked = line.substr(first, location.length);
        const std::string lineNumber = formatText("{:>5}", location.line);

        appendText(out_, "{} | ", lineNumber);
        const size_t start = appendPrintable(out_, location.lineTextOffset != 0 ? "..." : "");
        const size_t caret = appendPrintable(out_, line.substr(0, first), start);
        const size_t end = appendPrintable(out_, marked, caret);
        appendPrintable(out_, line.substr(first + marked.size()), end);
        out_ += '\n';
        if (location.column == 0) return;

        out_.append(lineNumber.size(), ' ').append(" | ").append(caret, ' ');
        appendStyle(kGreen);
        out_.append(1, '^').append(std::max(end, caret + 1) - caret - 1, '~');
        appendStyle(kResetStyle);
        out_ += '\n';
    }

    std::string& out_;
    bool useColor_;
    std::span<const SourceLocation> lastIncludeStack_;
};

}  // namespace

std::string renderDiagnostics(std::span<const Diagnostic> diagnostics, bool useColor) {
    std::string out;
    DiagnosticRenderer renderer(out, useColor);
    for (const Diagnostic& diagnostic : diagnostics) renderer.render(diagnostic);
    return out;
}

}  // namespace shadercook
