// Reflection data: a shader's interface as flat records of 32-bit words, read in place.
//
// The compiler writes these words, archives store them, and the header generator and games read them. So this header is
// C++17, and its records are part of the archive format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "shadercook/stage.h"

namespace shadercook {

template <class T> class Span {
public:
    constexpr Span() = default;
    constexpr Span(const T* items, size_t size) : items_(items), size_(size) {}

    constexpr const T* data() const { return items_; }
    constexpr size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr const T* begin() const { return items_; }
    constexpr const T* end() const { return items_ + size_; }
    constexpr const T& operator[](size_t index) const { return items_[index]; }
    constexpr Span subspan(size_t first, size_t count) const { return {items_ + first, count}; }

private:
    const T* items_ = nullptr;
    size_t size_ = 0;
};

// The values are those of VkDescriptorType.
enum class DescriptorType : uint32_t {
    Sampler,
    CombinedImageSampler,
    SampledImage,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    UniformBuffer,
    StorageBuffer,
    InputAttachment = 10,
    AccelerationStructure = 1000150000,
    Tensor = 1000460000,
};

enum class ScalarType : uint8_t { Bool32, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64 };

constexpr uint32_t sizeOf(ScalarType scalar) {
    constexpr uint8_t kSizes[] = {4, 1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8};
    return kSizes[static_cast<size_t>(scalar)];
}

namespace reflection {

inline constexpr uint32_t kNone = UINT32_MAX;

// The byte offset of a null-terminated string in the string table that follows the records. 0 is the empty string.
enum class Text : uint32_t {};

enum class TypeKind : uint8_t { Numeric, Array, Struct, Pointer, Image, Sampler, AccelerationStructure, Other };

// A type follows its element and member types. Only a pointer may be a forward reference.
struct Type {
    enum Flag : uint8_t {
        RowMajor = 1,
        SpecializedLength = 2,
        Arrayed = 4,
        Multisampled = 8,
        Shadow = 16,
        BitFields = 32,  // An integer that stores HLSL bit fields. Its members are the named ones, lowest bits first.
    };

    TypeKind kind = TypeKind::Numeric;
    ScalarType scalar = ScalarType::Bool32;  // The component type, or an image's texel type
    uint8_t rows = 0;                        // In SPIR-V's terms: a vector is one column.
    uint8_t columns = 0;
    uint8_t flags = 0;
    uint8_t dimension = 0;  // An image's SPIR-V Dim
    uint16_t format = 0;    // An image's SPIR-V Image Format
    Text name{};            // A struct's name
    uint32_t first = 0;     // The element or pointee type's index, or a struct's first member
    uint32_t count = 0;     // Elements (0 for a runtime array) or members
    uint32_t stride = 0;    // The array or matrix stride in bytes
    uint32_t size = 0;      // In bytes, excluding any runtime array
};

struct Member {
    Text name{};
    uint32_t type = 0;
    uint32_t offset = 0;  // In bytes, or in locations for an input or output

    // For a member of a type with Type::BitFields, whose `offset` packs these two.
    constexpr uint32_t getBitOffset() const { return offset & 0xFFFF; }
    constexpr uint32_t getBitWidth() const { return offset >> 16; }
};

enum class VariableKind : uint8_t {
    Descriptor,
    PushConstants,
    ShaderRecord,
    Input,
    Output,
    SpecializationConstant,
    Uniform,  // In OpenGL's default uniform block
};

struct Variable {
    enum Flag : uint8_t {
        ReadOnly = 1,
        WriteOnly = 2,
        PerPatch = 4,
        PerPrimitive = 8,
        Block = 16,
        SpecializedCount = 32,  // A descriptor array sized by specialization constants. `count` is its default size.
    };

    VariableKind kind = VariableKind::Descriptor;
    uint8_t flags = 0;
    uint8_t component = 0;
    uint8_t blendIndex = 0;
    Text name{};        // The block name, if there is no instance name
    Text semantic{};    // HLSL only
    uint32_t type = 0;  // Excludes descriptor arrays and per-vertex arrays
    DescriptorType descriptor = DescriptorType::Sampler;
    uint32_t set = 0;
    uint32_t slot = 0;   // The binding, location or constant id
    uint32_t count = 0;  // Descriptors (0 if unbounded) or locations
    uint32_t inputAttachment = 0;
    uint32_t defaultLow = 0;  // The bits of a specialization constant's default
    uint32_t defaultHigh = 0;

