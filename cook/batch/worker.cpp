#include "cook/batch/worker.h"

#include "cook/batch/build_options.h"
#include "cook/batch/diagnostic_aggregator.h"
#include "cook/platform/process.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

using State = CompileResult::State;

uint32_t toMicroseconds(int64_t nanoseconds) { return static_cast<uint32_t>((nanoseconds + 500) / 1000); }

// Assigns a result to all variants that differ from one only in options that were not consulted.
struct ResultPropagator {
    const manifests::Shader& shader;
    const std::vector<bool>& consulted;
    std::vector<uint32_t>& variants;
    uint32_t variantResult;

    // Varies the options before `end`. `stride` is the weight of the last of them in a variant index.
    void propagate(uint32_t variant, size_t end, uint32_t stride) const {
        for (; end != 0; --end) {
            const auto count = static_cast<uint32_t>(shader.options[end - 1].values.size());
            if (count > 1 && !consulted[shader.defines.size() + end - 1]) {
                const uint32_t first = variant - variant / stride % count * stride;
                for (uint32_t value = 0; value < count; ++value)
                    propagate(first + value * stride, end - 1, stride * count);
                return;
            }
            stride *= count;
        }
        uint32_t expected = ShaderState::kDirty;
        std::atomic_ref(variants[variant]).compare_exchange_strong(expected, variantResult, std::memory_order_relaxed);
    }
};

}  // namespace

Worker::Worker(WorkerContext& context, unsigned thread)
    : context_(context), compiler_(context.sources), event_{.thread = thread} {}

void Worker::flush() {
    moduleWriter_.flush();
    reflectionWriter_.flush();
}

void Worker::cook(uint32_t shaderIndex, uint32_t variant) {
    event_ = {shaderIndex, variant, kNone, ReuseKind::Compiled, event_.thread, platform::getMonotonicTime()};
    getShader().getValueIndices(variant, choices_);
    getShader().listDefines(choices_, defines_);
    Result& result = compiler_.preprocess({&getShader().compileOptions, getShader().sources, defines_});

    event_.variantResult = context_.buildState.variantResults.add({.inputs = internInputs(result.inputs)});
    VariantResult& variantResult = context_.buildState.variantResults[event_.variantResult];
    if (context_.request.dedupe) {
        propagateResult(event_.variantResult, result.inputs.definesConsulted);
    } else {
        context_.buildState.shaders[shaderIndex].variants[variant] = event_.variantResult;
    }
    findOrCompile(result, variantResult);

    event_.duration = platform::getMonotonicTime() - event_.start;
    variantResult.microseconds = toMicroseconds(event_.duration);
    events_.push_back(event_);
}

void Worker::propagateResult(uint32_t variantResult, const std::vector<bool>& consulted) {
    const ResultPropagator propagator{getShader(), consulted, context_.buildState.shaders[event_.shader].variants,
                                      variantResult};
    propagator.propagate(event_.variant, getShader().options.size(), 1);
}

// The source cache interns paths, so within a cook a path's address identifies it.
uint32_t Worker::internInputs(const Inputs& inputs) {
    pathAddresses_.clear();
    for (const auto* paths : {&inputs.filesRead, &inputs.failedProbes}) {
        for (const std::string_view path : *paths) pathAddresses_.push_back(path.data());
    }
    const Hash128 key = hash128(pathAddresses_.data(), pathAddresses_.size() * sizeof(const char*));
    return inputSets_.intern(key, [&](InputSet& set) {
        set.inputs.reserve(pathAddresses_.size());
        for (const auto* paths : {&inputs.filesRead, &inputs.failedProbes}) {
            for (const std::string_view path : *paths) set.inputs.push_back(context_.tracker.getInputId(path));
        }
    });
}

uint32_t Worker::internText(const std::string& text) {
    return texts_.intern(hashBytes(text), [&](SharedText& shared) { shared.bytes = text; });
}

// Equal tokens may be on different lines, so a result with diagnostics is never reused by token hash. A pending result
// is reused speculatively, and the scheduler undoes that if it turns out to have any.
void Worker::findOrCompile(Result& result, VariantResult& variantResult) {
    ConcurrentTable<CompileResult>& compileResults = context_.buildState.compileResults;
    Hash128 tokens;
    if (context_.request.dedupe && result.succeeded) {
        // A shard stores the source locations of its reflection, for the diagnostics of `merge`.
        const bool includeLocations = context_.request.shard != 0;
        tokens =
            scratch_.hash(context_.plan.keys[event_.shader].compileKey, compiler_.computeTokenHash(includeLocations));
    }
    if (tokens != Hash128() && result.diagnostics.empty() && context_.allowsTokenHashReuse) {
        bool isInserted = false;
        variantResult.compileResult = compileResults_.intern(tokens, [&](CompileResult&) { isInserted = true; });
        if (isInserted)
            return compileOrLoad(result, compileResults[variantResult.compileResult], variantResult, tokens);
        const State state = std::atomic_ref(compileResults[variantResult.compileResult].state).load();
        variantResult.reusedByTokenHash = state == State::Pending || state == State::Clean;
        if (variantResult.reusedByTokenHash) {
            event_.reuseKind = ReuseKind::SameTokens;
            return;
        }
    }
    variantResult.compileResult = compileResults.add({});
    compileOrLoad(result, compileResults[variantResult.compileResult], variantResult, tokens);
}

