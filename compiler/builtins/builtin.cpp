#include "builtins/builtin.h"

#include "tree/node_traits.h"

namespace shadercook::builtins {
namespace {

Expr* expandWithSplats(const BuiltinCall& call) {
    OperandList operands;
    for (size_t i = 0; i < call.arguments.size(); ++i) {
        const Traits traits = call.signature.traits[i];
        const bool isSplat = traits.has(Trait::GenericScalar) && call[i]->type.isScalar() &&
                             (call.generic.isVector() || call.generic.isLongVector());
        operands.push(isSplat ? call.build.splat(call[i], call.generic) : call[i]);
    }
    return call.build.createInstruction(call.getOpcode(), call.result, operands);
}

Expr* expandScalarOrVector(const BuiltinCall& call) {
    const BuiltinLowering::Expansion expansion = call.row.lowering.expansion;
    return expansion != nullptr ? expansion(call) : expandWithSplats(call);
}

Expr* expandByColumns(const BuiltinCall& call) {
    Builder& build = call.build;
    const std::span<Expr*> matrices = call.context().arena.copy(call.arguments);
    for (size_t i = 0; i < matrices.size(); ++i) {
        if (call.signature.parameters[i].mode == ParameterMode::In) matrices[i] = build.evaluateOnce(matrices[i]);
    }
    const std::span<Expr*> columns = call.context().arena.copy(matrices);
    BuiltinCall column = call;
    column.arguments = columns;
    column.generic = call.generic.getColumnType();
    if (call.result.isMatrix()) column.result = call.result.getColumnType();

    OperandList results;
    for (uint32_t index = 0; index < call.generic.getColumnCount(); ++index) {
        for (size_t i = 0; i < matrices.size(); ++i) {
            if (matrices[i]->type.isMatrix()) columns[i] = build.extractElement(matrices[i], index);
        }
        Expr* result = expandScalarOrVector(column);
        if (result->isError()) return result;
        results.push(result);
    }
    return call.result.isVoid() ? build.createVoidSequence(results) : build.construct(call.result, results);
}

}  // namespace

bool BuiltinCall::requireFeature(Feature feature) const {
    if (!isGlsl() || features->isAllowedWithoutWarning(feature)) return true;
    return features->require(feature, context().diags, range, formatText("this use of '{}'", name));
}

Expr* BuiltinCall::reportError(SourceRange errorRange, std::string_view message) const {
    context().diags.error(errorRange, "'{}' {}", name, message);
    return build.createError();
}

Expr* expandBuiltinCall(const BuiltinCall& call) {
    const Prototype& prototype = call.row.prototype;
    const bool byColumns = call.generic.isMatrix() && prototype.shapes == Shapes::Componentwise;
    Expr* result = call.build.makeRvalue(byColumns ? expandByColumns(call) : expandScalarOrVector(call));
    if (prototype.result.traits.has(Trait::Highp)) return applyPrecision(result, ExprFlag::HighPrecision);
    return prototype.result.traits.has(Trait::FirstArgumentPrecision) ? applyPrecision(result, call[0]->flags) : result;
}

Expr* expandToInstruction(const BuiltinCall& call) {
    return call.build.createInstruction(call.getOpcode(), call.result, call.arguments);
}

Expr* expandToSideEffect(const BuiltinCall& call) {
    return call.build.createSideEffect(call.getOpcode(), call.result, call.arguments);
}

Expr* getBuiltInVariable(const BuiltinCall& call, spv::BuiltIn builtIn, Type type, spv::StorageClass storage) {
    for (Variable* variable : call.unit.globals) {
        if (variable->qualifiers.builtIn == builtIn && variable->storage == storage) {
            return call.build.reshape(call.build.createVariableRef(variable), type);
        }
    }
    Variable* variable = call.build.createVariable(call.context().names.intern(call.name), type, storage);
    variable->qualifiers.builtIn = builtIn;
    if (call.getOptions().stage == Stage::Fragment && type.hasIntegerComponents())
        variable->qualifiers.flags.add(Qualifier::Flat);
    call.unit.globals.push(call.context().arena, variable);
    return call.build.createVariableRef(variable);
}

Variable* getOrCreateGlobal(const BuiltinCall& call, spv::StorageClass storage, Type type, std::string_view name) {
    for (Variable* variable : call.unit.globals) {
        if (variable->storage == storage && variable->type == type) return variable;
    }
    Variable* variable = call.build.createVariable(call.context().names.intern(name), type, storage);
    variable->flags.add(VariableFlag::Internal);
    call.unit.globals.push(call.context().arena, variable);
    return variable;
}

Expr* expandInputRead(const BuiltinCall& call) {
    return getBuiltInVariable(call, static_cast<spv::BuiltIn>(call.data()), call.result);
}

Expr* buildPairInstruction(Builder& build, Opcode opcode, Type first, Type second, Operands operands) {
    const Type type = build.getContext().types.getPairStruct(first, second);
    return build.evaluateOnce(applyPrecision(build.createInstruction(opcode, type, operands), ExprFlag::HighPrecision));
}

Expr* applyPrecision(Expr* expr, ExprFlags flags) {
    if (!expr->isConstant()) setPrecision(expr, flags);
    return expr;
}

}  // namespace shadercook::builtins
