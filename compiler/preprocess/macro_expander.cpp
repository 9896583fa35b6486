#include "preprocess/macro_expander.h"

namespace shadercook::preprocess {

namespace {
constexpr size_t kStepsPerExpansion = 4;  // So that the step limit also bounds the SourceMap's memory
}  // namespace

void MacroExpander::expandUnit(TextSource source) {
    source_ = &source;
    contexts_.assign(1, {});
    scratch_.clear();
    argumentEnds_.clear();
    baseContext_ = 0;
    inCondition_ = false;
    for (TokenRange text; source(text);) {
        contexts_[0].tokens = text;
        expandContext();
    }
}

std::span<const Token> MacroExpander::expandLine(TokenRange line, bool isCondition) {
    // A directive may appear within a macro's arguments.
    const SourceLoc interruptedInvocation = outermostInvocation_;
    inCondition_ = isCondition;
    const std::span<const Token> tokens = expandInIsolation(line);
    inCondition_ = false;
    outermostInvocation_ = interruptedInvocation;
    return tokens;
}

std::span<const Token> MacroExpander::expandInIsolation(TokenRange range) {
    const DepthGuard guard(depth_, outermostInvocation_, "levels of nested macro arguments");
    const size_t start = state_.output.size();
    const size_t outerBaseLevel = std::exchange(baseContext_, contexts_.size());
    contexts_.push_back({range});
    expandContext();
    contexts_.pop_back();
    baseContext_ = outerBaseLevel;
    return moveToArena(state_.output, start);
}

void MacroExpander::expandContext() {
    Buffer<Token>& output = state_.output;
    for (;;) {
        TokenRange range = contexts_.back().tokens;
        const MacroTable::Filter filter = state_.macros.getFilter();
        Token* next = output.reserveTail(range.size());
        while (!range.empty() && !filter.isExpansionCandidate(*range.next)) *next++ = range.consume();
        output.setEnd(next);
        if (output.size() > limits::kMaxTokens) throw LimitExceeded{"tokens", limits::kMaxTokens, output.back().loc};

        if (contexts_.size() == 1) arena_.reset();
        if (!range.empty()) {
            const Token token = range.consume();
            contexts_.back().tokens = range;
            expandCandidate(token);
        } else if (contexts_.size() > baseContext_ + 1) {
            popContext();
        } else {
            return;
        }
    }
}

void MacroExpander::popContext() {
    contexts_.back().macro->isExpanding = false;
    contexts_.pop_back();
}

// Returns null at a directive, and at the end of the base context.
const Token* MacroExpander::peek() {
    while (contexts_.back().tokens.empty()) {
        if (contexts_.size() == baseContext_ + 1) return nullptr;
        popContext();
    }
    return contexts_.back().tokens.next;
}

// Returns the next token unexpanded, processing any directives before it; End if there is none.
Token MacroExpander::consume() {
    while (peek() == nullptr) {
        TokenRange text;
        if (baseContext_ != 0 || !(*source_)(text)) return {};
        contexts_[0].tokens = text;
    }
    Token token = contexts_.back().tokens.consume();
    if (contexts_.size() > 1 && state_.macros.isExpansionCandidate(token)) {
        const Macro* macro = state_.macros.lookUp(token);
        if (macro != nullptr && macro->isExpanding) token.flags |= kExpansionDisabled;
    }
    return token;
}

void MacroExpander::expandCandidate(Token token) {
    Macro* macro = state_.macros.lookUp(token);
    if (macro == nullptr) {
        if (baseContext_ == 0)
            state_.diags.error(token.loc, "stray '{}' outside a preprocessor directive", getTokenSpelling(token.kind));
        else
            state_.output.push(token);
        return;
    }
    if (macro->isExpanding) token.flags |= kExpansionDisabled;
    if (macro->kind == MacroKind::Undefined || (token.flags & kExpansionDisabled) != 0) {
        state_.output.push(token);
    } else if (macro->kind == MacroKind::User) {
        expandUserMacro(*macro, token);
    } else if (macro->kind < MacroKind::PragmaOperator) {
        state_.output.push(expandBuiltinMacro(*macro, token));
    } else if (macro->kind == MacroKind::HasFeature) {
        expandFeatureTest(token);
    } else if (macro->kind == MacroKind::PragmaOperator && baseContext_ == 0) {
        expandPragmaOperator(token);
    } else {
        state_.output.push(token);
        if (inCondition_) copyOperand();
    }
}

void MacroExpander::expandUserMacro(Macro& macro, const Token& name) {
    // A directive within the arguments may redefine the macro.
    const Macro invoked = macro;
    const Directive& definition = *invoked.definition;
    if (!SourceMap::isFromMacro(name.loc)) outermostInvocation_ = name.loc;
    const SourceLoc outermostInvocation = outermostInvocation_;

    std::span<Argument> arguments;
    if (definition.isFunctionLike) {
        const Token* next = peek();
        if (next == nullptr || next->kind != TokenKind::LeftParen) {
            state_.output.push(name);
            return;
        }
        arguments = arena_.allocateArray<Argument>(definition.parameterCount);
        if (!collectArguments(invoked, name, arguments)) return;
    }

    const std::span<const Token> body = invoked.getBody();
    state_.countSteps(body.size() + kStepsPerExpansion, outermostInvocation);
    if (body.empty()) return;
    const SourceLoc first =
        state_.sourceMap.addExpansion({invoked.name, invoked.fileLoc + definition.body, name.loc, outermostInvocation},
                                      static_cast<uint32_t>(body.size()));
    TokenRange range = makeTokenRange(body, static_cast<uint32_t>(first) - definition.body);
    // Leading space matters only in an argument, which may be stringified later.
    const bool spacingChanges = baseContext_ != 0 && ((name.flags ^ body[0].flags) & kLeadingSpace) != 0;
    if (!arguments.empty() || definition.hasTokenPaste || spacingChanges) {
        range = makeTokenRange(substituteArguments(invoked, arguments, first, name.flags));
    }
    outermostInvocation_ = outermostInvocation;
    macro.isExpanding = true;
    contexts_.push_back({range, &macro});
}

bool MacroExpander::collectArguments(const Macro& macro, const Token& name, std::span<Argument> arguments) {
    const bool isVariadic = macro.definition->isVariadic;
    const bool bracesNest = !state_.dialect.isGlsl() && state_.dialect.options->hlsl.glslangConventions;
    const size_t start = scratch_.size();
    const size_t firstEnd = argumentEnds_.size();
    const auto getArgumentCount = [&] { return argumentEnds_.size() - firstEnd; };

    consume();
    Token token = consume();
    for (int parentheses = 0, braces = 0; token.kind != TokenKind::End; token = consume()) {
        parentheses += (token.kind == TokenKind::LeftParen) - (token.kind == TokenKind::RightParen);
        if (parentheses < 0) break;
        if (bracesNest) braces += (token.kind == TokenKind::LeftBrace) - (token.kind == TokenKind::RightBrace);
        const bool separates = token.kind == TokenKind::Comma && parentheses == 0 && braces == 0;
        if (separates && !(isVariadic && getArgumentCount() + 1 == arguments.size())) {
            argumentEnds_.push_back(scratch_.size() - start);
        } else {
            scratch_.push(token);
        }
    }
    if (!arguments.empty() || scratch_.size() != start || getArgumentCount() != 0)
        argumentEnds_.push_back(scratch_.size() - start);

    const std::span<const Token> tokens = moveToArena(scratch_, start);
    const size_t count = getArgumentCount();
    for (size_t i = 0, from = 0; i < std::min(count, arguments.size()); from = argumentEnds_[firstEnd + i++]) {
        arguments[i].unexpanded = tokens.subspan(from, argumentEnds_[firstEnd + i] - from);
    }
    argumentEnds_.resize(firstEnd);

    const size_t required = arguments.size() - (isVariadic ? 1 : 0);
    if (token.kind == TokenKind::End) {
        state_.diags.error(name.loc, "unterminated invocation of macro '{}': expected ')'", state_.getSpelling(name));
    } else if (count < required || count > arguments.size()) {
        state_.diags
            .error({name.loc, token.loc}, "too {} arguments for macro '{}': expected {}{}, got {}",
                   count < required ? "few" : "many", state_.getSpelling(name), isVariadic ? "at least " : "", required,
                   count)
            .note(macro.fileLoc + macro.definition->getOperandIndex(), "macro '{}' is defined here",
                  state_.getSpelling(name));
    } else {
        return true;
    }
    return false;
}

void MacroExpander::copyOperand() {
    const Token* first = peek();
    if (first == nullptr) return;
    const bool isBracketed = first->kind == TokenKind::LeftParen;
    do {
        state_.output.push(consume());
    } while (isBracketed && state_.output.back().kind != TokenKind::RightParen && peek() != nullptr);
}

void MacroExpander::expandPragmaOperator(const Token& name) {
    std::span<const Token> operand;
    if (const Token* next = peek(); next != nullptr && next->kind == TokenKind::LeftParen) {
        const size_t start = state_.output.size();
        int depth = 0;
        do {
            const Token token = consume();
            depth += (token.kind == TokenKind::LeftParen) - (token.kind == TokenKind::RightParen);
            state_.output.push(token);
        } while (depth > 0 && peek() != nullptr);
        operand = expandInIsolation(makeTokenRange(moveToArena(state_.output, start)));
    }
    if (operand.size() != 3 || operand[1].kind != TokenKind::String) {
        state_.diags.error(name.loc, "expected a parenthesized string literal after '_Pragma'");
        return;
    }
    state_.output.push({TokenKind::Pragma, 0, Name::None, name.loc});
    for (const Token& token : lexFragment(unquoteString(state_.getSpelling(operand[1])))) {
        state_.output.push({token.kind, token.flags, token.name, name.loc});
    }
    state_.output.push({TokenKind::DirectiveEnd, 0, Name::None, name.loc});
}

void MacroExpander::expandFeatureTest(const Token& name) {
    const Token opening = consume();
    const Token feature = consume();
    if (opening.kind != TokenKind::LeftParen || feature.kind != TokenKind::Identifier ||
        consume().kind != TokenKind::RightParen) {
        state_.diags.error(name.loc, "expected a parenthesized identifier after '{}'", state_.getSpelling(name));
    }
    const bool isPresent = state_.getSpelling(feature) == "hlsl_vk_buffer_pointer";
    const auto flags = static_cast<uint8_t>(name.flags & kLeadingSpace);
    state_.output.push({TokenKind::Number, flags, state_.names.intern(isPresent ? "1" : "0"), name.loc});
}

Token MacroExpander::expandBuiltinMacro(Macro& macro, const Token& name) {
    uint32_t value = macro.value;
    if (macro.kind == MacroKind::Counter) ++macro.value;
    if (macro.kind == MacroKind::Line) value = state_.sourceMap.getPresumedLoc(name.loc).line;
    if (macro.kind == MacroKind::File) {
        const Dialect& dialect = state_.dialect;
        if (!dialect.isGlsl() || (dialect.fileNameExtension && !state_.sourceNumber)) {
            return makeStringToken(state_.sourceMap.getFilePath(state_.sourceMap.getPresumedLoc(name.loc).file), name);
        }
        value = state_.sourceNumber.value_or(0);
    }
    const auto flags = static_cast<uint8_t>(name.flags & kLeadingSpace);
    return {TokenKind::Number, flags, state_.names.intern(std::to_string(value)), name.loc};
}

}  // namespace shadercook::preprocess
