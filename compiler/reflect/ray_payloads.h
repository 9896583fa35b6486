// Describes ray payloads and callable data for the cook's pipeline checks.
//
// The host never sees these variables, so they have no record in an interface. Each is instead one string in the text
// of the compilation's metadata; docs/archive-format.md specifies its fields.
#pragma once

#include <string>

#include "shadercook/diagnostic.h"
#include "tree/context.h"
#include "tree/tree.h"

namespace shadercook {

// Returns whether the variable is an incoming or outgoing ray payload or callable data.
bool isRayPayload(const Variable& variable);

std::string formatRayPayload(const Context& context, const Variable& variable, bool isUsed,
                             const SourceLocation& declaration);

}  // namespace shadercook
