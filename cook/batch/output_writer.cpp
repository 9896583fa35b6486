#include "cook/batch/output_writer.h"

#include <algorithm>

#include "cook/batch/build_options.h"
#include "cook/batch/codec.h"
#include "cook/header/header.h"
#include "cook/platform/atomic_write.h"
#include "support/paths.h"

namespace shadercook::batch {

namespace {

using manifests::MacroValue;

PackOption::Kind toPackKind(MacroValue::Kind kind) {
    if (kind == MacroValue::Kind::String) return PackOption::Kind::String;
    return kind == MacroValue::Kind::Number ? PackOption::Kind::Number : PackOption::Kind::Boolean;
}

}  // namespace

std::string getOutputPath(const Request& request, std::string_view extension) {
    return joinPath(request.outputDir, request.name).append(extension);
}

std::vector<std::string> listOutputPaths(const Request& request) {
    std::vector<std::string> paths;
    for (const char* extension : {".spvpack", ".hpp", ".d", ".state", ".modules"})
        paths.push_back(getOutputPath(request, extension));
    for (const std::string* path : {&request.depfile, &request.stamp, &request.inputStamp, &request.statsFile,
                                    &request.traceFile, &request.sarifFile}) {
        if (!path->empty()) paths.push_back(resolveParentDirectory(*path));
    }
    return paths;
}

PackShader toPackShader(const manifests::Shader& shader) {
    PackShader packed{.name = shader.name, .baseDir = shader.compileOptions.baseDir};
    packed.mutableDescriptors = shader.mutableDescriptors;
    packed.diagnosticSettings = DiagnosticSettings(shader.compileOptions);
    for (const manifests::Option& option : shader.options) {
        std::vector<PackOption::Value>& values = packed.options.emplace_back(PackOption{option.name}).values;
        for (const MacroValue& value : option.values) values.push_back({toPackKind(value.kind), value.spelling});
    }
    return packed;
}

PackInput toPackInput(const manifests::Manifest& manifest, const BuildState& buildState) {
    PackInput input;
    std::vector<uint32_t> compiledIndices(buildState.compileResults.size(), kNone);
    std::vector<uint32_t> reflectionIndices(buildState.reflections.size(), kNone);
    input.compiled.reserve(buildState.compileResults.size());
    const auto getCompiledIndex = [&](uint32_t variantResult) {
        if (variantResult == ShaderState::kExcluded) return PackShader::kExcluded;
        if (variantResult == ShaderState::kInAnotherShard) return PackShader::kInAnotherShard;
        uint32_t& index = compiledIndices[buildState.variantResults[variantResult].compileResult];
        if (index == kNone) {
            const CompileResult& compileResult = buildState.getCompileResult(variantResult);
            index = static_cast<uint32_t>(input.compiled.size());
            uint32_t& reflection = reflectionIndices[compileResult.reflection];
            if (reflection == kNone) {
                reflection = static_cast<uint32_t>(input.reflections.size());
                input.reflections.push_back(buildState.reflections[compileResult.reflection].blob);
            }
            const StoredModule& module = buildState.modules[compileResult.module];
            input.compiled.push_back({module.blob, reflection, module.hash});
        }
        return index;
    };
    input.shaders.reserve(manifest.shaders.size());
    for (size_t i = 0; i < manifest.shaders.size(); ++i) {
        std::vector<uint32_t>& variants = input.shaders.emplace_back(toPackShader(manifest.shaders[i])).variants;
        variants = buildState.shaders[i].variants;
        std::ranges::transform(variants, variants.begin(), getCompiledIndex);
    }
    for (const manifests::Pipeline& pipeline : manifest.pipelines) {
        input.pipelines.push_back({pipeline.name, pipeline.shaders});
    }
    return input;
}

OutputWriter::OutputWriter(std::string_view directory, std::string_view name, platform::ParallelExecutor& executor,
                           Hash128 previousHeaderKey)
    : archivePath_(joinPath(directory, name) + ".spvpack"),
      headerPath_(joinPath(directory, name) + ".hpp"),
      executor_(executor),
      headerKey_(previousHeaderKey) {}

Hash128 OutputWriter::computeHeaderKey(const format::Index& index) const {
    return Encoder().hash(index.summary.interfaceHash, platform::getFileStatus(headerPath_));
}

PackReport OutputWriter::packAndWrite(const PackInput& input, format::Kind kind) {
    const bool isShard = kind == format::Kind::Shard;
    PackResult packed = isShard ? packShard(input, executor_) : pack(input, executor_);
    if (!packed.succeeded) return {false, std::move(packed.diagnostics)};
    // Generated before any file is staged, because staging defers interrupts.
    const std::string text = isShard || headerKey_ == computeHeaderKey(packed.index) ? "" : writeHeader(packed.index);
    platform::StagedFile archive(archivePath_);
    platform::StagedFile header(headerPath_);
    throwOnError(archive.write(packed.archive, executor_), archivePath_);
    if (!text.empty()) throwOnError(header.write(text), headerPath_);
    // The archive goes first: a running game may have it open, so its rename is the one that can fail.
    throwOnError(archive.commit(), archivePath_);
    throwOnError(header.commit(), headerPath_);
    headerKey_ = isShard ? Hash128() : computeHeaderKey(packed.index);
    return {true, std::move(packed.diagnostics), packed.index.summary.modules};
}

Hash128 computeOutputStatusKey(const Request& request) {
    return Encoder().hash(platform::getFileStatus(getOutputPath(request, ".spvpack")),
                          platform::getFileStatus(getOutputPath(request, ".hpp")));
}

}  // namespace shadercook::batch
