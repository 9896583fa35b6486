// Writes entry points, and assembles the sections of the module.
#include "spirv/writer.h"

#include "spirv/code_writer.h"
#include "tree/execution_modes.h"

namespace shadercook {

using ir::Value;
using spirv::Id;
using spirv::SectionKind;

namespace {

// In the order of Stage.
constexpr spv::ExecutionModel kExecutionModels[] = {
    spv::ExecutionModelVertex,
    spv::ExecutionModelTessellationControl,
    spv::ExecutionModelTessellationEvaluation,
    spv::ExecutionModelGeometry,
    spv::ExecutionModelFragment,
    spv::ExecutionModelGLCompute,
    spv::ExecutionModelTaskEXT,
    spv::ExecutionModelMeshEXT,
    spv::ExecutionModelRayGenerationKHR,
    spv::ExecutionModelIntersectionKHR,
    spv::ExecutionModelAnyHitKHR,
    spv::ExecutionModelClosestHitKHR,
    spv::ExecutionModelMissKHR,
    spv::ExecutionModelCallableKHR,
};

constexpr uint32_t kGenerator = 0;  // For tools that have no registered number
constexpr uint32_t kMaxIdBound = 0x3FFFFF;

// For each global, whether the entry point's functions refer to it.
std::span<bool> findReachedGlobals(const ir::Module& module, const ir::Entry& entry) {
    Arena& arena = module.context->arena;
    const std::span<bool> globals = arena.allocateArray<bool>(module.globals.size());
    const std::span<bool> functions = arena.allocateArray<bool>(module.functions.size());
    for (const Value global : entry.interface) globals[global.index()] = true;
    functions[entry.function] = true;
    for (uint32_t index = entry.function + 1; index-- > 0;) {
        const ir::Function& function = module.functions[index];
        for (uint32_t position = function.firstInst; functions[index] && position < function.endInst; ++position) {
            const ir::Inst& inst = module.insts[position];
            if (ir::referencesFunction(inst.op)) functions[inst[0].index()] = true;
            for (const Value operand : inst.operands()) {
                if (operand.isGlobal()) globals[operand.index()] = true;
            }
        }
    }
    return globals;
}

}  // namespace

struct SpirvWriter::Impl {
    void declareUnused(const ir::Module& module);
    void writeEntry(const ir::Module& module, const ir::Entry& entry);
    void writeWorkgroupSize(const ir::Entry& entry, const ir::Module& module, bool takesMode);
    void assemble(const Target& target, std::vector<uint32_t>& words);

