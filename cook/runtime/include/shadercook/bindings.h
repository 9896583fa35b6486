// Derives descriptor bindings from reflection, in the same way for the generated header and for vulkan.h.
#pragma once

#include <algorithm>
#include <vector>

#include "shadercook/descriptions.h"

namespace shadercook::host {

constexpr bool isPartOfCombinedSampler(DescriptorType type) { return type <= DescriptorType::SampledImage; }

// Returns an element for each of the interface's variables; only those of descriptors are meaningful. A texture and a
// sampler on one binding both get the type CombinedImageSampler.
inline std::vector<Binding> getBindings(const reflection::Interface& declared) {
    std::vector<Binding> bindings;
    std::vector<Binding*> parts;
    bindings.reserve(declared.variables.size());
    for (const reflection::Variable& variable : declared.variables) {
        bindings.push_back({variable.set, variable.slot, variable.descriptor, variable.count,
                            (variable.flags & reflection::Variable::SpecializedCount) != 0});
        if (variable.kind == reflection::VariableKind::Descriptor && isPartOfCombinedSampler(variable.descriptor))
            parts.push_back(&bindings.back());
    }
    const auto precedes = [](const Binding* a, const Binding* b) {
        return a->set != b->set ? a->set < b->set : a->binding < b->binding;
    };
    std::sort(parts.begin(), parts.end(), precedes);
    for (auto first = parts.begin(), last = first; first != parts.end(); first = last) {
        last = std::upper_bound(first, parts.end(), *first, precedes);
        if (std::any_of(first, last, [&](const Binding* part) { return part->type != (*first)->type; }))
            std::for_each(first, last, [](Binding* part) { part->type = DescriptorType::CombinedImageSampler; });
    }
    return bindings;
}

}  // namespace shadercook::host
