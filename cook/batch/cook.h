// The driver of the `cook` command: builds manifests into an archive, a header and a depfile, once or under --watch.
#pragma once

#include <memory>

#include "cook/batch/request.h"
#include "cook/batch/statistics.h"
#include "cook/platform/directory_watcher.h"
#include "cook/platform/parallel_executor.h"
#include "shadercook/diagnostic.h"

namespace shadercook::batch {

class ModuleStore;
class Session;

class Cooker {
public:
    explicit Cooker(Request request);
    ~Cooker();

    // Updates the outputs, prints the diagnostics and the summary, and returns whether the cook succeeded.
    bool cook();
    // Blocks until an input of the last cook has changed.
    void waitForChange();

    // These describe the last call of cook().
    const Statistics& getStatistics() const { return statistics_; }
    const std::vector<Diagnostic>& getDiagnostics() const { return diagnostics_; }

private:
    bool cookUntilStable();
    bool runSession();
    void resolvePaths();
    bool haveInputsChanged();
    void recordParallelTime();
    void writeReports() const;

    Request spelledRequest_;  // As on the command line
    Request request_;         // With the paths of the current cook resolved
    platform::ParallelExecutor executor_;
    Statistics statistics_;
    std::vector<Diagnostic> diagnostics_;
    std::unique_ptr<ModuleStore> store_;
    std::unique_ptr<Session> session_;
    std::optional<platform::DirectoryWatcher> watcher_;  // Reused: closing one is slower than a cook
};

// "game: 6 variants of 3 shaders, ..."
std::string formatSummary(std::string_view name, const Statistics& statistics, bool succeeded);

}  // namespace shadercook::batch
