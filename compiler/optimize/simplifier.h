// An IR builder that constant-folds, simplifies and value-numbers each operation. No rewrite adds instructions, except
// to avoid copying an aggregate.
#pragma once

#include "ir/ir_builder.h"

namespace shadercook::optimize {

// Storage that is reused between jobs.
struct SimplifierTables {
    IndexSet index;  // Into `numbered`
    std::vector<ir::Value> numbered;
    std::vector<ir::Value> regions;  // The defining region of each numbered instruction
};

class Simplifier : public ir::IrBuilder {
public:
    using Value = ir::Value;
    using Values = ir::Values;
    using InstFlags = ir::InstFlags;

    // The first pass does not split aggregate loads, since most are copied whole or unused.
    Simplifier(ir::Module& module, SimplifierTables& tables, bool splitsLoads);
    void clearValueNumbers();
    void rollBack(const Checkpoint& mark);

    // Any operation but a load, a store or control flow. May reorder the operands.
    Value buildOperation(Opcode op, Type type, std::span<Value> operands, InstFlags flags = {});
    template <size_t N> Value buildOperation(Opcode op, Type type, const Value (&operands)[N], InstFlags flags = {}) {
        std::array<Value, N> copy = std::to_array(operands);
        return buildOperation(op, type, std::span(copy), flags);
    }

    // composites.cpp
    Value buildExtract(Value composite, uint32_t index, InstFlags flags = {});
    // If `elements` copy a global array of resources, returns the element at the dynamic `index`; otherwise none.
    Value selectResource(Values elements, Value index);
    Value buildInsert(Value part, Value composite, uint32_t index, InstFlags flags = {});
    Value buildConstruct(Type type, Values parts, InstFlags flags = {});
    Value buildRelayout(Value value, Type type);

    Value buildAccessChain(Value base, Values indices);
    // Whether the pointee is constant during an invocation.
    bool isReadOnly(Value pointer) const;
    Value loadReadOnly(Value pointer, InstFlags flags = {});
    // A pointer to the read-only memory from which `value` was loaded, or none.
    Value findOrigin(Value value);

    // A constant keeps its kNonUniform only on its way to a phi or a select, where it stops being uniform.
    Value stripConstantAnnotation(Value value) const {
        const bool isAnnotated = module_.getOpcode(value) == ir::kNonUniform && module_[value][0].isConstant();
        return isAnnotated ? module_[value][0] : value;
    }
    // Whether it provably has one value in all invocations. It inspects at most `depth` levels of operands.
    bool isDynamicallyUniform(Value value, uint32_t depth) const;
    uint32_t getConstantIndex(Value constant) const;  // Saturates.

    // Whether `value` is known to dominate the insertion point.
    bool isAvailable(Value value) const;
    Value numberValue(Opcode op, Type type, Values operands, InstFlags flags);

protected:
    bool isSpirvAtLeast(uint8_t minorVersion) const {
        return module_.context->options->target.spirvMinor >= minorVersion;
    }

private:
    // One component of a vector: a scalar, a component of another vector, or both.
    struct Lane {
        Value scalar;
        Value vector;
        uint32_t index = 0;
    };
    using Lanes = std::span<const Lane>;

    Value foldConstants(Opcode op, Type type, Values operands);

    // algebra.cpp
    Value simplify(Opcode op, Type type, std::span<Value> operands, InstFlags flags);
    Value simplifyUnary(Opcode op, Type type, Value operand, InstFlags flags);
    Value simplifyBinary(Opcode op, Type type, Value left, Value right, InstFlags flags);
    Value applyIdentity(Opcode op, Type type, Value left, Value right, InstFlags flags);
    Value reassociateConstants(Opcode op, Type type, Value left, Value right, InstFlags flags);
    Value simplifySelect(Type type, Values operands, InstFlags flags);
    Value stripSignCast(Value value) const;
    Value getSplatScalar(Value vector) const;

    // composites.cpp
    Value buildShuffle(Type type, Values operands, InstFlags flags);
    Value findExtractSource(Type type, Values parts);
    Lane getLane(Value vector, uint32_t index);
    Lane getScalarLane(Value scalar) const;
    Value tryBuildVector(Type type, Lanes lanes, InstFlags flags);
    Value tryBuildShuffle(Type type, Lanes lanes, InstFlags flags);
    Value tryBuildInsert(Type type, Lanes lanes, InstFlags flags);
    Value tryBuildConstruct(Type type, Lanes lanes, InstFlags flags);

    SimplifierTables& tables_;
    const bool splitsLoads_;
};

}  // namespace shadercook::optimize
