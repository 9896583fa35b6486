#include "cook/header/struct_writer.h"

#include <algorithm>
#include <utility>

#include "cook/header/text_builder.h"
#include "cook/header/type_names.h"

namespace shadercook::header {

namespace {

using reflection::TypeKind;

// Returns how many of `availableBytes` remain for the last of `count` elements, at most `stride`.
uint32_t getLastElementSpace(uint32_t availableBytes, uint32_t count, uint32_t stride) {
    const uint64_t precedingBytes = uint64_t{count - 1} * stride;
    return precedingBytes < availableBytes ? std::min(static_cast<uint32_t>(availableBytes - precedingBytes), stride)
                                           : stride;
}

// Appends the last template arguments of a host::Array or host::Matrix, and returns its size.
uint32_t appendStride(std::string& out, uint32_t count, uint32_t stride, uint32_t lastSize, uint32_t availableBytes) {
    const uint32_t size = std::max(std::min(count * stride, availableBytes), (count - 1) * stride + lastSize);
    append(out, ", ", stride);
    if (size != count * stride) append(out, ", ", size);
    out += '>';
    return size;
}

}  // namespace

void StructWriter::setInterface(const reflection::Interface& declared) {
    declared_ = &declared;
    hashesAreComputed_ = false;
}

void StructWriter::closeNamespace() {
    if (std::exchange(isInNamespace_, false)) out_ += "}\n\n";
}

StructWriter::CppType StructWriter::translateType(uint32_t typeIndex, uint32_t availableBytes) {
    const reflection::Type& type = declared_->types[typeIndex];
    availableBytes = std::min(availableBytes, type.size);
    if (type.kind == TypeKind::Array) return translateArray(type, availableBytes);
    if (type.kind == TypeKind::Struct) {
        const StructLayout& layout = defineStruct(typeIndex, availableBytes);
        return {layout.identifier, {}, layout.size, layout.alignment, &layout};
    }
    if (type.kind != TypeKind::Numeric) return {"host::DeviceAddress", {}, sizeof(uint64_t), sizeof(uint64_t)};

    const std::string_view scalar = getNames(type.scalar).cppType;
    const uint32_t scalarSize = sizeOf(type.scalar);
    const NumericLayout stored(*declared_, type);
    const uint32_t vectorCount = stored.vectorCount;
    const uint32_t length = stored.componentCount;
    CppType cppType{.size = length * scalarSize, .alignment = scalarSize};
    if (vectorCount > 1) {
        append(cppType.name, "host::Matrix<", stored.isRowMajor ? "/* row-major */ " : "", scalar, ", ", vectorCount,
               ", ", length);
        cppType.size = appendStride(cppType.name, vectorCount, type.stride, cppType.size, availableBytes);
    } else if (length > 1) {
        append(cppType.name, "host::Vector<", scalar, ", ", length, ">");
    } else {
        cppType.name = scalar;
    }
    return cppType;
}

StructWriter::CppType StructWriter::translateArray(const reflection::Type& array, uint32_t availableBytes) {
    if (array.count == 0) return {};
    CppType cppType = translateType(array.first, getLastElementSpace(availableBytes, array.count, array.stride));
    if (cppType.size == 0) return cppType;
    if (cppType.size == array.stride) {
        cppType.extents = concatenate("[", array.count, "]", cppType.extents);
        cppType.size *= array.count;
    } else {
        cppType.name = concatenate("host::Array<", cppType.name, std::exchange(cppType.extents, {}), ", ", array.count);
        cppType.size = appendStride(cppType.name, array.count, array.stride, cppType.size, availableBytes);
    }
    return cppType;
}

std::vector<StructWriter::Field> StructWriter::collectFields(const reflection::Type& type, uint32_t size) {
    std::vector<Field> fields;
    fields.reserve(type.count);
    for (const reflection::Member& member : declared_->membersOf(type)) {
        const reflection::Type& part = declared_->types[member.type];
        const bool isRuntimeArray = part.kind == TypeKind::Array && part.count == 0;
        const bool hasBitFields = part.kind == TypeKind::Numeric && (part.flags & reflection::Type::BitFields) != 0;
        if (part.size == 0 && !isRuntimeArray) continue;
        fields.push_back(
            {&member, {}, isRuntimeArray, hasBitFields ? declared_->membersOf(part) : Span<reflection::Member>()});
    }
    std::ranges::sort(fields, {}, [](const Field& field) { return std::pair(field.member->offset, field.member); });
    for (size_t i = 0; i < fields.size(); ++i) {
        const reflection::Member& member = *fields[i].member;
        const reflection::Type& part = declared_->types[member.type];
        const uint32_t next = i + 1 < fields.size() ? fields[i + 1].member->offset : std::max(size, member.offset);
        fields[i].cppType = fields[i].isRuntimeArray ? translateType(part.first, part.stride)
                                                     : translateType(member.type, next - member.offset);
    }
    // An array of empty structs becomes padding, because an empty C++ struct has size 1.
    std::erase_if(fields, [](const Field& field) { return field.cppType.size == 0 && !field.isRuntimeArray; });
    return fields;
}

const StructLayout& StructWriter::defineStruct(uint32_t typeIndex, uint32_t size) {
    if (!std::exchange(hashesAreComputed_, true)) hashes_.compute(*declared_);
    const uint64_t key[] = {hashes_[typeIndex], size};
    const uint64_t hash = hash64(key, sizeof key) >> 16;
    const uint32_t existing =
        index_.find(static_cast<uint32_t>(hash), [&](uint32_t index) { return structLayouts_[index].hash == hash; });
    if (existing != IndexSet::kNotFound) return structLayouts_[existing];

    const reflection::Type& type = declared_->types[typeIndex];
    const std::vector<Field> fields = collectFields(type, size);
    StructLayout layout{.sourceName = declared_->text(type.name), .hash = hash, .size = size};
    layout.identifier = sanitizeIdentifier(layout.sourceName);
    append(layout.identifier, "_", formatHex(hash));
    uint32_t misalignments = 0;
    for (const Field& field : fields) {
        const uint32_t offset = field.member->offset;
        if (field.cppType.layout != nullptr) layout.nested.push_back(field.cppType.layout);
        layout.size = field.isRuntimeArray ? offset : std::max(layout.size, offset + field.cppType.size);
        if (field.isRuntimeArray) continue;
        layout.alignment = std::max(layout.alignment, field.cppType.alignment);
        misalignments |= offset % field.cppType.alignment;
    }
    // Scalar layout allows offsets and sizes that are not multiples of the C++ alignment.
    misalignments |= layout.size % layout.alignment;
    if (misalignments != 0) layout.alignment = misalignments & (~misalignments + 1);
    writeStruct(layout, fields, misalignments != 0);

    index_.insert(static_cast<uint32_t>(hash), static_cast<uint32_t>(structLayouts_.size()));
    return structLayouts_.emplace_back(std::move(layout));
}

// Little-endian ABIs allocate bit fields from the lowest bit, as HLSL does. Unnamed ones fill the storage unit, so that
// no other member starts in it.
void StructWriter::writeBitFields(const Field& field, const std::string* identifiers) {
    const std::string_view type = field.cppType.name;
    uint32_t endBit = 0;
    const auto padTo = [&](uint32_t bit) {
        if (bit > endBit) append(out_, "    ", type, " : ", bit - endBit, ";\n");
    };
    for (const reflection::Member& bitField : field.bitFields) {
        padTo(bitField.getBitOffset());
        append(out_, "    ", type, " ", *identifiers++, " : ", bitField.getBitWidth(), ";\n");
        endBit = bitField.getBitOffset() + bitField.getBitWidth();
    }
    padTo(8 * field.cppType.size);
}

void StructWriter::writeStruct(const StructLayout& layout, std::span<const Field> fields, bool isPacked) {
    // Padding may precede each field, and follow the last.
    std::vector<std::string_view> names;
    names.reserve(2 * fields.size() + 1);
    std::vector<size_t> nameIndices;  // For each field, the index in `names` of its name or of its first bit field
    for (const Field& field : fields) {
        nameIndices.push_back(names.size());
        if (field.bitFields.empty()) names.emplace_back(declared_->text(field.member->name));
        for (const reflection::Member& bitField : field.bitFields) names.emplace_back(declared_->text(bitField.name));
    }
    const size_t firstPaddingIndex = names.size();
    uint32_t end = 0;
    const auto getStartOffset = [&](size_t i) { return i < fields.size() ? fields[i].member->offset : layout.size; };
    const auto getEndOffset = [&](size_t i) {
        return getStartOffset(i) + (i < fields.size() && !fields[i].isRuntimeArray ? fields[i].cppType.size : 0);
    };
    for (size_t i = 0; i <= fields.size(); end = getEndOffset(i++)) {
        if (getStartOffset(i) > end) names.emplace_back("padding");
    }
    const std::vector<std::string> identifiers = identifiers_.allocate(names);

    if (!std::exchange(isInNamespace_, true)) out_ += "namespace shadercook::layouts {\n";
    out_ += formatIncludeGuard(layout.hash);
    if (isPacked) append(out_, "#pragma pack(push, ", layout.alignment, ")\n");
    append(out_, "struct ", layout.identifier, " {\n");
    const std::string* padding = identifiers.data() + firstPaddingIndex;
    end = 0;
    for (size_t i = 0; i <= fields.size(); end = getEndOffset(i++)) {
        if (getStartOffset(i) > end)
            append(out_, "    std::uint8_t ", *padding++, "[", getStartOffset(i) - end, "];\n");
        if (i == fields.size()) break;
        const CppType& cppType = fields[i].cppType;
        const std::string& identifier = identifiers[nameIndices[i]];
        if (!fields[i].bitFields.empty()) {
            writeBitFields(fields[i], &identifier);
        } else if (fields[i].isRuntimeArray) {
            append(out_, "    using ", identifier, " = host::RuntimeArray<", cppType.name, cppType.extents, ", ",
                   getStartOffset(i), ", ", declared_->types[fields[i].member->type].stride, ">;\n");
        } else {
            append(out_, "    ", cppType.name, " ", identifier, cppType.extents, ";\n");
        }
    }
    out_ += isPacked ? "};\n#pragma pack(pop)\n" : "};\n";

    if (layout.size != 0) append(out_, "static_assert(sizeof(", layout.identifier, ") == ", layout.size, ");\n");
    for (size_t i = 0; i < fields.size(); ++i) {
        if (fields[i].isRuntimeArray || !fields[i].bitFields.empty()) continue;
        append(out_, "static_assert(offsetof(", layout.identifier, ", ", identifiers[nameIndices[i]],
               ") == ", getStartOffset(i), ");\n");
    }
    out_ += "#endif\n";
}

}  // namespace shadercook::header
