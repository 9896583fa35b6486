#include "types/type_table.h"

#include <algorithm>
#include <bit>

#include "base/limits.h"
#include "support/hash.h"

namespace shadercook {

namespace {

template <class Info> uint32_t internInfo(std::vector<Info>& infos, IndexSet& index, uint32_t hash, const Info& info) {
    uint32_t found = index.find(hash, [&](uint32_t index) { return infos[index] == info; });
    if (found == IndexSet::kNotFound) {
        found = static_cast<uint32_t>(infos.size());
        infos.push_back(info);
        index.insert(hash, found);
    }
    return found;
}

bool isSameDeclaration(const StructInfo& a, const StructInfo& b) {
    const auto sameMember = [](const Member& x, const Member& y) {
        return x.name == y.name && x.type == y.type && x.qualifiers == y.qualifiers;
    };
    return a.name == b.name && a.isBlock == b.isBlock && a.isStorageBlock == b.isStorageBlock && a.layout == b.layout &&
           std::ranges::equal(a.members, b.members, sameMember) && std::ranges::equal(a.bitFields, b.bitFields);
}

// An address may select a hash table's slot, because no output depends on the order of slots.
uint64_t hashPointer(const void* pointer) { return std::bit_cast<uintptr_t>(pointer); }

Type::ExtendedClass classifyExtended(const ExtendedInfo& info) {
    using enum Type::ExtendedClass;
    if (!info.hasComponents() || info.operands.size() < 2 || info.operands[0].kind != TypeOperand::Kind::Type)
        return Other;
    if (!info.getComponentType().isScalar() || info.getComponentType().isEnum()) return Other;
    return info.isVector() ? LongVector : CooperativeMatrix;
}

uint32_t saturate(uint64_t count) { return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX)); }

uint32_t checkTreeSize(uint64_t size, SourceLoc loc) {
    if (size > limits::kMaxNestedMembers)
        throw LimitExceeded{"members in one type, at all depths", limits::kMaxNestedMembers, loc};
    return static_cast<uint32_t>(size);
}

TypeProperties getNumericProperties(Type type) {
    TypeProperties properties;
    if (type.hasBoolComponents()) properties.add(TypeProperty::Bool);
    if (type.hasIntegerComponents()) properties.add(TypeProperty::Integer);
    if (type.isMatrix()) properties.add(TypeProperty::Matrix);
    const uint32_t bits = getBitWidth(getCanonicalScalar(type.getScalar()));
    if (isStorageFloat(type.getScalar())) properties.add(TypeProperty::StorageFloat);
    if (bits < 8) return properties | TypeProperty::Unstorable;
    if (bits != 32)
        properties.add(bits == 8 ? TypeProperty::Bits8 : bits == 16 ? TypeProperty::Bits16 : TypeProperty::Bits64);
    return properties;
}

}  // namespace

void TypeTable::reset() {
    arrays_.clear();
    arrayDepths_.clear();
    pointers_.clear();
    structs_.clear();
    pairs_.clear();
    extendedShapes_.clear();
    extendedVariants_.clear();
    extendedIndex_.clear();
    laidOutStructs_.clear();
    for (IndexSet* index :
         {&arrayIndex_, &pointerIndex_, &laidOutIndex_, &structIndex_, &wideMemberIndex_, &enumIndex_})
        index->clear();
    firstStructOfUnit_ = 0;
    enums_.clear();
    unitCount_ = 0;
}

uint32_t TypeTable::findMember(Type type, Name name) {
    constexpr size_t kMaxLinearSearch = 64;
    const std::span<const Member> all = getMembers(type);
    if (all.size() <= kMaxLinearSearch) {
        const auto found = std::ranges::find(all, name, &Member::name);
        return found != all.end() ? static_cast<uint32_t>(found - all.begin()) : kUnset;
    }
    const auto hashName = [&](Name member) { return mixHash(type.getBits(), static_cast<uint64_t>(member) << 32); };
    const auto findIndexed = [&](Name member) {
        return wideMemberIndex_.find(hashName(member),
                                     [&](uint32_t i) { return i < all.size() && all[i].name == member; });
    };
    static_assert(IndexSet::kNotFound == kUnset);
    const uint32_t index = findIndexed(name);
    if (index != kUnset || std::exchange(structs_[type.getPayload()].hasMemberIndex, true)) return index;
    for (uint32_t i = 0; i < all.size(); ++i) {
        if (findIndexed(all[i].name) == kUnset) wideMemberIndex_.insert(hashName(all[i].name), i);
    }
    return findIndexed(name);
}

