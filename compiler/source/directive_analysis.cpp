// The analysis of directives that does not depend on macro values, done once per file for all jobs.
#include <algorithm>

#include "source/source_file.h"
#include "support/text.h"

namespace shadercook {

namespace {

// In the order of DirectiveKind.
constexpr char kDirectiveNames[][10] = {"if",    "ifdef",   "ifndef", "elif",    "else",
                                        "endif", "define",  "undef",  "include", "line",
                                        "error", "warning", "pragma", "version", "extension"};
static_assert(std::size(kDirectiveNames) == static_cast<size_t>(DirectiveKind::Null));

class MacroDefinitionParser {
public:
    MacroDefinitionParser(SourceFile& file, NameTable& names) : tokens_(file.tokens), names_(names) {}

    SourceError parse(Directive& definition) {
        position_ = definition.getOperandIndex();
        end_ = definition.end;
        if (!accept(TokenKind::Identifier)) return makeError("expected a macro name");
        parameters_.clear();
        definition.isFunctionLike = position_ != end_ && tokens_[position_].flags == 0 && accept(TokenKind::LeftParen);
        if (definition.isFunctionLike) {
            if (const SourceError found = parseParameters(definition); found.message != nullptr) return found;
        }
        definition.body = position_;
        definition.parameterCount = static_cast<uint32_t>(parameters_.size());
        return parseBody(definition);
    }

private:
    struct Parameter {
        Name name;
        uint32_t index;
    };

    SourceError parseParameters(Directive& definition) {
        if (accept(TokenKind::RightParen)) return {};
        do {
            const Name name = tokens_[position_].name;
            const bool isNamed = accept(TokenKind::Identifier);
            definition.isVariadic = accept(TokenKind::Ellipsis);
            if (!isNamed && !definition.isVariadic) return makeError("expected a macro parameter name");
            parameters_.push_back(
                {isNamed ? name : names_.intern("__VA_ARGS__"), static_cast<uint32_t>(parameters_.size())});
        } while (!definition.isVariadic && accept(TokenKind::Comma));
        if (!accept(TokenKind::RightParen)) return makeError("expected ')' after the macro parameter list");

        std::ranges::sort(parameters_, {}, &Parameter::name);
        if (std::ranges::adjacent_find(parameters_, {}, &Parameter::name) == parameters_.end()) return {};
        return {"duplicate parameter name in macro definition", definition.getOperandIndex()};
    }

    SourceError parseBody(Directive& definition) {
        for (; position_ != end_; ++position_) {
            Token& token = tokens_[position_];
            if (token.kind == TokenKind::HashHash) {
                if (position_ == definition.body || position_ + 1 == end_)
                    return makeError("'##' cannot appear at either end of a macro body");
                definition.hasTokenPaste = true;
            } else if (const Parameter* parameter = findParameter(token.name)) {
                token.flags |= kMacroParameter;
                token.loc = static_cast<SourceLoc>(parameter->index);
            } else if (definition.isVariadic && (token.flags & kReservedName) != 0 &&
                       names_[token.name] == "__VA_OPT__") {
                if (!markVaOpt())
                    return makeError("'__VA_OPT__' must be followed by a parenthesized operand, and cannot be nested");
            } else if (token.kind == TokenKind::Hash && definition.isFunctionLike) {
                if (position_ + 1 == end_ || findParameter(tokens_[position_ + 1].name) == nullptr) {
                    return makeError("'#' must be followed by a macro parameter");
                }
            }
        }
        return {};
    }

    bool markVaOpt() {
        if (position_ < vaOptEnd_ || position_ + 1 == end_ || tokens_[position_ + 1].kind != TokenKind::LeftParen)
            return false;
        int depth = 0;
        for (vaOptEnd_ = position_ + 1; vaOptEnd_ != end_; ++vaOptEnd_) {
            const TokenKind kind = tokens_[vaOptEnd_].kind;
            depth += (kind == TokenKind::LeftParen) - (kind == TokenKind::RightParen);
            if (depth != 0) continue;
            for (const uint32_t marked : {position_, position_ + 1, vaOptEnd_}) tokens_[marked].flags |= kVaOpt;
            return true;
        }
        return false;
    }

