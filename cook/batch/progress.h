// Progress reporting: a bar on a terminal, or a periodic line in a log.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

namespace shadercook::batch {

// `width` is the terminal's, or 0 for a log.
std::string formatProgress(uint32_t done, uint32_t total, int64_t elapsed, unsigned width);

class Progress {
public:
    Progress(uint32_t total, bool quiet);
    ~Progress();

    // Thread-safe.
    void advance(uint32_t count);

private:
    uint32_t total_;
    unsigned width_;
    int64_t interval_;
    int64_t start_;
    std::atomic<uint32_t> done_ = 0;
    std::atomic<int64_t> nextReport_;
    std::atomic<bool> shown_ = false;
};

}  // namespace shadercook::batch
