// Parses and declares interface blocks and buffer reference types.
#pragma once

#include "glsl/qualifiers.h"

namespace shadercook::glsl {

// Parses from the block's name to the semicolon. Also accepts the forward declaration of a buffer reference.
void parseBlock(Parser& p, DeclaredQualifiers& qualifiers);

}  // namespace shadercook::glsl
