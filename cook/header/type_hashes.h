// Structural hashes of reflected types, including names and offsets, to compare the types of different interfaces.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "shadercook/reflection.h"
#include "support/hash.h"

namespace shadercook {

// Hashes a sequence of values.
class Hasher {
public:
    Hasher& clear() {
        bytes_.clear();
        return *this;
    }
    template <class T> Hasher& addBytes(const T& value) {
        static_assert(std::has_unique_object_representations_v<T>);
        bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
        return *this;
    }
    Hasher& add(uint64_t number) { return addBytes(number); }
    Hasher& add(std::string_view text) {
        add(text.size()).bytes_ += text;
        return *this;
    }

    uint64_t value() const { return hash64(bytes_.data(), bytes_.size()); }

private:
    std::string bytes_;
};

// The memory layout of a scalar, vector or matrix. It is the same for GLSL's mat4x3 and HLSL's float3x4.
struct NumericLayout {
    ScalarType scalar;
    bool isRowMajor;  // In the terms of its source language
    uint8_t vectorCount, componentCount;
    uint32_t stride;

    NumericLayout(const reflection::Interface& declared, const reflection::Type& type);
    bool operator==(const NumericLayout&) const = default;
};

// All pointer types have the same hash.
class TypeHashes {
public:
    void compute(const reflection::Interface& declared);
    uint64_t operator[](uint32_t type) const { return hashes_[type]; }

private:
    std::vector<uint64_t> hashes_;
    Hasher hasher_;
};

}  // namespace shadercook
