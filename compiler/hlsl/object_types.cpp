#include "hlsl/object_types.h"

#include <algorithm>
#include <bit>

#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/type_syntax.h"
#include "support/ascii.h"
#include "tree/node_traits.h"
#include "types/image_formats.h"

namespace shadercook::hlsl {

namespace {

// From StructuredBuffer on, in the order of RecordKind.
// clang-format off
constexpr std::string_view kObjectNames[] = {
    "StructuredBuffer", "RWStructuredBuffer", "AppendStructuredBuffer", "ConsumeStructuredBuffer", "ByteAddressBuffer",
    "RWByteAddressBuffer", "ConstantBuffer", "TextureBuffer", "vk::BufferPointer", "vk::integral_constant",
    "vk::Literal", "PointStream", "LineStream", "TriangleStream", "vertices", "indices", "primitives",
     "ResourceDescriptorHeap[]", "SamplerDescriptorHeap[]",
};
// clang-format on

std::optional<spv::ImageFormat> findImageFormat(std::string_view name) {
    const auto hasName = [&](const ImageFormatInfo& info) { return equalsIgnoreCase(info.hlslName, name); };
    const ImageFormatInfo* info = std::ranges::find_if(kImageFormats, hasName);
    if (info == std::end(kImageFormats)) return std::nullopt;
    return static_cast<spv::ImageFormat>(info - kImageFormats);
}

// The format with exactly `components` channels of `scalar`, or Unknown.
spv::ImageFormat getTexelFormat(Scalar scalar, uint32_t components, bool narrowsHalf) {
    constexpr std::string_view kChannels[] = {"r", "rg", "rgb", "rgba"};
    const bool isNarrow = narrowsHalf && (isMinPrecision(scalar) || scalar == Scalar::Half32);
    const std::string_view family = isFloat(scalar) ? "f" : isSigned(scalar) ? "i" : "ui";
    return findImageFormat(formatText("{}{}{}", kChannels[components - 1], isNarrow ? 16 : getBitWidth(scalar), family))
        .value_or(spv::ImageFormatUnknown);
}

Member makeMember(FrontEnd& fe, std::string_view name, Type type, QualifierFlags flags = {}) {
    Member member;
    member.name = fe.intern(name);
    member.type = type;
    member.qualifiers.flags = flags;
    return member;
}

StructInfo makeStructInfo(FrontEnd& fe, Name name, std::initializer_list<Member> members) {
    StructInfo info;
    info.name = name;
    info.members = fe.arena.copy(members);
    return info;
}

Type getStorageBlockPointer(FrontEnd& fe, Name name, const Member& member) {
    StructInfo block = makeStructInfo(fe, name, {member});
    block.isBlock = block.isStorageBlock = true;
    block.layout = getLayoutRule(fe, RecordKind::StructuredBuffer);
    return fe.types.getPointer(fe.types.addOrShareStruct(block), spv::StorageClassStorageBuffer);
}

Type completeObjectType(FrontEnd& fe, RecordDecl* record, const StructInfo& info) {
    record->type = fe.types.addOrShareStruct(info);
    fe.types.getMutableStruct(record->type).frontEndData = record;
    return record->type;
}

Name getObjectName(FrontEnd& fe, RecordKind kind, Type element) {
    const std::string_view name = kObjectNames[static_cast<size_t>(kind) - 1];
    const bool isTemplate = kind != RecordKind::ByteBuffer && kind != RecordKind::RWByteBuffer && !element.isVoid();
    return isTemplate ? fe.intern(formatText("{}<{}>", name, fe.getTypeName(element))) : fe.intern(name);
}

// Keeps only the properties of `element` that affect its layout in a buffer.
TemplateArgument normalizeElement(FrontEnd& fe, TemplateArgument element) {
    const bool isMatrix = fe.types.stripArrays(element.type).isMatrix();
    element.isConst = false;
    element.majorness = isMatrix ? addDefaultMajorness(fe, element.majorness) : QualifierFlags{};
    return element;
}

// The error type if `type` contains none. HLSL's column_major is SPIR-V's RowMajor.
Type findColumnMajorIntegerMatrix(const FrontEnd& fe, Type type, QualifierFlags majorness) {
    type = fe.types.stripArrays(type);
    if (isMultiColumnMatrix(type))
        return !type.hasFloatComponents() && majorness.has(Qualifier::RowMajor) ? type : kErrorType;
    const RecordDecl* record = fe.getRecordDecl(type);
    if (record == nullptr || !record->isComplete || !fe.types.getProperties(type).has(TypeProperty::Matrix))
        return kErrorType;
    for (const Member& member : fe.types.getMembers(type)) {
        const Type matrix = findColumnMajorIntegerMatrix(fe, member.type, member.qualifiers.flags);
        if (!matrix.isError()) return matrix;
    }
    return kErrorType;
}

bool checkElement(FrontEnd& fe, RecordKind kind, Type element, SourceRange range) {
    if (kind >= RecordKind::ResourceHeapEntry) return true;
    const bool needsStruct = kind == RecordKind::ConstantBuffer || kind == RecordKind::TextureBuffer;
    if (!(needsStruct ? checkStorable : checkSized)(fe, element, range)) return false;
    if (containsResources(fe, element))
        return !fe.reportError(range, "element type '{}' cannot contain a resource", fe.getTypeName(element))
                    ->isError();
    if (needsStruct && !element.isStruct())
        fe.diags.error(range, "element type '{}' of a ConstantBuffer or TextureBuffer must be a struct",
                       fe.getTypeName(element));
    return !needsStruct || element.isStruct();
}

}  // namespace

// In a unit that never calls these methods, an RWStructuredBuffer needs no counter pointer.
bool ObjectTypes::usesCounters() {
    if (!unit_.usesCounters) unit_.usesCounters = fe_.containsIdentifier({"IncrementCounter", "DecrementCounter"});
    return *unit_.usesCounters;
}

StructInfo ObjectTypes::makeBufferStruct(RecordKind kind, Name name, const TemplateArgument& element) {
    QualifierFlags flags = element.majorness;
    if (kind == RecordKind::StructuredBuffer || kind == RecordKind::ByteBuffer) flags.add(Qualifier::ReadOnly);
    const Type elements = fe_.types.getArray({element.type, 0, ArraySize::Runtime});
    const Member data =
        makeMember(fe_, "data", getStorageBlockPointer(fe_, name, makeMember(fe_, "data", elements, flags)));
    const bool hasCounter = kind == RecordKind::AppendBuffer || kind == RecordKind::ConsumeBuffer ||
                            (kind == RecordKind::RWStructuredBuffer && usesCounters());
    if (!hasCounter) return makeStructInfo(fe_, name, {data});

    Type& counter = unit_.counterPointer;
    if (counter.isError())
        counter = getStorageBlockPointer(fe_, fe_.intern("Counter"), makeMember(fe_, "counter", kInt));
    return makeStructInfo(fe_, name, {data, makeMember(fe_, "counter", counter)});
}

RecordDecl* ObjectTypes::findRecord(RecordKind kind, TemplateArguments arguments) const {
    for (RecordDecl* record : unit_.records) {
        if (record->kind == kind && std::ranges::equal(record->arguments, arguments)) return record;
    }
    return nullptr;
}

RecordDecl* ObjectTypes::addRecord(RecordKind kind, TemplateArguments arguments) {
    auto* record = fe_.arena.create<RecordDecl>(kind);
    record->arguments = fe_.arena.copy(arguments);
    record->isComplete = true;
    record->containsResources = record->isBuffer() || record->isBlock();
    record->leafCount = 1;
    unit_.records.push(fe_.arena, record);
    return record;
}

Type ObjectTypes::getBlockType(Type element, RecordKind kind, LayoutRule layout) {
    const TemplateArgument arguments[] = {{element}, {kUint, true, static_cast<int64_t>(layout)}};
    if (const RecordDecl* existing = findRecord(kind, arguments)) return existing->type;
    StructInfo block = fe_.types.getStructInfo(element);
    block.isBlock = true;
    block.isStorageBlock = kind == RecordKind::TextureBuffer;
    block.layout = layout;
    if (block.isStorageBlock) {
        block.members = fe_.arena.copy(block.members);
        for (Member& member : block.members) member.qualifiers.flags.add(Qualifier::ReadOnly);
    }
    return completeObjectType(fe_, addRecord(kind, arguments), block);
}

Type ObjectTypes::getObjectType(RecordKind kind, const TemplateArgument& actual, SourceRange range) {
    const TemplateArgument element = normalizeElement(fe_, actual);
    if (const RecordDecl* existing = findRecord(kind, {&element, 1})) return existing->type;
    if (!checkElement(fe_, kind, element.type, range)) return kErrorType;
    if (kind <= RecordKind::TextureBuffer) checkMatrixOrder(fe_, element.type, element.majorness, range);
    if (kind == RecordKind::ConstantBuffer || kind == RecordKind::TextureBuffer) {
        return getBlockType(element.type, kind, getLayoutRule(fe_, kind));
    }
    RecordDecl* record = addRecord(kind, {&element, 1});
    const Name name = getObjectName(fe_, kind, element.type);
    if (record->isBuffer()) return completeObjectType(fe_, record, makeBufferStruct(kind, name, element));
    // The other kinds hold the index of a stream or of a heap entry.
    return completeObjectType(fe_, record, makeStructInfo(fe_, name, {makeMember(fe_, "index", kUint)}));
}

Type ObjectTypes::getMarkerType(RecordKind kind, TemplateArguments arguments) {
    if (const RecordDecl* existing = findRecord(kind, arguments)) return existing->type;
    RecordDecl* record = addRecord(kind, arguments);
    StructInfo info = makeStructInfo(fe_, getObjectName(fe_, kind, record->getElementType()), {});
    info.frontEndData = record;
    if (kind == RecordKind::IntegralConstant) {
        Expr* value = fe_.builder.createInteger(arguments[1].value, record->getElementType());
        fe_.lookup.declare(record->scope, makeConstantSymbol(fe_, fe_.intern("value"), SourceLoc::None, value));
    }
    return record->type = fe_.types.addStruct(info);
}

Type ObjectTypes::getBufferPointerType(Type pointee, int64_t alignment, SourceRange range) {
    if (alignment != 0 && (alignment < 0 || alignment > INT32_MAX || !std::has_single_bit(uint64_t(alignment)))) {
        return fe_.reportError(range, "pointer alignment must be a power of two, not {}", alignment)->type;
    }
    const Type element = fe_.types.stripArrays(pointee);
    if (element.isVoid() || element.getKind() == TypeKind::String || containsResources(fe_, pointee)) {
        return fe_.reportError(range, "pointee type '{}' cannot be stored in a buffer", fe_.getTypeName(pointee))->type;
    }
    const TemplateArgument arguments[] = {normalizeElement(fe_, {pointee}), {kUint, true, alignment}};
    RecordDecl* record = findRecord(RecordKind::PointerTarget, arguments);
    if (record == nullptr) {
        checkMatrixOrder(fe_, pointee, arguments[0].majorness, range);
        record = addRecord(RecordKind::PointerTarget, arguments);
        StructInfo block = makeStructInfo(fe_, getObjectName(fe_, record->kind, pointee),
                                          {makeMember(fe_, "value", pointee, arguments[0].majorness)});
        block.isBlock = true;
        block.layout = getLayoutRule(fe_, RecordKind::StructuredBuffer);
        block.referenceAlignment = static_cast<uint32_t>(alignment);
        completeObjectType(fe_, record, block);
    }
    return fe_.types.getPointer(record->type, spv::StorageClassPhysicalStorageBuffer);
}

Type ObjectTypes::getPredeclaredStruct(Keyword which) {
    constexpr Type kFloat3 = Type::makeVector(Scalar::F32, 3);
    if (which == Keyword::RayDesc) {
        if (unit_.rayDesc.isError()) {
            unit_.rayDesc = defineStruct(
                fe_, "RayDesc", {{"Origin", kFloat3}, {"TMin", kFloat}, {"Direction", kFloat3}, {"TMax", kFloat}});
        }
        return unit_.rayDesc;
    }
    if (unit_.triangleAttributes.isError()) {
        unit_.triangleAttributes = defineStruct(fe_, "BuiltInTriangleIntersectionAttributes",
                                                {{"barycentrics", Type::makeVector(Scalar::F32, 2)}});
    }
    return unit_.triangleAttributes;
}

Type ObjectTypes::findDefinedType(int64_t id) const {
    const auto* defined = std::ranges::find(unit_.definedTypes, id, &DefinedType::id);
    return defined != unit_.definedTypes.end() ? defined->type : kErrorType;
}

void ObjectTypes::addDefinedType(int64_t id, Type type) { unit_.definedTypes.push(fe_.arena, {id, type}); }

void checkMatrixOrder(FrontEnd& fe, Type type, QualifierFlags majorness, SourceRange range) {
    const Type matrix = findColumnMajorIntegerMatrix(fe, type, majorness);
    if (matrix.isError()) return;
    fe.diags.error(range, "a column-major '{}' in a buffer is not supported; declare it 'row_major'",
                   fe.getTypeName(matrix));
}

LayoutRule getLayoutRule(const FrontEnd& fe, RecordKind kind) {
    const bool isConstant = kind == RecordKind::ConstantBuffer;
    switch (fe.getHlslOptions().layout) {
    case BufferLayout::Dx:
        return isConstant || kind == RecordKind::TextureBuffer ? LayoutRule::DxConstant : LayoutRule::DxStructured;
    case BufferLayout::Gl: return isConstant ? LayoutRule::Std140 : LayoutRule::Std430;
    case BufferLayout::Scalar: return LayoutRule::DxStructured;
    default: return isConstant ? LayoutRule::RelaxedStd140 : LayoutRule::RelaxedStd430;
    }
}

Type getImageType(FrontEnd& fe, ImageInfo info, Type element, SourceRange range) {
    if (!element.isNumeric() || element.getComponentCount() > 4) {
        return fe.reportError(range, "texel type must be a scalar or a vector, not '{}'", fe.getTypeName(element))
            ->type;
    }
    info.sampled = element.hasBoolComponents() ? Scalar::U32 : element.getScalar();
    info.components = static_cast<uint8_t>(element.getComponentCount());
    info.isVector1 = element.isVector() && info.components == 1;
    const bool hasFormat =
        info.use == ImageUse::Storage || (info.dim == spv::DimBuffer && fe.getDialect().hasUniformTexelFormats);
    if (hasFormat && info.dim != spv::DimSubpassData) {
        const bool widens = info.components == 3 && fe.getDialect().widensThreeChannelFormats;
        info.format = getTexelFormat(info.sampled, widens ? 4 : info.components, fe.getDialect().hasNarrowImageFormats);
    }
    return Type::makeImage(info);
}

Type applyImageFormat(FrontEnd& fe, Type type, const Attribute& format, SourceRange range) {
    const Type image = fe.types.stripArrays(type);
    const std::optional<spv::ImageFormat> found = findImageFormat(format.text);
    if (!found) return fe.reportError(format.loc, "unknown image format '{}'", format.text)->type;
    if (!image.isImage())
        return fe
            .reportError(range, "attribute 'image_format' applies only to textures and typed buffers, not to '{}'",
                         fe.getTypeName(image))
            ->type;

    ImageInfo info = image.getImageInfo();
    info.format = *found;
    const Scalar stored = getFormatScalar(info.format);
    // As under DXC, for Vulkan 1.0 the signedness may differ unless a texel is accessed.
    const bool hasSameScalarClass = fe.getOptions().target.vulkanMinor > 0
                                        ? getScalarClass(stored) == getScalarClass(info.sampled)
                                        : isFloat(stored) == isFloat(info.sampled);
    const bool isCompatible = hasSameScalarClass && (getBitWidth(stored) == 64) == (getBitWidth(info.sampled) == 64);
    if (info.format != spv::ImageFormatUnknown && !isCompatible) {
        fe.diags.error(range, "image format '{}' does not match the texel type of '{}'", format.text,
                       fe.getTypeName(image));
    }
    return fe.types.replaceElement(type, Type::makeImage(info));
}

bool containsResources(const FrontEnd& fe, Type type) {
    type = fe.types.stripArrays(type);
    const RecordDecl* record = fe.getRecordDecl(type);
    return record != nullptr ? record->containsResources : type.isOpaque();
}

bool isArrayOfArrays(const FrontEnd& fe, Type type) {
    return type.isArray() && fe.types.getElementType(type).isArray();
}

Type makeRuntimeArray(FrontEnd& fe, Type type) {
    return fe.types.isUnsized(type) ? fe.types.getArray({fe.types.getElementType(type), 0, ArraySize::Runtime}) : type;
}

Type getValueType(FrontEnd& fe, Type type) {
    const RecordDecl* record = fe.getRecordDecl(fe.types.stripArrays(type));
    return record != nullptr && record->isBlock() ? fe.types.replaceElement(type, record->getElementType()) : type;
}

}  // namespace shadercook::hlsl