uint32_t TypeTable::getEnclosingDepth(Type element, SourceLoc loc) const {
    uint32_t depth = 1;
    if (element.isArray()) depth += arrayDepths_[element.getPayload()];
    if (element.isStruct()) depth += structs_[element.getPayload()].depth;
    if (depth > limits::kMaxTypeDepth)
        throw LimitExceeded{"levels of arrays and structs in one type", limits::kMaxTypeDepth, loc};
    return depth;
}

uint64_t TypeTable::getTreeSize(Type type) const {
    if (!type.isArray()) return type.isStruct() ? structs_[type.getPayload()].treeSize : 1;
    const ArrayInfo info = getArrayInfo(type);
    const bool isEmpty = getScalarCount(info.element) == 0 && !getProperties(info.element).has(TypeProperty::Unsized);
    return getTreeSize(info.element) * (isEmpty ? std::max(info.length, 1U) : 1);
}

Type TypeTable::getArray(const ArrayInfo& info) {
    if (info.element.isError()) return kErrorType;
    const uint32_t hash =
        mixHash(mixHash(info.element.getBits(), info.length), info.stride ^ hashPointer(info.specLength));
    const uint32_t depth = getEnclosingDepth(info.element, SourceLoc::None);
    const uint32_t index = internInfo(arrays_, arrayIndex_, hash, info);
    arrayDepths_.resize(arrays_.size(), depth);
    const Type type(TypeKind::Array, index);
    if (info.element.isAggregate()) checkTreeSize(getTreeSize(type), SourceLoc::None);
    return type;
}

Type TypeTable::getPointer(Type pointee, spv::StorageClass storage) {
    const uint32_t hash = mixHash(pointee.getBits(), static_cast<uint64_t>(storage) << 32);
    return Type(TypeKind::Pointer, internInfo(pointers_, pointerIndex_, hash, PointerInfo{pointee, storage}));
}

Type TypeTable::addStruct(const StructInfo& info) {
    structs_.push_back({arena_.create<StructInfo>(info)});
    const Type type(TypeKind::Struct, static_cast<uint32_t>(structs_.size() - 1));
    setMembers(type, info.members);
    return type;
}

void TypeTable::setMembers(Type type, std::span<Member> members) {
    getMutableStruct(type).members = members;
    StructEntry& entry = structs_[type.getPayload()];
    entry.treeSize = 1;
    for (const Member& member : members) {
        entry.depth = std::max(entry.depth, getEnclosingDepth(member.type, member.loc));
        entry.treeSize = checkTreeSize(entry.treeSize + getTreeSize(member.type), member.loc);
    }
}

Type TypeTable::addOrShareStruct(const StructInfo& info) {
    uint32_t hash = static_cast<uint32_t>(info.name);
    for (const Member& member : info.members)
        hash = mixHash(hash, uint64_t{member.type.getBits()} << 32 | static_cast<uint32_t>(member.name));
    const uint32_t previous =
        structIndex_.find(hash, [&](uint32_t index) { return isSameDeclaration(*structs_[index].info, info); });
    if (previous < firstStructOfUnit_) return Type(TypeKind::Struct, previous);
    const Type type = addStruct(info);
    if (previous == IndexSet::kNotFound) structIndex_.insert(hash, type.getPayload());
    return type;
}

// A unit's nth enum with one name and underlying type is the nth of the earlier units.
Type TypeTable::addOrShareEnum(Name name, Scalar underlying) {
    const uint32_t hash = mixHash(static_cast<uint32_t>(underlying), static_cast<uint64_t>(name) << 32);
    uint32_t first = enumIndex_.find(
        hash, [&](uint32_t index) { return enums_[index].name == name && enums_[index].underlying == underlying; });
    const bool isInUnit = first != IndexSet::kNotFound && enums_[first].lastUnit == unitCount_;
    uint32_t index = isInUnit ? enums_[enums_[first].cursor].next : first;
    if (index == kUnset) {
        if (enums_.size() == Type::kMaxEnums) throw LimitExceeded{"enums", Type::kMaxEnums};
        index = static_cast<uint32_t>(enums_.size());
        enums_.push_back({name, underlying, unitCount_});
        if (isInUnit) {
            enums_[enums_[first].cursor].next = index;
        } else {
            enumIndex_.insert(hash, first = index);
        }
    }
    enums_[first].lastUnit = unitCount_;
    enums_[first].cursor = index;
    return Type::makeEnum(underlying, index + 1);
}

