#include "reflect/type_records.h"

#include "support/hash.h"
#include "types/layout.h"

namespace shadercook {

namespace {

using Record = reflection::Type;
using Kind = reflection::TypeKind;

ScalarType getScalarType(Scalar scalar) {
    static_assert(static_cast<int>(Scalar::F64) == static_cast<int>(ScalarType::F64));
    // C++ has no type for these formats, so the host sees an unsigned integer of the same size.
    if (isStorageFloat(scalar)) scalar = getIntegerScalar(std::max(getBitWidth(scalar), 8U), false);
    return static_cast<ScalarType>(getCanonicalScalar(scalar));
}

Record describeImage(const ImageInfo& image) {
    const int flags = (image.arrayed ? Record::Arrayed : 0) | (image.multisampled ? Record::Multisampled : 0) |
                      (image.shadow ? Record::Shadow : 0);
    return {.kind = Kind::Image,
            .scalar = getScalarType(image.sampled),
            .flags = static_cast<uint8_t>(flags),
            .dimension = static_cast<uint8_t>(image.dim),
            .format = static_cast<uint16_t>(image.format)};
}

}  // namespace

void TypeRecordTable::clear() {
    types_.clear();
    keys_.clear();
    members_.clear();
    index_.clear();
}

uint32_t TypeRecordTable::addType(Type type) {
    return addType(TypeKey{context_.types.applyLayout(type, LayoutRule::None)});
}

uint32_t TypeRecordTable::addInterfaceType(Type type, uint32_t firstLocation) {
    return addType(TypeKey{.type = context_.types.getCanonicalType(type), .firstLocation = firstLocation});
}

void TypeRecordTable::addPointees() {
    for (size_t i = 0; i < types_.size(); ++i) {
        if (types_[i].kind != Kind::Pointer) continue;
        const Type pointee = context_.types.getPointerInfo(keys_[i].type).pointee;
        const uint32_t index =
            addType(TypeKey{context_.types.applyLayout(pointee, LayoutRule::Scalar), LayoutRule::Scalar});
        types_[i].first = index;
    }
}

uint32_t TypeRecordTable::addType(TypeKey key) {
    if (!key.type.isAggregate()) key.firstLocation = kUnset;
    if (!key.type.isArray() && !key.type.isMatrix()) key = {key.type, {}, key.wasBool, false, 0, key.firstLocation};
    const uint32_t hash = mixHash(key.type.getBits(), uint64_t{key.firstLocation} << 32 | key.matrixStride);
    const uint32_t existing = index_.find(hash, [&](uint32_t index) { return keys_[index] == key; });
    if (existing != IndexSet::kNotFound) return existing;

    const Record record = describeType(key);
    index_.insert(hash, getCount(types_));
    types_.push_back(record);
    keys_.push_back(key);
    return getCount(types_) - 1;
}

Record TypeRecordTable::describeType(const TypeKey& key) {
    const Type type = key.type;
    if (type.isArray()) return describeArray(key);
    if (type.isStruct()) return describeStruct(key);
    if (type.isImage()) return describeImage(type.getImageInfo());
    if (type.getKind() == TypeKind::Sampler) return {.kind = Kind::Sampler};
    if (type.getKind() == TypeKind::AccelerationStructure) return {.kind = Kind::AccelerationStructure};
    const bool isLongVector = type.isExtended() && context_.types.getExtendedInfo(type).isVector();
    if (!type.isNumeric() && !type.isPointer() && !isLongVector) return {.kind = Kind::Other};

    const uint32_t size = getExtent(context_.types, type, key.rule, key.rowMajor).size;
    if (type.isPointer()) return {.kind = Kind::Pointer, .size = size};
    if (isLongVector) {
        const ExtendedInfo vector = context_.types.getExtendedInfo(type);
        const auto count = static_cast<uint32_t>(vector.operands[1].value);
        const uint32_t stride = getBitWidth(vector.getComponentType().getScalar()) / 8;
        return {.kind = Kind::Array,
                .first = addType(vector.getComponentType()),
                .count = count,
                .stride = stride,
                .size = size};
    }
    return {.scalar = key.wasBool ? ScalarType::Bool32 : getScalarType(type.getScalar()),
            .rows = static_cast<uint8_t>(type.getRowCount()),
            .columns = static_cast<uint8_t>(type.getColumnCount()),
            .flags = key.rowMajor ? uint8_t{Record::RowMajor} : uint8_t{},
            .stride = key.matrixStride,
            .size = size};
}

Record TypeRecordTable::describeArray(const TypeKey& key) {
    const ArrayInfo array = context_.types.getArrayInfo(key.type);
    TypeKey element = key;
    element.type = array.element;
    const bool inMemory = key.rule != LayoutRule::None;
    return {.kind = Kind::Array,
            .flags = array.size == ArraySize::Specialized ? uint8_t{Record::SpecializedLength} : uint8_t{},
            .first = addType(element),
            .count = array.isSized() ? array.length : 0,
            .stride = array.stride,
            .size = inMemory ? getExtent(context_.types, key.type, key.rule, key.rowMajor).size : 0};
}

Record TypeRecordTable::describeStruct(const TypeKey& key) {
    const TypeTable& types = context_.types;
    const StructInfo& info = types.getStructInfo(key.type);
    const Record record{.kind = Kind::Struct,
                        .name = text_.addString(context_.names[info.name]),
                        .first = getCount(members_),
                        .count = getCount(info.members),
                        .size = info.size};
    members_.resize(record.first + record.count);

    uint32_t nextLocation = 0;
    std::span<const BitField> bitFields = info.isLaidOut ? info.bitFields : std::span<const BitField>();
    for (uint32_t i = 0; i < record.count; ++i) {
        const Member& member = info.members[i];
        const Qualifiers& qualifiers = member.qualifiers;
        TypeKey memberKey{member.type};
        uint32_t offset = 0;
        if (info.isLaidOut) {
            memberKey = {member.type, info.layout, types.stripArrays(member.declaredType).hasBoolComponents(),
                         qualifiers.flags.has(Qualifier::RowMajor), member.matrixStride};
            offset = qualifiers.offset;
        } else if (key.firstLocation != kUnset) {
            memberKey.firstLocation = 0;
            offset = qualifiers.location == kUnset ? nextLocation : qualifiers.location - key.firstLocation;
            nextLocation = offset + countLocations(types, stripViewArray(types, member));
        }
        reflection::Member described{text_.addString(context_.names[member.name]), addType(memberKey), offset};
        size_t bitFieldCount = 0;
        while (bitFieldCount < bitFields.size() && bitFields[bitFieldCount].memberIndex == i) ++bitFieldCount;
        if (bitFieldCount != 0) described.type = addBitFieldStorage(described.type, bitFields.first(bitFieldCount));
        bitFields = bitFields.subspan(bitFieldCount);
        members_[record.first + i] = described;
    }
    return record;
}

// A reader that predates Type::BitFields sees a plain integer.
uint32_t TypeRecordTable::addBitFieldStorage(uint32_t integerType, std::span<const BitField> bitFields) {
    Record record = types_[integerType];
    record.flags |= Record::BitFields;
    record.first = getCount(members_);
    record.count = getCount(bitFields);
    for (const BitField& field : bitFields)
        members_.push_back(
            {text_.addString(context_.names[field.name]), integerType, field.bitWidth << 16 | field.bitOffset});
    types_.push_back(record);
    keys_.emplace_back();
    return getCount(types_) - 1;
}

}  // namespace shadercook
