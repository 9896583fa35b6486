// The string interner for identifiers, literals and paths, shared by all threads.
//
// A Name's value depends on thread scheduling, so it must never determine the order of any output.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "base/buffer.h"

namespace shadercook {

// Keywords and names common to both languages have fixed values, for use as case labels.
enum class Name : uint32_t {
    None,  // The empty spelling
    Break,
    Case,
    Continue,
    Default,
    Discard,
    Do,
    Else,
    False,
    For,
    If,
    Return,
    Switch,
    True,
    While,  // The last reserved keyword
    Const,
    Struct,
    Main,
    Length,
    FirstDynamic,
};

constexpr bool isCommonKeyword(Name name) { return name != Name::None && name <= Name::While; }

class NameTable {
public:
    NameTable();
    ~NameTable();

    // All methods are thread-safe, and lock-free for a name that is already interned.
    Name intern(std::string_view spelling);
    std::string_view operator[](Name name) const;
    // Hashes the spelling, so the result is the same in every process.
    uint64_t getHash(Name name) const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

// A single-threaded map from Name to T, stored as a flat array. Entries start as T{}. Growth invalidates references.
template <class T> class NameMap {
public:
    T& operator[](Name name) {
        const auto index = static_cast<size_t>(name);
        if (index * sizeof(T[1]) >= bytes_.size()) [[unlikely]]
            appendCopies(bytes_, &kDefaultEntry, sizeof(T[1]), index + 64 - bytes_.size() / sizeof(T[1]));
        return reinterpret_cast<T*>(bytes_.data())[index];
    }

private:
    static_assert(std::is_trivially_copyable_v<T>);
    static inline const T kDefaultEntry{};

    Buffer<std::byte> bytes_;
};

}  // namespace shadercook
