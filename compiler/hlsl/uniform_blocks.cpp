// Declares cbuffers, tbuffers and the default uniform block, and lays out their members around explicit offsets.
#include <algorithm>
#include <numeric>

#include "hlsl/attributes.h"
#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/object_types.h"
#include "tree/member_offsets.h"

namespace shadercook::hlsl {

namespace {

// Completes and checks the offsets of a block in which packoffset or register(c#) gives some. In a cbuffer, a member
// without an offset follows the member before it. In the default block, it follows all the members that have one.
void resolveOffsets(FrontEnd& fe, UniformBlock& block, bool isDefaultBlock) {
    StructInfo reordered = fe.types.getStructInfo(block.variable->type);
    reordered.members = fe.arena.copy(block.members);
    const std::span<uint32_t> order = sortByOffset(fe.arena, block.members.span());
    if (!isDefaultBlock) std::iota(order.begin(), order.end(), 0U);
    for (size_t i = 0; i < order.size(); ++i) reordered.members[i] = block.members[order[i]];

    const std::span<const Member> laidOut =
        fe.types.getMembers(fe.types.applyLayout(fe.types.addStruct(reordered), reordered.layout));
    for (size_t i = 0; i < order.size(); ++i) block.members[order[i]].qualifiers.offset = laidOut[i].qualifiers.offset;
    reportOverlaps(fe.context, block.members.span(), reordered.layout);
}

}  // namespace

spv::StorageClass ResourceTable::getBlockStorage(const Declarator& declarator) const {
    const Attribute* attribute = declarator.attributes.find(AttributeKind::PushConstant);
    if (attribute == nullptr) attribute = declarator.attributes.find(AttributeKind::ShaderRecord);
    if (attribute == nullptr) return spv::StorageClassUniform;
    if (declarator.attributes.has(AttributeKind::Binding)) {
        fe_.diags.error(attribute->loc, "push constants and shader records cannot have the attribute 'binding'");
    }
    return attribute->kind == AttributeKind::PushConstant ? spv::StorageClassPushConstant
                                                          : spv::StorageClassShaderRecordBufferKHR;
}

UniformBlock* ResourceTable::beginBlock(const Declarator& declarator, RecordKind kind) {
    checkAttributes(fe_, declarator.attributes, Subject::ConstantBuffer);
    const spv::StorageClass storage = getBlockStorage(declarator);
    const bool isBound = storage == spv::StorageClassUniform;
    StructInfo info;
    info.name = declarator.name;
    info.loc = declarator.loc;
    info.isBlock = true;
    info.isStorageBlock = kind == RecordKind::TextureBuffer;
    info.layout = getLayoutRule(fe_, isBound ? kind : RecordKind::StructuredBuffer);
    Variable* variable = fe_.builder.at(declarator.loc)
                             .createVariable(Name::None, fe_.types.addStruct(info),
                                             info.isStorageBlock ? spv::StorageClassStorageBuffer : storage);
    applyDecorations(fe_, declarator.attributes, variable->qualifiers);
    fe_.unit->globals.push(fe_.arena, variable);
    BindingRequest* request = isBound ? addRequest(declarator) : nullptr;
    if (isBound) request->variables.push(fe_.arena, variable);
    return fe_.arena.create<UniformBlock>(variable, request, List<Member>{}, false, info.isStorageBlock);
}

void ResourceTable::endBlock(UniformBlock& block) {
    const bool isDefaultBlock = &block == unit_.defaultBlock;
    if (!isDefaultBlock && block.request != nullptr && fe_.getDialect().assignsBindings) {
        // DXC binds the resources that are declared inside a block before the block itself.
        BindingRequest** request = &unit_.requests.back();
        while (*request != block.request) --request;
        std::rotate(request, request + 1, unit_.requests.end());
    }
    if (block.hasExplicitOffsets && !fe_.diags.hasErrors()) resolveOffsets(fe_, block, isDefaultBlock);
}

UniformBlock& ResourceTable::getDefaultBlock(const Declarator& member) {
    if (unit_.defaultBlock == nullptr) {
        Declarator declarator;
        declarator.name = fe_.intern(fe_.getDialect().defaultBlockName);
        declarator.loc = member.loc;
        unit_.defaultBlock = beginBlock(declarator, RecordKind::ConstantBuffer);
        StructInfo& info = fe_.types.getMutableStruct(unit_.defaultBlock->variable->type);
        if (!fe_.getDialect().packsDefaultBlockVectors && info.layout == LayoutRule::RelaxedStd140)
            info.layout = LayoutRule::Std140;
    }
    if (const Attribute* binding = member.attributes.find(AttributeKind::GlobalsBinding)) {
        unit_.defaultBlock->request->binding = binding->numbers[0];
        unit_.defaultBlock->request->set = binding->numbers[1];
    }
    return *unit_.defaultBlock;
}

Symbol ResourceTable::addBlockMember(const Declarator& declarator) {
    UniformBlock& block = isInBlock() ? *unit_.currentBlock : getDefaultBlock(declarator);
    Member member = makeMember(fe_, declarator);
    if (!isInBlock()) member.name = getQualifiedName(fe_, member.name);
    checkMatrixOrder(fe_, member.type, member.qualifiers.flags, declarator.loc);
    if (block.isReadOnly) member.qualifiers.flags.add(Qualifier::ReadOnly);
    block.hasExplicitOffsets = block.hasExplicitOffsets || declarator.offset != kUnset;
    block.members.push(fe_.arena, member);
    fe_.types.getMutableStruct(block.variable->type).members = block.members.span();
    const auto index = static_cast<uint32_t>(block.members.size() - 1);
    return {declarator.name, SymbolKind::BlockMember, declarator.loc, declarator.type, index, block.variable};
}

}  // namespace shadercook::hlsl
