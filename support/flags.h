// A type-safe bit set of enumerators.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace shadercook {

// A set of enumerators whose values are 0, 1, 2 and so on.
template <class Enum, class Bits = uint32_t> class Flags {
public:
    constexpr Flags() = default;
    constexpr Flags(Enum flag) : bits_(static_cast<Bits>(Bits{1} << static_cast<unsigned>(flag))) {}
    constexpr Flags(std::initializer_list<Enum> flags) {
        for (const Enum flag : flags) add(flag);
    }

    static constexpr Flags fromBits(Bits bits) {
        Flags flags;
        flags.bits_ = bits;
        return flags;
    }

    // Whether it contains any of `flags`.
    constexpr bool has(Flags flags) const { return (bits_ & flags.bits_) != 0; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr Bits getBits() const { return bits_; }
    constexpr void add(Flags flags) { bits_ |= flags.bits_; }
    constexpr void remove(Flags flags) { bits_ &= static_cast<Bits>(~flags.bits_); }

    friend constexpr Flags operator|(Flags a, Flags b) {
        a.add(b);
        return a;
    }
    friend constexpr Flags operator&(Flags a, Flags b) {
        a.bits_ &= b.bits_;
        return a;
    }
    constexpr bool operator==(const Flags&) const = default;

private:
    Bits bits_ = 0;
};

}  // namespace shadercook
