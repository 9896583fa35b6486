// Deduces a built-in's generic type T from the arguments of a call.
#include <algorithm>

#include "sema/builtin_resolution.h"

namespace shadercook::sema {
namespace {

using namespace builtins;

constexpr Traits kNotConverted{Trait::Ref, Trait::LValue, Trait::Exact};

// In order of preference, for arguments whose scalar kind the row does not accept.
constexpr Scalar kFallbackScalars[] = {Scalar::F32,   Scalar::I32,  Scalar::U32,  Scalar::F64,  Scalar::I64,
                                       Scalar::U64,   Scalar::F16,  Scalar::I16,  Scalar::U16,  Scalar::I8,
                                       Scalar::U8,    Scalar::Bool, Scalar::BF16, Scalar::E5M2, Scalar::E4M3,
                                       Scalar::UE8M0, Scalar::E3M2, Scalar::E2M3, Scalar::E2M1};

Scalar getConcreteScalar(Scalar scalar) { return isLiteral(scalar) ? getCanonicalScalar(scalar) : scalar; }

class GenericTypeDeduction {
public:
    GenericTypeDeduction(Sema& sema, const FeatureSet* features, const Prototype& prototype, Exprs arguments)
        : sema_(sema),
          features_(features),
          prototype_(prototype),
          arguments_(arguments.first(std::min<size_t>(arguments.size(), prototype.parameterCount))) {}

    Type deduceGenericType() const { return deduceShape().withScalar(deduceScalar()); }

    // The closest shape that the row accepts.
    Type getNearestAllowedShape(Type shape) const {
        const Scalar scalar = shape.getScalar();
        const bool isHlsl = features_ == nullptr;
        const Type flat = shape.isMatrix() ? Type::makeVector(scalar, std::min(shape.getComponentCount(), 4U)) : shape;
        switch (prototype_.shapes) {
        case Shapes::Componentwise:
        case Shapes::WholeMatrix: return isHlsl ? shape : flat;
        case Shapes::ScalarOrVector: return flat;
        case Shapes::Vector: return flat.isVector() || flat.isLongVector() ? flat : Type::makeVector(scalar, 2);
        case Shapes::Matrix:
        case Shapes::Square: break;
        }
        if (!shape.isMatrix()) {
            const bool isOneLine = isHlsl && (prototype_.shapes == Shapes::Matrix || shape.getRowCount() == 1);
            return isOneLine ? Type::makeMatrix(scalar, 1, shape.getRowCount()) : Type::makeMatrix(scalar, 2, 2);
        }
        const uint32_t dimension = std::min(shape.getColumnCount(), shape.getRowCount());
        return prototype_.shapes == Shapes::Square ? Type::makeMatrix(scalar, dimension, dimension) : shape;
    }

private:
    // Visits the numeric inputs whose pattern has the trait.
    template <class Visit> void forEachInput(Trait trait, Visit visit) const {
        for (size_t i = 0; i < arguments_.size(); ++i) {
            const Traits traits = prototype_.parameters[i].traits;
            const Type type = arguments_[i]->type;
            const bool isDeducible =
                type.isNumeric() || (type.isLongVector() && features_ != nullptr && !traits.has(Trait::Ref));
            if (traits.has(trait) && !traits.has(Trait::Out) && isDeducible) visit(type, traits);
        }
    }

    // The smallest argument shape; a single component matches any shape.
    Type deduceShape() const {
        Type smallest = kFloat;
        forEachInput(Trait::GenericShape, [&](Type type, Traits) {
            if (smallest.getComponentCount() == 1) {
                if (!type.isScalar()) smallest = type;
            } else if (smallest.isMatrix() && type.isMatrix() && type.getComponentCount() > 1) {
                smallest =
                    Type::makeMatrix(type.getScalar(), std::min(smallest.getColumnCount(), type.getColumnCount()),
                                     std::min(smallest.getRowCount(), type.getRowCount()));
            } else if (type.getComponentCount() > 1 && type.getComponentCount() < smallest.getComponentCount()) {
                smallest = type;
            }
        });
        return getNearestAllowedShape(smallest);
    }

    bool isAllowedScalar(Scalar scalar) const {
        if (!prototype_.scalars.has(getCanonicalScalar(scalar))) return false;
        return features_ == nullptr || !isInteger(scalar) || features_->has(Feature::Glsl130) ||
               prototype_.shapes == Shapes::Vector;
    }

