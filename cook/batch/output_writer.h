// Converts the build state to the packer's input, and writes the archive and the header.
#pragma once

#include "cook/archive/pack.h"
#include "cook/batch/build_state.h"
#include "cook/batch/request.h"

namespace shadercook::batch {

// Returns DIR/NAME followed by `extension`.
std::string getOutputPath(const Request& request, std::string_view extension);

// Every file that a cook of `request` writes, as absolute paths with resolved directories.
std::vector<std::string> listOutputPaths(const Request& request);

PackShader toPackShader(const manifests::Shader& shader);

// The result of packing, without the archive's bytes.
struct PackReport {
    bool succeeded = false;
    std::vector<Diagnostic> diagnostics;
    uint32_t moduleCount = 0;
};

// Writes DIR/NAME.spvpack and DIR/NAME.hpp. Both are staged before either is replaced, and an unchanged file is not
// rewritten. Throws on a write error or a corrupt blob.
class OutputWriter {
public:
    // `previousHeaderKey` is getHeaderKey() of the last write. While it matches, the header is not generated again.
    OutputWriter(std::string_view directory, std::string_view name, platform::ParallelExecutor& executor,
                 Hash128 previousHeaderKey = {});

    PackReport packAndWrite(const PackInput& input, format::Kind kind);
    Hash128 getHeaderKey() const { return headerKey_; }

private:
    Hash128 computeHeaderKey(const format::Index& index) const;

    std::string archivePath_;
    std::string headerPath_;
    platform::ParallelExecutor& executor_;
    Hash128 headerKey_;
};

// The caller sets the name and the readers.
PackInput toPackInput(const manifests::Manifest& manifest, const BuildState& buildState);

// Hashes the file statuses of the archive and the header.
Hash128 computeOutputStatusKey(const Request& request);

}  // namespace shadercook::batch
