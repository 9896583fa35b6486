// The member types of generated structs. Each has the shader's memory layout and the alignment of its scalars, and
// converts from the vectors and matrices of any maths library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

namespace shadercook::host {

// A buffer reference, as returned by vkGetBufferDeviceAddress.
using DeviceAddress = uint64_t;

struct Bool32 {
    uint32_t value;

    Bool32() = default;
    constexpr Bool32(bool boolean) : value(boolean ? 1 : 0) {}
    constexpr operator bool() const { return value != 0; }
};

// IEEE 754 binary16.
struct Half {
    uint16_t bits;

    Half() = default;
    // Rounds to nearest, ties to even.
    Half(float value) {
        const uint32_t floatBits = bitCast<uint32_t>(value);
        const uint32_t magnitude = floatBits & 0x7FFFFFFF;
        uint32_t halfBits = magnitude > 0x7F800000 ? 0x7E00 : 0x7C00;
        if (magnitude < 0x38800000) {
            // Adding 0.5 rounds the value to a multiple of the smallest subnormal, in the low mantissa bits.
            halfBits = bitCast<uint32_t>(bitCast<float>(magnitude) + 0.5F) - bitCast<uint32_t>(0.5F);
        } else if (magnitude < 0x47800000) {
            halfBits = (magnitude - kBiasDifference + 0xFFF + (magnitude >> 13 & 1)) >> 13;
        }
        bits = static_cast<uint16_t>((floatBits >> 16 & 0x8000) | halfBits);
    }

    static constexpr Half fromBits(uint16_t pattern) {
        Half half{};
        half.bits = pattern;
        return half;
    }

    operator float() const {
        const uint32_t magnitude = bits & 0x7FFFU;
        const uint32_t floatBits = magnitude << 13;
        const float size = magnitude < 0x400 ? static_cast<float>(magnitude) * 0x1p-24F
                                             : bitCast<float>(magnitude < 0x7C00 ? floatBits + kBiasDifference
                                                                                 : floatBits | 0x7F800000);
        return (bits & 0x8000) != 0 ? -size : size;
    }

private:
    static constexpr uint32_t kBiasDifference = (127 - 15) << 23;

