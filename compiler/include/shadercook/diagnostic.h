// Diagnostics as structured data, and their rendering as text.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace shadercook {

enum class Severity : uint8_t { Note, Warning, Error };

// A compilation stops after this many errors, and a cook reports no more.
inline constexpr uint32_t kMaxErrors = 50;

struct SourceLocation {
    std::string file;     // Empty if there is no location, as for a missing entry point
    uint32_t line = 0;    // 1-based; 0 for the whole file
    uint32_t column = 0;  // 1-based, in bytes
    uint32_t length = 0;  // The underlined range's length within the line
    std::string lineText;
    uint32_t lineTextOffset = 0;  // The byte offset of lineText in a line that was truncated
};

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string message;
    SourceLocation location;
    std::string warningName;
    std::vector<SourceLocation> includedFrom;  // Outermost first
    std::vector<Diagnostic> notes;
};

// Renders each as "file:line:column: error: message", the source line with its range underlined, and its notes.
std::string renderDiagnostics(std::span<const Diagnostic> diagnostics, bool useColor);

}  // namespace shadercook
