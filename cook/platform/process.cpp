// The platform-independent part of process.h.
#include "cook/platform/process.h"

#include <atomic>
#include <chrono>

#include "cook/platform/interrupts.h"

namespace shadercook::platform {

namespace {

std::atomic<int> interruptHolds = 0;
std::atomic<int> pendingSignal = 0;

void terminateIfInterruptDeliverable() {
    if (const int number = pendingSignal; number != 0 && interruptHolds == 0) terminateByInterrupt(number);
}

template <class Clock> int64_t readClock() {
    return std::chrono::duration_cast<std::chrono::nanoseconds>(Clock::now().time_since_epoch()).count();
}

}  // namespace

int64_t getMonotonicTime() { return readClock<std::chrono::steady_clock>(); }

int64_t getWallClockTime() { return readClock<std::chrono::system_clock>(); }

void recordInterrupt(int number) {
    pendingSignal = number;
    terminateIfInterruptDeliverable();
}

void holdInterrupts() { ++interruptHolds; }

void releaseInterrupts() {
    --interruptHolds;
    terminateIfInterruptDeliverable();
}

bool isInterruptPending() { return pendingSignal != 0; }

}  // namespace shadercook::platform
