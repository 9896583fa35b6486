// Declares a unit's uniforms and resources as globals, and requests their bindings.
#pragma once

#include "hlsl/bindings.h"

namespace shadercook::hlsl {

// A cbuffer, a tbuffer, or the default uniform block, which holds the globals that are not static.
struct UniformBlock {
    Variable* variable = nullptr;
    BindingRequest* request = nullptr;  // Null for push constants and shader records
    List<Member> members{};
    bool hasExplicitOffsets = false;
    bool isReadOnly = false;
};

// A global whose HLSL value is not simply the value of one variable.
struct Resource {
    Type type{};
    Variable* variable = nullptr;
    Variable* counter = nullptr;
    std::span<Resource> parts{};  // Of a struct of resources, or of an array of such structs
    uint32_t member = kUnset;     // For plain data in such a struct: its index in `variable`, the default uniform block
    bool isOrdered = false;       // It is or contains a rasterizer-ordered view.
};

class ResourceTable {
public:
    explicit ResourceTable(FrontEnd& fe) : fe_(fe) {}

    void beginUnit();
    // Completes the default uniform block, and assigns every binding.
    void endUnit();

    // `kind` is ConstantBuffer or TextureBuffer.
    UniformBlock* beginBlock(const Declarator& declarator, RecordKind kind);
    // While the result lives, uniforms become members of `block`, or of the default uniform block if it is null.
    [[nodiscard]] SaveAndRestore<UniformBlock*> enterBlock(UniformBlock* block) { return {unit_.currentBlock, block}; }
    bool isInBlock() const { return unit_.currentBlock != nullptr; }
    void endBlock(UniformBlock& block);

    // Declares a global that the application supplies. Returns its symbol, which is not yet in any scope.
    Symbol declareUniform(const Declarator& declarator);

    // An RWStructuredBuffer's counter gets a binding only once it may be used. `counter` may be null.
    void markCounterUsed(const Variable* counter);
    // Whether `variable` is a sampler with the attribute vk::combinedImageSampler.
    bool isCombinedSampler(const Variable* variable) const;

    // Records a static variable that holds a rasterizer-ordered view.
    void addOrderedStatic(const Variable* variable);
    bool usesOrderedStatic() const;

private:
    class ResourceBuilder;

    struct OptionalCounter {
        BindingRequest* request;
        bool isUsed = false;
    };

    struct UnitResources {
        UniformBlock* currentBlock = nullptr;
        UniformBlock* defaultBlock = nullptr;
        List<BindingRequest*> requests{};  // In declaration order
        List<OptionalCounter> optionalCounters{};
        List<BindingRequest*> usedCounters{};  // In order of first use
        List<Variable*> combinedSamplers{};
        List<const Variable*> orderedStatics{};
        bool hasResourceStructs = false;
    };

    BindingRequest* addRequest(const Declarator& declarator);
    // The storage class of push constants or of a shader record, which have no binding; else Uniform.
    spv::StorageClass getBlockStorage(const Declarator& declarator) const;
    UniformBlock& getDefaultBlock(const Declarator& member);
    Symbol addBlockMember(const Declarator& declarator);

    FrontEnd& fe_;
    UnitResources unit_;
    List<Variable*> earlierResources_;  // Those of the job's earlier units that have bindings
};

// ---- resource_access.cpp
// After the resource's name. Consumes the subscripts and member accesses that select one of its parts.
Expr* parseResource(FrontEnd& fe, const Resource& resource, SourceRange range);
// Converts a ConstantBuffer<T> to a T. Returns any other `object` unchanged.
Expr* loadBlockValue(FrontEnd& fe, Expr* object);
// If the call's sampler is combined with `image`, removes that argument and returns the combined image sampler.
Expr* foldCombinedSampler(FrontEnd& fe, Expr* image, sema::UnresolvedCall& call);

}  // namespace shadercook::hlsl
