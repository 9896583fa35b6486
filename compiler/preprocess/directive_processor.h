// Executes the directives of a translation unit's files, and passes the tokens between them to the MacroExpander.
//
// Conditionals need no stack: the lexer links each branch to the next, so skipping one takes constant time.
#pragma once

#include "preprocess/header_search.h"
#include "preprocess/macro_expander.h"

namespace shadercook::preprocess {

class DirectiveProcessor {
public:
    DirectiveProcessor(PreprocessorState& state, HeaderSearch& headerSearch)
        : state_(state), headerSearch_(headerSearch), expander_(state) {}

    // Executes the #define and #undef lines generated from the command line, where any macro may be redefined.
    void processCommandLine(const SourceFile& commandLine);
    // Appends the unit's tokens and End to the preprocessor's output.
    void processUnit(const SourceFile& unit);

private:
    struct IncludeFrame {
        const SourceFile* file = nullptr;
        SourceLoc loc = SourceLoc::None;  // The location of the file's first token
        uint32_t token = 0;
        uint32_t directive = 0;  // The first directive at or after `token`
        std::optional<uint32_t> parentSourceNumber{};
    };

    bool readNextText(TokenRange& text);
    void enterFile(const SourceFile& file, SourceLoc includedAt);
    void exitFile();
    void handleDirective(const Directive& directive);

    void continueAfter(uint32_t directive);
    void selectBranch(uint32_t directive);
    void skipToEndif(uint32_t directive);
    bool evaluateCondition(const Directive& directive);

    void handleDefine(const Directive& directive);
    void handleUndef(const Directive& directive);
    bool checkMacroName(const Token& name);
    void installMacro(const Directive& directive);

    void handleInclude(const Directive& directive);
    void handleLine(const Directive& directive);
    void handleVersion(const Directive& directive);
    void handleExtension(const Directive& directive);
    void handlePragma(const Directive& directive);
    void forwardToParser(TokenKind kind, const Directive& directive);
    void reportUnknownDirective(const Directive& directive);

    std::optional<Token> parseMacroName(const Directive& directive);
    void expectEnd(TokenRange rest, const Directive& directive);
    TokenRange getTokens(uint32_t first, uint32_t end) const;
    TokenRange getOperands(const Directive& directive) const {
        return getTokens(directive.getOperandIndex(), directive.end);
    }
    Token getKeyword(const Directive& directive) const {
        return getTokens(directive.getKeywordIndex(), directive.end).peek();
    }

    PreprocessorState& state_;
    HeaderSearch& headerSearch_;
    MacroExpander expander_;
    IncludeFrame frame_;
    std::vector<IncludeFrame> includeStack_;
    bool isFinished_ = false;
};

}  // namespace shadercook::preprocess
