// The Windows implementation of the platform layer. It is empty on other platforms, and so for clang-tidy.
#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <thread>
#include <utility>

#include "cook/platform/directory_watcher.h"
#include "cook/platform/files.h"
#include "cook/platform/interrupts.h"
#include "cook/platform/jobserver.h"
#include "cook/platform/process.h"

namespace shadercook::platform {

namespace {

constexpr int64_t kTicksBefore1970 = 116'444'736'000'000'000;
constexpr int64_t kNanosecondsInTick = 100;
constexpr DWORD kMaxPathLength = 32768;
constexpr size_t kMaxTransferBytes = size_t{1} << 30;
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::wstring widen(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    wide.resize(static_cast<size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
    return wide;
}

std::string narrow(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(static_cast<size_t>(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                                        text.data(), static_cast<int>(text.size()), nullptr, nullptr)));
    return text;
}

// Wraps an API that fills a buffer and returns the length.
template <class Fill> std::string readWideString(Fill fill) {
    wchar_t buffer[kMaxPathLength];
    const DWORD length = fill(buffer, kMaxPathLength);
    return narrow({buffer, length < kMaxPathLength ? length : 0});
}

std::error_code getLastErrorCode() {
    constexpr std::pair<DWORD, std::errc> kErrorMap[] = {
        {ERROR_FILE_NOT_FOUND, std::errc::no_such_file_or_directory},
        {ERROR_PATH_NOT_FOUND, std::errc::no_such_file_or_directory},
        {ERROR_INVALID_NAME, std::errc::no_such_file_or_directory},
        {ERROR_ALREADY_EXISTS, std::errc::file_exists},
    };
    const DWORD code = GetLastError();
    for (const auto& [known, meaning] : kErrorMap) {
        if (code == known) return std::make_error_code(meaning);
    }
    return {static_cast<int>(code), std::system_category()};
}

std::error_code getErrorUnless(BOOL succeeded) { return succeeded ? std::error_code() : getLastErrorCode(); }
HANDLE toNative(Handle handle) { return reinterpret_cast<HANDLE>(handle); }
HANDLE toNative(Stream stream) { return GetStdHandle(stream == Stream::Output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE); }
int64_t toNanoseconds(int64_t ticks) { return (ticks - kTicksBefore1970) * kNanosecondsInTick; }

Handle openHandle(const std::string& path, DWORD access, DWORD disposition, DWORD flags = 0) {
    return reinterpret_cast<Handle>(
        CreateFileW(widen(path).c_str(), access, kShareAll, nullptr, disposition, flags, nullptr));
}

std::error_code closeHandle(Handle& handle) {
    return getErrorUnless(handle == kNoHandle || CloseHandle(toNative(std::exchange(handle, kNoHandle))));
}

// An RAII handle to a file or directory.
struct ScopedHandle {
    ScopedHandle(const std::string& path, DWORD access)
        : handle(openHandle(path, access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS)) {}
    ScopedHandle(const ScopedHandle&) = delete;
    ~ScopedHandle() { closeHandle(handle); }

