// Checks a declaration's modifiers and attributes, and carries its qualifiers into the typed tree.
#pragma once

#include "hlsl/decl.h"

namespace shadercook::hlsl {

// The construct that modifiers or attributes are written on.
enum class Subject : uint8_t { Global, Local, Field, Parameter, Function, ConstantBuffer, Statement };

// Reports each modifier and attribute of `declarator` that does not apply to `subject` or to the declared type.
void checkDeclarator(FrontEnd& fe, const Declarator& declarator, Subject subject);

// The Precise, Coherent and Volatile flags of a variable, member, parameter or result that is declared with `spec`.
QualifierFlags getValueQualifiers(const TypeSpec& spec);
// The result of a cast to `spec`, with the coherence and the rasterizer ordering that `spec` names.
Expr* applyCastQualifiers(FrontEnd& fe, const TypeSpec& spec, Expr* value);
// Whether `spec` is a rasterizer-ordered view, or a struct that contains one.
bool containsOrderedView(const FrontEnd& fe, const TypeSpec& spec);

}  // namespace shadercook::hlsl
