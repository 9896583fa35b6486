// Hash functions for content and for hash table keys.
#pragma once

#include <cstddef>
#include <cstdint>

namespace shadercook {

struct Hash128;

// XXH3.
uint64_t hash64(const void* bytes, size_t size);
Hash128 hash128(const void* bytes, size_t size);

// Combines `word` into `hash`, for short keys of in-memory tables.
constexpr uint32_t mixHash(uint32_t hash, uint64_t word) {
    return static_cast<uint32_t>(((word ^ hash ^ (word >> 29)) * 0x9E3779B97F4A7C15ULL) >> 32);
}

}  // namespace shadercook
