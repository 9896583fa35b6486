// NAME.state: the serialized build state.
//
// It has two checksummed sections. The first, the snapshot and the inputs, suffices for the up-to-date check; the
// second is the rest of the BuildState. A corrupt section counts as absent.
#pragma once

#include "cook/batch/build_state.h"
#include "cook/batch/statistics.h"

namespace shadercook::batch {

struct Snapshot {
    Hash128 toolKey;
    Hash128 requestKey;
    bool succeeded = false;
    Hash128 outputStatusKey;  // Hash of their file statuses
    Hash128 headerKey;        // OutputWriter::getHeaderKey()
    Totals totals;
    std::vector<Diagnostic> warnings;
};

// These return false if `bytes` is corrupt; `buildState` must then be discarded.
bool decodeSnapshot(std::string_view bytes, Snapshot& snapshot, BuildState& buildState);
bool decodeResults(std::string_view bytes, BuildState& buildState);

std::string encodeSnapshot(const Snapshot& snapshot, const BuildState& buildState);
std::string encodeResults(const BuildState& buildState);

class StateFile {
public:
    explicit StateFile(std::string path);

    const std::string& getPath() const { return path_; }
    bool exists() const { return file_.isOpen(); }
    uint64_t size() const { return fileSize_; }
    // These read the file that the constructor opened, and return "" if it is truncated.
    std::string readSnapshotBytes() const { return read(sizeof snapshotSize_, snapshotSize_); }
    std::string readResultBytes() const;

    void save(std::string_view snapshot, std::string_view results, platform::ParallelExecutor& executor);

private:
    std::string read(uint64_t offset, uint64_t size) const;

    std::string path_;
    platform::File file_;
    uint64_t fileSize_ = 0;
    uint64_t snapshotSize_ = 0;
};

}  // namespace shadercook::batch
