// Writes one C++ struct for each distinct memory layout of a block or struct, however many shaders declare it.
//
// A struct's name ends in a hash of its layout, so that it is the same in every header.
#pragma once

#include <deque>

#include "cook/header/identifiers.h"
#include "cook/header/type_hashes.h"

namespace shadercook::header {

struct StructLayout {
    std::string_view sourceName;
    uint64_t hash = 0;
    std::string identifier;  // In namespace shadercook::layouts
    uint32_t size = 0;
    uint32_t alignment = 1;
    std::vector<const StructLayout*> nested;  // The struct types of its members
};

class StructWriter {
public:
    StructWriter(IdentifierAllocator& identifiers, std::string& out) : identifiers_(identifiers), out_(out) {}

    // Type indices refer to `declared` until the next call.
    void setInterface(const reflection::Interface& declared);
    // Returns the layout of the struct `type`, padded or truncated to `size` bytes. Writes its definition, after those
    // of its nested structs, unless it has been written.
    const StructLayout& defineStruct(uint32_t type, uint32_t size);
    // Closes the namespace, if a definition opened it.
    void closeNamespace();

private:
    // A member's type in C++.
    struct CppType {
        std::string name;
        std::string extents;  // Such as "[4][2]"
        uint32_t size = 0;
        uint32_t alignment = 1;
        const StructLayout* layout = nullptr;
    };

    struct Field {
        const reflection::Member* member;
        CppType cppType;
        bool isRuntimeArray;
        Span<reflection::Member> bitFields;  // If there are any, they are declared instead of the member.
    };

    // `availableBytes` is the distance to the next member, which Direct3D packing may put in this type's tail padding.
    CppType translateType(uint32_t type, uint32_t availableBytes);
    CppType translateArray(const reflection::Type& array, uint32_t availableBytes);
    std::vector<Field> collectFields(const reflection::Type& type, uint32_t size);
    void writeBitFields(const Field& field, const std::string* identifiers);
    void writeStruct(const StructLayout& layout, std::span<const Field> fields, bool isPacked);

    IdentifierAllocator& identifiers_;
    std::string& out_;
    bool isInNamespace_ = false;
    const reflection::Interface* declared_ = nullptr;
    TypeHashes hashes_;
    bool hashesAreComputed_ = false;
    std::deque<StructLayout> structLayouts_;
    IndexSet index_;
};

}  // namespace shadercook::header
