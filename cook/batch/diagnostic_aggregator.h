// Aggregates the diagnostics of all variants: each is reported once, with the option values that trigger it.
#pragma once

#include "cook/batch/build_state.h"
#include "cook/batch/request.h"

namespace shadercook::batch {

// Stores paths relative to `baseDir`, so that the result is valid in another checkout. Returns "" for no diagnostics.
std::string encodeDiagnostics(std::vector<Diagnostic> diagnostics, std::string_view baseDir);

struct AggregatedDiagnostics {
    std::vector<Diagnostic> diagnostics;
    uint32_t failedVariantCount = 0;
    uint32_t moduleCount = 0;
    uint32_t notValidatedCount = 0;
};

AggregatedDiagnostics aggregateDiagnostics(const Request& request, const manifests::Manifest& manifest,
                                           const BuildState& buildState);

inline Diagnostic toDiagnostic(const FileError& error) { return {Severity::Error, error.what(), {error.path}}; }

// Writes to standard error.
void printDiagnostics(std::vector<Diagnostic> diagnostics);

}  // namespace shadercook::batch