    Handle handle;
};

FileStatus getHandleStatus(Handle handle) {
    if (handle == kNoHandle) return {};
    BY_HANDLE_FILE_INFORMATION file;
    FILE_BASIC_INFO times;
    if (GetFileType(toNative(handle)) != FILE_TYPE_DISK || !GetFileInformationByHandle(toNative(handle), &file) ||
        !GetFileInformationByHandleEx(toNative(handle), FileBasicInfo, &times, sizeof times)) {
        return {FileKind::Other};
    }
    return {(file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::Directory : FileKind::File,
            uint64_t{file.nFileSizeHigh} << 32 | file.nFileSizeLow, toNanoseconds(times.LastWriteTime.QuadPart),
            toNanoseconds(times.ChangeTime.QuadPart), uint64_t{file.nFileIndexHigh} << 32 | file.nFileIndexLow};
}

OVERLAPPED makeOverlapped(uint64_t offset) {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return position;
}

std::error_code readAll(HANDLE file, size_t expected, std::string& bytes) {
    constexpr size_t kGrowthBytes = 4096;
    for (size_t size = 0;;) {
        bytes.resize(std::max(expected, size) + kGrowthBytes);
        DWORD count = 0;
        const auto requested = static_cast<DWORD>(std::min(bytes.size() - size, kMaxTransferBytes));
        const bool failed =
            !ReadFile(file, &bytes[size], requested, &count, nullptr) && GetLastError() != ERROR_BROKEN_PIPE;
        bytes.resize(size += count);
        if (failed || count == 0) return getErrorUnless(!failed);
    }
}

std::error_code writeAll(HANDLE file, std::string_view bytes) {
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        const auto size = static_cast<DWORD>(std::min(bytes.size(), kMaxTransferBytes));
        if (!WriteFile(file, bytes.data(), size, &count, nullptr)) return getLastErrorCode();
    }
    return {};
}

void (*describeCrash)() = nullptr;

LONG WINAPI onCrash(EXCEPTION_POINTERS* /*details*/) {
    describeCrash();
    TerminateProcess(GetCurrentProcess(), 1);
    return EXCEPTION_EXECUTE_HANDLER;
}

BOOL WINAPI onConsoleEvent(DWORD /*event*/) {
    recordInterrupt(SIGINT);
    return TRUE;
}

}  // namespace

FileStatus getFileStatus(const std::string& path, LinkPolicy /*links*/) {
    return getHandleStatus(ScopedHandle(path, FILE_READ_ATTRIBUTES).handle);
}

std::error_code readFile(const std::string& path, std::string& bytes, FileStatus* status) {
    const ScopedHandle file(path, GENERIC_READ);
    if (file.handle == kNoHandle) return getLastErrorCode();
    const FileStatus found = getHandleStatus(file.handle);
    if (status) *status = found;
    if (found.kind == FileKind::Directory) return std::make_error_code(std::errc::is_a_directory);
    return readAll(toNative(file.handle), static_cast<size_t>(found.size), bytes);
}

std::expected<std::vector<DirectoryEntry>, std::error_code> listDirectory(const std::string& directory) {
    std::vector<DirectoryEntry> entries;
    WIN32_FIND_DATAW found;
    const HANDLE listing = FindFirstFileW(widen(directory + "/*").c_str(), &found);
    if (listing == INVALID_HANDLE_VALUE) return std::unexpected(getLastErrorCode());
    do {
        std::string name = narrow(found.cFileName);
        if (name == "." || name == "..") continue;
        const bool isDirectory = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        entries.push_back({std::move(name), isDirectory ? FileKind::Directory : FileKind::File,
                           (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0});
    } while (FindNextFileW(listing, &found));
    FindClose(listing);
    return entries;
}

std::error_code createDirectory(const std::string& directory) {
    return getErrorUnless(CreateDirectoryW(widen(directory).c_str(), nullptr));
}

std::error_code removeFile(const std::string& path) { return getErrorUnless(DeleteFileW(widen(path).c_str())); }

std::error_code renameFile(const std::string& from, const std::string& to) {
    return getErrorUnless(MoveFileExW(widen(from).c_str(), widen(to).c_str(), MOVEFILE_REPLACE_EXISTING));
}

std::error_code setModifiedTime(const std::string& path, int64_t time) {
    const ScopedHandle file(path, FILE_WRITE_ATTRIBUTES);
    const auto ticks = static_cast<uint64_t>(time / kNanosecondsInTick + kTicksBefore1970);
    const FILETIME modified{static_cast<DWORD>(ticks), static_cast<DWORD>(ticks >> 32)};
    return getErrorUnless(file.handle != kNoHandle && SetFileTime(toNative(file.handle), nullptr, nullptr, &modified));
}

// Windows folds ".." as text before it follows any link, so there is no need to follow them here.
std::string resolvePath(const std::string& path) {
    if (getFileStatus(path).kind == FileKind::Missing) return {};
    std::string full = fromNativePath(readWideString(
        [&](wchar_t* buffer, DWORD size) { return GetFullPathNameW(widen(path).c_str(), size, buffer, nullptr); }));
    if (full.ends_with('/') && !full.ends_with(":/")) full.pop_back();
    return full;
}

std::string readLink(const std::string& path) {
    std::error_code error;
    return fromNativePath(narrow(std::filesystem::read_symlink(widen(path), error).native()));
}

std::string getWorkingDirectory() { return resolvePath("."); }

std::string fromNativePath(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::error_code File::open(const std::string& path, Mode mode) {
    constexpr std::pair<DWORD, DWORD> kOpenModes[] = {{GENERIC_READ, OPEN_EXISTING},
                                                      {GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS},
                                                      {GENERIC_WRITE, CREATE_NEW},
                                                      {GENERIC_WRITE, CREATE_ALWAYS}};
    const auto [access, disposition] = kOpenModes[static_cast<size_t>(mode)];
    handle_ = openHandle(path, access, disposition);
    return getErrorUnless(isOpen());
}

std::error_code File::close() { return closeHandle(handle_); }

uint64_t File::size() const { return getHandleStatus(handle_).size; }

std::error_code File::resize(uint64_t size) {
    FILE_END_OF_FILE_INFO end;
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    return getErrorUnless(SetFileInformationByHandle(toNative(handle_), FileEndOfFileInfo, &end, sizeof end));
}

std::error_code File::append(std::string_view bytes) { return writeAll(toNative(handle_), bytes); }

bool File::readAt(uint64_t offset, void* bytes, size_t size) const {
    OVERLAPPED position = makeOverlapped(offset);
    DWORD count = 0;
    return size == 0 ||
           (ReadFile(toNative(handle_), bytes, static_cast<DWORD>(size), &count, &position) && count == size);
}

std::error_code File::writeAt(uint64_t offset, std::string_view bytes) {
    OVERLAPPED position = makeOverlapped(offset);
    DWORD count = 0;
    return getErrorUnless(
        WriteFile(toNative(handle_), bytes.data(), static_cast<DWORD>(bytes.size()), &count, &position));
}

// Windows locks are mandatory, so this locks a byte beyond the end of any file.
std::error_code File::lock() {
    OVERLAPPED position = makeOverlapped(uint64_t{1} << 62);
    return getErrorUnless(LockFileEx(toNative(handle_), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &position));
}

std::vector<std::string> getProgramArguments(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 0; i < count; ++i) arguments.push_back(narrow(wide[i]));
    LocalFree(wide);
    return arguments;
}

std::string getEnvironmentValue(const char* name) {
    return readWideString(
        [&](wchar_t* buffer, DWORD size) { return GetEnvironmentVariableW(widen(name).c_str(), buffer, size); });
}

std::string getExecutablePath() {
    return readWideString([](wchar_t* buffer, DWORD size) { return GetModuleFileNameW(nullptr, buffer, size); });
}

uint32_t getProcessId() { return GetCurrentProcessId(); }

std::error_code readStandardInput(std::string& bytes) { return readAll(GetStdHandle(STD_INPUT_HANDLE), 0, bytes); }

std::error_code writeStream(Stream stream, std::string_view bytes) {
    DWORD ignored = 0;
    if (!GetConsoleMode(toNative(stream), &ignored)) return writeAll(toNative(stream), bytes);
    const std::wstring text = widen(bytes);
    return getErrorUnless(
        WriteConsoleW(toNative(stream), text.data(), static_cast<DWORD>(text.size()), &ignored, nullptr));
}

unsigned getTerminalWidth(Stream stream) {
    DWORD mode = 0;
    CONSOLE_SCREEN_BUFFER_INFO screen;
    const bool takesEscapes = GetConsoleMode(toNative(stream), &mode) &&
                              SetConsoleMode(toNative(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) &&
                              GetConsoleScreenBufferInfo(toNative(stream), &screen);
    return takesEscapes ? static_cast<unsigned>(screen.dwSize.X) : 0;
}

unsigned getProcessorCount() { return std::max(std::thread::hardware_concurrency(), 1U); }

// Each thread gets the stack size in the executable's header.
void runOnThreads(unsigned count, FunctionRef<void(unsigned)> work) {
    std::vector<std::thread> threads;
    try {
        for (unsigned index = 1; index < count; ++index) threads.emplace_back(work, index);
    } catch (const std::system_error&) {
        // The threads that did start take all the work.
    }
    work(0);
    for (std::thread& thread : threads) thread.join();
}

// Large pages need a privilege that users do not have.
void expectHeapGrowth() {}

void handleInterrupts() { SetConsoleCtrlHandler(onConsoleEvent, TRUE); }

void terminateByInterrupt(int /*number*/) { TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT); }

void handleCrashes(void (*describe)()) {
    describeCrash = describe;
    SetUnhandledExceptionFilter(onCrash);
}

DirectoryWatcher::DirectoryWatcher() = default;

DirectoryWatcher::~DirectoryWatcher() {
    for (const auto& [directory, watch] : watches_) FindCloseChangeNotification(toNative(watch));
}

void DirectoryWatcher::watch(const std::string& directory) {
    constexpr DWORD kEvents =
        FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_LAST_WRITE;
    if (watches_.contains(directory)) return;
    const HANDLE watch = FindFirstChangeNotificationW(widen(directory).c_str(), FALSE, kEvents);
    if (watch != INVALID_HANDLE_VALUE) watches_.emplace(directory, reinterpret_cast<Handle>(watch));
}

// WaitForMultipleObjects() takes at most 64 handles, so each is polled.
bool DirectoryWatcher::waitForChange(int milliseconds) {
    constexpr int kPollIntervalMs = 10;
    for (int left = milliseconds; left > 0; left -= kPollIntervalMs) {
        Sleep(static_cast<DWORD>(std::min(left, kPollIntervalMs)));
        bool changed = false;
        for (const auto& [directory, watch] : watches_) {
            if (WaitForSingleObject(toNative(watch), 0) == WAIT_OBJECT_0)
                changed = FindNextChangeNotification(toNative(watch));
        }
        if (changed) return true;
    }
    return false;
}

Jobserver::Jobserver(std::string_view address) {
    const HANDLE semaphore = OpenSemaphoreW(SYNCHRONIZE | SEMAPHORE_MODIFY_STATE, FALSE, widen(address).c_str());
    if (semaphore) handle_ = reinterpret_cast<Handle>(semaphore);
}

Jobserver::~Jobserver() { closeHandle(handle_); }

std::optional<char> Jobserver::acquire(int timeoutMs) {
    if (WaitForSingleObject(toNative(handle_), static_cast<DWORD>(timeoutMs)) == WAIT_OBJECT_0) return '+';
    return std::nullopt;
}

void Jobserver::release(char /*token*/) { ReleaseSemaphore(toNative(handle_), 1, nullptr); }

}  // namespace shadercook::platform

#endif
