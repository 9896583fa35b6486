// Carries qualifiers from declarations to the instructions that they affect: NonUniform, memory qualifiers on handles
// and pointers, `precise`, `invariant` and float controls.
#include <algorithm>

#include "ir/dataflow.h"
#include "lower/lowering.h"

namespace shadercook {

using ir::Value;

namespace {

constexpr auto kFastMathDefault = static_cast<spv::ExecutionMode>(6028);

}  // namespace

Value Lowering::markNonUniform(Value operand) {
    module_.hasNonUniform = true;
    return addInstruction(ir::kNonUniform, module_.getType(operand), {operand});
}

// For a value that is read from a variable, member or function result that has `qualifiers`.
Value Lowering::applyQualifiers(Value operand, QualifierFlags qualifiers) {
    if (qualifiers.has(kAccessQualifiers)) {
        const Type type = module_.getType(operand);
        if (type.isPointer() || type.isImage()) {
            module_.hasAccessQualifiers = true;
            // The writer decorates the global, which it can see only after inlining.
            module_.needsLegalization |= types_.containsHandles(type);
            operand = addInstruction(ir::kQualified, type,
                                     {operand, Value::literal((qualifiers & kAccessQualifiers).getBits())});
        } else if (type.isStruct() && types_.containsHandles(type)) {
            // An HLSL buffer is a struct of pointers to its data and its counter.
            const std::span<Value> members = arena_.allocateArray<Value>(types_.getElementCount(type));
            for (uint32_t index = 0; index < members.size(); ++index) {
                const Value member = addInstruction(spv::OpCompositeExtract, types_.getElementType(type, index),
                                                    {operand, Value::literal(index)});
                members[index] = applyQualifiers(member, qualifiers & kAccessQualifiers);
            }
            operand = adoptInstruction(spv::OpCompositeConstruct, type, members);
        }
    }
    return qualifiers.has(Qualifier::NonUniform) ? markNonUniform(operand) : operand;
}

// For a value that is written to a variable, member, parameter or function result that has `qualifiers`.
void Lowering::recordPreciseValue(Value operand, QualifierFlags qualifiers) {
    if (qualifiers.has(Qualifier::Precise)) preciseValues_.push(arena_, operand);
}

void Lowering::propagatePrecise() {
    if (preciseValues_.empty()) return;
    const std::span<const bool> isPrecise = ir::findContributors(
        module_, preciseValues_.span(), !program_.isSetInAnyUnit(&TranslationUnit::preciseIsPerFunction));
    for (size_t index = 0; index < isPrecise.size(); ++index) {
        if (isPrecise[index]) module_.insts[index].flags.add(ir::InstFlag::Precise);
    }
}

// An invariant output must be computed alike in every module, whatever else the module computes.
void Lowering::recordInvariance(const Variable& output) {
    const auto isInvariant = [](const auto& declared) { return declared.qualifiers.flags.has(Qualifier::Invariant); };
    const StructInfo* const block = types_.getBlockInfo(output.type);
    module_.exactFloats |=
        isInvariant(output) || (block != nullptr && std::ranges::any_of(block->members, isInvariant));
}

void Lowering::recordFloatControls() {
    const auto recordMode = [&](spv::ExecutionMode mode) {
        const bool changesResults =
            mode == spv::ExecutionModeDenormFlushToZero || mode == spv::ExecutionModeRoundingModeRTZ;
        module_.hasFloatControls |= changesResults;
        module_.exactFloats |= mode == kFastMathDefault ||
                               (mode >= spv::ExecutionModeDenormPreserve && mode <= spv::ExecutionModeRoundingModeRTZ);
    };
    for (const EntryPoint& entryPoint : program_.entryPoints) {
        for (const ExecutionMode& mode : entryPoint.layout.modes) recordMode(mode.mode);
    }
    for (const TranslationUnit* unit : program_.units) {
        for (const Annotation& mode : unit->inlineModes) recordMode(static_cast<spv::ExecutionMode>(mode.number));
    }
}

}  // namespace shadercook
