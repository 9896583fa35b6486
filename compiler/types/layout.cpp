#include "types/layout.h"

#include <algorithm>

#include "base/limits.h"
#include "support/hash.h"

namespace shadercook {

namespace {

constexpr uint32_t kRegisterBytes = 16;
constexpr uint32_t kPointerBytes = 8;

struct RuleTraits {
    bool alignsVectors;       // Aligned to two or four components, not one
    bool packsVectorMembers;  // A vector member has scalar alignment, unless it straddles 16 bytes.
    bool alignsToRegisters;   // Arrays, matrices and structs are aligned to 16 bytes.
    bool hasTailPadding;      // If false, a member may start in the tail padding of an array, matrix or struct.
};

// In the order of LayoutRule.
constexpr RuleTraits kRules[] = {
    {false, false, false, false},  // None
    {true, false, true, true},     // Std140
    {true, false, false, true},    // Std430
    {false, false, false, false},  // Scalar
    {true, true, true, true},      // RelaxedStd140
    {true, true, false, true},     // RelaxedStd430
    {false, true, true, false},    // DxConstant
    {false, false, false, true},   // DxStructured
};

const RuleTraits& getRuleTraits(LayoutRule rule) { return kRules[static_cast<size_t>(rule)]; }

uint32_t checkSize(uint64_t bytes) {
    constexpr uint64_t kMaxBytes = UINT32_MAX - UINT16_MAX;
    if (bytes > kMaxBytes) throw LimitExceeded{"bytes in one buffer type", kMaxBytes};
    return static_cast<uint32_t>(bytes);
}

uint32_t getScalarSize(Type type) { return (getBitWidth(getCanonicalScalar(type.getScalar())) + 7) / 8; }

Extent getVectorExtent(uint32_t componentBytes, uint32_t size, LayoutRule rule) {
    const uint32_t alignedSize = size >= 3 ? 4 : size;
    return {componentBytes * size, componentBytes * (getRuleTraits(rule).alignsVectors ? alignedSize : 1)};
}

uint32_t getAggregateAlignment(uint32_t alignment, LayoutRule rule) {
    return getRuleTraits(rule).alignsToRegisters ? std::max(alignment, kRegisterBytes) : alignment;
}

uint32_t getStride(Extent element, LayoutRule rule) {
    return roundUp(element.size, getAggregateAlignment(element.alignment, rule));
}

Extent getArrayExtent(Extent element, uint32_t count, LayoutRule rule) {
    const uint32_t stride = getStride(element, rule);
    uint64_t size = uint64_t{stride} * count;
    if (count != 0 && !getRuleTraits(rule).hasTailPadding) size -= stride - element.size;
    return {checkSize(size), getAggregateAlignment(element.alignment, rule)};
}

// An empty struct has a nonzero size as an array element, because Vulkan forbids a stride of 0.
Extent getElementExtent(TypeTable& types, Type element, LayoutRule rule, bool rowMajor) {
    Extent extent = getExtent(types, element, rule, rowMajor);
    if (element.isStruct() && !types.getProperties(element).has(TypeProperty::Opaque))
        extent.size = std::max(extent.size, 1U);
    return extent;
}

// The extent of a canonical matrix's stored row or column. Only floating-point matrices can be row-major.
Extent getMatrixVectorExtent(Type matrix, LayoutRule rule, bool rowMajor) {
    return getVectorExtent(getScalarSize(matrix),
                           rowMajor && matrix.hasFloatComponents() ? matrix.getColumnCount() : matrix.getRowCount(),
                           rule);
}

uint32_t getMemberOffset(const Member& member, Extent extent, uint32_t nextOffset, LayoutRule rule) {
    const Qualifiers& qualifiers = member.qualifiers;
    uint32_t offset = qualifiers.offset;
    if (offset == kUnset && member.type.isVector() && getRuleTraits(rule).packsVectorMembers) {
        offset = roundUp(nextOffset, getScalarSize(member.type));
        if (offset % kRegisterBytes + extent.size > kRegisterBytes) offset = roundUp(offset, kRegisterBytes);
    } else if (offset == kUnset) {
        offset = roundUp(nextOffset, extent.alignment);
    }
    return qualifiers.align == kUnset || qualifiers.align == 0 ? offset : roundUp(offset, qualifiers.align);
}

}  // namespace

Extent getExtent(TypeTable& types, Type type, LayoutRule rule, bool rowMajor) {
    if (rule == LayoutRule::DxConstant && type.isMatrix()) type = types.applyLayout(type, rule, rowMajor);
    if (type.isNumeric()) {
        type = getCanonicalNumeric(type);
        if (!type.isMatrix()) return getVectorExtent(getScalarSize(type), type.getRowCount(), rule);
        const Extent vector = getMatrixVectorExtent(type, rule, rowMajor);
        return getArrayExtent(vector, type.getComponentCount() * getScalarSize(type) / vector.size, rule);
    }
    if (type.isArray()) {
        const ArrayInfo info = types.getArrayInfo(type);
        return getArrayExtent(getElementExtent(types, info.element, rule, rowMajor), info.isSized() ? info.length : 0,
                              rule);
    }
    if (type.isStruct()) {
        const StructInfo& info = types.getStructInfo(
            types.applyLayout(type, rule == LayoutRule::None ? LayoutRule::Scalar : rule, rowMajor));
        return {info.size, info.alignment};
    }
    if (type.isExtended() && types.getExtendedInfo(type).isVector()) {
        const ExtendedInfo info = types.getExtendedInfo(type);
        const auto length =
            static_cast<uint32_t>(info.operands[1].value);  // A specialization constant may default to 0.
        return getVectorExtent(getScalarSize(info.getComponentType()), std::max(length, 1U), rule);
    }
    return type.isPointer() ? Extent{kPointerBytes, kPointerBytes} : Extent{};
}

Type TypeTable::applyLayout(Type type, LayoutRule rule, bool rowMajor) {
    const Type innermost = stripArrays(type);
    if (innermost.isStruct() && getStructInfo(innermost).isBlock &&
        getStructInfo(innermost).layout != LayoutRule::None) {
        return replaceElement(type, applyStructLayout(innermost, getStructInfo(innermost).layout, false));
    }
    if (rule == LayoutRule::None) return getCanonicalType(type);
    if (type.isStruct())
        return applyStructLayout(type, rule, rowMajor && getProperties(type).has(TypeProperty::Matrix));
    if (type.isArray()) {
        ArrayInfo info = getArrayInfo(type);
        info.element = applyLayout(info.element, rule, rowMajor);
        info.stride = getStride(getElementExtent(*this, info.element, rule, rowMajor), rule);
        if (info.size == ArraySize::Implicit) info.size = ArraySize::Runtime;
        return getArray(info);
    }
    // Direct3D allocates a register to each stored row or column, even if it has one component.
    if (rule == LayoutRule::DxConstant && type.isMatrix() && type.getComponentCount() > 1 &&
        (rowMajor ? type.getColumnCount() : type.getRowCount()) == 1) {
        return applyLayout(getArray(type.getScalar(), type.getComponentCount()), rule);
    }
    type = getCanonicalType(type);
    if (type.hasBoolComponents()) type = type.withScalar(Scalar::U32);
    if (type.isMatrix() && !type.hasFloatComponents())
        return applyLayout(getArray(type.getColumnType(), type.getColumnCount()), rule);
    return type;
}

Type TypeTable::applyStructLayout(Type type, LayoutRule rule, bool rowMajor) {
    if (getStructInfo(type).isLaidOut) return type;
    const uint32_t hash = mixHash(type.getBits(), static_cast<uint64_t>(rule) << 32);
    const uint32_t existing = laidOutIndex_.find(hash, [&](uint32_t index) {
        const LaidOutStruct& entry = laidOutStructs_[index];
        return entry.original == type && entry.rule == rule && entry.rowMajor == rowMajor;
    });
    if (existing != IndexSet::kNotFound) return laidOutStructs_[existing].result;

    StructInfo info = getStructInfo(type);
    info.members = arena_.copy(info.members);
    info.layout = rule;
    info.isLaidOut = true;
    info.alignment = getAggregateAlignment(1, rule);
    uint32_t nextOffset = 0;
    for (Member& member : info.members) {
        QualifierFlags& flags = member.qualifiers.flags;
        const bool isRowMajor = flags.has(Qualifier::RowMajor) || (rowMajor && !flags.has(Qualifier::ColumnMajor));
        flags.remove({Qualifier::RowMajor, Qualifier::ColumnMajor});
        member.declaredType = std::exchange(member.type, applyLayout(member.type, rule, isRowMajor));
        if (const Type element = stripArrays(member.type); element.isMatrix()) {
            flags.add(isRowMajor ? Qualifier::RowMajor : Qualifier::ColumnMajor);
            member.matrixStride = getStride(getMatrixVectorExtent(element, rule, isRowMajor), rule);
        }
        const Extent extent = getExtent(*this, member.type, rule, isRowMajor);
        member.qualifiers.offset = getMemberOffset(member, extent, nextOffset, rule);
        info.mayOverlap |= member.qualifiers.offset < info.size;
        nextOffset = checkSize(uint64_t{member.qualifiers.offset} + extent.size);
        info.size = std::max(info.size, nextOffset);
        info.alignment = std::max(info.alignment, extent.alignment);
    }
    if (getRuleTraits(rule).hasTailPadding) info.size = roundUp(info.size, info.alignment);

    laidOutIndex_.insert(hash, static_cast<uint32_t>(laidOutStructs_.size()));
    laidOutStructs_.push_back({type, rule, rowMajor, addStruct(info)});
    return laidOutStructs_.back().result;
}

bool TypeTable::differOnlyInLayout(Type a, Type b) const {
    // An integer matrix is emitted as an array of vectors, both inside and outside buffers.
    const auto isWrittenAsArray = [](Type type) {
        return type.isArray() || (type.isMatrix() && !type.hasFloatComponents());
    };
    if (a == b || (a.isPointer() && b.isPointer())) return true;
    if (isWrittenAsArray(a) && isWrittenAsArray(b)) return differOnlyInLayout(getElementType(a), getElementType(b));
    return a.isStruct() && b.isStruct() &&
           std::ranges::equal(getMembers(a), getMembers(b),
                              [&](const Member& x, const Member& y) { return differOnlyInLayout(x.type, y.type); });
}

uint32_t countLocations(const TypeTable& types, Type type) {
    constexpr uint64_t kSaturatedCount = 1U << 24;
    if (type.isNumeric()) {
        type = getCanonicalNumeric(type);
        return type.getColumnCount() * (type.getRowCount() * getScalarSize(type) > kRegisterBytes ? 2 : 1);
    }
    uint64_t count = type.isStruct() ? 0 : 1;
    if (type.isArray()) {
        count = uint64_t{std::max(types.getElementCount(type), 1U)} * countLocations(types, types.getElementType(type));
    } else if (type.isStruct()) {
        // The scalar count is cached, which avoids traversing an exponentially large tree of structs.
        if (types.getScalarCount(type) > kSaturatedCount) return kSaturatedCount;
        for (const Member& member : types.getMembers(type))
            count += countLocations(types, stripViewArray(types, member));
    }
    return static_cast<uint32_t>(std::min(count, kSaturatedCount));
}

}  // namespace shadercook
