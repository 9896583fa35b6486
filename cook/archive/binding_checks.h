// The rules for two used descriptors on one binding, shared by the checks within a variant and between stages.
#pragma once

#include <string_view>

#include "cook/archive/pack_context.h"

namespace shadercook::packing {

// Returns a number that is equal for descriptors whose bindings can collide. OpenGL has a binding space per kind of
// resource, and Vulkan one per descriptor set.
uint64_t getBindingSpace(VariableRef descriptor);

// Returns whether variables of two different stages declare the same resource, by name.
bool haveSameName(VariableRef a, VariableRef b);

// Returns whether Vulkan forbids the two descriptors' types on one binding.
bool haveIncompatibleTypes(const PackContext& context, VariableRef a, VariableRef b);
// Returns whether one is a sampler and the other an image, which one combined descriptor supplies separately.
bool isImageSamplerPair(VariableRef a, VariableRef b);

// `pipeline` is empty for two descriptors of one variant.
void reportIncompatibleTypes(PackContext& context, VariableRef first, VariableRef second, std::string_view pipeline);
void reportAutomaticAlias(PackContext& context, VariableRef first, VariableRef second, std::string_view pipeline);

}  // namespace shadercook::packing
