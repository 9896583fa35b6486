#include "tree/reachability.h"

namespace shadercook {

namespace {

class ReachabilityAnalysis {
public:
    ReachabilityAnalysis(Context& context, const Program& program)
        : context_(context),
          program_(program),
          variables_(context.arena.allocateArray<bool>(context.variableCount)),
          functions_(context.arena.allocateArray<bool>(context.functionCount)),
          onceNodes_(context.arena.allocateArray<bool>(context.onceCount)) {}

    std::span<const bool> run() {
        for (const Variable* variable : program_.globals) visit(variable->initializer);
        for (const EntryPoint& entry : program_.entryPoints) markReachable(*entry.function);
        while (!worklist_.empty()) {
            const Function* function = worklist_.back();
            worklist_.pop();
            visit(function->body);
        }
        return variables_;
    }

private:
    void markReachable(const Function& function) {
        if (!std::exchange(functions_[function.id], true)) worklist_.push(context_.arena, &function);
    }

    void visit(const Expr* expr) {
        if (expr == nullptr || expr->isSpecConstant()) return;
        if (expr->kind == ExprKind::Once && std::exchange(onceNodes_[expr->number], true)) return;
        if (expr->kind == ExprKind::Variable) variables_[program_.resolve(*expr->variable).id] = true;
        if (expr->kind == ExprKind::Call) markReachable(program_.resolve(*expr->function));
        for (const Expr* operand : expr->getOperands()) visit(operand);
    }

    void visit(const Stmt* list) {
        for (const Stmt* stmt = list; stmt != nullptr;) {
            visit(stmt->expr);
            if (stmt->kind == StmtKind::While) visit(stmt->step);
            const bool isIf = stmt->kind == StmtKind::If;
            const bool isConstantCondition = isIf && stmt->expr->isConstant();
            const bool isFalse = isConstantCondition && context_.constants.isZero(stmt->expr->constant);
            if (!isFalse) visit(stmt->body);

            const Stmt* elseBody = isIf && (isFalse || !isConstantCondition) ? stmt->elseBody : nullptr;
            if (stmt->next != nullptr) visit(elseBody);
            stmt = stmt->next != nullptr ? stmt->next : elseBody;
        }
    }

    Context& context_;
    const Program& program_;
    std::span<bool> variables_, functions_, onceNodes_;
    List<const Function*> worklist_;
};

}  // namespace

std::span<const bool> findReachableVariables(Context& context, const Program& program) {
    return ReachabilityAnalysis(context, program).run();
}

}  // namespace shadercook
