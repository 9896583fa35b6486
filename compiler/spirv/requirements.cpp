#include "spirv/requirements.h"

#include <algorithm>

#include "spirv/requirement_tables.h"

namespace shadercook::spirv {
namespace {

constexpr TypeProperties kSmallWidths{TypeProperty::Bits8, TypeProperty::Bits16};

bool isBasicFormat(spv::ImageFormat format) {
    return format <= spv::ImageFormatRgba8Snorm ||
           (format >= spv::ImageFormatRgba32i && format <= spv::ImageFormatR32i) ||
           (format >= spv::ImageFormatRgba32ui && format <= spv::ImageFormatR32ui) || format >= spv::ImageFormatR64ui;
}

spv::Capability getArithmeticCapability(Scalar scalar) {
    if (isStorageFloat(scalar)) return CapabilityShader;
    return scalar == Scalar::F16 ? CapabilityFloat16 : getBitWidth(scalar) == 16 ? CapabilityInt16 : CapabilityInt8;
}

}  // namespace

const StorageFloat& getStorageFloat(Scalar scalar) {
    // In the order of Scalar.
    static constexpr StorageFloat kFloats[] = {
        {0, newspv::CapabilityBFloat16TypeKHR, newspv::CapabilityBFloat16CooperativeMatrixKHR},
        {4215, newspv::CapabilityFloat8EXT, newspv::CapabilityFloat8CooperativeMatrixEXT},
        {4214, newspv::CapabilityFloat8EXT, newspv::CapabilityFloat8CooperativeMatrixEXT},
        {4226, newspv::CapabilityFloat8UnsignedE8M0EXT, CapabilityShader},
        {4224, newspv::CapabilityFloat6EXT, CapabilityShader},
        {4223, newspv::CapabilityFloat6EXT, CapabilityShader},
        {4225, newspv::CapabilityFloat4EXT, CapabilityShader},
    };
    return kFloats[static_cast<size_t>(scalar) - static_cast<size_t>(Scalar::BF16)];
}

void Requirements::reset(const ir::Module& module) {
    module_ = &module;
    options_ = module.context->options;
    capabilities_.assign(1, CapabilityShader);
    extensions_.clear();
    stages_ = {};
    smallScalars_ = {};
    storedWidths_ = {};
    for (const TranslationUnit* unit : module.program->units) {
        for (const spv::Capability capability : unit->capabilities) add(capability);
        for (const Name extension : unit->extensions) addExtension(module.context->names[extension]);
    }
}

bool Requirements::has(spv::Capability capability) const {
    return std::find(capabilities_.begin(), capabilities_.end(), capability) != capabilities_.end();
}

void Requirements::addExtension(std::string_view name, uint8_t coreSince) {
    if (options_->target.spirvMinor >= coreSince) return;
    if (std::find(extensions_.begin(), extensions_.end(), name) == extensions_.end()) extensions_.push_back(name);
}

void Requirements::addForStage(Stage stage) {
    stages_.add(stage);
    if (stage == Stage::Geometry) add(CapabilityGeometry);
    if (kTessellationStages.has(stage)) add(CapabilityTessellation);
    if ((stage == Stage::Task || stage == Stage::Mesh) && !has(CapabilityMeshShadingNV)) add(CapabilityMeshShadingEXT);
    if (kRayStages.has(stage) && !has(CapabilityRayTracingNV)) add(CapabilityRayTracingKHR);
}

void Requirements::addForMode(spv::ExecutionMode mode) {
    for (const ModeRow& row : kModes) {
        if (row.mode != mode) continue;
        add(row.capability);
        if (!row.extension.empty()) addExtension(row.extension);
    }
}

void Requirements::addForBuiltIn(spv::BuiltIn builtIn, bool isUsed) {
    if (builtIn == spv::BuiltInPosition || builtIn == spv::BuiltInMax) return;
    for (const BuiltInRow& row : kBuiltIns) {
        if (builtIn < row.builtIn || builtIn > row.lastBuiltIn || !row.stages.has(stages_)) continue;
        if (options_->target.spirvMinor < row.sinceVersion) continue;
        if (isUsed || !row.onlyIfUsed) add(row.capability);
        return;
    }
}

void Requirements::addForExtendedType(const ExtendedInfo& info) {
    add(info.capability);
    if (!info.hasComponents() && info.capability != newspv::CapabilityTensorsARM) return;
    const Scalar scalar = info.getComponentType().getScalar();
    if (getBitWidth(scalar) < 32) add(getArithmeticCapability(scalar));
    if (isStorageFloat(scalar) && info.isMatrix()) add(getStorageFloat(scalar).inMatrices);
}

void Requirements::addForScalarType(Scalar scalar) {
    if (isStorageFloat(scalar)) add(getStorageFloat(scalar).capability);
    if (getBitWidth(scalar) == 64) add(isFloat(scalar) ? CapabilityFloat64 : CapabilityInt64);
    if (getBitWidth(scalar) < 32) smallScalars_.add(scalar);
}

void Requirements::addForImageType(const ImageInfo& image) {
    const bool isStorage = image.use == ImageUse::Storage && image.dim != spv::DimSubpassData;
    switch (image.dim) {
    case spv::Dim1D: add(isStorage ? CapabilityImage1D : CapabilitySampled1D); break;
    case spv::DimRect: add(isStorage ? CapabilityImageRect : CapabilitySampledRect); break;
    case spv::DimBuffer: add(isStorage ? CapabilityImageBuffer : CapabilitySampledBuffer); break;
    case spv::DimSubpassData: add(CapabilityInputAttachment); break;
    default: break;
    }
    if (image.dim == spv::DimCube && image.arrayed) {
        add(isStorage ? CapabilityImageCubeArray : CapabilitySampledCubeArray);
    }
    if (isStorage && image.multisampled) add(CapabilityStorageImageMultisample);
    if (isStorage && image.multisampled && image.arrayed) add(CapabilityImageMSArray);
    if (!isBasicFormat(image.format)) add(CapabilityStorageImageExtendedFormats);
    if (getBitWidth(image.sampled) == 64 || image.format >= spv::ImageFormatR64ui) add(CapabilityInt64ImageEXT);
    if (image.sampled == Scalar::F16) add(CapabilityFloat16ImageAMD);
}

void Requirements::addForStorage(Type type, spv::StorageClass storage) {
    if (smallScalars_.empty()) return;
    const TypeTable& types = module_->context->types;
    const TypeProperties widths = types.getProperties(type) & kSmallWidths;
    const Type element = types.stripArrays(type);
    const StructInfo* block = element.isStruct() ? &types.getStructInfo(element) : nullptr;
    const bool isNested =
        type.isArray() && types.getElementType(type).isArray();  // The validator treats it as a uniform block.
    const bool isBufferBlock =
        storage == spv::StorageClassUniform && block != nullptr && block->isStorageBlock && !isNested;
    if (storage == spv::StorageClassWorkgroup && (block == nullptr || !block->isLaidOut)) return addForArithmetic(type);
    for (const StorageRow& row : kSmallStorage) {
        if (row.storage != storage) continue;
        if (widths.has(TypeProperty::Bits8) && row.for8Bits == CapabilityShader) addForArithmetic(type);
        if (widths.has(TypeProperty::Bits8)) add(row.for8Bits);
        if (widths.has(TypeProperty::Bits16)) add(isBufferBlock ? CapabilityStorageBuffer16BitAccess : row.for16Bits);
        storedWidths_.add(widths);
        return;
    }
    addForArithmetic(type);
}

void Requirements::addForArithmetic(Type type) {
    if (smallScalars_.empty()) return;
    const TypeTable& types = module_->context->types;
    if (!types.getProperties(type).has(kSmallWidths)) return;
    if (type.isNumeric()) return add(getArithmeticCapability(type.getScalar()));
    if (!type.isStruct()) return addForArithmetic(types.getElementType(type));
    for (const Member& member : types.getMembers(type)) addForArithmetic(member.type);
}

void Requirements::addForDescriptorIndexing(Type element, spv::StorageClass storage, bool isNonUniform) {
    const auto requireCapability = [&](spv::Capability ifUniform, spv::Capability otherwise) {
        add(isNonUniform ? otherwise : ifUniform);
    };
    const ImageInfo image = element.isImage() ? element.getImageInfo() : ImageInfo{};
    if (element.isStruct()) {
        requireCapability(CapabilityShader, storage == spv::StorageClassUniform
                                                ? CapabilityUniformBufferArrayNonUniformIndexing
                                                : CapabilityStorageBufferArrayNonUniformIndexing);
    } else if (element.isExtended() && module_->context->types.getExtendedInfo(element).isTensor()) {
        requireCapability(newspv::CapabilityStorageTensorArrayDynamicIndexingARM,
                          newspv::CapabilityStorageTensorArrayNonUniformIndexingARM);
    } else if (image.dim == spv::DimSubpassData) {
        requireCapability(CapabilityInputAttachmentArrayDynamicIndexing,
                          CapabilityInputAttachmentArrayNonUniformIndexing);
    } else if (image.dim == spv::DimBuffer && image.use == ImageUse::Storage) {
        requireCapability(CapabilityStorageTexelBufferArrayDynamicIndexing,
                          CapabilityStorageTexelBufferArrayNonUniformIndexing);
    } else if (image.dim == spv::DimBuffer) {
        requireCapability(CapabilityUniformTexelBufferArrayDynamicIndexing,
                          CapabilityUniformTexelBufferArrayNonUniformIndexing);
    } else if (image.use == ImageUse::Storage) {
        requireCapability(CapabilityShader, CapabilityStorageImageArrayNonUniformIndexing);
    } else if (element.isImage() || element.getKind() == TypeKind::Sampler) {
        requireCapability(CapabilityShader, CapabilitySampledImageArrayNonUniformIndexing);
    }
}

void Requirements::addForInstruction(const ir::Inst& inst, const ir::OpcodeInfo& info) {
    if (!smallScalars_.empty()) addForSmallOperands(inst);
    if (!stages_.has(kDerivativeStages) && ir::takesDerivatives(inst.op)) {
        module_->context->diags.error(inst.loc,
                                      "derivatives, which ddx() and Sample() compute, are not available in a {} shader",
                                      getStageName(module_->entries[0].source->stage));
    }
    if (ir::isInterpolation(inst.op) && inst.type.getScalar() == Scalar::F16)
        addExtension("SPV_AMD_gpu_shader_half_float");
    if (inst.op == spv::OpDot && inst.type == Type(Scalar::BF16)) add(newspv::CapabilityBFloat16DotProductKHR);
    if (inst.op == spv::OpTraceRayKHR) addForRayFlags(inst[1]);
    if (inst.op == spv::OpRayQueryInitializeKHR) addForRayFlags(inst[2]);
    if (info.traits.has(ir::Trait::Image)) return addForImageAccess(inst, info);
    if (info.traits.has(ir::Trait::Atomic)) return addForAtomic(inst);
    if (inst.op == spv::OpControlBarrier) return addForScope(inst[1]);
    if (inst.op == spv::OpMemoryBarrier) return addForScope(inst[0]);
    if (info.capability == CapabilitySplitBarrierINTEL) addForScope(inst[1]);
    if (info.capability == CapabilityShader) return;

    if (info.capability == CapabilityGroupNonUniformArithmetic && inst[1].index() > spv::GroupOperationExclusiveScan) {
        const bool isClustered = inst[1].index() == spv::GroupOperationClusteredReduce;
        return add(isClustered ? CapabilityGroupNonUniformClustered : CapabilityGroupNonUniformPartitionedNV);
    }
    add(info.capability);
    if (info.traits.has({ir::Trait::Loads, ir::Trait::Stores})) addForMatrixAccess(inst);
    if (info.capability == CapabilityDotProduct) {
        const Type input = module_->getType(inst[0]);
        add(input.isScalar()                                                  ? CapabilityDotProductInput4x8BitPacked
            : input.getRowCount() == 4 && getBitWidth(input.getScalar()) == 8 ? CapabilityDotProductInput4x8Bit
                                                                              : CapabilityDotProductInputAll);
    }
}

void Requirements::addForMatrixAccess(const ir::Inst& inst) {
    if (inst.op == newspv::OpCooperativeMatrixLoadTensorNV) {
        const auto isFunction = [&](ir::Value operand) { return module_->getOpcode(operand) == ir::kFunction; };
        const auto decoders = std::count_if(inst.args, inst.args + inst.count, isFunction);
        if (decoders > 0) add(newspv::CapabilityCooperativeMatrixBlockLoadsNV);
        if (decoders > 1) add(newspv::CapabilityCooperativeMatrixDecodeVectorNV);
    } else if (inst.op == newspv::OpCooperativeMatrixLoadKHR || inst.op == newspv::OpCooperativeMatrixStoreKHR) {
        const ir::Value layout = inst[inst.count - 2];
        const bool isBlocked = layout.isConstant() && module_->context->constants.getInteger(layout.constant()) > 1;
        if (isBlocked) add(newspv::CapabilityCooperativeMatrixLayoutsARM);
    }
}

void Requirements::addForSmallOperands(const ir::Inst& inst) {
    const bool isMove = inst.op == spv::OpLoad || inst.op == spv::OpStore || inst.op == spv::OpFConvert ||
                        inst.op == spv::OpSConvert || inst.op == spv::OpUConvert;
    const auto use = [&](Type type) {
        const bool isWrittenAsArray = type.isMatrix() && !type.hasFloatComponents();
        if (!isMove || !type.isNumeric() || isWrittenAsArray) addForArithmetic(type);
    };
    use(inst.type);
    for (const ir::Value operand : inst.operands()) use(module_->getType(operand));
}

void Requirements::addForImageAccess(const ir::Inst& inst, const ir::OpcodeInfo& info) {
    add(info.capability);
    const bool isRead = inst.op == spv::OpImageRead || inst.op == spv::OpImageSparseRead;
    const bool isWrite = inst.op == spv::OpImageWrite;
    const ImageInfo image = module_->getType(inst[0]).getImageInfo();
    if (image.format == spv::ImageFormatUnknown && image.dim != spv::DimSubpassData) {
        if (isRead) add(CapabilityStorageImageReadWithoutFormat);
        if (isWrite) add(CapabilityStorageImageWriteWithoutFormat);
    }
    if (inst.op == newspv::OpImageGatherQCOM) {
        const bool isLinear = module_->context->constants.isZero(inst[3].constant());
        add(isLinear ? newspv::CapabilityImageGatherLinearQCOM : newspv::CapabilityImageGatherExtendedModesQCOM);
    }
    if (info.capability == newspv::CapabilityTextureBlockMatch2QCOM) add(newspv::CapabilityTextureBlockMatchQCOM);
    if (info.imageOperands == 0 || info.imageOperands >= inst.count) return;
    const uint32_t mask = inst[info.imageOperands].index();
    const auto takes = [&](uint32_t bits) { return (mask & bits) != 0; };
    if (takes(spv::ImageOperandsOffsetMask | spv::ImageOperandsConstOffsetsMask)) add(CapabilityImageGatherExtended);
    if (takes(spv::ImageOperandsMinLodMask)) add(CapabilityMinLod);
    if (takes(spv::ImageOperandsLodMask | spv::ImageOperandsBiasMask)) {
        if (ir::isGather(inst.op)) add(CapabilityImageGatherBiasLodAMD);
        if (isRead || isWrite) add(CapabilityImageReadWriteLodAMD);
    }
}

void Requirements::addForAtomic(const ir::Inst& inst) {
    addForScope(inst[1]);
    const PointerInfo target = module_->getPointerInfo(inst[0]);
    const uint32_t bits = getBitWidth(target.pointee.getScalar());
    const auto byWidth = [&](spv::Capability half, spv::Capability single, spv::Capability wide) {
        add(bits == 16 ? half : bits == 32 ? single : wide);
    };
    if (target.pointee.isVector()) {
        add(newspv::CapabilityAtomicFloat16VectorNV);
    } else if (inst.op == spv::OpAtomicFAddEXT) {
        byWidth(CapabilityAtomicFloat16AddEXT, CapabilityAtomicFloat32AddEXT, CapabilityAtomicFloat64AddEXT);
    } else if (inst.op == spv::OpAtomicFMinEXT || inst.op == spv::OpAtomicFMaxEXT) {
        byWidth(CapabilityAtomicFloat16MinMaxEXT, CapabilityAtomicFloat32MinMaxEXT, CapabilityAtomicFloat64MinMaxEXT);
    } else if (bits == 64 && target.pointee.hasIntegerComponents()) {
        add(CapabilityInt64Atomics);
    }
    const bool isCounting =
        inst.op == spv::OpAtomicLoad || inst.op == spv::OpAtomicIIncrement || inst.op == spv::OpAtomicIDecrement;
    if (target.storage == spv::StorageClassAtomicCounter && !isCounting) add(CapabilityAtomicStorageOps);
}

void Requirements::addForRayFlags(ir::Value flags) {
    const int64_t existing = flags.isConstant() ? module_->context->constants.getInteger(flags.constant()) : 0;
    if ((existing & spv::RayFlagsForceOpacityMicromap2StateEXTMask) != 0) add(CapabilityRayTracingOpacityMicromapEXT);
}

void Requirements::addForScope(ir::Value scope) {
    if (has(CapabilityVulkanMemoryModel) && scope.isConstant() &&
        module_->context->constants.getInteger(scope.constant()) == spv::ScopeDevice) {
        add(CapabilityVulkanMemoryModelDeviceScope);
    }
}

// A storage or an arithmetic capability allows the type's declaration.
void Requirements::addForSmallTypeDeclarations() {
    for (const Scalar scalar : {Scalar::I8, Scalar::U8, Scalar::I16, Scalar::U16, Scalar::F16}) {
        const TypeProperty width = getBitWidth(scalar) == 8 ? TypeProperty::Bits8 : TypeProperty::Bits16;
        if (smallScalars_.has(scalar) && !storedWidths_.has(width)) add(getArithmeticCapability(scalar));
    }
}

// As in DXC, an extension that the source names is always allowed.
bool Requirements::isAllowed(std::string_view extension) const {
    for (const TranslationUnit* unit : module_->program->units) {
        for (const Name named : unit->extensions) {
            if (module_->context->names[named] == extension) return true;
        }
    }
    const std::vector<std::string>& allowed = options_->allowedExtensions;
    if (options_->vulkanMemoryModel && extension == "SPV_KHR_vulkan_memory_model") return true;
    return allowed.empty() || std::any_of(allowed.begin(), allowed.end(), [&](const std::string& name) {
               return name == extension || (name == "KHR" && extension.starts_with("SPV_KHR_"));
           });
}

void Requirements::write(Section& section) {
    Diagnostics& diags = module_->context->diags;
    const SourceLoc loc = module_->entries.empty() ? SourceLoc::None : module_->entries[0].source->function->loc;
    addForSmallTypeDeclarations();
    // A shader may use one of these ray flags without tracing a ray.
    if (!has(CapabilityRayQueryKHR) && !has(CapabilityRayTracingKHR))
        std::erase(capabilities_, CapabilityRayTraversalPrimitiveCullingKHR);
    for (size_t position = 0; position < capabilities_.size(); ++position) {
        const spv::Capability capability = capabilities_[position];
        section.add(spv::OpCapability, {static_cast<uint32_t>(capability)});
        if (capability < CapabilityGroupNonUniform) continue;
        if (capability <= CapabilityGroupNonUniformQuad) add(CapabilityGroupNonUniform);
        // Two extensions have these capabilities. The front end names the portable one if the source uses it.
        const bool isMatrixOperation = capability == newspv::CapabilityCooperativeMatrixReductionsNV ||
                                       capability == newspv::CapabilityCooperativeMatrixPerElementOperationsNV;
        if (isMatrixOperation && std::ranges::contains(extensions_, "SPV_EXT_cooperative_matrix_maintenance1"))
            continue;
        for (const ExtensionRow& row : kExtensions) {
            if (row.capability != capability) continue;
            if (options_->target.spirvMinor < row.needsVersion) {
                diags.error(loc, "{} requires SPIR-V 1.{} or later, but the target is SPIR-V 1.{}",
                            row.name.empty() ? "a subgroup operation" : row.name, row.needsVersion,
                            options_->target.spirvMinor);
            } else {
                addExtension(row.alternative.empty() || isAllowed(row.name) ? row.name : row.alternative,
                             row.coreSince);
            }
        }
    }
    for (const std::string_view extension : extensions_) {
        if (!isAllowed(extension))
            diags.error(loc, "shader requires the extension {}, which is not allowed", extension);
        section.addText(spv::OpExtension, {}, extension);
    }
}

}  // namespace shadercook::spirv
