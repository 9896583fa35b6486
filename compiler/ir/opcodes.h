// The opcode table: effects, traits and capabilities of SPIR-V, GLSL.std.450 and IR-only opcodes.
#pragma once

#include <string_view>

#include "support/flags.h"
#include "types/spirv_enums.h"

namespace shadercook::ir {

// IR-only opcodes, in a range that SPIR-V does not use.
enum : Opcode {
    kIf = 512,
    kLoop,
    kSwitch,
    kElse,
    kContinuing,
    kCase,
    kEnd,
    kBreak,        // To the End of operand 0: the If whose arm it ends, or the innermost Loop or Switch
    kContinue,     // To the Continuing of the Loop operand 0
    kFallthrough,  // To the next Case of the Switch operand 0
    kRepeat,       // Ends a Continuing. To the start of the Loop operand 0, or to its End if an operand 1 is false.
    kDeclare,     // Starts the lifetime of the local operand 0. A local without a Declare lives for the whole function.
    kRelayout,    // Converts operand 0 to another layout of its type, including between bool and uint
    kNonUniform,  // Operand 0, marked as not dynamically uniform
    kAligned,     // The pointer operand 0, known to be aligned to the literal operand 1
    kQualified,   // The pointer or handle operand 0, whose accesses also have the QualifierFlags in operand 1
    kString,      // The text whose Name is the literal operand 0
    kFunction,    // The function with the literal index operand 0, as an operand of an instruction that calls it
    kDebugValue,  // Operand 0 is the new value of the Variable with the literal id, at the literal index path.
    kEndOfIrOpcodes,
};

constexpr bool opensConstruct(Opcode op) { return op >= kIf && op <= kSwitch; }
constexpr bool isMarker(Opcode op) { return op >= kElse && op <= kEnd; }
constexpr bool isJump(Opcode op) { return op >= kBreak && op <= kRepeat; }
// The result is operand 0, with an added property.
constexpr bool isAnnotation(Opcode op) { return op >= kNonUniform && op <= kQualified; }
constexpr bool referencesFunction(Opcode op) { return op == spv::OpFunctionCall || op == kFunction; }
constexpr bool isGather(Opcode op) {
    return op == spv::OpImageGather || op == spv::OpImageDrefGather || op == spv::OpImageSparseGather ||
           op == spv::OpImageSparseDrefGather || op == newspv::OpImageGatherQCOM;
}
constexpr bool takesDerivatives(Opcode op) {
    // Sampling opcodes come in pairs: ImplicitLod, then ExplicitLod.
    const auto isImplicit = [op](int first, int last) { return op >= first && op <= last && (op - first) % 2 == 0; };
    return (op >= spv::OpDPdx && op <= spv::OpFwidthCoarse) || op == spv::OpImageQueryLod ||
           isImplicit(spv::OpImageSampleImplicitLod, spv::OpImageSampleProjDrefImplicitLod) ||
           isImplicit(spv::OpImageSparseSampleImplicitLod, spv::OpImageSparseSampleProjDrefImplicitLod);
}
constexpr bool isInterpolation(Opcode op) {
    return op >= makeGlslStdOpcode(GLSLstd450InterpolateAtCentroid) &&
           op <= makeGlslStdOpcode(GLSLstd450InterpolateAtOffset);
}

// Maps FMin, FMax and FClamp to NMin, NMax and NClamp. Other opcodes are unchanged.
constexpr Opcode getNanIgnoringOpcode(Opcode op) {
    if (op == makeGlslStdOpcode(GLSLstd450FMin)) return makeGlslStdOpcode(GLSLstd450NMin);
    if (op == makeGlslStdOpcode(GLSLstd450FMax)) return makeGlslStdOpcode(GLSLstd450NMax);
    return op == makeGlslStdOpcode(GLSLstd450FClamp) ? makeGlslStdOpcode(GLSLstd450NClamp) : op;
}

// What a pass may do with an instruction. Each class allows less than the one before.
enum class EffectClass : uint8_t {
    Pure,               // May be executed speculatively.
    NonSpeculatable,    // May replace an equal instruction that it dominates. Some operands are undefined behavior.
    RemovableIfUnused,  // It reads memory, or is convergent.
    SideEffect,
    Terminator,  // Ends its region.
};

// The mutable memory that an instruction may access. Each set includes the one before.
enum class MemorySet : uint8_t {
    None,
    Shared,  // Images, buffers and whatever else is not local to the invocation. All of these may alias.
    Any,
};

struct Effects {
    EffectClass kind = EffectClass::SideEffect;
    MemorySet reads = MemorySet::Any;
    MemorySet writes = MemorySet::Any;
};

enum class Trait : uint8_t {
    Commutative,
    Contractible,  // Takes NoContraction.
    Image,         // Operand 0 is an image or a sampled image.
    Atomic,
    Loads,  // Loads and Stores access memory through the pointer operand 0, and take memory operands.
    Stores,
    Tensor,           // Its memory operands precede its tensor addressing operands.
    Special,          // Needs spirv/special_operations.cpp.
    SubgroupUniform,  // Its result is the same in the whole subgroup, whatever its operands.
};
using Traits = Flags<Trait, uint16_t>;

struct OpcodeInfo {
    Opcode op = 0;
    std::string_view name;
    Effects effects;
    Traits traits;
    spv::Capability capability = spv::CapabilityShader;
    uint8_t imageOperands = 0;  // The index of the image operands mask; 0 if it has none
};

// An opcode without a row may read and write any memory, and needs no capability.
const OpcodeInfo& getOpcodeInfo(Opcode op);

}  // namespace shadercook::ir
