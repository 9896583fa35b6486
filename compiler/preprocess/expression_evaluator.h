// Evaluates the integer expressions of #if, #elif and #line, in 64 bits as in C.
#pragma once

#include "preprocess/header_search.h"

namespace shadercook::preprocess {

// Consumes one expression from the macro-expanded `tokens`. Returns nullopt after an error, which is reported at
// `directive` if `tokens` is empty.
std::optional<int64_t> evaluateExpression(TokenRange& tokens, SourceLoc directive, PreprocessorState& state,
                                          HeaderSearch& headerSearch);

}  // namespace shadercook::preprocess
