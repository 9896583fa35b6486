// Records each file read, failed include probe and directory listing of a cook, so that the next cook can detect
// changes.
#pragma once

#include <span>

#include "cook/batch/concurrent_table.h"
#include "cook/platform/disk_reader.h"
#include "manifests/load.h"

namespace shadercook::batch {

struct Input {
    enum class Kind : uint8_t { File, Missing, Directory };

    Hash128 key;  // Hash of the path
    std::string path;
    Kind kind = Kind::Missing;
    Hash128 content;  // Hash of a file's bytes or a directory's entries
    platform::FileStatus status;
    // Whether any later write must change the status. If false, the content must be compared.
    bool hasReliableStatus = false;
};

void transfer(auto& codec, Input& input) {
    codec(input.key, input.path, input.kind, input.content, input.hasReliableStatus, input.status);
}

enum class InputChange : uint8_t { None, StatusOnly, Content };

// Compares `input` with the file system, and updates its status if only that changed. Directory listings omit
// `outputPaths`, so that a cook does not invalidate itself.
InputChange detectChange(Input& input, std::span<const std::string> outputPaths);
// Returns "'PATH' changed", "was created" or "was removed".
std::string describeChange(const Input& input, std::string_view displayPath);

// The file system of the compiler and the manifest loader. It records every access as an Input.
class InputTracker final : public platform::DiskReader, public manifests::FileSystem {
public:
    explicit InputTracker(ConcurrentTable<Input>& inputs, std::span<const std::string> outputPaths = {})
        : inputs_(inputs), outputPaths_(outputPaths) {}

    std::error_code read(const std::string& path, std::string& bytes) override;
    std::vector<Entry> listEntries(const std::string& directory) override;
    bool hasFile(const std::string& path) override;

    // `path` must have been read or probed.
    uint32_t getInputId(std::string_view path);
    Hash128 getContentHash(std::string_view path);
    // While `ids` is not null, the id of each accessed input is appended to it. Not thread-safe.
    void setAccessLog(std::vector<uint32_t>* ids) { accessLog_ = ids; }

private:
    void recordInput(Input observed);

    ConcurrentTable<Input>& inputs_;
    std::span<const std::string> outputPaths_;
    std::vector<uint32_t>* accessLog_ = nullptr;
};

// Returns the nearest existing ancestor of `path`: the directory whose modification time changes when `path` is
// created.
std::string findNearestDirectory(std::string_view path);

}  // namespace shadercook::batch
