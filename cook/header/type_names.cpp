#include "cook/header/type_names.h"

#include "support/text.h"

namespace shadercook {

ScalarName getNames(ScalarType scalar) {
    static constexpr ScalarName kNames[] = {
        {"Bool32", "host::Bool32", "bool"},
        {"I8", "std::int8_t", "int8_t"},
        {"U8", "std::uint8_t", "uint8_t"},
        {"I16", "std::int16_t", "int16_t"},
        {"U16", "std::uint16_t", "uint16_t"},
        {"I32", "std::int32_t", "int"},
        {"U32", "std::uint32_t", "uint"},
        {"I64", "std::int64_t", "int64_t"},
        {"U64", "std::uint64_t", "uint64_t"},
        {"F16", "host::Half", "half"},
        {"F32", "float", "float"},
        {"F64", "double", "double"},
    };
    return kNames[static_cast<size_t>(scalar)];
}

DescriptorName getNames(DescriptorType descriptor) {
    static constexpr DescriptorName kNames[] = {
        {"Sampler", "sampler"},
        {"CombinedImageSampler", "combined image sampler"},
        {"SampledImage", "sampled image"},
        {"StorageImage", "storage image"},
        {"UniformTexelBuffer", "uniform texel buffer"},
        {"StorageTexelBuffer", "storage texel buffer"},
        {"UniformBuffer", "uniform buffer"},
        {"StorageBuffer", "storage buffer"},
    };
    if (descriptor == DescriptorType::InputAttachment) return {"InputAttachment", "input attachment"};
    if (descriptor == DescriptorType::AccelerationStructure) return {"AccelerationStructure", "acceleration structure"};
    if (descriptor == DescriptorType::Tensor) return {"Tensor", "tensor"};
    return kNames[static_cast<size_t>(descriptor)];
}

std::string_view getEnumeratorName(Stage stage) {
    static constexpr std::string_view kNames[] = {
        "Vertex",        "TessControl",  "TessEvaluation", "Geometry",   "Fragment", "Compute",  "Task",   "Mesh",
        "RayGeneration", "Intersection", "AnyHit",         "ClosestHit", "Miss",     "Callable", "Library"};
    return kNames[static_cast<size_t>(stage)];
}

std::string formatTypeName(const reflection::Interface& declared, uint32_t type) {
    using Kind = reflection::TypeKind;
    std::string lengths;
    const reflection::Type* element = &declared.types[type];
    for (; element->kind == Kind::Array; element = &declared.types[element->first]) {
        lengths += element->count == 0 ? "[]" : formatText("[{}]", element->count);
    }
    std::string name;
    switch (element->kind) {
    case Kind::Struct: name = declared.text(element->name); break;
    case Kind::Pointer: name = "pointer"; break;
    case Kind::Image: name = "image"; break;
    case Kind::Other: name = "other"; break;
    case Kind::Sampler: name = "sampler"; break;
    case Kind::AccelerationStructure: name = "acceleration structure"; break;
    default:
        name = getNames(element->scalar).shaderType;
        if (element->columns > 1) appendText(name, "{}x", element->columns);
        if (element->rows > 1) appendText(name, "{}", element->rows);
    }
    return name + lengths;
}

}  // namespace shadercook
