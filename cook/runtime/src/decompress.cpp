#include "decompress.h"

#include <zstd.h>

#include <cstring>
#include <new>
#include <utility>

#include "index_coding.h"
#include "module_coding.h"

namespace shadercook::format {

namespace {

constexpr const char* kMalformed = "the archive's compressed data is malformed";
constexpr const char* kNoMemory = "there is not enough memory to decompress the archive";

// Far above any real module or index, so that a malformed frame cannot cause a huge allocation.
constexpr uint64_t kMaxFrameContentSize = uint64_t{1} << 28;

// Reading past the end returns zeros, and makes isAtEnd() false.
class ByteReader {
public:
    explicit ByteReader(Span<uint8_t> bytes) : next_(bytes.begin()), end_(bytes.end()) {}

    bool isAtEnd() const { return next_ == end_ && !hasOverrun_; }

    uint32_t readByte() {
        if (next_ != end_) return *next_++;
        hasOverrun_ = true;
        return 0;
    }

    uint32_t readVarint() {
        uint32_t value = 0;
        for (uint32_t shift = 0; shift < 32; shift += 7) {
            const uint32_t part = readByte();
            value |= (part & 0x7F) << shift;
            if (part < 0x80) break;
        }
        return value;
    }

    // Returns fewer than `count` bytes if the input ends.
    Span<uint8_t> readBytes(uint64_t count) {
        const auto size = static_cast<size_t>(std::min(count, static_cast<uint64_t>(end_ - next_)));
        hasOverrun_ = hasOverrun_ || size != count;
        return {std::exchange(next_, next_ + size), size};
    }

private:
    const uint8_t* next_;
    const uint8_t* end_;
    bool hasOverrun_ = false;
};

class ModuleDecoder {
public:
    ModuleDecoder(ByteReader bytes, IdModel& ids)
        : code_(bytes), idNumbers_(code_.readBytes(code_.readVarint())), ids_(ids) {}

    bool isAtEnd() const { return code_.isAtEnd(); }

    void instruction(uint32_t& first) {
        const uint32_t code = code_.readByte();
        hasExpectedType_ = code % 2 == 0;
        if (code / 2 < std::size(kCommon)) {
            first = uint32_t{kCommon[code / 2].wordCount} << 16 | kCommon[code / 2].opcode;
        } else {
            const uint32_t opcode = code_.readVarint();
            first = code_.readVarint() << 16 | opcode;
        }
    }

    void type(uint32_t& type, uint32_t expected) { type = hasExpectedType_ ? expected : nextId(); }
    void id(uint32_t& id) { id = nextId(); }
    void result(uint32_t& id) { id = ids_.predictResultId() + decodeZigzag(idNumbers_.readVarint()); }
    void literal(uint32_t& value) { value = code_.readVarint(); }

    void word(uint32_t& value) {
        value = 0;
        for (uint32_t shift = 0; shift < 32; shift += 8) value |= code_.readByte() << shift;
    }

private:
    uint32_t nextId() {
        const uint32_t code = code_.readByte();
        if (code < kNearDistanceCount) return ids_.getIdAtDistance(code);
        if (code < kFirstOtherSlot) return ids_.getIdInSlot(code - kFirstTypeSlot);
        if (code < kFirstFarDistance)
            return ids_.getIdInSlot(kTypeSlots + ((code - kFirstOtherSlot) << 8 | code_.readByte()));
        if (code < kFirstNearForward)
            return ids_.getIdAtDistance(kNearDistanceCount + ((code - kFirstFarDistance) << 8 | code_.readByte()));
        if (code < kFirstUnusedGlobal) return ids_.lastResult + decodeZigzag(code - kFirstNearForward);
        if (code < kFarForward) return ids_.findUnusedGlobal(code - kFirstUnusedGlobal);
        if (code == kFarForward) return ids_.lastResult + decodeZigzag(code_.readVarint());
        return ids_.lastOutOfLineId += decodeZigzag(idNumbers_.readVarint());
    }

    ByteReader code_;
    ByteReader idNumbers_;  // Trailing zeros are not stored.
    IdModel& ids_;
    bool hasExpectedType_ = false;
};

class IndexDecoder {
public:
    IndexDecoder(ByteReader bytes, DecodedWords& index)
        : text_(bytes),
          numbers_(text_.readBytes(text_.readVarint())),
          next_(index.words.get()),
          remainingWordCount_(index.count) {}

    bool isAtEnd() const { return remainingWordCount_ == 0 && numbers_.isAtEnd() && text_.isAtEnd(); }

    const uint32_t* numbers(uint64_t records, size_t width, uint32_t deltaFields) {
        uint32_t* const words = take(records * width);
        for (size_t i = 0; words != nullptr && i < records * width; i += width) {
            for (size_t field = 0; field < width; ++field) {
                uint32_t& word = words[i + field] = numbers_.readVarint();
                if ((deltaFields >> field & 1) != 0)
                    word = decodeZigzag(word) + (i == 0 ? 0 : words[i + field - width]);
            }
        }
        return words;
    }

