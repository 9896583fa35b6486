#include "cook/batch/session.h"

#include "cook/batch/build_options.h"
#include "cook/batch/diagnostic_aggregator.h"
#include "cook/batch/output_writer.h"
#include "cook/batch/source_digests.h"
#include "cook/platform/process.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

constexpr uint64_t kOpenCostBytes = 4096;  // The cost of opening a file, in bytes read

// Indexed by ReuseKind.
constexpr std::string_view kReuseKindVerbs[] = {"kept", "shared", "preprocessed, and reused the module of",
                                                "took from the cache", "compiled"};

void append(std::vector<Diagnostic>& to, const std::vector<Diagnostic>& more) {
    to.insert(to.end(), more.begin(), more.end());
}

}  // namespace

Session::Session(const Request& request, ModuleStore& store, platform::ParallelExecutor& executor,
                 Statistics& statistics, std::vector<Diagnostic>& diagnostics, std::string_view invalidationReason)
    : request_(request),
      outputPaths_(listOutputPaths(request)),
      store_(store),
      executor_(executor),
      statistics_(statistics),
      diagnostics_(diagnostics),
      phaseStart_(platform::getMonotonicTime()),
      stateFile_(getOutputPath(request, ".state")),
      buildState_(std::make_unique<BuildState>()),
      invalidationReason_(invalidationReason) {}

bool Session::run() {
    statistics_.upToDate = isUpToDate();
    if (statistics_.upToDate) {
        diagnostics_ = snapshot_.warnings;
        statistics_.totals = snapshot_.totals;
        statistics_.getCount(ReuseKind::Unchanged) = snapshot_.totals.variantCount;
        endPhase("check");
        return true;
    }
    platform::expectHeapGrowth();
    if (invalidationReason_.empty() && !decodeResults(stateFile_.readResultBytes(), *buildState_)) {
        discardBuildState("the state file is corrupt");
    }
    endPhase("check");
    return readManifests() && cookAndPack();
}

bool Session::haveInputsChanged() {
    for (uint32_t id = 0; id < getInputs().size(); ++id) {
        if (detectChange(getInputs()[id], outputPaths_) == InputChange::Content) return true;
    }
    return false;
}

void Session::discardBuildState(std::string_view reason) {
    invalidationReason_ = reason;
    if (buildState_->inputs.size() != 0) buildState_ = std::make_unique<BuildState>();
    changed_.clear();
}

bool Session::isUpToDate() {
    const Snapshot now{computeToolKey(), computeRequestKey(request_)};
    if (!invalidationReason_.empty()) {
        discardBuildState(invalidationReason_);
    } else if (!request_.dedupe) {
        discardBuildState("--no-dedupe was given");
    } else if (!stateFile_.exists()) {
        discardBuildState("there is no previous cook");
    } else if (!decodeSnapshot(stateFile_.readSnapshotBytes(), snapshot_, *buildState_)) {
        discardBuildState("the state file is corrupt");
    } else if (snapshot_.toolKey != now.toolKey) {
        discardBuildState("the shadercook executable changed");
    }

    uint64_t bytesReread = 0;
    for (uint32_t id = 0; id < buildState_->inputs.size(); ++id) {
        Input& input = buildState_->inputs[id];
        const InputChange change = detectChange(input, outputPaths_);
        changed_.push_back(change == InputChange::Content);
        if (change == InputChange::StatusOnly) bytesReread += input.status.size + kOpenCostBytes;
        if (changed_.back() && outOfDateReason_.empty())
            outOfDateReason_ = describeChange(input, getDisplayPath(input.path));
    }
    if (!invalidationReason_.empty()) {
        outOfDateReason_ = invalidationReason_;
    } else if (snapshot_.requestKey != now.requestKey) {
        outOfDateReason_ = "the command line changed";
    } else if (outOfDateReason_.empty() && !snapshot_.succeeded) {
        outOfDateReason_ = "the last cook failed";
    } else if (outOfDateReason_.empty() && snapshot_.outputStatusKey != computeOutputStatusKey(request_)) {
        outOfDateReason_ = "an output was changed or removed";
    }
    if (!outOfDateReason_.empty()) {
        snapshot_ = {.toolKey = now.toolKey,
                     .requestKey = now.requestKey,
                     .headerKey = invalidationReason_.empty() ? snapshot_.headerKey : Hash128()};
        return false;
    }
    // Saving the new statuses lets the next cook skip hashing those files. Do it only if that is cheaper.
    if (bytesReread > stateFile_.size())
        stateFile_.save(encodeSnapshot(snapshot_, *buildState_), stateFile_.readResultBytes(), executor_);
    return true;
}

bool Session::readManifests() {
    for (uint32_t id = 0; id < changed_.size(); ++id) {
        if (!changed_[id]) buildState_->inputs.addToIndex(id);
    }
    tracker_.emplace(buildState_->inputs, outputPaths_);
    tracker_->setAccessLog(&buildState_->manifestInputs);
    manifest_ = loadManifests(request_.buildOptions, *tracker_);
    tracker_->setAccessLog(nullptr);
    diagnostics_ = manifest_.diagnostics;
    endPhase("manifest");
    if (!manifest_.hasErrors()) return true;
    buildState_->shaders.clear();
    liveState_ = collectGarbage(*buildState_);
    return false;
}

