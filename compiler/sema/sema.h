// Semantic analysis that GLSL and HLSL share: declarations, operators, conversions, statements and calls.
//
// Sema type-checks each construct as the Parser recognizes it, and builds its typed tree; it never reads a token
// stream. A language sets its LanguageRules and overrides the hooks. An error is diagnosed once and returns an
// expression of the error type, which later checks accept silently.
#pragma once

#include <algorithm>
#include <optional>

#include "base/limits.h"
#include "sema/symbol_table.h"
#include "source/token.h"
#include "tree/builder.h"

namespace shadercook::sema {

// The differences between the languages, and between their versions, that the shared code handles.
struct LanguageRules {
    // GLSL: * on matrices is the matrix product, == returns one bool, < takes scalars, and shapes must match.
    // HLSL: every operator is component-wise, the larger operand is truncated, and any number converts to bool.
    bool componentwiseOperators = false;
    bool shortCircuits = true;
    bool truncatesVectorCondition = false;     // With scalar operands, ?: tests the first component of a vector.
    bool remainderTakesDividendSign = false;   // Otherwise % is OpSMod, and takes only integers.
    bool masksShifts = false;                  // The shift count is taken modulo the bit width.
    bool loopBodySharesScope = true;           // A loop body may not redeclare the loop variable.
    bool forDeclaresInEnclosingScope = false;  // A `for` declares its variables in the enclosing scope.
    bool allowsLabelsInBlocks = false;         // case 1: { case 2: break; }
    bool defersStageChecks = false;            // One file may contain entry points for several stages.
    bool assignmentsAreLvalues = false;        // As in C++: (a += b) = c
    bool sharedMemoryByReference = false;      // Copy-in and copy-out would overwrite other invocations' stores.
    bool rayPayloadByReference = false;        // A callee that ends the invocation never copies its outputs out.
    bool commaIsConstant = false;
    bool characterLiterals = false;
    bool binaryLiterals = false;
    bool ranksByTotalCost = false;  // Otherwise the best overload must be no worse in any argument.
    Opcode discard = spv::OpKill;
};

// The rank of an implicit conversion. Lower is better; 0 is an exact match.
using ConversionCost = uint64_t;
inline constexpr ConversionCost kNoConversion = UINT64_MAX;

using shadercook::Parameter;

// A user-defined or built-in function in overload resolution.
struct OverloadCandidate {
    std::span<const Parameter> parameters;
    Type result;
    uint32_t optionalCount = 0;    // Trailing parameters that have default arguments
    Function* function = nullptr;  // Null for a built-in
    const void* data = nullptr;    // Opaque to overload resolution; for a built-in, its table row

    bool acceptsArgumentCount(size_t count) const {
        return count <= parameters.size() && count + optionalCount >= parameters.size();
    }
    bool matchesExactly(Exprs arguments) const {
        return std::ranges::equal(parameters, arguments, {}, &Parameter::type, &Expr::type);
    }
};

// A call before overload resolution.
struct UnresolvedCall {
    Name name;
    SourceRange range;
    Exprs arguments;
};

// The labels that a switch statement has so far, for detecting duplicates.
struct SwitchLabels {
    Type selectorType;
    SourceLoc defaultLoc = SourceLoc::None;
    List<std::pair<ConstId, SourceRange>> cases{};
    IndexSet caseIndex{};
};

class Sema {
public:
    explicit Sema(Context& jobContext)
        : context(jobContext),
          diags(jobContext.diags),
          types(jobContext.types),
          constants(jobContext.constants),
          arena(jobContext.arena),
          builder(jobContext) {}
    Sema(const Sema&) = delete;
    Sema& operator=(const Sema&) = delete;
    virtual ~Sema() = default;

    // Public, so that each group of checks can be free functions in its own file.
    Context& context;
    Diagnostics& diags;
    TypeTable& types;
    ConstantPool& constants;
    Arena& arena;
    Builder builder;
    SymbolTable scopes;
    LanguageRules rules;
    TranslationUnit* unit = nullptr;