    Scalar deduceScalar() const {
        std::optional<Scalar> common;
        bool isFixed = false;
        bool isMixed = false;
        forEachInput(Trait::GenericScalar, [&](Type type, Traits traits) {
            if (isFixed || common == type.getScalar()) return;
            isMixed = common.has_value();
            isFixed = traits.has(kNotConverted);
            common =
                isMixed && features_ == nullptr ? sema_.getCommonScalar(*common, type.getScalar()) : type.getScalar();
        });
        if (common == Scalar::LiteralInt)
            common = isFixed && isAllowedScalar(Scalar::I16) ? Scalar::I16 : deduceLiteralScalar();
        if (common && isAllowedScalar(*common) && (!isMixed || features_ == nullptr)) return getConcreteScalar(*common);
        return findCheapestScalar();
    }

    // The first of int, uint and int64_t that can represent every integer literal.
    Scalar deduceLiteralScalar() const {
        int64_t lowest = 0;
        int64_t highest = 0;
        for (const Expr* argument : arguments_) {
            if (!argument->isConstant() || argument->type != Type(Scalar::LiteralInt)) continue;
            lowest = std::min(lowest, sema_.constants.getInteger(argument->constant));
            highest = std::max(highest, sema_.constants.getInteger(argument->constant));
        }
        if (lowest >= INT32_MIN && highest <= INT32_MAX) return Scalar::I32;
        return lowest == 0 && highest <= UINT32_MAX ? Scalar::U32 : Scalar::I64;
    }

    // HLSL selects the first kind that the row accepts; GLSL the one with the lowest conversion cost.
    Scalar findCheapestScalar() const {
        std::optional<Scalar> best;
        ConversionCost bestCost = kNoConversion;
        for (const Scalar scalar : kFallbackScalars) {
            if (!isAllowedScalar(scalar)) continue;
            if (features_ == nullptr) return scalar;
            ConversionCost total = 0;
            forEachInput(Trait::GenericScalar, [&](Type type, Traits) {
                const ConversionCost cost =
                    type.getScalar() == scalar ? 0 : sema_.getConversionCost(type.getScalar(), scalar);
                total = std::max({total, cost, total + cost});
            });
            if (best && total >= bestCost) continue;
            best = scalar;
            bestCost = total;
        }
        return best.value_or(Scalar::I32);
    }

    Sema& sema_;
    const FeatureSet* features_;
    const Prototype& prototype_;
    Exprs arguments_;
};

Type getConcreteType(const Expr* argument) {
    const Type type = argument->type;
    return type.isNumeric() ? type.withScalar(getConcreteScalar(type.getScalar())) : type;
}

}  // namespace

bool deduceSignature(Sema& sema, const FeatureSet* features, const Builtin& row, Exprs arguments,
                     Signature& signature) {
    const Prototype& prototype = row.prototype;
    if (prototype.signatureBuilder != nullptr) {
        return !arguments.empty() && prototype.signatureBuilder({row, arguments, sema.context, features}, signature);
    }

    const GenericTypeDeduction deduction(sema, features, prototype, arguments);
    signature.genericType = deduction.deduceGenericType();
    signature.arityMask = prototype.arityMask;
    signature.result = prototype.result.substitute(signature.genericType);
    for (size_t i = 0; i < prototype.parameterCount; ++i) {
        const TypePattern pattern = prototype.parameters[i];
        Type type = pattern.substitute(signature.genericType);
        if (i < arguments.size() && pattern.traits.has(Trait::Any)) {
            type = getConcreteType(arguments[i]);
        } else if (i < arguments.size() && pattern.traits.has(Trait::ArgumentShape) && arguments[i]->type.isNumeric()) {
            type = deduction.getNearestAllowedShape(arguments[i]->type).withScalar(type.getScalar());
        }
        signature.addParameter(type, ImageOperandRole::None, pattern.traits);
    }
    while (signature.parameterCount < std::min(arguments.size(), Signature::kCapacity) &&
           (prototype.arityMask >> (signature.parameterCount + 1) & 1) != 0) {
        signature.addParameter(getConcreteType(arguments[signature.parameterCount]));
    }
    return true;
}

}  // namespace shadercook::sema
