// Validates transform feedback offsets and strides, and sets each captured output's xfb_stride to its buffer's.
#include <algorithm>
#include <tuple>

#include "link/passes.h"
#include "tree/execution_modes.h"
#include "types/layout.h"

namespace shadercook::linking {

namespace {

struct Capture {
    uint32_t begin, end, alignment, order;
    Name name;
    SourceLoc loc;
};

List<Capture> collectCaptures(Context& context, const Program& program, uint32_t buffer) {
    List<Capture> captures;
    const auto add = [&](Type type, uint32_t offset, Name name, SourceLoc loc) {
        if (offset == kUnset) return;
        const Extent extent = getExtent(context.types, type, LayoutRule::Scalar);
        const auto order = static_cast<uint32_t>(captures.size());
        captures.push(context.arena, {offset, offset + extent.size, extent.alignment, order, name, loc});
    };
    for (const Variable* output : program.globals) {
        if (output->qualifiers.xfbBuffer != buffer) continue;
        add(output->type, output->qualifiers.offset, output->name, output->loc);
        if (const StructInfo* block = context.types.getBlockInfo(output->type)) {
            for (const Member& member : block->members)
                add(member.type, member.qualifiers.offset, member.name, member.loc);
        }
    }
    std::ranges::sort(captures, {}, [](const Capture& capture) { return std::tie(capture.begin, capture.order); });
    return captures;
}

uint32_t computeStride(Context& context, const Program& program, uint32_t buffer) {
    uint32_t end = 0;
    uint32_t alignment = 1;
    for (const Capture& capture : collectCaptures(context, program, buffer)) {
        if (capture.begin < end) {
            context.diags.error(capture.loc, "'{}' at xfb_offset {} overlaps another output in xfb_buffer {}",
                                context.names[capture.name], capture.begin, buffer);
        }
        end = std::max(end, capture.end);
        alignment = std::max(alignment, capture.alignment);
    }

    const FeedbackStride* explicitStride = nullptr;
    for (const FeedbackStride& stride : program.entryPoints[0].layout.feedbackStrides) {
        if (stride.buffer != buffer) continue;
        if (explicitStride != nullptr && explicitStride->bytes != stride.bytes) {
            context.diags
                .error(stride.range, "conflicting xfb_stride for xfb_buffer {}: {} here, previously {}", buffer,
                       stride.bytes, explicitStride->bytes)
                .note(explicitStride->range, "the previous stride is declared here");
        } else if (stride.bytes < end || stride.bytes % alignment != 0) {
            context.diags.error(stride.range,
                                "the stride of xfb_buffer {} must be at least {} and a multiple of {}, got {}", buffer,
                                end, alignment, stride.bytes);
        }
        if (explicitStride == nullptr) explicitStride = &stride;
    }
    return explicitStride != nullptr ? explicitStride->bytes : roundUp(end, alignment);
}

}  // namespace

void completeTransformFeedback(Context& context, Program& program) {
    constexpr uint32_t kBuffers = 4;
    if (findMode(program.entryPoints[0].layout, spv::ExecutionModeXfb) == nullptr) return;
    for (uint32_t buffer = 0; buffer < kBuffers; ++buffer) {
        const uint32_t stride = computeStride(context, program, buffer);
        for (Variable* output : program.globals) {
            if (output->qualifiers.xfbBuffer == buffer) output->qualifiers.xfbStride = stride;
        }
    }
}

}  // namespace shadercook::linking
