// The content-addressed module cache (--cache), which any number of processes and machines may share.
//
// Each entry is one file, named by its key and published by an atomic rename, so no lock is needed. Its checksum is
// verified on load.
#pragma once

#include <atomic>

#include "cook/batch/build_state.h"

namespace shadercook::batch {

struct CacheEntry {
    std::vector<uint32_t> words;
    std::vector<uint32_t> reflection;
    LayoutFeatures layoutFeatures;
    std::string diagnostics;  // Encoded; empty if there are none
    bool isValid = false;     // False: not validated yet
};

class Cache {
public:
    Cache(std::string directory, uint64_t limitBytes);

    bool load(Hash128 key, CacheEntry& entry) const;
    void store(Hash128 key, const CacheEntry& entry);

    // An unwritable cache does not fail the cook; it produces one warning.
    std::vector<Diagnostic> takeWarnings() { return std::move(warnings_); }

private:
    Hash128 addToolKey(Hash128 key) const;
    std::string getEntryPath(Hash128 key) const;
    void trim(const std::string& subdirectory) const;

    std::string directory_;
    uint64_t subdirectoryLimit_;
    Hash128 toolKey_;
    std::atomic<bool> unwritable_ = false;
    std::vector<Diagnostic> warnings_;
};

}  // namespace shadercook::batch
