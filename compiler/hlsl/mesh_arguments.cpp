#include "hlsl/mesh_arguments.h"

#include <algorithm>

#include "hlsl/front_end.h"
#include "tree/node_traits.h"

namespace shadercook::hlsl {

namespace {

using Alias = MeshArguments::Alias;

// Copies function bodies, with each access to an alias replaced by an access to its outputs.
class MeshSpecializer {
public:
    explicit MeshSpecializer(FrontEnd& fe)
        : fe_(fe), build_(fe.builder), onceCopies_(fe.arena.allocateArray<OnceCopy>(fe.context.onceCount)) {}

    void addCaller(Function* function, std::span<const Alias> proxies) {
        tasks_.push(fe_.arena, {nullptr, proxies, function});
    }

    void run() {
        for (size_t i = 0; i < tasks_.size(); ++i) {
            current_ = tasks_[i];
            current_.function->calls = {};
            // All callers come first, so a callee that is also a caller has been rewritten by now.
            current_.function->body =
                copyStatements((current_.original != nullptr ? current_.original : current_.function)->body);
        }
    }

private:
    struct Task {
        const Function* original = nullptr;  // Null for a caller, which is rewritten in place
        std::span<const Alias> aliases{};
        Function* function = nullptr;
    };

    struct OnceCopy {
        const Function* function = nullptr;
        Expr* expr = nullptr;
    };

    const Varying* findOutputs(const Expr* lvalue) const {
        const auto alias = std::ranges::find(current_.aliases, getRootVariable(lvalue), &Alias::variable);
        return alias != current_.aliases.end() ? alias->outputs : nullptr;
    }

    Expr* buildElement(const Varying& outputs, Expr* index) {
        return buildMeshOutputAccess(fe_, outputs, build_.convert(index, Scalar::U32));
    }

    Expr* copyAccess(const Varying& outputs, const Expr* lvalue) {
        if (lvalue->kind == ExprKind::Variable)
            return build_.generateComposite(lvalue->type,
                                            [&](uint32_t i) { return buildElement(outputs, build_.createUint(i)); });
        if (lvalue->kind == ExprKind::Index && lvalue->getOperand(0)->kind == ExprKind::Variable)
            return buildElement(outputs, copyExpression(lvalue->getOperand(1)));
        Expr* base = copyAccess(outputs, lvalue->getOperand(0));
        if (lvalue->kind == ExprKind::Member) return buildMemberAccess(fe_, base, lvalue->number);
        return rebuildAccess(build_, base, lvalue, [&](Expr* index) { return copyExpression(index); });
    }

    Expr* reportUnsupported(const Expr* expr) {
        return fe_.reportError(
            expr->range,
            "this use of a parameter that receives a mesh shader's outputs is not supported; assign its "
            "elements directly");
    }

    Expr* copyAssignment(const Varying& outputs, const Expr* assignment) {
        const Expr* target = assignment->getOperand(0);
        Expr* value = copyExpression(assignment->getOperand(1));
        if (target->kind != ExprKind::Variable) return fe_.createStore(copyAccess(outputs, target), value);
        // A nameless variable is the copy of an 'out' argument, whose unwritten elements must not be stored.
        if (value->kind == ExprKind::Variable && value->variable->name == Name::None)
            return reportUnsupported(assignment);
        value = build_.evaluateOnce(value);
        List<Expr*> steps;
        for (uint32_t i = 0; i < fe_.types.getElementCount(target->type); ++i)
            steps.push(fe_.arena,
                       fe_.createStore(buildElement(outputs, build_.createUint(i)), build_.extractElement(value, i)));
        steps.push(fe_.arena, value);
        return build_.createSequence(steps.span());
    }

    Function* getSpecialization(Function* callee, std::span<const Alias> aliases, SourceRange range) {
        for (const Task& task : tasks_) {
            if (task.original == callee && std::ranges::equal(task.aliases, aliases)) return task.function;
        }
        if (!callee->isDefined)
            fe_.diags.error(range, "'{}' receives a mesh shader's outputs, so it must be defined in this source",
                            fe_.getSpelling(callee->name));
        Function* function = build_.createFunction(callee->name, callee->returnType);
        const uint32_t id = function->id;
        *function = *callee;
        function->id = id;
        function->isInternal = true;
        List<Variable*> parameters;
        for (Variable* parameter : callee->parameters) {
            if (!std::ranges::contains(aliases, parameter, &Alias::variable)) parameters.push(fe_.arena, parameter);
        }
        function->parameters = parameters.span();
        fe_.unit->functions.push(fe_.arena, function);
        tasks_.push(fe_.arena, {callee, aliases, function});
        return function;
    }

