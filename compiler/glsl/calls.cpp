#include "glsl/calls.h"

#include <algorithm>

#include "glsl/memory_qualifiers.h"

namespace shadercook::glsl {

namespace {

void checkOpaqueArgument(Parser& p, const Expr* argument, bool mayBeBuiltIn) {
    if (!mayBeBuiltIn && argument->kind == ExprKind::Instruction && argument->opcode == spv::OpSampledImage) {
        p.diags.error(argument->range, "a sampler constructor can be passed only to a built-in function");
    }
    // A heap descriptor has no typed pointer to pass, so the callee must be inlined.
    const Variable* root = getRootVariable(argument);
    if (root != nullptr && root->qualifiers.isInHeap()) p.unit->needsLegalization = true;
}

bool mustBeUnconditional(const Parser& p, const Expr* call) {
    if (call->kind != ExprKind::Instruction) return false;
    return call->opcode == spv::OpBeginInvocationInterlockEXT || call->opcode == spv::OpEndInvocationInterlockEXT ||
           (call->opcode == spv::OpControlBarrier && p.stage == Stage::TessControl);
}

void recordUnconditionalCall(Parser& p, const Expr* call, Name name) {
    const auto isRepeated = [&](const UnconditionalCall& previous) { return previous.name == name; };
    if (p.position.hasReturned) {
        p.diags.error(call->range, "'{}' cannot be called after a 'return'", p.getSpelling(name));
    } else if (call->opcode != spv::OpControlBarrier && std::ranges::any_of(p.state.unconditionalCalls, isRepeated)) {
        p.diags.error(call->range, "'{}' can be called only once", p.getSpelling(name));
    } else {
        p.state.unconditionalCalls.push(p.arena, {call, name});
    }
    if (call->opcode != spv::OpControlBarrier)
        p.state.layout.defaultModes.push(p.arena, {spv::ExecutionModePixelInterlockOrderedEXT, kUnset, call->range});
}

// Sets `call` to null in each entry that is an expression statement outside all control flow.
void clearTopLevelCalls(const Stmt* statement, std::span<UnconditionalCall> calls) {
    for (; statement != nullptr; statement = statement->next) {
        if (statement->kind == StmtKind::Block) clearTopLevelCalls(statement->body, calls);
        if (statement->kind != StmtKind::Expression || !statement->expr->type.isVoid()) continue;
        const auto found = std::ranges::find(calls, statement->expr, &UnconditionalCall::call);
        if (found != calls.end()) found->call = nullptr;
    }
}

Expr* callBuiltIn(Parser& p, const sema::UnresolvedCall& call) {
    if (!p.builtInCalls.exists(call.name)) return p.reportUnknownName(call.name, call.range.first, "function");
    Expr* result = p.runToleratingWriteOnlyReads([&] { return p.builtInCalls.checkCall(call); });
    if (mustBeUnconditional(p, result)) recordUnconditionalCall(p, result, call.name);
    return result;
}

}  // namespace

Expr* parseCall(Parser& p, const Token& name, const Symbol* symbol) {
    const Exprs arguments = p.parseArguments();
    const sema::UnresolvedCall call{name.name, p.getRangeFrom(name.loc), arguments};
    if (symbol == nullptr) return callBuiltIn(p, call);
    if (symbol->kind != SymbolKind::OverloadSet) {
        if (symbol->kind == SymbolKind::Error) return p.error(call.range);
        p.diags.error(name.loc, "'{}' is not a function", p.getSpelling(name.name)).note(symbol->loc, "declared here");
        return p.error(call.range);
    }
    const bool overloadsBuiltIn = p.builtInCalls.isAvailable(name.name);
    Expr* result = overloadsBuiltIn ? p.builtInCalls.checkCall(call, p.makeCandidates(symbol->functions))
                                    : p.callOverloads(call, symbol->functions);
    for (const Expr* argument : arguments) {
        if (argument->type.isOpaque()) checkOpaqueArgument(p, argument, overloadsBuiltIn);
    }
    if (result->kind == ExprKind::Call) checkArgumentQualifiers(p, *result->function, arguments);
    return result;
}

void checkUnconditionalCalls(Parser& p, const Function& function) {
    List<UnconditionalCall>& calls = p.state.unconditionalCalls;
    if (calls.empty()) return;
    if (&function == p.state.main) clearTopLevelCalls(function.body, calls.span());
    for (const UnconditionalCall& entry : calls) {
        if (entry.call == nullptr) continue;
        p.diags.error(entry.call->range, "'{}' can be called only in the entry point, outside all control flow",
                      p.getSpelling(entry.name));
    }
    calls.clear();
}

}  // namespace shadercook::glsl
