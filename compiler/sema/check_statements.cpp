// Semantic checks of statements: switch labels, return values, and restrictions to shader stages.
#include "sema/sema.h"
#include "support/hash.h"

namespace shadercook::sema {

Expr* Sema::checkSwitchCondition(Expr* condition) {
    const Type type = condition->type;
    if (type.isError()) return condition;
    checkRvalueUse(condition);
    const bool converts = rules.componentwiseOperators && type.isNumeric() && type.getComponentCount() == 1;
    if (converts)
        return builder.reshape(condition,
                               type.hasIntegerComponents() ? getCanonicalScalar(type.getScalar()) : Scalar::I32);
    if (type.isScalar() && type.hasIntegerComponents()) return condition;
    diags.error(condition->range, "the switch condition must be an integer, not '{}'", getTypeName(type));
    return builder.createError();
}

void Sema::checkCaseLabel(SwitchLabels& labels, Expr* label, Stmt* group) {
    if (rules.componentwiseOperators && label->type == kBool) label = builder.convert(label, Scalar::I32);
    const std::optional<int64_t> value = evaluateInteger(label, "a case label");
    if (!value || labels.selectorType.isError()) return;
    if (label->type != labels.selectorType &&
        !getCommonScalar(label->type.getScalar(), labels.selectorType.getScalar())) {
        diags.error(label->range, "case label has type '{}', but the switch condition has type '{}'",
                    getTypeName(label->type), getTypeName(labels.selectorType));
        return;
    }
    const ConstId id = constants.getFromInteger(labels.selectorType, *value);
    const uint32_t hash = mixHash(0, static_cast<uint64_t>(id));
    const uint32_t previous = labels.caseIndex.find(hash, [&](uint32_t i) { return labels.cases[i].first == id; });
    if (previous != IndexSet::kNotFound) {
        diags.error(label->range, "duplicate case value {}", *value)
            .note(labels.cases[previous].second, "the previous case is here");
        return;
    }
    labels.caseIndex.insert(hash, static_cast<uint32_t>(labels.cases.size()));
    labels.cases.push(arena, {id, label->range});
    group->labels->push(arena, id);
}

void Sema::checkDefaultLabel(SwitchLabels& labels, SourceLoc loc, Stmt* group) {
    if (labels.defaultLoc != SourceLoc::None)
        diags.error(loc, "multiple default labels in one switch")
            .note(labels.defaultLoc, "the previous default label is here");
    labels.defaultLoc = loc;
    group->isDefault = true;
}

Stmt* Sema::checkReturn(Expr* value, SourceLoc loc) {
    const Function& function = *getCurrentFunction();
    Stmt* stmt = builder.at(loc).createStatement(StmtKind::Return);
    if (value == nullptr) {
        reportMissingReturnValue(function, loc);
        return stmt;
    }
    if (!function.returnType.isVoid()) {
        stmt->expr = coerce(value, function.returnType, "in a return");
        return stmt;
    }
    if (!value->isError() && !(value->type.isVoid() && rules.componentwiseOperators)) {
        diags.error(value->range, "void function '{}' cannot return a value of type '{}'", getSpelling(function.name),
                    getTypeName(value->type));
    }
    Stmt* evaluation = builder.createStatement(StmtKind::Expression, value);
    evaluation->next = stmt;
    return evaluation;
}

void Sema::reportMissingReturnValue(const Function& function, SourceLoc loc) {
    if (function.returnType.isVoid() || function.returnType.isError()) return;
    diags.error(loc, "'{}' must return a value of type '{}'", getSpelling(function.name),
                getTypeName(function.returnType));
}

Stmt* Sema::checkDiscard(SourceLoc loc) {
    requireStage(Stage::Fragment, loc, "'discard'");
    Expr* discard = builder.at(loc).createSideEffect(rules.discard, kVoid, {});
    return builder.createStatement(StmtKind::Expression, discard);
}

void Sema::requireStage(Stages stages, SourceRange range, std::string_view description) {
    const Stage stage = getOptions().stage;
    Function* function = getCurrentFunction();
    if (rules.defersStageChecks && function != nullptr) {
        function->stageRequirements.push(arena, {stages, range, intern(description)});
    } else if (!stages.has(stage) && stage != Stage::Library) {
        diags.error(range, "{} is not available in a {} shader", description, getStageName(stage));
    }
}

}  // namespace shadercook::sema
