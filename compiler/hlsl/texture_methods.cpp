#include "hlsl/texture_methods.h"

#include "builtins/image_access.h"
#include "hlsl/calls.h"
#include "hlsl/lvalues.h"
#include "sema/builtin_resolution.h"

namespace shadercook::hlsl {
namespace {

using namespace builtins;

Expr* callBuiltinMethod(sema::Parser& parser, BuiltinTable methods, const sema::UnresolvedCall& call) {
    const std::string_view name = parser.getSpelling(call.name);
    for (const Builtin& method : methods) {
        const Builtin* row = &method;
        if (method.hlsl == name) return sema::callBuiltin(parser, nullptr, {&row, 1}, call);
    }
    TypoCorrector suggester(name);
    for (const Builtin& method : methods) suggester.addCandidate(method.hlsl);
    parser.diags.error(call.range, "'{}' has no method '{}'{}", parser.getTypeName(call.arguments[0]->type), name,
                       formatSuggestion(suggester));
    return parser.builder.createError();
}

Expr* writeTexel(Builder& build, ImageOperands operands, Expr* value) {
    operands[ImageOperandRole::Texel] =
        build.convert(value, ImageShape(operands[ImageOperandRole::Image]->type).getTexelType().getScalar());
    return buildImageAccess(build, kStore, operands);
}

}  // namespace

Expr* callTextureMethod(sema::Parser& parser, Expr* image, const sema::UnresolvedCall& call) {
    return callBuiltinMethod(parser, getTextureMethods(),
                             {call.name, call.range, prependArgument(parser.arena, image, call.arguments)});
}

Expr* readTexel(sema::Parser& parser, Expr* image, Expr* position, Expr* level, SourceRange range) {
    Builder& build = parser.builder;
    const ImageShape shape(image->type);
    if (shape.isCube() || shape.isSubpass() || (level != nullptr && !shape.hasMipLevels() && !shape.multisampled)) {
        parser.diags.error(range, "type '{}' does not support this subscript", parser.getTypeName(image->type));
        return build.createError();
    }
    position = parser.coerce(position, Type::makeScalarOrVector(Scalar::U32, shape.getCoordinateCount()),
                             "in a texel coordinate");
    level = level != nullptr ? parser.coerce(level, kUint, "in a mip level or sample index") : build.createUint(0);
    if (position->isError() || level->isError()) return build.createError();

    ImageOperands operands;
    operands[ImageOperandRole::Image] = image;
    operands[ImageOperandRole::Coordinate] = position;
    if (shape.multisampled || shape.hasMipLevels())
        operands[shape.multisampled ? ImageOperandRole::Sample : ImageOperandRole::Lod] = level;
    build.at(range);
    return shape.isStorage() ? buildTexelLValue(build, operands)
                             : build.reshape(buildImageAccess(build, kFetch, operands), shape.getElementType());
}

bool isTexelLValue(const Expr* lvalue) {
    ImageOperands unused;
    return findTexelOperands(lvalue, unused);
}

Expr* stabilizeTexelLValue(sema::Parser& parser, Expr* lvalue, List<Expr*>& steps) {
    Builder& build = parser.builder;
    const auto evaluateOnce = [&](Expr* value) { return build.stabilizeLvalue(build.evaluateOnce(value), steps); };
    ImageOperands operands;
    findTexelOperands(lvalue, operands);
    operands[ImageOperandRole::Image] = build.stabilizeLvalue(operands[ImageOperandRole::Image], steps);
    for (const ImageOperandRole role : {ImageOperandRole::Coordinate, ImageOperandRole::Sample}) {
        if (operands[role] != nullptr) operands[role] = evaluateOnce(operands[role]);
    }
    return replaceAccessRoot(build, lvalue, buildTexelLValue(build, operands), evaluateOnce);
}

Expr* storeTexel(sema::Parser& parser, Expr* lvalue, Expr* value) {
    Builder& build = parser.builder;
    List<Expr*> steps;
    lvalue = stabilizeTexelLValue(parser, lvalue, steps);
    ImageOperands operands;
    findTexelOperands(lvalue, operands);
    steps.push(parser.arena, value = build.evaluateOnce(value));

    Expr* texel = value;
    if (getAccessRoot(lvalue) != lvalue) {
        Expr* old = buildTexelLValue(build, operands);
        texel = build.createTemporary(old->type);
        steps.push(parser.arena, build.createAssign(texel, old));
        steps.push(parser.arena, build.createAssign(replaceAccessRoot(build, lvalue, texel), value));
    }
    steps.push(parser.arena, writeTexel(build, operands, texel));
    steps.push(parser.arena, value);
    return build.createSequence(steps.span());
}

Expr* callRayQueryMethod(sema::Parser& parser, Expr* query, uint32_t flags, const sema::UnresolvedCall& call) {
    constexpr size_t kFlagsIndex = 2;
    const std::span<Expr*> arguments = prependArgument(parser.arena, query, call.arguments);
    if (flags != 0 && arguments.size() > kFlagsIndex && parser.getSpelling(call.name) == "TraceRayInline") {
        Expr* rayFlags = parser.coerce(arguments[kFlagsIndex], kUint, "in an argument");
        if (rayFlags->isError()) return rayFlags;
        arguments[kFlagsIndex] = parser.builder.createBinary(BinaryOp::Or, rayFlags, parser.builder.createUint(flags));
    }
    return callBuiltinMethod(parser, getRayQueryMethods(), {call.name, call.range, arguments});
}

}  // namespace shadercook::hlsl
