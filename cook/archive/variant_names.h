// Enumerates an archive's variants with their option values, for listings, messages and extracted file names.
#pragma once

#include <string>

#include "shadercook/archive.h"
#include "support/function_ref.h"

namespace shadercook::packing {

struct NamedVariant {
    struct Setting {
        std::string_view option, value;
        format::ValueKind kind;
    };

    std::string_view shader;
    uint32_t variantIndex = 0;  // Index among the shader's variants
    std::vector<Setting> settings;
    format::Variant record;

    // Returns SHADER.KEY=VALUE.KEY=VALUE
    std::string formatName() const;
};

// Visits in archive order, skipping variants that are excluded or in another shard.
void forEachVariant(const format::Index& index, FunctionRef<void(const NamedVariant&)> visit);

// On failure throws an ArchiveError that names the variant.
Module loadOrThrow(const Archive& archive, const NamedVariant& variant);

}  // namespace shadercook::packing
