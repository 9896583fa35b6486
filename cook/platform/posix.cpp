// The Linux implementation of the platform layer.
#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <utility>

#include "cook/platform/directory_watcher.h"
#include "cook/platform/files.h"
#include "cook/platform/interrupts.h"
#include "cook/platform/jobserver.h"
#include "cook/platform/process.h"

namespace shadercook::platform {

namespace {

constexpr int64_t kNanosecondsInSecond = 1'000'000'000;
constexpr size_t kStackBytes = size_t{8} << 20;
constexpr size_t kCrashStackBytes = size_t{64} << 10;
constexpr size_t kMaxStreamBytes = size_t{1} << 29;  // Bounds reads of /dev/zero and the like

std::error_code getLastErrorCode() { return {errno, std::generic_category()}; }
std::error_code getErrorIf(bool failed) { return failed ? getLastErrorCode() : std::error_code(); }
int toDescriptor(Handle handle) { return static_cast<int>(handle); }
int toDescriptor(Stream stream) { return stream == Stream::Output ? STDOUT_FILENO : STDERR_FILENO; }
int64_t toNanoseconds(timespec time) { return time.tv_sec * kNanosecondsInSecond + time.tv_nsec; }

std::error_code openHandle(Handle& handle, const std::string& path, int flags) {
    handle = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
    return getErrorIf(handle == kNoHandle);
}

std::error_code closeHandle(Handle& handle) {
    return getErrorIf(handle != kNoHandle && ::close(toDescriptor(std::exchange(handle, kNoHandle))) != 0);
}

FileStatus toStatus(const struct stat& status) {
    const FileKind kind = S_ISREG(status.st_mode)   ? FileKind::File
                          : S_ISDIR(status.st_mode) ? FileKind::Directory
                                                    : FileKind::Other;
    return {kind, static_cast<uint64_t>(status.st_size), toNanoseconds(status.st_mtim), toNanoseconds(status.st_ctim),
            status.st_ino};
}

FileStatus getHandleStatus(int file) {
    struct stat status;
    return fstat(file, &status) == 0 ? toStatus(status) : FileStatus();
}

// Requests one byte more than `expected`, so that a file of known size takes one system call.
std::error_code readAll(int file, size_t expected, std::string& bytes) {
    bytes.resize(expected != 0 ? expected + 1 : BUFSIZ);
    size_t size = 0;
    for (;;) {
        const ssize_t count = ::read(file, bytes.data() + size, bytes.size() - size);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return getLastErrorCode();
        size += static_cast<size_t>(count);
        if (count == 0 || size == expected) break;
        if (size < bytes.size()) continue;
        if (size >= kMaxStreamBytes) return std::make_error_code(std::errc::file_too_large);
        bytes.resize(size * 2);
    }
    bytes.resize(size);
    return {};
}

std::error_code writeAll(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(file, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return getLastErrorCode();
        bytes.remove_prefix(static_cast<size_t>(std::max<ssize_t>(count, 0)));
    }
    return {};
}

bool waitUntilReadable(Handle handle, int milliseconds) {
    pollfd request{toDescriptor(handle), POLLIN, 0};
    return poll(&request, 1, milliseconds) > 0;
}

void (*describeCrash)() = nullptr;

void onCrash(int /*number*/) {
    describeCrash();
    _exit(1);
}

// The handler for a stack overflow needs an alternate signal stack.
void runWithCrashStack(FunctionRef<void(unsigned)> work, unsigned index) {
    const std::unique_ptr<char[]> memory(new char[kCrashStackBytes]);
    const stack_t stack{memory.get(), 0, kCrashStackBytes};
    stack_t previousStack;
    sigaltstack(&stack, &previousStack);
    work(index);
    sigaltstack(&previousStack, nullptr);
}

struct Thread {
    FunctionRef<void(unsigned)> work;
    unsigned index;
    pthread_t id{};

