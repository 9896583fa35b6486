// Parses statements and function bodies.
#include <optional>

#include "sema/parser.h"

namespace shadercook::sema {

namespace {

Stmt* beginStatement(Parser& parser, StmtKind kind, ControlHint hint = ControlHint::None) {
    Stmt* stmt = parser.builder.at(parser.advance().loc).createStatement(kind);
    stmt->hint = hint;
    return stmt;
}

// At `case` or `default`.
void parseSwitchLabel(Parser& parser, SwitchLabels& labels, Stmt* group) {
    const Token& keyword = parser.advance();
    if (keyword.name == Name::Default) {
        parser.checkDefaultLabel(labels, keyword.loc, group);
    } else {
        parser.checkCaseLabel(labels, parser.parseConditional(), group);
    }
    parser.expect(TokenKind::Colon);
}

// Groups the statements of a switch body by case.
class SwitchBodyParser {
public:
    SwitchBodyParser(Parser& parser, Type selector) : parser_(parser), labels_{selector} {}

    Stmt* parse() {
        parseBraces(nullptr);
        return cases_.getFirst();
    }

private:
    // A nested `block` keeps its statements up to the first label in it. The rest belong to that label's case.
    void parseBraces(Stmt* block) {
        parser_.expect(TokenKind::LeftBrace);
        const Stmt* const firstCase = cases_.getLast();
        StmtList inBlock;
        const auto append = [&](Stmt* statements) {
            const bool isInBlock = block != nullptr && cases_.getLast() == firstCase;
            StmtList& list = isInBlock ? inBlock : body_;
            list.append(statements);
            if (Stmt* owner = isInBlock ? block : cases_.getLast()) owner->body = list.getFirst();
        };
        while (!parser_.at(TokenKind::RightBrace) && !parser_.at(TokenKind::End)) {
            if (parser_.at(Name::Case) || parser_.at(Name::Default)) {
                parseLabel();
            } else if (parser_.at(TokenKind::LeftBrace) && parser_.rules.allowsLabelsInBlocks) {
                const DepthGuard guard = parser_.enterNesting();
                const ScopeGuard scope(parser_.scopes);
                Stmt* inner = parser_.builder.at(parser_.peek().loc).createStatement(StmtKind::Block);
                append(inner);
                parseBraces(inner);
            } else {
                // Declarations before the first label declare their names, but are never executed.
                if (cases_.getLast() == nullptr && !parser_.atDirective() && !parser_.rules.allowsLabelsInBlocks)
                    parser_.diags.error(parser_.peek().loc,
                                        "expected a 'case' or 'default' label at the start of the switch body");
                append(parser_.parseStatementWithRecovery());
            }
        }
        parser_.expect(TokenKind::RightBrace);
    }

    void parseLabel() {
        if (cases_.getLast() == nullptr || body_.getFirst() != nullptr) {
            cases_.append(parser_.builder.at(parser_.peek().loc).createStatement(StmtKind::Case));
            cases_.getLast()->labels = parser_.arena.create<List<ConstId>>();
            body_ = {};
        }
        parseSwitchLabel(parser_, labels_, cases_.getLast());
    }

