// The C preprocessor for both languages. Each worker has one, which reuses its memory between jobs.
//
// #version, #extension and #pragma lines are forwarded to the parser unexpanded, and so are Unknown tokens.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "base/diagnostics.h"
#include "shadercook/compiler.h"
#include "source/source_map.h"
#include "source/token.h"

namespace shadercook {

struct PreprocessedUnit {
    Name path;
    std::span<const Token> tokens;  // Ends with End.
};

class Preprocessor {
public:
    Preprocessor(SourceCache::Impl& sources, Diagnostics& diags);
    ~Preprocessor();

    // Overwrites `inputs`. If this throws FatalError or LimitExceeded, `inputs` covers everything read so far.
    void run(const Job& job, Inputs& inputs);

    // All of these describe the last run().
    std::span<const PreprocessedUnit> getUnits() const;
    // True if there was no error other than #error.
    bool isParseable() const;
    const SourceMap& getSourceMap() const;
    // Deterministic across processes. Includes positions and paths if the debug information records them.
    Hash128 computeTokenHash(bool includeLocations);
    std::string getText() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace shadercook
