// A bump allocator whose allocations are all freed at the end of a job, and a growable array in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace shadercook {

class Arena {
public:
    Arena() = default;
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    ~Arena();

    template <class T, class... Args> T* create(Args&&... args) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
        return new (allocate(sizeof(T))) T{std::forward<Args>(args)...};
    }

    template <class T> std::span<T> allocateArray(size_t count) {
        T* items = allocateStorage<T>(count);
        for (size_t i = 0; i < count; ++i) new (items + i) T{};
        return {items, count};
    }

    // `range` must be contiguous.
    template <class Range> auto copy(const Range& range) {
        using T = std::remove_cvref_t<decltype(*std::data(range))>;
        T* items = allocateStorage<T>(std::size(range));
        T* next = items;
        for (const T& item : range) new (next++) T(item);
        return std::span<T>(items, next);
    }

    // Retains the chunks, so that later jobs allocate nothing from the heap.
    void reset();

    void* allocate(size_t bytes) {
        bytes = (bytes + kAlignment - 1) & ~(kAlignment - 1);
        if (bytes > static_cast<size_t>(end_ - next_)) [[unlikely]]
            startChunk(bytes);
        return std::exchange(next_, next_ + bytes);
    }

private:
    static constexpr size_t kAlignment = 8;

    template <class T> T* allocateStorage(size_t count) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
        return static_cast<T*>(allocate(count * sizeof(T[1])));
    }

    void startChunk(size_t bytes);

    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
    std::vector<std::span<std::byte>> chunks_;
    size_t chunksInUse_ = 0;
};

// A growable array in an Arena. Copies alias the same elements, so push to only one of them.
template <class T> class List {
public:
    void push(Arena& arena, const T& item) {
        if (size_ == capacity_) [[unlikely]]
            grow(arena);
        new (items_ + size_++) T(item);
    }
    void pop() { --size_; }
    void clear() { size_ = 0; }

    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* data() const { return items_; }
    T* begin() const { return items_; }
    T* end() const { return items_ + size_; }
    T& back() const { return items_[size_ - 1]; }
    T& operator[](size_t index) const { return items_[index]; }
    std::span<T> span() const { return {items_, size_}; }

private:
    void grow(Arena& arena) {
        static_assert(std::is_trivially_destructible_v<T>);
        capacity_ = capacity_ == 0 ? 4 : capacity_ * 2;
        T* grown = static_cast<T*>(arena.allocate(capacity_ * sizeof(T[1])));
        for (uint32_t i = 0; i < size_; ++i) new (grown + i) T(items_[i]);
        items_ = grown;
    }

    T* items_ = nullptr;
    uint32_t size_ = 0;
    uint32_t capacity_ = 0;
};

}  // namespace shadercook
