// Parses the shader settings of a manifest, at the top level or in one shader's table.
#pragma once

#include <optional>
#include <span>
#include <unordered_set>

#include "manifests/document.h"

namespace shadercook::manifests {

// A shader under construction. It points into the documents that it was read from.
struct Settings {
    Shader shader;
    std::optional<Language> language;
    std::optional<Stage> stage;
    std::vector<const Node*> exclusions;
    bool hasExplicitTarget = false;
    bool hasExplicitShaderModel = false;
    bool hasExplicitNative16Bit = false;
};

// Typed access to the values of one manifest. On an invalid value, each function reports an error and returns a
// default.
class ValueReader {
public:
    ValueReader(Manifest& manifest, std::string directory) : manifest_(manifest), directory_(std::move(directory)) {}

    const std::string& getDirectory() const { return directory_; }
    void reportError(Origin origin, std::string message) {
        manifest_.report(Severity::Error, origin, std::move(message));
    }
    // Reports "unknown WHAT 'NAME'", and suggests the closest of `known`.
    void reportUnknown(Origin origin, std::string_view what, std::string_view name,
                       std::span<const std::string_view> known);

    bool expectKind(const Node& node, Node::Kind kind, std::string_view what);
    std::span<const Node> readTable(const Node& node);
    // Returns an array's items, or a scalar as one item.
    static std::span<const Node> getItems(const Node& node);
    const std::string& readString(const Node& node);
    std::vector<std::string> readStrings(const Node& node);
    bool readBool(const Node& node);
    uint32_t readUnsigned(const Node& node);
    size_t readEnum(const Node& node, std::span<const std::string_view> names);
    // Returns the normalized path, not yet resolved against the directory.
    std::string readRelativePath(const Node& node);
    std::string readPath(const Node& node);
    std::string resolvePath(std::string_view relative) const;
    MacroValue readMacroValue(const Node& node);

private:
    Manifest& manifest_;
    std::string directory_;
};

// Applies each key of `table` except `otherKeys`, which the caller handles.
void applySettings(const Node& table, std::span<const std::string_view> otherKeys, ValueReader& reader,
                   Settings& settings);

// Turns the `exclude` tables into rules over the shader's options.
void resolveExclusions(Settings& settings, ValueReader& reader);

std::unordered_set<std::string_view> getOptionNames(const Shader& shader);

// "6.6" or "6_6".
std::optional<uint8_t> parseShaderModel(std::string_view text);

// Every key that applySettings() takes, with the keys of tables as "hlsl.layout".
std::vector<std::string> listSettingNames();

}  // namespace shadercook::manifests
