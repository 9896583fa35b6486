// A worker thread's pipeline for one variant: preprocess, look for a reusable result, else compile, validate and store.
#pragma once

#include "cook/batch/cache.h"
#include "cook/batch/module_store.h"
#include "cook/batch/plan.h"
#include "cook/batch/statistics.h"
#include "cook/spirv_tools/spirv_tools.h"

namespace shadercook::batch {

// State shared by all workers.
struct WorkerContext {
    const Request& request;
    const manifests::Manifest& manifest;
    const Plan& plan;
    BuildState& buildState;
    InputTracker& tracker;
    ModuleStore& store;
    SourceCache& sources;
    Cache* cache = nullptr;
    bool allowsTokenHashReuse = true;  // Also enables the cache
};

// The record of one preprocessed variant, for statistics, --explain and --trace.
struct CompileEvent {
    uint32_t shader = 0;
    uint32_t variant = 0;
    uint32_t variantResult = kNone;
    ReuseKind reuseKind = ReuseKind::Compiled;
    unsigned thread = 0;
    int64_t start = 0;
    int64_t duration = 0;
};

class Worker {
public:
    Worker(WorkerContext& context, unsigned thread);

    // Also assigns the result to each variant that differs only in macros that were not consulted.
    void cook(uint32_t shader, uint32_t variant);
    void flush();

    const std::vector<CompileEvent>& getEvents() const { return events_; }
    void addStatistics(Statistics& statistics) const;
    // Returns an error that names the current variant and the command that reproduces it.
    FileError makeFatalError(std::string_view what) const;

private:
    const manifests::Shader& getShader() const { return context_.manifest.shaders[event_.shader]; }
    uint32_t internInputs(const Inputs& inputs);
    uint32_t internText(const std::string& text);
    void findOrCompile(Result& result, VariantResult& variantResult);
    void compileOrLoad(Result& result, CompileResult& compileResult, VariantResult& variantResult, Hash128 tokens);
    Hash128 computeExactKey(Hash128 tokens, const Inputs& inputs);
    void storeResult(CompileResult& compileResult, bool isKnownValid);
    void validate(StoredModule& module);
    void propagateResult(uint32_t variantResult, const std::vector<bool>& consulted);

    WorkerContext& context_;
    Compiler compiler_;
    spirv_tools::Validator validator_;
    // Separate, so that blobs of one kind are contiguous and can be read in batches.
    ModuleStore::Writer moduleWriter_{context_.store};
    ModuleStore::Writer reflectionWriter_{context_.store};
    InternCache<InputSet> inputSets_{context_.buildState.inputSets};
    InternCache<CompileResult> compileResults_{context_.buildState.compileResults};
    InternCache<StoredModule> modules_{context_.buildState.modules};
    InternCache<StoredReflection> reflections_{context_.buildState.reflections};
    InternCache<SharedText> texts_{context_.buildState.texts};
    CompileEvent event_;
    std::vector<CompileEvent> events_;
    uint32_t validatedCount_ = 0;
    int64_t validationTime_ = 0;

    // Scratch buffers, reused between variants.
    std::vector<uint32_t> choices_;
    std::vector<Define> defines_;
    std::vector<const char*> pathAddresses_;
    CacheEntry compiled_;
    Encoder scratch_;
};

}  // namespace shadercook::batch
