// Expansions shared by the cross-vendor and the vendor-specific ray tracing built-ins.
#pragma once

#include "builtins/builtin.h"

namespace shadercook::builtins {

constexpr uint32_t kPayload = spv::StorageClassRayPayloadKHR;

// Returns a pointer to the variable with that location, in the storage class that is the lowering's `data`.
Expr* findVariableByLocation(const BuiltinCall& call, const Expr* location);
// Resolves the location in argument `locationIndex` to a variable, which becomes the operand after the first
// `leadingCount`.
Expr* expandWithPayloadVariable(const BuiltinCall& call, size_t leadingCount, size_t locationIndex);
// The same, where the last argument is the location and keeps its position.
Expr* expandPayloadCall(const BuiltinCall& call);
// Reads a property of a ray query or a hit object. A bool argument selects the committed intersection, and an array is
// returned through an `out` argument.
Expr* expandIntersectionQuery(const BuiltinCall& call);

// The signature of such a getter that returns an array of `Length` floats or float vectors.
template <const Type& Asked, uint32_t Size, uint32_t Length>
bool buildArrayQuerySignature(const SignatureRequest& request, Signature& signature) {
    signature.result = kVoid;
    signature.addParameter(Asked, ImageOperandRole::None, Trait::LValue);
    if (Asked == kRayQuery) signature.addParameter(kBool, ImageOperandRole::None, Trait::Const);
    signature.addParameter(request.context.types.getArray(Type::makeScalarOrVector(Scalar::F32, Size), Length),
                           ImageOperandRole::None, Trait::Out);
    return true;
}

// Makes the table entries for one GLSL extension's functions on hit objects and ray queries.
struct HitObjectBuiltinFactory {
    Feature feature;

    constexpr Builtin makeOperation(std::string_view name, const Prototype& prototype, BuiltinLowering lowering) const {
        return {name, "", prototype, lowering, feature, kTracingStages};
    }
    constexpr Builtin makeReorder(std::string_view name, const Prototype& prototype, BuiltinLowering lowering) const {
        return {name, "", prototype, lowering, feature, Stage::RayGeneration};
    }
    constexpr Builtin makeHitObjectGetter(std::string_view name, const Prototype& prototype,
                                          OpcodesByScalarClass opcode) const {
        return makeOperation(name, prototype, {expandIntersectionQuery, opcode});
    }
    constexpr Builtin makeRayQueryGetter(std::string_view name, const Prototype& prototype,
                                         OpcodesByScalarClass opcode) const {
        return {name, "", prototype, {expandIntersectionQuery, opcode}, feature};
    }
};

}  // namespace shadercook::builtins
