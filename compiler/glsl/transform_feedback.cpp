#include "glsl/transform_feedback.h"

#include "glsl/stage_layout.h"
#include "types/layout.h"

namespace shadercook::glsl {

namespace {

void recordFeedbackQualifiers(Parser& p, const Qualifiers& qualifiers, uint32_t buffer, SourceRange range) {
    if (!hasFeedbackQualifier(qualifiers)) return;
    addMode(p, {spv::ExecutionModeXfb, kUnset, range});
    if (qualifiers.xfbStride != kUnset)
        p.state.layout.feedbackStrides.push(p.arena, {buffer, qualifiers.xfbStride, range});
}

// Returns the end offset of the captured value.
uint32_t checkCapturedOffset(Parser& p, Type type, uint32_t offset, SourceLoc loc) {
    const Extent extent = getExtent(p.types, type, LayoutRule::Scalar);
    if (p.types.isUnsized(type)) {
        p.diags.error(loc, "transform feedback cannot capture the unsized array type '{}'", p.getTypeName(type));
    } else if (offset % extent.alignment != 0) {
        p.diags.error(loc, "xfb_offset {} must be a multiple of {} for '{}'", offset, extent.alignment,
                      p.getTypeName(type));
    }
    return offset + extent.size;
}

// Returns whether any member is captured.
bool assignMemberOffsets(Parser& p, Qualifiers& block, std::span<Member> members) {
    const bool capturesAll = block.offset != kUnset;
    uint32_t next = std::exchange(block.offset, kUnset);
    bool capturesAny = false;
    for (Member& member : members) {
        Qualifiers& memberQualifiers = member.qualifiers;
        if (memberQualifiers.xfbBuffer != kUnset && memberQualifiers.xfbBuffer != block.xfbBuffer) {
            p.diags.error(member.loc, "xfb_buffer {1} of member '{0}' differs from its block's xfb_buffer {2}",
                          p.getSpelling(member.name), memberQualifiers.xfbBuffer, block.xfbBuffer);
        }
        if (memberQualifiers.stream != kUnset &&
            memberQualifiers.stream != (block.stream == kUnset ? 0 : block.stream)) {
            p.diags.error(member.loc, "stream {} of member '{}' differs from its block's stream",
                          memberQualifiers.stream, p.getSpelling(member.name));
        }
        recordFeedbackQualifiers(p, memberQualifiers, block.xfbBuffer, member.loc);
        memberQualifiers.xfbBuffer = memberQualifiers.xfbStride = memberQualifiers.stream = kUnset;
        if (capturesAll && memberQualifiers.offset == kUnset) {
            memberQualifiers.offset = roundUp(next, getExtent(p.types, member.type, LayoutRule::Scalar).alignment);
        }
        if (memberQualifiers.offset == kUnset) continue;
        next = checkCapturedOffset(p, member.type, memberQualifiers.offset, member.loc);
        capturesAny = true;
    }
    return capturesAny;
}

}  // namespace

bool hasFeedbackQualifier(const Qualifiers& qualifiers) {
    return qualifiers.offset != kUnset || qualifiers.xfbBuffer != kUnset || qualifiers.xfbStride != kUnset;
}

void setOutputDefaults(Parser& p, const DeclaredQualifiers& qualifiers) {
    if (qualifiers.values.stream != kUnset) p.state.defaultStream = qualifiers.values.stream;
    if (qualifiers.values.xfbBuffer != kUnset) p.state.defaultFeedbackBuffer = qualifiers.values.xfbBuffer;
    recordFeedbackQualifiers(p, qualifiers.values, p.state.defaultFeedbackBuffer, qualifiers.range);
}

void assignOutputLayout(Parser& p, Variable& output) {
    if (!p.inStage(kVertexProcessingStages)) return;
    Qualifiers& qualifiers = output.qualifiers;
    if (qualifiers.stream == kUnset) qualifiers.stream = p.state.defaultStream;
    if (qualifiers.stream == 0) qualifiers.stream = kUnset;

    const uint32_t buffer = qualifiers.xfbBuffer != kUnset ? qualifiers.xfbBuffer : p.state.defaultFeedbackBuffer;
    recordFeedbackQualifiers(p, qualifiers, buffer, output.loc);
    qualifiers.xfbBuffer = buffer;
    qualifiers.xfbStride = kUnset;

    bool isCaptured = qualifiers.offset != kUnset;
    if (const StructInfo* block = p.types.getBlockInfo(output.type)) {
        isCaptured = assignMemberOffsets(p, qualifiers, block->members);
    } else if (isCaptured) {
        checkCapturedOffset(p, output.type, qualifiers.offset, output.loc);
    }
    if (!isCaptured) qualifiers.xfbBuffer = kUnset;
}

}  // namespace shadercook::glsl