    Parser& parser_;
    SwitchLabels labels_;
    StmtList cases_;
    StmtList body_;  // The last case's statements
};

}  // namespace

void Parser::parseFunctionBody(Function* function) {
    const Position outer = position;
    position = {.token = outer.token, .function = function};
    const ScopeGuard scope(scopes);
    for (Variable* parameter : function->parameters) {
        if (parameter->name != Name::None) declare(parameter);
    }
    const uint32_t errorsBefore = diags.getErrorCount();
    function->body = parseStatementList();
    if (!position.hasReturned && diags.getErrorCount() == errorsBefore) {
        reportMissingReturnValue(*function, function->loc);
    }
    const Token* end = position.token;
    position = outer;
    position.token = end;
}

// Including the braces.
Stmt* Parser::parseStatementList() {
    const SourceLoc opening = expect(TokenKind::LeftBrace).loc;
    StmtList list;
    while (!accept(TokenKind::RightBrace)) {
        if (at(TokenKind::End)) {
            diags.error(getPreviousLoc(), "expected '}}', found the end of the file")
                .note(opening, "to match this '{{'");
            throw FatalError{};
        }
        list.append(parseStatementWithRecovery());
    }
    return list.getFirst();
}

Stmt* Parser::parseStatementWithRecovery() {
    const Position start = position;
    try {
        return parseStatement();
    } catch (const SyntaxError&) {
        recoverFromError(start);
        return nullptr;
    }
}

Stmt* Parser::parseStatement() {
    const DepthGuard guard = enterNesting();
    while (atDirective()) {
        parseDirective();
        if (at(TokenKind::RightBrace)) return nullptr;
    }
    const ControlHint hint = at(TokenKind::LeftBracket) ? parseStatementAttributes() : ControlHint::None;
    const Token& first = peek();
    if (first.kind == TokenKind::LeftBrace) {
        Stmt* block = builder.at(first.loc).createStatement(StmtKind::Block);
        const ScopeGuard scope(scopes);
        block->body = parseStatementList();
        return block;
    }
    if (accept(TokenKind::Semicolon)) return nullptr;
    if (isCommonKeyword(first.name) && first.name != Name::True && first.name != Name::False)
        return parseKeywordStatement(hint);
    if (atDeclaration()) return parseLocalDeclaration();

    Expr* expr = parseExpression();
    expect(TokenKind::Semicolon);
    return builder.at(first.loc).createStatement(StmtKind::Expression, expr);
}

Stmt* Parser::parseScopedStatement() {
    const ScopeGuard scope(scopes);
    return parseStatement();
}

Stmt* Parser::parseKeywordStatement(ControlHint hint) {
    switch (peek().name) {
    case Name::If: return parseIf(hint);
    case Name::For: return parseFor(hint);
    case Name::While: return parseWhile(hint);
    case Name::Do: return parseDoWhile(hint);
    case Name::Switch: return parseSwitch(hint);
    case Name::Return: return parseReturn();
    case Name::Else: reportExpected("a statement");
    case Name::Case:
    case Name::Default: {
        diags.error(peek().loc, "'{}' label is not directly inside a switch statement", getSpelling(peek().name));
        SwitchLabels labels{kErrorType};
        parseSwitchLabel(*this, labels, builder.createStatement(StmtKind::Case));
        return nullptr;
    }
    default: return parseJump();
    }
}

Expr* Parser::parseCondition() { return atDeclaration() ? parseConditionDeclaration() : parseExpression(); }

// Iterative, so that a long `else if` chain does not recurse.
Stmt* Parser::parseIf(ControlHint hint) {
    const ScopeGuard scope(scopes);
    Stmt* first = nullptr;
    for (Stmt** link = &first;; hint = ControlHint::None) {
        Stmt* stmt = *link = beginStatement(*this, StmtKind::If, hint);
        expect(TokenKind::LeftParen);
        stmt->expr = coerceToCondition(parseCondition());
        expect(TokenKind::RightParen);
        stmt->body = parseScopedStatement();
        if (!accept(Name::Else)) return first;
        link = &stmt->elseBody;
        if (!at(Name::If)) {
            *link = parseScopedStatement();
            return first;
        }
    }
}

Stmt* Parser::parseLoopBody(bool sharesScope) {
    ++position.loopDepth;
    ++position.breakableDepth;
    Stmt* body = sharesScope && at(TokenKind::LeftBrace) ? parseStatementList() : parseScopedStatement();
    --position.loopDepth;
    --position.breakableDepth;
    return body;
}

Stmt* Parser::parseFor(ControlHint hint) {
    Stmt* loop = beginStatement(*this, StmtKind::While, hint);
    expect(TokenKind::LeftParen);
    std::optional<ScopeGuard> scope;
    if (!rules.forDeclaresInEnclosingScope) scope.emplace(scopes);
    StmtList list;
    if (atDeclaration()) {
        position.inForInitializer = true;
        list.append(parseLocalDeclaration());
        position.inForInitializer = false;
    } else if (!accept(TokenKind::Semicolon)) {
        Expr* initializer = parseExpression();
        expect(TokenKind::Semicolon);
        list.append(builder.at(loop->loc).createStatement(StmtKind::Expression, initializer));
    }
    if (!at(TokenKind::Semicolon)) loop->expr = coerceToCondition(parseCondition());
    expect(TokenKind::Semicolon);
    loop->step = at(TokenKind::RightParen) ? nullptr : parseExpression();
    expect(TokenKind::RightParen);
    loop->body = parseLoopBody(rules.loopBodySharesScope);
    list.append(loop);
    return list.getFirst();
}

Stmt* Parser::parseWhile(ControlHint hint) {
    Stmt* loop = beginStatement(*this, StmtKind::While, hint);
    const ScopeGuard scope(scopes);
    expect(TokenKind::LeftParen);
    loop->expr = coerceToCondition(parseCondition());
    expect(TokenKind::RightParen);
    loop->step = nullptr;
    loop->body = parseLoopBody(rules.loopBodySharesScope);
    return loop;
}

Stmt* Parser::parseDoWhile(ControlHint hint) {
    Stmt* loop = beginStatement(*this, StmtKind::DoWhile, hint);
    loop->step = nullptr;
    loop->body = parseLoopBody(false);
    if (!accept(Name::While)) reportExpected("'while'");
    expect(TokenKind::LeftParen);
    loop->expr = coerceToCondition(parseExpression());
    expect(TokenKind::RightParen);
    expect(TokenKind::Semicolon);
    return loop;
}

Stmt* Parser::parseSwitch(ControlHint hint) {
    Stmt* stmt = beginStatement(*this, StmtKind::Switch, hint);
    const ScopeGuard scope(scopes);
    expect(TokenKind::LeftParen);
    stmt->expr = checkSwitchCondition(parseCondition());
    expect(TokenKind::RightParen);
    ++position.breakableDepth;
    stmt->body = SwitchBodyParser(*this, stmt->expr->type).parse();
    --position.breakableDepth;
    return stmt;
}

Stmt* Parser::parseJump() {
    const Token& keyword = advance();
    expect(TokenKind::Semicolon);
    builder.at(keyword.loc);
    if (keyword.name == Name::Discard) return checkDiscard(keyword.loc);
    if (keyword.name == Name::Break) {
        if (position.breakableDepth == 0) diags.error(keyword.loc, "'break' must be inside a loop or a switch");
        return builder.createStatement(StmtKind::Break);
    }
    if (position.loopDepth == 0) diags.error(keyword.loc, "'continue' must be inside a loop");
    return builder.createStatement(StmtKind::Continue);
}

Stmt* Parser::parseReturn() {
    const SourceLoc loc = advance().loc;
    position.hasReturned = true;
    Expr* value = at(TokenKind::Semicolon) ? nullptr : parseReturnValue(position.function->returnType);
    expect(TokenKind::Semicolon);
    return checkReturn(value, loc);
}

}  // namespace shadercook::sema
