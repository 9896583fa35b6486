#include "cook/archive/ray_payloads.h"

#include <algorithm>
#include <charconv>
#include <ranges>
#include <string_view>

#include "cook/archive/blobs.h"

namespace shadercook::packing {

namespace {

std::string_view takeField(std::string_view& record) {
    const std::string_view field = record.substr(0, record.find('\t'));
    record.remove_prefix(std::min(field.size() + 1, record.size()));
    return field;
}

uint32_t takeNumberField(std::string_view& record) {
    const std::string_view field = takeField(record);
    uint32_t number = 0;
    std::from_chars(field.data(), field.data() + field.size(), number);
    return number;
}

}  // namespace

std::vector<RayPayload> parseRayPayloads(const reflection::CompilationMetadata& metadata) {
    std::vector<RayPayload> payloads;
    for (const auto characters : asBytes(metadata.textWords()) | std::views::split('\0')) {
        std::string_view record(characters.begin(), characters.end());
        // The other strings are file paths.
        if (!record.starts_with("\tin-") && !record.starts_with("\tout-")) continue;
        record.remove_prefix(1);
        const std::string_view kind = takeField(record);
        RayPayload& payload = payloads.emplace_back();
        payload.isIncoming = kind.starts_with("in-");
        payload.isCallableData = kind.ends_with("callable");
        payload.isUsed = takeNumberField(record) != 0;
        payload.name = takeField(record);
        payload.structName = takeField(record);
        payload.signature = takeField(record);
        payload.declaration.line = takeNumberField(record);
        payload.declaration.column = takeNumberField(record);
        payload.declaration.file = record;
    }
    return payloads;
}

}  // namespace shadercook::packing
