// The IR builder: appends instructions to a module and links the markers of its constructs, without simplifying.
#pragma once

#include "ir/module.h"

namespace shadercook::ir {

// An If, Loop or Switch that has no End yet.
struct OpenConstruct {
    Value opener;
    Value outerRegion;
};

class IrBuilder {
public:
    explicit IrBuilder(Module& module)
        : module_(module),
          arena_(module.context->arena),
          types_(module.context->types),
          constants_(module.context->constants) {}

    void setLoc(SourceLoc loc) { loc_ = loc; }
    SourceLoc getLoc() const { return loc_; }
    void setScope(ScopeId scope) { scope_ = scope; }
    ScopeId getScope() const { return scope_; }
    uint32_t size() const { return static_cast<uint32_t>(module_.insts.size()); }

    // The function takes the current debug scope.
    void beginFunction(const shadercook::Function* source, Type result);
    void endFunction();
    Value addLocal(const Variable* source, Type type);

    Value addInstruction(Opcode op, Type type, Values operands, InstFlags flags = {}) {
        return adoptInstruction(op, type, arena_.copy(operands), flags);
    }
    // Does not copy `operands`, which must be in the arena.
    Value adoptInstruction(Opcode op, Type type, std::span<Value> operands, InstFlags flags = {}) {
        module_.insts.push_back({op, flags, countOperands(operands), scope_, type, loc_, operands.data()});
        return Value::inst(size() - 1);
    }

    // Leaves an OpNop, so that no index changes.
    void eraseInstruction(Value inst) { module_.insts[inst.index()].op = spv::OpNop; }

    // `operands` are those from Inst::kSelector on.
    OpenConstruct openConstruct(Opcode op, ControlHint hint, Values operands, InstFlags flags = {});
    void addMarker(Opcode op);  // Of the innermost construct
    void closeConstruct(OpenConstruct construct);

    // The marker that began the current region; none at the top of a function.
    Value getRegion() const { return region_; }
    // Whether the instructions of `region`, in the current function, dominate the insertion point.
    bool isRegionOpen(Value region) const { return !region || !module_[region][Inst::kNextMarker]; }

    Value getIntConstant(uint32_t number);  // A 32-bit signed constant
    // A negative constant index may occur in unreachable code. The validator accepts it only as an unsigned constant.
    Value normalizeIndex(Value index);

    // A checkpoint for discarding the instructions and locals that are added after it.
    struct Checkpoint {
        uint32_t insts, locals, depth;
        Value region;
    };
    Checkpoint getCheckpoint() const { return {size(), static_cast<uint32_t>(module_.locals.size()), depth_, region_}; }
    void rollBack(const Checkpoint& mark);

protected:
    Module& module_;
    Arena& arena_;
    TypeTable& types_;
    ConstantPool& constants_;

private:
    SourceLoc loc_ = SourceLoc::None;
    ScopeId scope_ = kNoScope;
    Value region_;
    uint32_t depth_ = 0;
    std::array<Value, 32> smallIntegers_{};
};

}  // namespace shadercook::ir
