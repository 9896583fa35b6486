// Constructors and initializer lists, which treat their operands as one flat sequence of scalars.
#include <algorithm>

#include "hlsl/conversions.h"
#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/object_types.h"

namespace shadercook::hlsl {

namespace {

// Consumes values from the front of a list, and splits a value only if it does not match the expected type as a whole.
class InitializerFlattener {
public:
    InitializerFlattener(FrontEnd& fe, Exprs values, SourceRange range) : fe_(fe), build_(fe.builder), range_(range) {
        for (size_t i = values.size(); i-- != 0;) pending_.push(fe.arena, values[i]);
    }

    Expr* consumeValue(Type type) {
        if (countLeaves(fe_, type) == 0) return build_.createZero(type);
        while (countLeaves(fe_, getNextType()) == 0) pending_.pop();
        if (getNextType() == type) return popValue();
        if (type.isNumeric()) return consumeNumeric(type);
        if (const RecordDecl* record = findUserRecord(type)) return consumeStruct(*record);
        if (type.isArray())
            return build_.generateComposite(type,
                                            [&](uint32_t) { return consumeValue(fe_.types.getElementType(type)); });
        while (getNextType().isArray() || findUserRecord(getNextType()) != nullptr) splitValue();
        while (getNextType().isNumeric() && getNextType().getComponentCount() > 1) splitValue();
        if (!getNextType().isNumeric())
            return recoverFromError(fe_.coerce(popValue(), type, "in a list of values"), type);
        // A number in the position of a resource leaves the resource uninitialized.
        return type.isPointer() ? recoverFromError(castTo(fe_, popValue(), type, range_), type)
                                : (popValue(), build_.createTemporary(type));
    }

    bool hasFailed() const { return failed_; }

private:
    Type getNextType() const { return pending_.back()->type; }
    Expr* popValue() {
        Expr* value = pending_.back();
        pending_.pop();
        return value;
    }

    Expr* recoverFromError(Expr* value, Type type) {
        failed_ = failed_ || value->isError();
        return value->isError() ? build_.createTemporary(type) : value;
    }

    const RecordDecl* findUserRecord(Type type) const {
        const RecordDecl* record = fe_.getRecordDecl(type);
        return record != nullptr && record->kind == RecordKind::User ? record : nullptr;
    }

    void splitValue() {
        Expr* aggregate = build_.evaluateOnce(popValue());
        if (const RecordDecl* record = findUserRecord(aggregate->type)) {
            for (size_t i = record->fields.size(); i-- != 0;) {
                if (!record->fields[i]->isPadding())
                    pending_.push(fe_.arena, buildFieldAccess(fe_, aggregate, *record->fields[i]));
            }
        } else {
            for (uint32_t i = fe_.types.getElementCount(aggregate->type); i-- != 0;)
                pending_.push(fe_.arena, build_.extractElement(aggregate, i));
        }
        while (!pending_.empty() && countLeaves(fe_, getNextType()) == 0) pending_.pop();
    }

    Expr* consumeNumeric(Type type) {
        List<Expr*> operands;
        for (uint32_t remaining = type.getComponentCount(); remaining != 0;) {
            if (getNextType().isArray() || findUserRecord(getNextType()) != nullptr ||
                (getNextType().isNumeric() && getNextType().getComponentCount() > remaining)) {
                splitValue();
                continue;
            }
            Expr* operand = popValue();
            if (!operand->type.isNumeric())
                operand = recoverFromError(fe_.coerce(operand, kFloat, "in a list of values"), kFloat);
            remaining -= operand->type.getComponentCount();
            operands.push(fe_.arena, operand);
        }
        return build_.concatenate(type, operands.span());
    }

    Expr* consumeStruct(const RecordDecl& record) {
        const std::span<Expr*> members = fe_.arena.allocateArray<Expr*>(fe_.types.getElementCount(record.type));
        for (const FieldDecl* field : record.fields) {
            Expr*& member = members[field->memberIndex];
            Expr* value =
                field->isPadding() ? build_.createZero(field->declarator.type) : consumeValue(field->declarator.type);
            member = !field->isBitField()
                         ? value
                         : insertBitField(build_, member != nullptr ? member : build_.createZero(value->type), *field,
                                          value);
        }
        return build_.construct(record.type, Exprs(members));
    }

