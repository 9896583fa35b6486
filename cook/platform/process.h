// Process services: arguments, standard streams, clocks, threads and signals.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "support/function_ref.h"

namespace shadercook::platform {

// Returns the arguments as UTF-8, starting with the program name.
std::vector<std::string> getProgramArguments(int argc, char** argv);
// Returns "" if the variable is not set.
std::string getEnvironmentValue(const char* name);
// Returns a path from which the running executable can be read.
std::string getExecutablePath();
uint32_t getProcessId();

enum class Stream : bool { Output, Error };

std::error_code readStandardInput(std::string& bytes);
// Unbuffered, without newline translation.
std::error_code writeStream(Stream stream, std::string_view bytes);
// Returns 0 unless `stream` is a terminal that supports ANSI escape codes.
unsigned getTerminalWidth(Stream stream);
inline bool shouldUseColor(Stream stream) {
    return getTerminalWidth(stream) != 0 && getEnvironmentValue("NO_COLOR").empty();
}

// Nanoseconds from an arbitrary start.
int64_t getMonotonicTime();
// Nanoseconds since 1970, comparable with file timestamps.
int64_t getWallClockTime();

// Counts the processors in the process's affinity mask.
unsigned getProcessorCount();
// Calls `work(0)` on this thread and `work(1)` to `work(count - 1)` on new threads with 8 MB stacks, then joins them.
// An index is skipped if its thread cannot be created.
void runOnThreads(unsigned count, FunctionRef<void(unsigned)> work);

// Hints that the main thread will allocate megabytes, so that the heap can use huge pages.
void expectHeapGrowth();

// Installs handlers that defer termination between holdInterrupts() and releaseInterrupts(). Exceeding the file size
// limit becomes a write error.
void handleInterrupts();
void holdInterrupts();
void releaseInterrupts();
bool isInterruptPending();

// On a fatal signal, calls `describe` on the faulting thread and exits with status 1.
void handleCrashes(void (*describe)());

}  // namespace shadercook::platform
