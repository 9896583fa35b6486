// Creates tree nodes, and folds those whose operands are constant, like LLVM's IRBuilder.
//
// It does no type checking: callers must pass operands of valid types. It expands operations that SPIR-V lacks, so
// matrices, long vectors, HLSL's one-component shapes and its extra scalar kinds work everywhere. New nodes get the
// source range last passed to at().
#pragma once

#include <initializer_list>

#include "support/function_ref.h"
#include "tree/context.h"
#include "tree/tree.h"

namespace shadercook {

// Component-wise, on operands of the same shape. Comparisons return bools of that shape.
// clang-format off
enum class BinaryOp : uint8_t {
    Add, Subtract, Multiply, Divide, Remainder, ShiftLeft, ShiftRight, And, Or, Xor,  // The last three accept bools too.
    Less, Greater, LessEqual, GreaterEqual, Equal, NotEqual,
    Modulo,  // The result has the divisor's sign; Remainder's has the dividend's.
};
// clang-format on

enum class UnaryOp : uint8_t { Negate, Not };  // Not is logical on bools, and bitwise on integers.

// Operands as a braced list or as any span.
class Operands : public Exprs {
public:
    using Exprs::Exprs;
    Operands(Exprs exprs) : Exprs(exprs) {}
    Operands(const std::initializer_list<Expr*>& list) : Exprs(list.begin(), list.size()) {}
};

class Builder {
public:
    explicit Builder(Context& context) : context_(context) {}

    Builder& at(SourceRange range) {
        range_ = range;
        return *this;
    }
    SourceRange getRange() const { return range_; }
    Context& getContext() const { return context_; }

    // Declarations and statements
    Variable* createVariable(Name name, Type type, spv::StorageClass storage = spv::StorageClassFunction);
    Function* createFunction(Name name, Type result);
    Stmt* createStatement(StmtKind kind, Expr* expr = nullptr);
    // An unnamed local, which needs no Declare statement.
    Expr* createTemporary(Type type);

    // Leaves
    Expr* createError();
    Expr* createConstant(ConstId value);
    Expr* createNumber(Type type, double value);  // Splat to any type with components
    Expr* createInteger(int64_t value, Type type = kInt);
    Expr* createUint(uint32_t value) { return createInteger(value, kUint); }
    Expr* createBool(bool value) { return createInteger(value ? 1 : 0, kBool); }
    Expr* createZero(Type type) { return createConstant(context_.constants.getZero(type)); }
    Expr* createLiteral(uint32_t word);
    Expr* createString(Name text);
    Expr* createFunctionRef(Function* function);
    // Marks `variable` as Used. A Const variable with a constant initializer folds to that constant.
    Expr* createVariableRef(Variable* variable);

    // Subobjects of rvalues and lvalues
    Expr* createMember(Expr* base, uint32_t index);
    Expr* createIndex(Expr* base, Expr* subscript);
    Expr* extractElement(Expr* base, uint32_t index);    // A member, element, column or component
    Expr* extractComponent(Expr* base, uint32_t index);  // Of any numeric type, in column-major order
    Expr* createSwizzle(Expr* base,
                        std::span<const uint8_t> components);  // Of a scalar or vector; one component returns a scalar.
    Expr* createSlice(Expr* base, uint32_t first, uint32_t count);  // Consecutive components of a scalar or vector
    Expr* dereference(Expr* pointer, uint32_t alignment = 0);
    Expr* createAddressOf(Expr* lvalue);
    Expr* createArrayLength(Expr* array);  // An int

    // Values
    Expr* createInstruction(Opcode opcode, Type type, Operands operands);  // Pure: may be folded or removed
    Expr* createSideEffect(Opcode opcode, Type type, Operands operands);   // Writes memory, or must not be moved
    // createInstruction(), applied per column if `type` is a matrix. Other operands are passed to every column.
    Expr* createComponentwise(Opcode opcode, Type type, Operands operands);
    // Either operand may be a scalar, which is splat. Both must have the same scalar kind, except for shifts.
    Expr* createBinary(BinaryOp op, Expr* left, Expr* right);
    Expr* createUnary(UnaryOp op, Expr* operand);
    // The linear algebra product, in SPIR-V's terms, of matrices and vectors of any scalar kind.
    Expr* createProduct(Expr* left, Expr* right);
    Expr* transpose(Expr* matrix);
    Expr* createDot(Expr* left, Expr* right);
    Expr* createAll(Expr* booleans);
    Expr* createAny(Expr* booleans);
    Expr* createEqual(Expr* left, Expr* right);  // One bool, for any two values of one type
    // Evaluates all three. The condition is one bool, or has the values' shape.
    Expr* createSelect(Expr* condition, Expr* ifTrue, Expr* ifFalse);
    Expr* createNonUniform(Expr* value);

