// The constant pool that the tree and the IR share. Equal values of one type have equal ids.
#pragma once

#include <span>
#include <vector>

#include "types/type_table.h"

namespace shadercook {

enum class ConstId : uint32_t { None = UINT32_MAX };

// A scalar is represented by its zero-extended bit pattern; a bool by 0 or 1.
double toDouble(Scalar scalar, uint64_t bits);
int64_t toInteger(Scalar scalar, uint64_t bits);   // Sign-extends signed kinds, and truncates floats.
uint64_t fromDouble(Scalar scalar, double value);  // Rounds to nearest even for floats, and toward zero for integers.
uint64_t fromInteger(Scalar scalar, int64_t value);
uint64_t convertScalar(Scalar from, Scalar to, uint64_t bits);

inline constexpr uint32_t kMaxComponents = 16;

class ConstantPool {
public:
    ConstantPool(Arena& arena, TypeTable& types) : arena_(arena), types_(types) {}
    void reset();

    // A scalar, vector or matrix, from its components in column-major order.
    ConstId getNumeric(Type type, std::span<const uint64_t> components);
    // Sets every component to `bits`.
    ConstId getSplat(Type type, uint64_t bits);
    ConstId getFromDouble(Type type, double value) {
        return getSplat(type, shadercook::fromDouble(type.getScalar(), value));
    }
    ConstId getFromInteger(Type type, int64_t value) {
        return getSplat(type, shadercook::fromInteger(type.getScalar(), value));
    }
    // As OpCompositeConstruct: a vector from scalars and vectors, any other type from its elements.
    ConstId getComposite(Type type, std::span<const ConstId> elements);
    // The null constant of any type; its size does not depend on the type's.
    ConstId getZero(Type type);

    Type getType(ConstId id) const { return getEntry(id).type; }
    std::span<const uint64_t> getComponents(ConstId id) const { return {getEntry(id).words, getEntry(id).count}; }
    bool isZero(ConstId id) const { return getEntry(id).isZero; }  // All bits are zero, so false for -0.0
    ConstId getElement(ConstId id, uint32_t index);
    // These two return the first component.
    int64_t getInteger(ConstId id) const { return toInteger(getType(id).getScalar(), getComponents(id)[0]); }
    double getDouble(ConstId id) const { return toDouble(getType(id).getScalar(), getComponents(id)[0]); }
    // Converts each scalar to a `type` with the same structure.
    ConstId convert(ConstId id, Type type);

    uint32_t size() const { return static_cast<uint32_t>(entries_.size()); }

private:
    struct Entry {
        const uint64_t* words;  // Components, or an aggregate's element ids; empty for a null aggregate
        uint32_t count;
        Type type;
        bool isZero;
    };

    const Entry& getEntry(ConstId id) const { return entries_[static_cast<uint32_t>(id)]; }
    ConstId intern(Type type, std::span<const uint64_t> words);

    Arena& arena_;
    TypeTable& types_;
    std::vector<Entry> entries_;
    IndexSet index_;
};

}  // namespace shadercook
