// Builds a macro's replacement list: argument substitution, stringification (#) and token pasting (##).
#include "preprocess/macro_expander.h"

namespace shadercook::preprocess {

namespace {

void copySpacing(Token& token, uint8_t flags) {
    token.flags = static_cast<uint8_t>((token.flags & ~kLeadingSpace) | (flags & kLeadingSpace));
}

}  // namespace

std::string quoteString(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') literal += '\\';
        literal += c;
    }
    return literal += '"';
}

std::string unquoteString(std::string_view literal) {
    std::string text;
    for (size_t i = 1; i + 1 < literal.size(); ++i) {
        if (literal[i] == '\\' && (literal[i + 1] == '"' || literal[i + 1] == '\\')) ++i;
        text += literal[i];
    }
    return text;
}

std::span<const Token> MacroExpander::substituteArguments(const Macro& macro, std::span<Argument> arguments,
                                                          SourceLoc firstLoc, uint8_t nameFlags) {
    const Options& options = *state_.dialect.options;
    const std::span<const Token> body = macro.getBody();
    const size_t start = scratch_.size();
    size_t pastedFrom = start;  // The start of a ##'s left operand, which may be empty
    bool pastes = false;

    for (uint32_t i = 0; i < body.size(); ++i) {
        Token token{body[i].kind, body[i].flags, body[i].name, firstLoc + i};
        if (token.kind == TokenKind::HashHash) {
            pastes = true;
            continue;
        }
        if ((token.flags & kVaOpt) != 0 && token.kind != TokenKind::Identifier) continue;
        if (!pastes) pastedFrom = scratch_.size();
        if ((token.flags & kVaOpt) != 0) {
            if (!preExpandArgument(arguments.back()).empty()) continue;
            while (body[i].kind != TokenKind::RightParen || (body[i].flags & kVaOpt) == 0) ++i;
            pastes = false;
            continue;
        }

        std::span<const Token> replacement(&token, 1);
        if (token.kind == TokenKind::Hash && macro.definition->isFunctionLike) {
            token = stringifyArgument(arguments[static_cast<size_t>(body[++i].loc)], token);
        } else if ((token.flags & kMacroParameter) != 0) {
            Argument& argument = arguments[static_cast<size_t>(body[i].loc)];
            const bool isOperand = pastes || (i + 1 < body.size() && body[i + 1].kind == TokenKind::HashHash);
            replacement = isOperand && (state_.dialect.isGlsl() || !options.hlsl.expandsBeforePasting)
                              ? argument.unexpanded
                              : preExpandArgument(argument);
            state_.countSteps(replacement.size(), token.loc);
            // GNU extension: in `, ## __VA_ARGS__` the comma is deleted if the argument is empty.
            if (pastes && macro.definition->isVariadic && &argument == &arguments.back() &&
                body[i - 2].kind == TokenKind::Comma) {
                if (replacement.empty()) scratch_.pop();
                pastes = false;
            }
        }

        const bool joins = std::exchange(pastes, false) && scratch_.size() > pastedFrom;
        if (replacement.empty()) continue;
        if (joins) {
            pasteTokens(replacement[0], token.loc);
        } else {
            scratch_.push(replacement[0]);
            copySpacing(scratch_.back(), token.flags);
        }
        scratch_.append(replacement.subspan(1));
    }
    if (scratch_.size() > start) copySpacing(scratch_[start], nameFlags);
    return moveToArena(scratch_, start);
}

std::span<const Token> MacroExpander::preExpandArgument(Argument& argument) {
    if (!argument.isExpanded) {
        const auto isExpansionCandidate = [&](const Token& token) { return state_.macros.isExpansionCandidate(token); };
        argument.expanded = std::ranges::any_of(argument.unexpanded, isExpansionCandidate)
                                ? expandInIsolation(makeTokenRange(argument.unexpanded))
                                : argument.unexpanded;
        argument.isExpanded = true;
    }
    return argument.expanded;
}

Token MacroExpander::stringifyArgument(Argument& argument, const Token& hash) {
    const bool likeGlslang = state_.dialect.options->glsl.stringizesLikeGlslang;
    const std::span<const Token> tokens = likeGlslang ? preExpandArgument(argument) : argument.unexpanded;
    if (likeGlslang && tokens.size() == 1 && tokens[0].kind == TokenKind::String) return tokens[0];
    return makeStringToken(state_.getSpelling(makeTokenRange(tokens)), hash);
}

void MacroExpander::pasteTokens(const Token& right, SourceLoc loc) {
    Token& left = scratch_.back();
    const std::span<const Token> pasted = lexFragment(state_.getSpelling(left), state_.getSpelling(right));
    if (pasted.size() != 1) {
        state_.reportErrorOrWarning("invalid-token-paste", loc,
                                    "pasting '{}' and '{}' does not form a valid preprocessing token",
                                    state_.getSpelling(left), state_.getSpelling(right));
        scratch_.push(right);
        return;
    }
    const uint8_t spacing = left.flags;
    left = {pasted[0].kind, pasted[0].flags, pasted[0].name, loc};
    copySpacing(left, spacing);
}

Token MacroExpander::makeStringToken(std::string_view text, const Token& replaced) {
    state_.countSteps(text.size(), replaced.loc);
    const auto flags = static_cast<uint8_t>(replaced.flags & kLeadingSpace);
    return {TokenKind::String, flags, state_.names.intern(quoteString(text)), replaced.loc};
}

std::span<const Token> MacroExpander::lexFragment(std::string_view first, std::string_view second) {
    fragment_.text.assign(first).append(second);
    state_.countSteps(fragment_.text.size() / sizeof(Token), outermostInvocation_);
    lex(fragment_, state_.names);
    return fragment_.tokens.span().first(fragment_.tokens.size() - 1);
}

// Pops the tokens from index `from` on, and returns a copy with a stable address.
std::span<const Token> MacroExpander::moveToArena(Buffer<Token>& tokens, size_t from) {
    state_.countSteps((tokens.size() - from) / 2, outermostInvocation_);
    const std::span<const Token> kept = arena_.copy(tokens.span().subspan(from));
    tokens.truncate(from);
    return kept;
}

}  // namespace shadercook::preprocess
