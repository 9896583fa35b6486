// Distributes the dirty variants over the worker threads.
#pragma once

#include "cook/batch/worker.h"

namespace shadercook::batch {

class Scheduler {
public:
    Scheduler(WorkerContext& context, platform::ParallelExecutor& executor)
        : context_(context), executor_(executor), workers_(executor.getThreadCount()) {}

    // Computes a result for every dirty variant.
    void cookAll();
    // Recompiles each variant that was reused by token hash from its own source. Returns whether there was any.
    bool recompileReusedVariants();

    // Sorted in manifest order.
    std::vector<CompileEvent> getEvents() const;
    void addStatistics(Statistics& statistics) const;

private:
    struct Task {
        uint32_t shader;
        uint32_t variant;
    };

    void cookDirtyVariants();
    void cookBatch(std::span<const Task> tasks, unsigned thread);
    template <class Condition> bool invalidateReusedVariants(Condition condition);

    WorkerContext& context_;
    platform::ParallelExecutor& executor_;
    std::vector<std::unique_ptr<Worker>> workers_;  // Created lazily, one per thread
};

}  // namespace shadercook::batch
