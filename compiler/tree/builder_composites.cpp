// Builder: subobject access and composite construction.
#include <algorithm>

#include "base/limits.h"
#include "tree/builder.h"
#include "tree/node_traits.h"

namespace shadercook {

Expr* Builder::createAccess(ExprKind kind, Type type, Operands operands) {
    Expr* expr = createNode(kind, type, operands);
    const Expr* base = operands[0];
    expr->flags.add(base->flags & ExprFlags{ExprFlag::Lvalue, ExprFlag::NotAssignable});
    if (base->isSpecConstant() && operands.back()->isConstant() == (operands.size() == 2)) {
        expr->flags.add(ExprFlag::SpecConstant);
    }
    if (kind != ExprKind::Retype) setPrecision(expr, base->flags);
    return expr;
}

Expr* Builder::createMember(Expr* base, uint32_t index) {
    if (base->isConstant()) return createConstant(context_.constants.getElement(base->constant, index));
    const Member& declared = context_.types.getMembers(base->type)[index];
    Expr* expr = createAccess(ExprKind::Member, declared.type, {base});
    expr->number = index;
    setPrecision(expr, getPrecision(declared.qualifiers.flags));
    return expr;
}

Expr* Builder::createIndex(Expr* base, Expr* subscript) {
    const Type type = context_.types.getElementType(base->type);
    if (base->type.isNumeric() && context_.types.getElementCount(base->type) == 1) {
        return subscript->hasEffects()
                   ? evaluateInOrder({base, subscript}, [&](Exprs pair) { return retype(pair[0], type); })
                   : retype(base, type);
    }
    if (base->kind == ExprKind::Swizzle) {
        std::array<uint64_t, 4> components{};
        std::ranges::copy(base->swizzle.components, components.begin());
        const Type laneType = base->type.withScalar(Scalar::I32);
        Expr* component = createIndex(
            createConstant(context_.constants.getNumeric(laneType, {components.data(), laneType.getRowCount()})),
            subscript);
        return createIndex(base->getOperand(0), component);
    }
    if (base->isConstant() && subscript->isConstant()) {
        const auto index = static_cast<uint64_t>(context_.constants.getInteger(subscript->constant));
        if (index >= context_.types.getElementCount(base->type)) return createZero(type);
        return createConstant(context_.constants.getElement(base->constant, static_cast<uint32_t>(index)));
    }
    return createAccess(ExprKind::Index, type, {base, subscript});
}

Expr* Builder::extractElement(Expr* base, uint32_t index) {
    if (base->type.isStruct()) return createMember(base, index);
    if (index >= context_.componentIndices.size()) return this->createIndex(base, createInteger(index));
    Expr*& subscript = context_.componentIndices[index];
    if (subscript == nullptr) subscript = createInteger(index);
    return this->createIndex(base, subscript);
}

Expr* Builder::extractComponent(Expr* base, uint32_t index) {
    const uint32_t rows = base->type.getRowCount();
    if (base->type.isMatrix()) return extractElement(extractElement(base, index / rows), index % rows);
    return base->type.isVector() ? extractElement(base, index) : base;
}

Expr* Builder::createSwizzle(Expr* base, std::span<const uint8_t> components) {
    const auto count = static_cast<uint32_t>(components.size());
    if (count == 1) return extractComponent(base, components[0]);
    const Type type = Type::makeVector(base->type.getScalar(), count);
    if (base->type.getRowCount() == 1) return splat(extractComponent(base, 0), type);
    if (base->isConstant()) {
        std::array<uint64_t, 4> words{};
        for (uint32_t i = 0; i < count; ++i) words[i] = context_.constants.getComponents(base->constant)[components[i]];
        return createConstant(context_.constants.getNumeric(type, {words.data(), count}));
    }

    Swizzle composed{};
    const bool isNested = base->kind == ExprKind::Swizzle;
    bool isIdentity = true;
    for (uint32_t i = 0; i < count; ++i) {
        composed.components[i] = isNested ? base->swizzle.components[components[i]] : components[i];
        isIdentity = isIdentity && composed.components[i] == i;
    }
    if (isNested) base = base->getOperand(0);
    if (isIdentity && base->type == type) return base;
    Expr* expr = createAccess(ExprKind::Swizzle, type, {base});
    expr->swizzle = composed;
    return expr;
}

Expr* Builder::createSlice(Expr* base, uint32_t first, uint32_t count) {
    constexpr std::array<uint8_t, 4> kLanes{0, 1, 2, 3};
    return createSwizzle(base, std::span(kLanes).subspan(first, count));
}

Expr* Builder::retype(Expr* value, Type to) {
    if (value->type == to) return value;
    if (value->isConstant()) return createConstant(context_.constants.convert(value->constant, to));
    return createAccess(ExprKind::Retype, to, {value});
}

Expr* Builder::dereference(Expr* pointer, uint32_t alignment) {
    const Type pointee = context_.types.getPointerInfo(pointer->type).pointee;
    if (pointer->kind == ExprKind::AddressOf && alignment == 0) return pointer->getOperand(0);
    Expr* expr = createNode(ExprKind::Dereference, pointee, {pointer});
    expr->number = alignment;
    expr->flags.add(ExprFlag::Lvalue);
    return expr;
}

Expr* Builder::createAddressOf(Expr* lvalue) {
    if (Variable* root = getRootVariable(lvalue)) root->flags.add(VariableFlag::Written);
    return createNode(ExprKind::AddressOf,
                      context_.types.getPointer(lvalue->type, getLvalueStorage(context_.types, lvalue)), {lvalue});
}

Expr* Builder::createArrayLength(Expr* array) {
    const ArrayInfo info = context_.types.getArrayInfo(array->type);
    if (info.size == ArraySize::Fixed) return createInteger(info.length);
    if (info.size == ArraySize::Specialized) return convert(clone(info.specLength), Scalar::I32);
    Expr* expr = createNode(ExprKind::ArrayLength, kInt, {array});
    setPrecision(expr, ExprFlag::HighPrecision);
    return expr;
}

Expr* Builder::construct(Type type, Operands elements) {
    if (type.isNumeric() && elements.size() == 1) return makeRvalue(retype(elements[0], type));
    if (std::ranges::all_of(elements, &Expr::isConstant)) {
        const std::span<ConstId> values = context_.arena.allocateArray<ConstId>(elements.size());
        std::ranges::transform(elements, values.begin(), &Expr::constant);
        return createConstant(context_.constants.getComposite(type, values));
    }
    const bool isSpecConstant = areAllConstantOrSpec(elements);
    List<Expr*> scalars;
    if (isSpecConstant && type.isVector()) {
        // The constituents of a vector OpSpecConstantComposite must be scalars.
        for (Expr* element : elements) flatten(element, scalars);
        elements = scalars.span();
    }
    Expr* expr = createNode(ExprKind::Construct, type, elements);
    if (isSpecConstant) expr->flags.add(ExprFlag::SpecConstant);
    return expr;
}

Expr* Builder::generateComposite(Type type, FunctionRef<Expr*(uint32_t)> makeElement) {
    const std::span<Expr*> elements = context_.arena.allocateArray<Expr*>(context_.types.getElementCount(type));
    for (uint32_t i = 0; i < elements.size(); ++i) elements[i] = makeElement(i);
    return construct(type, elements);
}

void Builder::flatten(Expr* value, List<Expr*>& leaves) {
    const TypeTable& types = context_.types;
    if (!value->type.isAggregate() && !value->type.isVector() && !value->type.isMatrix()) {
        leaves.push(context_.arena, value);
        return;
    }
    const uint32_t scalars = types.getScalarCount(value->type);
    checkFlattenedScalars(leaves.size() + scalars, range_);
    if (scalars == 0) return;
    value = evaluateOnce(value);
    for (uint32_t i = 0; i < types.getElementCount(value->type); ++i) flatten(extractElement(value, i), leaves);
}

Expr* Builder::unflatten(Type type, Exprs& leaves) {
    if (context_.types.getScalarCount(type) == 0) return createZero(type);
    if (type.isAggregate() || type.isVector() || type.isMatrix()) {
        return generateComposite(type,
                                 [&](uint32_t i) { return unflatten(context_.types.getElementType(type, i), leaves); });
    }
    Expr* leaf = leaves.front();
    leaves = leaves.subspan(1);
    if (type.isError()) return createError();  // A member whose error was already diagnosed
    if (leaf->isError()) return createTemporary(type);
    return type.isScalar() ? convert(leaf, type.getScalar()) : leaf;
}

Expr* Builder::concatenate(Type type, Operands values) {
    const std::span<Expr*> converted = context_.arena.copy(values);
    uint32_t total = 0;
    bool areElements = !type.isScalar();
    for (Expr*& value : converted) {
        value = convert(value, type.getScalar());
        total += value->type.getComponentCount();
        areElements = areElements && (type.isMatrix() ? value->type == type.getColumnType() : !value->type.isMatrix());
    }
    if (areElements && total == type.getComponentCount()) return construct(type, converted);
    if (converted.size() == 1 && !type.isMatrix()) return makeRvalue(reshape(converted[0], type));

    List<Expr*> leaves;
    for (Expr* value : converted) flatten(value, leaves);
    Exprs remaining = leaves.span();
    return makeRvalue(unflatten(type, remaining));
}

Variable* getRootVariable(const Expr* lvalue) {
    while (isSubobjectAccess(lvalue)) lvalue = lvalue->getOperand(0);
    return lvalue->kind == ExprKind::Variable ? lvalue->variable : nullptr;
}

QualifierFlags getLvalueQualifiers(const TypeTable& types, const Expr* lvalue) {
    QualifierFlags flags;
    for (; isSubobjectAccess(lvalue); lvalue = lvalue->getOperand(0)) {
        if (lvalue->kind == ExprKind::Member)
            flags.add(types.getMembers(lvalue->getOperand(0)->type)[lvalue->number].qualifiers.flags);
    }
    return lvalue->kind == ExprKind::Variable ? flags | lvalue->variable->qualifiers.flags : flags;
}

spv::StorageClass getLvalueStorage(const TypeTable& types, const Expr* lvalue) {
    while (isSubobjectAccess(lvalue)) lvalue = lvalue->getOperand(0);
    if (lvalue->kind == ExprKind::Dereference) return types.getPointerInfo(lvalue->getOperand(0)->type).storage;
    return lvalue->kind == ExprKind::Variable ? lvalue->variable->storage : spv::StorageClassFunction;
}

}  // namespace shadercook
