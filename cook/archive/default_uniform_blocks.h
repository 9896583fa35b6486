// Decides which HLSL shaders share their default uniform block ($Globals), whose name is the same in every shader.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cook/archive/passes.h"

namespace shadercook::packing {

bool isDefaultUniformBlock(VariableRef resource);

// Returns a key for each shader. Two stages of a pipeline share the block if their keys are equal, which is when their
// blocks are identical, or when one is a prefix of the other and sharing causes no mismatch in any other pipeline.
std::vector<uint64_t> computeDefaultBlockKeys(const PackContext& context, std::span<const OrderedPipeline> pipelines);

}  // namespace shadercook::packing