    const uint32_t* text(uint64_t wordCount) {
        const Span<uint8_t> bytes = text_.readBytes(wordCount * sizeof(uint32_t));
        uint32_t* const words = take(wordCount);
        if (words != nullptr) std::memcpy(words, bytes.data(), bytes.size());
        return words;
    }

    void finishInterface(const reflection::Interface& declared) { stringOrdinals_.decode(declared); }

private:
    uint32_t* take(uint64_t count) {
        if (count > remainingWordCount_) return nullptr;
        remainingWordCount_ -= static_cast<size_t>(count);
        return std::exchange(next_, next_ + count);
    }

    ByteReader text_, numbers_;
    uint32_t* next_;
    size_t remainingWordCount_;
    StringOrdinals stringOrdinals_;
};

// Reused by each thread, because creating one takes longer than decoding a small module.
class DecoderContext {
public:
    // `decompressed` is valid until the next call.
    const char* decompress(Span<uint8_t> stored, const Dictionary& dictionary, Span<uint8_t>& decompressed) {
        frame_.assign({0x28, 0xB5, 0x2F, 0xFD});
        frame_.insert(frame_.end(), stored.begin(), stored.end());
        const uint64_t contentSize = ZSTD_getFrameContentSize(frame_.data(), frame_.size());
        if (contentSize == 0 || contentSize > kMaxFrameContentSize) return kMalformed;
        const auto size = static_cast<size_t>(contentSize);
        if (capacity_ < size) {
            buffer_.reset(new (std::nothrow) uint8_t[size]);
            capacity_ = buffer_ == nullptr ? 0 : size;
        }
        if (buffer_ == nullptr || zstd_ == nullptr) return kNoMemory;
        decompressed = {buffer_.get(), size};
        const size_t result = ZSTD_decompress_usingDDict(zstd_.get(), buffer_.get(), size, frame_.data(), frame_.size(),
                                                         static_cast<const ZSTD_DDict*>(dictionary.get()));
        return result == size ? nullptr : kMalformed;
    }

    IdModel ids;

private:
    std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> zstd_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    std::vector<uint8_t> frame_;
    std::unique_ptr<uint8_t[]> buffer_;
    size_t capacity_ = 0;
};

// Rejects an implausible `count`: every word except a result type and a result id is encoded in at least one byte.
const char* allocate(DecodedWords& decoded, size_t count, Span<uint8_t> from) {
    if (count > 3 * from.size()) return kMalformed;
    decoded.words.reset(new (std::nothrow) uint32_t[count]);
    decoded.count = count;
    return decoded.words == nullptr ? kNoMemory : nullptr;
}

}  // namespace

const char* readDictionary(Span<uint32_t> words, Dictionary& dictionary) {
    dictionary.reset(ZSTD_createDDict(words.data(), words.size() * sizeof(uint32_t)), ZSTD_freeDDict);
    return dictionary == nullptr ? kMalformed : nullptr;
}

const char* decompressIndex(Span<uint8_t> stored, DecodedWords& index) {
    DecoderContext context;
    Span<uint8_t> decompressed;
    if (const char* errorMessage = context.decompress(stored, {}, decompressed)) return errorMessage;
    ByteReader bytes(decompressed);
    if (const char* errorMessage = allocate(index, bytes.readVarint(), decompressed)) return errorMessage;
    IndexDecoder decoder(bytes, index);
    return IndexTraversal(decoder).run() && decoder.isAtEnd() ? nullptr : kMalformed;
}

const char* decompressModule(Span<uint8_t> stored, const Dictionary& dictionary, DecodedWords& spirv) {
    thread_local DecoderContext threadContext;
    DecoderContext& context = threadContext;
    Span<uint8_t> decompressed;
    if (const char* errorMessage = context.decompress(stored, dictionary, decompressed)) return errorMessage;

    ByteReader bytes(decompressed);
    uint32_t header[kHeaderWords];
    for (uint32_t& word : header) word = bytes.readVarint();
    const uint32_t wordCount = bytes.readVarint();
    if (const char* errorMessage = wordCount < kHeaderWords ? kMalformed : allocate(spirv, wordCount, decompressed))
        return errorMessage;
    uint32_t* const instructions = std::copy(header, header + kHeaderWords, spirv.words.get());
    context.ids.reset(header[kBoundWord], wordCount);
    ModuleDecoder decoder(bytes, context.ids);
    const bool isComplete = codeInstructions(decoder, context.ids, instructions, spirv.words.get() + wordCount);
    return isComplete && decoder.isAtEnd() ? nullptr : kMalformed;
}

}  // namespace shadercook::format
