// The types of the constants in a generated header.
#pragma once

#include "shadercook/reflection.h"

namespace shadercook::host {

using shadercook::DescriptorType;
using shadercook::ScalarType;
using shadercook::Stage;

struct Entry {
    const char* name = "";
    Stage stage = Stage::Vertex;
};

struct Binding {
    uint32_t set = 0;
    uint32_t binding = 0;
    DescriptorType type = DescriptorType::Sampler;  // Of the binding, which a texture and a sampler may share
    uint32_t count = 0;                             // 0 for an unbounded array
    bool isCountSpecialized = false;                // If so, `count` is for the default specialization.
};

// A vertex input or a fragment output.
struct Attribute {
    uint32_t location = 0;
    ScalarType scalar = ScalarType::Bool32;
    uint32_t components = 0;  // Of each vector
    uint32_t locationCount = 0;
    uint32_t firstComponent = 0;
    uint32_t blendIndex = 0;

    // The VkFormat that matches one vector without conversion.
    constexpr uint32_t format() const {
        // In the order of ScalarType, for one to four components.
        constexpr uint8_t kFormats[][4] = {{98, 101, 104, 107}, {14, 21, 28, 42},     {13, 20, 27, 41},
                                           {75, 82, 89, 96},    {74, 81, 88, 95},     {99, 102, 105, 108},
                                           {98, 101, 104, 107}, {111, 114, 117, 120}, {110, 113, 116, 119},
                                           {76, 83, 90, 97},    {100, 103, 106, 109}, {112, 115, 118, 121}};
        return components == 0 ? 0 : kFormats[static_cast<size_t>(scalar)][components - 1];
    }
};

template <class T> struct Constant {
    using Value = T;

    uint32_t id = 0;
    T defaultValue{};
};

// A member of OpenGL's default uniform block.
struct Uniform {
    uint32_t location = 0;
};

struct Workgroup {
    uint32_t x = 0, y = 0, z = 0;
    // The ids of the specialization constants that set each dimension
    uint32_t idOfX = reflection::kNone, idOfY = reflection::kNone, idOfZ = reflection::kNone;
};

// The byte range of a push-constant block, from its lowest member offset.
struct PushRange {
    uint32_t offset = 0;
    uint32_t size = 0;
};

// The same values, computed from reflection.

inline Attribute attributeOf(const reflection::Interface& declared, const reflection::Variable& variable) {
    const reflection::Type* type = &declared.types[variable.type];
    while (type->kind == reflection::TypeKind::Array) type = &declared.types[type->first];
    return {variable.slot, type->scalar, type->rows, variable.count, variable.component, variable.blendIndex};
}

inline PushRange getPushRange(const reflection::Interface& declared, const reflection::Variable& block) {
    const reflection::Type& type = declared.types[block.type];
    uint32_t first = type.size;
    for (const reflection::Member& member : declared.membersOf(type)) {
        if (member.offset < first) first = member.offset;
    }
    // Vulkan requires the offset and the size to be multiples of 4.
    return {first / 4 * 4, (type.size + 3) / 4 * 4 - first / 4 * 4};
}

}  // namespace shadercook::host
