// Machine-readable reports: --stats, --trace and --sarif. Only json_reports.cpp includes the JSON library.
#pragma once

#include <span>

#include "cook/batch/statistics.h"
#include "shadercook/diagnostic.h"

namespace shadercook::batch {

std::string formatStatisticsJson(const Statistics& statistics);
// In the Trace Event format, which Perfetto opens.
std::string formatTraceJson(const Statistics& statistics);
// SARIF 2.1.0.
std::string formatSarif(std::span<const Diagnostic> diagnostics);

}  // namespace shadercook::batch
