#include "hlsl/descriptor_heaps.h"

#include "hlsl/front_end.h"
#include "hlsl/object_types.h"

namespace shadercook::hlsl {

Variable* DescriptorHeaps::getArray(Heap heap, Type element, spv::StorageClass storage) {
    constexpr std::string_view kNames[] = {"ResourceDescriptorHeap", "SamplerDescriptorHeap",
                                           "ResourceDescriptorHeap.counter"};
    const Type type = fe_.types.getArray({element, 0, ArraySize::Runtime});
    BindingRequest& request = requests_[heap];
    for (Variable* variable : request.variables) {
        if (variable->type == type) return variable;
    }
    Variable* variable = fe_.builder.createVariable(fe_.intern(kNames[heap]), type, storage);
    variable->flags.add(VariableFlag::Internal);
    request.variables.push(fe_.arena, variable);
    return variable;
}

Expr* DescriptorHeaps::convertEntry(Expr* entry, Type type) {
    Builder& build = fe_.builder;
    Expr* index =
        build.evaluateOnce(entry->kind == ExprKind::Construct ? entry->getOperand(0) : build.createMember(entry, 0));
    const auto buildElement = [&](Heap heap, Type element, spv::StorageClass storage) {
        return build.createIndex(build.createVariableRef(getArray(heap, element, storage)), index);
    };
    const Heap heap = fe_.getRecordDecl(entry->type)->kind == RecordKind::SamplerHeapEntry ? SamplerHeap : ResourceHeap;
    if (type.isOpaque()) return buildElement(heap, type, spv::StorageClassUniformConstant);
    if (fe_.getRecordDecl(type)->kind == RecordKind::User)
        type = fe_.objectTypes.getObjectType(RecordKind::ConstantBuffer, {type}, entry->range);
    if (type.isError()) return build.createError();
    if (const RecordDecl& record = *fe_.getRecordDecl(type); record.isBlock()) {
        const bool isStorage = record.kind == RecordKind::TextureBuffer;
        return loadBlockValue(
            fe_, buildElement(heap, type, isStorage ? spv::StorageClassStorageBuffer : spv::StorageClassUniform));
    }
    return build.generateComposite(type, [&](uint32_t i) {
        const PointerInfo pointer = fe_.types.getPointerInfo(fe_.types.getElementType(type, i));
        return build.createAddressOf(buildElement(i == 0 ? heap : CounterHeap, pointer.pointee, pointer.storage));
    });
}

void DescriptorHeaps::appendRequests(List<BindingRequest*>& requests) {
    const HlslOptions& options = fe_.getHlslOptions();
    const std::optional<DescriptorSlot> slots[] = {options.resourceHeapSlot, options.samplerHeapSlot,
                                                   options.counterHeapSlot};
    for (size_t heap = 0; heap < kHeapCount; ++heap) {
        BindingRequest& request = requests_[heap];
        if (request.variables.empty() && !slots[heap]) continue;
        request.isShared = true;
        request.applySlot(slots[heap]);
        requests.push(fe_.arena, &request);
        for (Variable* variable : request.variables) fe_.unit->globals.push(fe_.arena, variable);
    }
}

Expr* buildHeapEntry(FrontEnd& fe, bool isSampler, Expr* index, SourceRange range) {
    index = fe.coerce(index, kUint, "in a subscript");
    if (index->isError()) return index;
    const RecordKind kind = isSampler ? RecordKind::SamplerHeapEntry : RecordKind::ResourceHeapEntry;
    return fe.builder.at(range).construct(fe.objectTypes.getObjectType(kind, {kVoid}, range), {index});
}

bool isHeapEntry(const FrontEnd& fe, Type type) {
    const RecordDecl* record = fe.getRecordDecl(type);
    return record != nullptr && record->kind >= RecordKind::ResourceHeapEntry;
}

bool isHeapResourceType(const FrontEnd& fe, Type type) {
    // A local, parameter or result that is declared as a ConstantBuffer<T> has the type T.
    const RecordDecl* record = fe.getRecordDecl(type);
    if (record != nullptr)
        return record->kind == RecordKind::User ? !record->containsResources : record->containsResources;
    return type.isOpaque() && type.getKind() != TypeKind::RayQuery;
}

}  // namespace shadercook::hlsl