    spirv::Declarations declarations;
    spirv::SourceLines lines{declarations};
    spirv::DebugInfoWriter debugInfo{declarations, lines};
    spirv::CodeWriter code{declarations, lines, debugInfo};
    std::vector<Id> interface;
};

void SpirvWriter::Impl::declareUnused(const ir::Module& module) {
    for (const Value value : module.retainedValues) {
        if (value.isGlobal()) declarations.getGlobalId(value.index());
        if (value.kind() == ir::ValueKind::SpecConstant) declarations.getSpecConstantId(value.index());
    }
    for (const ir::Entry& entry : module.entries) {
        for (const Value value : entry.interface) declarations.getGlobalId(value.index());
    }
}

void SpirvWriter::Impl::writeEntry(const ir::Module& module, const ir::Entry& entry) {
    const EntryPoint& source = *entry.source;
    const Id function = code.getFunctionId(entry.function);
    const std::span<const bool> reached =
        module.entries.size() > 1 ? findReachedGlobals(module, entry) : std::span<bool>();
    interface.clear();
    for (const uint32_t index : declarations.getDeclaredGlobals()) {
        const ir::Global& global = module.globals[index];
        const bool isVarying = global.storage == spv::StorageClassInput || global.storage == spv::StorageClassOutput;
        if (!isVarying && !declarations.isSpirvAtLeast(4)) continue;
        // An entry point may list only one variable of some storage classes, so unused ones are omitted.
        const bool isUnused = global.source != nullptr && !declarations.getMetadata().isUsed[global.source->id];
        if (isUnused && !isVarying && global.storage != spv::StorageClassUniformConstant &&
            global.storage != spv::StorageClassUniform && global.storage != spv::StorageClassStorageBuffer) {
            continue;
        }
        if (reached.empty() || reached[index]) interface.push_back(declarations.getGlobalId(index));
    }
    auto model = static_cast<uint32_t>(kExecutionModels[static_cast<size_t>(source.stage)]);
    if (declarations.getRequirements().has(spv::CapabilityMeshShadingNV)) {
        if (source.stage == Stage::Task) model = spv::ExecutionModelTaskNV;
        if (source.stage == Stage::Mesh) model = spv::ExecutionModelMeshNV;
    }
    declarations[SectionKind::Entries].addText(spv::OpEntryPoint, {model, function}, module.context->names[source.name],
                                               interface);

    for (const ExecutionMode& mode : source.layout.modes) {
        declarations.getRequirements().addForMode(mode.mode);
        declarations[SectionKind::Modes].add(spv::OpExecutionMode, {function, static_cast<uint32_t>(mode.mode)},
                                             {&mode.operand, mode.operand != kUnset ? 1U : 0U});
    }
    bool hasTileRate = false;
    for (const TranslationUnit* unit : module.program->units) {
        for (const Annotation& mode : unit->inlineModes) {
            const auto number = static_cast<spv::ExecutionMode>(mode.number);
            declarations.getRequirements().addForMode(number);
            if (!mode.operands.empty() || findMode(source.layout, number) == nullptr)
                declarations.addInlineMode(function, mode);
            hasTileRate = hasTileRate || number == newspv::ExecutionModeTileShadingRateQCOM;
        }
    }
    if (entry.workgroupSize[0]) writeWorkgroupSize(entry, module, !hasTileRate);
}

// With a tile shading rate, the size must be the WorkgroupSize built-in and not an execution mode.
void SpirvWriter::Impl::writeWorkgroupSize(const ir::Entry& entry, const ir::Module& module, bool takesMode) {
    const Id function = code.getFunctionId(entry.function);
    std::array<uint32_t, 3> sizes{};
    std::array<Id, 3> ids{};
    const auto& values = entry.workgroupSize;
    const bool isSpecialized = !std::all_of(values.begin(), values.end(), [](Value size) { return size.isConstant(); });
    for (size_t axis = 0; axis < sizes.size(); ++axis) {
        const uint32_t size = entry.source->layout.workgroup[axis].size;
        sizes[axis] = size == kUnset ? 1 : size;
        if (isSpecialized || !takesMode) ids[axis] = declarations.getValueId(values[axis]);
    }
    // Vulkan supports LocalSizeId from 1.3.
    if (takesMode && isSpecialized && declarations.isSpirvAtLeast(6) &&
        module.context->options->target.vulkanMinor >= 3) {
        return declarations[SectionKind::Modes].add(spv::OpExecutionModeId, {function, spv::ExecutionModeLocalSizeId},
                                                    ids);
    }
    if (takesMode)
        declarations[SectionKind::Modes].add(spv::OpExecutionMode, {function, spv::ExecutionModeLocalSize}, sizes);
    if (takesMode && !isSpecialized) return;
    const Id type = declarations.getTypeId(Type::makeVector(Scalar::U32, 3));
    const Id size = declarations.allocateId();
    declarations[SectionKind::Globals].add(spv::OpSpecConstantComposite, {type, size}, ids);
    declarations.decorate(size, spv::DecorationBuiltIn, spv::BuiltInWorkgroupSize);
}

void SpirvWriter::Impl::assemble(const Target& target, std::vector<uint32_t>& words) {
    if (declarations.getIdBound() > kMaxIdBound) throw LimitExceeded{"ids in one module", kMaxIdBound};
    constexpr size_t kHeaderWords = 5;
    constexpr auto kParts = static_cast<uint8_t>(SectionKind::Count);
    size_t size = kHeaderWords;
    for (uint8_t part = 0; part < kParts; ++part) size += declarations[SectionKind{part}].size();
    words.clear();
    words.reserve(size);
    words.assign(
        {spv::MagicNumber, 0x10000U | uint32_t{target.spirvMinor} << 8, kGenerator, declarations.getIdBound(), 0});
    for (uint8_t part = 0; part < kParts; ++part) {
        if (SectionKind{part} == SectionKind::Decorations) {
            for (DecorationWord& word : declarations.getMetadata().decorationWords)
                word.index += static_cast<uint32_t>(words.size());
        }
        const std::span<const uint32_t> section = declarations[SectionKind{part}].words();
        words.insert(words.end(), section.begin(), section.end());
    }
}

SpirvWriter::SpirvWriter() : impl_(std::make_unique<Impl>()) {}
SpirvWriter::~SpirvWriter() = default;

ModuleMetadata SpirvWriter::write(const ir::Module& module, const SourceMap& sources, std::vector<uint32_t>& words) {
    spirv::Declarations& declarations = impl_->declarations;
    declarations.reset(module);
    impl_->lines.reset(module, sources);
    for (const ir::Entry& entry : module.entries) declarations.getRequirements().addForStage(entry.source->stage);
    impl_->debugInfo.reset(module, sources);
    impl_->declareUnused(module);
    impl_->code.write(module);
    if (impl_->debugInfo.isEnabled()) impl_->debugInfo.finish();
    for (const ir::Entry& entry : module.entries) impl_->writeEntry(module, entry);

    declarations[SectionKind::Imports].add(
        spv::OpMemoryModel,
        {declarations.usesAddresses() ? spv::AddressingModelPhysicalStorageBuffer64 : spv::AddressingModelLogical,
         declarations.usesMemoryModel() ? spv::MemoryModelVulkan : spv::MemoryModelGLSL450});
    declarations.getRequirements().write(declarations[SectionKind::Capabilities]);
    impl_->assemble(module.context->options->target, words);
    return declarations.getMetadata();
}

}  // namespace shadercook
