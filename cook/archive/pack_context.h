// State shared by the packer's passes: each shader's distinct interfaces, and the diagnostics reported about them.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "cook/archive/jagged_word_array.h"
#include "cook/archive/pack.h"
#include "cook/archive/ray_payloads.h"

namespace shadercook::packing {

using reflection::Variable;
using reflection::VariableKind;

// The variants of one shader that have the same interface and statically use the same variables of it.
struct UsageGroup {
    bool isHlsl() const { return (declared.entryPoints[0].flags & reflection::EntryPoint::Hlsl) != 0; }
    bool isOpenGl() const { return (declared.entryPoints[0].flags & reflection::EntryPoint::OpenGl) != 0; }

    uint32_t shader = 0;
    uint32_t firstVariant = 0;
    uint32_t interfaceIndex = 0;     // Shared by the shader's groups that differ only in usage
    reflection::Interface declared;  // With the slots assigned so far
    const uint32_t* usedBits = nullptr;
    const uint32_t* automaticBits = nullptr;
    std::vector<RayPayload> payloads;
};

// A variable in the interface of a usage group.
struct VariableRef {
    uint32_t getIndex() const { return static_cast<uint32_t>(variable - group->declared.variables.data()); }
    const reflection::Type& getType() const { return group->declared.types[variable->type]; }
    std::string_view getName() const { return group->declared.text(variable->name); }
    // Returns the name by which stages match the variable: the block name of a GLSL block, else getName().
    std::string_view getLinkName() const;
    std::string_view getSemantic() const { return group->declared.text(variable->semantic); }
    // An array of descriptors occupies one binding in Vulkan, and one per element in OpenGL.
    uint32_t getBindingCount() const { return group->isOpenGl() && variable->count != 0 ? variable->count : 1; }

    bool isUsed() const { return hasBit(group->usedBits, getIndex()); }
    // Returns whether the source leaves the binding or location unspecified.
    bool isAutomatic() const { return hasBit(group->automaticBits, getIndex()); }
    // Returns whether this is a typed view of an HLSL descriptor heap. All views of a heap share its binding.
    bool isHeapView() const;

    const UsageGroup* group = nullptr;
    const Variable* variable = nullptr;
};

// A message and the declaration at which it is shown: a variable, a ray payload, or neither.
struct LocatedMessage {
    VariableRef subject;
    std::string text;
    const RayPayload* payload = nullptr;  // One of subject.group's
};

class PackContext {
public:
    static constexpr uint32_t kNoGroup = UINT32_MAX;

    PackContext(const PackInput& packInput, platform::ParallelExecutor& packExecutor);

    // Returns one usage group for each distinct interface of the shader. Slots are assigned per interface.
    std::span<const UsageGroup* const> getInterfaces(uint32_t shader) const {
        return std::span(representatives_)
            .subspan(firstInterfaces_[shader], firstInterfaces_[shader + 1] - firstInterfaces_[shader]);
    }
    // Returns for each variant of the shader an index into `groups`, or kNoGroup if the variant is excluded.
    std::span<const uint32_t> getGroupIndices(uint32_t shader) const {
        return std::span(groupOfVariant_).subspan(firstVariants_[shader], input.shaders[shader].variants.size());
    }
    Stage getStage(uint32_t shader) const { return getInterfaces(shader)[0]->declared.entryPoints[0].stage; }
    const PackShader& getShader(const UsageGroup& group) const { return input.shaders[group.shader]; }

    // `slot` is a binding or a location.
    void assignSlot(VariableRef target, uint32_t set, uint32_t slot);
    // Returns whether any slot of the group's interface differs from the one that the compiler assigned.
    bool needsPatching(const UsageGroup& group) const { return needsPatching_[group.interfaceIndex]; }

    // Returns for example "'lit' with SHADOWS=true, TAPS=4".
    std::string describeVariant(const UsageGroup& group) const;
    // A diagnostic is reported once per pair of source locations, however many variants it applies to.
    void reportError(LocatedMessage message, LocatedMessage note);
    // Applies the warning settings of the shader that `message` is about. A note with empty text is omitted.
    void reportWarning(PackWarning warning, LocatedMessage message, LocatedMessage note = {});
    void reportError(std::string message);
    // Returns false once the limit on the number of diagnostics would drop this one.
    bool acceptsDiagnostic(Severity severity) const;
    bool hasErrors() const { return hasErrors_; }

    const PackInput& input;
    platform::ParallelExecutor& executor;
    std::vector<UsageGroup> groups;
    JaggedWordArray interfaces;
    JaggedWordArray usedBits;  // One bit set per usage group
    std::vector<Diagnostic> diagnostics;

private:
    void findGroups();
    void loadGroups();
    const BlobRef& getReflectionBlob(const UsageGroup& group) const;
    SourceLocation getSourceLocation(const LocatedMessage& message) const;
    void loadSourceLine(SourceLocation& location) const;
    void report(Severity severity, std::string_view warningName, LocatedMessage message, LocatedMessage note);

    // Indexed by interface.
    std::vector<const UsageGroup*> representatives_;
    std::vector<bool> needsPatching_;
    JaggedWordArray automaticBits_;

    std::vector<uint32_t> firstInterfaces_;  // Indexed by shader, with an end sentinel
    std::vector<size_t> firstVariants_;
    std::vector<uint32_t> groupOfVariant_;
    std::set<std::tuple<Severity, const Variable*, const Variable*>> reportedPairs_;
    bool hasErrors_ = false;
};

}  // namespace shadercook::packing
