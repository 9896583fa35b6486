// Store-to-load forwarding, redundant load elimination and dead store elimination, for memory that is not promoted.
//
// Each local, private global and output is an alias class of its own; all other memory is one class. A logical clock
// stamps each access, so invalidation takes constant time and no table is searched or cleared.
#pragma once

#include "optimize/simplifier.h"

namespace shadercook::optimize {

// The value that memory is known to hold at a pointer.
struct AvailableValue {
    ir::Value value;
    ir::Value region;
    ir::Value store;  // The instruction that wrote it, if any
    uint32_t time = 0;
    uint32_t lastWrite = 0;  // These two are of a whole alias class.
    uint32_t lastRead = 0;
};

// Storage that is reused between jobs.
struct MemoryForwardingTables {
    std::vector<AvailableValue> byInst, byLocal, byGlobal;
};

class MemoryForwarder {
public:
    using Value = ir::Value;

    MemoryForwarder(ir::Module& module, Simplifier& builder, MemoryForwardingTables& tables);

    Value emitLoad(Value pointer, ir::InstFlags flags);
    void emitStore(Value pointer, Value value);
    // For any other instruction: applies the reads and writes of its row, and returns the flags that it must gain.
    ir::InstFlags recordEffects(const ir::OpcodeInfo& info, ir::Values operands);

    // Any memory may have been read and written.
    void invalidateAll() { invalidatedAt_ = storesPinnedAt_ = ++time_; }
    // Any memory may have been read, so no earlier store is dead.
    void pinStores() { storesPinnedAt_ = ++time_; }

private:
    // Consecutive stores to parts of one composite.
    struct StoreSequence {
        ir::Values parentSteps;
        std::array<Value, 4> stores{};
        uint32_t time = 0;
    };

    AvailableValue& getAvailableValue(Value pointer);
    AvailableValue& getAliasClass(Value pointer);
    QualifierFlags getQualifiers(Value pointer) const;
    void combineStores(Value store, uint32_t unreadSince);

    ir::Module& module_;
    Simplifier& builder_;
    MemoryForwardingTables& tables_;
    uint32_t time_ = 1;
    uint32_t invalidatedAt_ = 1;
    uint32_t storesPinnedAt_ = 1;
    StoreSequence storeSequence_;
    AvailableValue sharedMemory_;  // The alias class of MemorySet::Shared
};

}  // namespace shadercook::optimize
