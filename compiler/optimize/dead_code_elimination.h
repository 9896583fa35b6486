// Aggressive dead code elimination: marks from side effects, and removes unmarked instructions, constructs, locals and
// functions.
#pragma once

#include "ir/module.h"

namespace shadercook::optimize {

class DeadCodeEliminator {
public:
    void run(ir::Module& module);

private:
    // An instruction or, after all instructions, a variable.
    struct Node {
        uint32_t uses = 0;                 // 0 if it is dead
        uint32_t parent = kUnset;          // The enclosing construct
        uint32_t firstDependent = kUnset;  // The jumps to a construct, or the stores to a variable: live if it is.
        uint32_t nextDependent = kUnset;
        uint32_t newIndex = 0;
    };

    void findRoots(const ir::Function& function);
    bool isPollingLoad(uint32_t index) const;
    void addDependent(uint32_t node, uint32_t dependent);
    uint32_t getNode(ir::Value value) const;
    void markLive(uint32_t node) {
        if (nodes_[node].uses++ == 0) worklist_.push_back(node);
    }
    void propagateLiveness();
    void undefineIfDead(ir::Value& reported);
    bool isRetained(uint32_t index);
    void fuseExtracts(ir::Inst& outer);
    void compact();

    ir::Module* module_ = nullptr;
    std::vector<Node> nodes_;
    std::vector<uint32_t> worklist_;
    std::vector<uint32_t> functions_;  // kUnset if dead; after compaction, the new index
};

}  // namespace shadercook::optimize
