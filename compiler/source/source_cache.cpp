#include "source/source_cache.h"

#include <mutex>
#include <unordered_map>

#include "source/source_file.h"
#include "support/encoding.h"

namespace shadercook {

struct SourceCache::Impl::Files {
    struct Entry {
        std::mutex loadMutex;
        bool isLoaded = false;
        SourceFile file;
    };

    Entry& operator[](Name path) {
        const std::lock_guard lock(mutex);
        return entries[path];
    }

    std::mutex mutex;
    std::unordered_map<Name, Entry> entries;
};

SourceCache::SourceCache(FileReader& reader) : impl_(std::make_unique<Impl>(reader)) {}
SourceCache::~SourceCache() = default;

SourceCache::Impl::Impl(FileReader& fileReader) : reader(fileReader), files_(std::make_unique<Files>()) {}
SourceCache::Impl::~Impl() = default;

const SourceFile& SourceCache::Impl::load(Name path) {
    Files::Entry& entry = (*files_)[path];
    SourceFile& file = entry.file;
    const std::lock_guard lock(entry.loadMutex);
    if (entry.isLoaded) return file;

    file.path = path;
    file.text.clear();
    file.readError = reader.read(std::string(names[path]), file.text);
    if (!file.readError) file.readError = decodeText(file.text);
    if (!file.readError) lex(file, names);
    entry.isLoaded = true;
    return file;
}

}  // namespace shadercook
