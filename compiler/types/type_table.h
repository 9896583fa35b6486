// Interns a job's array, struct, pointer and extended types. All translation units of a stage share the table.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/arena.h"
#include "base/name_table.h"
#include "base/source_location.h"
#include "shadercook/options.h"
#include "support/index_set.h"
#include "types/extended_types.h"
#include "types/qualifiers.h"
#include "types/type.h"

namespace shadercook {

struct Expr;
namespace hlsl {
struct RecordDecl;
}

enum class LayoutRule : uint8_t {
    None,
    Std140,
    Std430,
    Scalar,
    RelaxedStd140,  // DXC's defaults: a vector needs only its component's alignment, unless it would straddle 16 bytes.
    RelaxedStd430,
    DxConstant,    // Direct3D's cbuffer packing
    DxStructured,  // As in C: Scalar, but a struct's size is a multiple of its alignment
};

enum class ArraySize : uint8_t {
    Fixed,
    Specialized,  // `length` is the default value of `specLength`.
    Implicit,     // Declared with []. Linking makes it Fixed or Runtime.
    Runtime,
};

struct ArrayInfo {
    Type element;
    uint32_t length = 0;
    ArraySize size = ArraySize::Fixed;
    uint32_t stride = 0;  // Set in laid-out types
    const Expr* specLength = nullptr;

    bool isSized() const { return size <= ArraySize::Specialized; }
    bool operator==(const ArrayInfo&) const = default;
};

struct Member {
    Name name = Name::None;
    Type type;
    SourceLoc loc = SourceLoc::None;
    Qualifiers qualifiers;
    uint32_t matrixStride = 0;  // Set in laid-out types, as are the offset and the majorness
    Type declaredType;          // In laid-out types: the source type, for instance bool where `type` is uint
};

// A named HLSL bit field.
struct BitField {
    Name name = Name::None;
    uint32_t memberIndex = 0;  // Of the integer member that stores it
    uint32_t bitOffset = 0;
    uint32_t bitWidth = 0;

    bool operator==(const BitField&) const = default;
};

struct StructInfo {
    Name name = Name::None;
    SourceLoc loc = SourceLoc::None;
    std::span<Member> members;
    bool isBlock = false;
    bool isStorageBlock = false;           // Emitted as BufferBlock before SPIR-V 1.3
    LayoutRule layout = LayoutRule::None;  // A block's layout. A nested struct inherits that of its block.
    bool isLaidOut = false;
    bool mayOverlap = false;  // Some member starts before the end of an earlier one.
    uint32_t size = 0;        // These two are set in laid-out types.
    uint32_t alignment = 0;
    uint32_t referenceAlignment = 0;  // buffer_reference_align
    const Annotation* decorations = nullptr;
    std::span<const BitField> bitFields{};     // In order of member index, then of bit offset
    hlsl::RecordDecl* frontEndData = nullptr;  // Methods, bases, template arguments. Nothing after parsing reads it.
};

// PhysicalStorageBuffer pointers are first-class values. In the tree, the other storage classes are HLSL buffers stored
// in locals, structs and parameters, which the optimizer eliminates.
struct PointerInfo {
    Type pointee;
    spv::StorageClass storage = spv::StorageClassFunction;

    bool operator==(const PointerInfo&) const = default;
};

// What a type contains, at any depth but not through pointers.
enum class TypeProperty : uint8_t {
    Bool,
    Integer,
    Bits8,
    Bits16,
    Bits64,
    Matrix,
    Opaque,
    Pointer,
    LogicalPointer,  // Not a physical address
    Array,
    Struct,
    Unsized,
    Specialized,
    Extended,
    Unstorable,  // Not allowed in buffers or workgroup memory
    StorageFloat,
};
using TypeProperties = Flags<TypeProperty, uint16_t>;

class TypeTable {
public:
    TypeTable(Arena& arena, const NameTable& names) : arena_(arena), names_(names) {}
    void reset();

    Type getArray(const ArrayInfo& info);
    Type getArray(Type element, uint32_t length) { return getArray({element, length}); }
    Type getPointer(Type pointee, spv::StorageClass storage);
    // Always creates a new type. setMembers() may complete it later, before its first use by value.
    Type addStruct(const StructInfo& info);
    // Returns the struct that an earlier unit declared with the same name and members, or else a new one.
    Type addOrShareStruct(const StructInfo& info);
    // The same for an enum, by its name and underlying type.
    Type addOrShareEnum(Name name, Scalar underlying);
    void startUnit() {
        firstStructOfUnit_ = structs_.size();
        ++unitCount_;
    }
    // The interned two-member struct that instructions such as OpIAddCarry return.
    Type getPairStruct(Type first, Type second);
    Type getExtended(const ExtendedInfo& info);

