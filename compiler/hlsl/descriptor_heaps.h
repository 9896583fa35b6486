// ResourceDescriptorHeap and SamplerDescriptorHeap. Each type that is read from a heap gets a runtime array, and all
// the arrays of one heap alias one binding.
#pragma once

#include <array>

#include "hlsl/bindings.h"

namespace shadercook::hlsl {

class DescriptorHeaps {
public:
    explicit DescriptorHeaps(FrontEnd& fe) : fe_(fe) {}

    void beginUnit() { requests_ = {}; }
    // Converts `entry`, the result of subscripting a heap, to a resource of `type`.
    Expr* convertEntry(Expr* entry, Type type);
    // Adds the arrays to the unit's globals, and appends a request for each heap that is used or has a slot option.
    void appendRequests(List<BindingRequest*>& requests);

private:
    enum Heap : uint8_t { ResourceHeap, SamplerHeap, CounterHeap, kHeapCount };

    Variable* getArray(Heap heap, Type element, spv::StorageClass storage);

    FrontEnd& fe_;
    std::array<BindingRequest, kHeapCount> requests_{};
};

// `heap[index]`, which has a type of its own until it is converted to a resource.
Expr* buildHeapEntry(FrontEnd& fe, bool isSampler, Expr* index, SourceRange range);
bool isHeapEntry(const FrontEnd& fe, Type type);
// Whether a heap entry converts to `type`.
bool isHeapResourceType(const FrontEnd& fe, Type type);

}  // namespace shadercook::hlsl
