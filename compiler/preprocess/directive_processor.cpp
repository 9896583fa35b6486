#include "preprocess/directive_processor.h"

#include <charconv>

#include "preprocess/expression_evaluator.h"

namespace shadercook::preprocess {

namespace {

constexpr size_t kStepsPerInclude = 64;

bool isSameDefinition(const Macro& macro, const Directive& directive, const Token* tokens) {
    const Directive& previous = *macro.definition;
    if (previous.isFunctionLike != directive.isFunctionLike ||
        previous.end - previous.first != directive.end - directive.first) {
        return false;
    }
    for (uint32_t index = directive.getOperandIndex() + 1; index < directive.end; ++index) {
        const Token& previousToken = macro.fileTokens[index - directive.first + previous.first];
        const bool spacingDiffers =
            index > directive.body && ((previousToken.flags ^ tokens[index].flags) & kLeadingSpace) != 0;
        if (previousToken.kind != tokens[index].kind || previousToken.name != tokens[index].name || spacingDiffers)
            return false;
    }
    return true;
}

}  // namespace

// ---- Files

void DirectiveProcessor::processCommandLine(const SourceFile& commandLine) {
    frame_ = {&commandLine, state_.sourceMap.addInclusion(commandLine, SourceMap::kNoFile, SourceLoc::None)};
    for (const Directive& directive : commandLine.directives) {
        if (directive.error.message != nullptr) {
            state_.diags.error(frame_.loc + directive.error.token, "{}", directive.error.message);
        } else if (directive.kind == DirectiveKind::Define) {
            installMacro(directive);
        } else if (directive.kind == DirectiveKind::Undef) {
            if (const auto name = parseMacroName(directive))
                state_.macros.getOrCreate(name->name).kind = MacroKind::Undefined;
        }
    }
}

void DirectiveProcessor::processUnit(const SourceFile& unit) {
    includeStack_.clear();
    isFinished_ = false;
    enterFile(unit, SourceLoc::None);
    if (const std::string& preamble = state_.dialect.options->preamble; !preamble.empty()) {
        if (const Directive& first = unit.directives[0]; first.kind == DirectiveKind::Version && first.first == 0)
            handleDirective(first);
        includeStack_.push_back(frame_);
        enterFile(headerSearch_.readFile(preamble), SourceLoc::None);
    }
    expander_.expandUnit([this](TokenRange& text) { return readNextText(text); });
    state_.output.push(getTokens(frame_.token, frame_.token + 1).peek());
}

bool DirectiveProcessor::readNextText(TokenRange& text) {
    while (!isFinished_) {
        const Directive& directive = frame_.file->directives[frame_.directive];
        if (frame_.token != directive.first) {
            text = getTokens(std::exchange(frame_.token, directive.first), directive.first);
            return true;
        }
        handleDirective(directive);
    }
    return false;
}

void DirectiveProcessor::enterFile(const SourceFile& file, SourceLoc includedAt) {
    state_.countSteps(file.tokens.size() + kStepsPerInclude, includedAt);
    headerSearch_.openFiles.push_back(&file);
    frame_ = {&file, state_.sourceMap.addInclusion(file, headerSearch_.getFileNumber(file.path, &file), includedAt)};
    frame_.parentSourceNumber = std::exchange(state_.sourceNumber, std::nullopt);
}

void DirectiveProcessor::exitFile() {
    for (const SourceError& error : frame_.file->errors) {
        state_.diags.error(frame_.loc + error.token, "{}", error.message);
    }
    isFinished_ = includeStack_.empty();
    if (isFinished_) return;
    state_.sourceNumber = frame_.parentSourceNumber;
    headerSearch_.openFiles.pop_back();
    frame_ = includeStack_.back();
    includeStack_.pop_back();
}

void DirectiveProcessor::handleDirective(const Directive& directive) {
    using enum DirectiveKind;
    const uint32_t index = frame_.directive;
    continueAfter(index);
    switch (directive.kind) {
    case If:
    case Ifdef:
    case Ifndef: return selectBranch(index);
    case Elif:
    case Else:
    case Endif: return skipToEndif(index);
    case Define: return handleDefine(directive);
    case Undef: return handleUndef(directive);
    case Include: return handleInclude(directive);
    case Line: return handleLine(directive);
    case Pragma: return handlePragma(directive);
    case Version: return handleVersion(directive);
    case Extension: return handleExtension(directive);
    case Null: return;
    case EndOfFile: return exitFile();
    case Error:
        state_.diags.error(getKeyword(directive).loc, "#error {}", state_.getSpelling(getOperands(directive)));
        ++state_.errorDirectiveCount;
        return;
    case Warning:
        state_.diags.warning("warning-directive", getKeyword(directive).loc, "{}",
                             state_.getSpelling(getOperands(directive)));
        return;
    case Unknown:
        // `# 12 "file"` is a GNU line marker.
        if (!state_.dialect.isGlsl() && getKeyword(directive).kind == TokenKind::Number) return handleLine(directive);
        return reportUnknownDirective(directive);
    }
}

// ---- Conditionals

void DirectiveProcessor::continueAfter(uint32_t directive) {
    const Directive& current = frame_.file->directives[directive];
    frame_.token = current.end;
    frame_.directive = current.kind == DirectiveKind::EndOfFile ? directive : directive + 1;
}

void DirectiveProcessor::selectBranch(uint32_t directive) {
    const std::vector<Directive>& directives = frame_.file->directives;
    while (!evaluateCondition(directives[directive])) directive = directives[directive].nextBranch;
    continueAfter(directive);
}

void DirectiveProcessor::skipToEndif(uint32_t directive) {
    for (;; directive = frame_.file->directives[directive].nextBranch) {
        const Directive& branch = frame_.file->directives[directive];
        if (branch.kind == DirectiveKind::Else || branch.kind == DirectiveKind::Endif)
            expectEnd(getOperands(branch), branch);
        if (branch.kind >= DirectiveKind::Endif) return continueAfter(directive);
    }
}

// Returns whether the branch that `directive` starts is taken.
bool DirectiveProcessor::evaluateCondition(const Directive& directive) {
    if (directive.kind == DirectiveKind::Ifdef || directive.kind == DirectiveKind::Ifndef) {
        const std::optional<Token> name = parseMacroName(directive);
        return name && state_.macros.isDefined(*name) == (directive.kind == DirectiveKind::Ifdef);
    }
    if (directive.kind == DirectiveKind::If || directive.kind == DirectiveKind::Elif) {
        TokenRange rest = makeTokenRange(expander_.expandLine(getOperands(directive), true));
        const std::optional<int64_t> value = evaluateExpression(rest, getKeyword(directive).loc, state_, headerSearch_);
        if (value && !rest.empty()) {
            state_.diags.error(rest.peek().loc, "expected a binary operator, found '{}'",
                               state_.getSpelling(rest.peek()));
        }
        return value.value_or(0) != 0;
    }
    if (directive.kind != DirectiveKind::EndOfFile) expectEnd(getOperands(directive), directive);
    return true;
}

// ---- Macros

void DirectiveProcessor::handleDefine(const Directive& directive) {
    if (directive.error.message != nullptr) {
        state_.diags.error(frame_.loc + directive.error.token, "{}", directive.error.message);
        return;
    }
    const Token name = getOperands(directive).peek();
    if (!checkMacroName(name)) return;
    const Macro* previous = state_.macros.lookUp(name);
    if (previous != nullptr && previous->kind == MacroKind::User &&
        !isSameDefinition(*previous, directive, frame_.file->tokens.data())) {
        state_
            .reportErrorOrWarning("macro-redefined", name.loc, "macro '{}' redefined with a different definition",
                                  state_.getSpelling(name))
            .note(previous->fileLoc + previous->definition->getOperandIndex(), "the previous definition is here");
    }
    installMacro(directive);
}

void DirectiveProcessor::installMacro(const Directive& directive) {
    Macro& macro = state_.macros.getOrCreate(getOperands(directive).next->name);
    macro.kind = MacroKind::User;
    macro.definition = &directive;
    macro.fileTokens = frame_.file->tokens.data();
    macro.fileLoc = frame_.loc;
}

void DirectiveProcessor::handleUndef(const Directive& directive) {
    const std::optional<Token> name = parseMacroName(directive);
    if (name && checkMacroName(*name)) state_.macros.getOrCreate(name->name).kind = MacroKind::Undefined;
}

bool DirectiveProcessor::checkMacroName(const Token& name) {
    if (!state_.macros.isExpansionCandidate(name)) return true;
    const MacroKind kind = state_.macros.lookUp(name)->kind;
    const std::string_view text = state_.getSpelling(name);
    const bool isGlsl = state_.dialect.isGlsl();
    if (isGlsl && text.starts_with("GL_") && !state_.dialect.inlineSpirvExtension) {
        state_.diags.error(name.loc, "macro name '{}' is reserved: it starts with 'GL_'", text);
        return false;
    }
    if (kind == MacroKind::Defined || (isGlsl && kind > MacroKind::User && text.starts_with("__"))) {
        state_.diags.error(name.loc, "built-in name '{}' cannot be defined or undefined", text);
        return false;
    }
    return true;
}

// ---- Other directives

void DirectiveProcessor::handleInclude(const Directive& directive) {
    const Dialect& dialect = state_.dialect;
    const SourceLoc keyword = getKeyword(directive).loc;
    if (dialect.isGlsl() && dialect.options->glsl.includeNeedsExtension && !dialect.includeExtension) {
        state_.diags.error(keyword, "#include requires '#extension GL_GOOGLE_include_directive : enable'");
    }
    TokenRange rest = getOperands(directive);
    if (!rest.empty() && rest.next->kind == TokenKind::Identifier)
        rest = makeTokenRange(expander_.expandLine(rest, false));
    const std::optional<HeaderName> header = parseHeaderName(rest, state_);
    if (!header) {
        state_.diags.error(keyword, "expected \"file\" or <file> after #include");
        return;
    }
    expectEnd(rest, directive);

    const SourceFile* file = headerSearch_.findHeader(*header);
    if (file == nullptr) headerSearch_.reportHeaderNotFound(*header);
    if (file->includeGuard != Name::None && state_.macros.isDefined({TokenKind::Identifier, 0, file->includeGuard}))
        return;
    if (headerSearch_.isMarkedOnce(*file)) return;
    if (includeStack_.size() == limits::kMaxIncludeDepth) {
        throw LimitExceeded{"levels of #include; is an include guard missing?", limits::kMaxIncludeDepth,
                            header->range};
    }
    includeStack_.push_back(frame_);
    enterFile(*file, keyword);
}

void DirectiveProcessor::handleLine(const Directive& directive) {
    const Dialect& dialect = state_.dialect;
    const SourceLoc keyword = getKeyword(directive).loc;
    const bool isMarker = directive.kind != DirectiveKind::Line;
    TokenRange rest = makeTokenRange(expander_.expandLine(
        getTokens(isMarker ? directive.getKeywordIndex() : directive.getOperandIndex(), directive.end), false));
    const auto evaluateOperand = [&]() -> std::optional<uint32_t> {
        const std::optional<int64_t> value = evaluateExpression(rest, keyword, state_, headerSearch_);
        if (value && *value >= 0 && *value <= INT32_MAX) return static_cast<uint32_t>(*value);
        if (value) state_.diags.error(keyword, "#line operand {} is out of range: expected 0 to {}", *value, INT32_MAX);
        return std::nullopt;
    };
    const std::optional<uint32_t> number = evaluateOperand();
    if (!number) return;

    uint32_t file = state_.sourceMap.getPresumedLoc(keyword).file;
    if (!rest.empty() && rest.next->kind == TokenKind::String) {
        const Token name = rest.consume();
        if (dialect.isGlsl() && dialect.options->glsl.includeNeedsExtension && !dialect.fileNameExtension) {
            state_.diags.error(
                name.loc, "a file name in #line requires '#extension GL_GOOGLE_cpp_style_line_directive : enable'");
        }
        file = headerSearch_.getFileNumber(state_.names.intern(unquoteString(state_.getSpelling(name))), nullptr);
        state_.sourceNumber.reset();
    } else if (!rest.empty()) {
        state_.sourceNumber = evaluateOperand();
        if (!state_.sourceNumber) return;
    }
    if (!isMarker) expectEnd(rest, directive);
    const uint32_t nextLine = *number + (dialect.lineDirectiveNumbersOwnLine() ? 1 : 0);
    state_.sourceMap.addLineDirective(frame_.loc + directive.end, nextLine - (directive.lastLine + 1), file);
}

void DirectiveProcessor::handleVersion(const Directive& directive) {
    Dialect& dialect = state_.dialect;
    if (!dialect.isGlsl()) return reportUnknownDirective(directive);
    const SourceLoc keyword = getKeyword(directive).loc;
    if (directive.first != 0 || !includeStack_.empty()) {
        state_.diags.error(keyword, "#version must be the first directive, preceded only by comments and white space");
        return;
    }
    forwardToParser(TokenKind::Version, directive);
    TokenRange rest = getOperands(directive);
    if (rest.empty() || dialect.options->glsl.forcedVersion != 0) return;

    GlslVersion& version = dialect.version;
    const std::string_view number = state_.getSpelling(rest.consume());
    std::from_chars(number.data(), number.data() + number.size(), version.number);
    const std::string_view profile = rest.empty() ? "" : state_.getSpelling(rest.consume());
    version.isEs = profile == "es" || version.number == 100;
    version.isCompatibility = profile == "compatibility";
    if (profile == "es" && state_.sourceMap.getPresumedLoc(keyword).line != 1) {
        state_.diags.error(keyword, "in GLSL ES, #version must be on the first line");
    }
}

void DirectiveProcessor::handleExtension(const Directive& directive) {
    Dialect& dialect = state_.dialect;
    if (!dialect.isGlsl() && !dialect.options->hlsl.glslangConventions) return reportUnknownDirective(directive);
    if (dialect.isGlsl()) forwardToParser(TokenKind::Extension, directive);

    const TokenRange operands = getOperands(directive);
    if (operands.size() != 3) return;
    const std::string_view name = state_.getSpelling(operands.next[0]);
    const bool isEnabled = state_.getSpelling(operands.next[2]) != "disable";
    const bool isInclude = name == "GL_GOOGLE_include_directive" || name == "GL_ARB_shading_language_include";
    if (isInclude) dialect.includeExtension = isEnabled;
    if (isInclude || name == "GL_GOOGLE_cpp_style_line_directive") dialect.fileNameExtension = isEnabled;
    if (name == "GL_EXT_spirv_intrinsics") dialect.inlineSpirvExtension = isEnabled;
}

void DirectiveProcessor::handlePragma(const Directive& directive) {
    const TokenRange operands = getOperands(directive);
    const std::string_view pragmaName = operands.empty() ? "" : state_.getSpelling(*operands.next);
    if (pragmaName == "once") {
        headerSearch_.markOnce(*frame_.file);
        if (!includeStack_.empty()) return;
    }
    const bool namesMacro = operands.size() == 4 && operands.next[2].kind == TokenKind::String;
    if (namesMacro && (pragmaName == "push_macro" || pragmaName == "pop_macro")) {
        const Name name = state_.names.intern(unquoteString(state_.getSpelling(operands.next[2])));
        if (name != Name::None) (pragmaName == "push_macro" ? state_.macros.push(name) : state_.macros.pop(name));
        return;
    }
    forwardToParser(TokenKind::Pragma, directive);
}

void DirectiveProcessor::forwardToParser(TokenKind kind, const Directive& directive) {
    Buffer<Token>& output = state_.output;
    output.push({kind, 0, Name::None, getKeyword(directive).loc});
    for (TokenRange rest = getOperands(directive); !rest.empty();) output.push(rest.consume());
    output.push({TokenKind::DirectiveEnd, 0, Name::None, output.back().loc});
}

void DirectiveProcessor::reportUnknownDirective(const Directive& directive) {
    const Token keyword = getKeyword(directive);
    const std::string similar = findSimilarDirective(state_.getSpelling(keyword));
    state_.diags.error(keyword.loc, "unknown directive '#{}'{}", state_.getSpelling(keyword),
                       similar.empty() ? "" : formatText("; did you mean '#{}'?", similar));
}

// ---- Operands

std::optional<Token> DirectiveProcessor::parseMacroName(const Directive& directive) {
    TokenRange rest = getOperands(directive);
    if (rest.empty() || rest.next->kind != TokenKind::Identifier) {
        state_.diags.error((rest.empty() ? getKeyword(directive) : rest.peek()).loc, "expected a macro name");
        return std::nullopt;
    }
    const Token name = rest.consume();
    expectEnd(rest, directive);
    return name;
}

void DirectiveProcessor::expectEnd(TokenRange rest, const Directive& directive) {
    if (rest.empty()) return;
    state_.reportErrorOrWarning("extra-tokens", rest.peek().loc, "extra tokens after #{}",
                                state_.getSpelling(getKeyword(directive)));
}

TokenRange DirectiveProcessor::getTokens(uint32_t first, uint32_t end) const {
    const Token* all = frame_.file->tokens.data();
    return {all + first, all + end, static_cast<uint32_t>(frame_.loc)};
}

}  // namespace shadercook::preprocess
