// Declarations, name lookup errors, constant expressions and array types.
#include "sema/sema.h"

#include <algorithm>

#include "support/hash.h"

namespace shadercook::sema {

namespace {

bool isSameExpression(const Expr* a, const Expr* b) {
    if (a == b) return true;
    if (a->kind != b->kind || a->type != b->type || a->opcode != b->opcode) return false;
    if (a->kind == ExprKind::Variable) return a->variable == b->variable;
    if (a->kind == ExprKind::Constant) return a->constant == b->constant;
    if (a->kind == ExprKind::Swizzle ? a->swizzle.components != b->swizzle.components : a->number != b->number)
        return false;
    return std::ranges::equal(a->getOperands(), b->getOperands(), isSameExpression);
}

// Equal for expressions that isSameExpression() accepts.
uint32_t hashExpression(const Expr* expr) {
    uint32_t hash = mixHash(expr->type.getBits(), uint64_t{expr->opcode} << 32);
    if (expr->kind == ExprKind::Variable) return mixHash(hash, expr->variable->id);
    if (expr->isConstant()) return mixHash(hash, static_cast<uint64_t>(expr->constant));
    if (expr->kind == ExprKind::Member) hash = mixHash(hash, expr->number);
    // A splat repeats one operand, which would make nested ones exponential.
    const Expr* previous = nullptr;
    uint32_t operandHash = 0;
    for (const Expr* operand : expr->getOperands()) {
        if (std::exchange(previous, operand) != operand) operandHash = hashExpression(operand);
        hash = mixHash(hash, uint64_t{operandHash} << 32);
    }
    return hash;
}

}  // namespace

void Sema::createUnit(Name path) {
    unit = arena.create<TranslationUnit>(path);
    specConstants_ = {};
    specConstantIndex_.clear();
    extents_ = {};
    extentIndex_.clear();
    scopes.reset();
    types.startUnit();
}

Symbol* Sema::declare(const Symbol& symbol) {
    const Symbol* previous = scopes.findLocal(symbol.name);
    if (previous != nullptr && rules.forDeclaresInEnclosingScope && isInForInitializer()) {
        diags.warning("for-redefinition", symbol.loc,
                      "redefinition of '{}' shadows the previous declaration, even after the loop",
                      getSpelling(symbol.name));
    } else if (previous != nullptr && previous->kind != SymbolKind::Error) {
        diags.error(symbol.loc, "'{}' is already declared in this scope", getSpelling(symbol.name));
        if (previous->loc != SourceLoc::None) diags.note(previous->loc, "the first declaration is here");
        return nullptr;
    }
    auto* declared = arena.create<Symbol>(symbol);
    scopes.bind(declared);
    return declared;
}

Symbol* Sema::declare(Variable* variable) {
    return declare({.name = variable->name, .kind = SymbolKind::Variable, .loc = variable->loc, .variable = variable});
}

Expr* Sema::reportUndeclared(Name name, SourceRange range, std::string_view description) {
    const Symbol* existing = scopes.find(name);
    if (existing != nullptr && existing->kind == SymbolKind::Error) return builder.createError();

    TypoCorrector corrector(getSpelling(name));
    scopes.forEachName([&](Name candidate) {
        if (scopes.find(candidate)->kind != SymbolKind::Error) corrector.addCandidate(getSpelling(candidate));
    });
    addTypoCandidates(corrector);
    diags.error(range, "undeclared {} '{}'{}", description, getSpelling(name), formatSuggestion(corrector));
    if (existing == nullptr) scopes.bind(arena.create<Symbol>(name, SymbolKind::Error, range.first));
    return builder.at(range).createError();
}

Expr* Sema::createSymbolRef(const Symbol& symbol, SourceRange range) {
    builder.at(range);
    if (symbol.kind == SymbolKind::Error || symbol.variable->type.isError()) return builder.createError();
    Expr* variable = builder.createVariableRef(symbol.variable);
    return symbol.kind == SymbolKind::BlockMember ? builder.createMember(variable, symbol.member) : variable;
}

std::optional<int64_t> Sema::evaluateInteger(Expr* expr, std::string_view description) {
    if (expr->isError()) return std::nullopt;
    if (!expr->type.hasIntegerComponents() || expr->type.getComponentCount() != 1) {
        diags.error(expr->range, "{} must be an integer, not '{}'", description, getTypeName(expr->type));
    } else if (!expr->isConstant()) {
        diags.error(expr->range, "{} must be a constant expression{}", description,
                    expr->isSpecConstant() ? ", not a specialization constant" : "");
    } else {
        return constants.getInteger(expr->constant);
    }
    return std::nullopt;
}

Type Sema::checkArrayType(Type element, Expr* length) {
    Expr* existing = length;
    if (const ConstId value = builder.at(length->range).evaluateDefault(length); value != ConstId::None)
        existing = builder.createConstant(value);
    const std::optional<int64_t> count = evaluateInteger(existing, "the array size");
    if (!count) return kErrorType;
    // Specialization may still make a derived size positive.
    const bool mayChange = length->isSpecConstant() &&
                           (length->kind != ExprKind::Variable || length->variable->qualifiers.specId == kUnset);
    if ((*count <= 0 && !mayChange) || *count > limits::kMaxArrayLength) {
        diags.error(length->range, "the array size must be between 1 and {}, not {}", limits::kMaxArrayLength, *count);
        return kErrorType;
    }
    if (element.isVoid()) {
        diags.error(length->range, "array has invalid element type 'void'");
        return kErrorType;
    }
    const auto size = static_cast<uint32_t>(std::max<int64_t>(*count, 1));
    if (length->isConstant()) return types.getArray(element, size);

    return types.getArray({element, size, ArraySize::Specialized, 0, internSpecConstant(length)});
}

const Expr* Sema::internSpecConstant(const Expr* value) {
    const uint32_t hash = hashExpression(value);
    const uint32_t existing =
        specConstantIndex_.find(hash, [&](uint32_t i) { return isSameExpression(specConstants_[i], value); });
    if (existing != IndexSet::kNotFound) return specConstants_[existing];
    specConstantIndex_.insert(hash, static_cast<uint32_t>(specConstants_.size()));
    specConstants_.push(arena, value);
    return value;
}

}  // namespace shadercook::sema
