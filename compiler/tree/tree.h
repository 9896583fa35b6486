// The typed syntax tree that both front ends produce. Later phases do not depend on the source language.
//
// Everything is explicit: conversions, splats, copy-in and copy-out, short-circuit evaluation, and the entry point's
// inputs and outputs, which are globals. Operands are evaluated completely, left to right, and an lvalue that is used
// as an rvalue is loaded at that point. The Builder allocates nodes in the arena, and they may be shared.
//
// Types are as declared. Lowering canonicalizes them, lays out blocks, and converts to and from the explicit layout on
// each load and store. An lvalue's final type follows from its variable, because the linker may have sized it.
#pragma once

#include <array>
#include <span>

#include "base/arena.h"
#include "shadercook/options.h"
#include "support/flags.h"
#include "support/stage_sets.h"
#include "types/constants.h"

namespace shadercook {

struct Variable;
struct Function;
struct InlineInstruction;
namespace hlsl {
struct FunctionDecl;
}

enum class ExprKind : uint8_t {
    Error,
    Constant,     // constant
    Variable,     // variable. An lvalue, unless it is a specialization constant.
    Member,       // operand 0's member `number`. This and the next three are lvalues if operand 0 is one.
    Index,        // operand 0's component, column or element at operand 1; never in a dimension of size 1
    Swizzle,      // two or more components of the vector operand 0
    Retype,       // operand 0 under another type that has the same canonical type
    Dereference,  // the lvalue that operand 0 points to; `number` is its alignment, or 0 for the type's
    AddressOf,    // a pointer to the lvalue operand 0: for atomics, reference parameters and HLSL's buffers
    Instruction,  // the SPIR-V instruction `opcode` on the operands; it may be a terminator such as OpKill
    Literal,      // `number` as a literal word among an instruction's operands
    String,       // the text `name`, as an OpString
    Construct,    // as OpCompositeConstruct on the canonical types
    Assign,       // stores operand 1 to the lvalue operand 0, and yields that value
    Conditional,  // evaluates operand 1 if the bool operand 0 is true, otherwise operand 2
    Sequence,     // evaluates each operand, and yields the last unless its own type is void
    Once,         // operand 0's value, computed at the node's first evaluation, which must dominate the others
    Call,         // function; a reference parameter takes an AddressOf
    ArrayLength,  // of the lvalue operand 0, whose size is known only after linking, specialization or at run time
    NonUniform,   // operand 0's value, marked as not dynamically uniform
    Function,     // function, for an instruction that calls it
};

enum class ExprFlag : uint8_t {
    Lvalue,         // It designates storage.
    HasEffects,     // Evaluating it may have side effects.
    SpecConstant,   // Built from constants and specialization constants by operations that OpSpecConstantOp allows
    Relaxed,        // Computed at RelaxedPrecision
    HighPrecision,  // With neither this nor Relaxed, it does not affect its users' precision, like a literal.
    RelaxedByType,  // HLSL's minimum precision, which does not propagate to users
    NotAssignable,  // An lvalue that the language treats as an rvalue
    NoContraction,  // Of an Instruction: it alone is precise, and its operands need not be.
};

struct Swizzle {
    std::array<uint8_t, 4> components;  // One source index for each component of the result
};

struct Expr {
    ExprKind kind = ExprKind::Error;
    Flags<ExprFlag, uint8_t> flags;
    Opcode opcode = 0;
    Type type;
    SourceRange range;
    uint32_t operandCount = 0;  // The operands follow the node in memory.
    uint32_t depth = 0;         // The subtree's height. The Builder limits it, so passes may recurse.
    union {
        uint32_t number = 0;  // Also a Once node's index
        ConstId constant;
        Name name;
        Swizzle swizzle;
        Variable* variable;
        Function* function;
    };

