#include "cook/platform/parallel_executor.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>

#include "cook/platform/jobserver.h"
#include "cook/platform/process.h"

namespace shadercook::platform {

namespace {

constexpr int kMaxTokenTimeoutMs = 5;  // For a token, before checking for remaining work

}  // namespace

std::string_view parseJobserverAddress(std::string_view makeFlags) {
    constexpr std::string_view kOption = "--jobserver-auth=";
    const size_t start = makeFlags.rfind(kOption);
    if (start == std::string_view::npos) return {};
    makeFlags.remove_prefix(start + kOption.size());
    return makeFlags.substr(0, makeFlags.find(' '));
}

ParallelExecutor::ParallelExecutor(unsigned maxThreads)
    : threadCount_(maxThreads != 0 ? maxThreads : getProcessorCount()) {}

void ParallelExecutor::forEach(size_t count, FunctionRef<void(size_t item, unsigned thread)> work) {
    if (count == 0) return;
    const int64_t start = getMonotonicTime();
    const auto threads = static_cast<unsigned>(std::min<size_t>(threadCount_, count));
    std::optional<Jobserver> jobserver;
    if (threads > 1) {
        const std::string makeFlags = getEnvironmentValue("MAKEFLAGS");
        if (const std::string_view address = parseJobserverAddress(makeFlags); !address.empty())
            jobserver.emplace(address);
    }

    std::atomic<size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    runOnThreads(threads, [&](unsigned thread) {
        // Thread 0 uses the process's implicit jobserver token.
        const bool needsToken = thread != 0 && jobserver && jobserver->isConnected();
        std::optional<char> token;
        for (int timeoutMs = 1; needsToken; timeoutMs = std::min(timeoutMs + 1, kMaxTokenTimeoutMs)) {
            token = jobserver->acquire(timeoutMs);
            if (token) break;
            if (next >= count) return;
        }
        try {
            for (size_t item; (item = next++) < count;) work(item, thread);
        } catch (...) {
            next = count;
            if (!failed.exchange(true)) failure = std::current_exception();
        }
        if (token) jobserver->release(*token);
    });
    if (count > 1) intervals_.push_back({start, getMonotonicTime() - start});
    if (failure) std::rethrow_exception(failure);
}

}  // namespace shadercook::platform