    const Parameter* findParameter(Name name) const {
        const auto found = std::ranges::lower_bound(parameters_, name, {}, &Parameter::name);
        return found != parameters_.end() && found->name == name ? &*found : nullptr;
    }

    bool accept(TokenKind kind) {
        if (position_ == end_ || tokens_[position_].kind != kind) return false;
        ++position_;
        return true;
    }

    SourceError makeError(const char* message) const { return {message, std::min(position_, end_ - 1)}; }

    Buffer<Token>& tokens_;
    NameTable& names_;
    std::vector<Parameter> parameters_;
    uint32_t position_ = 0;
    uint32_t end_ = 0;
    uint32_t vaOptEnd_ = 0;
};

DirectiveKind classifyDirective(const Directive& directive, const SourceFile& file, const NameTable& names) {
    if (directive.getKeywordIndex() == directive.end) return DirectiveKind::Null;
    const std::string_view keyword = names[file.tokens[directive.getKeywordIndex()].name];
    for (size_t i = 0; i < std::size(kDirectiveNames); ++i) {
        if (keyword == kDirectiveNames[i]) return static_cast<DirectiveKind>(i);
    }
    return DirectiveKind::Unknown;
}

// Sets each conditional's nextBranch. A mismatched directive is diagnosed and becomes Null.
void linkConditionals(SourceFile& file) {
    struct OpenConditional {
        uint32_t opening;
        uint32_t lastBranch;
    };
    std::vector<OpenConditional> open;
    const auto endOfFile = static_cast<uint32_t>(file.directives.size() - 1);
    for (uint32_t index = 0; index < endOfFile; ++index) {
        Directive& directive = file.directives[index];
        if (directive.kind > DirectiveKind::Endif) continue;
        directive.nextBranch = endOfFile;
        if (directive.kind < DirectiveKind::Elif) {
            open.push_back({index, index});
            continue;
        }
        const bool closes = directive.kind == DirectiveKind::Endif;
        if (open.empty() || (!closes && file.directives[open.back().lastBranch].kind == DirectiveKind::Else)) {
            const bool isElse = directive.kind == DirectiveKind::Else;
            const char* withoutIf = closes ? "#endif without #if" : isElse ? "#else without #if" : "#elif without #if";
            const char* afterElse = isElse ? "#else after #else" : "#elif after #else";
            file.errors.push_back({open.empty() ? withoutIf : afterElse, directive.getKeywordIndex()});
            directive.kind = DirectiveKind::Null;
            continue;
        }
        file.directives[open.back().lastBranch].nextBranch = index;
        open.back().lastBranch = index;
        if (closes) open.pop_back();
    }
    for (const OpenConditional unclosed : open) {
        file.errors.push_back({"unterminated conditional directive: expected #endif",
                               file.directives[unclosed.opening].getKeywordIndex()});
    }
}

Name findIncludeGuard(const SourceFile& file) {
    const Directive& opening = file.directives.front();
    if (opening.kind != DirectiveKind::Ifndef || opening.first != 0 || opening.end != 3) return Name::None;
    const Directive& closing = file.directives[opening.nextBranch];
    const bool coversFile = closing.kind == DirectiveKind::Endif && closing.end == file.directives.back().first;
    return coversFile ? file.tokens[opening.getOperandIndex()].name : Name::None;
}

}  // namespace

std::string findSimilarDirective(std::string_view typo) {
    TypoCorrector corrector(typo);
    for (const char* name : kDirectiveNames) corrector.addCandidate(name);
    return std::string(corrector.getBestMatch());
}

void analyzeDirectives(SourceFile& file, NameTable& names) {
    MacroDefinitionParser definitions(file, names);
    for (Directive& directive : file.directives) {
        if (directive.kind == DirectiveKind::EndOfFile) break;
        directive.kind = classifyDirective(directive, file, names);
        if (directive.kind == DirectiveKind::Define) directive.error = definitions.parse(directive);
    }
    linkConditionals(file);
    file.includeGuard = findIncludeGuard(file);
}

}  // namespace shadercook
