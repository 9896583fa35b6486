#include "sema/builtin_resolution.h"

#include <algorithm>

namespace shadercook::sema {
namespace {

using namespace builtins;

std::string quoteName(const Sema& sema, Name name) { return formatText("'{}'", sema.getSpelling(name)); }

// The storage-only extensions for 8- and 16-bit types do not allow arithmetic.
Feature getArithmeticFeature(Scalar scalar) {
    if (getBitWidth(scalar) >= 32) return Feature::Always;
    return scalar == Scalar::F16 ? Feature::Float16 : getBitWidth(scalar) == 16 ? Feature::Int16 : Feature::Int8;
}

bool hasSameRepresentation(Scalar from, Scalar to) {
    return isLiteral(from) ? isFloat(from) == isFloat(to) : getCanonicalScalar(from) == getCanonicalScalar(to);
}

// DXC considers a user's overloads only if no intrinsic of that name accepts the arguments.
bool prefersIntrinsics(const Sema& sema, const FeatureSet* features) {
    return features == nullptr && !sema.getOptions().hlsl.glslangConventions;
}

class BuiltinOverloadResolver {
public:
    BuiltinOverloadResolver(Sema& sema, const FeatureSet* features, const UnresolvedCall& call)
        : sema_(sema), features_(features), call_(call), arguments_(call.arguments) {}

    Expr* resolve(BuiltinRows rows, std::span<const OverloadCandidate> userOverloads) {
        for (const Builtin* row : rows) {
            if (Expr* result = tryExactMatch(*row)) return result;
        }
        return resolveWithConversions(rows, userOverloads);
    }

private:
    // Returns null unless the argument types equal the row's parameter types.
    Expr* tryExactMatch(const Builtin& row) {
        const uint32_t arities = row.prototype.signatureBuilder != nullptr ? UINT32_MAX : row.prototype.arityMask;
        if (arguments_.size() > Signature::kCapacity || (arities >> arguments_.size() & 1) == 0 || !isAvailable(row))
            return nullptr;
        Signature signature;
        if (!deduceSignature(sema_, features_, row, arguments_, signature) ||
            !signature.acceptsArgumentCount(arguments_.size()))
            return nullptr;
        for (size_t i = 0; i < arguments_.size(); ++i) {
            if (arguments_[i]->type != signature.parameters[i].type) return nullptr;
        }
        return buildCall(row, signature);
    }

    Expr* resolveWithConversions(BuiltinRows rows, std::span<const OverloadCandidate> userOverloads) {
        List<OverloadCandidate> candidates;
        List<OverloadCandidate> unavailable;
        for (const Builtin* row : rows) addCandidate(isAvailable(*row) ? candidates : unavailable, *row);
        if (!userOverloads.empty() && prefersIntrinsics(sema_, features_)) {
            const OverloadCandidate* intrinsic = sema_.findBestCandidate(candidates.span(), arguments_);
            if (intrinsic != nullptr && acceptsBitWidth(*intrinsic)) {
                userOverloads = {};
            } else if (intrinsic != nullptr) {
                candidates = {};
            }
        }
        for (const OverloadCandidate& overload : userOverloads) candidates.push(sema_.arena, overload);
        // An unavailable row is selected only to diagnose the version or extension that it requires.
        const OverloadCandidate* best = sema_.findBestCandidate(candidates.span(), arguments_);
        if (best == nullptr) best = sema_.findBestCandidate(unavailable.span(), arguments_);
        if (best == nullptr) return sema_.reportNoMatch(call_, (candidates.empty() ? unavailable : candidates).span());
        if (best->function != nullptr) return sema_.callFunction(call_, *best);

        const Builtin& row = *static_cast<const Builtin*>(best->data);
        Signature signature;
        deduceSignature(sema_, features_, row, arguments_, signature);
        return buildCall(row, signature);
    }

    // False for a call such as asuint(double), which converts but is an error.
    bool acceptsBitWidth(const OverloadCandidate& candidate) const {
        const Traits traits = static_cast<const Builtin*>(candidate.data)->prototype.parameters[0].traits;
        return !traits.has(Trait::Exact) ||
               hasSameRepresentation(arguments_[0]->type.getScalar(), candidate.parameters[0].type.getScalar());
    }

