#include "ir/dataflow.h"

namespace shadercook::ir {
namespace {

struct DataflowRules {
    bool isBackward = false;
    bool crossesCalls = true;
    bool followsAddresses = false;     // A load depends on the indices in its pointer.
    bool followsSharedMemory = false;  // Else only Function and Private variables carry a stored value to their loads.
    Traits barriers;                   // An instruction with one of these does not depend on its operands.
};

// The nodes are the instructions, then the locals, the globals and the functions' results.
class DataflowGraph {
public:
    DataflowGraph(const Module& module, const DataflowRules& rules)
        : module_(module),
          arena_(module.context->arena),
          rules_(rules),
          firstGlobal_(static_cast<uint32_t>(module.insts.size() + module.locals.size())),
          firstResult_(firstGlobal_ + static_cast<uint32_t>(module.globals.size())),
          successors_(arena_.allocateArray<const Successor*>(firstResult_ + module.functions.size())),
          isReached_(arena_.allocateArray<bool>(successors_.size())) {
        for (uint32_t function = 0; function < module.functions.size(); ++function) addFunctionEdges(function);
    }

    std::span<const bool> findReachable(Values roots) {
        for (const Value root : roots) markReached(getNode(root));
        while (!worklist_.empty()) {
            const Successor* successor = successors_[worklist_.back()];
            worklist_.pop();
            for (; successor != nullptr; successor = successor->next) markReached(successor->node);
        }
        return isReached_.first(module_.insts.size());
    }

private:
    struct Successor {
        uint32_t node;
        const Successor* next;
    };

    // kUnset for what is neither an instruction nor a variable.
    uint32_t getNode(Value value) const {
        if (value.isLocal()) return static_cast<uint32_t>(module_.insts.size()) + value.index();
        return value.isGlobal() ? firstGlobal_ + value.index() : value.isInst() ? value.index() : kUnset;
    }

    uint32_t getWrittenNode(Value pointer) const {
        const spv::StorageClass storage = module_.getPointerInfo(pointer).storage;
        const bool isPrivate = storage == spv::StorageClassFunction || storage == spv::StorageClassPrivate;
        return isPrivate || rules_.followsSharedMemory ? getNode(module_.getRoot(pointer)) : kUnset;
    }

    void addEdge(uint32_t source, uint32_t target) {
        if (source == kUnset || target == kUnset) return;
        if (rules_.isBackward) std::swap(source, target);
        successors_[source] = arena_.create<Successor>(target, successors_[source]);
    }

    void addFunctionEdges(uint32_t function) {
        const Function& code = module_.functions[function];
        for (uint32_t index = code.firstInst; index < code.endInst; ++index) {
            const Inst& inst = module_.insts[index];
            if (inst.op == spv::OpStore) {
                addEdge(getNode(inst[1]), getWrittenNode(inst[0]));
            } else if (inst.op == spv::OpReturnValue) {
                addEdge(getNode(inst[0]), firstResult_ + function);
            } else if (inst.op == spv::OpFunctionCall) {
                addCallEdges(index);
            } else if (inst.op == spv::OpLoad && !rules_.followsAddresses) {
                addEdge(getNode(module_.getRoot(inst[0])), index);
            } else if (!inst.type.isVoid() && !getOpcodeInfo(inst.op).traits.has(rules_.barriers)) {
                for (const Value operand : inst.operands()) addEdge(getNode(operand), index);
            }
        }
    }

    void addCallEdges(uint32_t index) {
        const Inst& call = module_.insts[index];
        const uint32_t callee = call[0].index();
        if (rules_.crossesCalls) addEdge(firstResult_ + callee, index);
        for (uint32_t operand = 1; operand < call.count; ++operand) {
            const uint32_t parameter = module_.functions[callee].firstInst + operand - 1;
            const uint32_t receiver = rules_.crossesCalls ? parameter : index;
            const Value argument = call[operand];
            addEdge(getNode(rules_.followsAddresses ? argument : module_.getRoot(argument)), receiver);
            if (module_.getType(argument).isPointer()) addEdge(receiver, getWrittenNode(argument));
        }
    }

    void markReached(uint32_t node) {
        if (node != kUnset && !std::exchange(isReached_[node], true)) worklist_.push(arena_, node);
    }

    const Module& module_;
    Arena& arena_;
    const DataflowRules rules_;
    const uint32_t firstGlobal_;
    const uint32_t firstResult_;
    const std::span<const Successor*> successors_;
    const std::span<bool> isReached_;
    List<uint32_t> worklist_;
};

}  // namespace

std::span<const bool> findContributors(const Module& module, Values roots, bool crossesCalls) {
    return DataflowGraph(module, {.isBackward = true, .crossesCalls = crossesCalls, .followsSharedMemory = true})
        .findReachable(roots);
}

std::span<const bool> findNonUniformValues(const Module& module) {
    List<Value> roots;
    for (uint32_t index = 0; index < module.insts.size(); ++index) {
        if (module.insts[index].op == kNonUniform) roots.push(module.context->arena, Value::inst(index));
    }
    return DataflowGraph(module, {.followsAddresses = true, .barriers = Trait::SubgroupUniform})
        .findReachable(roots.span());
}

}  // namespace shadercook::ir
