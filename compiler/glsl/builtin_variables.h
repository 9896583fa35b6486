// Declares built-in variables and blocks lazily, when a unit first uses or redeclares them.
#pragma once

#include "glsl/type_specifiers.h"

namespace shadercook::glsl {

// Both report a name that is unknown, or unavailable in this stage or version.
Expr* buildBuiltInReference(Parser& p, const Token& name);
std::optional<Symbol> findBuiltInSymbol(Parser& p, const Token& name);

// Returns a reference to the built-in constant `name` if the unit has redeclared it, and otherwise null.
Expr* findRedeclaredConstant(Parser& p, std::string_view name);
// `layout(constant_id = 1) gl_MaxDrawBuffers;`
void specializeBuiltIn(Parser& p, DeclaredQualifiers qualifiers, const Token& name);
// Parses from the first name to the semicolon, as in `layout(depth_less) out float gl_FragDepth;`.
void parseBuiltInRedeclarations(Parser& p, DeclaredQualifiers& qualifiers, const TypeSpecifier& specifier);
// `block` has the members that the redeclaration lists.
void redeclareBuiltInBlock(Parser& p, const DeclaredQualifiers& qualifiers, Type block, const Declarator& instance);

}  // namespace shadercook::glsl
