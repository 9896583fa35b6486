#include "cook/batch/cache.h"

#include <algorithm>

#include "cook/batch/cache_keys.h"
#include "cook/platform/atomic_write.h"
#include "cook/platform/process.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

constexpr uint64_t kSubdirectoryCount = 64;
constexpr uint64_t kTrimsPerFill = 16;
constexpr size_t kEntryNameLength = 32;

bool isEntryName(std::string_view name) {
    return name.size() == kEntryNameLength && name.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace

void transfer(auto& codec, CacheEntry& entry) {
    SHADERCOOK_TRANSFER_FIELDS(codec, entry, words, reflection, layoutFeatures, diagnostics, isValid);
}

Cache::Cache(std::string directory, uint64_t limitBytes)
    : directory_(std::move(directory)),
      subdirectoryLimit_(limitBytes / kSubdirectoryCount),
      toolKey_(computeToolContentKey()) {}

Hash128 Cache::addToolKey(Hash128 key) const {
    const Hash128 both[] = {toolKey_, key};
    return hash128(both, sizeof both);
}

std::string Cache::getEntryPath(Hash128 key) const {
    return formatText("{}/{:02x}/{:016x}{:016x}", directory_, key.high % kSubdirectoryCount, key.high, key.low);
}

bool Cache::load(Hash128 key, CacheEntry& entry) const {
    key = addToolKey(key);
    const std::string path = getEntryPath(key);
    std::string bytes;
    if (platform::readFile(path, bytes)) return false;
    Decoder decoder = verifyChecksum(bytes);
    Hash128 storedKey;
    decoder(storedKey, entry);
    if (!decoder.isComplete() || storedKey != key) return false;
    platform::setModifiedTime(path, platform::getWallClockTime());
    return true;
}

void Cache::store(Hash128 key, const CacheEntry& entry) {
    if (unwritable_) return;
    key = addToolKey(key);
    Encoder encoder;
    const size_t start = beginChecksum(encoder);
    encoder(key, entry);
    endChecksum(encoder, start);

    const std::string path = getEntryPath(key);
    const std::error_code error = platform::writeFileCreatingDirectories(path, encoder.bytes);
    if (error && !unwritable_.exchange(true)) {
        warnings_.push_back({Severity::Warning, "cannot write to the cache: " + error.message(), {path}});
    }
    // No process knows how much the others have stored. With the key as a random number, they together trim a
    // subdirectory about once per sixteenth of its size limit written.
    if (key.low % (subdirectoryLimit_ / kTrimsPerFill + 1) < encoder.bytes.size())
        trim(std::string(getParentPath(path)));
}

// Evicts the least recently used entries.
void Cache::trim(const std::string& subdirectory) const {
    struct StoredEntry {
        int64_t lastUseTime;
        uint64_t size;
        std::string path;
    };
    std::vector<StoredEntry> entries;
    for (const platform::DirectoryEntry& name : platform::listDirectoryOrEmpty(subdirectory)) {
        if (!isEntryName(name.name)) continue;
        std::string path = joinPath(subdirectory, name.name);
        const platform::FileStatus status = platform::getFileStatus(path);
        entries.push_back({status.modifiedAt, status.size, std::move(path)});
    }
    platform::removeStaleTemporaryFiles({subdirectory + '/'}, platform::kStaleTemporaryAge);
    std::ranges::sort(entries, std::ranges::greater(), &StoredEntry::lastUseTime);
    const uint64_t retainedBytes = subdirectoryLimit_ - 2 * (subdirectoryLimit_ / kTrimsPerFill);
    uint64_t total = 0;
    for (const StoredEntry& entry : entries) {
        total += entry.size;
        if (total > retainedBytes) platform::removeFile(entry.path);
    }
}

}  // namespace shadercook::batch
