// Builds the zstd dictionary with which a shipped archive's modules are compressed.
//
// The dictionary consists of the few whole modules that share the most content with the others, so a variant compresses
// to little more than its differences from them. On real shaders that beats zstd's trainer, which picks short segments.
#pragma once

#include <span>
#include <string>

namespace shadercook::packing {

inline constexpr int kCompressionLevel = 19;

// Returns a multiple of 4 bytes, or an empty string if the modules share too little content.
std::string makeDictionary(std::span<const std::string> modules);

}  // namespace shadercook::packing
