#include "glsl/initializers.h"

#include <algorithm>

#include "glsl/buffer_references.h"

namespace shadercook::glsl {

namespace {

// Returns `expected`, with each omitted array size taken from `actual`.
Type deduceArraySizes(Parser& p, Type expected, Type actual) {
    if (!expected.isArray() || !actual.isArray()) return expected;
    const ArrayInfo declared = p.types.getArrayInfo(expected);
    const ArrayInfo other = p.types.getArrayInfo(actual);
    ArrayInfo result = declared.isSized() ? declared : other;
    result.element = deduceArraySizes(p, declared.element, other.element);
    return p.types.getArray(result);
}

Expr* convertInitializer(Parser& p, Expr* value, Type expected, std::string_view where) {
    if (p.types.isUnsized(value->type)) {
        p.diags.error(value->range, "an array of unsized type '{}' cannot be used as a value",
                      p.getTypeName(value->type));
        return p.error(value->range);
    }
    return p.coerce(value, deduceArraySizes(p, expected, value->type), where);
}

// SPIR-V has no null constant for a buffer reference.
Expr* buildZeroValue(Parser& p, Type type) {
    if (!p.types.getProperties(type).has(TypeProperty::Pointer)) return p.builder.createZero(type);
    if (type.isPointer())
        return convertAddressToReference(p, type, p.builder.createZero(Type::makeVector(Scalar::U32, 2)));
    return p.builder.generateComposite(type,
                                       [&](uint32_t i) { return buildZeroValue(p, p.types.getElementType(type, i)); });
}

Expr* buildNullInitializer(Parser& p, Type expected, SourceRange range) {
    if (expected.isError() || !p.require(Feature::NullInitializer, range, "an empty initializer"))
        return p.error(range);
    const TypeProperties contents = p.types.getProperties(expected);
    if (contents.has({TypeProperty::Unsized, TypeProperty::Opaque}) ||
        (contents.has(TypeProperty::Pointer) && contents.has(TypeProperty::Specialized))) {
        p.diags.error(range, "'{}' cannot be initialized with '{{}}'", p.getTypeName(expected));
        return p.error(range);
    }
    if (contents.has(TypeProperty::Pointer)) checkFlattenedScalars(p.types.getScalarCount(expected), range);
    p.builder.at(range);
    return buildZeroValue(p, expected);
}

Expr* parseList(Parser& p, Type expected) {
    const auto guard = p.enterNesting();
    const SourceLoc first = p.expect(TokenKind::LeftBrace).loc;
    p.require(Feature::Pack420, first, "an initializer list");
    const bool hasParts =
        expected.isAggregate() || expected.isVector() || expected.isMatrix() || p.types.hasExtendedComponents(expected);
    if (!hasParts && !expected.isError())
        p.diags.error(first, "'{}' cannot be initialized with a list", p.getTypeName(expected));

    List<Expr*> parts;
    do {
        if (p.at(TokenKind::RightBrace) && !parts.empty()) break;
        const auto index = static_cast<uint32_t>(parts.size());
        const bool isExtra = !hasParts || (expected.isStruct() && index >= p.types.getElementCount(expected));
        const Type part = isExtra ? kErrorType : p.types.getElementType(expected, index);
        parts.push(p.arena, p.at(TokenKind::LeftBrace) ? parseList(p, part) : p.parseAssignment());
    } while (p.accept(TokenKind::Comma));
    p.expect(TokenKind::RightBrace);
    return hasParts ? constructAggregate(p, expected, parts.span(), p.getRangeFrom(first))
                    : p.error(p.getRangeFrom(first));
}

}  // namespace

Expr* parseInitializer(Parser& p, Type expected) {
    if (!p.at(TokenKind::LeftBrace)) return convertInitializer(p, p.parseAssignment(), expected, "in an initializer");
    if (p.peek(1).kind != TokenKind::RightBrace) return parseList(p, expected);
    const SourceLoc first = p.advance().loc;
    return buildNullInitializer(p, expected, {first, p.advance().loc});
}

Expr* constructAggregate(Parser& p, Type type, Exprs parts, SourceRange range) {
    const auto count = static_cast<uint32_t>(parts.size());
    if (type.isArray() && count != 0) {
        ArrayInfo info = p.types.getArrayInfo(type);
        if (info.size == ArraySize::Specialized) {
            p.diags.error(range, "an array sized by a specialization constant cannot be constructed from its elements");
            return p.error(range);
        }
        if (!info.isSized()) info = {info.element, count};
        info.element = deduceArraySizes(p, info.element, parts[0]->type);
        type = p.types.getArray(info);
    }
    if (const uint32_t expected = p.types.getElementCount(type); count != expected || count == 0) {
        p.diags.error(count > expected ? parts[expected]->range : range,
                      "too {0} values for '{1}': expected {3}, got {2}", count > expected ? "many" : "few",
                      p.getTypeName(type), count, std::max(expected, 1U));
        return p.error(range);
    }

    const std::span<Expr*> converted = p.arena.copy(parts);
    for (uint32_t i = 0; i < count; ++i) {
        converted[i] = convertInitializer(p, parts[i], p.types.getElementType(type, i),
                                          type.isStruct() ? "for a member" : "for an element");
    }
    if (std::ranges::any_of(converted, &Expr::isError)) return p.error(range);
    return p.builder.at(range).construct(type, Exprs(converted));
}

}  // namespace shadercook::glsl
