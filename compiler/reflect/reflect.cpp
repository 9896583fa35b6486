#include "reflect/reflect.h"

#include <algorithm>
#include <optional>

#include "reflect/linear_size.h"
#include "reflect/ray_payloads.h"
#include "support/paths.h"
#include "tree/execution_modes.h"
#include "types/layout.h"

namespace shadercook {

namespace {

using reflection::VariableKind;
using Record = reflection::Variable;

uint32_t replaceUnsetWithZero(uint32_t number) { return number == kUnset ? 0 : number; }

// Returns nullopt for a variable that is not part of the interface to the host or to an adjacent stage.
std::optional<VariableKind> getVariableKind(const TypeTable& types, const Variable& variable) {
    if (variable.flags.has(VariableFlag::SpecConstant)) {
        if (variable.qualifiers.specId == kUnset) return std::nullopt;
        return VariableKind::SpecializationConstant;
    }
    if (variable.qualifiers.isInHeap()) return std::nullopt;
    if (variable.storage == newspv::StorageClassTileAttachmentQCOM) return VariableKind::Descriptor;
    switch (variable.storage) {
    case spv::StorageClassUniform:
    case spv::StorageClassStorageBuffer: return VariableKind::Descriptor;
    case spv::StorageClassUniformConstant:
        return !types.stripArrays(variable.type).isStruct() &&
                       types.getProperties(variable.type).has(TypeProperty::Opaque)
                   ? VariableKind::Descriptor
                   : VariableKind::Uniform;
    case spv::StorageClassPushConstant: return VariableKind::PushConstants;
    case spv::StorageClassShaderRecordBufferKHR: return VariableKind::ShaderRecord;
    case spv::StorageClassInput:
    case spv::StorageClassOutput: {
        const StructInfo* block = types.getBlockInfo(variable.type);
        const bool hasBuiltIns =
            block != nullptr && (block->members.empty() || block->members[0].qualifiers.isBuiltIn());
        if (variable.qualifiers.isBuiltIn() || hasBuiltIns) return std::nullopt;
        return variable.storage == spv::StorageClassInput ? VariableKind::Input : VariableKind::Output;
    }
    default: return std::nullopt;
    }
}

DescriptorType getDescriptorType(const TypeTable& types, spv::StorageClass storage, Type element) {
    if (element.isExtended() && types.getExtendedInfo(element).isTensor()) return DescriptorType::Tensor;
    if (storage == spv::StorageClassUniform) return DescriptorType::UniformBuffer;
    if (storage == spv::StorageClassStorageBuffer) return DescriptorType::StorageBuffer;
    if (element.getKind() == TypeKind::Sampler) return DescriptorType::Sampler;
    if (!element.isImage()) return DescriptorType::AccelerationStructure;

    const ImageInfo image = element.getImageInfo();
    const bool isStorage = image.use == ImageUse::Storage;
    if (image.dim == spv::DimSubpassData) return DescriptorType::InputAttachment;
    if (image.dim == spv::DimBuffer) {
        return isStorage ? DescriptorType::StorageTexelBuffer : DescriptorType::UniformTexelBuffer;
    }
    if (isStorage) return DescriptorType::StorageImage;
    return image.use == ImageUse::Combined ? DescriptorType::CombinedImageSampler : DescriptorType::SampledImage;
}

// A block has a qualifier if all its members do.
uint8_t getVariableFlags(const Variable& variable, const StructInfo* block) {
    constexpr std::pair<Qualifier, Record::Flag> kFlags[] = {{Qualifier::ReadOnly, Record::ReadOnly},
                                                             {Qualifier::WriteOnly, Record::WriteOnly},
                                                             {Qualifier::Patch, Record::PerPatch},
                                                             {Qualifier::PerPrimitive, Record::PerPrimitive}};
    QualifierFlags qualifiers = variable.qualifiers.flags;
    if (block != nullptr && !block->members.empty()) {
        QualifierFlags shared = block->members[0].qualifiers.flags;
        for (const Member& member : block->members) shared = shared & member.qualifiers.flags;
        qualifiers.add(shared);
    }
    uint8_t flags = block != nullptr ? Record::Block : 0;
    for (const auto& [qualifier, flag] : kFlags) {
        if (qualifiers.has(qualifier)) flags |= flag;
    }
    return flags;
}

}  // namespace

void Reflector::reflect(const Program& program, const SourceMap& sources, const ModuleMetadata& written,
                        Reflection& out) {
    text_.clear();
    types_.clear();
    entryPoints_.clear();
    variables_.clear();
    metadataText_.clear();
    paths_.assign(sources.getFileCount(), {});
    usages_.clear();
    relocations_.clear();

    for (const EntryPoint& entryPoint : program.entryPoints) entryPoints_.push_back(describe(entryPoint));

    // Maps the id of each automatic variable to its index in variables_ plus one; 0 for other variables.
    const std::span<uint32_t> automatic = context_.arena.allocateArray<uint32_t>(context_.variableCount);
    for (const Variable* variable : program.globals) {
        const std::optional<VariableKind> kind = getVariableKind(context_.types, *variable);
        if (!kind) {
            if (isRayPayload(*variable)) addRayPayload(*variable, sources, written);
            continue;
        }
        variables_.push_back(describe(*variable, *kind));
        usages_.push_back(describeUsage(*variable, sources, written));
        if (usages_.back().flags & reflection::VariableNote::Automatic) automatic[variable->id] = getCount(variables_);
    }
    types_.addPointees();

    for (const DecorationWord& word : written.decorationWords) {
        const uint32_t number = automatic[word.variable->id];
        if (number == 0) continue;
        // An OpenGL sampler also has a location, which is not relocated.
        const bool isDescriptor = variables_[number - 1].kind == VariableKind::Descriptor;
        if (isDescriptor != (word.kind == DecorationWordKind::Location))
            relocations_.push_back({number - 1, word.index});
    }
    writeRecords(out.words);
}

reflection::EntryPoint Reflector::describe(const EntryPoint& entryPoint) {
    reflection::EntryPoint record{text_.addString(context_.names[entryPoint.name]), entryPoint.stage};
    if (context_.options->language == Language::Hlsl) record.flags |= reflection::EntryPoint::Hlsl;
    if (context_.options->target.api == Api::OpenGl) record.flags |= reflection::EntryPoint::OpenGl;
    if (!kWorkgroupStages.has(entryPoint.stage)) return record;

    for (size_t axis = 0; axis < 3; ++axis) {
        const WorkgroupDimension& dimension = entryPoint.layout.workgroup[axis];
        record.workgroupSize[axis] = dimension.size == kUnset ? 1 : dimension.size;
        const Expr* constant = dimension.specialized;
        while (constant != nullptr && constant->operandCount != 0 && constant->opcode == spv::OpBitcast) {
            constant = constant->getOperand(0);
        }
        if (constant != nullptr && constant->kind == ExprKind::Variable) {
            record.workgroupIds[axis] = constant->variable->qualifiers.specId;
        }
    }
    return record;
}

Record Reflector::describe(const Variable& variable, VariableKind kind) {
    const StructInfo* block = context_.types.getBlockInfo(variable.type);
    std::string_view name = context_.names[variable.name == Name::None && block ? block->name : variable.name];
    if (variable.semantic != Name::None) {
        // HLSL's variables are named like "in.uv". The entry point's return value is named after its semantic.
        name.remove_prefix(name.rfind('.') + 1);
        if (name == context_.options->sourceEntry) name = context_.names[variable.semantic];
    }
    Record record{.kind = kind,
                  .flags = getVariableFlags(variable, block),
                  .name = text_.addString(name),
                  .semantic = text_.addString(context_.names[variable.semantic]),
                  .count = 1};
    if (kind == VariableKind::Descriptor) {
        describeDescriptor(variable, record);
    } else if (kind == VariableKind::Input || kind == VariableKind::Output) {
        describeStageVariable(variable, record);
    } else {
        record.type = types_.addType(variable.type);
    }
    if (kind == VariableKind::Uniform) record.slot = replaceUnsetWithZero(variable.qualifiers.location);
    if (kind == VariableKind::SpecializationConstant) {
        record.slot = variable.qualifiers.specId;
        const ConstId value =
            variable.initializer->isConstant() ? variable.initializer->constant : variable.specDefault;
        const uint64_t bits = value == ConstId::None ? 0 : context_.constants.getComponents(value)[0];
        record.defaultLow = static_cast<uint32_t>(bits);
        record.defaultHigh = static_cast<uint32_t>(bits >> 32);
    }
    return record;
}

void Reflector::describeDescriptor(const Variable& variable, Record& record) {
    Type element = variable.type;
    ArrayInfo specialized;
    uint32_t specializedCount = 0;
    while (element.isArray()) {
        const ArrayInfo array = context_.types.getArrayInfo(element);
        if (array.size == ArraySize::Specialized) {
            specialized = array;
            ++specializedCount;
        }
        const uint64_t count = array.isSized() ? uint64_t{record.count} * array.length : 0;
        record.count = static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX));
        element = array.element;
    }
    if (specializedCount != 0 && record.count != 0) {
        const auto linear =
            specializedCount == 1 ? findLinearDependence(context_, *specialized.specLength) : std::nullopt;
        record.flags |= Record::SpecializedCount;
        record.defaultLow = linear ? linear->constantId : reflection::kNone;
        record.defaultHigh = linear ? linear->scale * (record.count / specialized.length) : 0;
    }
    record.type = types_.addType(element);
    record.descriptor = getDescriptorType(context_.types, variable.storage, element);
    record.set = replaceUnsetWithZero(variable.qualifiers.set);
    record.slot = replaceUnsetWithZero(variable.qualifiers.binding);
    record.inputAttachment = replaceUnsetWithZero(variable.qualifiers.inputAttachment);
}

