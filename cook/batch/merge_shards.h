// The `runMerge` command: combines shards into the archive and header of an unsharded cook.
#pragma once

#include "cook/batch/output_writer.h"

namespace shadercook::batch {

// The outputs take the name stored in the shards. `jobs` = 0 means one thread per processor. Throws FileError.
PackReport mergeShards(std::span<const std::string> paths, const std::string& outputDir, unsigned jobs);

}  // namespace shadercook::batch
