// The compiler's public interface: GLSL and HLSL to SPIR-V. Create one SourceCache, and one Compiler per thread.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "shadercook/diagnostic.h"
#include "shadercook/options.h"
#include "shadercook/reflection.h"

namespace shadercook {

struct Hash128 {
    uint64_t low = 0;
    uint64_t high = 0;

    auto operator<=>(const Hash128&) const = default;
};

// The file system interface. It is called from many threads concurrently; paths are UTF-8.
class FileReader {
public:
    virtual ~FileReader() = default;
    // After no_such_file_or_directory the include search continues; any other error stops it.
    virtual std::error_code read(const std::string& path, std::string& bytes) = 0;
    // Returns a directory's entries, for suggesting a correction to an include's name.
    virtual std::vector<std::string> listDirectory(const std::string& /*directory*/) { return {}; }
    // Returns the canonical path, with symbolic links resolved; or an empty string if the file system has no links.
    virtual std::string getRealPath(const std::string& /*path*/) { return {}; }
};

// Reads and lexes each file once, and never checks it for changes. Thread-safe.
class SourceCache {
public:
    explicit SourceCache(FileReader& reader);
    ~SourceCache();

    class Impl;
    Impl& getImpl() { return *impl_; }

private:
    std::unique_ptr<Impl> impl_;
};

struct Define {
    std::string_view name;  // May include parameters: "MAX(a,b)"
    std::string_view value;
    bool undefine = false;  // As -U: cancels any previous definition
};

// One stage of one variant. The data that it references must outlive the compilation.
struct Job {
    const Options* options = nullptr;
    std::span<const std::string> sources;  // Translation units, linked into one stage
    std::span<const Define> defines;
};

// What a job depended on. The views are valid for the lifetime of the SourceCache.
struct Inputs {
    std::vector<std::string_view> filesRead;     // Unique, in order of first use
    std::vector<std::string_view> failedProbes;  // Include candidates that did not exist
    std::vector<bool> definesConsulted;          // For each of Job::defines, whether its name was looked up
};

// The optional Vulkan block layout rules that the options and the source ask for.
struct LayoutFeatures {
    enum Flag : uint8_t {
        RelaxedBlockLayout = 1,  // Core since Vulkan 1.1
        UniformBufferStandardLayout = 2,
        ScalarBlockLayout = 4,
        WorkgroupScalarBlockLayout = 8,
        Direct3dPacking = 16,  // A member may start in the padding after the last vector of a matrix.
    };

    uint8_t flags = 0;
};

struct Result {
    bool succeeded = false;
    std::vector<uint32_t> words;
    LayoutFeatures layoutFeatures;
    std::vector<Diagnostic> diagnostics;
    Inputs inputs;
    Reflection reflection;
    std::string treeText;
    std::string irText;
};

enum class Phase : uint8_t { Preprocess, Parse, Link, Reflect, Lower, Optimize, Write };
inline constexpr size_t kPhaseCount = 7;
std::string_view getPhaseName(Phase phase);

// Reuses its memory between jobs. A result is valid until the next job starts, and may be moved from.
class Compiler {
public:
    explicit Compiler(SourceCache& sources);
    ~Compiler();

    Result& compile(const Job& job);

    // compile() in two steps, so that a caller may stop after the first.
    Result& preprocess(const Job& job);
    Result& finish();

    // After preprocess(). Jobs with equal options and equal hashes produce equal modules and reflection.
    // The source locations in the reflection are equal too only with `includeLocations`.
    Hash128 computeTokenHash(bool includeLocations = false);
    std::string getPreprocessedText();

    // Summed over all jobs so far.
    uint64_t getPhaseNanoseconds(Phase phase) const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace shadercook
