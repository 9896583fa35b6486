// Parameterized types: cooperative matrices and vectors, long vectors, tensors, and tensor layouts and views.
#pragma once

#include "glsl/parser.h"

namespace shadercook::glsl {

// The payload of the returned type is an index into the keyword table of extended_types.cpp, until parseExtendedType()
// resolves it.
std::optional<IdentifierInfo> findExtendedTypeName(std::string_view spelling);
// Call at the '<' after the keyword.
Type parseExtendedType(Parser& p, const Token& keyword, IdentifierInfo identifier);

void skipTypeParameters(Parser& p);

// Checks a constructor whose type, or one of whose arguments, is an extended type.
Expr* constructExtended(Parser& p, Type type, Exprs arguments, SourceRange range);
// One operand or two, of which at least one is extended. Checks that the type has the operator, then calls `apply`.
Expr* checkExtendedOperator(Parser& p, TokenKind op, Operands operands, SourceRange range,
                            FunctionRef<Expr*(Exprs)> apply);
Expr* buildExtendedLength(Parser& p, Type type);

// Reports `type` if only Function or Private storage can hold it.
void checkStorable(Parser& p, Type type, SourceLoc loc);

}  // namespace shadercook::glsl
