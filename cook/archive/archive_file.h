// Implements the commands that read an existing archive: verify, list, extract, ship and header. It does no file I/O.
#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "support/function_ref.h"

namespace shadercook {

class Archive;

// The message does not include the archive's path.
struct ArchiveError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Whether a published archive keeps the source text and debugger information of its modules.
enum class DebugInfoPolicy : bool { Strip, Keep };

// Every function throws ArchiveError if the archive is invalid.
class ArchiveFile {
public:
    // The bytes must outlive it.
    explicit ArchiveFile(std::string_view bytes);
    ~ArchiveFile();

    // Loads every module, and returns a one-line summary.
    std::string verify() const;
    // Returns one line per variant.
    std::string list() const;
    // Returns a JSON array with one object per variant.
    std::string listJson(bool withReflection) const;
    // Calls `write` for each variant with a unique relative path, which may contain '/' but never a '..' component.
    void extract(FunctionRef<void(std::string_view path, std::string_view bytes)> write) const;
    // Returns a compressed archive with the same interface. `threads` = 0 uses one per processor.
    std::string ship(unsigned threads = 1, DebugInfoPolicy policy = DebugInfoPolicy::Strip) const;
    // Returns a header for only these shaders and pipelines. It can be included together with the full header.
    std::string generateHeaderPart(std::span<const std::string> names) const;
    // Returns a C++ source file that embeds the archive for open_embedded().
    std::string generateEmbeddingSource(DebugInfoPolicy policy = DebugInfoPolicy::Strip) const;

private:
    std::string_view bytes_;
    std::unique_ptr<Archive> archive_;
};

}  // namespace shadercook