void Reflector::describeStageVariable(const Variable& variable, Record& record) {
    const TypeTable& types = context_.types;
    const Type type = getLocationType(types, variable);

    // A block's members may have explicit locations, in any order and with gaps.
    uint32_t first = variable.qualifiers.location;
    uint32_t end = replaceUnsetWithZero(first) + countLocations(types, type);
    if (type.isStruct() && !types.getMembers(type).empty()) {
        uint32_t next = replaceUnsetWithZero(first);
        first = kUnset;
        end = 0;
        for (const Member& member : types.getMembers(type)) {
            if (member.qualifiers.location != kUnset) next = member.qualifiers.location;
            first = std::min(first, next);
            next += countLocations(types, stripViewArray(types, member));
            end = std::max(end, next);
        }
    }
    record.slot = replaceUnsetWithZero(first);
    record.count = end - record.slot;
    record.type = types_.addInterfaceType(type, record.slot);
    record.component = static_cast<uint8_t>(replaceUnsetWithZero(variable.qualifiers.component));
    record.blendIndex = static_cast<uint8_t>(replaceUnsetWithZero(variable.qualifiers.index));
}

reflection::VariableNote Reflector::describeUsage(const Variable& variable, const SourceMap& sources,
                                                  const ModuleMetadata& written) {
    using Usage = reflection::VariableNote;
    Usage usage;
    if (variable.id < written.isUsed.size() && written.isUsed[variable.id]) usage.flags |= Usage::Used;
    const bool isDescriptor = variables_.back().kind == VariableKind::Descriptor;
    if (variable.flags.has(isDescriptor ? VariableFlag::AutoBinding : VariableFlag::AutoLocation)) {
        usage.flags |= Usage::Automatic;
    }

    const PresumedLoc position = sources.getPresumedLoc(variable.loc);
    if (position.line == 0 || position.file >= paths_.size()) return usage;
    if (paths_[position.file] == reflection::Text{}) {
        paths_[position.file] =
            metadataText_.addString(getRecordedPath(sources.getFilePath(position.file), context_.options->baseDir));
    }
    return {usage.flags, paths_[position.file], position.line, position.column};
}