bool Session::cookAndPack() {
    if (!invalidationReason_.empty()) store_.clear();
    plan_ = makePlan(request_, manifest_, changed_, invalidationReason_, *buildState_);
    if (!request_.cacheDir.empty() && plan_.cleanCount != plan_.variantCount)
        cache_.emplace(request_.cacheDir, request_.cacheBytes);
    workerContext_.emplace(WorkerContext{request_, manifest_, plan_, *buildState_, *tracker_, store_,
                                         sources_.emplace(*tracker_), cache_ ? &*cache_ : nullptr});
    scheduler_.emplace(*workerContext_, executor_);
    endPhase("plan");
    scheduler_->cookAll();
    phaseStart_ = platform::getMonotonicTime();

    const AggregatedDiagnostics aggregated = aggregateDiagnostics(request_, manifest_, *buildState_);
    append(diagnostics_, aggregated.diagnostics);
    statistics_.failedCount = aggregated.failedVariantCount;
    statistics_.totals = {uint32_t(manifest_.shaders.size()), plan_.variantCount, aggregated.moduleCount,
                          aggregated.notValidatedCount};
    const bool succeeded = aggregated.failedVariantCount == 0 && packOutputs();
    endPhase("pack");

    scheduler_->addStatistics(statistics_);
    if (request_.explain) printExplanation();
    saveState(succeeded);
    endPhase("state");
    if (cache_) append(diagnostics_, cache_->takeWarnings());
    return succeeded;
}

bool Session::packOutputs() {
    try {
        PackReport packed = writeOutputs();
        // The packer's diagnostics have line numbers, which may be wrong in a result that was reused by token hash.
        if (!packed.diagnostics.empty() && scheduler_->recompileReusedVariants()) {
            packed = writeOutputs();
        }
        append(diagnostics_, packed.diagnostics);
        if (packed.succeeded) statistics_.totals.moduleCount = packed.moduleCount;
        return packed.succeeded;
    } catch (const FileError& error) {
        // The compiled modules are still saved.
        diagnostics_.push_back(toDiagnostic(error));
        return false;
    }
}

PackReport Session::writeOutputs() {
    platform::DiskReader sources;
    PackInput input = toPackInput(manifest_, *buildState_);
    input.name = request_.name;
    input.blobs = &store_;
    input.sources = &sources;
    if (request_.shard != 0 && !manifest_.shaders.empty()) {
        input.settingsHash = computeShardKey(manifest_).low;
        input.trailingData = encodeSourceDigests(*buildState_, manifest_.shaders[0].compileOptions.baseDir);
    }
    OutputWriter writer(request_.outputDir, request_.name, executor_, snapshot_.headerKey);
    PackReport report = writer.packAndWrite(input, request_.shard != 0 ? format::Kind::Shard : format::Kind::Cooked);
    snapshot_.headerKey = writer.getHeaderKey();
    return report;
}

void Session::addTraceEvents() const {
    for (const CompileEvent& event : scheduler_ ? scheduler_->getEvents() : std::vector<CompileEvent>()) {
        statistics_.events.push_back({formatVariantName(manifest_.shaders[event.shader], event.variant),
                                      kReuseKindNames[size_t(event.reuseKind)], event.thread, event.start,
                                      event.duration});
    }
}

void Session::printExplanation() const {
    std::string text = formatText("explain: {} is out of date: {}\n", request_.name, outOfDateReason_);
    for (const CompileEvent& event : scheduler_->getEvents()) {
        appendText(text, "explain: {} {}: {}\n", kReuseKindVerbs[size_t(event.reuseKind)],
                   formatVariantName(manifest_.shaders[event.shader], event.variant),
                   describeDirtyReason(plan_.reasons[event.shader][event.variant], plan_, *buildState_));
    }
    platform::writeStream(platform::Stream::Output, text);
}

void Session::saveState(bool succeeded) {
    if (invalidationReason_.empty()) {
        liveState_ = collectGarbage(*buildState_);
        store_.compact(*liveState_);
    }
    snapshot_.succeeded = succeeded;
    snapshot_.outputStatusKey = computeOutputStatusKey(request_);
    snapshot_.totals = statistics_.totals;
    if (succeeded) snapshot_.warnings = diagnostics_;
    const BuildState& buildState = liveState_ ? *liveState_ : *buildState_;
    stateFile_.save(encodeSnapshot(snapshot_, buildState), encodeResults(buildState), executor_);
}

void Session::endPhase(std::string_view name) {
    const int64_t start = std::exchange(phaseStart_, platform::getMonotonicTime());
    statistics_.addTime(name, phaseStart_ - start);
    if (!request_.traceFile.empty())
        statistics_.events.push_back({std::string(name), "cook", 0, start, phaseStart_ - start});
}

}  // namespace shadercook::batch
