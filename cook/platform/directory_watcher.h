// Change notifications for directories, for --watch.
#pragma once

#include <map>
#include <string>

#include "cook/platform/files.h"

namespace shadercook::platform {

class DirectoryWatcher {
public:
    DirectoryWatcher();
    DirectoryWatcher(const DirectoryWatcher&) = delete;
    DirectoryWatcher& operator=(const DirectoryWatcher&) = delete;
    ~DirectoryWatcher();

    void watch(const std::string& directory);
    // Returns whether a watched directory changed since the last call, waiting up to `milliseconds` for a change.
    bool waitForChange(int milliseconds);

private:
    // Linux has one handle for all directories, and Windows one for each.
    Handle handle_ = kNoHandle;
    std::map<std::string, Handle> watches_;
};

}  // namespace shadercook::platform
