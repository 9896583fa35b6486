// Fuzz targets for archives and state files: any bytes are rejected or safe to use. The checksums are recomputed first,
// because otherwise every mutant would fail them.
#include <algorithm>
#include <cstring>

#include "cook/archive/archive_file.h"
#include "cook/archive/merge.h"
#include "cook/batch/codec.h"
#include "cook/batch/state_file.h"
#include "fuzz/targets.h"
#include "shadercook/archive.h"

namespace shadercook::fuzz {

namespace {

void updateModuleChecksums(std::string& archive, size_t indexOffset, const format::Index& index) {
    size_t offset = sizeof(format::FileStart);
    for (const format::StoredModule& module : index.modules) {
        if (module.size > indexOffset - offset) return;
        const_cast<uint32_t&>(module.checksum) = format::computeModuleChecksum(&archive[offset], module.size);
        offset += module.size;
    }
}

std::string updateArchiveChecksums(std::string archive) {
    format::FileStart start;
    format::FileEnd end;
    if (archive.size() < sizeof start + sizeof end) return archive;
    const size_t indexEnd = archive.size() - sizeof end;
    std::memcpy(&start, archive.data(), sizeof start);
    std::memcpy(&end, &archive[indexEnd], sizeof end);
    if (end.indexOffset < sizeof start || end.indexOffset > indexEnd) return archive;

    const char* index = &archive[end.indexOffset];
    const size_t indexSize = indexEnd - end.indexOffset;
    if (start.kind != format::Kind::Shipped && end.indexOffset % sizeof(uint32_t) == 0) {
        const Span<uint32_t> words(reinterpret_cast<const uint32_t*>(index), indexSize / sizeof(uint32_t));
        if (format::Index::isValid(words, start.kind))
            updateModuleChecksums(archive, end.indexOffset, format::Index(words.data()));
    }
    end.checksum = format::computeIndexChecksum(start, end.indexOffset, index, indexSize);
    std::memcpy(&archive[indexEnd], &end, sizeof end);
    return archive;
}

using ExtractedFiles = std::vector<std::pair<std::string, std::string>>;

ExtractedFiles extractAll(const ArchiveFile& archive) {
    ExtractedFiles files;
    archive.extract([&](std::string_view path, std::string_view bytes) { files.emplace_back(path, bytes); });
    return files;
}

bool escapesDirectory(const std::string& path) {
    return path.starts_with('/') || ("/" + path + "/").find("/../") != std::string::npos ||
           path.find_first_of("\\:") != std::string::npos;
}

bool mergesToValidArchive(std::string_view shard) {
    MemoryBlobStore fragments;
    fragments.addBlob(shard);
    ShardMerger merger;
    try {
        merger.addShard("shard", shard);
        PackInput& input = merger.finish();
        input.blobs = &fragments;
        platform::ParallelExecutor serialExecutor;
        const PackResult packed = pack(input, serialExecutor);
        const std::string merged = packed.archive.concatenate();
        return !packed.succeeded || Archive::fromMemory(merged.data(), merged.size());
    } catch (const ArchiveError&) {
        return true;
    } catch (const CorruptBlobError&) {
        return true;
    }
}

std::string updateRecordChecksum(std::string_view record) {
    batch::Encoder encoder;
    const size_t start = batch::beginChecksum(encoder);
    encoder.bytes += record.substr(std::min(start, record.size()));
    batch::endChecksum(encoder, start);
    return std::move(encoder.bytes);
}

}  // namespace

std::string checkArchive(std::string_view bytes) {
    const std::string archiveBytes = updateArchiveChecksums(std::string(bytes));
    if (!mergesToValidArchive(archiveBytes)) return "the merged archive cannot be opened";
    try {
        const ArchiveFile archive(archiveBytes);
        archive.list();
        archive.listJson(true);
        archive.verify();
        const ExtractedFiles files = extractAll(archive);
        if (std::ranges::any_of(files, escapesDirectory, &ExtractedFiles::value_type::first))
            return "an extracted path escapes the output directory";
        archive.generateEmbeddingSource();  // Strips debug information.
        const std::string shipped = archive.ship(1, DebugInfoPolicy::Keep);
        return extractAll(ArchiveFile(shipped)) == files ? "" : "shipping changes a module";
    } catch (const ArchiveError&) {
        return "";
    }
}

std::string checkState(std::string_view bytes) {
    uint64_t snapshotSize = 0;
    if (bytes.size() < sizeof snapshotSize) return "";
    std::memcpy(&snapshotSize, bytes.data(), sizeof snapshotSize);
    bytes.remove_prefix(sizeof snapshotSize);
    const std::string_view snapshotBytes = bytes.substr(0, snapshotSize);

    batch::Snapshot snapshot;
    batch::BuildState state;
    if (!decodeSnapshot(updateRecordChecksum(snapshotBytes), snapshot, state)) return "";
    renderDiagnostics(snapshot.warnings, false);
    if (!decodeResults(updateRecordChecksum(bytes.substr(snapshotBytes.size())), state)) return "";

    const auto compacted = collectGarbage(state);
    batch::BuildState decoded;
    const bool roundTrips = decodeSnapshot(encodeSnapshot(snapshot, *compacted), snapshot, decoded) &&
                            decodeResults(encodeResults(*compacted), decoded);
    return roundTrips ? "" : "a decoded state does not survive encoding and decoding";
}

}  // namespace shadercook::fuzz
