// Loads TOML manifests and ShaderMake .cfg files, with their includes and file patterns.
#pragma once

#include <optional>
#include <span>

#include "manifests/manifest.h"

namespace shadercook::manifests {

class FileSystem {
public:
    struct Entry {
        std::string name;
        bool isDirectory = false;
        bool isLink = false;
    };

    virtual ~FileSystem() = default;
    virtual std::error_code read(const std::string& path, std::string& bytes) = 0;
    // Unordered; empty if the directory does not exist.
    virtual std::vector<Entry> listEntries(const std::string& directory) = 0;
    virtual bool hasFile(const std::string& path) {
        std::string bytes;
        return !read(path, bytes);
    }
};

// Command-line settings that apply to every manifest.
struct Overrides {
    Options defaults;
    std::optional<Target> target;          // Replaces a manifest's, but not one shader's
    std::vector<std::string> includeDirs;  // Searched after the manifest's
    std::vector<Macro> defines;            // Replace the manifest's
};

// The result is valid unless it hasErrors(). Its paths are absolute if `paths` are.
Manifest loadManifests(std::span<const std::string> paths, const Overrides& overrides, FileSystem& files);

}  // namespace shadercook::manifests
