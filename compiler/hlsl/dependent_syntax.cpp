// Parses types and constant expressions that name dependent template parameters into DependentType trees.
//
// Each construct is first scanned without type checking. If the scan meets no dependent name, the parser rewinds and
// parses the construct as usual.
#include <algorithm>

#include "hlsl/dependent_types.h"
#include "hlsl/front_end.h"
#include "hlsl/overloads.h"
#include "hlsl/type_syntax.h"

namespace shadercook::hlsl {

namespace {

// Default arguments of built-in templates, so that `vector<T>` and `vector<T, 4>` are the same node.
size_t getBuiltinArgumentCount(Keyword keyword) {
    return keyword == Keyword::Vector ? 2 : keyword == Keyword::Matrix ? 3 : 0;
}

class DependentParser {
public:
    explicit DependentParser(FrontEnd& fe) : fe_(fe) {}

    TemplateArgument parseArgument() {
        const Checkpoint start = saveCheckpoint();
        const TemplateArgument argument = scanArgument(true);
        return rewindIfNonDependent(start) ? parseTemplateArgument(fe_) : argument;
    }

    TemplateArguments parseArgumentList() {
        const DepthGuard guard = fe_.enterNesting();
        fe_.expect(TokenKind::Less);
        List<TemplateArgument> arguments;
        if (!atClosingAngle(fe_)) {
            do arguments.push(fe_.arena, parseArgument());
            while (fe_.accept(TokenKind::Comma));
        }
        expectClosingAngle(fe_);
        return arguments.span();
    }

    TemplateArgument parseSpecifiers() {
        TypeSpec modifiers;
        do skipAttributes();
        while (!atUnsigned() && acceptModifier(fe_, modifiers));
        const Checkpoint start = saveCheckpoint();
        TemplateArgument type = scanSpecifiers().argument;
        if (rewindIfNonDependent(start)) type = makeTypeArgument(parseDeclSpecifiers(fe_));
        type.isConst = type.isConst || modifiers.modifiers.has(Modifier::Const);
        return type;
    }

    TemplatePattern parseFunctionParameters() {
        fe_.expect(TokenKind::LeftParen);
        List<TemplateArgument> types;
        uint32_t requiredCount = 0;
        if (fe_.at(TokenKind::RightParen) || atVoidParameterList(fe_)) return {};
        do {
            const TemplateArgument element = parseSpecifiers();
            fe_.accept(TokenKind::Identifier);
            TemplateArgument type = parseArrayBounds(element);
            type.isConst = type.isReference = false;
            type.majorness = {};
            types.push(fe_.arena, type);
            if (!skipToNextParameter()) requiredCount = static_cast<uint32_t>(types.size());
        } while (fe_.accept(TokenKind::Comma));
        fe_.expect(TokenKind::RightParen);
        return {types.span(), requiredCount};
    }

private:
    struct Checkpoint {
        sema::Parser::Position position;
        uint32_t dependentNameCount;
    };
    struct ScannedName {
        TemplateArgument argument;
        bool isType = false;
    };

    Checkpoint saveCheckpoint() const { return {fe_.position, dependentNameCount_}; }

    bool rewindIfNonDependent(const Checkpoint& checkpoint) {
        if (dependentNameCount_ != checkpoint.dependentNameCount) return false;
        fe_.position = checkpoint.position;
        return true;
    }

    TemplateArgument makeNode(DependentKind kind, Name name, TemplateArguments operands, uint32_t index = 0) {
        return fe_.templates.getDependentTypes().getOrCreate(fe_, {kind, index, name, operands});
    }

    TemplateArgument makeTokenNode(TokenKind kind, Name name) {
        return makeNode(DependentKind::Token, name, {}, static_cast<uint32_t>(kind));
    }

    TemplateArguments prependOperand(const TemplateArgument& first, TemplateArguments rest) {
        const std::span<TemplateArgument> operands = fe_.arena.allocateArray<TemplateArgument>(rest.size() + 1);
        operands[0] = first;
        std::ranges::copy(rest, operands.begin() + 1);
        return operands;
    }

    bool atName() const {
        return fe_.at(TokenKind::ColonColon) || (fe_.at(TokenKind::Identifier) && !isCommonKeyword(fe_.peek().name));
    }

    bool atUnsigned() {
        return fe_.at(TokenKind::Identifier) &&
               fe_.getIdentifierInfo(fe_.peek().name).modifiers.has(Modifier::Unsigned);
    }

    bool atArgumentEnd(bool endsAtGreater) const {
        return fe_.at(TokenKind::Comma) || fe_.at(TokenKind::Semicolon) || fe_.at(TokenKind::End) ||
               sema::isClosingBracket(fe_.peek().kind) || (endsAtGreater && atClosingAngle(fe_));
    }

    void skipAttributes() {
        while (fe_.at(TokenKind::LeftBracket)) fe_.skipBracketed();
    }

