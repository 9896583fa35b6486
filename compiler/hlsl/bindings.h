// Assigns descriptor sets and bindings to a unit's resources, from registers, attributes and options.
#pragma once

#include <optional>

#include "hlsl/decl.h"

namespace shadercook::hlsl {

// Variables that take consecutive bindings or, with `isShared`, all the same one.
struct BindingRequest {
    List<Variable*> variables{};
    RegisterAssignment slot{};
    uint32_t set = kUnset;  // From vk::binding or an option, like `binding`
    uint32_t binding = kUnset;
    const BindingRequest* counted = nullptr;  // The buffer of a counter, which is in the same set
    bool isShared = false;

    void applySlot(const std::optional<DescriptorSlot>& descriptor) {
        if (!descriptor) return;
        set = descriptor->set;
        binding = descriptor->binding;
    }
};

// Automatic bindings follow the order of `requests`, and avoid those of `reserved`. With `hasResourceStructs`, each
// element of an array takes a binding, as under DXC.
void assignBindings(FrontEnd& fe, std::span<BindingRequest* const> requests, std::span<Variable* const> reserved,
                    bool hasResourceStructs);

}  // namespace shadercook::hlsl
