// Type construction for cooperative matrices and tensors, shared by the GLSL parser and the built-ins.
#pragma once

#include "tree/builder.h"

namespace shadercook::builtins {

// The values of CooperativeMatrixUse
inline constexpr uint64_t kMatrixUseA = 0;
inline constexpr uint64_t kMatrixUseB = 1;
inline constexpr uint64_t kMatrixUseAccumulator = 2;

// `value` is an integer or bool constant, or specialization constant.
TypeOperand makeTypeOperand(Builder& build, const Expr* value);
// Converts an accumulator matrix to `type`, which may differ only in its use. Returns null if the types differ
// otherwise.
Expr* convertMatrixUse(Builder& build, Expr* value, Type type);
// Returns a tensor layout or view type, with defaults for omitted operands. Reports invalid operands.
Type getTensorType(Context& context, Opcode opcode, std::span<const TypeOperand> explicitOperands, SourceRange range);

}  // namespace shadercook::builtins
