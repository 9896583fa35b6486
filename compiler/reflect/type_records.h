// Builds a reflection's type table. Each type is interned, with its layout, on first use.
#pragma once

#include <vector>

#include "support/word_writer.h"
#include "tree/context.h"

namespace shadercook {

class TypeRecordTable {
public:
    TypeRecordTable(Context& context, StringTableWriter& text) : context_(context), text_(text) {}

    void clear();
    // Returns the index of the type's record. Only the members of a type with an explicit layout have offsets.
    uint32_t addType(Type type);
    // The same for an input or output, whose member offsets are locations relative to `firstLocation`.
    uint32_t addInterfaceType(Type type, uint32_t firstLocation);
    // Adds the pointee type of every pointer, transitively.
    void addPointees();

    const std::vector<reflection::Type>& getTypes() const { return types_; }
    const std::vector<reflection::Member>& getMembers() const { return members_; }

private:
    // The interning key: a type and the layout qualifiers of the member that has it.
    struct TypeKey {
        Type type;
        LayoutRule rule = LayoutRule::None;
        bool wasBool = false;
        bool rowMajor = false;
        uint32_t matrixStride = 0;
        uint32_t firstLocation = kUnset;

        bool operator==(const TypeKey&) const = default;
    };

    uint32_t addType(TypeKey key);
    reflection::Type describeType(const TypeKey& key);
    reflection::Type describeArray(const TypeKey& key);
    reflection::Type describeStruct(const TypeKey& key);
    uint32_t addBitFieldStorage(uint32_t integerType, std::span<const BitField> bitFields);

    Context& context_;
    StringTableWriter& text_;
    std::vector<reflection::Type> types_;
    std::vector<TypeKey> keys_;  // Parallel to types_
    std::vector<reflection::Member> members_;
    IndexSet index_;
};

}  // namespace shadercook