Type TypeTable::getPairStruct(Type first, Type second) {
    for (const Type type : pairs_) {
        if (getMembers(type)[0].type == first && getMembers(type)[1].type == second) return type;
    }
    const std::span<Member> both = arena_.allocateArray<Member>(2);
    both[0].type = first;
    both[1].type = second;
    return pairs_.emplace_back(addStruct({.members = both}));
}

Type TypeTable::getExtended(const ExtendedInfo& info) {
    const Type::ExtendedClass extendedClass = classifyExtended(info);
    const bool hasComponents = extendedClass != Type::ExtendedClass::Other;
    const auto getShape = [&](const ExtendedInfo& type) { return type.operands.subspan(hasComponents ? 1 : 0); };
    uint32_t hash = info.opcode;
    for (const TypeOperand& operand : getShape(info))
        hash = mixHash(mixHash(mixHash(hash, operand.type.getBits()), operand.value), hashPointer(operand.specialized));
    uint32_t index = extendedIndex_.find(hash, [&](uint32_t existing) {
        const ExtendedInfo& other = extendedShapes_[existing];
        return other.opcode == info.opcode && classifyExtended(other) == extendedClass &&
               std::ranges::equal(getShape(other), getShape(info));
    });
    const auto copyInfo = [&] {
        return ExtendedInfo{info.opcode, arena_.copy(info.operands), info.name, info.capability};
    };
    if (index == IndexSet::kNotFound) {
        if (extendedShapes_.size() == Type::kMaxExtendedTypes)
            throw LimitExceeded{"extension types", Type::kMaxExtendedTypes};
        index = static_cast<uint32_t>(extendedShapes_.size());
        extendedShapes_.push_back(copyInfo());
        extendedVariants_.emplace_back();
        extendedIndex_.insert(hash, index);
    } else if (hasComponents && !std::ranges::contains(extendedVariants_[index], info.getComponentType(),
                                                       &ExtendedInfo::getComponentType)) {
        extendedVariants_[index].push(arena_, copyInfo());
    }
    return Type::makeExtended(extendedClass, hasComponents ? info.getComponentType().getScalar() : Scalar{}, index);
}

ExtendedInfo TypeTable::getExtendedInfo(Type type) const {
    ExtendedInfo info = extendedShapes_[type.getExtendedIndex()];
    const Type component = type.getScalar();
    if (!type.hasComponents() || info.getComponentType() == component) return info;

    List<ExtendedInfo>& variants = extendedVariants_[type.getExtendedIndex()];
    const ExtendedInfo* existing = std::ranges::find(variants, component, &ExtendedInfo::getComponentType);
    if (existing != variants.end()) return *existing;
    const std::span<TypeOperand> operands = arena_.copy(info.operands);
    operands[0].type = component;
    info.operands = operands;
    variants.push(arena_, info);
    return info;
}

StructInfo& TypeTable::getMutableStruct(Type type) {
    StructEntry& entry = structs_[type.getPayload()];
    entry = {entry.info, entry.depth, entry.treeSize};
    return *entry.info;
}

uint32_t TypeTable::getElementCount(Type type) const {
    switch (type.getKind()) {
    case TypeKind::Vector: return type.getRowCount();
    case TypeKind::Matrix: return type.getColumnCount();
    case TypeKind::Array: return getArrayInfo(type).length;
    case TypeKind::Extended:
        return getExtendedInfo(type).getFixedLength() != 0 ? getExtendedInfo(type).getFixedLength() : UINT32_MAX;
    case TypeKind::Struct: return static_cast<uint32_t>(getMembers(type).size());
    default: return 0;
    }
}

Type TypeTable::getElementType(Type type, uint32_t index) const {
    switch (type.getKind()) {
    case TypeKind::Vector: return type.getScalar();
    case TypeKind::Matrix: return type.getColumnType();
    case TypeKind::Array: return getArrayInfo(type).element;
    case TypeKind::Extended: return hasExtendedComponents(type) ? getExtendedInfo(type).getComponentType() : kErrorType;
    case TypeKind::Struct: return getMembers(type)[index].type;
    default: return kErrorType;
    }
}

Type TypeTable::stripArrays(Type type) const {
    while (type.isArray()) type = getArrayInfo(type).element;
    return type;
}

