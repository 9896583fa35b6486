// Parses declaration specifiers, type-ids, built-in types and template arguments.
#pragma once

#include "hlsl/lookup.h"

namespace shadercook::hlsl {

// Whether a type starts at the current token, other than as the name of a constructor. Consumes nothing.
bool atType(FrontEnd& fe);
// At a parameter list's `void)`.
bool atVoidParameterList(FrontEnd& fe);
// Parses modifiers and a type, which may define a struct or an enum. Does not instantiate a struct template.
TypeSpec parseDeclSpecifiers(FrontEnd& fe);
// parseDeclSpecifiers() followed by array bounds.
TypeSpec parseTypeId(FrontEnd& fe);
// The same two, where the type must be complete: they instantiate it.
TypeSpec parseCompleteSpecifiers(FrontEnd& fe);
TypeSpec parseCompleteTypeId(FrontEnd& fe);
// After `struct` or `enum`, where a name denotes the type even if a variable hides it.
TypeSpec parseElaboratedType(FrontEnd& fe);
// Adds the modifier at the current token to `spec`, if there is one.
bool acceptModifier(FrontEnd& fe, TypeSpec& spec);
// If `named.word` is a built-in type, parses its template arguments and sets `named.type`.
bool parseBuiltinType(FrontEnd& fe, LookupResult& named);

TemplateArgument parseTemplateArgument(FrontEnd& fe);
TemplateArguments parseTemplateArgumentList(FrontEnd& fe);
// The same for a built-in template or method, whose type arguments must be complete: it instantiates them.
TemplateArguments parseCompleteTemplateArguments(FrontEnd& fe);
TemplateArgument makeTypeArgument(const TypeSpec& spec);
TypeSpec makeTypeSpec(const TemplateArgument& argument);
bool atClosingAngle(const FrontEnd& fe);
void expectClosingAngle(FrontEnd& fe);

// `scalar`, or its 16-bit equivalent if it is `half` or a minimum-precision type and 16-bit types are enabled.
Scalar getEffectiveScalar(const FrontEnd& fe, Scalar scalar);
// `qualifiers`, with the default matrix orientation if they specify none.
QualifierFlags addDefaultMajorness(const FrontEnd& fe, QualifierFlags qualifiers);

}  // namespace shadercook::hlsl