    FrontEnd& fe_;
    Builder& build_;
    SourceRange range_;
    List<Expr*> pending_;  // In reverse order
    bool failed_ = false;
};

// Appends the expressions of a braced list to `items`. Nested braces are flattened.
void parseListItems(FrontEnd& fe, List<Expr*>& items) {
    const DepthGuard guard = fe.enterNesting();
    fe.expect(TokenKind::LeftBrace);
    while (!fe.at(TokenKind::RightBrace)) {
        if (fe.at(TokenKind::LeftBrace)) {
            parseListItems(fe, items);
        } else {
            items.push(fe.arena, fe.parseAssignment());
        }
        if (!fe.accept(TokenKind::Comma)) break;
    }
    fe.expect(TokenKind::RightBrace);
}

uint64_t leafCount(const FrontEnd& fe, Exprs values) {
    uint64_t count = 0;
    for (const Expr* value : values) count += hlsl::countLeaves(fe, value->type);
    return count;
}

Expr* assembleExactly(FrontEnd& fe, Type type, Exprs values, SourceRange range) {
    const uint64_t expected = hlsl::countLeaves(fe, type);
    const uint64_t actual = leafCount(fe, values);
    if (actual == expected) return assembleFrom(fe, type, values, range);
    if (fe.getDialect().padsInitializerLists && actual < expected) {
        // glslang initializes the remaining scalars with zeros.
        checkFlattenedScalars(expected, range);
        const std::span<Expr*> padded = fe.arena.allocateArray<Expr*>(values.size() + expected - actual);
        std::ranges::fill(padded, fe.builder.createInteger(0));
        std::ranges::copy(values, padded.begin());
        return assembleFrom(fe, type, padded, range);
    }
    return fe.reportError(range, "wrong number of values to initialize '{}': expected {}, got {}", fe.getTypeName(type),
                          expected, actual);
}

}  // namespace

uint64_t countLeaves(const FrontEnd& fe, Type type) {
    constexpr uint64_t kMaxLeafCount = uint64_t{1} << 32;
    if (type.isNumeric()) return type.getComponentCount();
    if (type.isArray())
        return std::min(fe.types.getElementCount(type) * countLeaves(fe, fe.types.getElementType(type)), kMaxLeafCount);
    const RecordDecl* record = fe.getRecordDecl(type);
    return record != nullptr ? std::min(record->leafCount, kMaxLeafCount) : 1;
}

Expr* assembleFrom(FrontEnd& fe, Type type, Exprs values, SourceRange range) {
    const auto isStorable = [&](const Expr* value) { return checkStorable(fe, value->type, value->range); };
    if (!checkStorable(fe, type, range) || !std::ranges::all_of(values, isStorable))
        return fe.builder.at(range).createError();
    checkFlattenedScalars(std::max(countLeaves(fe, type), leafCount(fe, values)), range);
    fe.builder.at(range);
    InitializerFlattener flattener(fe, values, range);
    Expr* result = flattener.consumeValue(type);
    return flattener.hasFailed() ? fe.builder.createError() : fe.builder.makeRvalue(result);
}

Expr* parseInitializerList(FrontEnd& fe, Type type) {
    const SourceLoc first = fe.peek().loc;
    List<Expr*> items;
    parseListItems(fe, items);
    const SourceRange range = fe.getRangeFrom(first);
    if (type.isError() || std::ranges::any_of(items, &Expr::isError)) return fe.builder.at(range).createError();
    if (fe.types.isUnsized(type)) {
        const Type element = fe.types.getElementType(type);
        const uint64_t scalarsPerElement = std::max<uint64_t>(countLeaves(fe, element), 1);
        const uint64_t length = std::clamp<uint64_t>(
            (leafCount(fe, items.span()) + scalarsPerElement - 1) / scalarsPerElement, 1, limits::kMaxArrayLength);
        type = fe.types.getArray(element, static_cast<uint32_t>(length));
    }
    return assembleExactly(fe, type, items.span(), range);
}

Expr* callConstructor(FrontEnd& fe, Type type, Exprs arguments, SourceRange range) {
    Builder& build = fe.builder.at(range);
    if (type.isError() || std::ranges::any_of(arguments, &Expr::isError)) return build.createError();
    if (arguments.empty() && type.getKind() == TypeKind::RayQuery) return build.createTemporary(type);
    if (arguments.size() == 1 &&
        (!type.isNumeric() || arguments[0]->type.isPointer() || fe.getDialect().hasLenientConstructors)) {
        return build.makeRvalue(castTo(fe, arguments[0], type, range));
    }
    const bool areNumeric = std::ranges::all_of(arguments, [](const Expr* value) { return value->type.isNumeric(); });
    const uint64_t actual = leafCount(fe, arguments);
    if (type.isNumeric() && areNumeric && actual == type.getComponentCount()) return build.concatenate(type, arguments);
    // glslang drops the excess components of the last argument.
    const uint64_t expected = countLeaves(fe, type);
    const bool overflowsLast = fe.getDialect().hasLenientConstructors && actual > expected &&
                               actual - countLeaves(fe, arguments.back()->type) < expected;
    if ((actual != expected && !overflowsLast) || !(type.isNumeric() || fe.getDialect().hasLenientConstructors)) {
        if (!type.isNumeric())
            return fe.reportError(range, "'{}' has no constructor; use an initializer list", fe.getTypeName(type));
        return fe.reportError(range, "wrong number of components to construct '{}': expected {}, got {}",
                              fe.getTypeName(type), type.getComponentCount(), actual);
    }
    return assembleFrom(fe, type, arguments, range);
}

Expr* FrontEnd::parseReturnValue(Type result) {
    return at(TokenKind::LeftBrace) ? parseInitializerList(*this, result) : parseExpression();
}

}  // namespace shadercook::hlsl
