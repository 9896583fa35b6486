// A read-only memory-mapped file. It contains all of the runtime's operating system calls.
#pragma once

#include <cstddef>
#include <string_view>
#include <system_error>

namespace shadercook::format {

class MappedFile {
public:
    MappedFile() = default;
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    // `path` is UTF-8. For an empty file, bytes() is empty.
    std::error_code open(const char* path);

    std::string_view bytes() const { return {static_cast<const char*>(data_), size_}; }

private:
    void* data_ = nullptr;
    size_t size_ = 0;
};

}  // namespace shadercook::format
