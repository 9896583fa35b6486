#include "bench/workload.h"

#include <cstdio>
#include <cstdlib>

#include "cook/platform/files.h"
#include "manifests/load.h"

namespace shadercook::bench {

namespace {

struct DiskFileSystem : manifests::FileSystem {
    std::error_code read(const std::string& path, std::string& bytes) override {
        return platform::readFile(path, bytes);
    }

    std::vector<Entry> listEntries(const std::string& directory) override {
        std::vector<Entry> entries;
        for (const auto& entry : platform::listDirectoryOrEmpty(directory))
            entries.push_back({entry.name, entry.kind == platform::FileKind::Directory, entry.isLink});
        return entries;
    }
};

}  // namespace

Workload::Workload(const std::string& path) {
    DiskFileSystem disk;
    manifest = manifests::loadManifests({&path, 1}, {}, disk);
    if (manifest.hasErrors()) {
        std::fputs(renderDiagnostics(manifest.diagnostics, false).c_str(), stderr);
        std::exit(1);
    }
    std::vector<uint32_t> choices;
    for (const manifests::Shader& shader : manifest.shaders) {
        for (uint32_t variant = 0; variant < shader.getGridSize(); ++variant) {
            shader.getValueIndices(variant, choices);
            if (shader.isIncluded(choices))
                shader.listDefines(choices, variants.emplace_back(Variant{&shader}).defines);
        }
    }
}

}  // namespace shadercook::bench
