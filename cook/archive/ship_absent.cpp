// Replaces ship.cpp in a build without zstd.
#include "cook/archive/archive_file.h"
#include "cook/archive/ship.h"

namespace shadercook::packing {

std::string ship(const Archive& /*archive*/, platform::ParallelExecutor& /*executor*/) {
    throw ArchiveError("cannot ship the archive: shadercook was built with SHADERCOOK_WITH_ZSTD=OFF");
}

}  // namespace shadercook::packing
