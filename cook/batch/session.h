// One incremental build pass: checks the saved state, loads the manifests, compiles the dirty variants, packs and
// saves.
#pragma once

#include "cook/batch/output_writer.h"
#include "cook/batch/scheduler.h"
#include "cook/batch/state_file.h"

namespace shadercook::batch {

class Session {
public:
    // The request's paths must be absolute. A non-empty `invalidationReason` discards the saved state.
    Session(const Request& request, ModuleStore& store, platform::ParallelExecutor& executor, Statistics& statistics,
            std::vector<Diagnostic>& diagnostics, std::string_view invalidationReason);

    // Returns whether the cook succeeded. Throws on a file error or a corrupt blob.
    bool run();

    // Every input that the result depends on.
    ConcurrentTable<Input>& getInputs() { return (liveState_ ? liveState_ : buildState_)->inputs; }
    // Whether the content of any input differs from what this session read.
    bool haveInputsChanged();
    // Adds a trace event for each compiled variant to the statistics.
    void addTraceEvents() const;

private:
    bool isUpToDate();
    void discardBuildState(std::string_view reason);
    bool readManifests();
    bool cookAndPack();
    bool packOutputs();
    PackReport writeOutputs();
    void printExplanation() const;
    void saveState(bool succeeded);
    void endPhase(std::string_view name);

    const Request& request_;
    std::vector<std::string> outputPaths_;
    ModuleStore& store_;
    platform::ParallelExecutor& executor_;
    Statistics& statistics_;
    std::vector<Diagnostic>& diagnostics_;
    int64_t phaseStart_;
    StateFile stateFile_;
    Snapshot snapshot_;
    std::unique_ptr<BuildState> buildState_;
    std::unique_ptr<BuildState> liveState_;
    std::string_view invalidationReason_;
    std::string outOfDateReason_;
    std::vector<bool> changed_;  // For each input of the last cook

    std::optional<InputTracker> tracker_;
    manifests::Manifest manifest_;
    Plan plan_;
    std::optional<SourceCache> sources_;
    std::optional<Cache> cache_;
    std::optional<WorkerContext> workerContext_;
    std::optional<Scheduler> scheduler_;
};

}  // namespace shadercook::batch