    bool isAvailable(const Builtin& row) const {
        if (row.feature == Feature::LongVector) return !arguments_.empty() && arguments_[0]->type.isLongVector();
        return features_ == nullptr || features_->has(row.feature);
    }

    void addCandidate(List<OverloadCandidate>& candidates, const Builtin& row) {
        Signature signature;
        if (!deduceSignature(sema_, features_, row, arguments_, signature)) return;
        const size_t count =
            signature.acceptsArgumentCount(arguments_.size()) ? arguments_.size() : signature.parameterCount;
        const auto parameters = sema_.arena.copy(std::span(signature.parameters).first(count));
        candidates.push(sema_.arena, {parameters, signature.result, 0, nullptr, &row});
    }

    bool requireFeature(Feature feature) const {
        return features_ == nullptr || features_->isAllowedWithoutWarning(feature) ||
               features_->require(feature, sema_.diags, call_.range, quoteName(sema_, call_.name));
    }

    void requireStage(Stages stages) const {
        if (!stages.has(sema_.getOptions().stage))
            sema_.requireStage(stages, call_.range, quoteName(sema_, call_.name));
    }

    bool checkArgument(size_t index, const Signature& signature) const {
        Expr* argument = arguments_[index];
        const Traits traits = signature.traits[index];
        if (traits.has(Trait::Const) && !argument->isConstantOrSpec()) {
            sema_.diags.error(argument->range, "argument {} of '{}' must be a constant expression", index + 1,
                              sema_.getSpelling(call_.name));
            return false;
        }
        if (traits.has(Trait::Exact) &&
            !hasSameRepresentation(argument->type.getScalar(), signature.genericType.getScalar())) {
            sema_.diags.error(argument->range, "'{}' cannot reinterpret '{}': expected {}-bit components",
                              sema_.getSpelling(call_.name), sema_.getTypeName(argument->type),
                              getBitWidth(signature.genericType.getScalar()));
            return false;
        }
        return !traits.has(Trait::Ref) || sema_.requireWritable(argument);
    }

    Expr* buildCall(const Builtin& row, const Signature& signature) {
        Builder& builder = sema_.builder.at(call_.range);
        if (!requireFeature(row.feature) || !requireFeature(signature.feature)) return builder.createError();
        if (row.feature == Feature::Always && !requireFeature(getArithmeticFeature(signature.genericType.getScalar())))
            return builder.createError();
        requireStage(row.stages);
        bool hasEffects = false;
        for (size_t i = 0; i < arguments_.size(); ++i) {
            if (!checkArgument(i, signature)) return builder.createError();
            hasEffects = hasEffects || arguments_[i]->hasEffects();
        }

        const auto stageCheck = [this](Stages stages) { requireStage(stages); };
        const auto share = [this](const Expr* value) { return sema_.internSpecConstant(value); };
        const BuiltinExpansionContext expansionContext{
            builder, *sema_.unit, sema_.getCurrentFunction(), features_, sema_.rules.discard, stageCheck, share};
        const auto expandCall = [&](Exprs arguments) {
            return expandBuiltinCall({expansionContext, row, signature, features_ != nullptr ? row.glsl : row.hlsl,
                                      call_.range, signature.result, signature.genericType, arguments});
        };
        return sema_.bindArguments(
            call_, {signature.parameters.data(), arguments_.size()}, expandCall,
            signature.genericType.isLongVector() || (hasEffects && row.lowering.expansion != nullptr));
    }

    Sema& sema_;
    const FeatureSet* features_;
    const UnresolvedCall& call_;
    Exprs arguments_;
};

}  // namespace

Expr* callBuiltin(Sema& sema, const FeatureSet* features, BuiltinRows rows, const UnresolvedCall& call,
                  std::span<const OverloadCandidate> userOverloads) {
    if (std::ranges::any_of(call.arguments, &Expr::isError)) return sema.builder.at(call.range).createError();
    for (const OverloadCandidate& overload : userOverloads) {
        if (!prefersIntrinsics(sema, features) && overload.matchesExactly(call.arguments))
            return sema.callFunction(call, overload);
    }
    return BuiltinOverloadResolver(sema, features, call).resolve(rows, userOverloads);
}

}  // namespace shadercook::sema
