#include "cook/batch/scheduler.h"

#include <algorithm>
#include <tuple>

#include "cook/batch/diagnostic_aggregator.h"
#include "cook/batch/progress.h"
#include "cook/platform/process.h"

namespace shadercook::batch {

namespace {

constexpr size_t kMaxBatchSize = 32;
constexpr size_t kBatchesPerThread = 256;

thread_local const Worker* currentWorker = nullptr;

// Attributes a crash on this thread to `worker` for the guard's lifetime.
struct CrashContextGuard {
    explicit CrashContextGuard(const Worker& worker) { currentWorker = &worker; }
    ~CrashContextGuard() { currentWorker = nullptr; }
};

void reportCrash() {
    printDiagnostics(
        {toDiagnostic(currentWorker ? currentWorker->makeFatalError("crashed") : FileError("shadercook", "crashed"))});
}

}  // namespace

// One parallel pass over the dirty variants.
void Scheduler::cookDirtyVariants() {
    const std::vector<ShaderState>& shaders = context_.buildState.shaders;
    std::vector<Task> tasks;
    tasks.reserve(context_.plan.variantCount - context_.plan.cleanCount);
    for (uint32_t shader = 0; shader < shaders.size(); ++shader) {
        for (uint32_t variant = 0; variant < shaders[shader].variants.size(); ++variant) {
            if (shaders[shader].variants[variant] == ShaderState::kDirty) tasks.push_back({shader, variant});
        }
    }
    if (tasks.empty()) return;

    const size_t batchSize =
        std::clamp<size_t>(tasks.size() / (executor_.getThreadCount() * kBatchesPerThread), 1, kMaxBatchSize);
    Progress progress(static_cast<uint32_t>(tasks.size()), context_.request.quiet);
    executor_.forEach((tasks.size() + batchSize - 1) / batchSize, [&](size_t item, unsigned thread) {
        const size_t count = std::min(batchSize, tasks.size() - item * batchSize);
        cookBatch(std::span(tasks).subspan(item * batchSize, count), thread);
        progress.advance(static_cast<uint32_t>(count));
    });
    for (const auto& worker : workers_) {
        if (worker) worker->flush();
    }
}

void Scheduler::cookBatch(std::span<const Task> tasks, unsigned thread) {
    if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(context_, thread);
    Worker& worker = *workers_[thread];
    const CrashContextGuard crashContext(worker);
    try {
        for (const Task task : tasks) {
            const std::atomic_ref variantResult(context_.buildState.shaders[task.shader].variants[task.variant]);
            if (variantResult.load(std::memory_order_relaxed) == ShaderState::kDirty)
                worker.cook(task.shader, task.variant);
        }
    } catch (const std::bad_alloc&) {
        throw worker.makeFatalError("ran out of memory");
    }
}

template <class Condition> bool Scheduler::invalidateReusedVariants(Condition condition) {
    BuildState& buildState = context_.buildState;
    bool any = false;
    for (ShaderState& shader : buildState.shaders) {
        for (uint32_t& variant : shader.variants) {
            const bool isReused =
                ShaderState::hasResult(variant) && buildState.variantResults[variant].reusedByTokenHash;
            if (!isReused || !condition(buildState.getCompileResult(variant))) continue;
            variant = ShaderState::kDirty;
            any = true;
        }
    }
    return any;
}

void Scheduler::cookAll() {
    platform::handleCrashes(reportCrash);
    do {
        cookDirtyVariants();
    } while (invalidateReusedVariants(
        [](const CompileResult& compileResult) { return compileResult.state != CompileResult::State::Clean; }));
}

bool Scheduler::recompileReusedVariants() {
    if (!invalidateReusedVariants([](const CompileResult&) { return true; })) return false;
    context_.allowsTokenHashReuse = false;
    cookAll();
    return true;
}

std::vector<CompileEvent> Scheduler::getEvents() const {
    std::vector<CompileEvent> all;
    for (const auto& worker : workers_) {
        if (worker) all.insert(all.end(), worker->getEvents().begin(), worker->getEvents().end());
    }
    std::ranges::sort(all, {},
                      [](const CompileEvent& event) { return std::tuple(event.shader, event.variant, event.start); });
    return all;
}

void Scheduler::addStatistics(Statistics& statistics) const {
    uint32_t visited = 0;
    unsigned threads = 0;
    for (const auto& worker : workers_) {
        if (!worker) continue;
        ++threads;
        worker->addStatistics(statistics);
        for (const CompileEvent& event : worker->getEvents()) {
            // Two threads may preprocess variants that then share one result; only one of them counts.
            const bool isCurrent =
                context_.buildState.shaders[event.shader].variants[event.variant] == event.variantResult;
            if (!isCurrent && event.reuseKind == ReuseKind::SameTokens) continue;
            ++statistics.getCount(event.reuseKind);
            ++visited;
        }
    }
    const Plan& plan = context_.plan;
    statistics.getCount(ReuseKind::Unchanged) = plan.cleanCount;
    statistics.getCount(ReuseKind::SameMacros) =
        plan.variantCount - std::min(plan.variantCount, plan.cleanCount + visited);
    statistics.threadCount = std::max(threads, statistics.threadCount);
}

}  // namespace shadercook::batch