    // Conversions
    Expr* convert(Expr* value, Scalar to);
    Expr* bitcast(Expr* value, Type to);
    Expr* splat(Expr* scalar, Type shape);  // Ignores the scalar kind of `shape`.
    Expr* retype(Expr* value, Type to);
    // Converts between numeric types. It splats a single component, truncates a larger matrix to its top left, and
    // otherwise takes the leading components in order.
    Expr* reshape(Expr* value, Type to);

    // Composites
    Expr* construct(Type type, Operands elements);
    Expr* generateComposite(Type type, FunctionRef<Expr*(uint32_t)> makeElement);
    // Appends the scalars and handles of `value`, in order. The first of them evaluates `value`.
    void flatten(Expr* value, List<Expr*>& leaves);
    // The inverse of flatten(): consumes leaves from the front of `leaves`, converting each.
    Expr* unflatten(Type type, Exprs& leaves);
    // Builds a numeric `type` from the converted components of `values`. Excess components are dropped.
    Expr* concatenate(Type type, Operands values);

    // Order of evaluation
    Expr* createAssign(Expr* lvalue, Expr* value);
    Expr* createConditional(Expr* condition, Expr* ifTrue, Expr* ifFalse);
    Expr* createSequence(Operands steps);
    Expr* createVoidSequence(Operands steps);  // Any number of steps; the type is void.
    Expr* createCall(Function* callee, Operands arguments);
    // Returns a node that may be used several times, and is computed at its first use.
    Expr* evaluateOnce(Expr* value);
    // Returns an equivalent lvalue whose indices and pointers are evaluated once, by nodes appended to `steps`.
    Expr* stabilizeLvalue(Expr* lvalue, List<Expr*>& steps);
    // Evaluates `values` once, left to right; `body` may then use them any number of times, in any order.
    Expr* evaluateInOrder(Operands values, FunctionRef<Expr*(Exprs)> body);

    // Returns `expr` marked as not assignable.
    Expr* makeRvalue(Expr* expr);
    // A shallow copy, for changing flags or the range.
    Expr* clone(const Expr* expr);
    // Evaluates `expr` with every specialization constant at its default. Returns None if it is not constant.
    ConstId evaluateDefault(const Expr* expr);

private:
    Expr* createLeaf(ExprKind kind, Type type);
    Expr* createNode(ExprKind kind, Type type, Operands operands);
    Expr* createAccess(ExprKind kind, Type type, Operands operands);
    Expr* applyPerColumn(Type type, Operands operands, FunctionRef<Expr*(Exprs)> perColumn);
    Expr* reduceBooleans(Opcode opcode, BinaryOp combiner, Expr* booleans);
    Expr* combineTerms(BinaryOp op, uint32_t first, uint32_t end, FunctionRef<Expr*(uint32_t)> makeTerm);
    Expr* convertInteger(Expr* value, Type to);
    Expr* multiplyByScalar(Expr* left, Expr* right);

    Context& context_;
    SourceRange range_;
};

// The variable that contains an lvalue; null for an rvalue, or for an access through a pointer.
Variable* getRootVariable(const Expr* lvalue);
// The union of the qualifiers of an lvalue's variable and of each member in its access chain.
QualifierFlags getLvalueQualifiers(const TypeTable& types, const Expr* lvalue);
spv::StorageClass getLvalueStorage(const TypeTable& types, const Expr* lvalue);

// A list of statements under construction.
class StmtList {
public:
    // Accepts one statement, a list, or null.
    void append(Stmt* statements) {
        if (statements == nullptr) return;
        (last_ != nullptr ? last_->next : first_) = statements;
        for (last_ = statements; last_->next != nullptr;) last_ = last_->next;
    }
    Stmt* getFirst() const { return first_; }
    Stmt* getLast() const { return last_; }

private:
    Stmt* first_ = nullptr;
    Stmt* last_ = nullptr;
};

}  // namespace shadercook
