// Writes function headers and value instructions.
#include "spirv/code_writer.h"

#include "ir/dataflow.h"
#include "ir/memory_access.h"
#include "spirv/late_checks.h"

namespace shadercook::spirv {

namespace {

// An image keeps its format, even where it was passed as a parameter that has none.
Type getResultType(const ir::Module& module, const ir::Inst& inst) {
    if (inst.op != spv::OpImage && inst.op != spv::OpSampledImage) return inst.type;
    ImageInfo image = inst.type.getImageInfo();
    image.format = module.getType(inst[0]).getImageInfo().format;
    return Type::makeImage(image);
}

}  // namespace

void CodeWriter::write(const ir::Module& module) {
    module_ = &module;
    insts_ = module.insts.data();
    ids_.assign(module.insts.size(), 0);
    if (module.hasNonUniform) isNonUniform_ = ir::findNonUniformValues(module);
    hasNonUniformDecoration_.clear();
    frames_.clear();
    pendingLoop_ = kUnset;
    firstFunctionId_ = declarations_.allocateIds(static_cast<uint32_t>(module.functions.size()));
    firstLocalId_ = declarations_.allocateIds(static_cast<uint32_t>(module.locals.size()));
    for (uint32_t index = 0; index < module.functions.size(); ++index) writeFunction(index);
}

void CodeWriter::writeFunction(uint32_t index) {
    function_ = &module_->functions[index];
    const Function& source = *function_->source;
    const TypeTable& types = module_->context->types;
    const uint32_t firstOfBody = function_->firstInst + static_cast<uint32_t>(source.parameters.size());
    operands_.assign(1, declarations_.getTypeId(function_->result));
    for (uint32_t position = function_->firstInst; position < firstOfBody; ++position)
        operands_.push_back(declarations_.getTypeId(insts_[position].type));
    const Id id = getFunctionId(index);
    const uint32_t control = source.dontInline ? spv::FunctionControlDontInlineMask : spv::FunctionControlMaskNone;
    lines_.startBlock();
    lines_.setLocation(source.loc);
    code_.add(spv::OpFunction, {operands_[0], id, control, declarations_.getFunctionTypeId(operands_)});
    declarations_.addName(id, source.name);
    declarations_.decorateFunction(id, source);
    declarations_.getRequirements().addForArithmetic(function_->result);

    for (uint32_t i = 0; i < source.parameters.size(); ++i) {
        const Type type = insts_[function_->firstInst + i].type;
        const Id parameter = ids_[function_->firstInst + i] = declarations_.allocateId();
        code_.add(spv::OpFunctionParameter, {operands_[1 + i], parameter});
        const bool isPointer =
            type.isPointer() && types.getPointerInfo(type).storage != spv::StorageClassPhysicalStorageBuffer;
        const Type valueType = isPointer ? types.getPointerInfo(type).pointee : type;
        declarations_.decorateVariable(parameter, source.parameters[i], valueType, isPointer);
        declarations_.getRequirements().addForArithmetic(valueType);
    }
    startBlock(declarations_.allocateId(), false);
    for (uint32_t position = function_->firstLocal; position < function_->endLocal; ++position) {
        const ir::Local& local = module_->locals[position];
        code_.add(spv::OpVariable, {declarations_.getPointerTypeId(local.type, spv::StorageClassFunction),
                                    firstLocalId_ + position, spv::StorageClassFunction});
        declarations_.decorateVariable(firstLocalId_ + position, local.source, local.type, true);
        declarations_.getRequirements().addForArithmetic(local.type);
    }
    if (debugInfo_.isEnabled()) writeFunctionDebugInfo(id);
    for (uint32_t position = firstOfBody; position < function_->endInst; ++position) {
        const Opcode op = insts_[position].op;
        if (op >= ir::kIf && op <= ir::kRepeat) {
            writeControl(position);
        } else if (block_ != 0) {
            writeValue(position);
        }
    }
    code_.add(spv::OpFunctionEnd, {});
}

// Also declares the variables that have no Declare instruction.
void CodeWriter::writeFunctionDebugInfo(Id id) {
    debugInfo_.defineFunction(*function_, id);
    const std::span<bool> isDeclared =
        module_->context->arena.allocateArray<bool>(function_->endLocal - function_->firstLocal);
    for (uint32_t position = function_->firstInst; position < function_->endInst; ++position) {
        const Inst& inst = insts_[position];
        if (inst.op == ir::kDeclare) isDeclared[inst[0].index() - function_->firstLocal] = true;
        if (inst.op != spv::OpFunctionParameter) continue;
        const Variable* const parameter = function_->source->parameters[position - function_->firstInst];
        if (inst.type.isPointer() && !parameter->type.isPointer())
            debugInfo_.declareVariable(parameter, ids_[position]);
    }
    for (uint32_t position = function_->firstLocal; position < function_->endLocal; ++position) {
        if (!isDeclared[position - function_->firstLocal])
            debugInfo_.declareVariable(module_->locals[position].source, firstLocalId_ + position);
    }
}

void CodeWriter::writeValue(uint32_t index) {
    const Inst& inst = insts_[index];
    switch (inst.op) {
    case spv::OpSampledImage: break;  // It is written in the block of each use.
    case ir::kDeclare:
        if (!debugInfo_.isEnabled()) break;
        setLocation(inst);
        debugInfo_.declareVariable(module_->locals[inst[0].index()].source, getId(inst[0]));
        break;
    case ir::kDebugValue:
        setLocation(inst);
        debugInfo_.writeDebugValue(inst, getId(inst[0]));
        declarations_.getRequirements().addForArithmetic(module_->getType(inst[0]));
        break;
    case spv::OpPhi: writePhi(index); break;
    case ir::kFunction: ids_[index] = getFunctionId(inst[0].index()); break;
    case ir::kQualified: decorateQualifiedMemory(inst); [[fallthrough]];
    case ir::kNonUniform:
    case ir::kAligned: ids_[index] = getId(inst[0]); break;
    case ir::kString:
        ids_[index] = declarations_.addString(module_->context->names[static_cast<Name>(inst[0].index())]);
        break;
    case ir::kRelayout:
        setLocation(inst);
        ids_[index] = writeRelayout(getId(inst[0]), module_->getType(inst[0]), inst.type, inst.loc);
        break;
    case kOpInline: writeInline(index); break;
    case spv::OpUnreachable:
        if (isInContinuing(index))
            module_->context->diags.error(inst.loc, "loop increment or condition calls a function that never returns");
        writeOperation(index);
        break;
    case spv::OpAccessChain:
    case spv::OpImageTexelPointer:
        if (writeHeapAccess(index)) break;
        [[fallthrough]];
    default: writeOperation(index);
    }
    if (isNonUniform(Value::inst(index))) decorateNonUniform(index);
    if (inst.op == spv::OpAccessChain) addAccessChainRequirements(index);
}

void CodeWriter::writeOperation(uint32_t index) {
    const Inst& inst = insts_[index];
    const ir::OpcodeInfo& info = ir::getOpcodeInfo(inst.op);
    const bool isTerminator = info.effects.kind == ir::EffectClass::Terminator;
    if (isTerminator) endLoopHeader();
    setLocation(inst);
    const bool takesImage = info.traits.has(ir::Trait::Image);
    const Id image = takesImage ? writeSampledImage(inst[0]) : 0;
    const Id narrowedConstant = inst.op == spv::OpStore ? writeNarrowedConstant(inst) : 0;
    if (info.traits.has(ir::Trait::Special)) prepareSpecialOperation(inst);

    const bool isExtended = inst.op >= kFirstGlslStdOpcode;
    const bool hasResult = !inst.type.isVoid() || isExtended || inst.op == spv::OpFunctionCall;
    const Id type = hasResult ? declarations_.getTypeId(getResultType(*module_, inst)) : 0;
    if (inst.op == spv::OpImage && type == declarations_.getTypeId(module_->getType(inst[0]))) {
        ids_[index] = image;
        return;
    }
    const uint32_t start = code_.size();
    const bool convertsMatrixUse = inst.op == kOpConvertMatrixUse || inst.op == kOpTransposeMatrixUse;
    const Opcode op = isExtended                       ? Opcode{spv::OpExtInst}
                      : convertsMatrixUse              ? newspv::OpCooperativeMatrixConvertNV
                      : inst.op == kOpSaturatedConvert ? Opcode{spv::OpFConvert}
                                                       : inst.op;
    const uint32_t count = info.traits.has(ir::Trait::Tensor) ? kOperandsBeforeTensorAddressing : inst.count;
    uint32_t* next = code_.beginInstruction(op, count + (hasResult ? 2 : 0) + (isExtended ? 2 : 0));
    if (hasResult) {
        *next++ = type;
        *next++ = ids_[index] = declarations_.allocateId();
    }
    if (isExtended) {
        const bool isPrintf = inst.op == kOpDebugPrintf;
        *next++ = declarations_.getImportId(isPrintf ? ExtendedSet::DebugPrintf : ExtendedSet::GlslStd);
        *next++ = isPrintf ? 1 : inst.op - kFirstGlslStdOpcode;
    }
    for (uint32_t i = 0; i < count; ++i) next[i] = i == 1 && narrowedConstant != 0 ? narrowedConstant : getId(inst[i]);
    if (takesImage) next[0] = image;
    if (inst.op == spv::OpFunctionCall) next[0] = getFunctionId(inst[0].index());

    if (info.traits.has({ir::Trait::Loads, ir::Trait::Stores}))
        writeMemoryOperands(start, inst[0], info.traits.has(ir::Trait::Stores));
    if (info.traits.has({ir::Trait::Tensor, ir::Trait::Special})) finishSpecialOperation(start, index);
    if (takesImage && module_->hasAccessQualifiers) writeTexelOperands(start, inst, info);
    checkInstruction(*module_, inst, info);
    declarations_.getRequirements().addForInstruction(inst, info);
    if (!inst.flags.empty() && hasResult) decorateResult(inst, info, ids_[index]);
    if (!isTerminator) return;
    if (inst.op == spv::OpTerminateInvocation)
        declarations_.getRequirements().addExtension("SPV_KHR_terminate_invocation", 6);
    block_ = 0;
}

void CodeWriter::decorateResult(const Inst& inst, const ir::OpcodeInfo& info, Id id) {
    if (inst.flags.has(ir::InstFlag::Relaxed) && takesPrecision(inst.type)) {
        declarations_.decorate(id, spv::DecorationRelaxedPrecision);
    }
    const bool isContractible = info.traits.has(ir::Trait::Contractible) || inst.op == makeGlslStdOpcode(GLSLstd450Fma);
    if (inst.flags.has(ir::InstFlag::Precise) && isContractible)
        declarations_.decorate(id, spv::DecorationNoContraction);
}

// Adds the capabilities for a built-in member, or for an index into an array of resources.
void CodeWriter::addAccessChainRequirements(uint32_t index) {
    const Inst& chain = insts_[index];
    if (!chain[0].isGlobal()) return;
    const ir::Global& global = module_->globals[chain[0].index()];
    if (global.storage == spv::StorageClassInput || global.storage == spv::StorageClassOutput) {
        if (!global.type.isAggregate()) return;
        declarations_.getRequirements().addForBuiltIn(ir::traceAccess(*module_, *function_, Value::inst(index)).builtIn,
                                                      true);
    } else {
        requireDescriptorIndexing(Value::inst(index), isNonUniform(chain[1]));
    }
}

// Returns the id of an image operand, and first writes it if it is an OpSampledImage.
Id CodeWriter::writeSampledImage(Value sampledImage) {
    const Value source = module_->getRoot(sampledImage);
    if (module_->getOpcode(source) != spv::OpSampledImage) return getId(sampledImage);
    const Inst& inst = (*module_)[source];
    const Id type = declarations_.getTypeId(getResultType(*module_, inst));
    if (type == declarations_.getTypeId(module_->getType(inst[0]))) return getId(inst[0]);
    const Id id = declarations_.allocateId();
    code_.add(spv::OpSampledImage, {type, id, getId(inst[0]), getId(inst[1])});
    if (isNonUniform(sampledImage)) declarations_.decorate(id, spv::DecorationNonUniform);
    return id;
}

Id CodeWriter::writeRelayout(Id value, Type from, Type to, SourceLoc loc) {
    Context& context = *module_->context;
    const Id type = declarations_.getTypeId(to);
    if (type == declarations_.getTypeId(from)) return value;
    const auto add = [&](spv::Op op, std::span<const Id> operands) {
        const Id id = declarations_.allocateId();
        code_.add(op, {type, id}, operands);
        return id;
    };
    if (to.isScalarOrVector() && !from.isArray()) {
        const Type number = to.hasBoolComponents() ? from : to;
        const Id zero = declarations_.getConstantId(context.constants.getZero(number));
        if (to.hasBoolComponents()) return add(spv::OpINotEqual, std::array{value, zero});
        return add(spv::OpSelect,
                   std::array{value, declarations_.getConstantId(context.constants.getSplat(to, 1)), zero});
    }
    declarations_.getRequirements().addForArithmetic(to);
    if (declarations_.isSpirvAtLeast(4) && context.types.differOnlyInLayout(from, to)) {
        return add(spv::OpCopyLogical, std::array{value});
    }
    if (to.isArray() && context.types.getArrayInfo(to).size != ArraySize::Fixed) {
        context.diags.error(
            loc,
            "cannot convert the layout of '{}', whose length is not a literal constant; copy its elements in a loop",
            context.getTypeName(to));
        return value;
    }
    if (context.types.getScalarCount(to) > limits::kMaxFlattenedScalars) {
        throw LimitExceeded{"scalars in one copy to or from a buffer", limits::kMaxFlattenedScalars, loc};
    }
    const std::span<Id> parts = context.arena.allocateArray<Id>(context.types.getElementCount(to));
    for (uint32_t i = 0; i < parts.size(); ++i) {
        const Type partType = context.types.getElementType(from, i);
        const Id part = declarations_.allocateId();
        code_.add(spv::OpCompositeExtract, {declarations_.getTypeId(partType), part, value, i});
        parts[i] = writeRelayout(part, partType, context.types.getElementType(to, i), loc);
    }
    return add(spv::OpCompositeConstruct, parts);
}

}  // namespace shadercook::spirv