    std::span<Expr* const> getOperands() const { return {reinterpret_cast<Expr* const*>(this + 1), operandCount}; }
    Expr* getOperand(size_t index) const { return getOperands()[index]; }
    bool isError() const { return type.isError(); }
    bool isConstant() const { return kind == ExprKind::Constant; }
    bool isLvalue() const { return flags.has(ExprFlag::Lvalue); }
    bool hasEffects() const { return flags.has(ExprFlag::HasEffects); }
    bool isSpecConstant() const { return flags.has(ExprFlag::SpecConstant); }
    bool isConstantOrSpec() const { return isConstant() || isSpecConstant(); }
};
static_assert(sizeof(Expr) == 32);

using Exprs = std::span<Expr* const>;

// A decoration or execution mode, identified by its SPIR-V value. See inline_spirv.h.
struct Annotation {
    uint32_t number = 0;
    Exprs operands;
    const Annotation* next = nullptr;  // The next one on the same variable or member
};

enum class StmtKind : uint8_t {
    Block,       // body
    Expression,  // expr
    Declare,     // variable, with expr as its initial value if there is one
    If,          // expr, body, elseBody. A long `else if` chain nests through elseBody: traverse it iteratively.
    While,       // while (expr) { body; step }. Either expression may be absent; `continue` goes to the step.
    DoWhile,     // do body while (expr)
    Switch,      // on the integer expr; body is a list of Case
    Case,        // body, which falls through to the next Case; `labels`, and whether it isDefault too
    Break,
    Continue,
    Return,  // expr, if there is one
};

enum class ControlHint : uint8_t { None, Flatten, DontFlatten, Unroll, DontUnroll };

struct Stmt {
    StmtKind kind = StmtKind::Block;
    ControlHint hint = ControlHint::None;
    bool isDefault = false;
    SourceLoc loc = SourceLoc::None;
    Stmt* next = nullptr;  // `body` and `elseBody` are lists, and may be empty.
    Expr* expr = nullptr;
    Stmt* body = nullptr;
    union {
        Stmt* elseBody = nullptr;
        Expr* step;
        Variable* variable;
        List<ConstId>* labels;  // Constants of the selector's type
    };
};

enum class ParameterMode : uint8_t {
    In,         // By value; the callee may write to its copy.
    Out,        // The callee receives a pointer to a local of the caller; the copying is explicit in the tree.
    InOut,      // As Out, with copy-in
    Reference,  // The callee receives a pointer to the argument, in any storage class: `this`, ray queries, atomics.
};

struct Parameter {
    Type type;
    ParameterMode mode = ParameterMode::In;
};

enum class VariableFlag : uint8_t {
    Const,         // The language forbids writing to it.
    SpecConstant,  // Has no storage. `initializer` is its default, or without a specId, its defining expression.
    Parameter,
    Used,
    Written,       // Assigned to, or its address taken, after its declaration
    KeptIfUnused,  // Part of the interface of an unoptimised module even if nothing refers to it
    PerVertex,     // Its outer array dimension is per vertex or per primitive, and consumes no locations.
    AutoBinding,   // Assigned by the compiler, so the cook may reassign it
    AutoLocation,
    Internal,        // Internal linkage
    Literal,         // An inline instruction's parameter that is passed as a literal
    LinksByOwnName,  // A block that is linked by its instance name, not its block name
};

// The highest constant index into an implicitly sized array: the variable itself, or a member of its block.
struct ImplicitExtent {
    uint32_t member = kUnset;
    uint32_t length = 0;
    bool indexedAtRunTime = false;
    SourceRange range;
};

struct Variable {
    Name name = Name::None;  // None for a block without an instance name
    Type type;
    SourceLoc loc = SourceLoc::None;
    uint32_t id = 0;
    // Storage buffers are StorageBuffer at every SPIR-V version. Opaque globals and OpenGL's default-block uniforms are
    // UniformConstant. Locals and parameters are Function, even if they have opaque types.
    spv::StorageClass storage = spv::StorageClassFunction;
    Flags<VariableFlag, uint16_t> flags;
    ParameterMode mode = ParameterMode::In;
    Qualifiers qualifiers;
    Name semantic = Name::None;
    // The initializer of a global or a constant, or a parameter's default argument. Non-constant initializers run
    // before the entry point, in declaration order.
    Expr* initializer = nullptr;
    ConstId specDefault = ConstId::None;  // Cached by Builder::evaluateDefault()
    List<ImplicitExtent> implicitExtents;

