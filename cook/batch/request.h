// The parameters of a cook, and its fatal error type.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

namespace shadercook::batch {

enum class Config : uint8_t { Release, Debug };

// The parameters that affect the modules. Relative paths start at the working directory.
struct BuildOptions {
    std::vector<std::string> manifests;
    Config config = Config::Release;
    bool debugInfo = false;
    std::string target;  // Empty: the manifest's
    std::vector<std::string> includeDirs;
    std::vector<std::string> defines;  // NAME or NAME=VALUE

    bool operator==(const BuildOptions&) const = default;
};

struct Request {
    BuildOptions buildOptions;
    std::string outputDir;
    std::string name;              // Empty: from the first manifest
    std::optional<bool> validate;  // Unset: in release, if the validator can
    uint32_t shard = 0;            // From 1, of shardCount; 0 for the whole cook
    uint32_t shardCount = 0;

    unsigned jobs = 0;  // 0: one for each processor
    bool dedupe = true;
    std::string cacheDir;
    uint64_t cacheBytes = uint64_t{2} << 30;

    std::string depfile;  // Empty: NAME.d
    std::string stamp;
    std::string inputStamp;                         // Gets the newest modification time among the depfile's paths
    std::vector<std::string> untrackedDirectories;  // Omitted from the depfile

    std::string statsFile;
    std::string traceFile;
    std::string sarifFile;
    bool explain = false;
    bool quiet = false;

    bool shouldValidate() const { return validate.value_or(buildOptions.config == Config::Release); }
};

// A fatal error, reported against the file `path`.
struct FileError : std::runtime_error {
    FileError(std::string file, const std::string& message) : std::runtime_error(message), path(std::move(file)) {}

    std::string path;
};

// If `error` is set, throws "cannot ACTION: reason".
inline void throwOnError(std::error_code error, const std::string& path, const char* action = "write") {
    if (error) throw FileError(path, std::string("cannot ") + action + ": " + error.message());
}

}  // namespace shadercook::batch
