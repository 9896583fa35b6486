// Parses declarations of local and global variables and constants.
#pragma once

#include "glsl/type_specifiers.h"

namespace shadercook::glsl {

// Parses from the first name to the semicolon. Returns the statements that declare locals.
Stmt* parseVariables(Parser& p, DeclaredQualifiers& qualifiers, const TypeSpecifier& specifier);
// Parses `name = value` in a condition, and returns the assignment.
Expr* parseConditionVariable(Parser& p, DeclaredQualifiers& qualifiers, const TypeSpecifier& specifier);

// Sets the type of an implicitly sized array to `sized`, and reports any earlier index that is now out of range.
void resizeArray(Parser& p, Variable& variable, Type sized);
void sizeImplicitLocals(Parser& p);

inline bool isVariable(const Symbol* symbol) { return symbol != nullptr && symbol->variable != nullptr; }

}  // namespace shadercook::glsl
