// Maps registers to bindings, and assigns the remaining bindings as DXC does: first fit, in declaration order.
// Under glslang's conventions the linker assigns the remaining bindings, as it does for GLSL.
#include "hlsl/bindings.h"

#include <algorithm>
#include <optional>

#include "hlsl/front_end.h"
#include "support/slot_allocator.h"

namespace shadercook::hlsl {

namespace {

std::optional<RegisterClass> getRegisterClass(char letter) {
    const size_t index = std::string_view("tsbu").find(letter);
    return index == std::string_view::npos ? std::nullopt : std::optional(static_cast<RegisterClass>(index));
}

class BindingAssigner {
public:
    BindingAssigner(FrontEnd& fe, bool hasResourceStructs)
        : fe_(fe), options_(fe.getHlslOptions()), hasResourceStructs_(hasResourceStructs) {}

    void assignBindings(std::span<BindingRequest* const> requests, std::span<Variable* const> reserved) {
        List<BindingRequest*> automatic;
        for (BindingRequest* request : requests) {
            resolveExplicitBinding(*request);
            applyBinding(*request);
            if (request->binding == kUnset) automatic.push(fe_.arena, request);
        }
        if (automatic.empty() || !fe_.getDialect().assignsBindings) return;

        SlotAllocator allocator;
        for (const Variable* earlier : reserved)
            allocator.reserve(earlier->qualifiers.set, earlier->qualifiers.binding, 1);
        for (const BindingRequest* request : requests) {
            if (request->binding != kUnset)
                allocator.reserve(request->set, request->binding, getBindingCount(*request));
        }
        // DXC emits no variable for a block without data members, so such a block must not shift the other bindings.
        for (const bool isEmpty : {false, true}) {
            for (BindingRequest* request : automatic) {
                if (isEmptyBlock(*request) == isEmpty) allocateBinding(allocator, *request);
            }
        }
    }

private:
    bool isEmptyBlock(const BindingRequest& request) const {
        if (request.variables.size() != 1 || request.variables[0]->name != Name::None) return false;
        return fe_.types.getMembers(request.variables[0]->type).empty();
    }

    void allocateBinding(SlotAllocator& allocator, BindingRequest& request) {
        const std::optional<uint32_t> binding = allocator.allocate(request.set, getBindingCount(request));
        if (!binding) {
            fe_.diags.error(getSourceLocation(request), "descriptor set {} has no range of {} free bindings",
                            request.set, getBindingCount(request));
        }
        request.binding = binding.value_or(0);
        applyBinding(request);
        for (Variable* variable : request.variables) variable->flags.add(VariableFlag::AutoBinding);
    }

    static SourceLoc getSourceLocation(const BindingRequest& request) {
        return request.variables.empty() ? SourceLoc::None : request.variables[0]->loc;
    }

    void resolveExplicitBinding(BindingRequest& request) const {
        const RegisterAssignment slot = request.slot;
        if (request.counted != nullptr) request.set = request.counted->set;
        if (request.set == kUnset) request.set = slot.space;
        if (request.set == kUnset && fe_.getDialect().assignsBindings) request.set = options_.defaultSpace;
        if (slot.number == kUnset) return;

        const std::optional<RegisterClass> registerClass = getRegisterClass(slot.letter);
        const auto applies = [&](const auto& rule) {
            return rule.registers == registerClass && rule.space.value_or(request.set) == request.set;
        };
        for (const RegisterBinding& rule : options_.registerBindings) {
            if (!applies(rule) || rule.number != slot.number) continue;
            request.set = rule.slot.set;
            request.binding = rule.slot.binding;
            return;
        }
        uint64_t binding = slot.number;
        for (const RegisterShift& shift : options_.registerShifts) {
            if (applies(shift)) binding = uint64_t{slot.number} + shift.shift;
        }
        if (binding >= SlotAllocator::kSlotLimit) {
            fe_.diags.error(getSourceLocation(request), "register {}{} is shifted to binding {}; the maximum is {}",
                            slot.letter, slot.number, binding, SlotAllocator::kSlotLimit - 1);
        }
        request.binding = static_cast<uint32_t>(binding);
    }

    // An array occupies one binding, except in a unit with a struct of resources, where DXC reserves one per element.
    uint32_t getBindingCount(const Variable& variable) const {
        uint32_t count = 1;
        for (Type type = variable.type; type.isArray(); type = fe_.types.getElementType(type)) {
            count *= std::max(fe_.types.getElementCount(type), 1U);
        }
        return hasResourceStructs_ && fe_.getDialect().assignsBindings ? count : 1;
    }

    uint32_t getBindingCount(const BindingRequest& request) const {
        uint32_t bindingCount = 0;
        for (const Variable* variable : request.variables) bindingCount += getBindingCount(*variable);
        return request.isShared ? 1 : bindingCount;
    }

    void applyBinding(const BindingRequest& request) const {
        uint32_t next = request.binding;
        for (Variable* variable : request.variables) {
            variable->qualifiers.set = request.set;
            variable->qualifiers.binding = next;
            if (next != kUnset && !request.isShared) next += getBindingCount(*variable);
        }
    }

    FrontEnd& fe_;
    const HlslOptions& options_;
    bool hasResourceStructs_;
};

}  // namespace

void assignBindings(FrontEnd& fe, std::span<BindingRequest* const> requests, std::span<Variable* const> reserved,
                    bool hasResourceStructs) {
    BindingAssigner(fe, hasResourceStructs).assignBindings(requests, reserved);
}

}  // namespace shadercook::hlsl