    uint32_t getArrayCount() const { return static_cast<uint32_t>(arrays_.size()); }
    ArrayInfo getArrayInfo(Type type) const { return arrays_[type.getPayload()]; }
    PointerInfo getPointerInfo(Type type) const { return pointers_[type.getPayload()]; }
    ExtendedInfo getExtendedInfo(Type type) const;
    // One type for each shape.
    std::span<const ExtendedInfo> getExtendedShapes() const { return extendedShapes_; }
    bool hasExtendedComponents(Type type) const { return type.isExtended() && getExtendedInfo(type).hasComponents(); }
    const StructInfo& getStructInfo(Type type) const { return *structs_[type.getPayload()].info; }
    StructInfo& getMutableStruct(Type type);
    void setMembers(Type type, std::span<Member> members);
    std::span<const Member> getMembers(Type type) const { return getStructInfo(type).members; }
    // Returns the member's index, or kUnset, in amortized constant time.
    uint32_t findMember(Type type, Name name);
    // The block, if `type` is one or an array of them; otherwise null.
    const StructInfo* getBlockInfo(Type type) const {
        type = stripArrays(type);
        return type.isStruct() && getStructInfo(type).isBlock ? &getStructInfo(type) : nullptr;
    }

    // The direct elements of a composite: components, columns, array elements or members. The count is UINT32_MAX for
    // an extended type of unknown length.
    uint32_t getElementCount(Type type) const;
    Type getElementType(Type type, uint32_t index = 0) const;
    Type stripArrays(Type type) const;
    bool isUnsized(Type type) const { return type.isArray() && !getArrayInfo(type).isSized(); }
    // Returns `arrays` with its innermost element type replaced.
    Type replaceElement(Type arrays, Type element);
    TypeProperties getProperties(Type type) const;
    // Whether it contains images, samplers or logical pointers, which SPIR-V forbids in function variables and phis.
    bool containsHandles(Type type) const;
    // Whether a declaration has RelaxedPrecision, by its qualifiers or by a min-precision type.
    bool isRelaxedPrecision(QualifierFlags qualifiers, Type declared) const;
    // The number of scalars and handles after flattening; saturates.
    uint32_t getScalarCount(Type type) const;

    // The SPIR-V type outside buffers: getCanonicalNumeric() applied recursively. A block keeps its layout rule, and a
    // pointer its pointee. An array or struct is returned unchanged if all its elements are canonical.
    Type getCanonicalType(Type type);
    // The explicitly laid out type: canonical, with offsets, strides and majorness, and with uint for bool. Pointees
    // are unchanged. A block uses its own rule, and an array of blocks has no stride.
    Type applyLayout(Type type, LayoutRule rule, bool rowMajor = false);

    // Calls `visit(declared, applyLayout)` with the two StructInfos of each struct that has been laid out.
    void forEachLaidOutStruct(auto visit) const {
        // By index, because `visit` may lay out more.
        for (size_t i = 0; i < laidOutStructs_.size(); ++i)
            visit(getStructInfo(laidOutStructs_[i].original), getStructInfo(laidOutStructs_[i].result));
    }

    // Whether two canonical or laid-out types logically match, as OpCopyLogical requires.
    bool differOnlyInLayout(Type a, Type b) const;

    // The spelling in `language`, for diagnostics.
    std::string getName(Type type, Language language) const;

private:
    struct StructEntry {
        StructInfo* info;
        uint32_t depth = 1;
        uint32_t treeSize = 1;
        mutable TypeProperties properties{};  // Computed on first use
        mutable uint32_t scalarCount = 0;
        Type canonical{};
        bool hasMemberIndex = false;  // Its members are in wideMemberIndex_.
    };
    struct EnumEntry {
        Name name;
        Scalar underlying;
        uint32_t lastUnit;         // In the first entry of a chain: the last unit that declared one
        uint32_t next = kUnset;    // The chain of enums with the same name and underlying type
        uint32_t cursor = kUnset;  // In the first entry: the one that `lastUnit` declared last
    };
    struct LaidOutStruct {
        Type original;
        LayoutRule rule;
        bool rowMajor;
        Type result;
    };

    // The depth of a type that contains `element`. Traversals of types recurse, so the depth is limited at creation.
    uint32_t getEnclosingDepth(Type element, SourceLoc loc) const;
    // The number of nodes that a traversal may visit. An array counts as one element, unless its elements are empty.
    uint64_t getTreeSize(Type type) const;
    const StructEntry& getStructSummary(Type type) const;
    Type applyStructLayout(Type type, LayoutRule rule, bool rowMajor);

    Arena& arena_;
    const NameTable& names_;
    std::vector<ArrayInfo> arrays_;
    std::vector<uint32_t> arrayDepths_;
    std::vector<PointerInfo> pointers_;
    std::vector<StructEntry> structs_;
    size_t firstStructOfUnit_ = 0;
    std::vector<EnumEntry> enums_;
    uint32_t unitCount_ = 0;
    std::vector<Type> pairs_;
    std::vector<ExtendedInfo> extendedShapes_;  // The first type of each shape
    // For each shape, its types with other components. Type::withScalar() makes one without the table's knowledge, so
    // getExtendedInfo() adds those that are missing.
    mutable std::vector<List<ExtendedInfo>> extendedVariants_;
    std::vector<LaidOutStruct> laidOutStructs_;
    IndexSet extendedIndex_;
    IndexSet arrayIndex_, pointerIndex_, laidOutIndex_, structIndex_, wideMemberIndex_, enumIndex_;
};

}  // namespace shadercook
