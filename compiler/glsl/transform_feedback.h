// Assigns outputs to vertex streams and transform feedback buffers. The linker computes the strides.
#pragma once

#include "glsl/qualifiers.h"

namespace shadercook::glsl {

bool hasFeedbackQualifier(const Qualifiers& qualifiers);
// Handles `layout(...) out;`.
void setOutputDefaults(Parser& p, const DeclaredQualifiers& qualifiers);
// Applies the default stream and buffer to `output`, and distributes a block's xfb_offset to its members.
void assignOutputLayout(Parser& p, Variable& output);

}  // namespace shadercook::glsl
