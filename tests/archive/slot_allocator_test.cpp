// Compares SlotAllocator with a bitmap model, and tests it at the end of the slot range.
#include "support/slot_allocator.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <random>
#include <vector>

namespace shadercook {
namespace {

TEST(SlotAllocator, AgreesWithABitmapOnRandomGraphs) {
    std::mt19937 generator(1);
    const auto generateBelow = [&](uint32_t limit) { return static_cast<uint32_t>(generator() % limit); };
    for (int round = 0; round < 200; ++round) {
        SlotAllocator allocator;
        std::array<std::bitset<512>, 5> occupied{};
        for (int step = 0; step < 60; ++step) {
            std::vector<SlotAllocator::Clique> cliques(1 + generateBelow(3));
            std::ranges::generate(cliques, [&] { return generateBelow(occupied.size()); });
            const uint32_t count = 1 + generateBelow(4);
            const std::bitset<512> range((1U << count) - 1);
            uint32_t first = generateBelow(40);
            if (generateBelow(3) == 0) {
                allocator.reserve(cliques, first, count);
            } else {
                const std::optional<uint32_t> allocated = allocator.allocate(cliques, count, first);
                const auto collides = [&](uint64_t clique) { return (occupied[clique] & range << first).any(); };
                while (std::ranges::any_of(cliques, collides)) ++first;
                ASSERT_EQ(allocated, first);
            }
            for (const uint64_t clique : cliques) occupied[clique] |= range << first;
        }
    }
}

TEST(SlotAllocator, ReportsExhaustionInsteadOfWrappingAround) {
    constexpr SlotAllocator::Clique kFullSet = 7;
    SlotAllocator allocator;
    allocator.reserve(kFullSet, 0, SlotAllocator::kSlotLimit - 1);
    EXPECT_EQ(allocator.allocate(kFullSet, 2), std::nullopt);
    EXPECT_EQ(allocator.allocate(kFullSet, 1), SlotAllocator::kSlotLimit - 1);
    EXPECT_EQ(allocator.allocate(kFullSet, 1), std::nullopt);
    EXPECT_EQ(allocator.allocate(kFullSet + 1, 1), 0U);
}

}  // namespace
}  // namespace shadercook