    static void* run(void* self) {
        const Thread& thread = *static_cast<Thread*>(self);
        runWithCrashStack(thread.work, thread.index);
        return nullptr;
    }
};

}  // namespace

FileStatus getFileStatus(const std::string& path, LinkPolicy links) {
    struct stat status;
    const int flags = links == LinkPolicy::NoFollow ? AT_SYMLINK_NOFOLLOW : 0;
    return fstatat(AT_FDCWD, path.c_str(), &status, flags) == 0 ? toStatus(status) : FileStatus();
}

std::error_code readFile(const std::string& path, std::string& bytes, FileStatus* status) {
    Handle file = kNoHandle;
    if (const std::error_code error = openHandle(file, path, O_RDONLY)) return error;
    const FileStatus found = getHandleStatus(toDescriptor(file));
    if (status) *status = found;
    const std::error_code error = readAll(toDescriptor(file), found.kind == FileKind::File ? found.size : 0, bytes);
    closeHandle(file);
    return error;
}

std::expected<std::vector<DirectoryEntry>, std::error_code> listDirectory(const std::string& directory) {
    std::vector<DirectoryEntry> entries;
    DIR* listing = opendir(directory.c_str());
    if (!listing) return std::unexpected(getLastErrorCode());
    while (const dirent* found = readdir(listing)) {
        const std::string_view name = found->d_name;
        if (name == "." || name == "..") continue;
        DirectoryEntry& entry = entries.emplace_back(DirectoryEntry{std::string(name)});
        if (found->d_type == DT_REG) continue;
        entry.kind = found->d_type == DT_DIR ? FileKind::Directory : getFileStatus(directory + '/' + entry.name).kind;
        entry.isLink = found->d_type == DT_LNK;
    }
    closedir(listing);
    return entries;
}

std::error_code createDirectory(const std::string& directory) {
    return getErrorIf(mkdir(directory.c_str(), 0777) != 0);
}

std::error_code removeFile(const std::string& path) { return getErrorIf(unlink(path.c_str()) != 0); }

std::error_code renameFile(const std::string& from, const std::string& to) {
    return getErrorIf(std::rename(from.c_str(), to.c_str()) != 0);
}

std::error_code setModifiedTime(const std::string& path, int64_t time) {
    const timespec times[] = {{0, UTIME_OMIT}, {time / kNanosecondsInSecond, time % kNanosecondsInSecond}};
    return getErrorIf(utimensat(AT_FDCWD, path.c_str(), times, 0) != 0);
}

std::string resolvePath(const std::string& path) {
    char resolved[PATH_MAX];
    return realpath(path.c_str(), resolved) ? resolved : "";
}

std::string readLink(const std::string& path) {
    char target[PATH_MAX];
    return {target, static_cast<size_t>(std::max<ssize_t>(readlink(path.c_str(), target, sizeof target), 0))};
}

std::string getWorkingDirectory() {
    char directory[PATH_MAX];
    return getcwd(directory, sizeof directory) ? directory : ".";
}

std::string fromNativePath(std::string path) { return path; }

std::error_code File::open(const std::string& path, Mode mode) {
    constexpr int kFlags[] = {O_RDONLY, O_RDWR | O_CREAT, O_WRONLY | O_CREAT | O_EXCL, O_WRONLY | O_CREAT | O_TRUNC};
    return openHandle(handle_, path, kFlags[static_cast<size_t>(mode)]);
}

std::error_code File::close() { return closeHandle(handle_); }

uint64_t File::size() const { return getHandleStatus(toDescriptor(handle_)).size; }

std::error_code File::resize(uint64_t size) {
    return getErrorIf(ftruncate(toDescriptor(handle_), static_cast<off_t>(size)) != 0);
}

std::error_code File::append(std::string_view bytes) { return writeAll(toDescriptor(handle_), bytes); }

bool File::readAt(uint64_t offset, void* bytes, size_t size) const {
    return pread(toDescriptor(handle_), bytes, size, static_cast<off_t>(offset)) == static_cast<ssize_t>(size);
}

std::error_code File::writeAt(uint64_t offset, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = pwrite(toDescriptor(handle_), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count < 0) return getLastErrorCode();
        bytes.remove_prefix(static_cast<size_t>(count));
        offset += static_cast<uint64_t>(count);
    }
    return {};
}

std::error_code File::lock() { return getErrorIf(flock(toDescriptor(handle_), LOCK_EX) != 0); }

std::vector<std::string> getProgramArguments(int argc, char** argv) { return {argv, argv + argc}; }

