#include "hlsl/lvalues.h"

#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/stage_interface.h"
#include "hlsl/texture_methods.h"
#include "tree/node_traits.h"

namespace shadercook::hlsl {

namespace {

using Kind = VirtualLvalue::Kind;

bool isVirtual(const Expr* root) { return root->kind == ExprKind::Sequence && root->isLvalue(); }

VirtualLvalue getVirtualLvalue(const FrontEnd& fe, const Expr* root) {
    return fe.virtualLvalues.get(fe.constants, root);
}

int64_t getLowBitMask(uint32_t count) { return static_cast<int64_t>(UINT64_MAX >> (64 - count)); }

Expr* extractBitField(Builder& build, Expr* container, const FieldDecl& field) {
    const Type type = container->type;
    const uint32_t bits = getBitWidth(type.getScalar());
    const uint32_t width = field.declarator.bitWidth;
    Expr* leftAligned =
        build.createBinary(BinaryOp::ShiftLeft, container, build.createInteger(bits - width - field.bitOffset, type));
    return build.retype(build.createBinary(BinaryOp::ShiftRight, leftAligned, build.createInteger(bits - width, type)),
                        field.declarator.type);
}

Expr* readVirtual(FrontEnd& fe, const VirtualLvalue& lvalue) {
    Builder& build = fe.builder;
    if (lvalue.kind == Kind::BitField) return extractBitField(build, lvalue.operand, *lvalue.field);
    Expr* operand = build.evaluateOnce(lvalue.operand);
    if (lvalue.kind == Kind::MeshOutput) return readVarying(fe, *lvalue.output, operand);
    return build.generateComposite(Type::makeVector(operand->type.getScalar(), lvalue.componentCount),
                                   [&](uint32_t i) { return build.extractComponent(operand, lvalue.components[i]); });
}

Expr* makeVirtual(FrontEnd& fe, const VirtualLvalue& lvalue) {
    Expr* value = readVirtual(fe, lvalue);
    if (lvalue.kind != Kind::MeshOutput && !lvalue.operand->isLvalue()) return value;
    return fe.virtualLvalues.add(fe.builder, lvalue, value);
}

// `lvalue` is stabilized, and `value` may be evaluated more than once.
void storeVirtual(FrontEnd& fe, const VirtualLvalue& lvalue, Expr* value, List<Expr*>& steps) {
    Builder& build = fe.builder;
    if (lvalue.kind == Kind::MeshOutput) return writeVarying(fe, *lvalue.output, lvalue.operand, value, steps);
    if (!fe.requireWritable(lvalue.operand)) return;
    if (lvalue.kind == Kind::BitField) {
        return steps.push(fe.arena,
                          fe.createStore(lvalue.operand, insertBitField(build, lvalue.operand, *lvalue.field, value)));
    }
    for (uint32_t i = 0; i < lvalue.componentCount; ++i) {
        steps.push(fe.arena, fe.createStore(build.extractComponent(lvalue.operand, lvalue.components[i]),
                                            build.extractElement(value, i)));
    }
}

constexpr auto kKeepIndex = [](Expr* subscript) { return subscript; };

// The int indices of the scalars that `lvalue` selects from its root, which is a vector or an array of scalars.
Expr* getComponentIndices(Builder& build, Expr* lvalue) {
    if (!isSubobjectAccess(lvalue)) {
        return build.generateComposite(lvalue->type.withScalar(Scalar::I32),
                                       [&](uint32_t i) { return build.createInteger(i); });
    }
    Expr* base = lvalue->getOperand(0);
    if (lvalue->kind == ExprKind::Swizzle)
        return build.createSwizzle(getComponentIndices(build, base),
                                   {lvalue->swizzle.components.data(), lvalue->type.getRowCount()});
    if (lvalue->kind != ExprKind::Index) return getComponentIndices(build, base);
    Expr* index = build.convert(lvalue->getOperand(1), Scalar::I32);
    return isSubobjectAccess(base) ? build.createIndex(getComponentIndices(build, base), index) : index;
}

// `lvalue` with the step `old` of its access path replaced by `step`.
Expr* replaceAccessStep(Builder& build, Expr* lvalue, const Expr* old, Expr* step) {
    return lvalue == old
               ? step
               : rebuildAccess(build, replaceAccessStep(build, lvalue->getOperand(0), old, step), lvalue, kKeepIndex);
}

// Each member of an array of structs in a mesh output is a separate variable, so the store branches on the index.
void storeMeshPart(FrontEnd& fe, const VirtualLvalue& target, Expr* lvalue, Expr* value, List<Expr*>& steps) {
    Builder& build = fe.builder;
    const Expr* step = lvalue;
    while (isSubobjectAccess(step->getOperand(0))) step = step->getOperand(0);
    Expr* selector = step->kind == ExprKind::Member ? build.createInteger(step->number)
                                                    : build.convert(step->getOperand(1), Scalar::I32);
    for (uint32_t i = 0; i < target.output->parts.size(); ++i) {
        Expr* isSelected = build.createBinary(BinaryOp::Equal, selector, build.createInteger(i));
        if (isSelected->isConstant() && fe.constants.isZero(isSelected->constant)) continue;
        Expr* part = buildMeshOutputAccess(fe, target.output->parts[i], target.operand);
        Expr* stored = build.createVoidSequence({fe.createStore(replaceAccessStep(build, lvalue, step, part), value)});
        steps.push(fe.arena, build.createConditional(isSelected, stored, build.createVoidSequence({isSelected})));
    }
}

// Stores to a part of a mesh output without loading the rest, which Vulkan forbids. Returns false if it cannot.
bool storeMeshComponents(FrontEnd& fe, Expr* lvalue, Expr* value, List<Expr*>& steps) {
    const Expr* root = getAccessRoot(lvalue);
    const VirtualLvalue target = getVirtualLvalue(fe, root);
    if (target.kind != Kind::MeshOutput || root == lvalue) return false;
    if (target.output->variable == nullptr) {
        storeMeshPart(fe, target, lvalue, value, steps);
        return true;
    }
    const bool isList = root->type.isArray() && fe.types.getElementType(root->type).isScalar();
    if (!root->type.isVector() && !isList) return false;
    Expr* lanes = getComponentIndices(fe.builder, lvalue);
    for (uint32_t i = 0; i < lvalue->type.getComponentCount(); ++i) {
        steps.push(fe.arena, writeScalar(fe, *target.output, target.operand, fe.builder.extractComponent(lanes, i),
                                         fe.builder.extractComponent(value, i)));
    }
    return true;
}

}  // namespace

Expr* VirtualLvalueTable::add(Builder& build, const VirtualLvalue& lvalue, Expr* read) {
    Expr* node = build.createSequence({build.createUint(static_cast<uint32_t>(lvalues_.size())), read});
    node->flags.add(ExprFlag::Lvalue);
    lvalues_.push(build.getContext().arena, lvalue);
    return node;
}

VirtualLvalue VirtualLvalueTable::get(const ConstantPool& constants, const Expr* node) const {
    return lvalues_[static_cast<size_t>(constants.getInteger(node->getOperand(0)->constant))];
}

Expr* rebuildAccess(Builder& build, Expr* base, const Expr* expr, FunctionRef<Expr*(Expr*)> subscript) {
    switch (expr->kind) {
    case ExprKind::Member: return build.createMember(base, expr->number);
    case ExprKind::Index: return build.createIndex(base, subscript(expr->getOperand(1)));
    case ExprKind::Swizzle:
        return build.createSwizzle(base, {expr->swizzle.components.data(), expr->type.getRowCount()});
    default: return build.retype(base, expr->type);
    }
}

Expr* getAccessRoot(Expr* expr) {
    while (isSubobjectAccess(expr)) expr = expr->getOperand(0);
    return expr;
}

Expr* replaceAccessRoot(Builder& build, Expr* expr, Expr* root, FunctionRef<Expr*(Expr*)> subscript) {
    if (!isSubobjectAccess(expr)) return root;
    return rebuildAccess(build, replaceAccessRoot(build, expr->getOperand(0), root, subscript), expr, subscript);
}

Expr* replaceAccessRoot(Builder& build, Expr* expr, Expr* root) {
    return replaceAccessRoot(build, expr, root, kKeepIndex);
}

bool isAddressable(Expr* expr) {
    const ExprKind root = getAccessRoot(expr)->kind;
    return expr->isLvalue() && (root == ExprKind::Variable || root == ExprKind::Dereference);
}

Expr* buildMemberAccess(FrontEnd& fe, Expr* object, uint32_t index) {
    if (!isVirtual(object)) return fe.builder.createMember(object, index);
    const VirtualLvalue lvalue = getVirtualLvalue(fe, object);
    return buildMeshOutputAccess(fe, lvalue.output->parts[index], lvalue.operand);
}

Expr* buildFieldAccess(FrontEnd& fe, Expr* object, const FieldDecl& field) {
    if (field.declarator.type.isError() || !checkStorable(fe, object->type, object->range))
        return fe.builder.createError();
    Expr* member = buildMemberAccess(fe, object, field.memberIndex);
    return field.isBitField() ? makeVirtual(fe, {Kind::BitField, member, &field}) : member;
}

Expr* insertBitField(Builder& build, Expr* container, const FieldDecl& field, Expr* value) {
    const Type type = container->type;
    const int64_t mask = getLowBitMask(field.declarator.bitWidth);
    Expr* otherBits =
        build.createBinary(BinaryOp::And, container, build.createInteger(~(mask << field.bitOffset), type));
    Expr* fieldBits = build.createBinary(BinaryOp::And, value, build.createInteger(mask, type));
    return build.createBinary(
        BinaryOp::Or, otherBits,
        build.createBinary(BinaryOp::ShiftLeft, fieldBits, build.createInteger(field.bitOffset, type)));
}

Expr* buildMatrixSwizzle(FrontEnd& fe, Expr* matrix, const Token& name) {
    VirtualLvalue lvalue{Kind::MatrixSwizzle, matrix};
    const std::string_view aggregate = fe.getSpelling(name.name);
    const std::string_view prefix = aggregate.starts_with("_m") ? "_m" : "_";
    const char first = prefix == "_m" ? '0' : '1';
    for (std::string_view rest = aggregate; !rest.empty(); rest.remove_prefix(prefix.size() + 2)) {
        const bool isWellFormed =
            rest.starts_with(prefix) && rest.size() >= prefix.size() + 2 && lvalue.componentCount < 4;
        const auto digit = [&](size_t index) { return static_cast<uint32_t>(rest[prefix.size() + index] - first); };
        if (!isWellFormed || digit(0) >= matrix->type.getColumnCount() || digit(1) >= matrix->type.getRowCount()) {
            return fe.reportError(name.loc, "'{}' has no member '{}'", fe.getTypeName(matrix->type), aggregate);
        }
        lvalue.components[lvalue.componentCount++] =
            static_cast<uint8_t>(digit(0) * matrix->type.getRowCount() + digit(1));
    }
    return lvalue.componentCount == 1 ? fe.builder.extractComponent(matrix, lvalue.components[0])
                                      : makeVirtual(fe, lvalue);
}

Expr* buildMeshOutputAccess(FrontEnd& fe, const Varying& output, Expr* index) {
    if (isDirectlyAddressable(fe, output))
        return fe.builder.createIndex(fe.builder.createVariableRef(output.variable), index);
    return makeVirtual(fe, {Kind::MeshOutput, index, nullptr, &output});
}

Expr* FrontEnd::stabilizeLvalue(Expr* lvalue, List<Expr*>& steps) {
    Expr* root = getAccessRoot(lvalue);
    if (root->kind == ExprKind::Variable) return builder.stabilizeLvalue(lvalue, steps);
    if (isTexelLValue(lvalue)) return stabilizeTexelLValue(*this, lvalue, steps);
    if (!isVirtual(root)) return builder.stabilizeLvalue(lvalue, steps);

    const auto stabilize = [&](Expr* value) { return builder.stabilizeLvalue(builder.evaluateOnce(value), steps); };
    VirtualLvalue stable = getVirtualLvalue(*this, root);
    stable.operand =
        stable.kind == Kind::MeshOutput ? stabilize(stable.operand) : stabilizeLvalue(stable.operand, steps);
    return replaceAccessRoot(builder, lvalue, makeVirtual(*this, stable), stabilize);
}

Expr* FrontEnd::createStore(Expr* lvalue, Expr* value) {
    if (isAddressable(lvalue)) return builder.createAssign(lvalue, value);
    if (isTexelLValue(lvalue)) return storeTexel(*this, lvalue, value);
    if (!isVirtual(getAccessRoot(lvalue))) return builder.createAssign(lvalue, value);

    List<Expr*> steps;
    lvalue = stabilizeLvalue(lvalue, steps);
    steps.push(arena, value = builder.evaluateOnce(value));
    if (storeMeshComponents(*this, lvalue, value, steps)) {
        steps.push(arena, value);
        return builder.createSequence(steps.span());
    }
    Expr* root = getAccessRoot(lvalue);
    Expr* aggregate = value;
    if (root != lvalue) {
        aggregate = builder.createTemporary(root->type);
        steps.push(arena, builder.createAssign(aggregate, root));
        steps.push(arena, builder.createAssign(replaceAccessRoot(builder, lvalue, aggregate), value));
    }
    const VirtualLvalue target = getVirtualLvalue(*this, root);
    storeVirtual(*this, target, aggregate, steps);
    steps.push(arena, target.kind == Kind::BitField ? lvalue : value);
    return builder.createSequence(steps.span());
}

}  // namespace shadercook::hlsl