Type TypeTable::replaceElement(Type arrays, Type element) {
    if (!arrays.isArray()) return element;
    ArrayInfo info = getArrayInfo(arrays);
    info.element = replaceElement(info.element, element);
    return getArray(info);
}

const TypeTable::StructEntry& TypeTable::getStructSummary(Type type) const {
    const StructEntry& entry = structs_[type.getPayload()];
    if (entry.properties.empty()) {
        entry.properties = TypeProperty::Struct;
        for (const Member& member : entry.info->members) {
            entry.properties.add(getProperties(member.type));
            entry.scalarCount = saturate(uint64_t{entry.scalarCount} + getScalarCount(member.type));
        }
    }
    return entry;
}

TypeProperties TypeTable::getProperties(Type type) const {
    if (type.isNumeric()) return getNumericProperties(type);
    if (type.isOpaque()) return TypeProperty::Opaque;
    if (type.isPointer()) {
        if (getPointerInfo(type).storage == spv::StorageClassPhysicalStorageBuffer) return TypeProperty::Pointer;
        return {TypeProperty::Pointer, TypeProperty::LogicalPointer};
    }
    if (type.isExtended()) {
        const ExtendedInfo info = getExtendedInfo(type);
        if (info.isHandle()) return {TypeProperty::Extended, TypeProperty::Opaque};
        if (info.capability != newspv::CapabilityLongVectorEXT || info.getComponentType() == kBool)
            return {TypeProperty::Extended, TypeProperty::Unstorable};
        return getProperties(info.getComponentType()) | TypeProperty::Extended;
    }
    if (type.isStruct()) return getStructSummary(type).properties;
    if (!type.isArray()) return {};

    const ArrayInfo info = getArrayInfo(type);
    TypeProperties result = getProperties(info.element) | TypeProperty::Array;
    if (!info.isSized()) result.add(TypeProperty::Unsized);
    if (info.size == ArraySize::Specialized) result.add(TypeProperty::Specialized);
    return result;
}

bool TypeTable::containsHandles(Type type) const {
    return !type.isNumeric() && !type.isExtended() &&
           getProperties(type).has({TypeProperty::Opaque, TypeProperty::LogicalPointer});
}

bool TypeTable::isRelaxedPrecision(QualifierFlags qualifiers, Type declared) const {
    const Type element = stripArrays(declared);
    if (element.isImage() && isMinPrecision(element.getImageInfo().sampled)) return true;
    return qualifiers.has(kRelaxedPrecision) || (element.isNumeric() && isMinPrecision(element.getScalar()));
}

uint32_t TypeTable::getScalarCount(Type type) const {
    if (type.isNumeric()) return type.getComponentCount();
    if (type.isStruct()) return getStructSummary(type).scalarCount;
    if (type.isArray())
        return saturate(uint64_t{getArrayInfo(type).length} * getScalarCount(getArrayInfo(type).element));
    return type.isVoid() ? 0 : 1;
}

Type TypeTable::getCanonicalType(Type type) {
    if (type.isNumeric()) return getCanonicalNumeric(type);
    if (type.getKind() == TypeKind::Sampler) return Type::makeSampler(false);
    if (type.getKind() == TypeKind::RayQuery)
        return Type(TypeKind::RayQuery, type.getPayload() % (1U << kRayQueryFlagsShift));
    if (type.isImage()) {
        ImageInfo info = type.getImageInfo();
        info.sampled = getTexelScalar(info.sampled);
        info.components = 0;
        info.isVector1 = false;
        return Type::makeImage(info);
    }
    if (type.isArray()) {
        ArrayInfo info = getArrayInfo(type);
        const Type element = std::exchange(info.element, getCanonicalType(info.element));
        return element == info.element ? type : getArray(info);
    }
    if (!type.isStruct()) return type;

    if (structs_[type.getPayload()].canonical.isError()) {
        StructInfo info = getStructInfo(type);
        Type result = type;
        if (std::ranges::any_of(info.members, [&](const Member& m) { return getCanonicalType(m.type) != m.type; })) {
            info.members = arena_.copy(info.members);
            for (Member& member : info.members) {
                if (isRelaxedPrecision({}, member.type)) member.qualifiers.flags.add(Qualifier::MediumPrecision);
                member.type = getCanonicalType(member.type);
            }
            result = addStruct(info);
        }
        structs_[type.getPayload()].canonical = result;
    }
    return structs_[type.getPayload()].canonical;
}

}  // namespace shadercook
