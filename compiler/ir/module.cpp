#include "ir/module.h"

#include <algorithm>

#include "ir/stored_types.h"
#include "support/hash.h"

namespace shadercook::ir {

uint32_t hashInstruction(Opcode op, Type type, Values operands) {
    uint32_t hash = mixHash(op, type.getBits());
    for (const Value operand : operands) hash = mixHash(hash, operand.bits());
    return hash;
}

bool matchesInstruction(const Inst& inst, Opcode op, Type type, Values operands) {
    return inst.op == op && inst.type == type && inst.count == operands.size() &&
           std::equal(operands.begin(), operands.end(), inst.args);
}

void Module::reset(Context& jobContext, const Program& jobProgram) {
    context = &jobContext;
    program = &jobProgram;
    clear();
    globals.clear();
    specs.clear();
    tableIndex.clear();
    specIndex.clear();
    scopes.assign(1, {});
    debugVariables = {};
    entries = {};
    retainedValues = {};
    specializedLengths = {};
    needsLegalization = exactFloats = hasFloatControls = hasNonUniform = hasAccessQualifiers = false;
    stages = {};
}

Type Module::getNonInstType(Value value) const {
    switch (value.kind()) {
    case ValueKind::Constant: return context->constants.getType(value.constant());
    case ValueKind::SpecConstant: return specs[value.index()].inst.type;
    case ValueKind::Undefined: return Type(static_cast<TypeKind>(value.index() & 15), value.index() >> 4);
    case ValueKind::Global:
    case ValueKind::Local: {
        const PointerInfo target = getPointerInfo(value);
        return context->types.getPointer(target.pointee, target.storage);
    }
    default: return kVoid;
    }
}

PointerInfo Module::getPointerInfo(Value pointer) const {
    if (pointer.isLocal()) return {locals[pointer.index()].type, spv::StorageClassFunction};
    if (pointer.isGlobal()) return {globals[pointer.index()].type, globals[pointer.index()].storage};
    PointerInfo target = context->types.getPointerInfo(getType(pointer));
    if (getOpcode(pointer) != spv::OpAccessChain)
        target.pointee = getStoredType(*context, target.pointee, target.storage);
    return target;
}

Value Module::getRoot(Value pointer) const {
    for (Opcode op; op = getOpcode(pointer), op == spv::OpAccessChain || isAnnotation(op);) {
        pointer = (*this)[pointer][0];
    }
    return pointer;
}

Value Module::stripAnnotations(Value value) const {
    while (isAnnotation(getOpcode(value))) value = (*this)[value][0];
    return value;
}

Value Module::getConstantTable(ConstId constant) {
    const Value initializer = constant;
    const uint32_t hash = mixHash(0, initializer.bits());
    uint32_t index = tableIndex.find(hash, [&](uint32_t index) { return globals[index].initializer == initializer; });
    if (index == IndexSet::kNotFound) {
        index = static_cast<uint32_t>(globals.size());
        globals.push_back({nullptr, getType(initializer), spv::StorageClassPrivate, initializer});
        tableIndex.insert(hash, index);
    }
    return {ValueKind::Global, index};
}

ScopeId Module::addScope(const Scope& scope) {
    if (scopes.size() > UINT16_MAX) return kNoScope;
    scopes.push_back(scope);
    return static_cast<ScopeId>(scopes.size() - 1);
}

Value Module::addSpec(Opcode op, Type type, Values operands, const Variable* source) {
    const uint32_t hash = mixHash(hashInstruction(op, type, operands), source != nullptr ? source->id : 0);
    uint32_t index = specIndex.find(hash, [&](uint32_t index) {
        return specs[index].source == source && matchesInstruction(specs[index].inst, op, type, operands);
    });
    if (index == IndexSet::kNotFound) {
        index = static_cast<uint32_t>(specs.size());
        const auto count = countOperands(operands);
        specs.push_back(
            {{op, {}, count, kNoScope, type, SourceLoc::None, context->arena.copy(operands).data()}, source});
        specIndex.insert(hash, index);
    }
    return {ValueKind::SpecConstant, index};
}

}  // namespace shadercook::ir
