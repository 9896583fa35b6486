// Writes module-level declarations: types, constants and globals, with their names and decorations. Each is written on
// first use of its id.
#pragma once

#include "ir/memory_access.h"
#include "spirv/module_metadata.h"
#include "spirv/requirements.h"
#include "spirv/section.h"

namespace shadercook::spirv {

// In the order of a module's layout.
enum class SectionKind : uint8_t {
    Capabilities,
    Imports,
    Entries,
    Modes,
    Sources,
    Names,
    Decorations,
    Globals,
    Code,
    Count
};

enum class ExtendedSet : uint8_t { GlslStd, DebugPrintf, DebugInfo, Count };

// Whether RelaxedPrecision applies to it.
inline bool takesPrecision(Type type) {
    return type.isImage() || (type.isNumeric() && !type.hasBoolComponents() && getBitWidth(type.getScalar()) == 32);
}

class Declarations {
public:
    void reset(const ir::Module& module);

    Section& operator[](SectionKind part) { return sections_[static_cast<size_t>(part)]; }
    Requirements& getRequirements() { return requirements_; }
    Id allocateId() { return nextId_++; }
    Id allocateIds(uint32_t count) { return std::exchange(nextId_, nextId_ + count); }
    Id getIdBound() const { return nextId_; }
    bool isSpirvAtLeast(uint8_t minorVersion) const { return options_->target.spirvMinor >= minorVersion; }
    bool usesMemoryModel() const { return usesMemoryModel_; }
    bool usesAddresses() const { return usesAddresses_; }  // In what has been written

    // types.cpp
    Id getTypeId(Type type) {
        const Id existing = type.isNumeric() ? numericIds_[getNumericSlot(type)] : 0;
        return existing != 0 ? existing : findOrDeclareType(type);
    }
    Id getPointerTypeId(Type pointee, spv::StorageClass storage) {
        return getTypeId(types_->getPointer(pointee, storage));
    }
    Id getFunctionTypeId(std::span<const Id> resultAndParameters);

    // declarations.cpp
    Id getValueId(ir::Value value);  // Anything but an instruction or a local
    Id getConstantId(ConstId constant);
    Id getUintId(uint32_t number) { return getConstantId(constants_->getSplat(kUint, number)); }
    Id getGlobalId(uint32_t index);  // Without marking it as used
    Id getSpecConstantId(uint32_t index);
    Id getImportId(ExtendedSet set);
    Id addString(std::string_view text);
    std::span<const uint32_t> getDeclaredGlobals() const { return declaredGlobals_; }

    // inline_spirv.cpp
    Id getImportId(Name set);
    void addInlineMode(Id function, const Annotation& mode);

    // descriptor_heaps.cpp
    Id getUntypedPointerTypeId(spv::StorageClass storage);
    Id getHeapArrayTypeId(uint32_t index);  // Of a global

    // decorations.cpp
    void addName(Id id, Name name);
    void decorate(Id id, spv::Decoration decoration) {
        (*this)[SectionKind::Decorations].add(spv::OpDecorate, {id, toWord(decoration)});
    }
    void decorate(Id id, spv::Decoration decoration, uint32_t operand);
    void decorateOnce(Id id, spv::Decoration decoration);
    void decorateFunction(Id id, const Function& source);
    // Of any variable or parameter.
    void decorateVariable(Id id, const Variable* source, Type type, bool isPointer);
    // These two add the coherence and volatility that only some accesses state.
    void addGlobalQualifiers(uint32_t index, QualifierFlags qualifiers);
    void addBlockQualifiers(Type block, QualifierFlags qualifiers);

    // Decoration word offsets are relative to their section until the module is assembled.
    ModuleMetadata& getMetadata() { return metadata_; }

    template <class Enum> static constexpr uint32_t toWord(Enum enumerant) { return static_cast<uint32_t>(enumerant); }

private:
    // A decoration target: an id, or a member of a struct.
    struct Target {
        Id id;
        uint32_t member = kUnset;
    };
    struct StructState {
        Id id = 0;
        bool isDecoratedAsBlock = false;
        QualifierFlags addedQualifiers;
    };
    struct MemberLocation {
        Type block;
        uint32_t wordIndex;
    };
    struct TypeAndId {
        Type type;
        Id id;
    };

