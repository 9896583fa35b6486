// Calls of functions, methods and overloaded operators.
#pragma once

#include "hlsl/lookup.h"

namespace shadercook::hlsl {

// Parses the argument list after the name of a user function or an intrinsic, and builds the call.
Expr* parseCall(FrontEnd& fe, const LookupResult& named);
// `object` is the implicit object argument or null. A static method ignores it.
Expr* callUserFunction(FrontEnd& fe, const sema::UnresolvedCall& call, const Symbol& overloads,
                       std::optional<TemplateArguments> explicitArguments, Expr* object);
// Calls the overloaded operator `spelling`. Returns null if no overload applies to `operands`.
Expr* callOperator(FrontEnd& fe, std::string_view spelling, Exprs operands, SourceRange range);
// `this` in the method that is being parsed; else null.
Expr* getThisObject(FrontEnd& fe);
// For `Base::name`, the `Base` subobject of `object`, since other bases may have the same member; else `object`.
Expr* getQualifiedSubobject(FrontEnd& fe, Expr* object, const LookupResult& named);

// The methods of structured and byte-address buffers, of streams and of vk::BufferPointer.
Expr* callObjectMethod(FrontEnd& fe, Expr* object, const sema::UnresolvedCall& call,
                       TemplateArguments templateArguments);
Expr* callByteBufferMethod(FrontEnd& fe, Expr* buffer, const sema::UnresolvedCall& call,
                           TemplateArguments templateArguments);
// The element array of `buffer`, as an lvalue that may be evaluated several times.
Expr* getBufferElements(FrontEnd& fe, Expr* buffer);
// Converts the arguments to `parameters`, or reports the mismatch. `invoke` may use them in any order.
Expr* callWithParameters(FrontEnd& fe, const sema::UnresolvedCall& call, std::initializer_list<Parameter> parameters,
                         FunctionRef<Expr*(Exprs)> invoke);
Expr* callIntrinsic(FrontEnd& fe, std::string_view name, Operands arguments, SourceRange range);
Expr* reportUnknownMethod(FrontEnd& fe, const Expr* object, const sema::UnresolvedCall& call);
// A copy of `rest` with `first` prepended, such as the object before a method's arguments.
std::span<Expr*> prependArgument(Arena& arena, Expr* first, Exprs rest);

// vk::RawBufferLoad, vk::RawBufferStore and the casts between pointers.
Expr* callPointerFunction(FrontEnd& fe, Keyword keyword, const sema::UnresolvedCall& call,
                          TemplateArguments templateArguments);
// The size in bytes that sizeof yields and that `type` has in a byte-address buffer.
uint32_t getNaturalSize(FrontEnd& fe, Type type);

Expr* callGetAttributeAtVertex(FrontEnd& fe, const sema::UnresolvedCall& call);

}  // namespace shadercook::hlsl
