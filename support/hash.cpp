#include "support/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "shadercook/compiler.h"

namespace shadercook {

uint64_t hash64(const void* bytes, size_t size) { return XXH3_64bits(bytes, size); }

Hash128 hash128(const void* bytes, size_t size) {
    const XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return {hash.low64, hash.high64};
}

}  // namespace shadercook
