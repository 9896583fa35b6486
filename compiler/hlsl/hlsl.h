#pragma once

#include <memory>

#include "sema/parser.h"

namespace shadercook::hlsl {

std::unique_ptr<sema::Parser> makeParser(Context& context);

}  // namespace shadercook::hlsl
