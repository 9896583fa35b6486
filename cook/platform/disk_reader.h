// The compiler's FileReader for the real file system.
#pragma once

#include "cook/platform/files.h"
#include "shadercook/compiler.h"

namespace shadercook::platform {

// Reports a directory, or a path through a file, as no_such_file_or_directory, so that an include search continues.
std::error_code readSource(const std::string& path, std::string& bytes, FileStatus* status = nullptr);

class DiskReader : public FileReader {
public:
    std::error_code read(const std::string& path, std::string& bytes) override { return readSource(path, bytes); }
    std::vector<std::string> listDirectory(const std::string& directory) override;
    std::string getRealPath(const std::string& path) override { return resolvePath(path); }
};

}  // namespace shadercook::platform
