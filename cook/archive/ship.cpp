#include "cook/archive/ship.h"

#include <zstd.h>

#include <algorithm>
#include <optional>

#include "cook/archive/archive_file.h"
#include "cook/archive/dictionary.h"
#include "cook/archive/encoders.h"
#include "cook/archive/strip_debug_info.h"
#include "cook/archive/writer.h"
#include "support/text.h"

namespace shadercook::packing {

namespace {

// Creating a ZSTD_CDict takes longer than compressing most modules, so all threads share one.
using PreparedDictionary = std::unique_ptr<ZSTD_CDict, size_t (*)(ZSTD_CDict*)>;

PreparedDictionary prepareDictionary(std::string_view dictionary) {
    PreparedDictionary prepared(nullptr, ZSTD_freeCDict);
    if (dictionary.empty()) return prepared;
    prepared.reset(ZSTD_createCDict(dictionary.data(), dictionary.size(), kCompressionLevel));
    if (prepared == nullptr) throw std::bad_alloc();
    return prepared;
}

class Compressor {
public:
    explicit Compressor(const ZSTD_CDict* dictionary) {
        if (context_ == nullptr) throw std::bad_alloc();
        throwIfError(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, kCompressionLevel));
        throwIfError(ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_dictIDFlag, 0));
        throwIfError(ZSTD_CCtx_refCDict(context_.get(), dictionary));
    }

    // Returns one zstd frame without its magic number, valid until the next call. Each part is flushed as a separate
    // block, with its own entropy tables.
    std::string_view compress(std::initializer_list<std::string_view> parts) {
        size_t size = 0;
        size_t maxFrameSize = 0;
        for (const std::string_view part : parts) {
            size += part.size();
            maxFrameSize += ZSTD_compressBound(part.size());
        }
        frame_.resize(maxFrameSize);
        ZSTD_outBuffer out{frame_.data(), frame_.size(), 0};
        throwIfError(ZSTD_CCtx_setPledgedSrcSize(context_.get(), size));
        for (const std::string_view& part : parts) {
            ZSTD_inBuffer in{part.data(), part.size(), 0};
            throwIfError(
                ZSTD_compressStream2(context_.get(), &out, &in, &part + 1 == parts.end() ? ZSTD_e_end : ZSTD_e_flush));
        }
        return std::string_view(frame_).substr(0, out.pos).substr(sizeof(uint32_t));
    }

private:
    static void throwIfError(size_t result) {
        if (ZSTD_isError(result) != 0)
            throw ArchiveError(formatText("zstd compression failed: {}", ZSTD_getErrorName(result)));
    }

    std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::string frame_;
};

// Calls `visit` for each module index, in parallel.
void forEachModule(const Archive& archive, platform::ParallelExecutor& executor,
                   FunctionRef<void(uint32_t, unsigned thread)> visit) {
    const Span<format::StoredModule> modules = archive.index().modules;
    const auto getModuleSize = [&](uint32_t module) { return modules[module].size; };
    forEachBatch(executor, modules.size(), getModuleSize, [&](format::Range batch, unsigned thread) {
        for (uint32_t i = 0; i < batch.count; ++i) visit(batch.first + i, thread);
    });
}

std::vector<std::string> encodeModules(const Archive& archive, platform::ParallelExecutor& executor) {
    std::vector<std::string> encoded(archive.index().modules.size());
    std::vector<format::IdModel> ids(executor.getThreadCount());
    forEachModule(archive, executor, [&](uint32_t module, unsigned thread) {
        const Module loaded = archive.loadStored(module);
        if (!loaded) throw ArchiveError(loaded.error());
        if (!encodeModule({loaded.data(), loaded.size()}, ids[thread], encoded[module])) {
            throw ArchiveError(
                formatText("module {} is not SPIR-V: its header or an instruction length is invalid", module));
        }
    });
    return encoded;
}

// Decodes every module again and compares it with the original, because a released archive cannot be repaired.
void verifyRoundTrip(const Archive& original, std::string_view shippedBytes, platform::ParallelExecutor& executor) {
    const Archive shipped = Archive::fromMemory(shippedBytes.data(), shippedBytes.size());
    if (!shipped) throw ArchiveError(formatText("cannot open the shipped archive: {}", shipped.error()));
    forEachModule(original, executor, [&](uint32_t module, unsigned /*thread*/) {
        if (!std::ranges::equal(original.loadStored(module), shipped.loadStored(module))) {
            throw ArchiveError(formatText("module {} differs after compression and decompression", module));
        }
    });
}

}  // namespace

std::string ship(const Archive& archive, platform::ParallelExecutor& executor) {
    std::vector<std::string> modules = encodeModules(archive, executor);
    const std::string dictionary = makeDictionary(modules);
    const PreparedDictionary prepared = prepareDictionary(dictionary);
    std::vector<std::optional<Compressor>> compressors(executor.getThreadCount());
    forEachModule(archive, executor, [&](uint32_t module, unsigned thread) {
        if (!compressors[thread]) compressors[thread].emplace(prepared.get());
        modules[module] = compressors[thread]->compress({modules[module]});
    });

    FileWriter file(format::Kind::Shipped);
    std::vector<format::StoredModule> stored;
    for (const std::string& compressed : modules) stored.push_back(file.addModule(compressed));
    const EncodedIndex index = encodeIndex(replaceModuleTable(archive.index(), stored, dictionary));
    const std::string_view text = std::string_view(index.text).substr(0, index.text.size() - dictionary.size());
    std::string bytes = file.finish(Compressor(nullptr).compress({index.numbers, text, dictionary}));
    verifyRoundTrip(archive, bytes, executor);
    return bytes;
}

}  // namespace shadercook::packing
