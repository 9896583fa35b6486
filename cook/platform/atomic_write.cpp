#include "cook/platform/atomic_write.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

#include "cook/platform/process.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::platform {

namespace {

constexpr std::string_view kStagingSuffix = ".shadercook-tmp";
constexpr size_t kMaxStagingPrefixLength = 160;

// The timestamp distinguishes machines that share a directory and a process id.
std::string makeStagingPath(std::string_view path) {
    static std::atomic<uint32_t> count = 0;
    const std::string name = formatText(".{}.{:x}-{:x}-{:x}{}", getFileName(path).substr(0, kMaxStagingPrefixLength),
                                        getProcessId(), count++, getMonotonicTime(), kStagingSuffix);
    return joinPath(getParentPath(path), name);
}

// Returns the (truncated) name of the file that a temporary file replaces, or "" if `name` is not a temporary file.
std::string_view getStagedTargetName(std::string_view name) {
    if (!name.starts_with('.') || !name.ends_with(kStagingSuffix)) return {};
    const std::string_view stem = getFileStem(getFileStem(name));
    return stem.substr(std::min<size_t>(stem.size(), 1));
}

// Compares from the end, where an archive's checksums reveal a change to any module.
bool hasContents(const std::string& path, const FileParts& bytes, ParallelExecutor& executor) {
    File file;
    if (file.open(path, File::Mode::Read) || file.size() != bytes.size()) return false;
    std::vector<std::pair<std::string, std::string>> buffers(executor.getThreadCount());
    std::atomic<bool> differs = false;
    executor.forEach(bytes.parts().size(), [&](size_t item, unsigned thread) {
        if (differs) return;
        auto& [generated, actual] = buffers[thread];
        const FileParts::Part& part = bytes.parts()[bytes.parts().size() - 1 - item];
        const std::string_view expected = part.generate(generated);
        actual.resize(expected.size());
        if (!file.readAt(part.offset, actual.data(), actual.size()) || actual != expected) differs = true;
    });
    return !differs;
}

void throwIf(std::error_code error) {
    if (error) throw std::system_error(error);
}

void throwIfInterrupted() {
    if (isInterruptPending()) throwIf(std::make_error_code(std::errc::interrupted));
}

}  // namespace

StagedFile::StagedFile(std::string path, IfUnchanged ifUnchanged)
    : path_(std::move(path)), kind_(getFileStatus(path_, LinkPolicy::NoFollow).kind), ifUnchanged_(ifUnchanged) {
    // A symbolic link is kept and its target replaced. Links under /dev refer to open streams.
    if (kind_ == FileKind::Other && !path_.starts_with("/dev/") && getFileStatus(path_).kind == FileKind::File) {
        path_ = resolvePath(path_);
        kind_ = FileKind::File;
    }
}

StagedFile::~StagedFile() {
    if (temporary_.empty()) return;
    removeFile(temporary_);
    releaseInterrupts();
}

std::error_code StagedFile::write(std::string_view bytes) {
    ParallelExecutor serialExecutor;
    return write(FileParts(bytes), serialExecutor);
}

std::error_code StagedFile::write(const FileParts& bytes, ParallelExecutor& executor) {
    if (kind_ == FileKind::Directory) return std::make_error_code(std::errc::is_a_directory);
    if (kind_ == FileKind::File && ifUnchanged_ == IfUnchanged::Skip && hasContents(path_, bytes, executor)) return {};
    File file;
    std::vector<std::string> buffers(executor.getThreadCount());
    try {
        if (kind_ == FileKind::Other) {
            throwIf(file.open(path_, File::Mode::Overwrite));
            for (const FileParts::Part& part : bytes.parts()) throwIf(file.append(part.generate(buffers[0])));
            return file.close();
        }
        temporary_ = makeStagingPath(path_);
        holdInterrupts();
        // An interrupt that arrived just before may already be terminating the process on another thread.
        throwIfInterrupted();
        throwIf(file.open(temporary_, File::Mode::CreateNew));
        executor.forEach(bytes.parts().size(), [&](size_t item, unsigned thread) {
            throwIfInterrupted();
            const FileParts::Part& part = bytes.parts()[item];
            throwIf(file.writeAt(part.offset, part.generate(buffers[thread])));
        });
    } catch (const std::system_error& failure) {
        return failure.code();
    }
    return file.close();
}

std::error_code StagedFile::commit() {
    if (temporary_.empty()) return {};
    if (const std::error_code error = renameFile(temporary_, path_)) return error;
    temporary_.clear();
    releaseInterrupts();
    return {};
}

std::error_code writeFile(const std::string& path, std::string_view bytes, IfUnchanged ifUnchanged) {
    StagedFile file(path, ifUnchanged);
    const std::error_code error = file.write(bytes);
    return error ? error : file.commit();
}

std::error_code writeFileCreatingDirectories(const std::string& path, std::string_view bytes) {
    const std::error_code error = writeFile(path, bytes);
    const std::string directory(getParentPath(path));
    if (error != std::errc::no_such_file_or_directory || directory.empty()) return error;
    const std::error_code directoryError = createDirectories(directory);
    return directoryError ? directoryError : writeFile(path, bytes);
}

void removeStaleTemporaryFiles(std::initializer_list<std::string_view> paths, int64_t minAge) {
    std::optional<std::string_view> listed;
    std::vector<DirectoryEntry> entries;
    for (const std::string_view path : paths) {
        if (path.empty()) continue;
        const std::string_view directory = getParentPath(path);
        if (std::exchange(listed, directory) != directory)
            entries = listDirectoryOrEmpty(directory.empty() ? "." : std::string(directory));
        const std::string_view targetName = getFileName(path).substr(0, kMaxStagingPrefixLength);
        for (const DirectoryEntry& entry : entries) {
            const std::string_view name = getStagedTargetName(entry.name);
            if (name.empty() || (!targetName.empty() && name != targetName)) continue;
            const std::string staged = joinPath(directory, entry.name);
            if (minAge == 0 || getFileStatus(staged).modifiedAt + minAge < getWallClockTime()) removeFile(staged);
        }
    }
}

std::error_code createDirectories(const std::string& directory) {
    std::error_code error = createDirectory(directory);
    const std::string_view parent = getParentPath(directory);
    if (error == std::errc::no_such_file_or_directory && !parent.empty() && parent != directory) {
        error = createDirectories(std::string(parent));
        if (!error) error = createDirectory(directory);
    }
    if (error && getFileStatus(directory).kind == FileKind::Directory) return {};
    return error == std::errc::file_exists ? std::make_error_code(std::errc::not_a_directory) : error;
}

}  // namespace shadercook::platform
