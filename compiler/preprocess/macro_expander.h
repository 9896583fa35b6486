// Macro expansion, with C's rescanning rules.
//
// A stack of contexts holds the token ranges being read: the file's text at the bottom, and macro replacements above
// it. A macro is disabled while its context is on the stack, and a token that names it then is never expanded
// afterwards.
#pragma once

#include "preprocess/preprocessor_state.h"
#include "support/function_ref.h"

namespace shadercook::preprocess {

class MacroExpander {
public:
    // Supplies the next range of tokens between directives, or returns false at the end of the unit.
    using TextSource = FunctionRef<bool(TokenRange&)>;

    explicit MacroExpander(PreprocessorState& state) : state_(state) {}

    // Appends to the preprocessor's output.
    void expandUnit(TextSource source);
    // Expands a directive's operands. The result is valid until expansion of the file's text resumes. If `isCondition`,
    // the operands of `defined` and `__has_include` are not expanded.
    std::span<const Token> expandLine(TokenRange line, bool isCondition);

private:
    struct ExpansionContext {
        TokenRange tokens;
        Macro* macro = nullptr;
    };
    struct Argument {
        std::span<const Token> unexpanded;
        std::span<const Token> expanded;
        bool isExpanded = false;
    };

    // macro_expander.cpp
    void expandContext();
    std::span<const Token> expandInIsolation(TokenRange range);
    void popContext();
    const Token* peek();
    Token consume();
    void expandCandidate(Token token);
    void expandUserMacro(Macro& macro, const Token& name);
    bool collectArguments(const Macro& macro, const Token& name, std::span<Argument> arguments);
    void copyOperand();
    void expandPragmaOperator(const Token& name);
    void expandFeatureTest(const Token& name);
    Token expandBuiltinMacro(Macro& macro, const Token& name);

    // macro_substitution.cpp
    std::span<const Token> substituteArguments(const Macro& macro, std::span<Argument> arguments, SourceLoc firstLoc,
                                               uint8_t nameFlags);
    std::span<const Token> preExpandArgument(Argument& argument);
    Token stringifyArgument(Argument& argument, const Token& hash);
    void pasteTokens(const Token& right, SourceLoc loc);
    Token makeStringToken(std::string_view text, const Token& replaced);
    std::span<const Token> lexFragment(std::string_view first, std::string_view second = {});
    std::span<const Token> moveToArena(Buffer<Token>& tokens, size_t from);

    PreprocessorState& state_;
    const TextSource* source_ = nullptr;
    std::vector<ExpansionContext> contexts_;
    size_t baseContext_ = 0;  // The context at whose end the current expansion stops
    uint32_t depth_ = 0;
    bool inCondition_ = false;
    SourceLoc outermostInvocation_ = SourceLoc::None;
    Buffer<Token> scratch_;             // Used as a stack
    std::vector<size_t> argumentEnds_;  // Used as a stack
    Arena arena_;                       // Reset whenever no macro is being expanded
    SourceFile fragment_;
};

}  // namespace shadercook::preprocess
