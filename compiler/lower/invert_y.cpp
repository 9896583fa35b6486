// Options::invertY for GLSL: negates gl_Position.y wherever a stage emits a vertex. The HLSL front end does its own.
#include <algorithm>

#include "lower/lowering.h"

namespace shadercook {

void Lowering::invertPositionYBefore(Opcode op) {
    const Options& options = *context_.options;
    if (options.language != Language::Glsl) return;
    const bool emitsOnReturn = options.stage == Stage::Vertex || options.stage == Stage::TessEvaluation;
    const bool emitsVertex =
        op == spv::OpEmitVertex || op == spv::OpEmitStreamVertex ||
        (op == spv::OpReturn && emitsOnReturn && function_ == &program_.resolve(*program_.entryPoints[0].function));
    if (!emitsVertex) return;

    const auto isPosition = [](const auto& declaration) {
        return declaration.qualifiers.builtIn == spv::BuiltInPosition;
    };
    for (const Variable* variable : program_.globals) {
        if (variable->storage != spv::StorageClassOutput || !variable->flags.has(VariableFlag::Used)) continue;
        const auto members = variable->type.isStruct() ? types_.getMembers(variable->type) : std::span<const Member>();
        const auto member = std::ranges::find_if(members, isPosition);
        if (member == members.end() && !isPosition(*variable)) continue;

        const Value base = getBinding(*variable).value;
        const Type pointerType = types_.getPointer(kFloat, spv::StorageClassOutput);
        const Value memberIndex = getIntConstant(static_cast<uint32_t>(member - members.begin()));
        const Value y = member == members.end()
                            ? addInstruction(spv::OpAccessChain, pointerType, {base, getIntConstant(1)})
                            : addInstruction(spv::OpAccessChain, pointerType, {base, memberIndex, getIntConstant(1)});
        addInstruction(spv::OpStore, kVoid,
                       {y, addInstruction(spv::OpFNegate, kFloat, {addInstruction(spv::OpLoad, kFloat, {y})})});
    }
}

}  // namespace shadercook
