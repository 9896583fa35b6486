#include "reflect/linear_size.h"

namespace shadercook {

namespace {

class LinearAnalysis {
public:
    explicit LinearAnalysis(const Context& context) : context_(context) {}

    std::optional<LinearDependence> analyze(const Expr& expr) {
        if (++nodeCount_ > kMaxNodeCount) return std::nullopt;
        if (expr.isConstant()) return LinearDependence{};
        if (!expr.type.isScalar() || !expr.type.hasIntegerComponents() || getBitWidth(expr.type.getScalar()) != 32)
            return std::nullopt;
        if (expr.kind == ExprKind::Variable) {
            const Variable& variable = *expr.variable;
            if (variable.qualifiers.specId != kUnset) return LinearDependence{variable.qualifiers.specId, 1};
            return variable.initializer != nullptr ? analyze(*variable.initializer) : std::nullopt;
        }
        const bool isInstruction = expr.kind == ExprKind::Instruction;
        if (expr.kind == ExprKind::Retype || (isInstruction && expr.opcode == spv::OpBitcast))
            return analyze(*expr.getOperand(0));
        if (!isInstruction || expr.operandCount != 2) return std::nullopt;
        return analyzeBinary(expr.opcode, *expr.getOperand(0), *expr.getOperand(1));
    }

private:
    // Derived constants form a DAG, whose expansion may be exponential.
    static constexpr uint32_t kMaxNodeCount = 256;

    std::optional<LinearDependence> analyzeBinary(Opcode opcode, const Expr& left, const Expr& right) {
        const std::optional<LinearDependence> a = analyze(left);
        const std::optional<LinearDependence> b = analyze(right);
        if (!a || !b) return std::nullopt;
        const uint32_t id = a->constantId != kUnset ? a->constantId : b->constantId;
        if (b->constantId != kUnset && b->constantId != id) return std::nullopt;
        if (opcode == spv::OpIAdd) return LinearDependence{id, a->scale + b->scale};
        if (opcode == spv::OpISub) return LinearDependence{id, a->scale - b->scale};
        if (opcode == spv::OpIMul && left.isConstant()) return LinearDependence{id, getValue(left) * b->scale};
        if (opcode == spv::OpIMul && right.isConstant()) return LinearDependence{id, a->scale * getValue(right)};
        if (opcode == spv::OpShiftLeftLogical && right.isConstant() && getValue(right) < 32)
            return LinearDependence{id, a->scale << getValue(right)};
        return std::nullopt;
    }

    uint32_t getValue(const Expr& constant) const {
        return static_cast<uint32_t>(context_.constants.getComponents(constant.constant)[0]);
    }

    const Context& context_;
    uint32_t nodeCount_ = 0;
};

}  // namespace

std::optional<LinearDependence> findLinearDependence(const Context& context, const Expr& size) {
    return LinearAnalysis(context).analyze(size);
}

}  // namespace shadercook
