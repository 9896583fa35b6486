// Finds the output of a stage that an input of the next stage matches by semantic or by name.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "cook/archive/pack_context.h"

namespace shadercook::packing {

// Converts to upper case and appends the default index, so "TexCoord" becomes "TEXCOORD0".
std::string normalizeSemantic(std::string_view semantic);

class OutputIndex {
public:
    // `id` is any number by which the caller identifies the output.
    void addOutput(VariableRef output, uint32_t id);
    // Two variables that both have semantics match by semantic. Otherwise they match by name, or else if the name of
    // one is the semantic of the other. A per-patch input prefers a per-patch output, and a per-vertex input likewise.
    std::optional<uint32_t> findOutput(VariableRef input) const;

private:
    enum class KeyKind : uint8_t { Semantic, Name, NameWithoutSemantic, NormalizedNameWithoutSemantic };

    static uint64_t computeKey(KeyKind kind, bool isPerPatch, std::string_view text);

    std::unordered_map<uint64_t, uint32_t> idOfKey_;
};

}  // namespace shadercook::packing