std::string getEnvironmentValue(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::string getExecutablePath() { return "/proc/self/exe"; }

uint32_t getProcessId() { return static_cast<uint32_t>(getpid()); }

std::error_code readStandardInput(std::string& bytes) { return readAll(STDIN_FILENO, 0, bytes); }

std::error_code writeStream(Stream stream, std::string_view bytes) { return writeAll(toDescriptor(stream), bytes); }

unsigned getTerminalWidth(Stream stream) {
    constexpr unsigned kDefaultWidth = 80;
    winsize size;
    if (ioctl(toDescriptor(stream), TIOCGWINSZ, &size) != 0 || getEnvironmentValue("TERM") == "dumb") return 0;
    return size.ws_col != 0 ? size.ws_col : kDefaultWidth;
}

unsigned getProcessorCount() {
    cpu_set_t allowed;
    const long count =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
    return static_cast<unsigned>(std::max(count, 1L));
}

void runOnThreads(unsigned count, FunctionRef<void(unsigned)> work) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    std::vector<Thread> threads;
    threads.reserve(count);
    for (unsigned index = 1; index < count; ++index) {
        Thread& thread = threads.emplace_back(Thread{work, index});
        if (pthread_create(&thread.id, &attributes, Thread::run, &thread) != 0) threads.pop_back();
    }
    pthread_attr_destroy(&attributes);
    runWithCrashStack(work, 0);
    for (const Thread& thread : threads) pthread_join(thread.id, nullptr);
}

// Page faults take an eighth of a cook of small shaders. realloc() returns most of this block to the top of the heap,
// where it keeps MADV_HUGEPAGE; the part before the first huge page stays allocated and untouched.
void expectHeapGrowth() {
    constexpr int kBytes = 24 << 20;
    constexpr uintptr_t kHugePageBytes = 2 << 20;
    static void* padding = nullptr;
    if (padding) return;
    mallopt(M_MMAP_THRESHOLD, kBytes + kHugePageBytes);
    mallopt(M_TRIM_THRESHOLD, 2 * kBytes);
    char* block = static_cast<char*>(std::malloc(kBytes));
    if (!block) return;
    const size_t skipped = kHugePageBytes - reinterpret_cast<uintptr_t>(block) % kHugePageBytes;
    madvise(block + skipped, kBytes - kHugePageBytes, MADV_HUGEPAGE);
    padding = std::realloc(block, skipped);
}

void handleInterrupts() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        // nohup ignores SIGHUP, and it must stay ignored.
        if (std::signal(number, recordInterrupt) == SIG_IGN && number == SIGHUP) std::signal(number, SIG_IGN);
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

void terminateByInterrupt(int number) {
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void handleCrashes(void (*describe)()) {
    describeCrash = describe;
    struct sigaction action{};
    action.sa_handler = onCrash;
    action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
    for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) sigaction(number, &action, nullptr);
}

DirectoryWatcher::DirectoryWatcher() : handle_(inotify_init1(IN_CLOEXEC | IN_NONBLOCK)) {}

DirectoryWatcher::~DirectoryWatcher() { closeHandle(handle_); }

void DirectoryWatcher::watch(const std::string& directory) {
    constexpr uint32_t kEvents = IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF;
    inotify_add_watch(toDescriptor(handle_), directory.c_str(), kEvents);
}

bool DirectoryWatcher::waitForChange(int milliseconds) {
    if (!waitUntilReadable(handle_, milliseconds)) return false;
    char events[BUFSIZ];
    while (::read(toDescriptor(handle_), events, sizeof events) > 0) {
    }
    return true;
}

// An inherited pipe is reopened, since O_NONBLOCK on the shared file description would affect Make too.
Jobserver::Jobserver(std::string_view address) {
    constexpr std::string_view kNamedPipe = "fifo:";
    const std::string path = address.starts_with(kNamedPipe)
                                 ? std::string(address.substr(kNamedPipe.size()))
                                 : "/proc/self/fd/" + std::string(address.substr(0, address.find(',')));
    struct stat status;
    if (stat(path.c_str(), &status) == 0 && S_ISFIFO(status.st_mode)) openHandle(handle_, path, O_RDWR | O_NONBLOCK);
}

Jobserver::~Jobserver() { closeHandle(handle_); }

std::optional<char> Jobserver::acquire(int timeoutMs) {
    char token = 0;
    if (waitUntilReadable(handle_, timeoutMs) && ::read(toDescriptor(handle_), &token, 1) == 1) return token;
    return std::nullopt;
}

void Jobserver::release(char token) { writeAll(toDescriptor(handle_), {&token, 1}); }

}  // namespace shadercook::platform
