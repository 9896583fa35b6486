// Recovers the template arguments of a built-in type, such as vector<T, N> or Texture2D<T>, for deduction.
#pragma once

#include <optional>

#include "hlsl/keywords.h"

namespace shadercook::hlsl {

// The arguments with which the built-in template `info` denotes `type`; none if `type` is not a specialization of it.
// An argument that the type does not record is omitted, or has the error type.
std::optional<TemplateArguments> getBuiltinTemplateArguments(FrontEnd& fe, const IdentifierInfo& info, Type type);

}  // namespace shadercook::hlsl
