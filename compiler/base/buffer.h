// A vector of trivially copyable values for hot loops. It can reserve uninitialized elements, so appending many costs
// one capacity check.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>

namespace shadercook {

// Copies `usedBytes` to a new allocation of `bytes`, and frees `block`. Out of line, so that its callers can be
// inlined.
void* reallocateBuffer(void* block, size_t usedBytes, size_t bytes);

template <class T> class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Buffer() = default;
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { ::operator delete(begin_); }

    // Returns uninitialized storage for `count` more elements. setEnd() commits those that were written.
    T* reserveTail(size_t count) {
        if (count > static_cast<size_t>(capacityEnd_ - end_)) [[unlikely]]
            grow(count);
        return end_;
    }
    void setEnd(T* end) { end_ = end; }
    // Appends `count` uninitialized elements.
    T* extend(size_t count) {
        T* const items = reserveTail(count);
        end_ += count;
        return items;
    }

    void push(T item) {
        if (end_ == capacityEnd_) [[unlikely]]
            grow(1);
        *end_++ = item;
    }
    void append(std::span<const T> items) { std::copy(items.begin(), items.end(), extend(items.size())); }
    void pop() { --end_; }
    void truncate(size_t count) { end_ = begin_ + count; }
    void clear() { end_ = begin_; }

    size_t size() const { return static_cast<size_t>(end_ - begin_); }
    T* data() const { return begin_; }
    T* begin() const { return begin_; }
    T* end() const { return end_; }
    T& back() const { return end_[-1]; }
    T& operator[](size_t index) const { return begin_[index]; }
    std::span<T> span() const { return {begin_, end_}; }

private:
    void grow(size_t count) {
        const size_t used = size();
        const size_t capacity = 2 * used + count + 64;
        begin_ = static_cast<T*>(reallocateBuffer(begin_, used * sizeof(T[1]), capacity * sizeof(T[1])));
        end_ = begin_ + used;
        capacityEnd_ = begin_ + capacity;
    }

    T* begin_ = nullptr;
    T* end_ = nullptr;
    T* capacityEnd_ = nullptr;
};

// Appends `count` copies of `item`; `count` must be at least 1.
void appendCopies(Buffer<std::byte>& bytes, const void* item, size_t itemBytes, size_t count);

}  // namespace shadercook
