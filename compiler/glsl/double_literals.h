// Keeps the double-precision value of unsuffixed literals such as 3.141592653589793, whose type is float, for a later
// conversion to double. Shaders written for glslang omit the `lf` suffix and rely on this.
#pragma once

#include <optional>
#include <vector>

#include "support/hash.h"
#include "support/index_set.h"
#include "tree/tree.h"

namespace shadercook::glsl {

class DoubleLiteralTable {
public:
    void reset() {
        literals_.clear();
        index_.clear();
    }
    void add(const Expr* literal, double value) {
        index_.insert(hashExpr(literal), static_cast<uint32_t>(literals_.size()));
        literals_.push_back({literal, value});
    }
    std::optional<double> find(const Expr* expr) const {
        if (literals_.empty() || !expr->isConstant()) return {};
        const uint32_t index = index_.find(hashExpr(expr), [&](uint32_t i) { return literals_[i].expr == expr; });
        return index == IndexSet::kNotFound ? std::nullopt : std::optional(literals_[index].value);
    }

private:
    struct Literal {
        const Expr* expr;
        double value;
    };

    static uint32_t hashExpr(const Expr* expr) { return mixHash(0, reinterpret_cast<uintptr_t>(expr)); }

    std::vector<Literal> literals_;
    IndexSet index_;
};

}  // namespace shadercook::glsl
