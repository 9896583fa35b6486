// The entry point of the GLSL front end.
#pragma once

#include <memory>

#include "sema/parser.h"

namespace shadercook::glsl {

std::unique_ptr<sema::Parser> makeParser(Context& context);

}  // namespace shadercook::glsl
