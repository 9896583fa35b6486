#include "cook/header/type_hashes.h"

#include <bit>

namespace shadercook {

NumericLayout::NumericLayout(const reflection::Interface& declared, const reflection::Type& type)
    : scalar(type.scalar), stride(type.stride) {
    const bool isStoredByRows = type.flags & reflection::Type::RowMajor;
    // An HLSL matrix is the transpose of SPIR-V's.
    const bool isTransposed = type.stride != 0 && (declared.entryPoints[0].flags & reflection::EntryPoint::Hlsl) != 0;
    isRowMajor = isStoredByRows != isTransposed;
    vectorCount = isStoredByRows ? type.rows : type.columns;
    componentCount = isStoredByRows ? type.columns : type.rows;
}

void TypeHashes::compute(const reflection::Interface& declared) {
    hashes_.clear();
    for (const reflection::Type& type : declared.types) {
        if (type.kind == reflection::TypeKind::Numeric) {
            const uint64_t key[] = {std::bit_cast<uint64_t>(NumericLayout(declared, type)), type.size};
            uint64_t hash = hash64(key, sizeof key);
            if ((type.flags & reflection::Type::BitFields) != 0) {
                hasher_.clear().add(hash);
                for (const reflection::Member& field : declared.membersOf(type))
                    hasher_.add(declared.text(field.name)).add(field.offset);
                hash = hasher_.value();
            }
            hashes_.push_back(hash);
            continue;
        }
        reflection::Type normalized = type;
        normalized.name = {};
        normalized.first = 0;
        hasher_.clear().addBytes(normalized);
        if (type.kind == reflection::TypeKind::Array) hasher_.add(hashes_[type.first]);
        if (type.kind == reflection::TypeKind::Struct) {
            hasher_.add(declared.text(type.name));
            for (const reflection::Member& member : declared.membersOf(type)) {
                hasher_.add(declared.text(member.name)).add(hashes_[member.type] + member.offset);
            }
        }
        hashes_.push_back(hasher_.value());
    }
}

}  // namespace shadercook
