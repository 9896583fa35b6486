// A file's contents as lazily generated chunks of known size, which can be written in parallel without holding the
// whole file in memory.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace shadercook::platform {

class FileParts {
public:
    // Large enough to amortize a system call, and small enough to fit in the L2 cache.
    static constexpr size_t kDefaultPartBytes = size_t{256} << 10;

    struct Part {
        uint64_t offset = 0;
        // Thread-safe and repeatable. The result may point into `buffer`.
        std::function<std::string_view(std::string& buffer)> generate;
    };

    FileParts() = default;
    explicit FileParts(std::string_view bytes) { add(bytes); }

    void add(size_t size, decltype(Part::generate) generate) {
        parts_.push_back({size_, std::move(generate)});
        size_ += size;
    }

    // `bytes` must outlive this object, unless `owner` keeps them alive.
    void add(std::string_view bytes, const std::shared_ptr<const void>& owner = {}) {
        for (size_t at = 0; at < bytes.size(); at += kDefaultPartBytes) {
            const std::string_view slice = bytes.substr(at, kDefaultPartBytes);
            add(slice.size(), [slice, owner](std::string& /*buffer*/) { return slice; });
        }
    }

    uint64_t size() const { return size_; }
    const std::vector<Part>& parts() const { return parts_; }

    std::string concatenate() const {
        std::string bytes;
        std::string buffer;
        for (const Part& part : parts_) bytes += part.generate(buffer);
        return bytes;
    }

private:
    std::vector<Part> parts_;
    uint64_t size_ = 0;
};

}  // namespace shadercook::platform
