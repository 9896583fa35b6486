#include "base/buffer.h"

#include <cstring>

namespace shadercook {

void* reallocateBuffer(void* block, size_t usedBytes, size_t bytes) {
    void* const grown = ::operator new(bytes);
    if (usedBytes != 0) std::memcpy(grown, block, usedBytes);
    ::operator delete(block);
    return grown;
}

void appendCopies(Buffer<std::byte>& bytes, const void* item, size_t itemBytes, size_t count) {
    std::byte* const first = bytes.extend(itemBytes * count);
    std::memcpy(first, item, itemBytes);
    for (size_t copiedCount = 1; copiedCount < count; copiedCount *= 2)
        std::memcpy(first + copiedCount * itemBytes, first, std::min(copiedCount, count - copiedCount) * itemBytes);
}

}  // namespace shadercook