    const Options& getOptions() const { return *context.options; }
    std::string_view getSpelling(Name name) const { return context.names[name]; }
    Name intern(std::string_view spelling) const { return context.names.intern(spelling); }
    std::string getTypeName(Type type) const { return context.getTypeName(type); }

    // ---- Declarations, names and types
    // Diagnoses a redeclaration in the same scope, and returns null for it.
    Symbol* declare(const Symbol& symbol);
    Symbol* declare(Variable* variable);
    // Diagnoses an undeclared name once per scope, with a spelling correction. `description` is the expected kind of
    // name.
    Expr* reportUndeclared(Name name, SourceRange range, std::string_view description = "name");
    // For a Variable, BlockMember or Error symbol.
    Expr* createSymbolRef(const Symbol& symbol, SourceRange range);
    // Returns nullopt after an error. Rejects specialization constants. `description` names the expression in
    // diagnostics.
    std::optional<int64_t> evaluateInteger(Expr* expr, std::string_view description);
    Type checkArrayType(Type element, Expr* length);
    // Returns the unit's first structurally equal expression, so that types whose sizes are spelled alike are equal.
    const Expr* internSpecConstant(const Expr* value);

    // ---- Expressions
    // The built-in operators. The default implementations of the operator hooks call these.
    Expr* checkBinary(TokenKind op, Expr* left, Expr* right, SourceRange range);
    Expr* checkUnary(TokenKind op, Expr* operand, SourceRange range);
    Expr* checkIncrement(TokenKind op, bool isPrefix, Expr* lvalue, SourceRange range);
    Expr* checkAssign(TokenKind op, Expr* lvalue, Expr* value, SourceRange range);
    Expr* checkConditional(Expr* condition, Expr* ifTrue, Expr* ifFalse, SourceRange range);
    Expr* checkComma(Exprs operands, SourceRange range);
    Expr* checkIndex(Expr* base, Expr* index, SourceRange range);
    // A struct member, or a swizzle of a scalar or vector.
    Expr* checkMember(Expr* base, const Token& name);
    Expr* reportNotCallable(const Expr* callee);

    // ---- Conversions and lvalues
    // Converts implicitly, or diagnoses "cannot convert ... `usage`", for instance "in an initializer".
    Expr* coerce(Expr* value, Type to, std::string_view usage);
    Expr* coerceToCondition(Expr* value);  // To a scalar bool
    // Checks an lvalue-to-rvalue conversion.
    void checkRvalueUse(const Expr* value) {
        if (value->isLvalue()) checkRead(value);
    }
    // Diagnoses an lvalue that is not modifiable, or marks its variable as Written.
    bool requireWritable(Expr* lvalue);
    // The target of an assignment or prefix increment, if the language makes their result an lvalue; otherwise null.
    Expr* getAssignedLvalue(const Expr* expr) const;

    // ---- Statements
    // Diagnoses the construct `description` if it is used outside `stages`.
    void requireStage(Stages stages, SourceRange range, std::string_view description);
    Expr* checkSwitchCondition(Expr* condition);
    // These two add the label to the Case statement `group`.
    void checkCaseLabel(SwitchLabels& labels, Expr* label, Stmt* group);
    void checkDefaultLabel(SwitchLabels& labels, SourceLoc loc, Stmt* group);
    // `value` is null for `return;`. Returns a statement list.
    Stmt* checkReturn(Expr* value, SourceLoc loc);
    void reportMissingReturnValue(const Function& function, SourceLoc loc);
    Stmt* checkDiscard(SourceLoc loc);

