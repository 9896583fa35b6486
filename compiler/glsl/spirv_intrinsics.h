// Parses GL_EXT_spirv_intrinsics: instructions, types, decorations, storage classes and execution modes, specified by
// number.
#pragma once

#include "glsl/qualifiers.h"

namespace shadercook::glsl {

// Call each at the opening parenthesis after its keyword.
void parseSpirvQualifier(Parser& p, DeclaredQualifiers& qualifiers, const Token& keyword);
void parseSpirvMode(Parser& p, const Token& keyword);
Type parseSpirvType(Parser& p, const Token& keyword);

}  // namespace shadercook::glsl
