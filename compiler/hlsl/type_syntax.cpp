#include "hlsl/type_syntax.h"

#include <algorithm>

#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/object_types.h"
#include "hlsl/unevaluated.h"

namespace shadercook::hlsl {

namespace {

// Most modifiers are contextual keywords: `float sample;` and `line = 1;`.
bool atModifier(FrontEnd& fe) {
    if (!fe.at(TokenKind::Identifier)) return false;
    const IdentifierInfo info = fe.getIdentifierInfo(fe.peek().name);
    if (info.kind != IdentifierKind::Modifier && info.kind != IdentifierKind::Qualifier) return false;
    const TokenKind next = fe.peek(1).kind;
    if (info.modifiers.has({Modifier::Const, Modifier::Unsigned})) return next != TokenKind::LeftParen;
    if (next != TokenKind::Identifier && next != TokenKind::ColonColon && next != TokenKind::LeftBracket) return false;
    if (next == TokenKind::LeftBracket) return fe.peek(2).kind == TokenKind::LeftBracket;
    const Symbol* symbol = fe.lookup.findUnqualified(fe.peek().name);
    if (symbol == nullptr || (symbol->kind != SymbolKind::Type && symbol->kind != SymbolKind::Other)) return true;
    // If a type or namespace has this name, it is a modifier only when a type and a declarator follow.
    return next == TokenKind::Identifier && fe.peek(2).kind == TokenKind::Identifier;
}

bool startsTypeSpecifier(Keyword keyword) { return keyword >= Keyword::Struct && keyword <= Keyword::Decltype; }

// Parses and checks the template arguments of a built-in type. `kinds` has 't' for a type parameter and 'v' for a
// value.
class BuiltinArguments {
public:
    BuiltinArguments(FrontEnd& fe, const LookupResult& named, std::string_view kinds, size_t requiredCount) {
        // The element of a vector, matrix or image is never a struct, so it is not instantiated.
        const bool storesElement = named.builtin.kind != IdentifierKind::Image &&
                                   named.builtin.getKeyword() != Keyword::Vector &&
                                   named.builtin.getKeyword() != Keyword::Matrix;
        if (fe.at(TokenKind::Less))
            arguments_ = storesElement ? parseCompleteTemplateArguments(fe) : parseTemplateArgumentList(fe);
        if (hasInvalidArgument(arguments_)) return;
        const std::string_view name = fe.getSpelling(named.name);
        if (const bool hasTooFew = arguments_.size() < requiredCount; hasTooFew || arguments_.size() > kinds.size()) {
            fe.diags.error(named.range, "too {} template arguments for '{}': expected {}, got {}",
                           hasTooFew ? "few" : "many", name, hasTooFew ? requiredCount : kinds.size(),
                           arguments_.size());
            return;
        }
        for (size_t i = 0; i < arguments_.size(); ++i) {
            if (arguments_[i].isValue == (kinds[i] == 'v') && arguments_[i].templateDecl == nullptr) continue;
            fe.diags.error(named.range, "template argument {} of '{}' must be a {}", i + 1, name,
                           kinds[i] == 'v' ? "value" : "type");
            return;
        }
        isValid_ = true;
    }

