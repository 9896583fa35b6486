#include "glsl/identifiers.h"

#include <algorithm>
#include <optional>

#include "glsl/builtin_table.h"
#include "glsl/extended_types.h"

namespace shadercook::glsl {

namespace {

using F = Feature;

constexpr Keyword makeStorageKeyword(std::string_view spelling, Storage value, Feature feature,
                                     Stages stages = kAllStages) {
    return {spelling, IdentifierKind::Storage, static_cast<uint16_t>(value), feature, stages};
}
constexpr Keyword makeQualifierKeyword(std::string_view spelling, Qualifier value, Feature feature,
                                       Stages stages = kAllStages) {
    return {spelling, IdentifierKind::Flag, static_cast<uint16_t>(value), feature, stages};
}
constexpr Keyword makeStatementKeyword(std::string_view spelling, Opcode opcode, Feature feature, Stage stage) {
    return {spelling, IdentifierKind::Statement, opcode, feature, stage};
}

constexpr Keyword makeSpirvKeyword(std::string_view spelling, IdentifierKind kind, SpirvKeyword value = {}) {
    return {spelling, kind, static_cast<uint16_t>(value), F::SpirvIntrinsics};
}

constexpr Stages kTracedStages{Stage::AnyHit, Stage::ClosestHit, Stage::Miss};

constexpr Keyword kKeywords[] = {
    {"struct", IdentifierKind::Struct},
    {"precision", IdentifierKind::Precision, 0, F::PrecisionQualifiers},
    {"layout", IdentifierKind::Layout},
    {"subroutine", IdentifierKind::Reserved, 0, F::Subroutines},
    {"attribute", IdentifierKind::Attribute, 0, F::Legacy, Stage::Vertex},
    {"varying", IdentifierKind::Varying, 0, F::Legacy, {Stage::Vertex, Stage::Fragment}},
    {"smooth", IdentifierKind::Smooth, 0, F::Glsl130},

    makeStorageKeyword("const", Storage::Const, F::Always),
    makeStorageKeyword("in", Storage::In, F::Always),
    makeStorageKeyword("out", Storage::Out, F::Always),
    makeStorageKeyword("inout", Storage::InOut, F::Always),
    makeStorageKeyword("uniform", Storage::Uniform, F::Always),
    makeStorageKeyword("buffer", Storage::Buffer, F::StorageBlocks),
    makeStorageKeyword("shared", Storage::Shared, F::Glsl140, kWorkgroupStages),
    makeStorageKeyword("taskPayloadSharedEXT", Storage::TaskPayload, F::MeshStage, {Stage::Task, Stage::Mesh}),
    makeStorageKeyword("rayPayloadEXT", Storage::RayPayload, F::RayTracing, kTracingStages | Stage::AnyHit),
    makeStorageKeyword("rayPayloadInEXT", Storage::RayPayloadIn, F::RayTracing, kTracedStages),
    makeStorageKeyword("hitAttributeEXT", Storage::HitAttribute, F::RayTracing, kHitStages),
    makeStorageKeyword("callableDataEXT", Storage::CallableData, F::RayTracing, kTracingStages | Stage::Callable),
    makeStorageKeyword("callableDataInEXT", Storage::CallableDataIn, F::RayTracing, Stage::Callable),
    makeStorageKeyword("hitObjectAttributeEXT", Storage::HitObjectAttribute, F::Reorder, kTracingStages),
    makeStorageKeyword("hitObjectAttributeNV", Storage::HitObjectAttributeNv, F::ReorderNv, kTracingStages),

    makeQualifierKeyword("flat", Qualifier::Flat, F::Glsl130),
    makeQualifierKeyword("noperspective", Qualifier::NoPerspective, F::NoPerspective),
    makeQualifierKeyword("centroid", Qualifier::Centroid, F::Glsl120),
    makeQualifierKeyword("sample", Qualifier::Sample, F::SampleQualifier),
    makeQualifierKeyword("patch", Qualifier::Patch, F::TessellationStage, kTessellationStages),
    makeQualifierKeyword("perprimitiveEXT", Qualifier::PerPrimitive, F::MeshStage, {Stage::Mesh, Stage::Fragment}),
    makeQualifierKeyword("pervertexEXT", Qualifier::PerVertex, F::Barycentrics, Stage::Fragment),
    makeQualifierKeyword("pervertexNV", Qualifier::PerVertex, F::BarycentricsNv, Stage::Fragment),
    makeQualifierKeyword("invariant", Qualifier::Invariant, F::Always),
    makeQualifierKeyword("precise", Qualifier::Precise, F::Precise),
    makeQualifierKeyword("nonuniformEXT", Qualifier::NonUniform, F::NonUniformQualifier),
    makeQualifierKeyword("lowp", Qualifier::LowPrecision, F::PrecisionQualifiers),
    makeQualifierKeyword("mediump", Qualifier::MediumPrecision, F::PrecisionQualifiers),
    makeQualifierKeyword("highp", Qualifier::HighPrecision, F::PrecisionQualifiers),
    makeQualifierKeyword("readonly", Qualifier::ReadOnly, F::Glsl130),
    makeQualifierKeyword("writeonly", Qualifier::WriteOnly, F::Glsl130),
    makeQualifierKeyword("restrict", Qualifier::Restrict, F::Glsl130),
    makeQualifierKeyword("volatile", Qualifier::Volatile, F::Always),
    makeQualifierKeyword("coherent", Qualifier::Coherent, F::Glsl130),
    makeQualifierKeyword("nonprivate", Qualifier::NonPrivate, F::MemoryScopeSemantics),
    makeQualifierKeyword("devicecoherent", Qualifier::DeviceCoherent, F::MemoryScopeSemantics),
    makeQualifierKeyword("queuefamilycoherent", Qualifier::QueueFamilyCoherent, F::MemoryScopeSemantics),
    makeQualifierKeyword("workgroupcoherent", Qualifier::WorkgroupCoherent, F::MemoryScopeSemantics),
    makeQualifierKeyword("subgroupcoherent", Qualifier::SubgroupCoherent, F::MemoryScopeSemantics),
    makeQualifierKeyword("shadercallcoherent", Qualifier::ShaderCallCoherent, F::RayTracing),

    makeStorageKeyword("rayPayloadNV", Storage::RayPayload, F::RayTracingNv, kTracingStages | Stage::AnyHit),
    makeStorageKeyword("rayPayloadInNV", Storage::RayPayloadIn, F::RayTracingNv, kTracedStages),
    makeStorageKeyword("hitAttributeNV", Storage::HitAttribute, F::RayTracingNv, kHitStages),
    makeStorageKeyword("callableDataNV", Storage::CallableData, F::RayTracingNv, kTracingStages | Stage::Callable),
    makeStorageKeyword("callableDataInNV", Storage::CallableDataIn, F::RayTracingNv, Stage::Callable),
    makeStorageKeyword("tileImageEXT", Storage::TileImage, F::TileImage, Stage::Fragment),
    makeQualifierKeyword("perprimitiveNV", Qualifier::PerPrimitive, F::MeshStageNv, {Stage::Mesh, Stage::Fragment}),
    makeQualifierKeyword("nontemporal", Qualifier::NonTemporal, F::NonTemporal),
    makeQualifierKeyword("taskNV", Qualifier::PerTask, F::MeshStageNv, {Stage::Task, Stage::Mesh}),
    makeQualifierKeyword("perviewNV", Qualifier::PerView, F::MeshStageNv, Stage::Mesh),
    {"__explicitInterpAMD", IdentifierKind::Decoration, spv::DecorationExplicitInterpAMD,
     F::ExplicitVertexParameterAmd},

    makeSpirvKeyword("spirv_instruction", IdentifierKind::SpirvQualifier, SpirvKeyword::Instruction),
    makeSpirvKeyword("spirv_storage_class", IdentifierKind::SpirvQualifier, SpirvKeyword::StorageClass),
    makeSpirvKeyword("spirv_decorate", IdentifierKind::SpirvQualifier, SpirvKeyword::Literals),
    makeSpirvKeyword("spirv_decorate_id", IdentifierKind::SpirvQualifier, SpirvKeyword::Ids),
    makeSpirvKeyword("spirv_decorate_string", IdentifierKind::SpirvQualifier, SpirvKeyword::Strings),
    makeSpirvKeyword("spirv_execution_mode", IdentifierKind::SpirvMode, SpirvKeyword::Literals),
    makeSpirvKeyword("spirv_execution_mode_id", IdentifierKind::SpirvMode, SpirvKeyword::Ids),
    makeSpirvKeyword("spirv_by_reference", IdentifierKind::SpirvPassing, SpirvKeyword::ByReference),
    makeSpirvKeyword("spirv_literal", IdentifierKind::SpirvPassing, SpirvKeyword::Literal),
    makeSpirvKeyword("spirv_type", IdentifierKind::SpirvType),

    makeStatementKeyword("demote", spv::OpDemoteToHelperInvocation, F::Demote, Stage::Fragment),
    makeStatementKeyword("terminateInvocation", spv::OpTerminateInvocation, F::TerminateInvocation, Stage::Fragment),
    makeStatementKeyword("ignoreIntersectionEXT", spv::OpIgnoreIntersectionKHR, F::RayTracing, Stage::AnyHit),
    makeStatementKeyword("terminateRayEXT", spv::OpTerminateRayKHR, F::RayTracing, Stage::AnyHit),
};

constexpr std::string_view kReservedWords[] = {
    "active",   "asm",       "cast",    "class", "common",    "enum",   "extern",        "external",
    "filter",   "fixed",     "fvec2",   "fvec3", "fvec4",     "goto",   "half",          "hvec2",
    "hvec3",    "hvec4",     "inline",  "input", "interface", "long",   "namespace",     "noinline",
    "output",   "partition", "public",  "short", "sizeof",    "static", "sampler3DRect", "superp",
    "template", "this",      "typedef", "union", "unsigned",  "using",
};

struct StorageInfo {
    std::string_view name;
    spv::StorageClass storageClass;
};

// In the order of Storage.
constexpr StorageInfo kStorages[] = {
    {"", spv::StorageClassPrivate},
    {"const", spv::StorageClassPrivate},
    {"in", spv::StorageClassInput},
    {"out", spv::StorageClassOutput},
    {"inout", spv::StorageClassPrivate},
    {"uniform", spv::StorageClassUniform},
    {"buffer", spv::StorageClassStorageBuffer},
    {"shared", spv::StorageClassWorkgroup},
    {"taskPayloadSharedEXT", spv::StorageClassTaskPayloadWorkgroupEXT},
    {"tileImageEXT", newspv::StorageClassTileImageEXT},
    {"spirv_storage_class", spv::StorageClassPrivate},
    {"rayPayloadEXT", spv::StorageClassRayPayloadKHR},
    {"rayPayloadInEXT", spv::StorageClassIncomingRayPayloadKHR},
    {"hitAttributeEXT", spv::StorageClassHitAttributeKHR},
    {"callableDataEXT", spv::StorageClassCallableDataKHR},
    {"callableDataInEXT", spv::StorageClassIncomingCallableDataKHR},
    {"hitObjectAttributeEXT", newspv::StorageClassHitObjectAttributeEXT},
    {"hitObjectAttributeNV", spv::StorageClassHitObjectAttributeNV},
};

// The name of a scalar type, and the prefix of its vector and matrix types.
struct NumericFamily {
    std::string_view scalarName;
    std::string_view prefix;
    Scalar scalar;
    Feature feature;
};

constexpr NumericFamily kNumericFamilies[] = {
    {"float", "", Scalar::F32, F::Always},
    {"int", "i", Scalar::I32, F::Always},
    {"uint", "u", Scalar::U32, F::Glsl130},
    {"bool", "b", Scalar::Bool, F::Always},
    {"double", "d", Scalar::F64, F::Double},
    {"float16_t", "f16", Scalar::F16, F::Float16Storage},
    {"float32_t", "f32", Scalar::F32, F::ExplicitFloat32},
    {"float64_t", "f64", Scalar::F64, F::ExplicitFloat64},
    {"int8_t", "i8", Scalar::I8, F::Int8Storage},
    {"uint8_t", "u8", Scalar::U8, F::Int8Storage},
    {"int16_t", "i16", Scalar::I16, F::Int16Storage},
    {"uint16_t", "u16", Scalar::U16, F::Int16Storage},
    {"int32_t", "i32", Scalar::I32, F::ExplicitInt32},
    {"uint32_t", "u32", Scalar::U32, F::ExplicitInt32},
    {"int64_t", "i64", Scalar::I64, F::Int64},
    {"uint64_t", "u64", Scalar::U64, F::Int64},
    {"bfloat16_t", "bf16", Scalar::BF16, F::BFloat16},
    {"floate5m2_t", "fe5m2", Scalar::E5M2, F::FloatE5M2},
    {"floate4m3_t", "fe4m3", Scalar::E4M3, F::FloatE4M3},
    {"floatue8m0_t", "fue8m0", Scalar::UE8M0, F::FloatUE8M0},
    {"floate3m2_t", "fe3m2", Scalar::E3M2, F::FloatE3M2},
    {"floate2m3_t", "fe2m3", Scalar::E2M3, F::FloatE2M3},
    {"floate2m1_t", "fe2m1", Scalar::E2M1, F::FloatE2M1},
};

struct NamedType {
    std::string_view spelling;
    Type type;
    Feature feature;
    IdentifierKind kind = IdentifierKind::Type;
};

constexpr NamedType kOtherTypes[] = {
    {"void", kVoid, F::Always},
    {"sampler", Type::makeSampler(false), F::Vulkan},
    {"samplerShadow", Type::makeSampler(true), F::Vulkan},
    {"samplerExternalOES", Type::makeImage({.use = ImageUse::Combined}), F::ExternalTextures},
    {"accelerationStructureEXT", Type(TypeKind::AccelerationStructure), F::AccelerationStructures},
    {"accelerationStructureNV", Type(TypeKind::AccelerationStructure), F::RayTracingNv},
    {"rayQueryEXT", kRayQuery, F::RayQuery},
    {"hitObjectEXT", kHitObject, F::Reorder},
    {"hitObjectNV", kHitObjectNv, F::ReorderNv},
    {"atomic_uint", kUint, F::AtomicCounters, IdentifierKind::AtomicCounter},
};

// The suffix of a type name after "sampler", "texture" or "image".
struct ImageShape {
    std::string_view suffix;
    spv::Dim dim;
    bool arrayed;
    bool multisampled;
    bool hasShadowForm;
    Feature feature;
};

constexpr ImageShape kImageShapes[] = {
    {"1D", spv::Dim1D, false, false, true, F::Desktop},
    {"1DArray", spv::Dim1D, true, false, true, F::Desktop},
    {"2D", spv::Dim2D, false, false, true, F::Always},
    {"2DArray", spv::Dim2D, true, false, true, F::TextureArrays},
    {"2DRect", spv::DimRect, false, false, true, F::TextureRectangle},
    {"2DMS", spv::Dim2D, false, true, false, F::TextureMultisample},
    {"2DMSArray", spv::Dim2D, true, true, false, F::TextureMultisampleArray},
    {"3D", spv::Dim3D, false, false, false, F::Texture3D},
    {"Cube", spv::DimCube, false, false, true, F::Always},
    {"CubeArray", spv::DimCube, true, false, true, F::TextureCubeArray},
    {"Buffer", spv::DimBuffer, false, false, false, F::TextureBuffer},
};

// For each first byte, a bit mask of the lengths of keywords and reserved words. It rejects most identifiers without a
// search.
constexpr auto kKeywordLengths = [] {
    std::array<uint32_t, 256> lengths{};
    const auto add = [&](std::string_view identifier) {
        lengths[static_cast<unsigned char>(identifier[0])] |= 1U << identifier.size();
    };
    for (const Keyword& keyword : kKeywords) add(keyword.spelling);
    for (const std::string_view identifier : kReservedWords) add(identifier);
    return lengths;
}();

std::optional<IdentifierInfo> findKeyword(std::string_view spelling) {
    if (spelling.size() >= 32 || (kKeywordLengths[static_cast<unsigned char>(spelling[0])] >> spelling.size() & 1) == 0)
        return {};
    const auto* keyword = std::ranges::find(kKeywords, spelling, &Keyword::spelling);
    if (keyword != std::end(kKeywords))
        return IdentifierInfo{keyword->kind, static_cast<uint16_t>(keyword - kKeywords), keyword->feature};
    if (std::ranges::find(kReservedWords, spelling) != std::end(kReservedWords))
        return IdentifierInfo{IdentifierKind::Reserved};
    return {};
}

IdentifierInfo makeTypeInfo(Type type, Feature feature, Feature secondFeature = F::Always) {
    return {IdentifierKind::Type, kNoRow, feature, secondFeature, type};
}

// "vec3", "mat3" or "mat3x2".
std::optional<IdentifierInfo> findVectorOrMatrixType(const NumericFamily& family, std::string_view shape) {
    const auto isSize = [](char digit) { return digit >= '2' && digit <= '4'; };
    if (shape.size() < 4 || !isSize(shape[3]) || !isSize(shape.back())) return {};
    const auto first = static_cast<uint32_t>(shape[3] - '0');
    const auto last = static_cast<uint32_t>(shape.back() - '0');
    if (shape.size() == 4 && shape.starts_with("vec"))
        return makeTypeInfo(Type::makeVector(family.scalar, first), family.feature);

    const bool hasRowCount = shape.size() == 6 && shape[4] == 'x';
    if (!shape.starts_with("mat") || !isFloat(family.scalar) || isStorageFloat(family.scalar) ||
        (shape.size() != 4 && !hasRowCount))
        return {};
    return makeTypeInfo(Type::makeMatrix(family.scalar, first, last),
                        family.scalar == Scalar::F16 ? F::Float16 : family.feature,
                        hasRowCount ? F::Glsl120 : F::Always);
}

std::optional<IdentifierInfo> findImageType(Scalar sampled, std::string_view rest) {
    ImageInfo info{.sampled = sampled};
    const bool is64Bit = getBitWidth(sampled) == 64;
    if (!is64Bit && (rest == "subpassInput" || rest == "subpassInputMS")) {
        info.dim = spv::DimSubpassData;
        info.use = ImageUse::Storage;
        info.multisampled = rest.ends_with("MS");
        return makeTypeInfo(Type::makeImage(info), F::Vulkan);
    }

    Feature useFeature = F::Vulkan;
    if (consumePrefix(rest, "image")) {
        info.use = ImageUse::Storage;
        useFeature = is64Bit ? F::ImageInt64 : F::Images;
    } else if (!is64Bit && consumePrefix(rest, "sampler")) {
        info.use = ImageUse::Combined;
        info.shadow = sampled == Scalar::F32 && rest.ends_with("Shadow");
        useFeature = info.shadow ? F::ShadowSamplers : sampled == Scalar::F32 ? F::Always : F::Glsl130;
    } else if (is64Bit || !consumePrefix(rest, "texture")) {
        return {};
    }
    if (info.shadow) rest.remove_suffix(std::string_view("Shadow").size());

    const auto* shape = std::ranges::find(kImageShapes, rest, &ImageShape::suffix);
    if (shape == std::end(kImageShapes) || (info.shadow && !shape->hasShadowForm)) return {};
    info.dim = shape->dim;
    info.arrayed = shape->arrayed;
    info.multisampled = shape->multisampled;
    return makeTypeInfo(Type::makeImage(info), useFeature, shape->feature);
}

std::optional<IdentifierInfo> findTypeName(std::string_view spelling) {
    for (const NumericFamily& family : kNumericFamilies) {
        if (!family.prefix.empty() && family.prefix[0] != spelling[0]) continue;
        if (spelling == family.scalarName) return makeTypeInfo(family.scalar, family.feature);
        std::string_view rest = spelling;
        if (!consumePrefix(rest, family.prefix)) continue;
        if (const auto identifier = findVectorOrMatrixType(family, rest)) return identifier;

        const bool isSampled =
            family.prefix.empty() ||
            (isInteger(family.scalar) && family.feature != F::ExplicitInt32 && getBitWidth(family.scalar) >= 32);
        if (const auto identifier = isSampled ? findImageType(family.scalar, rest) : std::nullopt) return identifier;
    }
    const auto* other = std::ranges::find(kOtherTypes, spelling, &NamedType::spelling);
    if (other == std::end(kOtherTypes)) return findExtendedTypeName(spelling);
    return IdentifierInfo{other->kind, kNoRow, other->feature, F::Always, other->type};
}

}  // namespace

std::string_view getStorageName(Storage storage) { return kStorages[static_cast<size_t>(storage)].name; }

spv::StorageClass toStorageClass(Storage storage) { return kStorages[static_cast<size_t>(storage)].storageClass; }

IdentifierInfo classifyIdentifier(std::string_view spelling) {
    if (spelling.empty()) return {IdentifierKind::Plain};
    if (spelling.starts_with("gl_")) return {IdentifierKind::BuiltIn, findBuiltInRow(spelling)};
    if (const std::optional<IdentifierInfo> keyword = findKeyword(spelling)) return *keyword;
    return findTypeName(spelling).value_or(IdentifierInfo{IdentifierKind::Plain});
}

const Keyword& getKeyword(IdentifierInfo identifier) { return kKeywords[identifier.row]; }

std::string_view getQualifierName(QualifierFlags flags) {
    for (const Keyword& keyword : kKeywords) {
        if (keyword.kind == IdentifierKind::Flag && flags.has(static_cast<Qualifier>(keyword.value)))
            return keyword.spelling;
    }
    return {};
}

void suggestKeywords(TypoCorrector& suggester) {
    for (const Keyword& keyword : kKeywords) suggester.addCandidate(keyword.spelling);
}

void suggestTypeNames(TypoCorrector& suggester) {
    for (const NamedType& type : kOtherTypes) suggester.addCandidate(type.spelling);
    for (const NumericFamily& family : kNumericFamilies) {
        suggester.addCandidate(family.scalarName);
        for (int size = 2; size <= 4; ++size) {
            suggester.addCandidate(formatText("{}vec{}", family.prefix, size));
            if (isFloat(family.scalar)) suggester.addCandidate(formatText("{}mat{}", family.prefix, size));
        }
    }
    for (const ImageShape& shape : kImageShapes) {
        for (const char* use : {"sampler", "texture", "image"})
            suggester.addCandidate(formatText("{}{}", use, shape.suffix));
    }
}

}  // namespace shadercook::glsl
