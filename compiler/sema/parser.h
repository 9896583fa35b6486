// The recursive-descent parser that GLSL and HLSL share: tokens, expressions and statements.
//
// There is no syntax tree. The parser passes each construct to Sema, its base class, which returns the typed tree. A
// language derives from Parser and overrides the hooks of both. A worker keeps one parser for each language, so tables
// keyed by Name (keywords, built-ins) are filled on first use and persist between jobs.
//
// A syntax error is diagnosed and throws SyntaxError, which is caught at the enclosing statement or declaration.
#pragma once

#include "sema/literals.h"
#include "sema/sema.h"

namespace shadercook::sema {

struct SyntaxError {};

constexpr bool isOpeningBracket(TokenKind kind) {
    return kind == TokenKind::LeftParen || kind == TokenKind::LeftBracket || kind == TokenKind::LeftBrace;
}

constexpr bool isClosingBracket(TokenKind kind) {
    return kind == TokenKind::RightParen || kind == TokenKind::RightBracket || kind == TokenKind::RightBrace;
}

class Parser : public Sema {
public:
    using Sema::Sema;

    // `tokens` ends with End.
    TranslationUnit* parse(Name path, std::span<const Token> tokens);

    // ---- Tokens
    // The parser's cursor and context. Save and restore it to backtrack, or to parse another token sequence.
    struct Position {
        const Token* token = nullptr;
        bool greaterEndsExpression = false;  // Inside template arguments
        bool hasSplitShiftToken = false;     // The first > of a >> has closed a template argument list.
        bool inForInitializer = false;
        bool inArraySize = false;
        bool hasReturned = false;
        uint32_t loopDepth = 0;
        uint32_t breakableDepth = 0;
        Function* function = nullptr;  // The function being parsed
    };
    Position position;

    Function* getCurrentFunction() const final { return position.function; }
    bool isInForInitializer() const final { return position.inForInitializer; }

    const Token& peek() const { return *position.token; }
    const Token& peek(size_t ahead) const;  // Stops at End.
    SourceLoc getPreviousLoc() const { return position.token[-1].loc; }
    SourceRange getRangeFrom(SourceLoc first) const { return {first, getPreviousLoc()}; }
    bool at(TokenKind kind) const { return peek().kind == kind; }
    bool at(Name keyword) const { return peek().name == keyword; }
    const Token& advance() { return at(TokenKind::End) ? peek() : *position.token++; }
    template <class KindOrName> bool accept(KindOrName expected) {
        if (!at(expected)) return false;
        ++position.token;
        return true;
    }
    const Token& expect(TokenKind kind) {
        if (!at(kind)) reportMissingToken(kind);
        return *position.token++;
    }
    // Reports "expected `description`, found ..." and throws SyntaxError.
    [[noreturn]] void reportExpected(std::string_view description);
    // Skips from an opening bracket of any kind to just past the matching one.
    void skipBracketed();
    bool atDirective() const { return peek().kind >= TokenKind::Version; }
    void parseDirective();
    DepthGuard enterNesting() { return {nestingDepth_, peek().loc}; }

    // ---- Expressions
    Expr* parseExpression();
    Expr* parseAssignment();
    Expr* parseConditional();
    Expr* parseUnary();
    Expr* parsePostfix(Expr* base);
    Exprs parseArguments();  // Including the parentheses
    Expr* parseSubscript();  // Including the brackets
    // Parses any number of [size] and [], the first outermost, and applies them to `element`. [] makes an Implicit
    // array.
    Type parseArraySuffixes(Type element);

    // ---- Statements
    Stmt* parseStatement();              // Returns a statement list, or null.
    Stmt* parseStatementWithRecovery();  // Skips a statement that has a syntax error.
    // Parses the compound statement, with the parameters declared in its scope.
    void parseFunctionBody(Function* function);

    // ---- Language hooks
    virtual void beginUnit() = 0;  // Resets the language's state, and sets the rules.
    virtual void endUnit() = 0;    // Adds the entry points.
    virtual void parseGlobalDeclaration() = 0;
    // At a Version, Extension or Pragma token; `line` is what follows it.
    virtual void handleDirective(const Token& directive, std::span<const Token> line) = 0;

    virtual bool atDeclaration() = 0;
    virtual Stmt* parseLocalDeclaration() = 0;  // Including the semicolon
    // Parses `type name = value` as the condition of a loop, `if` or `switch`. Declares the variable; returns an
    // Assign.
    virtual Expr* parseConditionDeclaration() = 0;
    virtual Expr* parseReturnValue(Type /*result*/) { return parseExpression(); }
    // Any attributes before a statement; called only at a '['.
    virtual ControlHint parseStatementAttributes() = 0;

    // At an identifier that is not a common keyword: a variable, call, constructor, or a statement such as `demote`.
    virtual Expr* parseIdentifierExpression() = 0;
    virtual Expr* checkNumericLiteral(const NumericLiteral& number, SourceLoc loc) = 0;
    // At '(': parses a cast, or consumes nothing and returns null for a parenthesized expression.
    virtual Expr* parseCast() { return nullptr; }
    // After the dot.
    virtual Expr* parseMember(Expr* base) { return checkMember(base, expect(TokenKind::Identifier)); }
    // At the '(' after an expression that is not a function name.
    virtual Expr* parseCallSuffix(Expr* callee);

private:
    [[noreturn]] void reportMissingToken(TokenKind kind);
    void recoverFromError(const Position& start);

    Expr* parseBinary(Expr* left, SourceLoc first, int minimumPrecedence);
    Expr* parsePrimary();
    Expr* parseNumber();
    Expr* parseString();
    Expr* parseCharacter();
    Expr* parseEnclosed(TokenKind opening, TokenKind closing);
    int peekPrecedence() const;

    Stmt* parseStatementList();
    Stmt* parseScopedStatement();
    Stmt* parseKeywordStatement(ControlHint hint);
    Expr* parseCondition();
    Stmt* parseIf(ControlHint hint);
    Stmt* parseLoopBody(bool sharesScope);
    Stmt* parseFor(ControlHint hint);
    Stmt* parseWhile(ControlHint hint);
    Stmt* parseDoWhile(ControlHint hint);
    Stmt* parseSwitch(ControlHint hint);
    Stmt* parseJump();
    Stmt* parseReturn();

    NameMap<uint32_t> numberIndices_;  // The index in numbers_, plus one
    std::vector<NumericLiteral> numbers_;
    const Token* firstToken_ = nullptr;
    uint32_t nestingDepth_ = 0;
};

}  // namespace shadercook::sema
