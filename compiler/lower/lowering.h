// The tree-to-IR lowering pass. Its methods are defined in the files of this directory.
#pragma once

#include <optional>

#include "ir/ir_builder.h"

namespace shadercook {

class Lowering : ir::IrBuilder {
public:
    struct Mirror {
        const Variable* output;
        const Variable* copy;
    };

    // If it adds to `mirrors`, its result must be discarded and lowering repeated.
    Lowering(ir::Module& module, List<Mirror>& mirrors);
    void run();

private:
    using Value = ir::Value;

    // A variable's address or, if it is never written, its value.
    struct Binding {
        Value value;
        bool isPointer = false;
    };

    struct Lvalue {
        Value pointer;
        Type type;  // The stored type, before any swizzle
        spv::StorageClass storage = spv::StorageClassFunction;
        QualifierFlags qualifiers{};
        uint32_t laneCount = 0;  // 0 without a swizzle
        Swizzle swizzle{};
        bool isInFlatArray = false;  // `type` is an inner dimension of a flattened array of resources.
    };

    struct OnceValue {
        Value value;
        Value region;
        uint32_t function = kUnset;
    };

    // A loop or switch, and whether any jump targets its end or its continuing region.
    struct JumpTarget {
        Value opener;
        bool isReached = false;
    };

    // lower.cpp
    bool isRetained(const Variable& global) const;
    void lowerSpecConstants();
    void lowerFunction(const Function& function);
    void lowerParameters(const Function& function);
    void initializeGlobals();
    void lowerEntry(const EntryPoint& entryPoint);
    Binding getBinding(const Variable& variable);
    bool isFlattened(const Variable& variable) const;
    Type getFlattenedType(const Variable& variable, Type stored);
    Value addGlobal(const Variable& variable);
    Value addVariable(const Variable* source, Type type);
    Value lowerSpecConstant(const Variable& variable);
    Type getParameterType(const Variable& parameter);
    bool isPassedByCopy(Type type) const;
    Type getVariableType(Type type);
    void recordDebugVariable(const Variable& variable, uint32_t argumentNumber = 0);

    // statements.cpp
    void lowerStatements(const Stmt* first);
    void lowerBlock(const Stmt* first);
    void lowerStatement(const Stmt& statement);
    void lowerDiscarded(const Expr* expr);
    void lowerDeclaration(const Stmt& statement);
    void lowerIf(const Stmt& statement);
    const Stmt* lowerIfChain(const Stmt* branch, uint32_t branchesLeft, Value& pending);
    void lowerLoop(const Stmt& statement);
    void lowerSwitch(const Stmt& statement);
    void emitTerminator(Opcode op, ir::Values operands);
    void emitJump(Opcode op, JumpTarget& target);
    void startRegion(Opcode marker);
    void finishConstruct(ir::OpenConstruct construct, bool isEndReached);

    // expressions.cpp
    Value lowerValue(const Expr* expr);
    Value lowerExpression(const Expr* expr);
    Value lowerValueAs(const Expr* expr, Type type);
    std::span<Value> lowerValues(Exprs exprs);
    Value emitOperation(Opcode op, const Expr* expr, std::span<Value> operands);
    Value emitSpecOperation(Opcode op, Type type, ir::Values operands);
    Value lowerInstruction(const Expr* expr);
    ir::Value lowerInlineInstruction(const Expr* expr);
    ir::Value emitNestedTerminator(Opcode op, std::span<ir::Value> operands);
    Value lowerExtract(const Expr* expr);
    Value lowerConditional(const Expr* expr);
    Value lowerOnce(const Expr* expr);
    Value lowerCall(const Expr* expr);
    Value lowerArgument(const Expr* expr, const Variable& parameter);
    Value lowerArrayLength(const Expr* expr);
    Value lowerConstant(ConstId id);
    Value convertLayout(Value operand, Type type);
    Type getCanonicalType(Type type) {
        return type.isNumeric() ? getCanonicalNumeric(type) : types_.getCanonicalType(type);
    }

    // lvalues.cpp
    bool isInMemory(const Expr* expr);
    Lvalue lowerLvalue(const Expr* expr);
    Lvalue beginAccessChain(const Expr* expr);
    void extendAccessChain(Lvalue& lvalue, const Expr* access);
    Value flattenIndex(Value outer, uint32_t length, Value inner);
    Value spillValue(Value operand);
    Value copyToLocal(Value operand);
    Value lowerAddress(const Expr* expr);
    Value emitLoad(const Lvalue& lvalue, const Expr* expr);
    void emitStore(const Lvalue& lvalue, Value operand);
    void emitSwizzledStore(const Lvalue& lvalue, Value operand);
    Value emitShuffle(const Expr* expr, Value vector, Swizzle swizzle);

    // qualifiers.cpp
    Value markNonUniform(Value operand);
    Value applyQualifiers(Value operand, QualifierFlags qualifiers);
    void recordPreciseValue(Value operand, QualifierFlags qualifiers);
    void propagatePrecise();
    void recordInvariance(const Variable& output);
    void recordFloatControls();

    // invert_y.cpp
    void invertPositionYBefore(Opcode op);

    // mesh_outputs.cpp
    std::optional<Lvalue> findMirror(Lvalue lvalue, bool isRead);

    Context& context_;
    const Program& program_;
    const bool optimizes_;  // Whether the optimizer was known to run before lowering started
    const bool hasDebugInfo_;
    List<Mirror>& mirrors_;
    std::span<Binding> bindings_;
    std::span<uint32_t> functionIndices_;
    std::span<OnceValue> onceValues_;
    List<Value> chain_;  // The operands of the access chains under construction, as a stack
    List<Value> preciseValues_;
    const Function* function_ = nullptr;
    JumpTarget* breakTarget_ = nullptr;
    JumpTarget* continueTarget_ = nullptr;
    bool isReachable_ = true;
    bool isInSpecConstant_ = false;
};

}  // namespace shadercook
