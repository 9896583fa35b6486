// Dereferencing, conversions and arithmetic on buffer references.
#pragma once

#include "glsl/parser.h"

namespace shadercook::glsl {

// Returns the referenced block as an lvalue.
Expr* dereferenceBuffer(Parser& p, Expr* reference);
// Returns a uint64_t, which is constant if `reference` was constructed from a constant.
Expr* convertReferenceToAddress(Parser& p, Expr* reference);
// `address` is a uint64_t, a uvec2 or another reference.
Expr* convertAddressToReference(Parser& p, Type type, Expr* address);
// Adds an integer to a reference, or subtracts two references. The unit is the size of the block.
Expr* checkReferenceArithmetic(Parser& p, TokenKind op, Expr* left, Expr* right, SourceRange range);

}  // namespace shadercook::glsl
