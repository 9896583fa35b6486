#include "glsl/blocks.h"

#include <algorithm>

#include "glsl/builtin_variables.h"
#include "glsl/extended_types.h"
#include "glsl/interface.h"
#include "glsl/stage_layout.h"
#include "glsl/vendor_declarations.h"
#include "types/layout.h"

namespace shadercook::glsl {

namespace {

constexpr uint32_t kDefaultReferenceAlignment = 16;

bool isVarying(Storage storage) { return storage == Storage::In || storage == Storage::Out; }
bool isInMemory(Storage storage) {
    return storage == Storage::Uniform || storage == Storage::Buffer || storage == Storage::Shared;
}

void checkBlockStorage(Parser& p, const DeclaredQualifiers& qualifiers, SourceLoc loc) {
    switch (qualifiers.storage) {
    case Storage::None:
    case Storage::Const:
    case Storage::TaskPayload: p.diags.error(loc, "a block must be declared 'uniform', 'buffer', 'in' or 'out'"); break;
    case Storage::Uniform: p.require(Feature::UniformBlocks, loc, "a uniform block"); break;
    case Storage::Shared:
        if (p.require(Feature::SharedMemoryBlocks, loc, "a 'shared' block") && p.getOptions().target.spirvMinor < 4) {
            p.diags.error(loc, "a 'shared' block requires SPIR-V 1.4");
        }
        break;
    case Storage::In:
    case Storage::Out:
        if (p.stage == (qualifiers.storage == Storage::In ? Stage::Vertex : Stage::Fragment)) {
            p.diags.error(loc, "a {} shader cannot have an '{}' block", getStageName(p.stage),
                          getStorageName(qualifiers.storage));
        } else if (p.stage != Stage::Mesh) {
            p.require(Feature::IoBlocks, loc, "an input or output block");
        }
        break;
    default: break;
    }
    constexpr QualifierFlags kMemberOnlyQualifiers{Qualifier::Flat, Qualifier::NoPerspective, Qualifier::Centroid,
                                                   Qualifier::Sample, Qualifier::Invariant};
    rejectQualifiers(p, qualifiers, kAnyPrecision | kMemberOnlyQualifiers, "a block");
    if (qualifiers.storage == Storage::Uniform)
        rejectQualifiers(p, qualifiers, Qualifier::WriteOnly, "a uniform block");

    const bool hasNoDescriptor = qualifiers.layoutFlags.has({LayoutFlag::PushConstant, LayoutFlag::ShaderRecord});
    if (hasNoDescriptor && (qualifiers.values.binding != kUnset || qualifiers.values.set != kUnset)) {
        p.diags.error(loc, "a push constant or shader record block cannot have a 'binding' or a 'set'");
    }
    if (qualifiers.storage == Storage::Uniform && qualifiers.packing == LayoutRule::Std430 && !hasNoDescriptor) {
        p.require(Feature::ScalarBlockLayout, loc, "'std430' on a uniform block");
    }
}

BlockDefaults getBlockLayout(const Parser& p, const DeclaredQualifiers& qualifiers) {
    const bool isLaidOut =
        qualifiers.isPerTask() || (qualifiers.storage == Storage::Inline && qualifiers.packing != LayoutRule::None);
    if (!isInMemory(qualifiers.storage) && !isLaidOut) return {LayoutRule::None};
    BlockDefaults layout{LayoutRule::Std430};
    if (qualifiers.storage == Storage::Buffer) layout = p.state.bufferDefaults;
    if (qualifiers.storage == Storage::Uniform) layout = p.state.uniformDefaults;
    if (qualifiers.storage == Storage::Shared) layout = p.state.sharedDefaults;
    if (qualifiers.layoutFlags.has({LayoutFlag::PushConstant, LayoutFlag::ShaderRecord}))
        layout.layout = LayoutRule::Std430;
    if (qualifiers.packing != LayoutRule::None) layout.layout = qualifiers.packing;
    if (p.getOptions().glsl.hlslOffsets && layout.layout != LayoutRule::Scalar) {
        layout.layout = layout.layout == LayoutRule::Std140 ? LayoutRule::RelaxedStd140 : LayoutRule::RelaxedStd430;
    }
    if (qualifiers.values.flags.has(kMajorness)) layout.rowMajor = qualifiers.values.flags.has(Qualifier::RowMajor);
    return layout;
}

// Checks a member's qualifiers, and adds those that it inherits from its block.
void applyMemberQualifiers(Parser& p, DeclaredQualifiers& member, const DeclaredQualifiers& block, bool rowMajor) {
    if (!member.isEmpty) {
        if (member.isConst || (member.storage != Storage::None && member.storage != block.storage)) {
            p.diags.error(member.range, "a member of a '{}' block cannot be '{}'", getStorageName(block.storage),
                          member.isConst ? "const" : getStorageName(member.storage));
        }
        applyLayout(p, member, LayoutTarget::Member, block.storage);
        if (!isVarying(block.storage))
            rejectQualifiers(p, member, kVaryingQualifiers, "a member of a block that is not an input or output");
        if (!isInMemory(block.storage))
            rejectQualifiers(p, member, kMemoryQualifiers, "a member of a block that is not a buffer");
        rejectQualifiers(p, member, Qualifier::NonUniform, "a block member");
    }
    QualifierFlags& flags = member.values.flags;
    QualifierFlags inherited = block.values.flags;
    inherited.remove(kMajorness | QualifierFlags{Qualifier::PerVertex, Qualifier::PerTask});

    if (rowMajor && !flags.has(kMajorness)) inherited.add(Qualifier::RowMajor);
    flags.add(inherited);
    if (member.values.align == kUnset) member.values.align = block.values.align;
    if (flags.has(Qualifier::WriteOnly)) p.state.hasWriteOnlyBuffers = true;
}

void checkMemberTypes(Parser& p, std::span<Member> members, const DeclaredQualifiers& block) {
    for (Member& member : members) {
        p.checkUserName({TokenKind::Identifier, 0, member.name, member.loc});
        const bool mayBeUnsized = !p.isEs() || (block.storage == Storage::Buffer && &member == &members.back());
        if (!(mayBeUnsized ? requireInnerSizes(p, member.type, member.loc)
                           : requireSized(p, member.type, member.loc, "not the last member of a buffer"))) {
            member.type = kErrorType;
        }
        checkStorable(p, member.type, member.loc);
        if (p.types.getProperties(member.type).has(TypeProperty::Opaque)) {
            p.diags.error(member.loc, "block member '{}' cannot have type '{}', which is or contains an opaque type",
                          p.getSpelling(member.name), p.getTypeName(member.type));
        } else if (isVarying(block.storage)) {
            Qualifiers effective = member.qualifiers;
            effective.flags.add(block.values.flags & Qualifier::PerVertex);
            checkVaryingType(p, member.type, effective, block.storage, member.loc);
        }
    }
}

void checkOffsets(Parser& p, Type block) {
    const StructInfo& info = p.types.getStructInfo(block);
    const auto hasOffset = [](const Member& member) { return member.qualifiers.offset != kUnset; };
    if (info.layout == LayoutRule::None || std::ranges::none_of(info.members, hasOffset)) return;

    struct MemberRange {
        uint32_t begin, end;
        const Member* member;
    };
    const std::span<const Member> laidOutMembers = p.types.getMembers(p.types.applyLayout(block, info.layout));
    const std::span<MemberRange> spans = p.arena.allocateArray<MemberRange>(laidOutMembers.size());
    for (size_t i = 0; i < laidOutMembers.size(); ++i) {
        const Member& member = info.members[i];
        const Extent extent =
            getExtent(p.types, member.type, info.layout, member.qualifiers.flags.has(Qualifier::RowMajor));
        spans[i] = {laidOutMembers[i].qualifiers.offset, laidOutMembers[i].qualifiers.offset + extent.size, &member};
        // Vulkan lets a vector start at any multiple of its component's size.
        const uint32_t alignment =
            member.type.isVector() && p.isVulkan() ? getBitWidth(member.type.getScalar()) / 8 : extent.alignment;
        if (hasOffset(member) && member.qualifiers.offset % alignment != 0) {
            p.diags.error(member.loc, "offset {} of member '{}' must be a multiple of {}", member.qualifiers.offset,
                          p.getSpelling(member.name), extent.alignment);
        }
    }
    // Only Vulkan lets offsets come in any order.
    if (p.isVulkan())
        std::ranges::sort(spans, {}, [](const MemberRange& span) { return std::pair(span.begin, span.member); });
    for (size_t i = 1; i < spans.size(); ++i) {
        if (spans[i].begin >= spans[i - 1].end) continue;
        p.diags.error(spans[i].member->loc, "member '{}' at offset {} overlaps member '{}', which ends at offset {}",
                      p.getSpelling(spans[i].member->name), spans[i].begin, p.getSpelling(spans[i - 1].member->name),
                      spans[i - 1].end);
    }
}

// If any member has a location, assigns one to every member and removes the block's own.
void assignMemberLocations(Parser& p, Variable& variable, const StructInfo& block, bool isArrayOfBlocks) {
    const std::span<Member> members = block.members;
    const auto hasLocation = [](const Member& member) {
        return member.qualifiers.location != kUnset || member.qualifiers.component != kUnset;
    };
    const auto firstWithLocation = std::ranges::find_if(members, hasLocation);
    if (firstWithLocation == members.end()) return;
    if (isArrayOfBlocks) {
        p.diags.error(block.loc, "the members of an array of blocks cannot have locations")
            .note(firstWithLocation->loc, "this member has a location");
    }

    uint32_t next = std::exchange(variable.qualifiers.location, kUnset);
    const bool blockHasLocation = next != kUnset;
    for (Member& member : members) {
        uint32_t& location = member.qualifiers.location;
        if (location == kUnset && !blockHasLocation) {
            p.diags.error(member.loc,
                          "member '{}' requires a location, because its block has none and another member has one",
                          p.getSpelling(member.name));
            return;
        }
        if (location == kUnset) location = next;
        next = location + countLocations(p.types, stripViewArray(p.types, member));
    }
}

// Blocks with different storage qualifiers may share a name. No other global may have it.
void declareBlockName(Parser& p, const Token& name, Storage storage) {
    const uint32_t bit = StorageSet(storage).getBits();
    Symbol* previous = p.scopes.findLocal(name.name);
    if (previous != nullptr && previous->kind == SymbolKind::Other && (previous->member & bit) == 0) {
        previous->member |= bit;
        return;
    }
    p.declare({.name = name.name, .kind = SymbolKind::Other, .loc = name.loc, .type = kErrorType, .member = bit});
}

// Returns the block type `name` if it is forward-declared and not yet defined.
std::optional<Type> findIncompleteBlock(Parser& p, Name name) {
    const Symbol* symbol = p.scopes.findLocal(name);
    if (symbol == nullptr || symbol->kind != SymbolKind::Type || !symbol->type.isPointer()) return {};
    const Type block = p.types.getPointerInfo(symbol->type).pointee;
    return p.types.getMembers(block).empty() ? std::optional(block) : std::nullopt;
}

void declareReferenceType(Parser& p, const Token& name, Type block) {
    p.declare({.name = name.name,
               .kind = SymbolKind::Type,
               .loc = name.loc,
               .type = p.types.getPointer(block, spv::StorageClassPhysicalStorageBuffer)});
}

Type defineReference(Parser& p, const Token& name, StructInfo info, uint32_t alignment) {
    info.referenceAlignment = alignment != 0 ? alignment : kDefaultReferenceAlignment;
    for (Member& member : info.members) {
        if (!member.type.isArray() || p.types.getArrayInfo(member.type).isSized()) continue;
        if (&member != &info.members.back())
            requireSized(p, member.type, member.loc, "not the last member of a buffer reference");
        member.type = p.types.getArray({p.types.getElementType(member.type), 0, ArraySize::Runtime});
    }
    if (const std::optional<Type> declared = findIncompleteBlock(p, name.name)) {
        p.types.getMutableStruct(*declared) = info;
        return *declared;
    }
    const Type block = p.types.addOrShareStruct(info);
    declareReferenceType(p, name, block);
    return block;
}

void declareForward(Parser& p, const Token& name, const DeclaredQualifiers& qualifiers, const StructInfo& info) {
    if (!qualifiers.layoutFlags.has(LayoutFlag::BufferReference)) {
        p.diags.error(name.loc, "only a 'buffer_reference' block can be declared without its members");
        return;
    }
    const Symbol* previous = p.scopes.findLocal(name.name);
    if (previous == nullptr || !previous->type.isPointer()) declareReferenceType(p, name, p.types.addStruct(info));
}

spv::StorageClass getStorageClass(const DeclaredQualifiers& qualifiers) {
    if (qualifiers.layoutFlags.has(LayoutFlag::PushConstant)) return spv::StorageClassPushConstant;
    if (qualifiers.layoutFlags.has(LayoutFlag::ShaderRecord)) return spv::StorageClassShaderRecordBufferKHR;
    return qualifiers.getStorageClass();
}

// A name conflict is reported at the block, because an instance name would resolve it.
void declareInBlock(Parser& p, const StructInfo& block, const Symbol& symbol) {
    const Symbol* previous = p.scopes.findLocal(symbol.name);
    if (previous == nullptr || previous->kind == SymbolKind::Error) {
        p.declare(symbol);
        return;
    }
    p.diags
        .error(block.loc, "block '{}' declares {} '{}', which is already declared at global scope",
               p.getSpelling(block.name), symbol.kind == SymbolKind::Variable ? "instance" : "member",
               p.getSpelling(symbol.name))
        .note(previous->loc, "the previous declaration is here");
}

void declareInstance(Parser& p, const DeclaredQualifiers& qualifiers, Type block, const Declarator& instance) {
    const StructInfo& info = p.types.getStructInfo(block);
    const bool isNamed = instance.name != nullptr;
    Variable* variable = p.builder.at(info.loc).createVariable(isNamed ? instance.name->name : Name::None,
                                                               instance.type, getStorageClass(qualifiers));
    variable->qualifiers = qualifiers.values;
    variable->qualifiers.align = kUnset;
    variable->qualifiers.flags =
        qualifiers.values.flags & (kMemoryQualifiers | QualifierFlags{Qualifier::Patch, Qualifier::PerPrimitive,
                                                                      Qualifier::PerVertex, Qualifier::PerTask});
    if (std::ranges::all_of(info.members,
                            [](const Member& member) { return member.qualifiers.flags.has(Qualifier::Patch); })) {
        variable->qualifiers.flags.add(Qualifier::Patch);
    }

    if (!requireInnerSizes(p, variable->type, variable->loc)) variable->type = kErrorType;
    if (variable->type.isArray() && qualifiers.layoutFlags.has({LayoutFlag::PushConstant, LayoutFlag::ShaderRecord})) {
        p.diags.error(variable->loc, "a push constant or shader record block cannot be an array");
    }
    if (isVarying(qualifiers.storage)) {
        const bool isPerVertexArray =
            variable->type.isArray() && isPerVertex(p, qualifiers.storage, variable->qualifiers.flags);
        const Type blockType = isPerVertexArray ? p.types.getElementType(variable->type) : variable->type;
        assignMemberLocations(p, *variable, info, blockType.isArray());
    }
    applyResourceLayout(p, *variable, qualifiers);
    addToInterface(p, *variable, qualifiers.storage);
    p.unit->globals.push(p.arena, variable);

    if (isNamed) {
        p.checkUserName(*instance.name);
        return declareInBlock(p, info,
                              {variable->name, SymbolKind::Variable, instance.name->loc, variable->type, 0, variable});
    }
    for (uint32_t i = 0; i < info.members.size(); ++i) {
        const Member& member = info.members[i];
        declareInBlock(p, info, {member.name, SymbolKind::BlockMember, member.loc, member.type, i, variable});
    }
}

Declarator parseInstance(Parser& p, Type block) {
    Declarator instance{nullptr, block};
    if (p.at(TokenKind::Identifier)) instance = parseDeclarator(p, {block, Name::None, false, {}}, "an instance name");
    expectDeclarationEnd(p);
    return instance;
}

}  // namespace

void parseBlock(Parser& p, DeclaredQualifiers& qualifiers) {
    const Token& name = p.expectName("a block name");
    applyLayout(p, qualifiers, LayoutTarget::Block, qualifiers.storage);
    checkStorage(p, qualifiers);
    rejectFunctionQualifiers(p, qualifiers, "a block");
    checkBlockStorage(p, qualifiers, name.loc);

    const BlockDefaults layout = getBlockLayout(p, qualifiers);
    StructInfo info{.name = name.name, .loc = name.loc, .members = {}, .isBlock = true, .layout = layout.layout};
    if (qualifiers.layoutFlags.has(LayoutFlag::BufferReference)) info.decorations = qualifiers.values.decorations;
    info.isStorageBlock = qualifiers.storage == Storage::Buffer &&
                          !qualifiers.layoutFlags.has({LayoutFlag::ShaderRecord, LayoutFlag::BufferReference});
    if (p.accept(TokenKind::Semicolon)) return declareForward(p, name, qualifiers, info);
    info.members = parseMembers(p, [&](DeclaredQualifiers& member, const TypeSpecifier&) {
        applyMemberQualifiers(p, member, qualifiers, layout.rowMajor);
    });

    for (Member& member : info.members) {
        if (member.qualifiers.flags.has(Qualifier::PerView)) member.type = sizePerViewArray(p, member.type, member.loc);
    }
    if (p.classifyName(name.name).kind == IdentifierKind::BuiltIn) {
        const Type block = p.types.addStruct(info);
        return redeclareBuiltInBlock(p, qualifiers, block, parseInstance(p, block));
    }
    checkMemberTypes(p, info.members, qualifiers);
    if (qualifiers.layoutFlags.has(LayoutFlag::BufferReference)) {
        checkOffsets(p, defineReference(p, name, info, qualifiers.referenceAlignment));
        // With an instance name, it also declares a storage buffer.
        if (p.accept(TokenKind::Semicolon)) return;
        info.isStorageBlock = true;
        info.members = p.arena.copy(info.members);
    } else {
        declareBlockName(p, name, qualifiers.storage);
    }
    const Type block = p.types.addStruct(info);
    checkOffsets(p, block);
    declareInstance(p, qualifiers, block, parseInstance(p, block));
}

}  // namespace shadercook::glsl
