// Replaces decompress.cpp in a build without zstd.
#include "decompress.h"

namespace shadercook::format {

namespace {
constexpr const char* kNeedsZstd =
    "cannot decompress a shipped archive: the runtime was built with SHADERCOOK_WITH_ZSTD=OFF";
}

const char* readDictionary(Span<uint32_t>, Dictionary&) { return kNeedsZstd; }
const char* decompressIndex(Span<uint8_t>, DecodedWords&) { return kNeedsZstd; }
const char* decompressModule(Span<uint8_t>, const Dictionary&, DecodedWords&) { return kNeedsZstd; }

}  // namespace shadercook::format
