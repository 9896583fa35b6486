// Compresses an archive for release. Each module is a separate zstd frame, so that it can be loaded on its own.
#pragma once

#include <string>

#include "cook/platform/parallel_executor.h"
#include "shadercook/archive.h"

namespace shadercook::packing {

// Returns the bytes of the shipped archive. Throws ArchiveError.
std::string ship(const Archive& archive, platform::ParallelExecutor& executor);

}  // namespace shadercook::packing
