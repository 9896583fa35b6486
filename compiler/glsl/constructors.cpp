#include "glsl/constructors.h"

#include <algorithm>

#include "glsl/buffer_references.h"
#include "glsl/extended_types.h"
#include "glsl/initializers.h"
#include "glsl/type_specifiers.h"

namespace shadercook::glsl {

namespace {

constexpr Type kUint64{Scalar::U64};
constexpr Type kUvec2 = Type::makeVector(Scalar::U32, 2);

// Builds a diagonal matrix from a scalar, or copies a matrix into the top left of an identity matrix.
Expr* buildResizedMatrix(Parser& p, Type type, Expr* argument) {
    Builder& build = p.builder;
    const Type from = argument->type;
    if (from.isMatrix() && from.getColumnCount() >= type.getColumnCount() && from.getRowCount() >= type.getRowCount()) {
        return build.makeRvalue(build.reshape(argument, type));
    }
    return build.evaluateInOrder({build.convert(argument, type.getScalar())}, [&](Exprs source) {
        return build.generateComposite(type, [&](uint32_t column) {
            return build.generateComposite(type.getColumnType(), [&](uint32_t row) {
                if (from.isScalar()) return row == column ? source[0] : build.createZero(type.getScalar());
                if (column < from.getColumnCount() && row < from.getRowCount())
                    return build.extractComponent(source[0], column * from.getRowCount() + row);
                return build.createNumber(type.getScalar(), row == column ? 1 : 0);
            });
        });
    });
}

bool checkComponents(Parser& p, Type type, Exprs arguments, SourceRange range) {
    uint32_t total = 0;
    for (const Expr* argument : arguments) {
        const auto isStorageFloatToBool = [](Type a, Type b) {
            return a.hasBoolComponents() && isStorageFloat(b.getScalar());
        };
        if (!argument->type.isNumeric() || isStorageFloatToBool(type, argument->type) ||
            isStorageFloatToBool(argument->type, type)) {
            p.diags.error(argument->range, "cannot construct '{}' from '{}'", p.getTypeName(type),
                          p.getTypeName(argument->type));
            return false;
        }
        if (total >= type.getComponentCount()) {
            p.diags.error(argument->range, "too many arguments to construct '{}', which has {} component{}",
                          p.getTypeName(type), type.getComponentCount(), type.isScalar() ? "" : "s");
            return false;
        }
        if (type.isMatrix() && argument->type.isMatrix() && arguments.size() > 1) {
            p.diags.error(argument->range, "a matrix argument must be the only argument of a matrix constructor");
            return false;
        }
        total += argument->type.getComponentCount();
    }
    const bool isSplatOrResize =
        arguments.size() == 1 && (total == 1 || (type.isMatrix() && arguments[0]->type.isMatrix()));
    if (total < type.getComponentCount() && !isSplatOrResize) {
        p.diags.error(range, "too few components to construct '{0}': expected {2}, got {1}", p.getTypeName(type), total,
                      type.getComponentCount());
        return false;
    }
    return true;
}

Expr* constructNumeric(Parser& p, Type type, Exprs arguments, SourceRange range) {
    if (arguments.size() == 1 && arguments[0]->type.isPointer()) {
        if (type == kUint64) return convertReferenceToAddress(p, arguments[0]);
        if (type == kUvec2) {
            p.require(Feature::BufferReferenceUvec2, range, "converting a buffer reference to 'uvec2'");
            return p.builder.createInstruction(spv::OpBitcast, type, arguments);
        }
    }
    if (!checkComponents(p, type, arguments, range)) return p.error(range);
    if (type.getScalar() == Scalar::F64) {
        const std::span<Expr*> widened = p.arena.copy(arguments);
        for (Expr*& argument : widened) argument = p.convert(argument, Scalar::F64);
        arguments = widened;
    }
    Expr* first = arguments[0];
    if (arguments.size() > 1 || first->type.getComponentCount() != type.getComponentCount())
        requireArithmetic(p, type, range, "a constructor");
    if (arguments.size() == 1 && type.isMatrix() && !first->type.isVector()) return buildResizedMatrix(p, type, first);
    if (arguments.size() == 1 && first->type.isScalar()) return p.builder.makeRvalue(p.builder.reshape(first, type));
    return p.builder.concatenate(type, arguments);
}

// Constructs a buffer reference or an acceleration structure from an address.
Expr* constructFromAddress(Parser& p, Type type, Exprs arguments, SourceRange range) {
    Expr* address = arguments.size() == 1 ? arguments[0] : nullptr;
    const Type from = address != nullptr ? address->type : kVoid;
    if (from == type) return p.builder.makeRvalue(address);
    if (from.isScalar() && from.hasIntegerComponents() && p.has(Feature::Int64)) {
        address = p.builder.convert(address, Scalar::U64);
    } else if (from != kUvec2 && !(from.isPointer() && type.isPointer())) {
        p.diags.error(range, "the constructor of '{}' requires one 'uint64_t' or 'uvec2'{}", p.getTypeName(type),
                      type.isPointer() ? ", or another buffer reference" : "");
        return p.error(range);
    }
    if (!type.isPointer())
        return p.builder.createInstruction(spv::OpConvertUToAccelerationStructureKHR, type, {address});
    if (from == kUvec2) p.require(Feature::BufferReferenceUvec2, range, "converting 'uvec2' to a buffer reference");
    return convertAddressToReference(p, type, address);
}

Expr* constructCombinedSampler(Parser& p, Type type, Exprs arguments, SourceRange range) {
    ImageInfo texture = type.getImageInfo();
    texture.use = ImageUse::Texture;
    texture.shadow = false;
    if (!p.require(Feature::Vulkan, range, "a sampler constructor")) return p.error(range);
    if (arguments.size() != 2 || arguments[0]->type != Type::makeImage(texture) ||
        arguments[1]->type.getKind() != TypeKind::Sampler) {
        p.diags.error(range, "the constructor of '{}' requires a '{}' and a 'sampler'", p.getTypeName(type),
                      p.getTypeName(Type::makeImage(texture)));
        return p.error(range);
    }
    return p.builder.createInstruction(spv::OpSampledImage, type, arguments);
}

Expr* construct(Parser& p, const TypeSpecifier& specifier, Exprs arguments) {
    const SourceRange range = p.getRangeFrom(specifier.range.first);
    const Type type = specifier.type;
    if (type.isError() || std::ranges::any_of(arguments, &Expr::isError)) return p.error(range);
    if (type.isAggregate() && !p.types.getProperties(type).has(TypeProperty::Opaque)) {
        requireArithmetic(p, type, range, "a constructor");
        return constructAggregate(p, type, arguments, range);
    }

    for (const Expr* argument : arguments) p.checkRvalueUse(argument);
    p.builder.at(range);
    const auto isExtended = [](const Expr* argument) { return argument->type.isExtended(); };
    if (type.isExtended() || std::ranges::any_of(arguments, isExtended))
        return constructExtended(p, type, arguments, range);
    if (type.isNumeric() && !specifier.isAtomicCounter) return constructNumeric(p, type, arguments, range);
    if (type.isPointer() || type.getKind() == TypeKind::AccelerationStructure)
        return constructFromAddress(p, type, arguments, range);
    if (type.isImage() && type.getImageInfo().use == ImageUse::Combined)
        return constructCombinedSampler(p, type, arguments, range);
    p.diags.error(specifier.range, "'{}' has no constructor",
                  specifier.isAtomicCounter ? "atomic_uint" : p.getTypeName(type));
    return p.error(range);
}

}  // namespace

Expr* parseConstructor(Parser& p) {
    const TypeSpecifier specifier = parseTypeSpecifier(p);
    if (p.at(TokenKind::RightParen) && !specifier.type.isError()) {
        p.diags.error(specifier.range, "expected an expression, got type '{0}'; write a conversion as '{0}(value)'",
                      p.getTypeName(specifier.type));
        throw sema::SyntaxError{};
    }
    if (!p.at(TokenKind::LeftParen))
        p.reportExpected(formatText("'(' after the type '{}'", p.getTypeName(specifier.type)));
    return construct(p, specifier, p.parseArguments());
}

Expr* parseExplicitCast(Parser& p) {
    if (!isTypeName(p, p.peek(1)) || p.peek(2).kind == TokenKind::LeftParen) return nullptr;
    const Parser::Position start = p.position;
    p.advance();
    const TypeSpecifier specifier = parseTypeSpecifier(p);
    if (!p.accept(TokenKind::RightParen)) {
        p.position = start;
        return nullptr;
    }
    if (specifier.type.isAggregate())
        p.diags.error(specifier.range, "cannot cast to aggregate type '{}'", p.getTypeName(specifier.type));
    return construct(p, specifier, Operands{p.parseUnary()});
}

}  // namespace shadercook::glsl
