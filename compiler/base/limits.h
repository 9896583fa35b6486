// Implementation limits, which bound the time, memory and stack that any input can use. See docs/diagnostics.md.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/source_location.h"

namespace shadercook {

namespace limits {
inline constexpr uint32_t kMaxNestingDepth = 256;        // Brackets, statements, types and macro arguments
inline constexpr uint32_t kMaxExpressionDepth = 1024;    // Tree depth; operator chains are split to fit.
inline constexpr uint32_t kMaxTypeDepth = 255;           // SPIR-V's limit on struct nesting
inline constexpr uint32_t kMaxNestedMembers = 1U << 18;  // At all depths; the validator visits each.
inline constexpr uint32_t kMaxIncludeDepth = 200;
inline constexpr uint32_t kMaxTokens = 1U << 24;             // Per stage, after macro expansion
inline constexpr uint32_t kMaxPreprocessorSteps = 1U << 25;  // Tokens that are included, substituted or rescanned
inline constexpr uint32_t kMaxTemplateDepth = 128;
inline constexpr uint32_t kMaxTemplateInstantiations = 1U << 17;
inline constexpr uint32_t kMaxTemplateTokens = 1U << 24;  // Parsed again by substitution and instantiation
inline constexpr uint32_t kMaxArrayLength = 1U << 30;
inline constexpr uint32_t kMaxFlattenedScalars = 1U << 20;  // Per value built or compared element by element
inline constexpr size_t kMaxArenaBytes = size_t{1} << 30;
}  // namespace limits

// Thrown to stop the job with the error "limit exceeded: more than `limit` `quantity`".
struct LimitExceeded {
    const char* quantity;
    size_t limit;
    SourceRange range{};
};

inline void checkFlattenedScalars(uint64_t count, SourceRange range) {
    if (count > limits::kMaxFlattenedScalars)
        throw LimitExceeded{"scalars in one value", limits::kMaxFlattenedScalars, range};
}

// Increments a recursion depth for its lifetime, and throws LimitExceeded at `limit`.
class DepthGuard {
public:
    DepthGuard(uint32_t& depth, SourceRange range, const char* quantity = "levels of nesting",
               uint32_t limit = limits::kMaxNestingDepth)
        : depth_(depth) {
        if (depth >= limit) throw LimitExceeded{quantity, limit, range};
        ++depth_;
    }
    DepthGuard(const DepthGuard&) = delete;
    DepthGuard& operator=(const DepthGuard&) = delete;
    ~DepthGuard() { --depth_; }

private:
    uint32_t& depth_;
};

}  // namespace shadercook