    // Skips a function parameter's semantic and default argument, and returns whether it has the latter.
    bool skipToNextParameter() {
        bool hasDefault = false;
        for (const Token* first = fe_.position.token; !atArgumentEnd(false);) {
            hasDefault = hasDefault || fe_.at(TokenKind::Equal);
            fe_.position.token = skipExpressionToken(fe_, first, fe_.position.token);
        }
        return hasDefault;
    }

    // A type, a template name or an expression.
    TemplateArgument scanArgument(bool endsAtGreater) {
        List<TemplateArgument> items;
        if (atName()) {
            const ScannedName first = scanSpecifiers();
            const TemplateArgument argument = first.isType ? parseArrayBounds(first.argument) : first.argument;
            if (atArgumentEnd(endsAtGreater)) return argument;
            items.push(fe_.arena, argument);
        }
        while (!atArgumentEnd(endsAtGreater)) scanExpressionItem(items);
        return makeNode(DependentKind::Expression, Name::None, items.span());
    }

    // Appends a name, a single token, or all of a bracketed group.
    void scanExpressionItem(List<TemplateArgument>& items) {
        if (atName()) return items.push(fe_.arena, scanSpecifiers().argument);
        const Token& token = fe_.advance();
        items.push(fe_.arena, makeTokenNode(token.kind, token.name));
        if (token.kind == TokenKind::Dot) {
            const bool isTemplate = fe_.acceptKeyword(Keyword::Template);
            const Name member = parseUnqualifiedName(fe_);
            const TemplateArguments arguments = isTemplate ? parseArgumentList() : TemplateArguments{};
            return items.push(fe_.arena, makeNode(DependentKind::Member, member, arguments));
        }
        if (!sema::isOpeningBracket(token.kind)) return;
        const DepthGuard guard = fe_.enterNesting();
        while (!atArgumentEnd(false) || fe_.at(TokenKind::Comma)) scanExpressionItem(items);
        if (!sema::isClosingBracket(fe_.peek().kind)) fe_.expect(TokenKind::RightParen);
        items.push(fe_.arena, makeTokenNode(fe_.advance().kind, Name::None));
    }

    // Modifiers around a name or a decltype.
    ScannedName scanSpecifiers() {
        TypeSpec modifiers;
        while (acceptModifier(fe_, modifiers)) {
        }
        ScannedName result{{kUint}, true};  // For `unsigned` alone
        if (fe_.acceptKeyword(Keyword::Decltype)) {
            List<TemplateArgument> items;
            scanExpressionItem(items);
            result.argument = makeNode(DependentKind::Expression, Name::None, items.span());
            if (fe_.at(TokenKind::ColonColon)) result.argument = scanDependentMembers(result.argument);
        } else if (atName()) {
            const bool hasTypeKeyword = fe_.acceptKeyword(Keyword::Typename) || fe_.acceptKeyword(Keyword::Struct) ||
                                        fe_.acceptKeyword(Keyword::Enum);
            result = scanName();
            result.isType = result.isType || hasTypeKeyword;
        }
        while (acceptModifier(fe_, modifiers)) {
        }
        result.argument.isConst = result.argument.isConst || modifiers.modifiers.has(Modifier::Const);
        return result;
    }

    // The `const` of the element moves to the array, as in a TypeSpec.
    TemplateArgument parseArrayBounds(TemplateArgument element) {
        if (!fe_.at(TokenKind::LeftBracket) || fe_.peek(1).kind == TokenKind::LeftBracket) return element;
        const DepthGuard guard = fe_.enterNesting();
        fe_.advance();
        std::optional<TemplateArgument> length;
        if (!fe_.at(TokenKind::RightBracket)) {
            const Checkpoint start = saveCheckpoint();
            length = scanArgument(false);
            if (rewindIfNonDependent(start)) length = parseConstantBound();
        }
        fe_.expect(TokenKind::RightBracket);

        const bool isConst = std::exchange(element.isConst, false);
        const TemplateArgument operands[] = {parseArrayBounds(element), length.value_or(TemplateArgument{})};
        TemplateArgument array = makeArrayType(TemplateArguments(operands).first(length ? 2 : 1));
        array.isConst = isConst;
        return array;
    }

    // A specialization constant stands for its default value, as it does in the length of an array type.
    TemplateArgument parseConstantBound() {
        const SaveAndRestore<bool> inBrackets(fe_.position.greaterEndsExpression, false);
        const Type array = fe_.checkArrayType(kInt, fe_.parseConditional());
        return array.isError() ? TemplateArgument{} : TemplateArgument{kInt, true, fe_.types.getElementCount(array)};
    }

    TemplateArgument makeArrayType(TemplateArguments operands) {
        if (hasDependentArgument(operands)) return makeNode(DependentKind::Array, Name::None, operands);
        if (hasInvalidArgument(operands)) return {};
        if (operands.size() == 1) return {fe_.types.getArray({operands[0].type, 0, ArraySize::Implicit})};
        return {fe_.checkArrayType(operands[0].type, fe_.builder.createInteger(operands[1].value))};
    }

