// The types of numeric literals, the usual arithmetic conversions, the costs of implicit conversions, and casts.
#include "hlsl/conversions.h"

#include <algorithm>

#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/object_types.h"
#include "hlsl/type_syntax.h"

namespace shadercook::hlsl {

using sema::ConversionCost;
using sema::kNoConversion;

namespace {

// The costs of an overload's arguments are summed, so each constant exceeds any sum of the smaller ones.
constexpr ConversionCost kIdenticalRepresentationCost = 1;
constexpr ConversionCost kSplatCost = ConversionCost{1} << 10;
constexpr ConversionCost kPromotionCost = ConversionCost{1} << 16;
constexpr ConversionCost kSignChangeCost = ConversionCost{1} << 24;
constexpr ConversionCost kScalarClassChangeCost = ConversionCost{1} << 30;
constexpr ConversionCost kNarrowingCost = ConversionCost{1} << 38;
constexpr ConversionCost kTruncationCost = ConversionCost{1} << 46;
constexpr ConversionCost kToEnumCost = ConversionCost{1}
                                       << 54;  // DXC requires a cast, so every overload that it accepts ranks higher.

// Orders the scalars of one ScalarClass by precision.
uint32_t getConversionRank(Scalar scalar) {
    if (isLiteral(scalar)) return 0;
    if (scalar == Scalar::Bool) return 1;
    using enum Scalar;
    if (scalar == MinI12 || scalar == MinF10 || scalar == NativeMinI12 || scalar == NativeMinF10) return 2;
    if (isMinPrecision(scalar) || (scalar >= NativeMinI16 && scalar <= NativeMinF16)) return 3;
    if (scalar == Half32) return 5;
    return getBitWidth(scalar) == 16 ? 4 : getBitWidth(scalar) == 32 ? 6 : 7;
}

ConversionCost getLiteralCost(Scalar from, Scalar to) {
    const ConversionCost width = to == getCanonicalScalar(to) && getBitWidth(to) == 32 ? 0
                                 : getBitWidth(to) == 64                               ? 2
                                                                                       : 4;
    if (to == Scalar::Bool) return 2 * kScalarClassChangeCost;
    if (isFloat(from) != isFloat(to))
        return kScalarClassChangeCost + width + (getScalarClass(to) == ScalarClass::Unsigned ? 1 : 0);
    return 2 * (1 + width + (getScalarClass(to) == ScalarClass::Unsigned ? 1 : 0));
}

ConversionCost getScalarCost(Scalar from, Scalar to) {
    if (from == to) return 0;
    if (isLiteral(from)) return getLiteralCost(from, to);
    if (to == Scalar::Bool) return kScalarClassChangeCost + kNarrowingCost + 2 * kIdenticalRepresentationCost;
    if (from == Scalar::Bool)
        return kScalarClassChangeCost + getLiteralCost(Scalar::LiteralInt, to) % kScalarClassChangeCost +
               isFloat(to) * 16U;
    const uint32_t before = getConversionRank(from);
    const uint32_t after = getConversionRank(to);
    const ConversionCost width =
        after >= before ? kPromotionCost * (after - before) : kNarrowingCost * (before - after);
    if (isFloat(from) != isFloat(to))
        return width + kScalarClassChangeCost + (getScalarClass(to) == ScalarClass::Unsigned ? 1 : 0);
    return width + (getScalarClass(from) != getScalarClass(to) ? kSignChangeCost : 0);
}

ConversionCost getShapeCost(Type from, Type to) {
    if (from.withScalar(to.getScalar()) == to) return 0;
    if (from.getComponentCount() == 1) return to.getComponentCount() == 1 ? kIdenticalRepresentationCost : kSplatCost;
    if (to.getComponentCount() == 1) return kTruncationCost + (from.getComponentCount() - 1) * kSplatCost;
    if (from.getComponentCount() < to.getComponentCount()) return kNoConversion;
    const ConversionCost dropped = kTruncationCost + (from.getComponentCount() - to.getComponentCount()) * kSplatCost;
    if (from.isMatrix() && to.isMatrix()) {
        return from.getColumnCount() >= to.getColumnCount() && from.getRowCount() >= to.getRowCount() ? dropped
                                                                                                      : kNoConversion;
    }
    if (from.getComponentCount() == to.getComponentCount()) return kSplatCost;
    return getCanonicalNumeric(from).isMatrix() || getCanonicalNumeric(to).isMatrix() ? kNoConversion : dropped;
}

// An image converts to a type that differs only in its format.
bool isSameImageIgnoringFormat(Type a, Type b) {
    const auto plain = [](Type type) {
        ImageInfo info = type.getImageInfo();
        info.format = spv::ImageFormatUnknown;
        info.isVector1 = false;
        return Type::makeImage(info);
    };
    return a.isImage() && b.isImage() && plain(a) == plain(b);
}

void appendLeafTypes(FrontEnd& fe, Type type, List<Type>& leaves) {
    if (fe.types.getScalarCount(type) == 0) return;
    if (type.isAggregate()) {
        for (uint32_t i = 0; i < fe.types.getElementCount(type); ++i)
            appendLeafTypes(fe, fe.types.getElementType(type, i), leaves);
    } else {
        for (uint32_t i = 0; i < (type.isNumeric() ? type.getComponentCount() : 1); ++i)
            leaves.push(fe.arena, type.isNumeric() ? Type(type.getScalar()) : type);
    }
}

// An aggregate converts to another that flattens to the same sequence of scalar types. From HLSL 2021 both must be
// arrays, or the target a struct without a name.
bool isFlatConvertible(FrontEnd& fe, Type from, Type to) {
    if (!from.isAggregate() || !to.isAggregate()) return false;
    const auto isUnnamedStruct = [&](Type type) {
        return type.isStruct() && fe.types.getStructInfo(type).name == Name::None;
    };
    const bool isAllowed =
        fe.getHlslOptions().version < 2021 || (from.isArray() && to.isArray()) || isUnnamedStruct(to);
    const uint32_t scalarCount = fe.types.getScalarCount(from);
    if (!isAllowed || scalarCount != fe.types.getScalarCount(to) || scalarCount > limits::kMaxFlattenedScalars)
        return false;
    for (const Type type : {from, to}) {
        if (containsResources(fe, type) || fe.types.getProperties(type).has(TypeProperty::Unsized)) return false;
    }
    List<Type> sourceLeaves;
    List<Type> targetLeaves;
    appendLeafTypes(fe, from, sourceLeaves);
    appendLeafTypes(fe, to, targetLeaves);
    return std::ranges::equal(sourceLeaves, targetLeaves);
}

// The cost of converting one array to another element by element.
ConversionCost getElementwiseCost(FrontEnd& fe, Type from, Type to) {
    if (!from.isArray() || !to.isArray() || fe.types.getElementCount(from) != fe.types.getElementCount(to))
        return kNoConversion;
    const Type source = fe.types.getElementType(from);
    const Type target = fe.types.getElementType(to);
    const bool keepsLeaves = countLeaves(fe, source) == countLeaves(fe, target) && fe.types.getElementCount(to) != 0;
    return keepsLeaves ? fe.getConversionCost(source, target) : kNoConversion;
}

ConversionCost getStructCost(FrontEnd& fe, Type from, Type to) {
    if (isHeapEntry(fe, from)) {
        const bool matchesHeap =
            (fe.getRecordDecl(from)->kind == RecordKind::SamplerHeapEntry) == (to.getKind() == TypeKind::Sampler);
        return !isHeapResourceType(fe, to) ? kNoConversion : matchesHeap ? kPromotionCost : kTruncationCost;
    }
    if (derivesFrom(fe, from, to))
        return kPromotionCost * (fe.getRecordDecl(from)->nestingDepth - fe.getRecordDecl(to)->nestingDepth);
    return isFlatConvertible(fe, from, to) ? kScalarClassChangeCost : kNoConversion;
}

Scalar getIntegerLiteralScalar(const FrontEnd& fe, const sema::NumericLiteral& number) {
    using enum sema::NumberSuffix;
    const bool isWide = number.integerValue > UINT32_MAX;
    const bool isLong64 = fe.getHlslOptions().version > 2021;  // Until then `long` has 32 bits.
    switch (number.suffix) {
    case U: return isWide ? Scalar::U64 : Scalar::U32;
    case L:
        if (isWide || isLong64) return Scalar::I64;
        return number.integerValue > INT32_MAX && !number.isDecimal && fe.getDialect().hasUnsignedHexLiterals
                   ? Scalar::U32
                   : Scalar::I32;
    case UL: return isWide || isLong64 ? Scalar::U64 : Scalar::U32;
    case LL: return Scalar::I64;
    case ULL: return Scalar::U64;
    default: break;
    }
    if (number.integerValue > INT64_MAX) return Scalar::U64;
    if (fe.getHlslOptions().version <= 2021) return Scalar::LiteralInt;
    if (number.integerValue <= INT32_MAX) return Scalar::I32;
    return !number.isDecimal && !isWide ? Scalar::U32 : Scalar::I64;
}

Expr* castPointer(FrontEnd& fe, Expr* value, Type to) {
    Builder& build = fe.builder;
    if (to.isPointer() && value->type.hasIntegerComponents() && value->type.getComponentCount() == 1) {
        return build.createInstruction(spv::OpConvertUToPtr, to, {build.reshape(value, Scalar::U64)});
    }
    if (!value->type.isPointer() || !to.isScalar() || to.hasFloatComponents()) return nullptr;
    return build.convert(build.createInstruction(spv::OpConvertPtrToU, Scalar::U64, {value}), to.getScalar());
}

bool isPlainData(const FrontEnd& fe, Type type) {
    return (type.isNumeric() || type.isAggregate()) &&
           !fe.types.getProperties(type).has({TypeProperty::Opaque, TypeProperty::Pointer, TypeProperty::Extended});
}

// Flattens bit fields to their storage integers, so that a cast packs or unpacks them.
Expr* castFlattened(FrontEnd& fe, Expr* value, Type to) {
    List<Expr*> scalars;
    fe.builder.flatten(value, scalars);
    while (scalars.size() < fe.types.getScalarCount(to)) scalars.push(fe.arena, fe.builder.createInteger(0));
    Exprs remaining = scalars.span();
    return fe.builder.makeRvalue(fe.builder.unflatten(to, remaining));
}

// Converts `scalar` to each leaf of `type`.
Expr* splatToAggregate(FrontEnd& fe, Expr* scalar, Type type, SourceRange range) {
    const bool isZero = scalar->isConstant() && fe.constants.isZero(scalar->constant);
    if (type.isNumeric()) return fe.builder.reshape(scalar, type);
    if ((isZero || countLeaves(fe, type) == 0) &&
        !fe.types.getProperties(type).has({TypeProperty::Opaque, TypeProperty::Pointer}))
        return fe.builder.createZero(type);
    const uint64_t count = isPlainData(fe, type) ? fe.types.getScalarCount(type) : countLeaves(fe, type);
    checkFlattenedScalars(count, range);
    const std::span<Expr*> copies = fe.arena.allocateArray<Expr*>(count);
    std::ranges::fill(copies, fe.builder.evaluateOnce(scalar));
    if (!isPlainData(fe, type)) return assembleFrom(fe, type, copies, range);
    std::ranges::fill(copies, fe.builder.extractComponent(copies[0], 0));
    Exprs remaining = copies;
    return fe.builder.unflatten(type, remaining);
}

}  // namespace

Expr* FrontEnd::checkNumericLiteral(const sema::NumericLiteral& number, SourceLoc loc) {
    using enum sema::NumberSuffix;
    const sema::NumberSuffix suffix = number.suffix;
    if (suffix == F) return builder.createNumber(kFloat, number.floatValue);
    if (suffix == F16 && !getHlslOptions().native16Bit)
        return reportError(loc, "the suffix 'f16' requires 16-bit types (hlsl.native_16bit or -enable-16bit-types)");
    if (suffix == H || suffix == HF || suffix == F16)
        return builder.createNumber(getEffectiveScalar(*this, Scalar::Half32), number.floatValue);
    if (suffix == LF || (suffix == L && number.isFloat)) return builder.createNumber(Scalar::F64, number.floatValue);
    if (suffix == S || suffix == US || (number.isFloat && suffix != None)) {
        return reportError(loc, "invalid suffix on an HLSL numeric literal");
    }
    if (number.isFloat)
        return builder.createNumber(getHlslOptions().version <= 2021 ? Scalar::LiteralFloat : Scalar::F32,
                                    number.floatValue);
    return builder.createInteger(static_cast<int64_t>(number.integerValue), getIntegerLiteralScalar(*this, number));
}

ConversionCost FrontEnd::getConversionCost(Type from, Type to) {
    if (from == to) return 0;
    if (from.isNumeric() && to.isNumeric()) {
        const ConversionCost shape = getShapeCost(from, to.stripEnum());
        const ConversionCost enumCost = to.isEnum() ? kToEnumCost : from.isEnum() ? kIdenticalRepresentationCost : 0;
        return shape == kNoConversion ? shape : shape + getScalarCost(from.getScalar(), to.getScalar()) + enumCost;
    }
    if (from.isStruct()) return getStructCost(*this, from, to);
    if (from.isArray()) {
        const ConversionCost cost = getElementwiseCost(*this, from, to);
        return cost == kNoConversion && isFlatConvertible(*this, from, to) ? kScalarClassChangeCost : cost;
    }
    if (getDialect().splatsScalarsToAggregates && from.isScalar() && to.isAggregate() && !containsResources(*this, to))
        return kTruncationCost;
    return isSameImageIgnoringFormat(from, to) ? kIdenticalRepresentationCost : kNoConversion;
}

Expr* FrontEnd::convertImplicitly(Expr* value, Type to) {
    const Type from = value->type;
    const SourceRange range = value->range;
    if (to.isNumeric()) {
        if (from.getComponentCount() > to.getComponentCount()) {
            diags.warning("implicit-truncation", range, "'{}' is truncated to '{}'", getTypeName(from),
                          getTypeName(to));
        }
        return builder.reshape(value, to);
    }
    if (from.isImage()) {
        unit->needsLegalization = true;
        return builder.retype(value, to);
    }
    if (from.isScalar()) return splatToAggregate(*this, value, to, range);
    if (isHeapEntry(*this, from)) return heaps.convertEntry(value, to);
    if (derivesFrom(*this, from, to)) return getBaseSubobject(*this, value, to);
    if (getElementwiseCost(*this, from, to) == kNoConversion) return castFlattened(*this, value, to);
    Expr* whole = builder.evaluateOnce(value);
    return builder.generateComposite(
        to, [&](uint32_t i) { return coerce(builder.extractElement(whole, i), types.getElementType(to, i), "here"); });
}

std::optional<Scalar> FrontEnd::getCommonScalar(Scalar left, Scalar right) {
    if (isFloat(left) != isFloat(right)) {
        const Scalar real = isFloat(left) ? left : right;
        return isLiteral(real) && !(isLiteral(left) && isLiteral(right)) ? Scalar::F32 : real;
    }
    if (getConversionRank(left) < getConversionRank(right)) std::swap(left, right);
    if (left == Scalar::Bool) return Scalar::I32;
    if (left == Scalar::Half32 && isMinPrecision(right)) return Scalar::F32;  // As in DXC
    if (!isSigned(left) || getScalarClass(right) != ScalarClass::Unsigned) return left;
    if (getConversionRank(left) == getConversionRank(right)) return right;
    // Unlike C, DXC makes the result unsigned even if the unsigned operand is the narrower one.
    return getDialect().mixedSignsAreUnsigned ? getIntegerScalar(getBitWidth(left), false) : left;
}

bool derivesFrom(const FrontEnd& fe, Type derived, Type base) {
    const RecordDecl* record = fe.getRecordDecl(derived);
    for (uint32_t i = 0; record != nullptr && i < record->baseCount; ++i) {
        const Type direct = record->fields[i]->declarator.type;
        if (direct == base || derivesFrom(fe, direct, base)) return true;
    }
    return false;
}

Expr* getBaseSubobject(FrontEnd& fe, Expr* object, Type base) {
    for (Type type = getValueType(fe, object->type); type != base; type = object->type) {
        if (!checkStorable(fe, type, object->range)) return fe.builder.createError();
        uint32_t i = 0;
        while (fe.types.getElementType(type, i) != base && !derivesFrom(fe, fe.types.getElementType(type, i), base))
            ++i;
        object = buildMemberAccess(fe, object, i);
    }
    return object;
}

Expr* castTo(FrontEnd& fe, Expr* value, Type to, SourceRange range) {
    Builder& build = fe.builder.at(range);
    const Type from = value->type;
    if (value->isError() || to.isError()) return build.createError();
    if (isHeapEntry(fe, from) && isHeapResourceType(fe, to)) return fe.heaps.convertEntry(value, to);
    to = getValueType(fe, to);
    if (from == to) return value;
    if (to.isVoid()) return build.createVoidSequence({value});
    if (!checkStorable(fe, to, range)) return build.createError();
    if (from.isNumeric() && to.isNumeric()) {
        const bool hasEnough =
            from.getComponentCount() >= to.getComponentCount() && !(from.isMatrix() && to.isMatrix());
        if (hasEnough || getShapeCost(from, to) != kNoConversion) return build.reshape(value, to);
    } else if (from.isPointer() || to.isPointer()) {
        if (Expr* converted = castPointer(fe, value, to)) return converted;
        if (to.isStruct() && countLeaves(fe, to) == 1) return assembleFrom(fe, to, {&value, 1}, range);
    } else if (from.isImage() ? isSameImageIgnoringFormat(from, to) : derivesFrom(fe, from, to)) {
        return fe.convertImplicitly(value, to);
    } else if (!from.isVoid() && !fe.types.getProperties(to).has(TypeProperty::Unsized)) {
        if (from.isNumeric() && from.getComponentCount() == 1) return splatToAggregate(fe, value, to, range);
        const bool hasBitFields = fe.types.getScalarCount(from) != countLeaves(fe, from) ||
                                  fe.types.getScalarCount(to) != countLeaves(fe, to);
        const bool hasEnoughLeaves = countLeaves(fe, from) >= fe.types.getScalarCount(to) &&
                                     countLeaves(fe, from) <= limits::kMaxFlattenedScalars;
        if (hasBitFields && hasEnoughLeaves && isPlainData(fe, from) && isPlainData(fe, to))
            return castFlattened(fe, value, to);
        if (countLeaves(fe, from) >= countLeaves(fe, to)) return assembleFrom(fe, to, {&value, 1}, range);
    }
    return fe.reportError(range, "cannot convert '{}' to '{}'", fe.getTypeName(from), fe.getTypeName(to));
}

}  // namespace shadercook::hlsl
