// The name table and the cache of lexed files, shared by all threads.
#pragma once

#include <memory>
#include <string_view>

#include "base/name_table.h"
#include "shadercook/compiler.h"

namespace shadercook {

struct SourceFile;

class SourceCache::Impl {
public:
    explicit Impl(FileReader& fileReader);
    ~Impl();

    // The first call for `path` reads and lexes the file. A failure is cached too.
    const SourceFile& load(Name path);

    FileReader& reader;
    NameTable names;

private:
    struct Files;
    std::unique_ptr<Files> files_;
};

}  // namespace shadercook
