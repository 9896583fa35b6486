#include "cook/archive/output_index.h"

#include <utility>

#include "support/ascii.h"
#include "support/hash.h"

namespace shadercook::packing {

std::string normalizeSemantic(std::string_view semantic) {
    std::string normalized(semantic);
    for (char& c : normalized) c = toUpper(c);
    if (!normalized.empty() && !isDigit(normalized.back())) normalized += '0';
    return normalized;
}

uint64_t OutputIndex::computeKey(KeyKind kind, bool isPerPatch, std::string_view text) {
    return hash64(text.data(), text.size()) + 2 * uint64_t{std::to_underlying(kind)} + (isPerPatch ? 1 : 0);
}

void OutputIndex::addOutput(VariableRef output, uint32_t id) {
    const auto addKey = [&](KeyKind kind, std::string_view text) {
        idOfKey_.try_emplace(computeKey(kind, (output.variable->flags & Variable::PerPatch) != 0, text), id);
    };
    addKey(KeyKind::Name, output.getLinkName());
    if (output.getSemantic().empty()) {
        addKey(KeyKind::NameWithoutSemantic, output.getLinkName());
        addKey(KeyKind::NormalizedNameWithoutSemantic, normalizeSemantic(output.getLinkName()));
    } else {
        addKey(KeyKind::Semantic, normalizeSemantic(output.getSemantic()));
    }
}

std::optional<uint32_t> OutputIndex::findOutput(VariableRef input) const {
    const auto findWithRate = [&](bool isPerPatch) {
        const auto findKey = [&](KeyKind kind, std::string_view text) {
            const auto entry = idOfKey_.find(computeKey(kind, isPerPatch, text));
            return entry == idOfKey_.end() ? std::nullopt : std::optional(entry->second);
        };
        const std::string_view name = input.getLinkName();
        if (input.getSemantic().empty()) {
            return findKey(KeyKind::Name, name).or_else([&] {
                return findKey(KeyKind::Semantic, normalizeSemantic(name));
            });
        }
        const std::string semantic = normalizeSemantic(input.getSemantic());
        return findKey(KeyKind::Semantic, semantic)
            .or_else([&] { return findKey(KeyKind::NameWithoutSemantic, name); })
            .or_else([&] { return findKey(KeyKind::NormalizedNameWithoutSemantic, semantic); });
    };
    const bool isPerPatch = (input.variable->flags & Variable::PerPatch) != 0;
    return findWithRate(isPerPatch).or_else([&] { return findWithRate(!isPerPatch); });
}

}  // namespace shadercook::packing
