// HLSL's explicit conversions: casts, constructors and initializer lists. Constructors, initializer lists and casts
// between aggregates flatten their operands into a sequence of leaves, which are scalars and objects.
#pragma once

#include "hlsl/decl.h"

namespace shadercook::hlsl {

Expr* castTo(FrontEnd& fe, Expr* value, Type to, SourceRange range);
Expr* callConstructor(FrontEnd& fe, Type type, Exprs arguments, SourceRange range);
// Starts at the opening brace. An array without a size takes its size from the list.
Expr* parseInitializerList(FrontEnd& fe, Type type);
// Builds a `type` from the first leaves of `values`, converting each.
Expr* assembleFrom(FrontEnd& fe, Type type, Exprs values, SourceRange range);

// The number of leaves that `type` flattens to. Saturates on overflow.
uint64_t countLeaves(const FrontEnd& fe, Type type);
bool derivesFrom(const FrontEnd& fe, Type derived, Type base);
// Returns the base class subobject, or `object` itself if it has the type `base`. An lvalue stays an lvalue.
Expr* getBaseSubobject(FrontEnd& fe, Expr* object, Type base);

}  // namespace shadercook::hlsl
