// Binary serialization of records, for the state file, the cache and hashing. The encoding is not stable across builds
// of the tool.
//
// One function serves both directions: `void transfer(auto& codec, Record& record)`.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "cook/platform/files.h"
#include "shadercook/compiler.h"
#include "support/hash.h"

// Transfers the fields of `record`, named in declaration order. The structured binding does not compile unless every
// field is named, so a new field cannot be left out of a cache key or of the state file.
#define SHADERCOOK_TRANSFER_FIELDS(codec, record, ...) \
    auto& [__VA_ARGS__] = record;                      \
    codec(__VA_ARGS__)

namespace shadercook {

void transfer(auto& codec, SourceLocation& sourceLocation) {
    SHADERCOOK_TRANSFER_FIELDS(codec, sourceLocation, file, line, column, length, lineText, bytesLeftOut);
}

void transfer(auto& codec, Diagnostic& diagnostic) {
    SHADERCOOK_TRANSFER_FIELDS(codec, diagnostic, severity, message, sourceLocation, warningName, includedFrom, notes);
    codec.require(diagnostic.severity <= Severity::Error);
}

}  // namespace shadercook

namespace shadercook::platform {

void transfer(auto& codec, FileStatus& status) {
    SHADERCOOK_TRANSFER_FIELDS(codec, status, kind, size, modifiedAt, changedAt, identity);
}

}  // namespace shadercook::platform

namespace shadercook::batch {

template <class T>
concept TriviallySerializable = std::has_unique_object_representations_v<T> && !std::is_same_v<T, std::string_view>;

inline Hash128 hashBytes(std::string_view bytes) { return hash128(bytes.data(), bytes.size()); }

class Encoder {
public:
    std::string bytes;

    template <class... Values> void operator()(const Values&... values) { (put(values), ...); }
    void require(bool /*condition*/) {}

    template <class T> void putEach(std::span<const T> items) {
        if constexpr (TriviallySerializable<T>) {
            putBytes(items.data(), items.size_bytes());
        } else {
            for (const T& item : items) put(item);
        }
    }

    // Returns the hash of the encoding of `values`, discarding earlier contents.
    template <class... Values> Hash128 hash(const Values&... values) {
        bytes.clear();
        (*this)(values...);
        return hashBytes(bytes);
    }

private:
    void putBytes(const void* data, size_t size) { bytes.append(static_cast<const char*>(data), size); }

    void put(std::string_view text) {
        put(static_cast<uint32_t>(text.size()));
        bytes += text;
    }
    void put(const std::string& text) { put(std::string_view(text)); }

    template <class T> void put(const std::optional<T>& value) { (*this)(value.has_value(), value.value_or(T())); }

    template <class T> void put(const std::vector<T>& items) {
        put(static_cast<uint32_t>(items.size()));
        putEach(std::span(items));
    }

    template <class T> void put(const T& value) {
        if constexpr (TriviallySerializable<T>) {
            putBytes(&value, sizeof value);
        } else {
            transfer(*this, const_cast<T&>(value));
        }
    }
};

// After a failure, further reads leave their values empty or unchanged.
class Decoder {
public:
    explicit Decoder(std::string_view bytes) : remaining_(bytes) {}

    template <class... Values> void operator()(Values&... values) { (take(values), ...); }
    void require(bool condition) {
        if (condition) return;
        failed_ = true;
        remaining_ = {};
    }

    bool hasFailed() const { return failed_; }
    bool isComplete() const { return !failed_ && remaining_.empty(); }

    // Reads an element count, and fails unless that many elements of `itemBytes` bytes can follow.
    uint32_t takeCount(size_t itemBytes = 1) {
        uint32_t count = 0;
        take(count);
        require(count <= remaining_.size() / itemBytes);
        return failed_ ? 0 : count;
    }

private:
    static constexpr unsigned kMaxNestingDepth = 8;

    void takeBytes(void* data, size_t size) {
        require(size <= remaining_.size());
        if (failed_ || size == 0) return;
        std::memcpy(data, remaining_.data(), size);
        remaining_.remove_prefix(size);
    }

    void take(bool& flag) {
        uint8_t byte = 0;
        take(byte);
        flag = byte != 0;
    }

    void take(std::string& text) {
        text.resize(takeCount());
        takeBytes(text.data(), text.size());
    }

    template <class T> void take(std::vector<T>& items) {
        items.clear();
        if constexpr (TriviallySerializable<T>) {
            items.resize(takeCount(sizeof(T)));
            takeBytes(items.data(), items.size() * sizeof(T));
        } else {
            require(++depth_ <= kMaxNestingDepth);
            for (uint32_t count = takeCount(); count != 0 && !failed_; --count) take(items.emplace_back());
            --depth_;
        }
    }

    template <class T> void take(T& value) {
        if constexpr (TriviallySerializable<T>) {
            takeBytes(&value, sizeof value);
        } else {
            transfer(*this, value);
        }
    }

    std::string_view remaining_;
    unsigned depth_ = 0;
    bool failed_ = false;
};

// A checksummed record starts with its checksum: call beginChecksum(), encode the record, then call endChecksum().
inline size_t beginChecksum(Encoder& encoder) {
    encoder(Hash128());
    return encoder.bytes.size();
}

inline void endChecksum(Encoder& encoder, size_t start) {
    const Hash128 checksum = hashBytes(std::string_view(encoder.bytes).substr(start));
    std::memcpy(&encoder.bytes[start - sizeof checksum], &checksum, sizeof checksum);
}

// Returns a decoder for the record, in the failed state if the checksum does not match.
inline Decoder verifyChecksum(std::string_view bytes) {
    Decoder decoder(bytes);
    Hash128 checksum;
    decoder(checksum);
    decoder.require(!decoder.hasFailed() && checksum == hashBytes(bytes.substr(sizeof checksum)));
    return decoder;
}

}  // namespace shadercook::batch
