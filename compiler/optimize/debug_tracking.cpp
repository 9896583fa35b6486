#include "optimize/debug_tracking.h"

#include <algorithm>

namespace shadercook::optimize {

using ir::Value;

DebugTracker::DebugTracker(ir::Module& module, ir::IrBuilder& emitter, const Slots& slots, SlotLayout& layout,
                           DebugTrackingTables& tables)
    : module_(module), emitter_(emitter), slots_(slots), layout_(layout), tables_(tables) {
    tables_.inlinedScopes.assign(module.scopes.size(), ir::kNoScope);
}

ir::ScopeId DebugTracker::mapScope(ir::ScopeId scope, ir::ScopeId callSite) {
    if (callSite == ir::kNoScope) return scope;
    ir::ScopeId& copy = tables_.inlinedScopes[scope];
    if (copy == ir::kNoScope || module_.scopes[copy].parent != callSite) {
        copy = module_.addScope({.kind = ir::ScopeKind::Inlined, .parent = callSite, .original = scope});
    }
    return copy;
}

void DebugTracker::nameParts(const Variable* source, const SlotReference& reference, std::span<const Value> path) {
    if (!layout_.isSplit(reference)) {
        if (reference.slot >= tables_.slotNames.size()) tables_.slotNames.resize(reference.slot + 1);
        tables_.slotNames[reference.slot] = module_.hasDebugInfo(source) ? SlotName{source, path} : SlotName{};
        return;
    }
    for (uint32_t i = 0; i < module_.context->types.getElementCount(reference.type); ++i) {
        const std::span<Value> partPath = module_.context->arena.allocateArray<Value>(path.size() + 1);
        *std::ranges::copy(path, partPath.begin()).out = Value::literal(i);
        nameParts(source, layout_.getPart(reference, i), partPath);
    }
}

void DebugTracker::emitDebugValue(uint32_t slot) {
    const SlotName& name = tables_.slotNames[slot];
    const Value value = slots_[slot];
    if (name.variable == nullptr || value.isUndefined() || !slots_.getType(slot).isNumeric()) return;
    const std::span<Value> operands = module_.context->arena.allocateArray<Value>(2 + name.path.size());
    operands[0] = value;
    operands[1] = Value::literal(name.variable->id);
    std::ranges::copy(name.path, operands.begin() + 2);
    emitter_.adoptInstruction(ir::kDebugValue, kVoid, operands);
}

// RenderDoc shows the nearest preceding DebugValue in module order, whichever path ran.
void DebugTracker::flushReports() {
    std::vector<uint32_t>& pending = tables_.pendingSlots;
    std::ranges::sort(pending);
    pending.erase(std::unique(pending.begin(), pending.end()), pending.end());
    // They have no line, so that a debugger stops after them.
    const SourceLoc savedLoc = emitter_.getLoc();
    emitter_.setLoc(SourceLoc::None);
    for (const uint32_t slot : pending) {
        if (slot < slots_.size()) emitDebugValue(slot);
    }
    emitter_.setLoc(savedLoc);
    pending.clear();
}

void DebugTracker::bindParameter(const Variable* parameter, const SlotReference& argument, List<SavedSlotName>& saved) {
    const uint32_t endSlot = argument.slot + layout_.countSlots(argument.type, argument.isIndexed);
    if (argument.stepCount != 0 || endSlot == argument.slot) return;
    for (uint32_t slot = argument.slot; slot < endSlot; ++slot)
        saved.push(module_.context->arena, {slot, tables_.slotNames[slot]});
    emitDebugValue(argument.slot);  // Else the call's line may have no instruction left for a breakpoint.
    nameParts(parameter, argument, {});
}

void DebugTracker::restoreNames(const List<SavedSlotName>& saved, bool isReachable) {
    // In reverse, since one slot may have been passed twice.
    for (size_t i = saved.size(); i-- > 0;) {
        tables_.slotNames[saved[i].slot] = saved[i].name;
        if (isReachable) emitDebugValue(saved[i].slot);
    }
}

}  // namespace shadercook::optimize
