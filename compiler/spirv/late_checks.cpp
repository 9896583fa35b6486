#include "spirv/late_checks.h"

#include "support/stage_sets.h"
#include "tree/execution_modes.h"

namespace shadercook::spirv {
namespace {

class InstructionChecker {
public:
    InstructionChecker(const ir::Module& module, const ir::Inst& inst)
        : module_(module), context_(*module.context), inst_(inst) {}

    void check(const ir::OpcodeInfo& info) {
        if (info.imageOperands != 0) return checkImageAccess(info.imageOperands);
        if (info.traits.has(ir::Trait::Atomic)) return checkAtomic();
        switch (inst_.op) {
        case spv::OpControlBarrier: return checkScope(inst_[isValidScope(inst_[0]) ? 1 : 0]);
        case spv::OpMemoryBarrier: return checkScope(inst_[0]);
        case spv::OpLoad: return checkLoad();
        case spv::OpImageTexelPointer: return checkTexelPointer();
        case spv::OpSetMeshOutputsEXT:
            checkMeshCount(inst_[0], spv::ExecutionModeOutputVertices, "vertex");
            return checkMeshCount(inst_[1], spv::ExecutionModeOutputPrimitivesEXT, "primitive");
        case spv::OpFConvert: return checkConversion();
        default: return;
        }
    }

private:
    void checkFormat(Type imageType) {
        const ImageInfo image = imageType.getImageInfo();
        if (image.format == spv::ImageFormatUnknown ||
            getScalarClass(getFormatScalar(image.format)) == getScalarClass(image.sampled))
            return;
        context_.diags.error(inst_.loc, "image format has components of type '{}', but the texel type is '{}'",
                             context_.getTypeName(getFormatScalar(image.format)), context_.getTypeName(image.sampled));
    }

    void checkImageAccess(uint32_t maskIndex) {
        // The GLSL front end has checked this already, and has an extension that allows it.
        const bool hasVariableOffset =
            maskIndex < inst_.count && (inst_[maskIndex].index() & spv::ImageOperandsOffsetMask) != 0;
        if (hasVariableOffset && !ir::isGather(inst_.op) && context_.options->language == Language::Hlsl) {
            context_.diags.error(
                inst_.loc,
                "texel offset is not a compile-time constant; if it depends on a loop variable, add [unroll]");
        }
        // An image keeps its format through a parameter that has none.
        ir::Value image = module_.getRoot(inst_[0]);
        if (const Opcode op = module_.getOpcode(image); op == spv::OpSampledImage || op == spv::OpImage)
            image = module_[image][0];
        checkFormat(module_.getType(image));
    }

    void checkTexelPointer() {
        const Type image = module_.getPointerInfo(inst_[0]).pointee;
        if (supportsAtomics(image.getImageInfo().format) ||
            context_.types.getPointerInfo(inst_.type).pointee.isVector())
            return checkFormat(image);
        context_.diags.error(inst_.loc, "atomic operation requires the image format r32i, r32ui, r32f, r64i or r64ui");
    }

    void checkLoad() {
        if (!inst_.type.isAggregate() || !context_.types.getProperties(inst_.type).has(TypeProperty::Unsized)) return;
        context_.diags.error(inst_.loc, "cannot load a value of type '{}', which contains a runtime-sized array",
                             context_.getTypeName(inst_.type));
    }

    bool isValidScope(ir::Value scope) const {
        const Options& options = *context_.options;
        if (!scope.isConstant() || options.target.api != Api::Vulkan || options.stage == Stage::Library) return true;
        switch (context_.constants.getInteger(scope.constant())) {
        case spv::ScopeSubgroup: return options.target.vulkanMinor != 0;
        case spv::ScopeWorkgroup: return (kWorkgroupStages | Stage::TessControl).has(options.stage);
        case spv::ScopeShaderCallKHR: return kRayStages.has(options.stage);
        default: return true;
        }
    }

    void checkScope(ir::Value scope) {
        if (isValidScope(scope)) return;
        const int64_t value = context_.constants.getInteger(scope.constant());
        if (value == spv::ScopeSubgroup) {
            context_.diags.error(inst_.loc,
                                 "subgroup scope requires Vulkan 1.1 or later, but the target is Vulkan 1.0");
        } else {
            context_.diags.error(inst_.loc, "{} scope is not available in a {} shader",
                                 value == spv::ScopeWorkgroup ? "workgroup" : "shader call",
                                 getStageName(context_.options->stage));
        }
    }

    void checkAtomic() {
        const spv::StorageClass storage = module_.getPointerInfo(inst_[0]).storage;
        if (storage != spv::StorageClassFunction && storage != spv::StorageClassPrivate) return checkScope(inst_[1]);
        context_.diags.error(
            inst_.loc, "atomic operation requires buffer, image or shared memory, but its operand is a {} variable",
            storage == spv::StorageClassFunction ? "local" : "private");
    }

    void checkMeshCount(ir::Value count, spv::ExecutionMode mode, std::string_view kind) {
        const ExecutionMode* const maximum = findMode(module_.entries[0].source->layout, mode);
        if (module_.entries.size() != 1 || !count.isConstant() || maximum == nullptr) return;
        const int64_t value = context_.constants.getInteger(count.constant());
        if (value <= maximum->operand) return;
        context_.diags.error(inst_.loc, "{} count {} exceeds the declared maximum of {}", kind, value,
                             maximum->operand);
    }

    void checkConversion() {
        const Type result = inst_.type.isExtended() ? context_.types.getElementType(inst_.type) : inst_.type;
        if (!isMicroscaling(result.getScalar())) return;
        context_.diags.error(inst_.loc, "conversion to '{}' requires a constant operand in Vulkan",
                             context_.getTypeName(result));
    }

    const ir::Module& module_;
    Context& context_;
    const ir::Inst& inst_;
};

}  // namespace

void checkInstruction(const ir::Module& module, const ir::Inst& inst, const ir::OpcodeInfo& info) {
    InstructionChecker(module, inst).check(info);
}

}  // namespace shadercook::spirv
