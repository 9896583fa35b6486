// Atomic file replacement, by writing a temporary file and renaming it.
#pragma once

#include <string>
#include <string_view>
#include <system_error>

#include "cook/platform/file_parts.h"
#include "cook/platform/files.h"
#include "cook/platform/parallel_executor.h"

namespace shadercook::platform {

// A build rule without `restat` never becomes clean unless its output is rewritten.
enum class IfUnchanged : bool { Skip, Rewrite };

// A temporary file that replaces `path` on commit(). Staging several files before committing any keeps the old set
// consistent if a write fails. Interrupts are deferred while any file is staged.
class StagedFile {
public:
    // A special file, such as /dev/null or a pipe, is written directly.
    explicit StagedFile(std::string path, IfUnchanged ifUnchanged = IfUnchanged::Skip);
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile();

    // Call one of these, once. Exceptions from generating a part propagate.
    std::error_code write(const FileParts& bytes, ParallelExecutor& executor);
    std::error_code write(std::string_view bytes);
    // Requires a successful write().
    std::error_code commit();

private:
    std::string path_;
    std::string temporary_;
    FileKind kind_;  // Of the existing file
    IfUnchanged ifUnchanged_;
};

std::error_code writeFile(const std::string& path, std::string_view bytes, IfUnchanged ifUnchanged = IfUnchanged::Skip);

// Also creates missing parent directories.
std::error_code writeFileCreatingDirectories(const std::string& path, std::string_view bytes);

// The age in nanoseconds after which a temporary file cannot belong to a running process.
inline constexpr int64_t kStaleTemporaryAge = int64_t{600} * 1'000'000'000;

// Removes the temporary files for `paths` that are at least `minAge` nanoseconds old. A path that ends in '/' selects
// all files of that directory; an empty path is skipped.
void removeStaleTemporaryFiles(std::initializer_list<std::string_view> paths, int64_t minAge = 0);

// Like `mkdir -p`.
std::error_code createDirectories(const std::string& directory);

}  // namespace shadercook::platform
