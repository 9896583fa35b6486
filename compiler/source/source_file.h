// A lexed source file: its text, tokens and directives. None depends on the language or on macros, so all jobs share
// it.
#pragma once

#include <string>
#include <system_error>
#include <vector>

#include "base/buffer.h"
#include "source/token.h"

namespace shadercook {

// The bits of Token::flags.
inline constexpr uint8_t kLeadingSpace = 1;
inline constexpr uint8_t kReservedName = 2;       // An identifier that starts with GL_ or __; also # and ##
inline constexpr uint8_t kMacroParameter = 4;     // In a macro body. The token's `loc` is the parameter index.
inline constexpr uint8_t kExpansionDisabled = 8;  // Encountered within its own macro's expansion
inline constexpr uint8_t kVaOpt = 16;             // In a macro body: __VA_OPT__ and its parentheses

// clang-format off
enum class DirectiveKind : uint8_t {
    If, Ifdef, Ifndef, Elif, Else, Endif,
    Define, Undef, Include, Line, Error, Warning, Pragma, Version, Extension,
    Null, Unknown, EndOfFile,
};
// clang-format on

struct SourceError {
    const char* message = nullptr;
    uint32_t token = 0;
};

struct Directive {
    DirectiveKind kind = DirectiveKind::Null;
    uint32_t first = 0;  // The index of the # token
    uint32_t end = 0;    // One past its last token
    uint32_t lastLine = 0;
    uint32_t nextBranch = 0;  // For a conditional: the matching #elif, #else or #endif

    // For a #define
    uint32_t body = 0;
    uint32_t parameterCount = 0;
    bool isFunctionLike = false;
    bool isVariadic = false;
    bool hasTokenPaste = false;
    SourceError error{};

    uint32_t getKeywordIndex() const { return first + 1; }
    uint32_t getOperandIndex() const { return first + 2; }
};

struct TextPosition {
    uint32_t line;
    uint32_t column;
};

struct SourceFile {
    Name path = Name::None;
    std::error_code readError;
    std::string text;  // UTF-8, with \n line ends

    Buffer<Token> tokens;  // Each `loc` is the token's index. The last is End.
    Buffer<TextPosition> positions;
    std::vector<Directive> directives;  // The last is EndOfFile.
    std::vector<SourceError> errors;    // Reported even if they are in a skipped branch
    Name includeGuard = Name::None;
};

// Computes the tokens, positions and directives of `file.text`.
void lex(SourceFile& file, NameTable& names);

// The last step of lex(): classifies directives, links conditionals, and parses macro definitions.
void analyzeDirectives(SourceFile& file, NameTable& names);

// The spelling correction for an unknown directive, or an empty string.
std::string findSimilarDirective(std::string_view typo);

}  // namespace shadercook