    bool isGlobal() const { return storage != spv::StorageClassFunction; }
};

struct CallSite {
    Function* callee;
    SourceRange range;
};

// A construct in a function body that is valid only in `stages`.
struct StageRequirement {
    Stages stages;
    SourceRange range;
    Name description;
};

struct Function {
    Name name = Name::None;
    Type returnType;
    SourceLoc loc = SourceLoc::None;  // The definition's, if there is one
    uint32_t id = 0;
    QualifierFlags resultFlags;
    bool isDefined = false;
    bool isInternal = false;  // Internal linkage
    bool isMethod = false;    // Its first parameter is its object.
    bool dontInline = false;
    const Annotation* decorations = nullptr;
    std::span<Variable*> parameters;
    Stmt* body = nullptr;
    List<CallSite> calls;
    List<StageRequirement> stageRequirements;  // Checked against each entry point that reaches it
    SourceRange derivativeRange;               // Any one derivative operation in the body
    bool usesQuads = false;                    // It computes derivatives, or reads other lanes of its quad.
    Function* nextOverload = nullptr;
    const InlineInstruction* instruction = nullptr;  // For an inline SPIR-V function, which has no body
    hlsl::FunctionDecl* frontEndData = nullptr;      // Nothing after parsing reads it.
};

inline bool hasSameParameterTypes(const Function& a, const Function& b) {
    if (a.parameters.size() != b.parameters.size() || a.isMethod != b.isMethod) return false;
    for (size_t i = 0; i < a.parameters.size(); ++i) {
        if (a.parameters[i]->type != b.parameters[i]->type) return false;
    }
    return true;
}

struct ExecutionMode {
    spv::ExecutionMode mode = spv::ExecutionModeMax;
    uint32_t operand = kUnset;  // If the mode has one
    SourceRange range;
};

struct WorkgroupDimension {
    uint32_t size = kUnset;
    Expr* specialized = nullptr;  // A uint specialization constant, whose default is the size
    SourceRange range;
};

// An explicit stride of a transform feedback buffer.
struct FeedbackStride {
    uint32_t buffer = 0;
    uint32_t bytes = 0;
    SourceRange range;
};

// The execution modes and other declarations that apply to a whole stage.
struct StageLayout {
    List<ExecutionMode> modes;  // All but the workgroup size. Linking adds the origin, Invocations and DepthReplacing.
    List<ExecutionMode> defaultModes;  // Each applies unless a unit declares a conflicting mode.
    std::array<WorkgroupDimension, 3> workgroup;
    List<FeedbackStride> feedbackStrides;
};

struct EntryPoint {
    Function* function = nullptr;  // void(); null in a unit that only adds to the layout
    Name name = Name::None;        // In the module
    Stage stage = Stage::Vertex;
    StageLayout layout;
    List<Variable*> interface;            // Inputs and outputs that are kept even when optimizing
    List<Variable*> locationVariables{};  // Its inputs and outputs that have locations; set only in libraries
};

// One source file with its includes.
struct TranslationUnit {
    Name path = Name::None;
    spv::SourceLanguage sourceLanguage = spv::SourceLanguageUnknown;  // For OpSource only
    uint32_t version = 0;
    List<Variable*> globals;  // In order of declaration
    List<Function*> functions;
    List<CallSite> initializerCalls;
    List<EntryPoint> entryPoints;  // At most one, but for libraries
    // Explicit requirements from inline SPIR-V, in addition to those that the instructions imply
    List<spv::Capability> capabilities;
    List<Name> extensions;
    List<Annotation> inlineModes;
    List<const Expr*> annotationIds;  // The operands of modes and decorations that are ids
    bool vulkanMemoryModel = false;
    bool variablePointers = false;
    bool preciseIsPerFunction = false;  // `precise` does not propagate into callers and callees.
    bool storageBufferClass = false;    // Use StorageBuffer even before SPIR-V 1.3.
    // Handles or buffer pointers are stored in locals, structs or return values, so the optimizer must legalize the
    // module.
    bool needsLegalization = false;
};

// A linked stage. The units are unchanged; their variables and functions resolve through the two tables.
struct Program {
    std::span<const TranslationUnit* const> units;
    // Merged, in declaration order. No Implicit array remains, and all bindings and locations are assigned.
    List<Variable*> globals;
    List<Function*> functions;  // The definitions that the entry points reach, callees first
    List<EntryPoint> entryPoints;
    std::span<Variable*> variableById;  // Null for a variable that was not merged
    std::span<Function*> functionById;

    const Variable& resolve(const Variable& variable) const {
        const Variable* merged = variable.id < variableById.size() ? variableById[variable.id] : nullptr;
        return merged != nullptr ? *merged : variable;
    }
    const Function& resolve(const Function& function) const {
        const Function* definition = function.id < functionById.size() ? functionById[function.id] : nullptr;
        return definition != nullptr ? *definition : function;
    }
    bool isSetInAnyUnit(bool TranslationUnit::* property) const {
        for (const TranslationUnit* unit : units) {
            if (unit->*property) return true;
        }
        return false;
    }
};

}  // namespace shadercook
