// Fuzz targets for manifests: any text produces errors, or shaders whose variants can be enumerated.
#include <algorithm>

#include "fuzz/targets.h"
#include "manifests/load.h"

namespace shadercook::fuzz {

namespace {

// Every file has the manifest's text. Every directory lists three shaders.
struct MockFileSystem : manifests::FileSystem {
    std::error_code read(const std::string& path, std::string& bytes) override {
        // Bounds the recursion of a manifest that includes one in a subdirectory.
        if (std::ranges::count(path, '/') > 4) return std::make_error_code(std::errc::no_such_file_or_directory);
        bytes = text;
        return {};
    }

    std::vector<Entry> listEntries(const std::string& directory) override {
        std::vector<Entry> entries = {{"a.vert"}, {"a.frag"}, {"b.comp.hlsl"}};
        if (directory.find("post") == std::string::npos) entries.push_back({"post", true});
        return entries;
    }

    bool hasFile(const std::string& /*path*/) override { return false; }

    std::string_view text;
};

std::string checkManifest(const std::string& path, std::string_view text) {
    MockFileSystem files;
    files.text = text;
    const manifests::Manifest manifest = manifests::loadManifests({&path, 1}, {}, files);
    const bool showsError = renderDiagnostics(manifest.diagnostics, false).find("error: ") != std::string::npos;
    if (manifest.hasErrors()) return showsError ? "" : "failure without an error diagnostic";

    std::vector<uint32_t> choices;
    std::vector<Define> defines;
    for (const manifests::Shader& shader : manifest.shaders) {
        if (shader.sources.empty() || shader.getGridSize() == 0) return "a shader has no source or no variant";
        for (const uint32_t variant : {0U, shader.getGridSize() - 1}) {
            shader.getValueIndices(variant, choices);
            if (shader.isIncluded(choices)) shader.listDefines(choices, defines);
            if (shader.formatOptions(variant).empty() != shader.options.empty()) return "a variant has no name";
        }
    }
    return "";
}

}  // namespace

std::string checkToml(std::string_view text) { return checkManifest("/game/shaders.toml", text); }
std::string checkShaderMake(std::string_view text) { return checkManifest("/game/shaders.cfg", text); }

}  // namespace shadercook::fuzz
