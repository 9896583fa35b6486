#include "cook/batch/cache_keys.h"

#include "cook/platform/files.h"
#include "cook/platform/process.h"
#include "support/paths.h"

namespace shadercook {

void transfer(auto& codec, RegisterShift& rule) { SHADERCOOK_TRANSFER_FIELDS(codec, rule, registers, shift, space); }

void transfer(auto& codec, RegisterBinding& rule) {
    SHADERCOOK_TRANSFER_FIELDS(codec, rule, registers, number, space, slot);
}

void transfer(auto& codec, BindingShift& rule) { SHADERCOOK_TRANSFER_FIELDS(codec, rule, kind, shift, set); }

void transfer(auto& codec, BindingOptions& options) {
    SHADERCOOK_TRANSFER_FIELDS(codec, options, shifts, followsRegisters, defaultSet);
}

void transfer(auto& codec, HlslOptions& options) {
    SHADERCOOK_TRANSFER_FIELDS(codec, options, version, shaderModel, native16Bit, rowMajor, glslangConventions,
                               dxPositionW, zeroBasedVertexId, zeroBasedInstanceId, strictIeee, dx9Semantics,
                               expandsBeforePasting, layout, defaultSpace, registerShifts, registerBindings,
                               globalsSlot, resourceHeapSlot, samplerHeapSlot, counterHeapSlot);
}

void transfer(auto& codec, GlslOptions& options) {
    SHADERCOOK_TRANSFER_FIELDS(codec, options, forcedVersion, forcedEs, defaultsToEs, includeNeedsExtension,
                               stringizesLikeGlslang, discardTerminates, hlslOffsets);
}

void transfer(auto& codec, WarningOptions& options) {
    SHADERCOOK_TRANSFER_FIELDS(codec, options, silenced, allAreErrors, disabled, errors);
}

void transfer(auto& codec, Options& options) {
    SHADERCOOK_TRANSFER_FIELDS(codec, options, language, stage, target, sourceEntry, moduleEntry, includeDirs, preamble,
                               baseDir, optimize, debugInfo, omitsSourceText, autoBindings, autoLocations, invertY,
                               keepsResources, keepsInterface, recordsSemantics, nanClamp, vulkanMemoryModel,
                               allowedExtensions, wantReflection, wantTree, wantIr, bindings, glsl, hlsl, warnings);
}

namespace manifests {

void transfer(auto& codec, MacroValue& value) { SHADERCOOK_TRANSFER_FIELDS(codec, value, kind, spelling); }
void transfer(auto& codec, Macro& macro) { SHADERCOOK_TRANSFER_FIELDS(codec, macro, name, value); }
void transfer(auto& codec, Option& option) { SHADERCOOK_TRANSFER_FIELDS(codec, option, name, values); }

}  // namespace manifests

namespace batch {

void transfer(auto& codec, BuildOptions& options) {
    SHADERCOOK_TRANSFER_FIELDS(codec, options, manifests, config, debugInfo, target, includeDirs, defines);
}

namespace {

// The directories depend on the checkout's location. Their effect on a module is covered by the token hash.
Options stripDirectories(Options options) {
    options.includeDirs.clear();
    options.baseDir.clear();
    return options;
}

}  // namespace

Hash128 computeToolKey() { return Encoder().hash(platform::getFileStatus(platform::getExecutablePath())); }

Hash128 computeToolContentKey() {
    std::string program;
    const std::string path = platform::getExecutablePath();
    throwOnError(platform::readFile(path, program), path, "read");
    return hashBytes(program);
}

Hash128 computeRequestKey(const Request& request) {
    return Encoder().hash(request.buildOptions, request.name, request.validate, request.shard, request.shardCount);
}

ShaderKeys computeShaderKeys(const manifests::Shader& shader, const Request& request, Encoder& scratch) {
    // Binds every field, so that a new one is a compile error here. The unhashed ones do not affect compilation.
    const auto& [name, origin, sources, settings, defines, options, excludeRules, includeRules, mutableDescriptors] =
        shader;
    const Hash128 compileKey = scratch.hash(stripDirectories(settings), request.shouldValidate(), request.shard != 0);
    return {compileKey, scratch.hash(compileKey, settings.baseDir, settings.includeDirs, sources, defines, options)};
}

Hash128 computeShardKey(const manifests::Manifest& manifest) {
    Encoder encoder;
    encoder(computeToolContentKey());
    for (const manifests::Shader& shader : manifest.shaders) {
        encoder(stripDirectories(shader.compileOptions), shader.defines);
        for (const std::string& source : shader.sources) {
            // The path of a file outside the base directory may differ between machines.
            const std::string path = getRecordedPath(source, shader.compileOptions.baseDir);
            encoder(path.starts_with("../") || isAbsolutePath(path) ? getFileName(path) : path);
        }
    }
    return hashBytes(encoder.bytes);
}

}  // namespace batch

}  // namespace shadercook
