#include "cook/archive/dictionary.h"

#include <zdict.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <queue>
#include <vector>

#include "support/hash.h"

namespace shadercook::packing {

namespace {

// Opening an archive decompresses its dictionary, so it is limited to this size and to half of the modules' size.
constexpr size_t kMaxDictionarySize = size_t{2} << 20;
constexpr size_t kMaxSampleSize = size_t{32} << 20;

// Counts, for each 16-byte n-gram that is not yet in the dictionary, the modules that contain it.
class NgramCounts {
public:
    explicit NgramCounts(size_t byteCount)
        : ngrams_(std::bit_ceil(std::clamp<size_t>(2 * byteCount, 1, size_t{1} << 22))) {}

    void addModule(std::string_view bytes) {
        forEachNgram(bytes, [](uint32_t& count) { ++count; });
    }
    void markCovered(std::string_view bytes) {
        forEachNgram(bytes, [](uint32_t& count) { count = 0; });
    }

    // Returns how many n-grams of other modules `bytes` would cover, per 1,000 of its own bytes.
    uint64_t computeScore(std::string_view bytes) {
        uint64_t shared = 0;
        forEachNgram(bytes, [&](uint32_t count) { shared += std::max(count, 1U) - 1; });
        return 1000 * shared / bytes.size();
    }

private:
    struct Ngram {
        uint32_t count = 0;
        uint32_t lastEpoch = 0;
    };

    template <class Visit> void forEachNgram(std::string_view bytes, Visit visit) {
        ++epoch_;
        uint64_t halves[2];
        for (size_t offset = 0; offset + sizeof halves <= bytes.size(); ++offset) {
            std::memcpy(halves, bytes.data() + offset, sizeof halves);
            Ngram& ngram = ngrams_[mixHash(mixHash(0, halves[0]), halves[1]) & (ngrams_.size() - 1)];
            if (ngram.lastEpoch != epoch_) visit(ngram.count);
            ngram.lastEpoch = epoch_;
        }
    }

    std::vector<Ngram> ngrams_;
    uint32_t epoch_ = 0;
};

size_t getTotalSize(std::span<const std::string> modules) {
    size_t count = 0;
    for (const std::string& bytes : modules) count += bytes.size();
    return count;
}

// Lazy greedy selection: a score only decreases as the dictionary grows, so only the best candidate is rescored.
std::string selectContent(std::span<const std::string_view> sample, size_t sampleBytes, size_t maxSize) {
    constexpr uint64_t kMinScore = 1;
    NgramCounts counts(sampleBytes);
    for (const std::string_view bytes : sample) counts.addModule(bytes);
    std::priority_queue<std::pair<uint64_t, size_t>> candidates;
    for (size_t i = 0; i < sample.size(); ++i) candidates.emplace(counts.computeScore(sample[i]), i);

    std::string content;
    while (!candidates.empty()) {
        const size_t best = candidates.top().second;
        candidates.pop();
        const uint64_t score = content.size() + sample[best].size() <= maxSize ? counts.computeScore(sample[best]) : 0;
        if (score < kMinScore) continue;
        if (!candidates.empty() && score < candidates.top().first / 10 * 9) {
            candidates.emplace(score, best);
        } else {
            // Matches near the end of a dictionary have the shortest offsets, so the best content goes last.
            content.insert(0, sample[best]);
            counts.markCovered(sample[best]);
        }
    }
    return content;
}

}  // namespace

std::string makeDictionary(std::span<const std::string> modules) {
    const size_t byteCount = getTotalSize(modules);
    // Sampling is by hash, because a fixed stride would select variants with equal values for the last options.
    const size_t samplingPeriod = byteCount / kMaxSampleSize + 1;
    std::vector<std::string_view> sample;
    std::string sampleBytes;
    std::vector<size_t> sizes;
    for (const std::string& bytes : modules) {
        if (hash64(bytes.data(), bytes.size()) % samplingPeriod != 0) continue;
        sample.emplace_back(bytes);
        sampleBytes += bytes;
        sizes.push_back(bytes.size());
    }
    std::string content = selectContent(sample, sampleBytes.size(), std::min(byteCount / 2, kMaxDictionarySize));
    if (content.empty()) return {};

    // Finalizing adds entropy tables, which small modules then need not store. It is slow at the full compression
    // level, so a large sample uses a lower one.
    constexpr size_t kEntropyTableSize = 4096;
    ZDICT_params_t settings{};
    settings.compressionLevel = sampleBytes.size() < kMaxDictionarySize ? kCompressionLevel : 3;
    std::string dictionary(content.size() + kEntropyTableSize, '\0');
    const size_t size =
        ZDICT_finalizeDictionary(dictionary.data(), dictionary.size(), content.data(), content.size(),
                                 sampleBytes.data(), sizes.data(), static_cast<unsigned>(sizes.size()), settings);
    dictionary.resize(ZDICT_isError(size) != 0 ? 0 : (size + 3) / 4 * 4);
    return dictionary;
}

}  // namespace shadercook::packing
