// Writes the Key struct of a shader or a pipeline, and the decision diagrams that select a per-variant value from a
// key.
#pragma once

#include <unordered_map>

#include "cook/header/identifiers.h"
#include "shadercook/archive_format.h"

namespace shadercook::header {

// A key selects one variant of each of its stages. A shader's key has one stage.
class KeyWriter {
public:
    // Names that a Key declares itself, and that an option therefore cannot have.
    static constexpr std::string_view kReservedNames[] = {"Key", "Index", "variant", "stages", "getOptionValues"};

    KeyWriter(const format::Index& index, std::span<const format::PipelineStage> stages);

    // Appends the names in the order of the write functions' `optionIdentifiers`.
    void addOptionNames(std::vector<std::string_view>& names) const;

    // `scope` is the qualified name of the Key's namespace.
    void writeShaderKey(std::string& out, IdentifierAllocator& identifiers, std::string_view scope,
                        std::span<const std::string> optionIdentifiers);
    void writePipelineKey(std::string& out, IdentifierAllocator& identifiers, std::string_view scope,
                          std::span<const std::string> optionIdentifiers, std::span<const std::string> shaderScopes);
    // For the global scope, after the key's namespace.
    void writeHashSpecialization(std::string& out, std::string_view scope) const;

private:
    struct Option {
        std::string_view name;
        std::vector<std::string_view> values{};
        std::unordered_map<std::string_view, size_t> valueIndices{};
        std::string_view defaultValue{};
        bool isBool = true;
        std::string_view identifier{};
        std::vector<std::string> literals{};  // One for each value

        const std::string& getLiteral(std::string_view value) const;
    };

    Option& findOrAddOption(std::string_view name);
    void writeEnum(std::string& out, IdentifierAllocator& identifiers, Option& option) const;
    void writeMembers(std::string& out, IdentifierAllocator& identifiers, std::string_view scope,
                      std::span<const std::string> optionIdentifiers);
    void writeVariantId(std::string& out, const format::Shader& shader);

    const format::Index& index_;
    std::span<const format::PipelineStage> stages_;
    bool declaresStruct_ = false;  // Otherwise the key is a host::PlainKey.
    std::vector<Option> options_;
    std::unordered_map<std::string_view, size_t> optionIndices_;
};

// Returns, for each of the shader's options, the index of the value that `variant` has.
std::vector<uint32_t> getValueIndices(const format::Index& index, const format::Shader& shader, uint32_t variant);

inline constexpr int32_t kDontCare = INT32_MIN;

// Writes the host::DecisionDiagram that maps each variant index to its element of `results`, which may be kDontCare.
// Options that do not affect the result add nothing to its size.
void writeDecisionDiagram(std::string& out, const format::Index& index, const format::Shader& shader,
                          std::vector<int32_t> results);

}  // namespace shadercook::header
