// A seeded random number generator whose results are the same on every platform.
#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace shadercook::test {

// The standard distributions differ between libraries, so only the engine is used.
class RandomGenerator {
public:
    explicit RandomGenerator(uint32_t seed) : engine_(seed) {}

    uint32_t nextWord() { return static_cast<uint32_t>(engine_()); }
    uint32_t nextBelow(size_t limit) { return static_cast<uint32_t>(nextWord() % limit); }
    uint32_t nextInRange(uint32_t low, uint32_t high) { return low + nextBelow(high - low + 1); }
    bool nextChance(uint32_t percent) { return nextBelow(100) < percent; }
    template <class Items> const auto& pickElement(const Items& items) { return items[nextBelow(std::size(items))]; }

private:
    std::mt19937 engine_;
};

}  // namespace shadercook::test