    template <class To, class From> static To bitCast(From from) {
        To to;
        std::memcpy(&to, &from, sizeof to);
        return to;
    }
};

namespace detail {

template <class From> using ElementOf = std::remove_reference_t<decltype(std::declval<const From&>()[0])>;

// The element count is derived from sizeof, which excludes pointers and types such as std::vector.
template <class From, class = void> inline constexpr bool kIsIndexable = false;
template <class From>
inline constexpr bool kIsIndexable<From, std::void_t<ElementOf<From>>> =
    !std::is_pointer_v<From> && std::is_trivially_destructible_v<From>;

template <class From, class = void> inline constexpr bool kHasX = false;
template <class From> inline constexpr bool kHasX<From, std::void_t<decltype(From::x)>> = true;
template <class From, class = void> inline constexpr bool kHasW = false;
template <class From> inline constexpr bool kHasW<From, std::void_t<decltype(From::w)>> = true;

// Allows only arithmetic types, and no conversion from floating point to integer.
template <class From, class To> constexpr bool isComponentFor() {
    using Unqualified = std::remove_cv_t<From>;
    if (std::is_same_v<Unqualified, To>) return true;
    return std::is_floating_point_v<Unqualified> ? std::is_floating_point_v<To> || std::is_same_v<To, Half>
                                                 : std::is_integral_v<Unqualified>;
}

// Whether From has N components, as x, y, z and w or by index. Three components may be padded to four.
template <class From, class T, size_t N> constexpr bool isVectorFor() {
    const auto hasMatchingSize = [](size_t size) {
        return sizeof(From) == N * size || (N == 3 && sizeof(From) == 4 * size && kHasX<From> && !kHasW<From>);
    };
    if constexpr (kHasX<From>) {
        return isComponentFor<decltype(From::x), T>() && hasMatchingSize(sizeof(From::x));
    } else if constexpr (kIsIndexable<From>) {
        return isComponentFor<ElementOf<From>, T>() && hasMatchingSize(sizeof(ElementOf<From>));
    }
    return false;
}

// Whether From has N elements that convert to T.
template <class From, class T, size_t N> constexpr bool isArrayFor() {
    if constexpr (kIsIndexable<From>) {
        return sizeof(From) == N * sizeof(ElementOf<From>) && std::is_convertible_v<ElementOf<From>&, T>;
    }
    return false;
}

// Whether From is a matrix without indexable vectors, which is copied as `Bytes` of contiguous scalars.
template <class From, class T, size_t Bytes> constexpr bool isFlatMatrixFor() {
    constexpr bool kHasMatchingSize =
        std::is_trivially_destructible_v<From> && !std::is_scalar_v<From> && sizeof(From) == Bytes;
    if constexpr (kIsIndexable<From>) return kHasMatchingSize && std::is_same_v<std::remove_cv_t<ElementOf<From>>, T>;
    return kHasMatchingSize;
}

template <class T, size_t N> struct Components;
template <class T> struct Components<T, 2> {
    T x, y;

    Components() = default;
    constexpr Components(T first, T second) : x(first), y(second) {}

protected:
    static constexpr T Components::* kMembers[] = {&Components::x, &Components::y};
};
template <class T> struct Components<T, 3> {
    T x, y, z;

    Components() = default;
    constexpr Components(T first, T second, T third) : x(first), y(second), z(third) {}

protected:
    static constexpr T Components::* kMembers[] = {&Components::x, &Components::y, &Components::z};
};
template <class T> struct Components<T, 4> {
    T x, y, z, w;

    Components() = default;
    constexpr Components(T first, T second, T third, T fourth) : x(first), y(second), z(third), w(fourth) {}

protected:
    static constexpr T Components::* kMembers[] = {&Components::x, &Components::y, &Components::z, &Components::w};
};

}  // namespace detail

template <class T, size_t N> struct Vector : detail::Components<T, N> {
    using detail::Components<T, N>::Components;

    Vector() = default;
    template <class From, std::enable_if_t<detail::isVectorFor<From, T, N>(), int> = 0>
    constexpr Vector(const From& from) : detail::Components<T, N>{} {
        if constexpr (detail::kHasX<From>) {
            this->x = convert(from.x);
            this->y = convert(from.y);
            if constexpr (N > 2) this->z = convert(from.z);
            if constexpr (N > 3) this->w = convert(from.w);
        } else {
            for (unsigned short i = 0; i < static_cast<unsigned short>(N); ++i) (*this)[i] = convert(from[i]);
        }
    }

    constexpr T& operator[](size_t index) { return this->*Vector::kMembers[index]; }
    constexpr const T& operator[](size_t index) const { return this->*Vector::kMembers[index]; }

private:
    template <class From> static constexpr T convert(From from) {
        return static_cast<T>(static_cast<std::conditional_t<std::is_same_v<T, Half>, float, From>>(from));
    }
};

// An array whose stride exceeds its element size. `Size` may exclude the padding of the last element.
template <class T, size_t N, size_t Stride, size_t Size = N * Stride> class Array {
public:
    Array() = default;
    template <class From, std::enable_if_t<detail::isArrayFor<From, T, N>(), int> = 0>
    Array(const From& from) : bytes_{} {
        // Libraries index by signed or unsigned types, and unsigned short converts to either without a warning.
        using Index = std::conditional_t<(N < UINT16_MAX), unsigned short, size_t>;
        for (Index i = 0; i < N; ++i) (*this)[i] = from[i];
    }

    static constexpr size_t size() { return N; }
    T& operator[](size_t index) { return *reinterpret_cast<T*>(bytes_ + index * Stride); }
    const T& operator[](size_t index) const { return *reinterpret_cast<const T*>(bytes_ + index * Stride); }

private:
    static_assert(Stride >= sizeof(T) && Size >= (N - 1) * Stride + sizeof(T));

    alignas(T) unsigned char bytes_[Size];
};

// Holds vectors in memory order: the columns of a column-major matrix, or the rows of a row-major one.
template <class T, size_t VectorCount, size_t ComponentCount, size_t Stride, size_t Size = VectorCount * Stride>
class Matrix : public Array<Vector<T, ComponentCount>, VectorCount, Stride, Size> {
    using Base = Array<Vector<T, ComponentCount>, VectorCount, Stride, Size>;

public:
    Matrix() = default;
    template <class From, std::enable_if_t<std::is_convertible_v<const From&, Base>, int> = 0>
    Matrix(const From& from) : Base(from) {}
    template <class From, std::enable_if_t<detail::isFlatMatrixFor<From, T, VectorCount * ComponentCount * sizeof(T)>(),
                                           bool> = true>
    Matrix(const From& from) : Base() {
        Vector<T, ComponentCount> vectors[VectorCount];
        std::memcpy(static_cast<void*>(vectors), static_cast<const void*>(&from), sizeof vectors);
        for (size_t i = 0; i < VectorCount; ++i) (*this)[i] = vectors[i];
    }
};

// Describes the runtime array at the end of a storage buffer. The struct's size excludes the array.
template <class T, size_t Offset, size_t Stride> struct RuntimeArray {
    using Element = T;
    static constexpr size_t offset = Offset;
    static constexpr size_t stride = Stride;

    static constexpr size_t bufferSize(size_t count) { return Offset + count * Stride; }
    static T& at(void* buffer, size_t index) {
        return *reinterpret_cast<T*>(static_cast<unsigned char*>(buffer) + bufferSize(index));
    }
    static const T& at(const void* buffer, size_t index) { return at(const_cast<void*>(buffer), index); }
};

}  // namespace shadercook::host