    TemplateArgument scanDependentMembers(TemplateArgument qualifier) {
        while (fe_.accept(TokenKind::ColonColon)) {
            const bool isTemplate = fe_.acceptKeyword(Keyword::Template);
            const Name name = parseUnqualifiedName(fe_);
            const TemplateArguments arguments =
                isTemplate && fe_.at(TokenKind::Less) ? parseArgumentList() : TemplateArguments{};
            qualifier = makeNode(DependentKind::Member, name, prependOperand(qualifier, arguments));
        }
        return qualifier;
    }

    ScannedName scanName() {
        const SourceLoc first = fe_.peek().loc;
        LookupResult named;
        if (fe_.accept(TokenKind::ColonColon)) named.qualifier = &fe_.globalScope;
        for (;;) {
            parseNameComponent(fe_, named, first);
            if (const std::optional<ScannedName> dependent = scanComponentSuffix(named)) {
                if (!fe_.at(TokenKind::ColonColon)) return *dependent;
                return {scanDependentMembers(dependent->argument)};
            }
            if (!fe_.at(TokenKind::ColonColon)) return convertNonDependentName(named);
            enterNestedName(fe_, named);
        }
    }

    // Parses the template arguments of one component of a name. Returns none if it is not dependent, in which case
    // `named` is resolved.
    std::optional<ScannedName> scanComponentSuffix(LookupResult& named) {
        if (const auto* binding = getDeclaration<DependentBinding>(named.symbol)) {
            ++dependentNameCount_;
            if (!binding->isTemplate || !fe_.at(TokenKind::Less))
                return ScannedName{binding->argument, binding->isType};
            const TemplateArguments operands = prependOperand(binding->argument, parseArgumentList());
            return ScannedName{makeNode(DependentKind::Specialization, Name::None, operands), true};
        }
        if (atTemplateArgumentList(fe_, named)) {
            TemplateDecl* primary = getNamedTemplate(fe_, named);
            const Checkpoint start = saveCheckpoint();
            const TemplateArguments arguments = parseArgumentList();
            if (!rewindIfNonDependent(start)) return resolveTemplateId(named, primary, arguments);
        }
        parseNameSuffix(fe_, named);
        return std::nullopt;
    }

    std::optional<ScannedName> resolveTemplateId(LookupResult& named, TemplateDecl* primary,
                                                 TemplateArguments arguments) {
        const SourceRange range = fe_.getRangeFrom(named.range.first);
        if (primary == nullptr && named.symbol == nullptr && named.builtin.isTypeTemplate()) {
            List<TemplateArgument> operands;
            for (const TemplateArgument& argument : arguments) operands.push(fe_.arena, argument);
            while (operands.size() < getBuiltinArgumentCount(named.builtin.getKeyword()))
                operands.push(fe_.arena, {kInt, true, 4});
            return ScannedName{makeNode(DependentKind::Builtin, named.name, operands.span()), true};
        }
        if (primary == nullptr || (primary->kind == TemplateKind::Variable && hasDependentArgument(arguments)))
            return ScannedName{makeNode(DependentKind::Member, named.name, arguments)};
        // An alias may discard its dependent arguments.
        if (!hasDependentArgument(arguments)) {
            setNamedSymbol(fe_, named, fe_.templates.getSpecialization(*primary, arguments, range));
            return std::nullopt;
        }
        const TemplateArgument type = fe_.templates.getDependentSpecialization(*primary, arguments, range);
        if (type.dependent != nullptr || type.type.isError()) return ScannedName{type, true};
        named.symbol = nullptr;
        named.isType = true;
        named.type = makeTypeSpec(type);
        return std::nullopt;
    }

    ScannedName convertNonDependentName(const LookupResult& named) {
        if (named.isType) return {makeTypeArgument(named.type), true};
        if (auto* primary = getDeclaration<TemplateDecl>(named.symbol))
            return {{.type = kVoid, .templateDecl = primary}};
        const Variable* variable = named.symbol != nullptr ? named.symbol->variable : nullptr;
        const Expr* value = variable != nullptr ? variable->initializer : nullptr;
        if (value != nullptr && value->isConstant() && value->type.isScalar() && !value->type.hasFloatComponents())
            return {{value->type, true, fe_.constants.getInteger(value->constant)}};
        return {makeNode(DependentKind::Member, named.name, named.arguments.value_or(TemplateArguments{}))};
    }

    FrontEnd& fe_;
    uint32_t dependentNameCount_ = 0;
};

}  // namespace

TemplateArgument parseDependentArgument(FrontEnd& fe) { return DependentParser(fe).parseArgument(); }

TemplateArguments parseDependentArgumentList(FrontEnd& fe) { return DependentParser(fe).parseArgumentList(); }

TemplateArgument parseDependentSpecifiers(FrontEnd& fe) { return DependentParser(fe).parseSpecifiers(); }

TemplatePattern parseDependentFunctionParameters(FrontEnd& fe) { return DependentParser(fe).parseFunctionParameters(); }

}  // namespace shadercook::hlsl
