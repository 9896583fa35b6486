#include "hlsl/keywords.h"

#include <algorithm>
#include <charconv>

namespace shadercook::hlsl {

namespace {

constexpr IdentifierInfo makeKeyword(Keyword value) {
    return {IdentifierKind::Keyword, {}, static_cast<uint32_t>(value)};
}
constexpr IdentifierInfo makeModifier(Modifiers value) { return {IdentifierKind::Modifier, value}; }
constexpr IdentifierInfo makeQualifier(Qualifier value) {
    return {IdentifierKind::Qualifier, {}, static_cast<uint32_t>(value)};
}
constexpr IdentifierInfo makeType(Type value) { return {IdentifierKind::Type, {}, 0, value}; }
constexpr IdentifierInfo makeConstant(uint32_t value) { return {IdentifierKind::Constant, {}, value}; }
constexpr IdentifierInfo makeObject(RecordKind value, Modifiers implied = {}) {
    return {IdentifierKind::Object, implied, static_cast<uint32_t>(value)};
}
constexpr IdentifierInfo makeImage(spv::Dim dim, ImageUse use, bool arrayed = false, bool multisampled = false) {
    const ImageInfo info{Scalar::F32, dim, use, arrayed, multisampled, false, spv::ImageFormatUnknown, 4};
    return {IdentifierKind::Image, {}, 0, Type::makeImage(info)};
}

struct PredefinedIdentifier {
    std::string_view name;
    IdentifierInfo info;
};

// clang-format off
constexpr PredefinedIdentifier kPredefinedIdentifiers[] = {
    {"struct", makeKeyword(Keyword::Struct)}, {"class", makeKeyword(Keyword::Struct)}, {"interface", makeKeyword(Keyword::Struct)},
    {"enum", makeKeyword(Keyword::Enum)}, {"typename", makeKeyword(Keyword::Typename)},
    {"decltype", makeKeyword(Keyword::Decltype)}, {"__decltype", makeKeyword(Keyword::Decltype)},
    {"namespace", makeKeyword(Keyword::Namespace)}, {"using", makeKeyword(Keyword::Using)},
    {"template", makeKeyword(Keyword::Template)}, {"operator", makeKeyword(Keyword::Operator)},
    {"cbuffer", makeKeyword(Keyword::CBuffer)}, {"tbuffer", makeKeyword(Keyword::TBuffer)},
    {"static_assert", makeKeyword(Keyword::StaticAssert)}, {"_Static_assert", makeKeyword(Keyword::StaticAssert)},
    {"technique", makeKeyword(Keyword::Technique)}, {"technique10", makeKeyword(Keyword::Technique)},
    {"technique11", makeKeyword(Keyword::Technique)}, {"Technique", makeKeyword(Keyword::Technique)},
    {"GlobalRootSignature", makeKeyword(Keyword::Subobject)}, {"LocalRootSignature", makeKeyword(Keyword::Subobject)},
    {"TriangleHitGroup", makeKeyword(Keyword::Subobject)}, {"ProceduralPrimitiveHitGroup", makeKeyword(Keyword::Subobject)},
    {"RaytracingShaderConfig", makeKeyword(Keyword::Subobject)}, {"RaytracingPipelineConfig", makeKeyword(Keyword::Subobject)},
    {"RaytracingPipelineConfig1", makeKeyword(Keyword::Subobject)}, {"StateObjectConfig", makeKeyword(Keyword::Subobject)},
    {"SubobjectToExportsAssociation", makeKeyword(Keyword::Subobject)},
    {"BlendState", makeKeyword(Keyword::Subobject)}, {"DepthStencilState", makeKeyword(Keyword::Subobject)},
    {"RasterizerState", makeKeyword(Keyword::Subobject)}, {"RenderTargetView", makeKeyword(Keyword::Subobject)},
    {"DepthStencilView", makeKeyword(Keyword::Subobject)},
    {"public", makeKeyword(Keyword::Access)}, {"private", makeKeyword(Keyword::Access)},
    {"protected", makeKeyword(Keyword::Access)},
    {"register", makeKeyword(Keyword::Register)}, {"packoffset", makeKeyword(Keyword::PackOffset)},
    {"sizeof", makeKeyword(Keyword::Sizeof)}, {"vk", makeKeyword(Keyword::Vk)},
    {"ResourceDescriptorHeap", makeKeyword(Keyword::ResourceHeap)},
    {"SamplerDescriptorHeap", makeKeyword(Keyword::SamplerHeap)},
    {"GetAttributeAtVertex", makeKeyword(Keyword::GetAttributeAtVertex)},
    {"vk::RawBufferLoad", makeKeyword(Keyword::RawBufferLoad)}, {"vk::RawBufferStore", makeKeyword(Keyword::RawBufferStore)},
    {"vk::static_pointer_cast", makeKeyword(Keyword::StaticPointerCast)},
    {"vk::reinterpret_pointer_cast", makeKeyword(Keyword::ReinterpretPointerCast)},
    {"vector", makeKeyword(Keyword::Vector)}, {"matrix", makeKeyword(Keyword::Matrix)},
    {"InputPatch", makeKeyword(Keyword::InputPatch)}, {"OutputPatch", makeKeyword(Keyword::OutputPatch)},
    {"RayQuery", makeKeyword(Keyword::RayQuery)}, {"vk::BufferPointer", makeKeyword(Keyword::BufferPointer)},
    {"vk::SpirvType", makeKeyword(Keyword::SpirvType)}, {"vk::SpirvOpaqueType", makeKeyword(Keyword::SpirvOpaqueType)},
    {"vk::integral_constant", makeKeyword(Keyword::IntegralConstant)}, {"vk::Literal", makeKeyword(Keyword::Literal)},
    {"vk::ext_result_id", makeKeyword(Keyword::ResultId)}, {"vk::ext_execution_mode", makeKeyword(Keyword::ExecutionMode)},
    {"vk::ext_execution_mode_id", makeKeyword(Keyword::ExecutionModeId)},
    {"vk::ext_type", makeKeyword(Keyword::DefinedType)}, {"RayDesc", makeKeyword(Keyword::RayDesc)},
    {"BuiltInTriangleIntersectionAttributes", makeKeyword(Keyword::TriangleAttributes)},

    {"static", makeModifier(Modifier::Static)}, {"const", makeModifier(Modifier::Const)},
    {"uniform", makeModifier(Modifier::Uniform)}, {"groupshared", makeModifier(Modifier::GroupShared)},
    {"in", makeModifier(Modifier::In)}, {"out", makeModifier(Modifier::Out)},
    {"inout", makeModifier({Modifier::In, Modifier::Out})}, {"linear", makeModifier(Modifier::Linear)},
    {"inline", makeModifier(Modifier::Inline)}, {"export", makeModifier(Modifier::Export)},
    {"typedef", makeModifier(Modifier::Typedef)}, {"unsigned", makeModifier(Modifier::Unsigned)},
    {"auto", makeModifier(Modifier::Auto)},
    {"extern", makeModifier(Modifier::Ignored)}, {"shared", makeModifier(Modifier::Ignored)},
    {"volatile", makeQualifier(Qualifier::Volatile)}, {"snorm", makeModifier(Modifier::Ignored)},
    {"unorm", makeModifier(Modifier::Ignored)}, {"center", makeModifier(Modifier::Ignored)},
    {"point", makeModifier(Modifier::Point)}, {"line", makeModifier(Modifier::Line)},
    {"triangle", makeModifier(Modifier::Triangle)}, {"lineadj", makeModifier(Modifier::LineAdj)},
    {"triangleadj", makeModifier(Modifier::TriangleAdj)},
    {"vertices", makeModifier(Modifier::Vertices)}, {"indices", makeModifier(Modifier::Indices)},
    {"primitives", makeModifier(Modifier::Primitives)}, {"payload", makeModifier(Modifier::Payload)},
    {"nointerpolation", makeQualifier(Qualifier::Flat)}, {"noperspective", makeQualifier(Qualifier::NoPerspective)},
    {"centroid", makeQualifier(Qualifier::Centroid)}, {"sample", makeQualifier(Qualifier::Sample)},
    {"precise", makeQualifier(Qualifier::Precise)}, {"globallycoherent", makeQualifier(Qualifier::Coherent)},
    {"reordercoherent", makeQualifier(Qualifier::Coherent)},
    {"row_major", makeQualifier(Qualifier::ColumnMajor)}, {"column_major", makeQualifier(Qualifier::RowMajor)},

    {"void", makeType(kVoid)}, {"string", makeType(Type(TypeKind::String))},
    {"SamplerState", makeType(Type::makeSampler(false))}, {"sampler", makeType(Type::makeSampler(false))},
    {"SamplerComparisonState", makeType(Type::makeSampler(true))},
    {"RaytracingAccelerationStructure", makeType(Type(TypeKind::AccelerationStructure))},
    {"int8_t4_packed", makeType(kUint)}, {"uint8_t4_packed", makeType(kUint)}, {"RAY_FLAG", makeType(kUint)},
    {"COMMITTED_STATUS", makeType(kUint)}, {"CANDIDATE_TYPE", makeType(kUint)}, {"RAYQUERY_FLAG", makeType(kUint)},
    {"texture", makeImage(spv::Dim2D, ImageUse::Texture)}, {"texture2D", makeImage(spv::Dim2D, ImageUse::Texture)},
    {"sampler1D", makeImage(spv::Dim1D, ImageUse::Combined)}, {"sampler2D", makeImage(spv::Dim2D, ImageUse::Combined)},
    {"sampler3D", makeImage(spv::Dim3D, ImageUse::Combined)}, {"samplerCUBE", makeImage(spv::DimCube, ImageUse::Combined)},
    {"SubpassInput", makeImage(spv::DimSubpassData, ImageUse::Storage)},
    {"SubpassInputMS", makeImage(spv::DimSubpassData, ImageUse::Storage, false, true)},
    {"StructuredBuffer", makeObject(RecordKind::StructuredBuffer)},
    {"RWStructuredBuffer", makeObject(RecordKind::RWStructuredBuffer)},
    {"RasterizerOrderedStructuredBuffer", makeObject(RecordKind::RWStructuredBuffer, Modifier::RasterizerOrdered)},
    {"AppendStructuredBuffer", makeObject(RecordKind::AppendBuffer)},
    {"ConsumeStructuredBuffer", makeObject(RecordKind::ConsumeBuffer)},
    {"ByteAddressBuffer", makeObject(RecordKind::ByteBuffer)}, {"RWByteAddressBuffer", makeObject(RecordKind::RWByteBuffer)},
    {"RasterizerOrderedByteAddressBuffer", makeObject(RecordKind::RWByteBuffer, Modifier::RasterizerOrdered)},
    {"ConstantBuffer", makeObject(RecordKind::ConstantBuffer)}, {"TextureBuffer", makeObject(RecordKind::TextureBuffer)},
    {"PointStream", makeObject(RecordKind::PointStream)}, {"LineStream", makeObject(RecordKind::LineStream)},
    {"TriangleStream", makeObject(RecordKind::TriangleStream)},

    {"RAY_FLAG_NONE", makeConstant(0)}, {"RAY_FLAG_FORCE_OPAQUE", makeConstant(1)}, {"RAY_FLAG_FORCE_NON_OPAQUE", makeConstant(2)},
    {"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", makeConstant(4)}, {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", makeConstant(8)},
    {"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", makeConstant(0x10)}, {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", makeConstant(0x20)},
    {"RAY_FLAG_CULL_OPAQUE", makeConstant(0x40)}, {"RAY_FLAG_CULL_NON_OPAQUE", makeConstant(0x80)},
    {"RAY_FLAG_SKIP_TRIANGLES", makeConstant(0x100)}, {"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", makeConstant(0x200)},
    {"RAY_FLAG_FORCE_OMM_2_STATE", makeConstant(0x400)},
    {"RAYQUERY_FLAG_NONE", makeConstant(0)}, {"RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", makeConstant(1)},
    {"UAV_MEMORY", makeConstant(1)}, {"GROUP_SHARED_MEMORY", makeConstant(2)}, {"ALL_MEMORY", makeConstant(15)},
    {"GROUP_SYNC", makeConstant(1)}, {"GROUP_SCOPE", makeConstant(2)}, {"DEVICE_SCOPE", makeConstant(4)},
    {"REORDER_SCOPE", makeConstant(8)},
    {"COMMITTED_NOTHING", makeConstant(0)}, {"COMMITTED_TRIANGLE_HIT", makeConstant(1)},
    {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", makeConstant(2)},
    {"CANDIDATE_NON_OPAQUE_TRIANGLE", makeConstant(0)}, {"CANDIDATE_PROCEDURAL_PRIMITIVE", makeConstant(1)},
    {"HIT_KIND_NONE", makeConstant(0)}, {"HIT_KIND_TRIANGLE_FRONT_FACE", makeConstant(0xFE)},
    {"HIT_KIND_TRIANGLE_BACK_FACE", makeConstant(0xFF)},
    {"vk::CrossDeviceScope", makeConstant(spv::ScopeCrossDevice)}, {"vk::DeviceScope", makeConstant(spv::ScopeDevice)},
    {"vk::WorkgroupScope", makeConstant(spv::ScopeWorkgroup)}, {"vk::SubgroupScope", makeConstant(spv::ScopeSubgroup)},
    {"vk::InvocationScope", makeConstant(spv::ScopeInvocation)},
    {"vk::QueueFamilyScope", makeConstant(spv::ScopeQueueFamily)},
};

struct UnsupportedFeature {
    std::string_view name;
    std::array<std::string_view, 16> identifiers;
};

constexpr UnsupportedFeature kUnsupportedFeatures[] = {
    {"work graphs",
     {"DispatchNodeInputRecord", "RWDispatchNodeInputRecord", "GroupNodeInputRecords", "RWGroupNodeInputRecords",
      "ThreadNodeInputRecord", "RWThreadNodeInputRecord", "EmptyNodeInput", "NodeOutput", "NodeOutputArray",
      "EmptyNodeOutput", "EmptyNodeOutputArray", "GroupNodeOutputRecords", "ThreadNodeOutputRecords",
      "GetRemainingRecursionLevels", "Barrier"}},
    {"sampler feedback", {"FeedbackTexture2D", "FeedbackTexture2DArray"}},
    {"the Direct3D-only features",
     {"dx::", "abort", "errorf", "noise", "GetRenderTargetSampleCount", "GetRenderTargetSamplePosition",
      "Process2DQuadTessFactorsAvg", "Process2DQuadTessFactorsMax", "Process2DQuadTessFactorsMin",
      "ProcessIsolineTessFactors", "ProcessQuadTessFactorsAvg", "ProcessQuadTessFactorsMax",
      "ProcessQuadTessFactorsMin", "ProcessTriTessFactorsAvg", "ProcessTriTessFactorsMax", "ProcessTriTessFactorsMin"}},
};

constexpr std::pair<std::string_view, Scalar> kScalarNames[] = {
    {"float", Scalar::F32}, {"int", Scalar::I32}, {"uint", Scalar::U32}, {"bool", Scalar::Bool},
    {"half", Scalar::Half32}, {"double", Scalar::F64}, {"dword", Scalar::U32},
    {"min16float", Scalar::MinF16}, {"min10float", Scalar::MinF10}, {"min16int", Scalar::MinI16},
    {"min12int", Scalar::MinI12}, {"min16uint", Scalar::MinU16},
    {"float16_t", Scalar::F16}, {"float32_t", Scalar::F32}, {"float64_t", Scalar::F64},
    {"int16_t", Scalar::I16}, {"int32_t", Scalar::I32}, {"int64_t", Scalar::I64},
    {"uint16_t", Scalar::U16}, {"uint32_t", Scalar::U32}, {"uint64_t", Scalar::U64},
};

constexpr std::pair<std::string_view, spv::Dim> kImageShapes[] = {
    {"Texture1D", spv::Dim1D}, {"Texture2D", spv::Dim2D}, {"Texture3D", spv::Dim3D},
    {"TextureCube", spv::DimCube}, {"TextureCUBE", spv::DimCube}, {"Buffer", spv::DimBuffer},
};
// clang-format on

Type parseNumericTypeName(std::string_view spelling) {
    const auto isSize = [](char digit) { return digit >= '1' && digit <= '4'; };
    for (const auto& [name, scalar] : kScalarNames) {
        std::string_view shape = spelling;
        if (!consumePrefix(shape, name)) continue;
        if (shape.empty()) return scalar;
        if (!isSize(shape[0])) continue;
        const auto first = static_cast<uint32_t>(shape[0] - '0');
        if (shape.size() == 1) return Type::makeVector(scalar, first);
        if (shape.size() == 3 && shape[1] == 'x' && isSize(shape[2])) {
            return Type::makeMatrix(scalar, first, static_cast<uint32_t>(shape[2] - '0'));
        }
    }
    return kErrorType;
}

IdentifierInfo parseImageTypeName(std::string_view spelling) {
    const bool isOrdered = consumePrefix(spelling, "RasterizerOrdered");
    ImageUse use = isOrdered || consumePrefix(spelling, "RW") ? ImageUse::Storage : ImageUse::Texture;
    if (use == ImageUse::Texture && consumePrefix(spelling, "vk::Sampled")) use = ImageUse::Combined;
    for (const auto& [name, dim] : kImageShapes) {
        if (!consumePrefix(spelling, name)) continue;
        const bool multisampled = dim == spv::Dim2D && consumePrefix(spelling, "MS");
        const bool arrayed = dim != spv::Dim3D && dim != spv::DimBuffer && consumePrefix(spelling, "Array");
        if (!spelling.empty()) break;
        IdentifierInfo info = makeImage(dim, use, arrayed, multisampled);
        if (isOrdered) info.modifiers = Modifier::RasterizerOrdered;
        return info;
    }
    return {IdentifierKind::None};
}

}  // namespace

IdentifierInfo classifyIdentifier(std::string_view spelling) {
    if (const Type numeric = parseNumericTypeName(spelling); !numeric.isError()) return makeType(numeric);
    const PredefinedIdentifier* row = std::ranges::find(kPredefinedIdentifiers, spelling, &PredefinedIdentifier::name);
    return row != std::end(kPredefinedIdentifiers) ? row->info : parseImageTypeName(spelling);
}

std::string_view getUnsupportedFeature(std::string_view spelling) {
    for (const UnsupportedFeature& feature : kUnsupportedFeatures) {
        if (std::ranges::count(feature.identifiers, spelling) != 0) return feature.name;
    }
    return {};
}

void suggestBuiltinNames(TypoCorrector& suggester) {
    for (const PredefinedIdentifier& row : kPredefinedIdentifiers) suggester.addCandidate(row.name);
    for (const auto& shape : kImageShapes) suggester.addCandidate(shape.first);
    for (const auto& scalar : kScalarNames) {
        for (const char* shape : {"", "2", "3", "4", "3x3", "4x4"}) {
            suggester.addCandidate(formatText("{}{}", scalar.first, shape));
        }
    }
}

NumberedName splitTrailingNumber(std::string_view text) {
    NumberedName split{text.substr(0, text.find_last_not_of("0123456789") + 1)};
    std::from_chars(text.data() + split.prefix.size(), text.data() + text.size(), split.number);
    return split;
}

}  // namespace shadercook::hlsl
