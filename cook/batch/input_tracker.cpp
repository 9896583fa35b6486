#include "cook/batch/input_tracker.h"

#include <algorithm>

#include "cook/batch/codec.h"
#include "cook/platform/process.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

using platform::FileKind;

// No content has this hash, so such an input always compares as changed.
constexpr Hash128 kUnknownContent;

// Two writes within one timestamp tick can leave the same status, so a status is reliable only if the file is older
// than one tick.
bool isStatusReliable(const platform::FileStatus& status, int64_t scanTime) {
    constexpr int64_t kFineTick = 20'000'000;
    constexpr int64_t kCoarseTick = 2'000'000'000;
    const bool isCoarse = status.changedAt % 10'000'000 == 0;
    return status.changedAt + (isCoarse ? kCoarseTick : kFineTick) < scanTime;
}

Input scanFile(const std::string& path, std::string& bytes, std::error_code& error) {
    Input observed{hashBytes(path), path};
    const int64_t now = platform::getWallClockTime();
    error = platform::readSource(path, bytes, &observed.status);
    if (error && error == std::errc::no_such_file_or_directory) return observed;
    observed.kind = Input::Kind::File;
    observed.content = error ? kUnknownContent : hashBytes(bytes);
    observed.hasReliableStatus = !error && isStatusReliable(observed.status, now);
    return observed;
}

Input scanDirectory(const std::string& path, std::span<const std::string> outputPaths,
                    std::vector<platform::DirectoryEntry>& entries) {
    const int64_t now = platform::getWallClockTime();
    Input observed{hashBytes(path + '\0'), path, Input::Kind::Directory, {1, 0}, platform::getFileStatus(path)};
    observed.hasReliableStatus = isStatusReliable(observed.status, now);
    entries = platform::listDirectoryOrEmpty(path);
    std::erase_if(entries, [&](const platform::DirectoryEntry& entry) {
        return std::ranges::any_of(outputPaths, [&](std::string_view output) {
            return output.ends_with(entry.name) && output == joinPath(platform::resolvePath(path), entry.name);
        });
    });
    for (const platform::DirectoryEntry& entry : entries) {
        // A sum, so that the hash is independent of the order of the entries.
        const Hash128 name = hashBytes(entry.name);
        observed.content.low += name.low;
        observed.content.high += name.high ^ static_cast<uint64_t>(entry.kind);
        // A link's target can appear or disappear without changing this directory's status.
        if (entry.isLink) observed.hasReliableStatus = false;
    }
    return observed;
}

bool isFilePresent(const platform::FileStatus& status) {
    return status.kind != FileKind::Missing && status.kind != FileKind::Directory;
}

}  // namespace

InputChange detectChange(Input& input, std::span<const std::string> outputPaths) {
    const platform::FileStatus status = platform::getFileStatus(input.path);
    if (input.kind == Input::Kind::Missing) return isFilePresent(status) ? InputChange::Content : InputChange::None;
    if (input.hasReliableStatus && status == input.status) return InputChange::None;
    // A pipe or device cannot be read twice.
    if (status.kind == FileKind::Other) return InputChange::Content;

    std::string bytes;
    std::error_code error;
    std::vector<platform::DirectoryEntry> entries;
    Input observed = input.kind == Input::Kind::File ? scanFile(input.path, bytes, error)
                                                     : scanDirectory(input.path, outputPaths, entries);
    if (observed.kind != input.kind || observed.content != input.content) return InputChange::Content;
    const bool hasNewStatus = observed.status != input.status || observed.hasReliableStatus;
    input = std::move(observed);
    return hasNewStatus ? InputChange::StatusOnly : InputChange::None;
}

std::string describeChange(const Input& input, std::string_view displayPath) {
    const char* what = "changed";
    if (input.kind == Input::Kind::Missing) what = "was created";
    if (platform::getFileStatus(input.path).kind == FileKind::Missing) what = "was removed";
    return formatText("'{}' {}", displayPath, what);
}

std::error_code InputTracker::read(const std::string& path, std::string& bytes) {
    std::error_code error;
    recordInput(scanFile(path, bytes, error));
    return error;
}

std::vector<manifests::FileSystem::Entry> InputTracker::listEntries(const std::string& directory) {
    std::vector<platform::DirectoryEntry> found;
    recordInput(scanDirectory(directory, outputPaths_, found));
    std::vector<Entry> entries;
    entries.reserve(found.size());
    for (platform::DirectoryEntry& entry : found) {
        // A dangling link counts as a failed probe, so that the depfile covers the directory of its target.
        if (entry.kind == FileKind::Missing) {
            const std::string path = joinPath(directory, entry.name);
            recordInput({hashBytes(path), path});
        }
        if (entry.kind != FileKind::File && entry.kind != FileKind::Directory) continue;
        entries.push_back({std::move(entry.name), entry.kind == FileKind::Directory, entry.isLink});
    }
    return entries;
}

// A missing file is not recorded: the caller lists its directory instead.
bool InputTracker::hasFile(const std::string& path) {
    return platform::getFileStatus(path).kind == FileKind::File && FileSystem::hasFile(path);
}

void InputTracker::recordInput(Input observed) {
    const uint32_t id = inputs_.intern(observed.key, [&](Input& known, bool isNew) {
        if (isNew) {
            known = std::move(observed);
        } else if (known.kind != observed.kind || known.content != observed.content) {
            // The file changed during this cook, so the results depend on two versions of it.
            if (known.kind == Input::Kind::Missing) known.kind = Input::Kind::File;
            known.content = kUnknownContent;
            known.hasReliableStatus = false;
        }
    });
    if (accessLog_) accessLog_->push_back(id);
}

uint32_t InputTracker::getInputId(std::string_view path) {
    return inputs_.intern(hashBytes(path), [&](Input& input, bool isNew) {
        if (!isNew) return;
        std::string bytes;
        std::error_code error;
        input = scanFile(std::string(path), bytes, error);
    });
}

Hash128 InputTracker::getContentHash(std::string_view path) {
    Hash128 content;
    inputs_.intern(hashBytes(path), [&](const Input& input, bool /*isNew*/) { content = input.content; });
    return content;
}

std::string findNearestDirectory(std::string_view path) {
    std::string directory(getParentPath(path));
    while (platform::getFileStatus(directory).kind != FileKind::Directory && getParentPath(directory) != directory) {
        directory.resize(getParentPath(directory).size());
    }
    return directory;
}

}  // namespace shadercook::batch
