// The SPIR-V back end. Decorations, capabilities and extensions are derived from the instructions that it writes.
#pragma once

#include <memory>
#include <vector>

#include "ir/module.h"
#include "spirv/module_metadata.h"

namespace shadercook {

class SourceMap;

// Each worker reuses one between jobs, to keep its allocations.
class SpirvWriter {
public:
    SpirvWriter();
    ~SpirvWriter();

    // Overwrites `words`. Reports an error for a feature that the target or Options::allowedExtensions excludes.
    ModuleMetadata write(const ir::Module& module, const SourceMap& sources, std::vector<uint32_t>& words);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace shadercook
