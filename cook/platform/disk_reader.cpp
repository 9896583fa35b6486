#include "cook/platform/disk_reader.h"

#include <algorithm>

namespace shadercook::platform {

std::error_code readSource(const std::string& path, std::string& bytes, FileStatus* status) {
    const std::error_code error = readFile(path, bytes, status);
    if (error && (error == std::errc::is_a_directory || error == std::errc::not_a_directory)) {
        return std::make_error_code(std::errc::no_such_file_or_directory);
    }
    return error;
}

std::vector<std::string> DiskReader::listDirectory(const std::string& directory) {
    std::vector<std::string> names;
    for (DirectoryEntry& entry : listDirectoryOrEmpty(directory.empty() ? "." : directory))
        names.push_back(std::move(entry.name));
    std::ranges::sort(names);
    return names;
}

}  // namespace shadercook::platform
