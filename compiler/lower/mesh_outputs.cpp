// Vulkan forbids a mesh shader to read its outputs, so each output that is read gets a mirror in shared memory.
#include <algorithm>

#include "lower/lowering.h"
#include "tree/builder.h"

namespace shadercook {

using ir::Value;

namespace {

bool isWriteOnly(const Program& program, const Variable* output) {
    const auto hasNvForm = [](const TranslationUnit* unit) {
        return std::ranges::count(unit->capabilities, spv::CapabilityMeshShadingNV) != 0;
    };
    const auto isOfMeshShader = [&](const EntryPoint& entry) {
        return entry.stage == Stage::Mesh &&
               (program.entryPoints.size() == 1 || std::ranges::count(entry.interface, output) != 0);
    };
    return std::ranges::any_of(program.entryPoints, isOfMeshShader) && std::ranges::none_of(program.units, hasNvForm);
}

Variable* makeMirror(Context& context, const Program& program, const Variable& output) {
    TypeTable& types = context.types;
    for (const Variable* global : program.globals) {
        if (global->storage != spv::StorageClassWorkgroup || types.getBlockInfo(global->type) == nullptr) continue;
        context.diags.error(global->loc, "a mesh shader that reads its own outputs cannot have a 'shared' block");
        break;
    }
    Type type = output.type;
    if (const StructInfo* block = types.getBlockInfo(type)) {
        const std::span<Member> members = context.arena.copy(block->members);
        for (Member& member : members) member.qualifiers = {};
        type = types.replaceElement(type, types.addStruct({block->name, block->loc, members}));
    }
    const Name name = context.names.intern(formatText("{}.mirror", context.names[output.name]));
    return Builder(context).at(output.loc).createVariable(name, type, spv::StorageClassWorkgroup);
}

}  // namespace

std::optional<Lowering::Lvalue> Lowering::findMirror(Lvalue lvalue, bool isRead) {
    const Value root = module_.getRoot(lvalue.pointer);
    if (!root.isGlobal()) return {};
    const Variable* output = module_.globals[root.index()].source;
    const Mirror* mirror = std::ranges::find(mirrors_, output, &Mirror::output);
    if (mirror == mirrors_.end()) {
        if (isRead && isWriteOnly(program_, output))
            mirrors_.push(arena_, {output, makeMirror(context_, program_, *output)});
        return {};
    }
    if (mirror->copy->id >= bindings_.size()) return {};  // It was created in this run, and is used in the next.

    const Value chain = std::exchange(lvalue.pointer, getBinding(*mirror->copy).value);
    lvalue.storage = spv::StorageClassWorkgroup;
    const Type whole = module_.getPointerInfo(lvalue.pointer).pointee;
    if (types_.getBlockInfo(lvalue.type) != nullptr) lvalue.type = chain == root ? whole : types_.getElementType(whole);
    if (chain == root) return lvalue;
    const std::span<Value> steps = arena_.copy(module_[chain].operands());
    steps[0] = lvalue.pointer;
    lvalue.pointer = adoptInstruction(spv::OpAccessChain, types_.getPointer(lvalue.type, lvalue.storage), steps);
    return lvalue;
}

}  // namespace shadercook
