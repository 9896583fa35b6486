// File system primitives. Paths are UTF-8, and failures are returned as error codes.
#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace shadercook::platform {

enum class FileKind : uint32_t { Missing, File, Directory, Other };

// Equal statuses imply equal contents, unless the file was written twice within one timestamp tick.
struct FileStatus {
    FileKind kind = FileKind::Missing;
    uint64_t size = 0;
    int64_t modifiedAt = 0;  // Nanoseconds since 1970
    int64_t changedAt = 0;   // ctime, which a program cannot set
    uint64_t inode = 0;

    bool operator==(const FileStatus&) const = default;
};

struct DirectoryEntry {
    std::string name;
    FileKind kind = FileKind::File;
    bool isLink = false;
};

enum class LinkPolicy : bool { Follow, NoFollow };

FileStatus getFileStatus(const std::string& path, LinkPolicy links = LinkPolicy::Follow);
// `status` receives the file's status from before the read.
std::error_code readFile(const std::string& path, std::string& bytes, FileStatus* status = nullptr);
// The entries are unordered, and exclude "." and "..".
std::expected<std::vector<DirectoryEntry>, std::error_code> listDirectory(const std::string& directory);
// Treats a directory that cannot be read as empty.
inline std::vector<DirectoryEntry> listDirectoryOrEmpty(const std::string& directory) {
    return listDirectory(directory).value_or(std::vector<DirectoryEntry>());
}
std::error_code createDirectory(const std::string& directory);
std::error_code removeFile(const std::string& path);
std::error_code renameFile(const std::string& from, const std::string& to);
std::error_code setModifiedTime(const std::string& path, int64_t time);
// Returns the canonical absolute path, or "" if the file does not exist.
std::string resolvePath(const std::string& path);
// Returns the target of a symbolic link as stored; empty if `path` is not a link.
std::string readLink(const std::string& path);
std::string getWorkingDirectory();
// Converts the platform's separators to forward slashes.
std::string fromNativePath(std::string path);

// A file descriptor or a Windows HANDLE.
using Handle = intptr_t;
inline constexpr Handle kNoHandle = -1;

// An open file. To replace a whole file atomically, use atomic_write.h.
class File {
public:
    enum class Mode : uint8_t { Read, Update, CreateNew, Overwrite };  // All but Read create the file.

    File() = default;
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() { close(); }

    std::error_code open(const std::string& path, Mode mode);
    bool isOpen() const { return handle_ != kNoHandle; }
    std::error_code close();

    uint64_t size() const;
    std::error_code resize(uint64_t size);
    std::error_code append(std::string_view bytes);
    // These two are thread-safe. readAt() returns whether it read all `size` bytes.
    bool readAt(uint64_t offset, void* bytes, size_t size) const;
    std::error_code writeAt(uint64_t offset, std::string_view bytes);

    // Blocks until it has an exclusive lock, which is released when the file is closed or the process ends.
    std::error_code lock();

private:
    Handle handle_ = kNoHandle;
};

}  // namespace shadercook::platform
