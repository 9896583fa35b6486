#include "cook/batch/state_file.h"

#include <algorithm>

#include "cook/batch/codec.h"
#include "cook/batch/request.h"
#include "cook/platform/atomic_write.h"

namespace shadercook::batch {

void transfer(auto& codec, Snapshot& snapshot) {
    codec(snapshot.toolKey, snapshot.requestKey, snapshot.succeeded, snapshot.outputStatusKey, snapshot.headerKey,
          snapshot.totals, snapshot.warnings);
}

void transfer(auto& codec, InputSet& set) { codec(set.inputs); }

void transfer(auto& codec, SharedText& text) { codec(text.key, text.bytes); }

void transfer(auto& codec, ShaderState::Option& option) { codec(option.name, option.valueCount); }

void transfer(auto& codec, ShaderState& shader) { codec(shader.name, shader.key, shader.options, shader.variants); }

template <class Entry> void transfer(Encoder& encoder, ConcurrentTable<Entry>& table) {
    encoder(table.size());
    table.forEachChunk([&](std::span<const Entry> entries) { encoder.putEach(entries); });
}

template <class Entry> void transfer(Decoder& decoder, ConcurrentTable<Entry>& table) {
    for (uint32_t count = decoder.takeCount(); count != 0 && !decoder.hasFailed(); --count)
        decoder(table[table.add({})]);
}

void transfer(auto& codec, BuildState& buildState) {
    codec(buildState.inputSets, buildState.modules, buildState.reflections, buildState.texts, buildState.compileResults,
          buildState.variantResults, buildState.shaders);
}

namespace {

template <class Entry, class Predicate> bool allOf(const ConcurrentTable<Entry>& table, Predicate predicate) {
    for (uint32_t id = 0; id < table.size(); ++id) {
        if (!predicate(table[id])) return false;
    }
    return true;
}

bool isConsistent(const BuildState& buildState) {
    const auto isText = [&](uint32_t id) { return id == kNone || id < buildState.texts.size(); };
    const auto isValidInputSet = [&](const InputSet& set) {
        return std::ranges::all_of(set.inputs, [&](uint32_t id) { return id < buildState.inputs.size(); });
    };
    const auto isWordAligned = [](const BlobRef& blob) { return blob.size != 0 && (blob.offset | blob.size) % 4 == 0; };
    const auto isValidReflection = [&](const StoredReflection& reflection) { return isWordAligned(reflection.blob); };
    const auto isValidModule = [&](const StoredModule& module) {
        const bool needsMessage = module.validity > Validity::Valid;
        return isText(module.validatorMessage) && isWordAligned(module.blob) &&
               (!needsMessage || module.validatorMessage != kNone);
    };
    const auto isValidCompileResult = [&](const CompileResult& compileResult) {
        if (compileResult.state == CompileResult::State::Failed) {
            return isText(compileResult.diagnostics) && compileResult.module == kNone &&
                   compileResult.reflection == kNone;
        }
        return isText(compileResult.diagnostics) && compileResult.module < buildState.modules.size() &&
               compileResult.reflection < buildState.reflections.size();
    };
    const auto isValidVariantResult = [&](const VariantResult& variantResult) {
        return variantResult.compileResult < buildState.compileResults.size() &&
               variantResult.inputs < buildState.inputSets.size();
    };
    const auto isValidShader = [&](const ShaderState& shader) {
        double gridSize = 1;
        for (const ShaderState::Option& option : shader.options) gridSize *= option.valueCount;
        return gridSize == static_cast<double>(shader.variants.size()) &&
               std::ranges::all_of(shader.variants, [&](uint32_t variant) {
                   return !ShaderState::hasResult(variant) || variant < buildState.variantResults.size();
               });
    };
    return allOf(buildState.inputSets, isValidInputSet) && allOf(buildState.modules, isValidModule) &&
           allOf(buildState.reflections, isValidReflection) && allOf(buildState.compileResults, isValidCompileResult) &&
           allOf(buildState.variantResults, isValidVariantResult) &&
           std::ranges::all_of(buildState.shaders, isValidShader);
}

template <class... Values> std::string encodeWithChecksum(size_t expectedBytes, const Values&... values) {
    Encoder encoder;
    encoder.bytes.reserve(expectedBytes);
    const size_t start = beginChecksum(encoder);
    encoder(values...);
    endChecksum(encoder, start);
    return std::move(encoder.bytes);
}

}  // namespace

bool decodeSnapshot(std::string_view bytes, Snapshot& snapshot, BuildState& buildState) {
    Decoder decoder = verifyChecksum(bytes);
    decoder(snapshot, buildState.inputs);
    return decoder.isComplete();
}

bool decodeResults(std::string_view bytes, BuildState& buildState) {
    Decoder decoder = verifyChecksum(bytes);
    decoder(buildState);
    return decoder.isComplete() && isConsistent(buildState);
}

std::string encodeSnapshot(const Snapshot& snapshot, const BuildState& buildState) {
    return encodeWithChecksum(0, snapshot, buildState.inputs);
}

std::string encodeResults(const BuildState& buildState) {
    constexpr size_t kMaxBytesPerResult = 2 * (sizeof(VariantResult) + sizeof(CompileResult) + sizeof(StoredModule));
    return encodeWithChecksum(buildState.variantResults.size() * kMaxBytesPerResult, buildState);
}

StateFile::StateFile(std::string path) : path_(std::move(path)) {
    if (file_.open(path_, platform::File::Mode::Read)) return;
    if (file_.readAt(0, &snapshotSize_, sizeof snapshotSize_)) fileSize_ = file_.size();
}

std::string StateFile::readResultBytes() const {
    const uint64_t offset = sizeof snapshotSize_ + snapshotSize_;
    return read(offset, fileSize_ - offset);
}

std::string StateFile::read(uint64_t offset, uint64_t size) const {
    if (offset > fileSize_ || size > fileSize_ - offset) return {};
    std::string bytes(size, '\0');
    if (!file_.readAt(offset, bytes.data(), bytes.size())) bytes.clear();
    return bytes;
}

void StateFile::save(std::string_view snapshot, std::string_view results, platform::ParallelExecutor& executor) {
    file_.close();
    const uint64_t snapshotSize = snapshot.size();
    platform::FileParts parts(asBytes(std::span(&snapshotSize, 1)));
    parts.add(snapshot);
    parts.add(results);
    platform::StagedFile file(path_, platform::IfUnchanged::Rewrite);
    throwOnError(file.write(parts, executor), path_);
    throwOnError(file.commit(), path_);
}

}  // namespace shadercook::batch
