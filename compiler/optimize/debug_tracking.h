// Maintains debug information during SSA rewriting: inlined code gets scopes that name its call site, and a promoted
// variable gets a kDebugValue for each new value.
#pragma once

#include "ir/ir_builder.h"
#include "optimize/slot_layout.h"
#include "optimize/slots.h"

namespace shadercook::optimize {

// The source variable, and the indices into it, that a slot holds.
struct SlotName {
    const Variable* variable = nullptr;
    std::span<const ir::Value> path;
};

// Storage that is reused between jobs.
struct DebugTrackingTables {
    std::vector<ir::ScopeId> inlinedScopes;
    std::vector<SlotName> slotNames;
    std::vector<uint32_t> pendingSlots;  // Changed by control flow, and not yet reported
};

class DebugTracker {
public:
    // The name that a slot had before an inlined function's parameter replaced it.
    struct SavedSlotName {
        uint32_t slot;
        SlotName name;
    };

    DebugTracker(ir::Module& module, ir::IrBuilder& emitter, const Slots& slots, SlotLayout& layout,
                 DebugTrackingTables& tables);

    bool isEnabled() const { return !module_.debugVariables.empty(); }
    void beginFunction() { tables_.pendingSlots.clear(); }
    // The copy of `scope` for code that is inlined at `callSite`; `scope` itself without a call site.
    ir::ScopeId mapScope(ir::ScopeId scope, ir::ScopeId callSite);

    // `source` is null for a temporary.
    void nameSlots(const Variable* source, const SlotReference& reference) {
        if (isEnabled()) nameParts(source, reference, {});
    }
    void reportValue(uint32_t slot) {
        if (isEnabled()) emitDebugValue(slot);
    }
    void deferReport(uint32_t slot) {
        if (isEnabled()) tables_.pendingSlots.push_back(slot);
    }
    void flushReports();

    // Renames the slots of an argument that an inlined function takes by reference, and appends their names to `saved`.
    void bindParameter(const Variable* parameter, const SlotReference& argument, List<SavedSlotName>& saved);
    void restoreNames(const List<SavedSlotName>& saved, bool isReachable);

private:
    void nameParts(const Variable* source, const SlotReference& reference, std::span<const ir::Value> path);
    void emitDebugValue(uint32_t slot);

    ir::Module& module_;
    ir::IrBuilder& emitter_;
    const Slots& slots_;
    SlotLayout& layout_;
    DebugTrackingTables& tables_;
};

}  // namespace shadercook::optimize
