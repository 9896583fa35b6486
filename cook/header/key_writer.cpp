#include "cook/header/key_writer.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "cook/header/text_builder.h"

namespace shadercook::header {

namespace {

// Returns whether `text` is the shortest decimal spelling of an int32_t, so that distinct texts have distinct values.
bool isCanonicalInteger(std::string_view text) {
    int32_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return text == concatenate(number);
}

}  // namespace

std::vector<uint32_t> getValueIndices(const format::Index& index, const format::Shader& shader, uint32_t variant) {
    std::vector<uint32_t> valueIndices(shader.options.count);
    for (size_t i = valueIndices.size(); i-- > 0;) {
        const uint32_t radix = index.getOptions(shader)[i].values.count;
        valueIndices[i] = variant % radix;
        variant /= radix;
    }
    return valueIndices;
}

const std::string& KeyWriter::Option::getLiteral(std::string_view value) const {
    return literals[valueIndices.at(value)];
}

KeyWriter::KeyWriter(const format::Index& index, std::span<const format::PipelineStage> stages)
    : index_(index), stages_(stages) {
    for (const format::PipelineStage& stage : stages) {
        const format::Shader& shader = index.shaders[stage.shader];
        const std::vector<uint32_t> valueIndices = getValueIndices(index, shader, stage.firstVariant);
        for (size_t i = 0; i < valueIndices.size(); ++i) {
            const format::Option& stored = index.getOptions(shader)[i];
            Option& option = findOrAddOption(index.text(stored.name));
            option.defaultValue = index.text(index.getValues(stored)[valueIndices[i]].text);
            for (const format::Value& value : index.getValues(stored)) {
                const std::string_view text = index.text(value.text);
                if (option.valueIndices.try_emplace(text, option.values.size()).second) option.values.push_back(text);
                option.isBool = option.isBool && value.kind == format::ValueKind::Boolean;
            }
        }
    }
}

KeyWriter::Option& KeyWriter::findOrAddOption(std::string_view name) {
    const auto [entry, isNew] = optionIndices_.try_emplace(name, options_.size());
    return !isNew ? options_[entry->second] : options_.emplace_back(Option{name});
}

void KeyWriter::addOptionNames(std::vector<std::string_view>& names) const {
    for (const Option& option : options_) names.push_back(option.name);
}

// Integers keep their values, so that a number from a game's settings can be cast to the enum.
void KeyWriter::writeEnum(std::string& out, IdentifierAllocator& identifiers, Option& option) const {
    std::vector<std::string> spellings;
    for (const std::string_view value : option.values) {
        spellings.push_back(value.starts_with('-') ? concatenate("minus", value.substr(1)) : std::string(value));
    }
    const std::vector<std::string> enumerators =
        identifiers.allocate(std::vector<std::string_view>(spellings.begin(), spellings.end()));
    const bool keepsValues = std::ranges::all_of(option.values, isCanonicalInteger);
    append(out, "enum class ", option.identifier, " {");
    for (size_t i = 0; i < enumerators.size(); ++i) {
        append(out, i == 0 ? " " : ", ", enumerators[i]);
        if (keepsValues) append(out, " = ", option.values[i]);
        option.literals.push_back(concatenate(option.identifier, "::", enumerators[i]));
    }
    out += " };\n";
}

void KeyWriter::writeMembers(std::string& out, IdentifierAllocator& identifiers, std::string_view scope,
                             std::span<const std::string> optionIdentifiers) {
    for (size_t i = 0; i < options_.size(); ++i) {
        Option& option = options_[i];
        option.identifier = optionIdentifiers[i];
        if (!option.isBool) {
            writeEnum(out, identifiers, option);
            continue;
        }
        for (const std::string_view value : option.values)
            option.literals.emplace_back(value == "true" ? "true" : "false");
    }
    declaresStruct_ = true;
    out +=
        "using host::operator==, host::operator!=, host::operator<, host::operator<=, host::operator>, "
        "host::operator>=;\nstruct Key {\n";
    for (const Option& option : options_) {
        append(out, "    ", option.isBool ? "bool" : concatenate("::", scope, "::", option.identifier), " ",
               option.identifier, " = ", option.getLiteral(option.defaultValue), ";\n");
    }
    if (!options_.empty()) out += '\n';
    append(out, "    constexpr std::array<int, ", options_.size(), "> getOptionValues() const { return {");
    for (const Option& option : options_)
        append(out, &option == options_.data() ? "" : ", ", "static_cast<int>(", option.identifier, ")");
    out += "}; }\n";
}

void KeyWriter::writeHashSpecialization(std::string& out, std::string_view scope) const {
    if (!declaresStruct_) return;
    append(out, "template <> struct std::hash<::", scope, "::Key> : shadercook::host::KeyHash<::", scope,
           "::Key> {};\n");
}

void KeyWriter::writeVariantId(std::string& out, const format::Shader& shader) {
    append(out, "shadercook::VariantId{0x", formatHex(shader.id.value()), "U}");
    for (const format::Option& stored : index_.getOptions(shader)) {
        const Option& option = findOrAddOption(index_.text(stored.name));
        append(out, "\n            .with(", option.identifier);
        const char* separator = ", {";
        for (const format::Value& value : index_.getValues(stored)) {
            append(out, std::exchange(separator, ", "), option.getLiteral(index_.text(value.text)));
        }
        out += "})";
    }
}

void KeyWriter::writeShaderKey(std::string& out, IdentifierAllocator& identifiers, std::string_view scope,
                               std::span<const std::string> optionIdentifiers) {
    const format::Shader& shader = index_.shaders[stages_[0].shader];
    if (options_.empty()) return append(out, "using Key = host::PlainKey<0x", formatHex(shader.id.value()), "U>;\n");
    writeMembers(out, identifiers, scope, optionIdentifiers);
    out += "    constexpr shadercook::VariantId variant() const {\n        return ";
    writeVariantId(out, shader);
    out +=
        ";\n    }\n"
        "    enum class Index : std::uint32_t {};\n"
        "    constexpr operator Index() const { return static_cast<Index>(variant().index); }\n"
        "};\n";
}

void KeyWriter::writePipelineKey(std::string& out, IdentifierAllocator& identifiers, std::string_view scope,
                                 std::span<const std::string> optionIdentifiers,
                                 std::span<const std::string> shaderScopes) {
    writeMembers(out, identifiers, scope, optionIdentifiers);
    append(out, "    constexpr std::array<shadercook::VariantId, ", stages_.size(),
           "> stages() const {\n        return {{");
    for (const format::PipelineStage& stage : stages_) {
        if (&stage != stages_.data()) out += ",\n            ";
        writeVariantId(out, index_.shaders[stage.shader]);
    }
    out += "}};\n    }\n";
    std::unordered_set<uint32_t> seenShaders;
    for (size_t i = 0; i < stages_.size(); ++i) {
        const uint32_t shader = stages_[i].shader;
        if (index_.shaders[shader].options.count == 0 || !seenShaders.insert(shader).second) continue;
        const std::string type = concatenate("::", shaderScopes[shader], "::Key::Index");
        append(out, "    constexpr operator ", type, "() const { return static_cast< ", type, ">(stages()[", i,
               "].index); }\n");
    }
    out += "};\n";
}

// Builds the diagram bottom-up, from the last option to the first. Equal nodes are shared, and a node whose children
// are all equal is omitted.
void writeDecisionDiagram(std::string& out, const format::Index& index, const format::Shader& shader,
                          std::vector<int32_t> results) {
    std::vector<int32_t>& edges = results;
    for (int32_t& edge : edges) edge = edge == kDontCare ? edge : -edge;
    std::vector<int32_t> table(1);
    std::map<std::vector<int32_t>, int32_t> nodeOffsets;
    std::vector<int32_t> node;
    size_t divisor = 1;
    for (size_t option = shader.options.count; option-- > 0;) {
        const size_t radix = index.getOptions(shader)[option].values.count;
        for (size_t group = 0; group < edges.size() / radix; ++group) {
            const std::span<int32_t> branches = std::span(edges).subspan(group * radix, radix);
            const int32_t anyEdge = std::ranges::max(branches);
            std::ranges::replace(branches, kDontCare, anyEdge);
            int32_t edge = anyEdge;
            if (std::ranges::min(branches) != anyEdge) {
                node = {static_cast<int32_t>(divisor), static_cast<int32_t>(radix)};
                node.insert(node.end(), branches.begin(), branches.end());
                const auto [entry, isNew] = nodeOffsets.try_emplace(node, static_cast<int32_t>(table.size()));
                if (isNew) table.insert(table.end(), node.begin(), node.end());
                edge = entry->second;
            }
            edges[group] = edge;
        }
        edges.resize(edges.size() / radix);
        divisor *= radix;
    }
    table[0] = edges[0];
    const char* separator = "host::DecisionDiagram<";
    for (const int32_t number : table) append(out, std::exchange(separator, ", "), number);
    out += '>';
}

}  // namespace shadercook::header
