// The IR: structured SSA, as one flat array of instructions for each function.
//
// Value operations are SPIR-V's own. Control flow is nested between markers, and has no labels:
//
//     If .. Else .. End          Loop .. Continuing .. End          Switch Case .. Case .. End
//
// Each region between two markers ends with its only terminator: a jump, a return, OpKill or the like. Phis follow a
// Loop or a marker, and pair each incoming edge (a jump, or the Loop or Switch itself) with a value.
//
// Types are canonical or laid out. Memory access operands, most decorations and capabilities are left to the writer.
#pragma once

#include <cassert>
#include <span>
#include <vector>

#include "base/limits.h"
#include "ir/opcodes.h"
#include "tree/context.h"
#include "tree/tree.h"

namespace shadercook::ir {

enum class ValueKind : uint8_t {
    None,
    Inst,          // Indexes Module::insts.
    Constant,      // A ConstId
    SpecConstant,  // Indexes Module::specs.
    Global,        // A pointer to one of Module::globals
    Local,         // A pointer to one of Module::locals
    Literal,       // A word of 29 bits at most
    Undefined      // The bits of its Type
};

// A tagged operand. A pass can visit operands without knowing the instruction's signature.
class Value {
public:
    constexpr Value() = default;
    constexpr Value(ValueKind kind, uint32_t index) : bits_(index << 3 | static_cast<uint32_t>(kind)) {}
    constexpr Value(ConstId constant) : Value(ValueKind::Constant, static_cast<uint32_t>(constant)) {}
    static constexpr Value inst(uint32_t index) { return {ValueKind::Inst, index}; }
    static constexpr Value literal(uint32_t word) { return {ValueKind::Literal, word}; }
    static constexpr Value undefined(Type type) { return {ValueKind::Undefined, type.getBits()}; }

    constexpr ValueKind kind() const { return static_cast<ValueKind>(bits_ & 7); }
    constexpr uint32_t index() const { return bits_ >> 3; }
    constexpr uint32_t bits() const { return bits_; }
    constexpr ConstId constant() const { return static_cast<ConstId>(index()); }

    constexpr bool isInst() const { return kind() == ValueKind::Inst; }
    constexpr bool isConstant() const { return kind() == ValueKind::Constant; }
    constexpr bool isGlobal() const { return kind() == ValueKind::Global; }
    constexpr bool isLocal() const { return kind() == ValueKind::Local; }
    constexpr bool isUndefined() const { return kind() == ValueKind::Undefined; }
    constexpr explicit operator bool() const { return bits_ != 0; }
    constexpr bool operator==(const Value&) const = default;

private:
    uint32_t bits_ = 0;
};

// An operand list that accepts a braced list or any span.
class Values : public std::span<const Value> {
public:
    using std::span<const Value>::span;
    Values(std::span<const Value> values) : std::span<const Value>(values) {}
    Values(const std::initializer_list<Value>& list) : std::span<const Value>(list.begin(), list.size()) {}
};

enum class InstFlag : uint8_t {
    Relaxed,   // RelaxedPrecision
    Precise,   // NoContraction, and exempt from inexact rewrites
    LoopTest,  // The If that tests a loop's condition
    Volatile,  // A read of volatile or coherent memory, which stays even if it is unused
};
using InstFlags = Flags<InstFlag, uint8_t>;

// Used only with DebugInfo::Full. When the ids are exhausted, code is attributed to an enclosing scope.
using ScopeId = uint16_t;
inline constexpr ScopeId kNoScope = 0;

enum class ScopeKind : uint8_t {
    Function,
    Block,
    Call,     // An inlined call site in the scope `parent`. It contains no instruction.
    Inlined,  // The scope `original`, for the Call `parent`
};

struct Scope {
    ScopeKind kind = ScopeKind::Block;
    ScopeId parent = kNoScope;
    ScopeId original = kNoScope;
    SourceLoc loc = SourceLoc::None;
    const shadercook::Function* function = nullptr;
};

struct DebugVariable {
    const Variable* source = nullptr;
    ScopeId scope = kNoScope;
    uint32_t argumentNumber = 0;  // 1-based; 0 for a local
};

inline uint16_t countOperands(Values operands) {
    if (operands.size() > UINT16_MAX) throw LimitExceeded{"operands in one instruction", UINT16_MAX};
    return static_cast<uint16_t>(operands.size());
}

struct Inst {
    Opcode op = spv::OpNop;
    InstFlags flags;
    uint16_t count = 0;
    ScopeId scope = kNoScope;
    Type type = kVoid;
    SourceLoc loc = SourceLoc::None;
    Value* args = nullptr;  // In the arena, so that adding instructions does not invalidate them

