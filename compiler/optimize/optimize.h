// Optimizes a module, and legalizes HLSL's uses of resources. See docs/optimizer.md.
#pragma once

#include <memory>

#include "ir/module.h"

namespace shadercook {

// Each worker reuses one between jobs, to keep its allocations.
class Optimizer {
public:
    Optimizer();
    ~Optimizer();

    // Does nothing unless Options::optimize or Module::needsLegalization is set. Reports an error for code that cannot
    // be legalized.
    void run(ir::Module& module);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace shadercook
