// Literal types, implicit conversions and conversion ranks.
#include "glsl/parser.h"

namespace shadercook::glsl {

namespace {

using sema::ConversionCost;
using sema::kNoConversion;
using sema::NumberSuffix;

constexpr ConversionCost kPromotion = 1;
constexpr ConversionCost kConversion = 2;
constexpr ConversionCost kIntegerToDouble = 3;  // Ranks below a conversion to float

struct LiteralKind {
    NumberSuffix suffix;
    Scalar scalar;
    Feature feature;
};

constexpr LiteralKind kLiteralKinds[] = {
    {NumberSuffix::None, Scalar::F32, Feature::Always},     {NumberSuffix::None, Scalar::I32, Feature::Always},
    {NumberSuffix::F, Scalar::F32, Feature::Glsl120},       {NumberSuffix::U, Scalar::U32, Feature::Glsl130},
    {NumberSuffix::LF, Scalar::F64, Feature::Double},       {NumberSuffix::HF, Scalar::F16, Feature::Float16},
    {NumberSuffix::L, Scalar::I64, Feature::Int64},         {NumberSuffix::UL, Scalar::U64, Feature::Int64},
    {NumberSuffix::S, Scalar::I16, Feature::Int16},         {NumberSuffix::US, Scalar::U16, Feature::Int16},
    {NumberSuffix::E2M1, Scalar::E2M1, Feature::FloatE2M1}, {NumberSuffix::E2M3, Scalar::E2M3, Feature::FloatE2M3},
    {NumberSuffix::E3M2, Scalar::E3M2, Feature::FloatE3M2}, {NumberSuffix::UE8M0, Scalar::UE8M0, Feature::FloatUE8M0},
};

// The conversions of GL_EXT_shader_explicit_arithmetic_types, which include all the others.
bool isWideningConversion(Scalar from, Scalar to) {
    if (isStorageFloat(to)) return to == Scalar::BF16 && isStorageFloat(from) && from != to;
    if (from == Scalar::Bool || to == Scalar::Bool || (isFloat(from) && !isFloat(to))) return false;
    if (getBitWidth(from) != getBitWidth(to)) return getBitWidth(from) < getBitWidth(to);
    return isFloat(to) || isSigned(from);
}

ConversionCost getScalarConversionCost(const Parser& p, Scalar from, Scalar to) {
    if (!isWideningConversion(from, to)) return kNoConversion;
    if (isStorageFloat(from)) return to == Scalar::F32 ? kPromotion : kConversion;
    const bool hasExplicitTypes = p.has(Feature::ExplicitArithmetic);
    if (!hasExplicitTypes) {
        const bool isIntToUint = from == Scalar::I32 && to == Scalar::U32;
        if (!p.has(isIntToUint ? Feature::ImplicitIntToUint : Feature::ImplicitConversions)) return kNoConversion;
    }
    if (to == Scalar::F64) {
        if (!isFloat(from)) return kIntegerToDouble;
        return from == Scalar::F32 || hasExplicitTypes ? kPromotion : kIntegerToDouble;
    }
    return to == Scalar::I32 ? kPromotion : kConversion;
}

// A parameter cannot declare an image format, so it accepts an image of any format.
bool differsOnlyInFormat(const TypeTable& types, Type from, Type to) {
    if (from.isArray() && to.isArray() && types.getElementCount(from) == types.getElementCount(to)) {
        return differsOnlyInFormat(types, types.getElementType(from), types.getElementType(to));
    }
    if (!from.isImage()) return false;
    ImageInfo info = from.getImageInfo();
    info.format = spv::ImageFormatUnknown;
    return Type::makeImage(info) == to;
}

}  // namespace

Expr* Parser::checkNumericLiteral(const sema::NumericLiteral& number, SourceLoc loc) {
    for (const LiteralKind& kind : kLiteralKinds) {
        if (kind.suffix != number.suffix || isFloat(kind.scalar) != number.isFloat) continue;
        require(kind.feature, loc, "this literal suffix");
        if (number.isFloat) {
            Expr* value = builder.at(loc).createNumber(kind.scalar, number.floatValue);
            if (state.usesDoubles && number.suffix == NumberSuffix::None) doubleLiterals.add(value, number.floatValue);
            return value;
        }
        if (getBitWidth(kind.scalar) < 64 && number.integerValue >> getBitWidth(kind.scalar) != 0) {
            diags.error(loc, "integer literal {} does not fit in {} bits", number.integerValue,
                        getBitWidth(kind.scalar));
        }
        return builder.at(loc).createInteger(static_cast<int64_t>(number.integerValue), kind.scalar);
    }
    const bool lacksDecimalPoint = !number.isFloat && number.suffix == NumberSuffix::F;
    diags.error(loc, "{}",
                lacksDecimalPoint ? "a floating-point literal requires a decimal point or an exponent"
                                  : "invalid suffix on numeric literal");
    return error(loc);
}

ConversionCost Parser::getConversionCost(Type from, Type to) {
    if (from.isExtended() && types.getExtendedInfo(from).capability == newspv::CapabilityLongVectorEXT) {
        const bool hasSameShape = from.isLongVector() && from.withScalar(to.getScalar()) == to;
        return hasSameShape ? getScalarConversionCost(*this, from.getScalar(), to.getScalar()) : kNoConversion;
    }
    if (!from.isNumeric()) return differsOnlyInFormat(types, from, to) ? 0 : kNoConversion;
    if (!to.isNumeric() || from.withScalar(to.getScalar()) != to) return kNoConversion;
    return getScalarConversionCost(*this, from.getScalar(), to.getScalar());
}

Expr* Parser::convert(Expr* value, Scalar to) {
    const std::optional<double> doubleValue = to == Scalar::F64 ? doubleLiterals.find(value) : std::nullopt;
    return doubleValue ? builder.createNumber(to, *doubleValue) : builder.convert(value, to);
}

Expr* Parser::convertImplicitly(Expr* value, Type to) {
    if (to.hasComponents()) return convert(value, to.getScalar());
    // SPIR-V cannot convert an image, so the callee is inlined and uses the argument as it is.
    unit->needsLegalization = true;
    return value;
}

std::optional<Scalar> Parser::getCommonScalar(Scalar left, Scalar right) {
    if (getScalarConversionCost(*this, left, right) != kNoConversion) return right;
    if (getScalarConversionCost(*this, right, left) != kNoConversion) return left;
    return {};
}

}  // namespace shadercook::glsl