    std::span<Value> operands() const { return {args, count}; }
    Value& operator[](size_t index) const {
        assert(index < count);
        return args[index];
    }

    // For If, Loop and Switch. getNextMarker() also applies to the markers inside them.
    uint32_t getNextMarker() const { return args[kNextMarker].index(); }
    uint32_t getEndMarker() const { return args[kEndMarker].index(); }
    ControlHint getHint() const { return static_cast<ControlHint>(args[kHint].index()); }
    // For jumps and End: the If, Loop or Switch.
    uint32_t getConstruct() const { return args[0].index(); }

    // Operand indices of If, Loop and Switch. A Switch's cases are pairs of a constant and the index of a Case.
    enum : uint8_t { kNextMarker, kEndMarker, kHint, kSelector, kDefaultCase, kCases };
};

struct Global {
    const Variable* source = nullptr;  // Null for a constant table
    Type type;                         // With its explicit layout, if any
    spv::StorageClass storage = spv::StorageClassPrivate;
    Value initializer;
};

struct Local {
    const Variable* source = nullptr;  // Null for a temporary
    Type type;
};

// Its first instructions are an OpFunctionParameter for each source parameter.
struct Function {
    const shadercook::Function* source = nullptr;
    Type result;
    uint32_t firstInst = 0;
    uint32_t endInst = 0;
    uint32_t firstLocal = 0;
    uint32_t endLocal = 0;
    ScopeId scope = kNoScope;
};

struct Entry {
    const EntryPoint* source = nullptr;
    uint32_t function = 0;
    std::array<Value, 3> workgroupSize{};  // None in stages that have no workgroup
    List<Value> interface;                 // Kept even if unused
};

// A specialization constant, or an operation on them.
struct SpecConstant {
    Inst inst;                         // OpSpecConstant on its default value, or any other opcode
    const Variable* source = nullptr;  // Of an OpSpecConstant
};

struct SpecializedLength {
    const Expr* expr = nullptr;  // ArrayInfo::specLength, or another expression that a type or decoration refers to
    Value value;
};

uint32_t hashInstruction(Opcode op, Type type, Values operands);
bool matchesInstruction(const Inst& inst, Opcode op, Type type, Values operands);

// The part of a module that each optimizer pass replaces.
struct Code {
    std::vector<Inst> insts;
    std::vector<Local> locals;
    std::vector<Function> functions;  // Callees first

    void clear() {
        insts.clear();
        locals.clear();
        functions.clear();
    }
};

// Each worker reuses one between jobs, to keep its allocations.
struct Module : Code {
    void reset(Context& jobContext, const Program& jobProgram);

    const Inst& operator[](Value value) const {
        assert(value.isInst());
        return insts[value.index()];
    }
    // OpNop if `value` is not an instruction.
    Opcode getOpcode(Value value) const { return value.isInst() ? insts[value.index()].op : Opcode{spv::OpNop}; }
    Type getType(Value value) const { return value.isInst() ? insts[value.index()].type : getNonInstType(value); }
    Type getNonInstType(Value value) const;
    // The pointee's stored type and its storage class.
    PointerInfo getPointerInfo(Value pointer) const;
    // The base pointer, after removing access chains and annotations.
    Value getRoot(Value pointer) const;
    Value stripAnnotations(Value value) const;
    // A read-only global that is initialized with `constant`.
    Value getConstantTable(ConstId constant);
    // Returns kNoScope when the ids are exhausted.
    ScopeId addScope(const Scope& scope);
    bool hasDebugInfo(const Variable* variable) const {
        return variable != nullptr && !debugVariables.empty() && debugVariables[variable->id].scope != kNoScope;
    }
    // Interned: equal operations return the same value.
    Value addSpec(Opcode op, Type type, Values operands, const Variable* source = nullptr);

    Context* context = nullptr;
    const Program* program = nullptr;
    std::vector<Global> globals;
    std::vector<SpecConstant> specs;
    List<Entry> entries;
    List<Value> retainedValues;  // Globals and specialization constants that are written even if unused
    List<SpecializedLength> specializedLengths;
    std::vector<Scope> scopes;
    std::span<DebugVariable> debugVariables;  // By Variable::id; empty without DebugInfo::Full
    IndexSet tableIndex, specIndex;

    bool needsLegalization = false;  // It is not valid SPIR-V until it has been optimized.
    bool exactFloats = false;        // No rewrite may change the rounding or the sign of a zero.
    bool hasFloatControls = false;   // A rounding or denormal mode applies, which the constant folder does not model.
    bool hasNonUniform = false;
    bool hasAccessQualifiers = false;  // Some access may need memory operands.
    Stages stages;                     // Of all entry points
};

}  // namespace shadercook::ir
