// Checks accesses and arguments against the memory qualifiers of buffers, images and buffer references.
//
// glslang accepts some accesses that `readonly` and `writeonly` forbid, and existing shaders contain them. Such an
// access gets a warning, and its memory loses the qualifier, because NonWritable or NonReadable would make it
// undefined.
#pragma once

#include "glsl/parser.h"

namespace shadercook::glsl {

void checkWriteOnlyRead(Parser& p, const Expr* lvalue);
void checkReadOnlyReferenceWrite(Parser& p, const Expr* lvalue);
// Call at the end of the unit, so that every violation has been diagnosed.
void removeViolatedQualifiers(Parser& p);

// Reports each image or buffer reference whose parameter lacks one of its memory qualifiers.
void checkArgumentQualifiers(Parser& p, const Function& callee, Exprs arguments);

}  // namespace shadercook::glsl
