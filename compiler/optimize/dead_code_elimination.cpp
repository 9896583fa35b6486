#include "optimize/dead_code_elimination.h"

#include <algorithm>

namespace shadercook::optimize {

using ir::Inst;
using ir::Value;

namespace {

// Whether only this module's loads of `variable` can observe a store to it.
bool isModulePrivate(const ir::Module& module, Value variable) {
    if (!variable.isGlobal()) return variable.isLocal();
    const ir::Global& global = module.globals[variable.index()];
    if (global.storage != spv::StorageClassWorkgroup) return global.storage == spv::StorageClassPrivate;
    return !global.type.isStruct() || !module.context->types.getStructInfo(global.type).isBlock;  // Blocks alias.
}

}  // namespace

void DeadCodeEliminator::run(ir::Module& module) {
    module_ = &module;
    nodes_.assign(module.insts.size() + module.locals.size() + module.globals.size(), {});
    functions_.assign(module.functions.size(), kUnset);
    worklist_.clear();
    for (const ir::Entry& entry : module.entries) functions_[entry.function] = 0;
    for (size_t index = functions_.size(); index-- > 0;) {
        if (functions_[index] == kUnset) continue;
        findRoots(module.functions[index]);
        propagateLiveness();
    }
    compact();
}

uint32_t DeadCodeEliminator::getNode(Value value) const {
    const auto firstLocal = static_cast<uint32_t>(module_->insts.size());
    if (value.isInst()) return value.index();
    if (value.isLocal()) return firstLocal + value.index();
    return value.isGlobal() ? firstLocal + static_cast<uint32_t>(module_->locals.size()) + value.index() : kUnset;
}

void DeadCodeEliminator::addDependent(uint32_t node, uint32_t dependent) {
    const bool isGlobal = node >= module_->insts.size() + module_->locals.size();
    if (isGlobal && nodes_[node].uses != 0) return markLive(dependent);
    nodes_[dependent].nextDependent = std::exchange(nodes_[node].firstDependent, dependent);
}

// Workgroup memory is implicitly coherent, so a loop that rereads one address of it may be waiting for another
// invocation.
bool DeadCodeEliminator::isPollingLoad(uint32_t index) const {
    const Value pointer = module_->insts[index][0];
    uint32_t loop = nodes_[index].parent;
    if (loop == kUnset || module_->getPointerInfo(pointer).storage != spv::StorageClassWorkgroup) return false;
    while (loop != kUnset && module_->insts[loop].op != ir::kLoop) loop = nodes_[loop].parent;
    if (loop == kUnset) return false;
    const auto isInvariant = [&](Value value) { return !value.isInst() || value.index() < loop; };
    return isInvariant(pointer) || (module_->getOpcode(pointer) == spv::OpAccessChain &&
                                    std::ranges::all_of((*module_)[pointer].operands(), isInvariant));
}

void DeadCodeEliminator::findRoots(const ir::Function& function) {
    uint32_t parent = kUnset;
    for (uint32_t index = function.firstInst; index < function.endInst; ++index) {
        const Inst& inst = module_->insts[index];
        nodes_[index].parent = parent;
        if (ir::opensConstruct(inst.op)) {
            parent = index;
        } else if (inst.op == ir::kEnd) {
            parent = nodes_[parent].parent;
        } else if (ir::isJump(inst.op)) {
            addDependent(inst.getConstruct(), index);
        } else if (inst.op == spv::OpStore) {
            const Value root = module_->getRoot(inst[0]);
            isModulePrivate(*module_, root) ? addDependent(getNode(root), index) : markLive(index);
        } else if (ir::getOpcodeInfo(inst.op).effects.kind >= ir::EffectClass::SideEffect) {
            const bool isLiveWithParent = ir::isMarker(inst.op) || inst.op == ir::kDeclare ||
                                          inst.op == ir::kDebugValue || inst.op == spv::OpUnreachable;
            // Debug values keep their operands alive only if optimization was not requested.
            if (!isLiveWithParent || (inst.op == ir::kDebugValue && !module_->context->options->optimize))
                markLive(index);
        } else if (inst.flags.has(ir::InstFlag::Volatile) || (inst.op == spv::OpLoad && isPollingLoad(index))) {
            markLive(index);
        }
    }
}

void DeadCodeEliminator::propagateLiveness() {
    while (!worklist_.empty()) {
        const uint32_t node = worklist_.back();
        worklist_.pop_back();
        for (uint32_t dependent = nodes_[node].firstDependent; dependent != kUnset;
             dependent = nodes_[dependent].nextDependent)
            markLive(dependent);
        if (node >= module_->insts.size()) continue;
        if (nodes_[node].parent != kUnset) markLive(nodes_[node].parent);
        const Inst& inst = module_->insts[node];
        if (ir::referencesFunction(inst.op)) functions_[inst[0].index()] = 0;
        for (Value& operand : inst.operands().subspan(ir::opensConstruct(inst.op) ? Inst::kSelector : 0)) {
            while (module_->getOpcode(operand) == spv::OpCopyObject) operand = (*module_)[operand][0];
            if (const uint32_t used = getNode(operand); used != kUnset) markLive(used);
        }
    }
}

// Combines nested extracts into one with several indices.
void DeadCodeEliminator::fuseExtracts(Inst& outer) {
    if (module_->getOpcode(outer[0]) != spv::OpCompositeExtract || nodes_[outer[0].index()].uses != 1) return;
    const Inst& inner = (*module_)[outer[0]];
    nodes_[outer[0].index()].uses = 0;
    const std::span<Value> operands = module_->context->arena.allocateArray<Value>(inner.count + outer.count - 1);
    std::copy(outer.args + 1, outer.args + outer.count, std::copy_n(inner.args, inner.count, operands.begin()));
    outer.args = operands.data();
    outer.count = ir::countOperands(operands);
}

bool DeadCodeEliminator::isRetained(uint32_t index) {
    const Inst& inst = module_->insts[index];
    const Node& node = nodes_[index];
    if (node.uses != 0) return true;
    if (node.parent != kUnset && nodes_[node.parent].uses == 0) return false;
    if (inst.op == ir::kDeclare) return nodes_[getNode(inst[0])].uses != 0;
    return ir::isMarker(inst.op) || inst.op == spv::OpUnreachable || inst.op == ir::kDebugValue;
}

// Removing the DebugValue instead would leave a debugger showing the previous value.
void DeadCodeEliminator::undefineIfDead(Value& reported) {
    while (module_->getOpcode(reported) == spv::OpCopyObject) reported = (*module_)[reported][0];
    if (reported.isInst() && nodes_[reported.index()].uses == 0)
        reported = Value::undefined(module_->getType(reported));
}

void DeadCodeEliminator::compact() {
    ir::Module& module = *module_;
    for (uint32_t index = 0; index < module.insts.size(); ++index) {
        if (module.insts[index].op == spv::OpCompositeExtract && nodes_[index].uses != 0)
            fuseExtracts(module.insts[index]);
    }
    for (uint32_t index = 0; !module.debugVariables.empty() && index < module.insts.size(); ++index) {
        if (module.insts[index].op == ir::kDebugValue) undefineIfDead(module.insts[index][0]);
    }
    const auto firstLocal = static_cast<uint32_t>(module.insts.size());
    ir::Function next;  // The compacted range of the next function
    uint32_t functionCount = 0;
    for (uint32_t index = 0; index < functions_.size(); ++index) {
        if (functions_[index] == kUnset) continue;
        const ir::Function old = module.functions[index];
        next = {old.source, old.result, next.endInst, next.endInst, next.endLocal, next.endLocal, old.scope};
        for (uint32_t index = old.firstInst; index < old.endInst; ++index) {
            if (!isRetained(index)) continue;
            module.insts[nodes_[index].newIndex = next.endInst++] = module.insts[index];
        }
        for (uint32_t index = old.firstLocal; index < old.endLocal; ++index) {
            Node& local = nodes_[firstLocal + index];
            if (local.uses != 0) module.locals[local.newIndex = next.endLocal++] = module.locals[index];
        }
        module.functions[functions_[index] = functionCount++] = next;
    }
    module.insts.resize(next.endInst);
    module.locals.resize(next.endLocal);
    module.functions.resize(functionCount);
    for (const Inst& inst : module.insts) {
        if (ir::referencesFunction(inst.op)) inst[0] = Value::literal(functions_[inst[0].index()]);
        for (Value& operand : inst.operands()) {
            if (operand.isInst()) operand = Value::inst(nodes_[operand.index()].newIndex);
            if (operand.isLocal()) operand = {ir::ValueKind::Local, nodes_[firstLocal + operand.index()].newIndex};
        }
    }
    for (ir::Entry& entry : module.entries) entry.function = functions_[entry.function];
}

}  // namespace shadercook::optimize
