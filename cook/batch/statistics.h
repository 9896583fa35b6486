// Counters, phase times and trace events of a cook.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace shadercook::batch {

// The level at which a variant's result was reused, if any.
enum class ReuseKind : uint8_t { Unchanged, SameMacros, SameTokens, Cached, Compiled };
inline constexpr std::string_view kReuseKindNames[] = {"unchanged", "same_macros", "same_tokens", "cached", "compiled"};

// Saved in the state file, for the summary of a no-op cook.
struct Totals {
    uint32_t shaderCount = 0;
    uint32_t variantCount = 0;
    uint32_t moduleCount = 0;
    uint32_t notValidatedCount = 0;  // Modules too new for the validator
};

// A time interval on one thread.
struct TraceEvent {
    std::string name;
    std::string_view category;
    unsigned thread = 0;
    int64_t start = 0;  // Nanoseconds
    int64_t duration = 0;
};

struct Statistics {
    struct PhaseTime {
        std::string_view name;
        int64_t nanoseconds = 0;  // Summed over threads
    };

    Totals totals;
    uint32_t countByReuseKind[std::size(kReuseKindNames)] = {};
    uint32_t failedCount = 0;
    uint32_t validatedCount = 0;
    unsigned threadCount = 1;
    bool upToDate = false;

    int64_t start = 0;
    int64_t elapsed = 0;
    int64_t parallelTime = 0;  // The part of `elapsed` in which all threads could work
    std::vector<PhaseTime> phases;
    std::vector<TraceEvent> events;  // Only with --trace

    uint32_t& getCount(ReuseKind reuseKind) { return countByReuseKind[static_cast<size_t>(reuseKind)]; }
    uint32_t getCount(ReuseKind reuseKind) const { return countByReuseKind[static_cast<size_t>(reuseKind)]; }

    void addTime(std::string_view phase, int64_t nanoseconds) {
        for (PhaseTime& known : phases) {
            if (known.name != phase) continue;
            known.nanoseconds += nanoseconds;
            return;
        }
        phases.push_back({phase, nanoseconds});
    }
};

}  // namespace shadercook::batch
