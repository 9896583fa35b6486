// Names and decorations of variables and members.
#include "spirv/declarations.h"
#include "tree/member_offsets.h"

namespace shadercook::spirv {
namespace {

struct FlagRow {
    QualifierFlags flags;
    spv::Decoration decoration;
    spv::Capability capability = spv::CapabilityShader;
};

constexpr FlagRow kInterfaceFlags[] = {
    {Qualifier::Flat, spv::DecorationFlat},
    {Qualifier::NoPerspective, spv::DecorationNoPerspective},
    {Qualifier::Centroid, spv::DecorationCentroid},
    {Qualifier::Sample, spv::DecorationSample, spv::CapabilitySampleRateShading},
    {Qualifier::Patch, spv::DecorationPatch},
    {Qualifier::PerPrimitive, spv::DecorationPerPrimitiveEXT, spv::CapabilityMeshShadingEXT},
    {Qualifier::PerVertex, spv::DecorationPerVertexKHR, spv::CapabilityFragmentBarycentricKHR},
    {Qualifier::PerTask, spv::DecorationPerTaskNV},
    {Qualifier::PerView, spv::DecorationPerViewNV},
    {Qualifier::Invariant, spv::DecorationInvariant},
};

constexpr FlagRow kMemoryFlags[] = {
    {Qualifier::ReadOnly, spv::DecorationNonWritable},
    {Qualifier::WriteOnly, spv::DecorationNonReadable},
    {Qualifier::Restrict, spv::DecorationRestrict},
    {Qualifier::Volatile, spv::DecorationVolatile},
    {kAnyCoherence | Qualifier::Volatile, spv::DecorationCoherent},
};

struct NumberRow {
    uint32_t Qualifiers::* number;
    spv::Decoration decoration;
    spv::Capability capability = spv::CapabilityShader;
};

constexpr NumberRow kInterfaceNumbers[] = {
    {&Qualifiers::component, spv::DecorationComponent},
    {&Qualifiers::index, spv::DecorationIndex},
    {&Qualifiers::offset, spv::DecorationOffset},
    {&Qualifiers::xfbBuffer, spv::DecorationXfbBuffer, spv::CapabilityTransformFeedback},
    {&Qualifiers::xfbStride, spv::DecorationXfbStride, spv::CapabilityTransformFeedback},
    {&Qualifiers::stream, spv::DecorationStream, spv::CapabilityGeometryStreams},
};

}  // namespace

void Declarations::addName(Id id, Name name) {
    if (options_->debugInfo == DebugInfo::None || name == Name::None) return;
    (*this)[SectionKind::Names].addText(spv::OpName, {id}, context_->names[name]);
}

void Declarations::decorate(Id id, spv::Decoration decoration, uint32_t operand) {
    (*this)[SectionKind::Decorations].add(spv::OpDecorate, {id, toWord(decoration), operand});
}

void Declarations::decorateOnce(Id id, spv::Decoration decoration) {
    if (std::count(onceDecorations_.begin(), onceDecorations_.end(), std::pair(id, decoration)) != 0) return;
    onceDecorations_.emplace_back(id, decoration);
    decorate(id, decoration);
}

void Declarations::decorateTarget(Target target, spv::Decoration decoration, uint32_t operand) {
    const std::span<const uint32_t> tail(&operand, operand != kUnset ? 1 : 0);
    if (target.member == kUnset)
        return (*this)[SectionKind::Decorations].add(spv::OpDecorate, {target.id, toWord(decoration)}, tail);
    (*this)[SectionKind::Decorations].add(spv::OpMemberDecorate, {target.id, target.member, toWord(decoration)}, tail);
}

void Declarations::decorateFunction(Id id, const Function& source) {
    decorateInline({id}, source.decorations);
    if (types_->isRelaxedPrecision(source.resultFlags, source.returnType))
        decorate(id, spv::DecorationRelaxedPrecision);
}

void Declarations::decorateVariable(Id id, const Variable* source, Type type, bool isPointer) {
    const QualifierFlags flags = source != nullptr ? source->qualifiers.flags : QualifierFlags{};
    const Type element = type.isArray() ? types_->stripArrays(type) : type;
    if (source != nullptr) addName(id, source->name);
    if (source != nullptr) decorateInline({id}, source->qualifiers.decorations);
    if (source != nullptr && types_->isRelaxedPrecision(flags, source->type) && takesPrecision(element)) {
        decorate(id, spv::DecorationRelaxedPrecision);
    }
    if (!element.isPointer()) return;
    if (flags.has(Qualifier::Restrict)) {
        decorate(id, isPointer ? spv::DecorationRestrictPointer : spv::DecorationRestrict);
    } else {
        decorate(id, isPointer ? spv::DecorationAliasedPointer : spv::DecorationAliased);
    }
}

void Declarations::decorateBlock(Type block, spv::StorageClass storage) {
    if (!block.isStruct() || !types_->getStructInfo(block).isBlock) return;
    StructState& state = structs_[block.getPayload()];
    if (std::exchange(state.isDecoratedAsBlock, true)) return;
    const bool isBufferBlock = storage == spv::StorageClassStorageBuffer && !usesStorageBufferClass_;
    decorate(state.id, isBufferBlock ? spv::DecorationBufferBlock : spv::DecorationBlock);
}

void Declarations::decorateMembers(Type record, Id id) {
    const StructInfo& info = types_->getStructInfo(record);
    addName(id, info.name);
    if (info.mayOverlap) reportOverlaps(*context_, info.members, info.layout);
    decorateInline({id}, info.decorations);
    for (uint32_t index = 0; index < info.members.size(); ++index) {
        const Member& member = info.members[index];
        const Qualifiers& qualifiers = member.qualifiers;
        const Target target{id, index};
        decorateInline(target, qualifiers.decorations);
        if (options_->debugInfo != DebugInfo::None && member.name != Name::None) {
            (*this)[SectionKind::Names].addText(spv::OpMemberName, {id, index}, context_->names[member.name]);
        }
        if (types_->isRelaxedPrecision(qualifiers.flags, member.declaredType) &&
            takesPrecision(types_->stripArrays(member.type))) {
            decorateTarget(target, spv::DecorationRelaxedPrecision);
        }
        if (info.isLaidOut) {
            decorateTarget(target, spv::DecorationOffset, qualifiers.offset);
            if (info.isBlock) decorateMemory(target, qualifiers.flags);
            if (member.matrixStride == 0) continue;
            decorateTarget(
                target, qualifiers.flags.has(Qualifier::RowMajor) ? spv::DecorationRowMajor : spv::DecorationColMajor);
            decorateTarget(target, spv::DecorationMatrixStride, member.matrixStride);
        } else if (info.isBlock && info.layout == LayoutRule::None) {
            decorateInterface(target, qualifiers);
            if (qualifiers.location == kUnset) continue;
            decorateTarget(target, spv::DecorationLocation, qualifiers.location);
            memberLocations_.push_back({record, (*this)[SectionKind::Decorations].size() - 1});
        }
    }
}

void Declarations::decorateInterface(Target target, const Qualifiers& qualifiers) {
    if (qualifiers.isBuiltIn()) {
        decorateTarget(target, spv::DecorationBuiltIn, toWord(qualifiers.builtIn));
        requirements_.addForBuiltIn(qualifiers.builtIn, false);
    }
    for (const FlagRow& row : kInterfaceFlags) {
        if (!qualifiers.flags.has(row.flags)) continue;
        decorateTarget(target, row.decoration);
        const bool isCovered =
            row.capability == spv::CapabilityMeshShadingEXT && requirements_.has(spv::CapabilityMeshShadingNV);
        if (!isCovered) requirements_.add(row.capability);
    }
    for (const NumberRow& row : kInterfaceNumbers) {
        const uint32_t number = qualifiers.*row.number;
        // Stream 0 is the default, and its decoration would require a device feature.
        if (number == kUnset || (number == 0 && row.decoration == spv::DecorationStream)) continue;
        decorateTarget(target, row.decoration, number);
        requirements_.add(row.capability);
    }
}

void Declarations::decorateMemory(Target target, QualifierFlags flags) {
    if (usesMemoryModel_) flags.remove(kAnyCoherence | Qualifier::Volatile);  // Each access has operands for these.
    if (!flags.has(kMemoryQualifiers)) return;
    for (const FlagRow& row : kMemoryFlags) {
        if (flags.has(row.flags)) decorateTarget(target, row.decoration);
    }
}

void Declarations::decorateMissingQualifiers(Target target, QualifierFlags present, QualifierFlags required) {
    if (usesMemoryModel_) return;
    for (const FlagRow& row : kMemoryFlags) {
        if (required.has(row.flags) && !present.has(row.flags)) decorateTarget(target, row.decoration);
    }
}

void Declarations::addGlobalQualifiers(uint32_t index, QualifierFlags qualifiers) {
    const ir::Global& variable = module_->globals[index];
    const Type element = types_->stripArrays(variable.type);
    const bool isStorageImage = element.isImage() && element.getImageInfo().use == ImageUse::Storage;
    if (variable.source == nullptr || (!isStorageImage && variable.storage != spv::StorageClassStorageBuffer)) return;
    const Id id = getGlobalId(index);
    QualifierFlags& added = getOrGrow(addedGlobalQualifiers_, index);
    decorateMissingQualifiers({id}, variable.source->qualifiers.flags | added, qualifiers);
    added.add(qualifiers);
}

void Declarations::addBlockQualifiers(Type block, QualifierFlags qualifiers) {
    if (!block.isStruct()) return;
    const Id id = getTypeId(block);
    QualifierFlags& added = structs_[block.getPayload()].addedQualifiers;
    if ((added | qualifiers) == added) return;
    const std::span<const Member> members = types_->getMembers(block);
    for (uint32_t index = 0; index < members.size(); ++index) {
        decorateMissingQualifiers({id, index}, members[index].qualifiers.flags | added, qualifiers);
    }
    added.add(qualifiers);
}

bool Declarations::isFragmentInput(const ir::Global& global) const {
    const auto readsGlobal = [&](const ir::Entry& entry) {
        return entry.source->stage == Stage::Fragment &&
               (module_->entries.size() == 1 || std::ranges::contains(entry.source->interface, global.source));
    };
    return global.storage == spv::StorageClassInput && std::ranges::any_of(module_->entries, readsGlobal);
}

void Declarations::recordDecorationWord(const Variable* variable, DecorationWordKind kind) {
    metadata_.decorationWords.push(context_->arena, {variable, kind, (*this)[SectionKind::Decorations].size() - 1});
}

void Declarations::decorateGlobal(Id id, const ir::Global& global) {
    const Variable* const source = global.source;
    Qualifiers qualifiers = source->qualifiers;
    const Type element = types_->stripArrays(global.type);
    decorateBlock(element, global.storage);
    const auto decoratePatchable = [&](uint32_t number, spv::Decoration decoration, DecorationWordKind kind) {
        if (number == kUnset) return;
        decorate(id, decoration, number);
        recordDecorationWord(source, kind);
    };
    decoratePatchable(qualifiers.location, spv::DecorationLocation, DecorationWordKind::Location);

    if (global.storage == spv::StorageClassInput || global.storage == spv::StorageClassOutput) {
        const bool isInterpolated = isFragmentInput(global);
        // Vulkan requires Flat even on inputs that are not interpolated.
        const bool isConstant = qualifiers.isBuiltIn() || qualifiers.flags.has(Qualifier::PerPrimitive);
        if (isInterpolated && isConstant && element.isNumeric() &&
            types_->getProperties(element).has({TypeProperty::Integer, TypeProperty::Bits64}))
            qualifiers.flags.add(Qualifier::Flat);
        decorateInterface({id}, qualifiers);
        if (options_->recordsSemantics && source->semantic != Name::None) {
            requirements_.addExtension("SPV_GOOGLE_hlsl_functionality1", 4);
            (*this)[SectionKind::Decorations].addText(spv::OpDecorateString, {id, toWord(spv::DecorationUserSemantic)},
                                                      context_->names[source->semantic]);
        }
        const bool needsDecoration = qualifiers.builtIn != spv::BuiltInHelperInvocation || isSpirvAtLeast(6);
        const bool isVolatile = qualifiers.flags.has(Qualifier::Volatile) ||
                                (needsDecoration && ir::isVolatile(qualifiers.builtIn, module_->stages));
        if (isVolatile && !usesMemoryModel_) decorate(id, spv::DecorationVolatile);
        for (const MemberLocation& location : memberLocations_) {
            if (location.block != element) continue;
            metadata_.decorationWords.push(context_->arena, {source, DecorationWordKind::Location, location.wordIndex});
        }
        return;
    }
    if (global.storage == spv::StorageClassWorkgroup && element.isStruct() &&
        types_->getStructInfo(element).isLaidOut) {
        requirements_.add(spv::CapabilityWorkgroupMemoryExplicitLayoutKHR);
        decorate(id, spv::DecorationAliased);
    }
    if (qualifiers.binding != kUnset) {
        decoratePatchable(qualifiers.set == kUnset ? 0 : qualifiers.set, spv::DecorationDescriptorSet,
                          DecorationWordKind::Set);
        decoratePatchable(qualifiers.binding, spv::DecorationBinding, DecorationWordKind::Binding);
    }
    if (qualifiers.inputAttachment != kUnset)
        decorate(id, spv::DecorationInputAttachmentIndex, qualifiers.inputAttachment);
    if (global.storage == spv::StorageClassAtomicCounter && qualifiers.offset != kUnset) {
        decorate(id, spv::DecorationOffset, qualifiers.offset);
    }
    if (global.type.isArray() && !types_->getArrayInfo(global.type).isSized()) {
        requirements_.add(spv::CapabilityRuntimeDescriptorArray);
    }
    const bool isStorageImage = element.isImage() && element.getImageInfo().use == ImageUse::Storage &&
                                element.getImageInfo().dim != spv::DimSubpassData;
    const bool isTensor = element.isExtended() && types_->getExtendedInfo(element).isTensor();
    // The validator does not recognize a buffer in OpenGL's arrays of arrays. Its members have the same decorations.
    const bool isNested = global.type.isArray() && types_->getElementType(global.type).isArray();
    if (isStorageImage || isTensor || (global.storage == spv::StorageClassStorageBuffer && !isNested))
        decorateMemory({id}, qualifiers.flags);
}

}  // namespace shadercook::spirv
