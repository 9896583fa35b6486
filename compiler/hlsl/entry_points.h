// Finds a unit's entry points, and generates their wrappers and execution modes.
#pragma once

#include <optional>

#include "hlsl/decl.h"

namespace shadercook::hlsl {

// Call it at the end of the unit, once all function bodies are parsed.
void addEntryPoints(FrontEnd& fe);

// Checks and applies the attributes of a function and its parameters. An entry point's payload and hit attributes
// become globals, because other stages share them.
void applySignatureAttributes(FrontEnd& fe, Function& function);
// Declares the output variables of a `vertices`, `indices` or `primitives` parameter, whose type is `outputs`. The
// invocations share them, so the body writes them directly, not through the wrapper.
void declareMeshOutputs(FrontEnd& fe, RecordDecl& outputs, const Declarator& parameter);

// ---- entry_wrapper.cpp
EntryPoint buildEntryWrapper(FrontEnd& fe, Function* function, Stage stage);
// Declares Append and RestartStrip for `stream`. The wrapper of the entry point that has such a stream defines them.
void declareStreamFunctions(FrontEnd& fe, RecordDecl& stream);

// ---- execution_modes.cpp
// Adds the execution modes that the attributes and parameters of `functionDecl` specify.
void addExecutionModes(FrontEnd& fe, const FunctionDecl& functionDecl, EntryPoint& entry);
// The vertex count of the geometry shader input primitive that `modifiers` names, if any.
std::optional<uint32_t> getPrimitiveVertexCount(Modifiers modifiers);
// For a compute, task or mesh shader with derivatives or quad operations. `derivative` is empty for the latter alone.
void addDerivativeGroup(FrontEnd& fe, EntryPoint& entry, SourceRange derivative);

}  // namespace shadercook::hlsl