    explicit operator bool() const { return isValid_; }
    TemplateArguments getAll() const { return arguments_; }
    Type getElementType(Type fallback = kErrorType) const { return arguments_.empty() ? fallback : arguments_[0].type; }
    int64_t getValue(size_t index, int64_t fallback = 0) const {
        return index < arguments_.size() ? arguments_[index].value : fallback;
    }

private:
    TemplateArguments arguments_;
    bool isValid_ = false;
};

Type parseVectorOrMatrix(FrontEnd& fe, const LookupResult& named, bool isMatrix) {
    const BuiltinArguments arguments(fe, named, isMatrix ? "tvv" : "tv", 0);
    if (!arguments) return kErrorType;
    const Type element = arguments.getElementType(kFloat);
    const int64_t first = arguments.getValue(1, 4);
    const int64_t second = arguments.getValue(2, 4);
    if (!element.isScalar())
        return fe
            .reportError(named.range, "the element type of '{}' must be a scalar, not '{}'", fe.getSpelling(named.name),
                         fe.getTypeName(element))
            ->type;
    if (std::min(first, second) < 1 || std::max(first, second) > 4) {
        return fe
            .reportError(named.range, "a dimension of '{}' must be from 1 to 4, not {}", fe.getSpelling(named.name),
                         first < 1 || first > 4 ? first : second)
            ->type;
    }
    return isMatrix ? Type::makeMatrix(element.getScalar(), static_cast<uint32_t>(first), static_cast<uint32_t>(second))
                    : Type::makeVector(element.getScalar(), static_cast<uint32_t>(first));
}

Type parsePatch(FrontEnd& fe, LookupResult& named, Modifier role) {
    constexpr int64_t kMaxControlPoints = 32;
    const BuiltinArguments arguments(fe, named, "tv", 2);
    if (!arguments) return kErrorType;
    if (arguments.getValue(1) < 1 || arguments.getValue(1) > kMaxControlPoints) {
        return fe
            .reportError(named.range, "'{}' must have from 1 to {} control points, not {}", fe.getSpelling(named.name),
                         kMaxControlPoints, arguments.getValue(1))
            ->type;
    }
    if (!checkSized(fe, arguments.getElementType(), named.range)) return kErrorType;
    named.type.modifiers.add(role);
    return fe.types.getArray(arguments.getElementType(), static_cast<uint32_t>(arguments.getValue(1)));
}

Type parseKeywordType(FrontEnd& fe, LookupResult& named) {
    switch (named.builtin.getKeyword()) {
    case Keyword::Vector: return parseVectorOrMatrix(fe, named, false);
    case Keyword::Matrix: return parseVectorOrMatrix(fe, named, true);
    case Keyword::InputPatch: return parsePatch(fe, named, Modifier::InputPatch);
    case Keyword::OutputPatch: return parsePatch(fe, named, Modifier::OutputPatch);
    case Keyword::RayQuery: {
        const BuiltinArguments arguments(fe, named, "vv", 0);
        return arguments ? Type(TypeKind::RayQuery,
                                uint32_t{static_cast<uint16_t>(arguments.getValue(0))} << kRayQueryFlagsShift)
                         : kErrorType;
    }
    case Keyword::BufferPointer: {
        const BuiltinArguments arguments(fe, named, "tv", 1);
        return arguments
                   ? fe.objectTypes.getBufferPointerType(arguments.getElementType(), arguments.getValue(1), named.range)
                   : kErrorType;
    }
    default: return fe.objectTypes.getPredeclaredStruct(named.builtin.getKeyword());
    }
}

Type parseObjectType(FrontEnd& fe, const LookupResult& named) {
    const auto kind = static_cast<RecordKind>(named.builtin.value);
    if (kind == RecordKind::ByteBuffer || kind == RecordKind::RWByteBuffer) {
        return fe.objectTypes.getObjectType(kind, {kUint}, named.range);
    }
    const BuiltinArguments arguments(fe, named, "t", 1);
    return arguments ? fe.objectTypes.getObjectType(kind, arguments.getAll()[0], named.range) : kErrorType;
}

Type getEffectiveNumericType(FrontEnd& fe, const LookupResult& named) {
    const Type type = named.builtin.type;
    if (getBitWidth(type.getScalar()) == 16 && !fe.getHlslOptions().native16Bit && fe.getDialect().needs16BitOption) {
        fe.diags.error(named.range, "'{}' requires 16-bit types: set hlsl.native_16bit or pass -enable-16bit-types",
                       fe.getSpelling(named.name));
    }
    return type.withScalar(getEffectiveScalar(fe, type.getScalar()));
}

TypeSpec parseTypeName(FrontEnd& fe) {
    switch (fe.peekKeyword()) {
    case Keyword::Struct: return parseStruct(fe);
    case Keyword::Enum: return parseEnum(fe);
    case Keyword::Typename: fe.advance(); break;
    case Keyword::Decltype: fe.advance(); return parseDecltype(fe);
    default: break;
    }
    if (!fe.at(TokenKind::Identifier) && !fe.at(TokenKind::ColonColon)) fe.reportExpected("a type");
    const LookupResult named = parseName(fe);
    return named.isType ? named.type : TypeSpec{reportUnresolvedName(fe, named, "type")->type};
}

// Consumes a template name that has no argument list; else consumes nothing and returns null.
TemplateDecl* acceptTemplateName(FrontEnd& fe) {
    if (!fe.at(TokenKind::ColonColon) && (!fe.at(TokenKind::Identifier) || isCommonKeyword(fe.peek().name)))
        return nullptr;
    const sema::Parser::Position start = fe.position;
    auto* primary = getDeclaration<TemplateDecl>(parseName(fe).symbol);
    if (primary == nullptr) fe.position = start;
    return primary;
}

bool atIntegerTypeName(FrontEnd& fe) {
    return fe.at(TokenKind::Identifier) && fe.getIdentifierInfo(fe.peek().name).type.hasIntegerComponents();
}

}  // namespace

Scalar getEffectiveScalar(const FrontEnd& fe, Scalar scalar) {
    if (!fe.getHlslOptions().native16Bit || scalar < Scalar::MinI16 || scalar > Scalar::Half32) return scalar;
    if (scalar == Scalar::Half32) return Scalar::F16;
    constexpr int kNativeOffset = static_cast<int>(Scalar::NativeMinI16) - static_cast<int>(Scalar::MinI16);
    return static_cast<Scalar>(static_cast<int>(scalar) + kNativeOffset);
}

QualifierFlags addDefaultMajorness(const FrontEnd& fe, QualifierFlags qualifiers) {
    if (qualifiers.has(kMajorness)) return qualifiers;
    return qualifiers | (fe.rowMajor ? Qualifier::ColumnMajor : Qualifier::RowMajor);
}

bool acceptModifier(FrontEnd& fe, TypeSpec& spec) {
    if (!atModifier(fe)) return false;
    const IdentifierInfo info = fe.getIdentifierInfo(fe.advance().name);
    spec.modifiers.add(info.modifiers);
    if (info.kind == IdentifierKind::Qualifier) spec.qualifiers.add(static_cast<Qualifier>(info.value));
    return true;
}

bool atType(FrontEnd& fe) {
    if (fe.at(TokenKind::Identifier)) {
        const Name name = fe.peek().name;
        if (isCommonKeyword(name)) return false;
        if (startsTypeSpecifier(fe.peekKeyword()) || atModifier(fe)) return true;
        const Symbol* local = fe.scopes.find(name);
        if (local != nullptr && local->kind == SymbolKind::Variable && local->depth > fe.scope->localDepth &&
            fe.position.token[1].kind != TokenKind::ColonColon)
            return false;
    } else if (!fe.at(TokenKind::ColonColon)) {
        return false;
    }
    const SaveAndRestore<sema::Parser::Position> restoreGuard(fe.position, fe.position);
    const LookupResult named = parseName(fe);
    const bool isInvalid = named.symbol != nullptr && named.symbol->kind == SymbolKind::Error;
    return isInvalid ? fe.at(TokenKind::Identifier) : named.isType && !fe.at(TokenKind::LeftParen);
}

bool atVoidParameterList(FrontEnd& fe) {
    return fe.at(TokenKind::Identifier) && fe.position.token[1].kind == TokenKind::RightParen &&
           fe.getIdentifierInfo(fe.peek().name).type.isVoid();
}

bool parseBuiltinType(FrontEnd& fe, LookupResult& named) {
    const IdentifierInfo& info = named.builtin;
    Type type;
    if (info.kind == IdentifierKind::Type) {
        type = info.type.isNumeric() ? getEffectiveNumericType(fe, named) : info.type;
    } else if (info.modifiers.has(Modifier::Unsigned)) {
        type = kUint;
    } else if (info.kind == IdentifierKind::Image) {
        const BuiltinArguments arguments(fe, named, "tv", 0);
        const Type element = arguments.getElementType(Type::makeVector(Scalar::F32, 4));
        if (arguments) type = getImageType(fe, info.type.getImageInfo(), element, named.range);
    } else if (info.kind == IdentifierKind::Object) {
        type = parseObjectType(fe, named);
    } else if (info.getKeyword() >= Keyword::Vector) {
        type = info.getKeyword() >= Keyword::SpirvType ? parseInlineType(fe, named) : parseKeywordType(fe, named);
    } else {
        return false;
    }
    named.type.type = type;
    named.type.modifiers.add(info.modifiers);
    return true;
}

TypeSpec parseDeclSpecifiers(FrontEnd& fe) {
    const DepthGuard guard = fe.enterNesting();
    TypeSpec writtenSpec;
    while (acceptModifier(fe, writtenSpec)) {
    }
    if (writtenSpec.modifiers.has(Modifier::Auto)) return writtenSpec;

    const bool isUnsigned = writtenSpec.modifiers.has(Modifier::Unsigned);
    TypeSpec spec = isUnsigned && !atIntegerTypeName(fe) ? TypeSpec{kInt} : parseTypeName(fe);
    while (acceptModifier(fe, writtenSpec)) {
    }
    if (isUnsigned && spec.type.hasIntegerComponents()) {
        const Scalar scalar = spec.type.getScalar();
        spec.type = spec.type.withScalar(isMinPrecision(scalar) ? Scalar::MinU16
                                                                : getIntegerScalar(getBitWidth(scalar), false));
    }
    if (writtenSpec.qualifiers.has(kMajorness)) spec.qualifiers.remove(kMajorness);
    writtenSpec.modifiers.remove(Modifier::Unsigned);
    if (spec.isReference) writtenSpec.modifiers.remove(Modifier::Const);
    spec.modifiers.add(writtenSpec.modifiers);
    spec.qualifiers.add(writtenSpec.qualifiers);
    return spec;
}

TypeSpec parseElaboratedType(FrontEnd& fe) {
    Symbol* found = fe.lookup.findUnqualified(fe.peek().name);
    const Symbol* hidden = fe.peek(1).kind == TokenKind::Identifier ? findHiddenType(found) : nullptr;
    if (hidden == nullptr || hidden == found) return parseDeclSpecifiers(fe);
    fe.advance();
    return {hidden->type};
}

TypeSpec parseTypeId(FrontEnd& fe) {
    TypeSpec spec = parseDeclSpecifiers(fe);
    if (spec.modifiers.has(Modifier::Auto)) fe.reportExpected("a type");
    spec.type = fe.parseArraySuffixes(spec.type);
    return spec;
}

TypeSpec parseCompleteSpecifiers(FrontEnd& fe) {
    const SourceLoc first = fe.peek().loc;
    const TypeSpec spec = parseDeclSpecifiers(fe);
    fe.templates.instantiateType(spec.type, fe.getRangeFrom(first));
    return spec;
}

TypeSpec parseCompleteTypeId(FrontEnd& fe) {
    const SourceLoc first = fe.peek().loc;
    const TypeSpec spec = parseTypeId(fe);
    fe.templates.instantiateType(spec.type, fe.getRangeFrom(first));
    return spec;
}

TemplateArgument makeTypeArgument(const TypeSpec& spec) {
    return {spec.type, false, 0, spec.qualifiers & kMajorness, spec.modifiers.has(Modifier::Const), spec.isReference};
}

TypeSpec makeTypeSpec(const TemplateArgument& argument) {
    return {argument.type, argument.isConst ? Modifier::Const : Modifiers{}, argument.majorness, nullptr,
            argument.isReference};
}

bool atClosingAngle(const FrontEnd& fe) { return fe.at(TokenKind::Greater) || fe.at(TokenKind::GreaterGreater); }

void expectClosingAngle(FrontEnd& fe) {
    if (!fe.at(TokenKind::GreaterGreater)) {
        fe.expect(TokenKind::Greater);
        return;
    }
    if (fe.position.hasSplitShiftToken) fe.advance();
    fe.position.hasSplitShiftToken = !fe.position.hasSplitShiftToken;
}

TemplateArgument parseTemplateArgument(FrontEnd& fe) {
    if (atType(fe)) return makeTypeArgument(parseTypeId(fe));
    if (TemplateDecl* primary = acceptTemplateName(fe)) return {.type = kVoid, .templateDecl = primary};
    const SaveAndRestore<bool> inArgumentList(fe.position.greaterEndsExpression, true);
    Expr* value = fe.parseConditional();
    const Type type = resolveLiteralType(value->type);
    if (type == kBool) value = fe.builder.convert(value, Scalar::I32);
    const std::optional<int64_t> number = fe.evaluateInteger(value, "a template argument");
    return number ? TemplateArgument{type, true, *number} : TemplateArgument{};
}

TemplateArguments parseCompleteTemplateArguments(FrontEnd& fe) {
    const SourceLoc first = fe.peek().loc;
    const std::span<TemplateArgument> arguments = fe.arena.copy(parseTemplateArgumentList(fe));
    for (TemplateArgument& argument : arguments) {
        fe.templates.instantiateType(argument.type, fe.getRangeFrom(first));
        argument.isReference = false;
    }
    return arguments;
}

TemplateArguments parseTemplateArgumentList(FrontEnd& fe) {
    const DepthGuard guard = fe.enterNesting();
    fe.expect(TokenKind::Less);
    List<TemplateArgument> arguments;
    if (!atClosingAngle(fe)) {
        do arguments.push(fe.arena, parseTemplateArgument(fe));
        while (fe.accept(TokenKind::Comma));
    }
    expectClosingAngle(fe);
    return arguments.span();
}

}  // namespace shadercook::hlsl
