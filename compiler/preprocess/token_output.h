// Prints and hashes the preprocessor's output.
#pragma once

#include "preprocess/preprocessor_state.h"

namespace shadercook::preprocess {

// The text compiles to the same program, with the same line numbers.
std::string printTokens(const PreprocessorState& state);

// `words` is scratch storage.
Hash128 hashTokens(const PreprocessorState& state, bool includeLocations, Buffer<uint64_t>& words);

}  // namespace shadercook::preprocess
