// Finds how the size of an array depends on specialization constants, so that a host can size its descriptor binding.
#pragma once

#include <optional>

#include "tree/context.h"
#include "tree/tree.h"

namespace shadercook {

// The expression changes by `scale`, modulo 2^32, for each increment of the specialization constant `constantId`.
struct LinearDependence {
    uint32_t constantId = kUnset;  // kUnset: it depends on no constant
    uint32_t scale = 0;
};

// Returns nullopt unless `size` is a linear function of one 32-bit integer specialization constant.
std::optional<LinearDependence> findLinearDependence(const Context& context, const Expr& size);

}  // namespace shadercook