    // With SpecializedCount, the size grows by getCountScale() for each increment of the specialization constant with
    // this id. The id is kNone if the size is not a linear function of one 32-bit integer constant.
    constexpr uint32_t getCountConstantId() const { return defaultLow; }
    constexpr int32_t getCountScale() const { return static_cast<int32_t>(defaultHigh); }
};

struct EntryPoint {
    enum Flag : uint16_t { Hlsl = 1, OpenGl = 2 };

    Text name{};
    Stage stage = Stage::Vertex;
    uint8_t unused = 0;
    uint16_t flags = 0;
    uint32_t workgroupSize[3] = {};                    // Zeros in a stage without workgroups
    uint32_t workgroupIds[3] = {kNone, kNone, kNone};  // Specialization constant ids
};

inline const char* getText(Span<uint32_t> text, Text offset) {
    return reinterpret_cast<const char*>(text.data()) + static_cast<size_t>(offset);
}

// Reads consecutive arrays of records from a sequence of words.
class WordReader {
public:
    explicit WordReader(const uint32_t* words) : next_(words) {}

    template <class T> Span<T> take(size_t count) {
        static_assert(sizeof(T) % sizeof(uint32_t) == 0 && alignof(T) == alignof(uint32_t));
        const Span<T> items(reinterpret_cast<const T*>(next_), count);
        next_ += count * (sizeof(T) / sizeof(uint32_t));
        return items;
    }

private:
    const uint32_t* next_;
};

// The declarations of one variant. They do not depend on the config or on function bodies.
class Interface {
public:
    // The header. The arrays follow it in this order.
    struct Counts {
        uint32_t entryPoints = 0, variables = 0, types = 0, members = 0, textWords = 0;
    };

    Interface() = default;
    explicit Interface(const uint32_t* words) : start_(words) {
        WordReader reader(words);
        const Counts counts = reader.take<Counts>(1)[0];
        entryPoints = reader.take<EntryPoint>(counts.entryPoints);
        variables = reader.take<Variable>(counts.variables);
        types = reader.take<Type>(counts.types);
        members = reader.take<Member>(counts.members);
        text_ = reader.take<uint32_t>(counts.textWords);
    }

    const char* text(Text offset) const { return getText(text_, offset); }
    Span<Member> membersOf(const Type& type) const { return members.subspan(type.first, type.count); }
    Span<uint32_t> textWords() const { return text_; }
    Span<uint32_t> words() const { return {start_, static_cast<size_t>(text_.end() - start_)}; }

    Span<EntryPoint> entryPoints;
    Span<Variable> variables;  // In order of declaration, without built-ins
    Span<Type> types;
    Span<Member> members;

private:
    const uint32_t* start_ = nullptr;
    Span<uint32_t> text_;
};

struct VariableNote {
    enum Flag : uint32_t { Used = 1, Automatic = 2 };  // Automatic: the compiler assigned its binding or location.

    uint32_t flags = 0;
    Text file{};  // Relative to Options::baseDir if it is below that directory
    uint32_t line = 0;
    uint32_t column = 0;
};

// The position of a DescriptorSet, Binding or Location operand that was assigned automatically, and may be patched.
struct Relocation {
    uint32_t variable = 0;
    uint32_t index = 0;  // A word index in the module
};

// Per-compilation data beside the Interface, with which a cook checks pipelines and reassigns bindings and locations.
class CompilationMetadata {
public:
    struct Counts {
        uint32_t relocations = 0, textWords = 0;
    };

    CompilationMetadata() = default;
    // The metadata follows the interface in Reflection::words.
    explicit CompilationMetadata(const Interface& shaderInterface) {
        WordReader reader(shaderInterface.words().end());
        const Counts counts = reader.take<Counts>(1)[0];
        variables = reader.take<VariableNote>(shaderInterface.variables.size());
        relocations = reader.take<Relocation>(counts.relocations);
        text_ = reader.take<uint32_t>(counts.textWords);
    }

    const char* text(Text offset) const { return getText(text_, offset); }
    Span<uint32_t> textWords() const { return text_; }

    Span<VariableNote> variables;  // Parallel to Interface::variables
    Span<Relocation> relocations;

private:
    Span<uint32_t> text_;
};

}  // namespace reflection

// The words contain no pointers, so they can be stored and compared as bytes. Empty unless Options::wantReflection is
// set.
struct Reflection {
    std::vector<uint32_t> words;

    reflection::Interface declarations() const { return reflection::Interface(words.data()); }
    reflection::CompilationMetadata notes() const { return reflection::CompilationMetadata(declarations()); }
};

}  // namespace shadercook