    // ---- Functions and calls
    // Adds `function` to the unit and to `overloads`, or returns the previous declaration with the same parameter
    // types. Diagnoses redefinitions and conflicting declarations. A definition's parameters replace the previous ones.
    Function* declareFunction(Function*& overloads, Function* function, bool isDefinition);
    OverloadCandidate makeCandidate(Function* function);
    std::span<const OverloadCandidate> makeCandidates(Function* overloads);
    // Null if no candidate is viable, or if the call is ambiguous.
    const OverloadCandidate* findBestCandidate(std::span<const OverloadCandidate> candidates, Exprs arguments);
    // Diagnoses a null result of findBestCandidate(), with a note for each candidate.
    Expr* reportNoMatch(const UnresolvedCall& call, std::span<const OverloadCandidate> candidates);
    // Converts the arguments, and wraps the result of `invoke` in copy-in and copy-out. For Out, InOut and Reference
    // parameters `invoke` receives an lvalue. With `evaluatesFirst`, it may use the arguments in any order.
    Expr* bindArguments(const UnresolvedCall& call, std::span<const Parameter> parameters,
                        FunctionRef<Expr*(Exprs)> invoke, bool evaluatesFirst = false);
    // bindArguments() for a user-defined function, with its default arguments. Records the call site.
    Expr* callFunction(const UnresolvedCall& call, const OverloadCandidate& chosen);
    // Resolves and builds a call to an overload set. An exact match, the common case, builds no candidate list.
    Expr* callOverloads(const UnresolvedCall& call, Function* overloads);
    Function* findExactOverload(Function* overloads, Exprs arguments) const;
    std::string formatSignature(Name name, const OverloadCandidate& candidate) const;

    // ---- Parser state that checks depend on
    virtual Function* getCurrentFunction() const = 0;  // Null outside function bodies
    virtual bool isInForInitializer() const = 0;

    // ---- Language hooks
    virtual Expr* handleBinaryOperator(TokenKind op, Expr* left, Expr* right, SourceRange range) {
        return checkBinary(op, left, right, range);
    }
    virtual Expr* handleUnaryOperator(TokenKind op, Expr* operand, SourceRange range) {
        return checkUnary(op, operand, range);
    }
    virtual Expr* handleSubscript(Expr* base, Expr* subscript, SourceRange range) {
        return checkIndex(base, subscript, range);
    }
    virtual Expr* handleAssignment(TokenKind op, Expr* lvalue, Expr* value, SourceRange range) {
        return checkAssign(op, lvalue, value, range);
    }

    // For lvalues that have no tree node, such as HLSL's texels and matrix swizzles. The language represents each as a
    // node that loads it, with the Lvalue flag set. Every assignment, increment and copy-out calls these two.
    virtual Expr* stabilizeLvalue(Expr* lvalue, List<Expr*>& steps) { return builder.stabilizeLvalue(lvalue, steps); }
    virtual Expr* createStore(Expr* lvalue, Expr* value) { return builder.createAssign(lvalue, value); }
    // A language-specific reason why an lvalue is not modifiable, or null.
    virtual const char* getNotWritableReason(const Expr* /*lvalue*/) { return nullptr; }
    // Called for each load from an lvalue, to diagnose for example a read of a writeonly buffer.
    virtual void checkRead(const Expr* /*lvalue*/) {}

    // `from` and `to` differ.
    virtual ConversionCost getConversionCost(Type from, Type to) = 0;
    // Builds an implicit conversion that getConversionCost() allows.
    virtual Expr* convertImplicitly(Expr* value, Type to) { return builder.reshape(value, to); }
    // The usual arithmetic conversions, for two different scalar kinds.
    virtual std::optional<Scalar> getCommonScalar(Scalar left, Scalar right) = 0;
    // Adds keywords and built-ins to the candidates of a spelling correction.
    virtual void addTypoCandidates(TypoCorrector& /*suggester*/) {}

protected:
    // Creates `unit`, and clears the state of the previous one.
    void createUnit(Name path);

private:
    struct ExtentRef {
        const Variable* variable;
        uint32_t index;  // Into its implicitExtents
    };

    void recordExtent(const Expr* array, std::optional<int64_t> index, SourceRange range);

    List<const Expr*> specConstants_;
    IndexSet specConstantIndex_;
    List<ExtentRef> extents_;
    IndexSet extentIndex_;
};

}  // namespace shadercook::sema
