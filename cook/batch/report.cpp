#include "cook/batch/report.h"

#include <algorithm>
#include <set>

#include "cook/batch/request.h"
#include "cook/batch/state_file.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

struct ReportRow {
    std::string_view name;
    size_t variants = 0;
    size_t modules = 0;
    uint64_t microseconds = 0;
    uint64_t bytes = 0;
};

// Results and modules that several variants share count once.
ReportRow measureShaders(std::string_view name, std::span<const ShaderState> shaders, const BuildState& buildState) {
    ReportRow row{name};
    std::set<uint32_t> variantResults;
    std::set<uint32_t> modules;
    for (const ShaderState& shader : shaders) {
        for (const uint32_t variantResult : shader.variants) {
            if (!ShaderState::hasResult(variantResult)) continue;
            ++row.variants;
            if (variantResults.insert(variantResult).second)
                row.microseconds += buildState.variantResults[variantResult].microseconds;
            const uint32_t module = buildState.getCompileResult(variantResult).module;
            if (module != kNone && modules.insert(module).second) row.bytes += buildState.modules[module].blob.size;
        }
    }
    row.modules = modules.size();
    return row;
}

// Whether some variants differ only in this option, and all that do have the same module.
bool hasNoEffect(const ShaderState& shader, size_t stride, size_t valueCount, const BuildState& buildState) {
    bool compared = false;
    for (size_t first = 0; first < shader.variants.size(); ++first) {
        if (first / stride % valueCount != 0) continue;
        const CompileResult* earlier = nullptr;
        for (size_t value = 0; value < valueCount; ++value) {
            const uint32_t variantResult = shader.variants[first + value * stride];
            if (!ShaderState::hasResult(variantResult)) continue;
            const CompileResult& compileResult = buildState.getCompileResult(variantResult);
            if (compileResult.module == kNone || (earlier && earlier->module != compileResult.module)) return false;
            compared |= earlier != nullptr;
            earlier = &compileResult;
        }
    }
    return compared;
}

void appendIneffectiveOptions(std::string& out, const BuildState& buildState) {
    std::string lines;
    for (const ShaderState& shader : buildState.shaders) {
        size_t stride = shader.variants.size();
        for (const auto& [name, valueCount] : shader.options) {
            if (stride == 0) break;
            stride /= valueCount;
            if (hasNoEffect(shader, stride, valueCount, buildState)) appendText(lines, "  {}: {}\n", shader.name, name);
        }
    }
    if (!lines.empty()) appendText(out, "\nOptions with no effect:\n{}", lines);
}

std::string formatStateReport(const std::string& statePath) {
    const StateFile file(statePath);
    Snapshot snapshot;
    BuildState buildState;
    if (!decodeSnapshot(file.readSnapshotBytes(), snapshot, buildState) ||
        !decodeResults(file.readResultBytes(), buildState)) {
        throw FileError(statePath, "the state file is missing or corrupt; run the cook again");
    }
    std::vector<ReportRow> rows;
    size_t width = std::string_view("shader").size();
    for (const ShaderState& shader : buildState.shaders) {
        rows.push_back(measureShaders(shader.name, {&shader, 1}, buildState));
        width = std::max(width, shader.name.size());
    }
    std::ranges::sort(rows, [](const ReportRow& a, const ReportRow& b) {
        return a.microseconds != b.microseconds ? a.microseconds > b.microseconds : a.name < b.name;
    });
    rows.push_back(measureShaders("all", buildState.shaders, buildState));

    std::string out =
        formatText("{:<{}} {:>9} {:>9} {:>10} {:>12}\n", "shader", width, "variants", "modules", "time (ms)", "bytes");
    for (const ReportRow& row : rows) {
        appendText(out, "{:<{}} {:>9} {:>9} {:>10.2f} {:>12}\n", row.name, width, row.variants, row.modules,
                   static_cast<double>(row.microseconds) / 1000, row.bytes);
    }
    appendIneffectiveOptions(out, buildState);
    return out;
}

}  // namespace

std::string formatReport(const std::string& path) {
    auto listing = platform::listDirectory(path);
    if (!listing) return formatStateReport(joinPath(getParentPath(path), getFileStem(path)) + ".state");
    std::vector<platform::DirectoryEntry>& entries = *listing;
    std::erase_if(entries, [](const platform::DirectoryEntry& entry) { return !entry.name.ends_with(".state"); });
    if (entries.empty())
        throw FileError(path, "the directory has no '.state' file; expected the output directory of a cook");
    std::ranges::sort(entries, {}, &platform::DirectoryEntry::name);
    std::string out;
    for (const platform::DirectoryEntry& entry : entries) {
        if (entries.size() > 1) appendText(out, "{}{}:\n", out.empty() ? "" : "\n", getFileStem(entry.name));
        out += formatStateReport(joinPath(path, entry.name));
    }
    return out;
}

}  // namespace shadercook::batch
