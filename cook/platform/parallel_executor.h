// A parallel for loop, limited by -j and by the build's jobserver. It starts threads for each call; it is not a pool.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "support/function_ref.h"

namespace shadercook::platform {

class ParallelExecutor {
public:
    // An interval in which more than one thread had work, in nanoseconds of the monotonic clock.
    struct ParallelInterval {
        int64_t start = 0;
        int64_t duration = 0;
    };

    // `maxThreads` = 0 means one thread per processor.
    explicit ParallelExecutor(unsigned maxThreads = 1);

    unsigned getThreadCount() const { return threadCount_; }

    // Starts the items in order, and waits for all. `thread` is below the thread count, and 0 for the calling thread.
    // The first exception cancels the remaining items and is rethrown.
    void forEach(size_t count, FunctionRef<void(size_t item, unsigned thread)> work);

    const std::vector<ParallelInterval>& getParallelIntervals() const { return intervals_; }

private:
    unsigned threadCount_;
    std::vector<ParallelInterval> intervals_;
};

// Returns the value of the last --jobserver-auth in `makeFlags`, or "".
std::string_view parseJobserverAddress(std::string_view makeFlags);

}  // namespace shadercook::platform