    Expr* copyCall(const Expr* call) {
        List<Alias> aliases;
        List<Expr*> arguments;
        for (uint32_t i = 0; i < call->operandCount; ++i) {
            Expr* argument = call->getOperand(i);
            const bool isWholeArray =
                argument->kind == ExprKind::AddressOf && argument->getOperand(0)->kind == ExprKind::Variable;
            if (const Varying* outputs = isWholeArray ? findOutputs(argument->getOperand(0)) : nullptr) {
                aliases.push(fe_.arena, {call->function->parameters[i], outputs});
            } else {
                arguments.push(fe_.arena, copyExpression(argument));
            }
        }
        Function* callee =
            aliases.empty() ? call->function : getSpecialization(call->function, aliases.span(), call->range);
        current_.function->calls.push(fe_.arena, {callee, call->range});
        return build_.at(call->range).createCall(callee, arguments.span());
    }

    Expr* copyOperands(Expr* expr) {
        const std::span<Expr*> operands = fe_.arena.copy(expr->getOperands());
        for (Expr*& operand : operands) operand = copyExpression(operand);
        if (std::ranges::equal(operands, expr->getOperands())) return expr;
        Expr* copy = build_.clone(expr);
        std::ranges::copy(operands, const_cast<Expr**>(copy->getOperands().data()));
        return copy;
    }

    Expr* copyExpression(Expr* expr) {
        if (expr == nullptr) return nullptr;
        build_.at(expr->range);
        if (const Varying* outputs = findOutputs(expr)) return copyAccess(*outputs, expr);
        if (expr->kind == ExprKind::Call) return copyCall(expr);
        if (expr->kind == ExprKind::Assign || expr->kind == ExprKind::AddressOf) {
            if (const Varying* outputs = findOutputs(expr->getOperand(0)))
                return expr->kind == ExprKind::Assign ? copyAssignment(*outputs, expr) : reportUnsupported(expr);
        }
        if (expr->kind != ExprKind::Once || expr->number >= onceCopies_.size()) return copyOperands(expr);
        OnceCopy& existing = onceCopies_[expr->number];
        if (existing.function != current_.function) existing = {current_.function, copyOperands(expr)};
        return existing.expr;
    }

    Stmt* copyStatement(const Stmt& statement) {
        Stmt* copy = fe_.arena.create<Stmt>(statement);
        copy->next = nullptr;
        copy->expr = copyExpression(statement.expr);
        copy->body = copyStatements(statement.body);
        if (statement.kind == StmtKind::While) copy->step = copyExpression(statement.step);
        return copy;
    }

    Stmt* copyStatements(const Stmt* first) {
        StmtList copies;
        for (const Stmt* statement = first; statement != nullptr; statement = statement->next) {
            Stmt* link = copyStatement(*statement);
            copies.append(link);
            // An `else if` chain nests without a limit, so it is copied in a loop.
            while (link->kind == StmtKind::If && link->elseBody != nullptr && link->elseBody->next == nullptr)
                link = link->elseBody = copyStatement(*link->elseBody);
            if (link->kind == StmtKind::If) link->elseBody = copyStatements(link->elseBody);
        }
        return copies.getFirst();
    }

    FrontEnd& fe_;
    Builder& build_;
    std::span<OnceCopy> onceCopies_;
    List<Task> tasks_;
    Task current_;
};

}  // namespace

Exprs MeshArguments::substituteProxies(Exprs arguments) {
    std::span<Expr*> substituted;
    for (size_t i = 0; i < arguments.size() && fe_.position.function != nullptr; ++i) {
        const RecordDecl* record = fe_.getRecordDecl(arguments[i]->type);
        if (record == nullptr || !record->isMeshOutput()) continue;
        // An array in shared memory is passed by reference.
        Variable* proxy = fe_.builder.at(arguments[i]->range)
                              .createVariable(Name::None, record->getElementType(), spv::StorageClassWorkgroup);
        proxies_.push(fe_.arena, {proxy, record->outputs});
        if (substituted.empty()) substituted = fe_.arena.copy(arguments);
        substituted[i] = fe_.builder.createVariableRef(proxy);
        if (!std::ranges::contains(callers_, fe_.position.function)) callers_.push(fe_.arena, fe_.position.function);
    }
    return substituted;
}

void MeshArguments::specializeCallees() {
    if (callers_.empty() || fe_.diags.hasErrors()) return;
    MeshSpecializer specializer(fe_);
    for (Function* caller : callers_) specializer.addCaller(caller, proxies_.span());
    specializer.run();
}

}  // namespace shadercook::hlsl
