#include "types/constants.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>

#include "support/hash.h"
#include "types/small_floats.h"

namespace shadercook {

namespace {

uint64_t truncateToWidth(Scalar scalar, uint64_t value) { return value & (UINT64_MAX >> (64 - getBitWidth(scalar))); }

// Saturates, as GPUs do. A negative value wraps into an unsigned kind, so that uint(-1.0) is all ones.
uint64_t doubleToInteger(Scalar scalar, double value) {
    if (std::isnan(value)) return 0;
    const uint32_t bits = getBitWidth(scalar);
    const uint32_t magnitudeBits = isSigned(scalar) ? bits - 1 : bits;
    if (value >= std::ldexp(1.0, static_cast<int>(magnitudeBits))) return UINT64_MAX >> (64 - magnitudeBits);
    if (value >= 0) return static_cast<uint64_t>(value);
    value = std::max(value, -std::ldexp(1.0, static_cast<int>(bits - 1)));
    return truncateToWidth(scalar, static_cast<uint64_t>(static_cast<int64_t>(value)));
}

}  // namespace

double toDouble(Scalar scalar, uint64_t bits) {
    if (isSigned(scalar)) return static_cast<double>(toInteger(scalar, bits));
    if (!isFloat(scalar)) return static_cast<double>(bits);
    if (getBitWidth(scalar) == 32) return std::bit_cast<float>(static_cast<uint32_t>(bits));
    return getBitWidth(scalar) == 64 ? std::bit_cast<double>(bits) : decodeSmallFloat(scalar, bits);
}

int64_t toInteger(Scalar scalar, uint64_t bits) {
    if (isFloat(scalar)) return static_cast<int64_t>(doubleToInteger(Scalar::I64, toDouble(scalar, bits)));
    const uint32_t unused = isSigned(scalar) ? 64 - getBitWidth(scalar) : 0;
    return static_cast<int64_t>(bits << unused) >> unused;
}

uint64_t fromDouble(Scalar scalar, double value) {
    if (scalar == Scalar::Bool) return value != 0 ? 1 : 0;
    if (!isFloat(scalar)) return doubleToInteger(scalar, value);
    if (getBitWidth(scalar) == 32) return std::bit_cast<uint32_t>(static_cast<float>(value));
    return getBitWidth(scalar) == 64 ? std::bit_cast<uint64_t>(value) : encodeSmallFloat(scalar, value);
}

uint64_t fromInteger(Scalar scalar, int64_t value) {
    if (isInteger(scalar)) return truncateToWidth(scalar, static_cast<uint64_t>(value));
    return fromDouble(scalar, static_cast<double>(value));
}

uint64_t convertScalar(Scalar from, Scalar to, uint64_t bits) {
    if (getScalarClass(from) == getScalarClass(to) && getBitWidth(from) == getBitWidth(to) &&
        (from == to || getBitWidth(from) >= 32))
        return bits;
    // A 64-bit integer would be rounded twice on its way through a double.
    if (isInteger(from) && isFloat(to) && getBitWidth(to) == 32) {
        return std::bit_cast<uint32_t>(isSigned(from) ? static_cast<float>(toInteger(from, bits))
                                                      : static_cast<float>(bits));
    }
    if (isFloat(from) || isFloat(to)) return fromDouble(to, toDouble(from, bits));
    return fromInteger(to, toInteger(from, bits));
}

void ConstantPool::reset() {
    entries_.clear();
    index_.clear();
}

ConstId ConstantPool::intern(Type type, std::span<const uint64_t> words) {
    uint32_t hash = type.getBits();
    uint64_t allBits = 0;
    for (const uint64_t word : words) {
        hash = mixHash(hash, word);
        allBits |= word;
    }
    hash = mixHash(hash, 0);
    uint32_t found = index_.find(hash, [&](uint32_t index) {
        const Entry& existing = entries_[index];
        if (existing.type != type || existing.count != words.size()) return false;
        for (size_t i = 0; i < words.size(); ++i) {
            if (existing.words[i] != words[i]) return false;
        }
        return true;
    });
    if (found == IndexSet::kNotFound) {
        found = size();
        const bool isZero = type.isNumeric() ? allBits == 0 : words.empty();
        entries_.push_back({arena_.copy(words).data(), static_cast<uint32_t>(words.size()), type, isZero});
        index_.insert(hash, found);
    }
    return static_cast<ConstId>(found);
}

ConstId ConstantPool::getNumeric(Type type, std::span<const uint64_t> components) {
    assert(type.isNumeric() && components.size() == type.getComponentCount());
    return intern(type, components);
}

ConstId ConstantPool::getSplat(Type type, uint64_t bits) {
    std::array<uint64_t, kMaxComponents> words;
    std::fill_n(words.begin(), type.getComponentCount(), bits);
    return getNumeric(type, {words.data(), type.getComponentCount()});
}

ConstId ConstantPool::getComposite(Type type, std::span<const ConstId> elements) {
    if (type.isNumeric()) {
        std::array<uint64_t, kMaxComponents> words;
        size_t count = 0;
        for (const ConstId element : elements) {
            for (const uint64_t word : getComponents(element)) words[count++] = word;
        }
        return getNumeric(type, {words.data(), count});
    }
    if (std::ranges::all_of(elements, [&](ConstId element) { return isZero(element); })) return getZero(type);
    const std::span<uint64_t> words = arena_.allocateArray<uint64_t>(elements.size());
    std::ranges::transform(elements, words.begin(), [](ConstId element) { return static_cast<uint64_t>(element); });
    return intern(type, words);
}

ConstId ConstantPool::getZero(Type type) { return type.isNumeric() ? getSplat(type, 0) : intern(type, {}); }

ConstId ConstantPool::getElement(ConstId id, uint32_t index) {
    const Type type = getType(id);
    const Type elementType = types_.getElementType(type, index);
    if (isZero(id)) return getZero(elementType);
    // A cooperative matrix constant has one element, which is replicated.
    if (!type.isNumeric()) return static_cast<ConstId>(getComponents(id)[index % getComponents(id).size()]);
    return getNumeric(elementType, getComponents(id).subspan(size_t{index} * elementType.getComponentCount(),
                                                             elementType.getComponentCount()));
}

ConstId ConstantPool::convert(ConstId id, Type type) {
    const Type from = getType(id);
    if (from == type) return id;
    if (isZero(id)) return getZero(type);
    if (from.isNumeric() && type.isNumeric()) {
        std::array<uint64_t, kMaxComponents> words;
        std::ranges::transform(getComponents(id), words.begin(),
                               [&](uint64_t bits) { return convertScalar(from.getScalar(), type.getScalar(), bits); });
        return getNumeric(type, {words.data(), from.getComponentCount()});
    }
    const std::span<ConstId> elements = arena_.allocateArray<ConstId>(types_.getElementCount(type));
    for (uint32_t i = 0; i < elements.size(); ++i)
        elements[i] = convert(getElement(id, i), types_.getElementType(type, i));
    return getComposite(type, elements);
}

}  // namespace shadercook
