// Writes the extension instructions that need more than their operand ids in order.
#include "spirv/code_writer.h"
#include "tree/node_traits.h"

namespace shadercook::spirv {
namespace {

constexpr auto kSaturatedConversion = static_cast<spv::Decoration>(4216);
constexpr auto kMatrixTranspose = static_cast<spv::Decoration>(5440);
constexpr auto kWeightTexture = static_cast<spv::Decoration>(4487);
constexpr auto kBlockMatchTexture = static_cast<spv::Decoration>(4488);
constexpr auto kBlockMatchSampler = static_cast<spv::Decoration>(4499);

}  // namespace

// QCOM's filters take a second sampled image, and require decorations on the pointers to their images.
void CodeWriter::prepareSpecialOperation(const ir::Inst& inst) {
    if (!module_->getType(inst[0]).isImage()) return;
    if (inst[2].isInst()) ids_[inst[2].index()] = writeSampledImage(inst[2]);
    if (inst.op == newspv::OpImageSampleWeightedQCOM) return decorateFilterInput(inst[2], kWeightTexture, 0);
    const bool isWindow =
        inst.op == newspv::OpImageBlockMatchWindowSADQCOM || inst.op == newspv::OpImageBlockMatchWindowSSDQCOM;
    for (const ir::Value image : {inst[0], inst[2]}) {
        decorateFilterInput(image, kBlockMatchTexture, 0);
        if (isWindow) decorateFilterInput(image, kBlockMatchSampler, 1);
    }
}

// `operand` selects the texture or the sampler, if they are separate.
void CodeWriter::decorateFilterInput(ir::Value image, spv::Decoration decoration, size_t operand) {
    image = module_->getRoot(image);
    if (module_->getOpcode(image) == spv::OpSampledImage) image = module_->getRoot((*module_)[image][operand]);
    if (module_->getOpcode(image) == spv::OpLoad) declarations_.decorateOnce(getId((*module_)[image][0]), decoration);
}

// An 8-bit or 16-bit constant requires an arithmetic capability, which a shader that only stores such values must not
// declare. Returns the id of a converted 32-bit constant, or 0 if `store` needs none.
Id CodeWriter::writeNarrowedConstant(const ir::Inst& store) {
    if (!store[1].isConstant() || store[0].isLocal()) return 0;
    const Type type = module_->getType(store[1]);
    if (!type.isScalarOrVector() || type.hasBoolComponents() || getBitWidth(type.getScalar()) >= 32 ||
        isStorageFloat(type.getScalar()))
        return 0;
    const auto [wideScalar, opcode] = type.hasFloatComponents()    ? std::pair(Scalar::F32, spv::OpFConvert)
                                      : isSigned(type.getScalar()) ? std::pair(Scalar::I32, spv::OpSConvert)
                                                                   : std::pair(Scalar::U32, spv::OpUConvert);
    const Id wide = declarations_.getConstantId(
        module_->context->constants.convert(store[1].constant(), type.withScalar(wideScalar)));
    const Id id = declarations_.allocateId();
    code_.add(opcode, {declarations_.getTypeId(type), id, wide});
    return id;
}

void CodeWriter::finishSpecialOperation(uint32_t start, uint32_t index) {
    const ir::Inst& inst = insts_[index];
    if (inst.op == kOpSaturatedConvert) {
        declarations_.decorate(ids_[index], kSaturatedConversion);
    } else if (inst.op == kOpTransposeMatrixUse) {
        declarations_.decorate(ids_[index], kMatrixTranspose);
    } else if (isMatrixLength(inst.op)) {
        code_[code_.size() - 1] = declarations_.getTypeId(module_->getType(inst[0]));
    } else if (ir::getOpcodeInfo(inst.op).traits.has(ir::Trait::Tensor)) {
        const uint32_t head = inst.type.isVoid() ? 1 : 3;
        if (code_.size() == start + head + kOperandsBeforeTensorAddressing)
            code_.appendOperand(start, spv::MemoryAccessMaskNone);
        for (const ir::Value operand : inst.operands().subspan(kOperandsBeforeTensorAddressing))
            code_.appendOperand(start, getId(operand));
    }
}

}  // namespace shadercook::spirv
