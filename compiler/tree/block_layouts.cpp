#include "tree/block_layouts.h"

#include "types/layout.h"

namespace shadercook {

namespace {

// The features that the rule needs, whatever the storage class.
uint8_t getRuleFeatures(LayoutRule rule) {
    switch (rule) {
    case LayoutRule::RelaxedStd140:
    case LayoutRule::RelaxedStd430: return LayoutFeatures::RelaxedBlockLayout;
    case LayoutRule::Scalar:
    case LayoutRule::DxStructured: return LayoutFeatures::ScalarBlockLayout;
    case LayoutRule::DxConstant: return LayoutFeatures::ScalarBlockLayout | LayoutFeatures::Direct3dPacking;
    default: return 0;
    }
}

// Returns the features that the member's explicit offset needs. An offset that only scalar layout allows is an error.
uint8_t checkExplicitOffset(Context& context, const Member& member, LayoutRule rule) {
    constexpr uint32_t kBoundaryBytes = 16;
    const uint32_t offset = member.qualifiers.offset;
    const Extent extent = getExtent(context.types, member.type, rule, member.qualifiers.flags.has(Qualifier::RowMajor));
    if (offset % extent.alignment == 0) return 0;
    // glslang's HLSL accepts any packoffset, and leaves the check to the validator.
    const Options& options = *context.options;
    if (options.language == Language::Hlsl && options.hlsl.glslangConventions)
        return LayoutFeatures::RelaxedBlockLayout;
    if (!member.type.isVector()) {
        context.diags.error(member.loc, "offset {} of member '{}' is misaligned: expected a multiple of {}", offset,
                            context.names[member.name], extent.alignment);
    } else if (offset % kBoundaryBytes != 0 && offset % kBoundaryBytes + extent.size > kBoundaryBytes) {
        context.diags.error(member.loc,
                            "vector member '{}' of {} bytes at offset {} straddles a {}-byte boundary, which only "
                            "scalar layout allows",
                            context.names[member.name], extent.size, offset, kBoundaryBytes);
    }
    return LayoutFeatures::RelaxedBlockLayout;
}

uint8_t getOptionFeatures(const Options& options) {
    if (options.language != Language::Hlsl || options.hlsl.layout == BufferLayout::Gl) return 0;
    // These also apply to loads through a buffer address, which are in no block.
    return options.hlsl.layout == BufferLayout::Default ? LayoutFeatures::RelaxedBlockLayout
                                                        : LayoutFeatures::ScalarBlockLayout;
}

}  // namespace

LayoutFeatures checkBlockLayouts(Context& context, const Program& program) {
    uint8_t flags = getOptionFeatures(*context.options);
    context.types.forEachLaidOutStruct([&](const StructInfo& declared, const StructInfo& laidOut) {
        // A plain struct is also laid out just to compute a size, so only a block's own rule counts.
        if (declared.isBlock) flags |= getRuleFeatures(declared.layout);
        if ((getRuleFeatures(laidOut.layout) & LayoutFeatures::ScalarBlockLayout) != 0) return;
        for (size_t i = 0; i < declared.members.size() && !context.diags.hasErrors(); ++i) {
            if (declared.members[i].qualifiers.offset != kUnset)
                flags |= checkExplicitOffset(context, laidOut.members[i], laidOut.layout);
        }
    });
    for (const Variable* variable : program.globals) {
        const bool isUniform = variable->storage == spv::StorageClassUniform;
        if (!isUniform && variable->storage != spv::StorageClassWorkgroup) continue;
        const StructInfo* block = context.types.getBlockInfo(variable->type);
        const LayoutRule rule = block != nullptr ? block->layout : LayoutRule::None;
        if (isUniform && (rule == LayoutRule::Std430 || rule == LayoutRule::RelaxedStd430))
            flags |= LayoutFeatures::UniformBufferStandardLayout;
        if (!isUniform && rule == LayoutRule::Scalar) flags |= LayoutFeatures::WorkgroupScalarBlockLayout;
    }
    return {flags};
}

}  // namespace shadercook
