// Decompresses the index and the modules of a shipped archive. Each function returns an error message, or null.
#pragma once

#include <memory>

#include "shadercook/reflection.h"

namespace shadercook::format {

struct DecodedWords {
    std::unique_ptr<uint32_t[]> words;
    size_t count = 0;
};

// A ZSTD_DDict, which threads may share.
using Dictionary = std::shared_ptr<const void>;

const char* readDictionary(Span<uint32_t> words, Dictionary& dictionary);
const char* decompressIndex(Span<uint8_t> stored, DecodedWords& index);
const char* decompressModule(Span<uint8_t> stored, const Dictionary& dictionary, DecodedWords& spirv);

}  // namespace shadercook::format
