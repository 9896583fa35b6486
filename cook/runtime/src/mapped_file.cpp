#include "mapped_file.h"

#ifdef _WIN32
#include <windows.h>

#include <string>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace shadercook::format {

#ifdef _WIN32

MappedFile::~MappedFile() {
    if (data_ != nullptr) UnmapViewOfFile(data_);
}

std::error_code MappedFile::open(const char* path) {
    const auto lastError = [] { return std::error_code(static_cast<int>(GetLastError()), std::system_category()); };
    std::wstring widePath(static_cast<size_t>(MultiByteToWideChar(CP_UTF8, 0, path, -1, nullptr, 0)), L'\0');
    MultiByteToWideChar(CP_UTF8, 0, path, -1, widePath.data(), static_cast<int>(widePath.size()));
    const HANDLE file = CreateFileW(widePath.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) return lastError();

    std::error_code error;
    LARGE_INTEGER size{};
    if (!GetFileSizeEx(file, &size)) {
        error = lastError();
    } else if (size.QuadPart != 0) {
        const HANDLE mapping = CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr);
        if (mapping != nullptr) data_ = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
        if (data_ == nullptr) error = lastError();
        if (mapping != nullptr) CloseHandle(mapping);
        size_ = static_cast<size_t>(size.QuadPart);
    }
    CloseHandle(file);
    return error;
}

#else

MappedFile::~MappedFile() {
    if (data_ != nullptr) munmap(data_, size_);
}

std::error_code MappedFile::open(const char* path) {
    const int file = ::open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return {errno, std::generic_category()};

    int error = 0;
    struct stat status = {};
    if (fstat(file, &status) != 0) {
        error = errno;
    } else if (S_ISDIR(status.st_mode)) {
        error = EISDIR;
    } else if (status.st_size != 0) {
        size_ = static_cast<size_t>(status.st_size);
        void* mapped = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file, 0);
        if (mapped == MAP_FAILED) error = errno;
        data_ = error == 0 ? mapped : nullptr;
    }
    close(file);
    return {error, std::generic_category()};
}

#endif

}  // namespace shadercook::format
