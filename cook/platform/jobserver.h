// A client of the Make and Ninja jobserver protocol. Each thread but the first needs a token.
#pragma once

#include <optional>
#include <string_view>

#include "cook/platform/files.h"

namespace shadercook::platform {

class Jobserver {
public:
    // `address` is the value of --jobserver-auth in MAKEFLAGS.
    explicit Jobserver(std::string_view address);
    Jobserver(const Jobserver&) = delete;
    Jobserver& operator=(const Jobserver&) = delete;
    ~Jobserver();

    bool isConnected() const { return handle_ != kNoHandle; }
    // Returns a token, or nothing on timeout.
    std::optional<char> acquire(int timeoutMs);
    void release(char token);

private:
    Handle handle_ = kNoHandle;
};

}  // namespace shadercook::platform
