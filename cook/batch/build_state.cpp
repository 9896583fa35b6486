#include "cook/batch/build_state.h"

namespace shadercook::batch {

namespace {

// Copies each entry of a table on its first reference, and remaps the reference.
template <class Entry> class TableCompactor {
public:
    TableCompactor(const ConcurrentTable<Entry>& from, ConcurrentTable<Entry>& to)
        : from_(from), to_(to), newIds_(from.size(), kNone) {}

    template <class RemapReferences> void remap(uint32_t& id, RemapReferences remapReferences) {
        if (id == kNone) return;
        if (newIds_[id] == kNone) {
            Entry copy = from_[id];
            remapReferences(copy);
            newIds_[id] = to_.add(std::move(copy));
        }
        id = newIds_[id];
    }

    void remap(uint32_t& id) {
        remap(id, [](const Entry&) {});
    }

private:
    const ConcurrentTable<Entry>& from_;
    ConcurrentTable<Entry>& to_;
    std::vector<uint32_t> newIds_;
};

}  // namespace

std::unique_ptr<BuildState> collectGarbage(const BuildState& buildState) {
    auto live = std::make_unique<BuildState>();
    TableCompactor inputs(buildState.inputs, live->inputs);
    TableCompactor inputSets(buildState.inputSets, live->inputSets);
    TableCompactor modules(buildState.modules, live->modules);
    TableCompactor reflections(buildState.reflections, live->reflections);
    TableCompactor texts(buildState.texts, live->texts);
    TableCompactor compileResults(buildState.compileResults, live->compileResults);
    TableCompactor variantResults(buildState.variantResults, live->variantResults);

    const auto remapCompileResult = [&](CompileResult& compileResult) {
        modules.remap(compileResult.module, [&](StoredModule& module) { texts.remap(module.validatorMessage); });
        reflections.remap(compileResult.reflection);
        texts.remap(compileResult.diagnostics);
    };
    const auto remapVariantResult = [&](VariantResult& variantResult) {
        compileResults.remap(variantResult.compileResult, remapCompileResult);
        inputSets.remap(variantResult.inputs, [&](InputSet& set) {
            for (uint32_t& input : set.inputs) inputs.remap(input);
        });
    };

    live->manifestInputs = buildState.manifestInputs;
    for (uint32_t& input : live->manifestInputs) inputs.remap(input);
    live->shaders = buildState.shaders;
    for (ShaderState& shader : live->shaders) {
        for (uint32_t& variant : shader.variants) {
            if (ShaderState::hasResult(variant)) variantResults.remap(variant, remapVariantResult);
        }
    }
    return live;
}

}  // namespace shadercook::batch
