#include "glsl/type_specifiers.h"

#include "glsl/extended_types.h"
#include "glsl/spirv_intrinsics.h"

namespace shadercook::glsl {

namespace {

Type parseStruct(Parser& p) {
    const auto guard = p.enterNesting();
    const SourceLoc keyword = p.advance().loc;
    const Token* name = p.at(TokenKind::LeftBrace) ? nullptr : &p.expectName("a struct name");
    const std::span<Member> members = parseMembers(p, [&](DeclaredQualifiers& qualifiers, const TypeSpecifier&) {
        if (qualifiers.isEmpty) return;
        if (qualifiers.storage != Storage::None) {
            p.diags.error(qualifiers.range, "'{}' cannot be used on a struct member",
                          getStorageName(qualifiers.storage));
        }
        rejectOtherQualifiers(p, qualifiers, kAnyPrecision | Qualifier::Precise, "a struct member");
    });
    for (Member& member : members) {
        if (!requireSized(p, member.type, member.loc, "a struct member")) member.type = kErrorType;
        p.checkUserName({TokenKind::Identifier, 0, member.name, member.loc});
    }

    if (name == nullptr) return p.types.addOrShareStruct({.loc = keyword, .members = members});
    const Type type = p.types.addOrShareStruct({.name = name->name, .loc = name->loc, .members = members});
    p.checkUserName(*name);
    p.declare({.name = name->name, .kind = SymbolKind::Type, .loc = name->loc, .type = type});
    return type;
}

Type parseUserType(Parser& p) {
    if (!p.at(TokenKind::Identifier) || isCommonKeyword(p.peek().name)) p.reportExpected("a type");
    const Token& name = p.peek();
    const IdentifierInfo identifier = p.classifyToken(name);
    if (identifier.kind == IdentifierKind::Reserved) {
        p.diags.error(name.loc, "'{}' is a reserved word", p.getSpelling(name.name));
        throw sema::SyntaxError{};
    }
    if (identifier.isKeyword()) p.reportExpected("a type");
    p.advance();

    const Symbol* symbol = p.scopes.find(name.name);
    if (symbol == nullptr) {
        p.reportUndeclared(name.name, name.loc, "type");
    } else if (symbol->kind == SymbolKind::Type) {
        return symbol->type;
    } else if (symbol->kind != SymbolKind::Error) {
        p.diags.error(name.loc, "'{}' is not a type", p.getSpelling(name.name)).note(symbol->loc, "declared here");
    }
    return kErrorType;
}

void parseMemberDeclaration(Parser& p, List<Member>& members,
                            FunctionRef<void(DeclaredQualifiers&, const TypeSpecifier&)> qualify) {
    DeclaredQualifiers qualifiers = parseQualifiers(p);
    if (p.at(Name::Struct)) p.diags.error(p.peek().loc, "a struct cannot be defined inside a struct or a block");
    TypeSpecifier specifier = parseTypeSpecifier(p);
    if (p.types.stripArrays(specifier.type).isVoid() || specifier.isAtomicCounter) {
        p.diags.error(specifier.range, "a member cannot be of type '{}'", p.getSpelling(specifier.keyword));
        specifier.type = kErrorType;
    }
    rejectFunctionQualifiers(p, qualifiers, "a member");
    qualify(qualifiers, specifier);
    resolvePrecision(p, qualifiers.values.flags, specifier);
    do {
        const Declarator declarator = parseDeclarator(p, specifier, "a member name");
        members.push(p.arena, {declarator.name->name, declarator.type, declarator.name->loc, qualifiers.values, 0, {}});
    } while (p.accept(TokenKind::Comma));
    expectDeclarationEnd(p);
}

// Returns the name that the type's default precision is bound to, or None if the type has no precision.
Name getPrecisionKey(const Parser& p, const TypeSpecifier& specifier) {
    const Type type = p.types.stripArrays(specifier.type);
    const bool isAttachment = type.isExtended() && p.types.getExtendedInfo(type).opcode == spv::OpTypeImage;
    if (specifier.isAtomicCounter || isAttachment || type.isImage() || type.getKind() == TypeKind::Sampler)
        return specifier.keyword;
    if (!type.isNumeric() || type.hasBoolComponents() || getBitWidth(type.getScalar()) != 32) return Name::None;
    return type.hasFloatComponents() ? p.floatKeyword : p.intKeyword;
}

std::optional<Qualifier> getPredeclaredPrecision(const Parser& p, const TypeSpecifier& specifier, Name key) {
    if (!p.isEs() || specifier.isAtomicCounter) return Qualifier::HighPrecision;
    const bool isFragment = p.stage == Stage::Fragment;
    if (key == p.intKeyword) return isFragment ? Qualifier::MediumPrecision : Qualifier::HighPrecision;
    if (key == p.floatKeyword) return isFragment ? std::nullopt : std::optional(Qualifier::HighPrecision);
    for (const std::string_view type : {"sampler2D", "samplerCube", "samplerExternalOES", "texture2D", "textureCube"}) {
        if (p.getSpelling(key) == type) return Qualifier::LowPrecision;
    }
    return {};
}

void setDefaultPrecision(Parser& p, Name key, QualifierFlags precision, SourceLoc loc) {
    auto* symbol = p.arena.create<Symbol>(key, SymbolKind::Other, loc);
    symbol->member =
        static_cast<uint32_t>(precision.has(kRelaxedPrecision) ? Qualifier::MediumPrecision : Qualifier::HighPrecision);
    p.scopes.bind(symbol);
}

Feature getArithmeticFeature(Scalar scalar) {
    if (isStorageFloat(scalar)) return Feature::Always;
    if (getBitWidth(scalar) == 8) return Feature::Int8;
    if (getBitWidth(scalar) != 16) return Feature::Always;
    return isFloat(scalar) ? Feature::Float16 : Feature::Int16;
}

// Returns the first arithmetic feature that `type` requires and the unit lacks, or Always.
Feature findMissingArithmeticFeature(const Parser& p, Type type) {
    type = p.types.stripArrays(type);
    if (type.isNumeric())
        return p.has(getArithmeticFeature(type.getScalar())) ? Feature::Always : getArithmeticFeature(type.getScalar());
    if (!type.isStruct()) return Feature::Always;
    // A struct's contents do not distinguish 16-bit floats from integers, so either extension is accepted.
    const TypeProperties contents = p.types.getProperties(type);
    if (contents.has(TypeProperty::StorageFloat)) return Feature::Always;
    if (contents.has(TypeProperty::Bits8) && !p.has(Feature::Int8)) return Feature::Int8;
    if (!contents.has(TypeProperty::Bits16) || p.has(Feature::Float16) || p.has(Feature::Int16)) return Feature::Always;
    return contents.has(TypeProperty::Integer) ? Feature::Int16 : Feature::Float16;
}

}  // namespace

bool isTypeName(Parser& p, const Token& token) {
    const IdentifierInfo identifier = p.classifyToken(token);
    if (identifier.kind != IdentifierKind::Plain && identifier.kind != IdentifierKind::BuiltIn)
        return identifier.isTypeName();
    const Symbol* symbol = p.scopes.find(token.name);
    return symbol != nullptr && symbol->kind == SymbolKind::Type;
}

TypeSpecifier parseTypeSpecifier(Parser& p) {
    const Token& first = p.peek();
    const IdentifierInfo identifier = p.classifyToken(first);
    TypeSpecifier specifier;
    if (identifier.isTypeName()) {
        p.requireKeyword(p.advance(), identifier);
        if (identifier.type.isNumeric() && identifier.type.getScalar() == Scalar::F64) p.state.usesDoubles = true;
        specifier = {p.isAvailable(identifier) ? identifier.type : kErrorType,
                     first.name,
                     identifier.kind == IdentifierKind::AtomicCounter,
                     {}};
        if (specifier.isAtomicCounter && p.isVulkan()) {
            p.diags.error(first.loc, "atomic counters are not supported in Vulkan; use atomicAdd() on a buffer");
        }
        if (identifier.kind == IdentifierKind::SpirvType) specifier.type = parseSpirvType(p, first);
        if (identifier.type.isExtended()) specifier.type = parseExtendedType(p, first, identifier);
    } else {
        specifier.type = identifier.kind == IdentifierKind::Struct ? parseStruct(p) : parseUserType(p);
    }
    if (p.at(TokenKind::LeftBracket)) {
        p.require(Feature::Glsl120, p.peek().loc, "an array size after a type");
        specifier.type = parseArrayOf(p, specifier.type);
    }
    specifier.range = p.getRangeFrom(first.loc);
    return specifier;
}

Type parseArrayOf(Parser& p, Type element) {
    if (!p.at(TokenKind::LeftBracket)) return element;
    const SourceLoc first = p.peek().loc;
    const Type type = p.parseArraySuffixes(element);
    if (type.isArray() && p.types.getElementType(type).isArray()) {
        p.require(Feature::ArraysOfArrays, p.getRangeFrom(first), "an array of arrays");
    }
    return type;
}

Declarator parseDeclarator(Parser& p, const TypeSpecifier& specifier, std::string_view what) {
    const Token& name = p.expectName(what);
    return {&name, parseArrayOf(p, specifier.type)};
}

void expectDeclarationEnd(Parser& p) {
    try {
        p.expect(TokenKind::Semicolon);
    } catch (const sema::SyntaxError&) {
        const bool typeFollows = isTypeName(p, p.peek()) && p.peek(1).kind == TokenKind::Identifier;
        if (!typeFollows && !atQualifier(p) && !p.at(TokenKind::RightBrace)) throw;
    }
}

std::span<Member> parseMembers(Parser& p, FunctionRef<void(DeclaredQualifiers&, const TypeSpecifier&)> qualify) {
    p.expect(TokenKind::LeftBrace);
    List<Member> members;
    do {
        try {
            parseMemberDeclaration(p, members, qualify);
        } catch (const sema::SyntaxError&) {
            // Recover at the next member.
            while (!p.at(TokenKind::End) && !p.at(TokenKind::RightBrace) && !p.accept(TokenKind::Semicolon))
                p.advance();
            if (p.at(TokenKind::End) || (members.empty() && p.at(TokenKind::RightBrace))) throw;
        }
    } while (!p.accept(TokenKind::RightBrace));
    p.checkDuplicateMembers(members.span());
    return members.span();
}

bool requireSized(Parser& p, Type type, SourceRange range, std::string_view what) {
    if (!type.isArray()) return true;
    if (p.types.getArrayInfo(type).isSized()) return requireInnerSizes(p, type, range);
    p.diags.error(range, "array type '{}' requires a size when it is {}", p.getTypeName(type), what);
    return false;
}

bool requireInnerSizes(Parser& p, Type type, SourceRange range) {
    if (!type.isArray()) return true;
    for (type = p.types.getElementType(type); type.isArray(); type = p.types.getElementType(type)) {
        if (p.types.getArrayInfo(type).isSized()) continue;
        p.diags.error(range, "only the outermost dimension of an array can be unsized");
        return false;
    }
    return true;
}

void requireArithmetic(Parser& p, Type type, SourceRange range, std::string_view what) {
    if (const Feature missing = findMissingArithmeticFeature(p, type); missing != Feature::Always) {
        p.require(missing, range, formatText("{} of type '{}'", what, p.getTypeName(type)));
    }
}

void parseDefaultPrecision(Parser& p) {
    const DeclaredQualifiers qualifiers = parseQualifiers(p);
    if (!qualifiers.values.flags.has(kAnyPrecision)) p.reportExpected("'lowp', 'mediump' or 'highp'");
    rejectOtherQualifiers(p, qualifiers, kAnyPrecision, "a default precision");
    const TypeSpecifier specifier = parseTypeSpecifier(p);
    p.expect(TokenKind::Semicolon);
    if (specifier.type.isError()) return;

    const Name key = getPrecisionKey(p, specifier);
    if (key == Name::None || key != specifier.keyword || specifier.type.isArray()) {
        p.diags.error(specifier.range, "a default precision can be set only for 'float', 'int' and opaque types");
        return;
    }
    setDefaultPrecision(p, key, qualifiers.values.flags, specifier.range.first);
}

void resolvePrecision(Parser& p, QualifierFlags& flags, const TypeSpecifier& specifier) {
    const Name key = getPrecisionKey(p, specifier);
    if (key == Name::None || !p.state.usesPrecision) {
        const Type element = p.types.stripArrays(specifier.type);
        if (flags.has(kAnyPrecision) && p.state.usesPrecision && (element.hasBoolComponents() || element.isStruct())) {
            p.diags.error(specifier.range, "'{}' cannot have a precision qualifier", p.getTypeName(specifier.type));
        }
        flags.remove(kAnyPrecision);
    } else if (flags.has(kAnyPrecision)) {
        return;
    } else if (const Symbol* declared = p.scopes.find(key)) {
        flags.add(static_cast<Qualifier>(declared->member));
    } else if (const std::optional<Qualifier> predeclared = getPredeclaredPrecision(p, specifier, key)) {
        flags.add(*predeclared);
    } else {
        p.diags.error(specifier.range,
                      "no default precision is declared for '{}'; declare one, as in 'precision highp {};'",
                      p.getSpelling(specifier.keyword), p.getSpelling(key));
        setDefaultPrecision(p, key, Qualifier::HighPrecision, specifier.range.first);
    }
}

}  // namespace shadercook::glsl