void Reflector::addRayPayload(const Variable& variable, const SourceMap& sources, const ModuleMetadata& written) {
    const PresumedLoc position = sources.getPresumedLoc(variable.loc);
    const bool hasFile = position.line != 0 && position.file < paths_.size();
    const std::string file =
        hasFile ? getRecordedPath(sources.getFilePath(position.file), context_.options->baseDir) : "";
    const bool isUsed = variable.id < written.isUsed.size() && written.isUsed[variable.id];
    metadataText_.addString(
        formatRayPayload(context_, variable, isUsed, {file, hasFile ? position.line : 0, position.column}));
}

void Reflector::writeRecords(std::vector<uint32_t>& words) const {
    words.clear();
    appendRecord(
        words, reflection::Interface::Counts{getCount(entryPoints_), getCount(variables_), getCount(types_.getTypes()),
                                             getCount(types_.getMembers()), text_.getWordCount()});
    appendRecords(words, entryPoints_);
    appendRecords(words, variables_);
    appendRecords(words, types_.getTypes());
    appendRecords(words, types_.getMembers());
    text_.appendTo(words);

    appendRecord(words, reflection::CompilationMetadata::Counts{getCount(relocations_), metadataText_.getWordCount()});
    appendRecords(words, usages_);
    appendRecords(words, relocations_);
    metadataText_.appendTo(words);
}

}  // namespace shadercook
