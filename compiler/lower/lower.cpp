// Lowers functions, variables and entry points.
#include "lower/lower.h"

#include "ir/stored_types.h"
#include "ir/verify.h"
#include "lower/lowering.h"
#include "support/stage_sets.h"

namespace shadercook {

using ir::Value;
using ir::ValueKind;

void lowerProgram(Context& context, const Program& program, ir::Module& module) {
    List<Lowering::Mirror> mirrors;
    for (size_t cached = kUnset;
         std::exchange(cached, mirrors.size()) != mirrors.size() && !context.diags.hasErrors();) {
        module.reset(context, program);
        module.needsLegalization = program.isSetInAnyUnit(&TranslationUnit::needsLegalization);
        module.exactFloats = context.options->hlsl.strictIeee;
        Lowering(module, mirrors).run();
    }
    ir::verifyAfter("lowering", module);
}

Lowering::Lowering(ir::Module& module, List<Mirror>& mirrors)
    : IrBuilder(module),
      context_(*module.context),
      program_(*module.program),
      optimizes_(context_.options->optimize || module.needsLegalization),
      hasDebugInfo_(context_.options->debugInfo == DebugInfo::Full),
      mirrors_(mirrors),
      bindings_(arena_.allocateArray<Binding>(context_.variableCount)),
      functionIndices_(arena_.allocateArray<uint32_t>(context_.functionCount)),
      onceValues_(arena_.allocateArray<OnceValue>(context_.onceCount)) {}

void Lowering::run() {
    if (hasDebugInfo_) module_.debugVariables = arena_.allocateArray<ir::DebugVariable>(context_.variableCount);
    lowerSpecConstants();
    for (const Function* function : program_.functions) lowerFunction(*function);
    for (const EntryPoint& entryPoint : program_.entryPoints) lowerEntry(entryPoint);
    for (const Variable* variable : program_.globals) {
        if (isRetained(*variable)) module_.retainedValues.push(arena_, getBinding(*variable).value);
    }
    propagatePrecise();
    recordFloatControls();
}

// Optimization keeps specialization constants and the stage interface, but removes unused resources.
bool Lowering::isRetained(const Variable& global) const {
    const bool isReferenced = static_cast<bool>(bindings_[global.id].value);
    const bool isVarying = global.storage == spv::StorageClassInput || global.storage == spv::StorageClassOutput;
    if ((isVarying && isReferenced) || global.qualifiers.specId != kUnset) return true;
    const Options& options = *context_.options;
    if (options.keepsResources && global.qualifiers.binding != kUnset) return true;
    return global.flags.has(VariableFlag::KeptIfUnused) &&
           (!options.optimize || global.storage == spv::StorageClassOutput || (isVarying && options.keepsInterface));
}

// Lowers them in declaration order, so that a long dependency chain needs no deep recursion.
void Lowering::lowerSpecConstants() {
    for (const Variable* variable : program_.globals) {
        if (variable->flags.has(VariableFlag::SpecConstant)) getBinding(*variable);
    }
    for (uint32_t index = 0; index < types_.getArrayCount(); ++index) {
        const Expr* length = types_.getArrayInfo(Type(TypeKind::Array, index)).specLength;
        if (length != nullptr) module_.specializedLengths.push(arena_, {length, lowerValue(length)});
    }
    for (const TranslationUnit* unit : program_.units) {
        for (const Expr* id : unit->annotationIds) {
            module_.specializedLengths.push(arena_,
                                            {id, id->isLvalue() ? getBinding(*id->variable).value : lowerValue(id)});
        }
    }
    for (const ExtendedInfo& type : types_.getExtendedShapes()) {
        for (const TypeOperand& operand : type.operands) {
            const Expr* constant = operand.specialized;
            if (constant != nullptr) module_.specializedLengths.push(arena_, {constant, lowerValue(constant)});
        }
    }
}

void Lowering::lowerFunction(const Function& function) {
    function_ = &function;
    functionIndices_[function.id] = static_cast<uint32_t>(module_.functions.size());
    const Type result = getVariableType(function.returnType);
    if (hasDebugInfo_) setScope(module_.addScope({.kind = ir::ScopeKind::Function, .function = &function}));
    beginFunction(&function, result);
    setLoc(function.loc);
    isReachable_ = true;
    lowerParameters(function);
    for (const EntryPoint& entryPoint : program_.entryPoints) {
        if (&program_.resolve(*entryPoint.function) == &function) initializeGlobals();
    }
    const bool isOneBlock =
        function.body != nullptr && function.body->kind == StmtKind::Block && function.body->next == nullptr;
    lowerStatements(isOneBlock ? function.body->body : function.body);
    if (isReachable_ && result.isVoid()) emitTerminator(spv::OpReturn, {});
    if (isReachable_) emitTerminator(spv::OpReturnValue, {Value::undefined(result)});
    endFunction();
}

void Lowering::recordDebugVariable(const Variable& variable, uint32_t argumentNumber) {
    if (hasDebugInfo_ && variable.name != Name::None)
        module_.debugVariables[variable.id] = {&variable, getScope(), argumentNumber};
}

void Lowering::lowerParameters(const Function& function) {
    uint32_t argumentNumber = 0;
    for (const Variable* parameter : function.parameters) {
        recordDebugVariable(*parameter, ++argumentNumber);
        const Type type = getParameterType(*parameter);
        const bool isPointer = type != getCanonicalType(parameter->type);
        bindings_[parameter->id] = {addInstruction(spv::OpFunctionParameter, type, {}), isPointer};
        if (parameter->mode == ParameterMode::In)
            recordPreciseValue(bindings_[parameter->id].value, parameter->qualifiers.flags);
    }
    for (const Variable* parameter : function.parameters) {
        Binding& binding = bindings_[parameter->id];
        if (binding.isPointer) continue;
        const Type type = module_.getType(binding.value);
        const bool mayBeIndexed = type.isAggregate() && types_.getProperties(type).has(TypeProperty::Array);

        if (!parameter->flags.has(VariableFlag::Written) && !mayBeIndexed && !hasDebugInfo_) continue;
        const Value copy = addVariable(parameter, type);
        addInstruction(ir::kDeclare, kVoid, {copy});
        addInstruction(spv::OpStore, kVoid, {copy, binding.value});
        binding = {copy, true};
    }
}

Type Lowering::getParameterType(const Variable& parameter) {
    const Type type = getCanonicalType(parameter.type);
    if (ir::isRayQuery(types_, type)) return types_.getPointer(type, spv::StorageClassFunction);
    if (parameter.mode != ParameterMode::In || isPassedByCopy(type))
        return types_.getPointer(getVariableType(type), spv::StorageClassFunction);
    // A pointer to the resource is legal without inlining.
    const bool isResource =
        type.isOpaque() || (type.isAggregate() && types_.getProperties(type).has(TypeProperty::Opaque));
    if (isResource && !optimizes_ && !parameter.flags.has(VariableFlag::Written)) {
        return types_.getPointer(type, spv::StorageClassUniformConstant);
    }
    return getVariableType(type);
}

// Whether an input argument is passed as a pointer to a copy. An array of addresses would need the decoration Aliased,
// which a value cannot have, and Mesa rejects an empty aggregate as a parameter.
bool Lowering::isPassedByCopy(Type type) const {
    return type.isAggregate() && (types_.stripArrays(type).isPointer() || types_.getScalarCount(type) == 0);
}

// The type of a variable, result or phi. Requests legalization if it contains handles.
Type Lowering::getVariableType(Type type) {
    type = getCanonicalType(type);
    if (!type.isNumeric() && types_.containsHandles(type) && !ir::isRayQuery(types_, type)) {
        module_.needsLegalization = true;
    }
    return type;
}

void Lowering::initializeGlobals() {
    for (const Variable* variable : program_.globals) {
        const Expr* initializer = variable->initializer;
        if (initializer == nullptr || initializer->isConstantOrSpec() || !isReachable_) continue;
        if (!variable->flags.has(VariableFlag::Used) && !initializer->hasEffects()) continue;
        setLoc(variable->loc);
        const Value pointer = getBinding(*variable).value;
        const PointerInfo target = module_.getPointerInfo(pointer);
        emitStore({pointer, target.pointee, target.storage, variable->qualifiers.flags}, lowerValue(initializer));
    }
}

void Lowering::lowerEntry(const EntryPoint& entryPoint) {
    ir::Entry entry{&entryPoint, functionIndices_[program_.resolve(*entryPoint.function).id]};
    for (const Variable* variable : entryPoint.interface) entry.interface.push(arena_, getBinding(*variable).value);
    if (kWorkgroupStages.has(entryPoint.stage)) {
        for (size_t axis = 0; axis < entry.workgroupSize.size(); ++axis) {
            const WorkgroupDimension& dimension = entryPoint.layout.workgroup[axis];
            entry.workgroupSize[axis] = dimension.specialized != nullptr
                                            ? lowerValue(dimension.specialized)
                                            : constants_.getSplat(kUint, dimension.size == kUnset ? 1 : dimension.size);
        }
    }
    module_.stages.add(entryPoint.stage);
    module_.entries.push(arena_, entry);
}

Lowering::Binding Lowering::getBinding(const Variable& declared) {
    const Variable& variable = program_.resolve(declared);
    Binding& binding = bindings_[variable.id];
    // The temporaries of a default argument or an initializer may be lowered in several functions.
    const bool isOfOtherFunction =
        binding.value.isLocal() && binding.value.index() < module_.functions.back().firstLocal;
    if (binding.value && !isOfOtherFunction) return binding;

    if (variable.flags.has(VariableFlag::SpecConstant)) {
        binding = {lowerSpecConstant(variable), false};
    } else if (variable.isGlobal()) {
        binding = {addGlobal(variable), true};
    } else if (variable.flags.has(VariableFlag::Const) && variable.initializer != nullptr &&
               variable.initializer->isConstantOrSpec()) {
        binding = {lowerValue(variable.initializer), false};
    } else {
        binding = {addVariable(&variable, variable.type), true};
    }
    return binding;
}

// Vulkan has no arrays of arrays of resources, so they are flattened in row-major order.
bool Lowering::isFlattened(const Variable& variable) const {
    return variable.type.isArray() && variable.qualifiers.binding != kUnset &&
           types_.getElementType(variable.type).isArray() && context_.options->target.api == Api::Vulkan;
}

Type Lowering::getFlattenedType(const Variable& variable, Type stored) {
    if (types_.getProperties(types_.replaceElement(stored, kInt)).has(TypeProperty::Specialized))
        context_.diags.error(variable.loc,
                             "multidimensional array of resources '{}' cannot have a specialization constant as a size",
                             context_.names[variable.name]);
    const uint32_t count = types_.getScalarCount(types_.replaceElement(stored, kInt));
    if (count > limits::kMaxArrayLength)
        throw LimitExceeded{"resources in one array", limits::kMaxArrayLength, variable.loc};
    return types_.getArray({types_.stripArrays(stored), count, count == 0 ? ArraySize::Runtime : ArraySize::Fixed});
}

Value Lowering::addGlobal(const Variable& variable) {
    const QualifierFlags qualifiers = variable.qualifiers.flags;
    ir::Global global{&variable, {}, variable.storage};
    global.type = ir::getStoredType(context_, variable.type, variable.storage, qualifiers.has(Qualifier::RowMajor));
    if (isFlattened(variable)) global.type = getFlattenedType(variable, global.type);
    if (variable.storage == spv::StorageClassOutput) recordInvariance(variable);
    module_.hasAccessQualifiers |= qualifiers.has(kAccessQualifiers);
    if (variable.storage == spv::StorageClassPrivate) getVariableType(global.type);
    if (variable.initializer != nullptr && variable.initializer->isConstantOrSpec()) {
        global.initializer = lowerValue(variable.initializer);
        if (global.initializer.isConstant() && module_.getType(global.initializer) != global.type) {
            global.initializer = constants_.convert(global.initializer.constant(), global.type);
        }
    }
    module_.globals.push_back(global);
    return {ValueKind::Global, static_cast<uint32_t>(module_.globals.size() - 1)};
}

Value Lowering::addVariable(const Variable* source, Type type) { return addLocal(source, getVariableType(type)); }

Value Lowering::lowerSpecConstant(const Variable& variable) {
    const Value initial = lowerValue(variable.initializer);
    if (variable.qualifiers.specId == kUnset) return initial;
    return module_.addSpec(spv::OpSpecConstant, getCanonicalType(variable.type), {initial}, &variable);
}

}  // namespace shadercook
