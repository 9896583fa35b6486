// The tool's operator new on Linux: malloc with per-thread free lists for small size classes.
//
// The validator allocates thousands of small objects per module. glibc's tcache keeps only seven per size class, and
// coalescing the rest takes a tenth of a release cook.
#include <malloc.h>

#include <cstdint>
#include <cstdlib>
#include <new>

namespace {

// glibc's usable sizes are 24, 40, 56... bytes.
constexpr size_t kSizeStep = 16;
constexpr size_t kSizeOffset = 8;
constexpr size_t kSizeClassCount = 32;
constexpr uint32_t kMaxFreeBlocks = 8192;  // Per size class

struct Block {
    Block* next;
};

struct FreeList {
    Block* first;
    uint32_t count;

    void* pop() {
        Block* block = first;
        first = block->next;
        --count;
        return block;
    }
};

thread_local FreeList freeLists[kSizeClassCount];

struct ThreadExitCleanup {
    ~ThreadExitCleanup() {
        for (FreeList& list : freeLists) {
            while (list.first) std::free(list.pop());
        }
    }
};

void* allocate(size_t size) {
    thread_local const ThreadExitCleanup cleanup;
    if (void* block = std::malloc(size)) return block;
    throw std::bad_alloc();
}

}  // namespace

void* operator new(size_t size) {
    if (size > (kSizeClassCount - 1) * kSizeStep + kSizeOffset) return allocate(size);
    const size_t sizeClass = size <= kSizeOffset ? 1 : (size - kSizeOffset + kSizeStep - 1) / kSizeStep;
    FreeList& list = freeLists[sizeClass];
    return list.first ? list.pop() : allocate(sizeClass * kSizeStep + kSizeOffset);
}

void operator delete(void* block) noexcept {
    if (!block) return;
    const size_t sizeClass = (malloc_usable_size(block) - kSizeOffset) / kSizeStep;
    if (sizeClass >= kSizeClassCount || freeLists[sizeClass].count == kMaxFreeBlocks) return std::free(block);
    FreeList& list = freeLists[sizeClass];
    list.first = new (block) Block{list.first};
    ++list.count;
}

void operator delete(void* block, size_t /*size*/) noexcept { operator delete(block); }