    static size_t getNumericSlot(Type type) {
        return (static_cast<size_t>(type.getScalar()) * 4 + type.getRowCount() - 1) * 4 + type.getColumnCount() - 1;
    }
    template <class T> static T& getOrGrow(std::vector<T>& items, size_t index) {
        if (index >= items.size()) items.resize(index + 32);
        return items[index];
    }

    Id findOrDeclareType(Type type);
    Id addType(spv::Op op, Words operands);
    Id declareNumeric(Type type);
    Id declareOpaque(Type type);
    Id declareExtended(const ExtendedInfo& info);
    Id getExpressionId(const Expr* constant);
    // Deduplicates a type instruction that several Types may produce.
    Id internType(Opcode op, std::span<const Id> operands);
    Id declareArray(Type type);
    Id declareStruct(Type type);
    Id declarePointer(Type type);
    void definePointer(Id id, PointerInfo info);
    Id getArrayLengthId(const ArrayInfo& info);
    spv::StorageClass getSpirvStorageClass(spv::StorageClass storage);

    void addScalar(ConstId constant, Id typeId, Id id, bool isSpecializable);
    Id getUndefId(Type type);
    void declareSpec(uint32_t index);
    void markUsed(const Variable* variable);

    void decorateTarget(Target target, spv::Decoration decoration, uint32_t operand = kUnset);
    void decorateBlock(Type block, spv::StorageClass storage);
    void decorateMembers(Type type, Id id);
    void decorateGlobal(Id id, const ir::Global& global);
    bool isFragmentInput(const ir::Global& global) const;
    void decorateMissingQualifiers(Target target, QualifierFlags present, QualifierFlags required);
    void decorateInterface(Target target, const Qualifiers& qualifiers);
    void decorateMemory(Target target, QualifierFlags flags);
    void recordDecorationWord(const Variable* variable, DecorationWordKind kind);
    void decorateInline(Target target, const Annotation* decoration);
    void addAnnotation(SectionKind part, spv::Op op, Words target, const Annotation& annotation);
    Id getHeapId(uint32_t index);  // The heap variable that the global array `index` views

    const ir::Module* module_ = nullptr;
    Context* context_ = nullptr;
    TypeTable* types_ = nullptr;
    ConstantPool* constants_ = nullptr;
    const Options* options_ = nullptr;
    bool usesMemoryModel_ = false;
    bool usesAddresses_ = false;
    bool usesStorageBufferClass_ = false;

    std::array<Section, static_cast<size_t>(SectionKind::Count)> sections_;
    Requirements requirements_;
    ModuleMetadata metadata_;
    Id nextId_ = 1;

    std::array<Id, std::size(kScalars) * 16> numericIds_{};
    std::array<Id, static_cast<size_t>(ExtendedSet::Count)> importIds_{};
    std::vector<Id> arrayIds_, pointerIds_, constantIds_, globalIds_, specIds_;
    std::array<Id, 2> heapIds_{};  // Of resources, and of samplers
    std::vector<Id> heapArrayIds_;
    std::vector<std::pair<Name, Id>> otherImports_;
    std::vector<QualifierFlags> addedGlobalQualifiers_;
    std::vector<StructState> structs_;
    std::vector<TypeAndId> otherTypes_, undefineds_, specializedArrays_, forwardPointers_;
    std::vector<MemberLocation> memberLocations_;
    std::vector<std::pair<Id, spv::Decoration>> onceDecorations_;
    std::vector<uint32_t> declaredGlobals_;
    std::vector<Id> stack_;  // Operands of the declarations in progress
    IndexSet uniqueTypes_;   // Indexes word offsets in the Globals section.
    uint32_t openStructs_ = 0;
};

}  // namespace shadercook::spirv
