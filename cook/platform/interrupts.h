// Internal interface between the platform's signal handling and process.cpp, which defers termination.
#pragma once

namespace shadercook::platform {

// Async-signal-safe.
void recordInterrupt(int number);
void terminateByInterrupt(int number);

}  // namespace shadercook::platform
