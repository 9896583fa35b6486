#include "hlsl/vertex_attributes.h"

#include <algorithm>

#include "hlsl/calls.h"
#include "hlsl/front_end.h"

namespace shadercook::hlsl {

namespace {

constexpr uint32_t kVertexCount = 3;

// Whether a field on the way from its variable to `lvalue` is 'nointerpolation'.
bool isInFlatField(const FrontEnd& fe, const Expr* lvalue) {
    for (; lvalue->kind != ExprKind::Variable; lvalue = lvalue->getOperand(0)) {
        const RecordDecl* record =
            lvalue->kind == ExprKind::Member ? fe.getRecordDecl(lvalue->getOperand(0)->type) : nullptr;
        for (const FieldDecl* field : record != nullptr ? record->fields.span() : std::span<FieldDecl*>{}) {
            if (field->memberIndex == lvalue->number && field->declarator.qualifiers.has(Qualifier::Flat)) return true;
        }
    }
    return false;
}

}  // namespace

bool VertexAttributes::isUsedInUnit() {
    if (!isUsedInUnit_) {
        const Stage stage = fe_.getOptions().stage;
        isUsedInUnit_ =
            (stage == Stage::Fragment || stage == Stage::Library) && fe_.containsIdentifier({"GetAttributeAtVertex"});
    }
    return *isUsedInUnit_;
}

void VertexAttributes::addCopy(const Variable* local, Expr* source) {
    if (!local->type.isStruct() || !isUsedInUnit()) return;
    const Expr* base = source;
    while (base->kind == ExprKind::Member) base = base->getOperand(0);
    if (base->kind == ExprKind::Variable) copies_.push(fe_.arena, {local, source});
}

std::optional<VertexAttributes::Input> VertexAttributes::findInput(Expr* value) const {
    // Each copy's source is declared before its local, so one backward pass resolves a chain of them.
    for (size_t i = copies_.size(); i-- != 0;) {
        const Copy& copy = copies_[i];
        if (copy.local == getRootVariable(value) && !copy.local->flags.has(VariableFlag::Written))
            value = replaceAccessRoot(fe_.builder, value, copy.source);
    }
    if (fe_.position.function == nullptr) return std::nullopt;
    const std::span<const ParameterDecl> parameters = getFunctionDecl(fe_.position.function).parameters;
    const auto parameter = std::ranges::find(parameters, getRootVariable(value), &ParameterDecl::variable);
    if (parameter == parameters.end()) return std::nullopt;
    if (!parameter->qualifiers.has(Qualifier::Flat) && !value->type.isStruct() && !isInFlatField(fe_, value))
        return std::nullopt;
    return Input{value, static_cast<size_t>(parameter - parameters.begin())};
}

VertexAttributes::ParameterState* VertexAttributes::findState(const FunctionDecl& functionDecl, size_t index) const {
    ParameterState* state = std::ranges::find_if(parameters_, [&](const ParameterState& existing) {
        return existing.functionDecl == &functionDecl && existing.index == index;
    });
    return state != parameters_.end() ? state : nullptr;
}

VertexAttributes::ParameterState& VertexAttributes::getState(const FunctionDecl& functionDecl, size_t index) {
    if (ParameterState* state = findState(functionDecl, index)) return *state;
    parameters_.push(fe_.arena, {&functionDecl, index});
    return parameters_.back();
}

Variable* VertexAttributes::getVertexValues(const FunctionDecl& functionDecl, size_t index) {
    Variable*& values = getState(functionDecl, index).vertexValues;
    if (values == nullptr) {
        const Variable& parameter = *functionDecl.parameters[index].variable;
        values = fe_.builder.createVariable(parameter.name, fe_.types.getArray(parameter.type, kVertexCount),
                                            spv::StorageClassPrivate);
        values->flags.add(VariableFlag::Internal);
        fe_.unit->globals.push(fe_.arena, values);
    }
    return values;
}

Expr* VertexAttributes::readAtVertex(Expr* input, Expr* vertex) {
    const std::optional<Input> found = findInput(input);
    if (!found) return fe_.reportError(input->range, "GetAttributeAtVertex needs a 'nointerpolation' input");
    const FunctionDecl& functionDecl = getFunctionDecl(fe_.position.function);
    if (const auto argument =
            std::exchange(getState(functionDecl, found->parameterIndex).unpassedArgument, std::nullopt)) {
        fe_.diags
            .error(*argument,
                   "GetAttributeAtVertex reads this argument, so it and its parameter must be 'nointerpolation'")
            .note(input->range, "the parameter is read here");
    }
    Variable* values = getVertexValues(functionDecl, found->parameterIndex);
    return replaceAccessRoot(fe_.builder, found->lvalue,
                             fe_.builder.createIndex(fe_.builder.createVariableRef(values), vertex));
}

void VertexAttributes::passArguments(const Function& function, Exprs arguments, List<Expr*>& steps) {
    if (arguments.empty() || !isUsedInUnit()) return;
    Builder& build = fe_.builder;
    const FunctionDecl& callee = getFunctionDecl(&function);
    // A prototype or a template's instance has not yet shown which parameters it reads.
    const bool isBodyPending = function.body == nullptr && function.instruction == nullptr;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const ParameterDecl& parameter = callee.parameters[i];
        Variable* values = findVertexValues(callee, parameter);
        if (values == nullptr && isBodyPending) {
            if (parameter.qualifiers.has(Qualifier::Flat) && findInput(arguments[i])) {
                values = getVertexValues(callee, i);
            } else {
                getState(callee, i).unpassedArgument = arguments[i]->range;
            }
        }
        for (uint32_t vertex = 0; values != nullptr && vertex < kVertexCount; ++vertex) {
            Expr* element = build.extractElement(build.createVariableRef(values), vertex);
            Expr* value =
                fe_.coerce(readAtVertex(arguments[i], build.createInteger(vertex)), element->type, "in an argument");
            if (value->isError()) return;
            steps.push(fe_.arena, build.createAssign(element, value));
        }
    }
}

Variable* VertexAttributes::findVertexValues(const FunctionDecl& functionDecl, const ParameterDecl& parameter) const {
    const ParameterState* state =
        findState(functionDecl, static_cast<size_t>(&parameter - functionDecl.parameters.data()));
    return state != nullptr ? state->vertexValues : nullptr;
}

bool VertexAttributes::isReadPerVertex(const FunctionDecl& functionDecl) const {
    return std::ranges::any_of(functionDecl.parameters, [&](const ParameterDecl& parameter) {
        return findVertexValues(functionDecl, parameter) != nullptr;
    });
}

Expr* callGetAttributeAtVertex(FrontEnd& fe, const sema::UnresolvedCall& call) {
    if (call.arguments.size() != 2)
        return fe.reportError(call.range, "wrong number of arguments for 'GetAttributeAtVertex': expected 2, got {}",
                              call.arguments.size());
    fe.requireStage(Stage::Fragment, call.range, "'GetAttributeAtVertex'");
    Expr* vertex = fe.coerce(call.arguments[1], kUint, "in an argument");
    if (vertex->isError() || call.arguments[0]->isError()) return fe.builder.createError();
    return fe.builder.at(call.range).makeRvalue(fe.vertexAttributes.readAtVertex(call.arguments[0], vertex));
}

}  // namespace shadercook::hlsl