// A key that also determines the diagnostics, independent of the checkout's location.
Hash128 Worker::computeExactKey(Hash128 tokens, const Inputs& inputs) {
    Encoder key;
    for (const Define& define : defines_) key(define.name, define.value, define.undefine);
    for (const std::string_view path : inputs.filesRead) {
        key(getRelativePath(path, getShader().compileOptions.baseDir), context_.tracker.getContentHash(path));
    }
    return scratch_.hash(tokens, key.bytes);
}

void Worker::compileOrLoad(Result& result, CompileResult& compileResult, VariantResult& variantResult, Hash128 tokens) {
    Cache* const cache = tokens != Hash128() && context_.allowsTokenHashReuse ? context_.cache : nullptr;
    variantResult.reusedByTokenHash = cache && result.diagnostics.empty() && cache->load(tokens, compiled_);
    if (variantResult.reusedByTokenHash || (cache && cache->load(computeExactKey(tokens, result.inputs), compiled_))) {
        event_.reuseKind = ReuseKind::Cached;
        return storeResult(compileResult, compiled_.isValid);
    }

    compiler_.finish();
    compiled_.diagnostics = encodeDiagnostics(std::move(result.diagnostics), getShader().compileOptions.baseDir);
    if (!result.succeeded) {
        compileResult.diagnostics = internText(compiled_.diagnostics);
        return std::atomic_ref(compileResult.state).store(State::Failed);
    }
    compiled_.words.swap(result.words);
    compiled_.reflection.swap(result.reflection.words);
    compiled_.layoutFeatures = result.layoutFeatures;
    storeResult(compileResult, false);
    if (!cache) return;
    compiled_.isValid =
        std::atomic_ref(context_.buildState.modules[compileResult.module].validity).load() == Validity::Valid;
    cache->store(compiled_.diagnostics.empty() ? tokens : computeExactKey(tokens, result.inputs), compiled_);
}

void Worker::storeResult(CompileResult& compileResult, bool isKnownValid) {
    const bool validates = context_.request.shouldValidate();
    const Hash128 hash = hashBytes(asBytes(compiled_.words));
    const Hash128 key = scratch_.hash(hash, getShader().compileOptions.target, compiled_.layoutFeatures, validates);
    compileResult.module = modules_.intern(key, [&](StoredModule& module) {
        module.hash = hash;
        moduleWriter_.add(module.blob, asBytes(compiled_.words));
        if (isKnownValid) std::atomic_ref(module.validity).store(Validity::Valid);
        if (validates && !isKnownValid) validate(module);
    });
    const std::string_view reflection = asBytes(compiled_.reflection);
    compileResult.reflection = reflections_.intern(
        hashBytes(reflection), [&](StoredReflection& stored) { reflectionWriter_.add(stored.blob, reflection); });
    const bool warned = !compiled_.diagnostics.empty();
    if (warned) compileResult.diagnostics = internText(compiled_.diagnostics);
    std::atomic_ref(compileResult.state).store(warned ? State::Warned : State::Clean);
}

void Worker::validate(StoredModule& module) {
    using spirv_tools::Verdict;
    const int64_t start = platform::getMonotonicTime();
    const auto [verdict, validatorMessage] =
        validator_.validate(compiled_.words, getShader().compileOptions.target, compiled_.layoutFeatures);
    if (verdict != Verdict::Valid) module.validatorMessage = internText(validatorMessage);
    if (verdict != Verdict::Unchecked) ++validatedCount_;
    std::atomic_ref(module.validity)
        .store(verdict == Verdict::Valid     ? Validity::Valid
               : verdict == Verdict::Invalid ? Validity::Invalid
                                             : Validity::Unchecked);
    validationTime_ += platform::getMonotonicTime() - start;
}

void Worker::addStatistics(Statistics& statistics) const {
    int64_t rest = -validationTime_;
    for (const CompileEvent& event : events_) rest += event.duration;
    for (size_t phase = 0; phase < kPhaseCount; ++phase) {
        const auto time = static_cast<int64_t>(compiler_.getPhaseNanoseconds(static_cast<Phase>(phase)));
        statistics.addTime(getPhaseName(static_cast<Phase>(phase)), time);
        rest -= time;
    }
    statistics.addTime("validate", validationTime_);
    statistics.addTime("reuse", rest);
    statistics.validatedCount += validatedCount_;
}

FileError Worker::makeFatalError(std::string_view what) const {
    return {getShader().sources[0],
            formatText("the compiler {} on {}; to reproduce: {}", what, formatVariantName(getShader(), event_.variant),
                       formatShowCommand(context_.request.buildOptions, getShader(), event_.variant))};
}

}  // namespace shadercook::batch
