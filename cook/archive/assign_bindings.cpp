// Assigns automatic bindings by graph coloring.
//
// A scope is a shader with all its variants, or a pipeline with all its shaders, since each of these may be given a
// single pipeline layout. Within a scope, the automatic declarations of one name are coalesced into one resource, and
// an explicit declaration of that name precolors it. Each scope is a clique of the interference graph.
#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "cook/archive/declaration_order.h"
#include "cook/archive/default_uniform_blocks.h"
#include "cook/archive/disjoint_sets.h"
#include "cook/archive/passes.h"
#include "cook/header/type_hashes.h"
#include "shadercook/options.h"
#include "support/slot_allocator.h"
#include "support/text.h"
#include "support/word_writer.h"

namespace shadercook::packing {

namespace {

bool hasAutomaticDescriptor(const UsageGroup* group) {
    return std::ranges::any_of(group->declared.variables, [&](const Variable& variable) {
        return variable.kind == VariableKind::Descriptor && VariableRef{group, &variable}.isAutomatic();
    });
}

// A descriptor that one shader declares, deduplicated over its variants.
struct DescriptorDeclaration {
    VariableRef first;
    std::string_view linkName;
    bool isAutomatic = false;
    bool isOverloaded = false;  // Its interface has another descriptor of this name, such as a block of the other kind.
    uint32_t ordinal = 0;       // Among its interface's descriptors of this name and type
    uint32_t bindingCount = 1;
    DescriptorSlot slot;  // An automatic declaration has only a set.
};

// A class of coalesced automatic declarations: one node of the interference graph.
struct CoalescedResource {
    std::vector<uint32_t> scopes;
    uint32_t bindingCount = 1;
    const DescriptorDeclaration* precoloredBy = nullptr;
    DescriptorSlot slot;
};

class BindingAssigner {
public:
    BindingAssigner(PackContext& context, std::span<const OrderedPipeline> pipelines)
        : context_(context), pipelines_(pipelines), shaders_(context.input.shaders.size()) {}

    void assignBindings() {
        collectScopes();
        if (scopes_.empty()) return;
        defaultBlockKeys_ = computeDefaultBlockKeys(context_, pipelines_);
        classes_ = DisjointSets(declarations_.size());
        resources_.resize(declarations_.size());
        for (const std::vector<uint32_t>& scope : scopes_) coalesceDeclarations(scope);
        applyPrecoloring();
        buildInterferenceGraph();
        allocateBindings();
        storeBindings();
    }

private:
    struct ShaderDeclarations {
        bool hasAutomatic = false;
        std::optional<format::Range> declarations;
        std::vector<uint32_t> automaticOccurrences;  // The declaration of each automatic descriptor of each interface
    };

    // Counts the descriptors of one name in the interface that is being scanned.
    struct NameCounter {
        const UsageGroup* group = nullptr;
        std::array<uint32_t, 12> countByType{};
    };

    // Only a scope that has an automatic descriptor constrains the assignment.
    void collectScopes() {
        for (uint32_t shader = 0; shader < shaders_.size(); ++shader) {
            shaders_[shader].hasAutomatic = std::ranges::any_of(context_.getInterfaces(shader), hasAutomaticDescriptor);
            if (shaders_[shader].hasAutomatic) addScope({&shader, 1});
        }
        for (const OrderedPipeline& pipeline : pipelines_) {
            const std::vector<uint32_t> members = pipeline.getShaders();
            if (std::ranges::any_of(members, [&](uint32_t shader) { return shaders_[shader].hasAutomatic; }))
                addScope(members);
        }
    }

    void addScope(std::span<const uint32_t> members) {
        std::vector<uint32_t>& scope = scopes_.emplace_back();
        for (const uint32_t shader : members) {
            std::optional<format::Range>& range = shaders_[shader].declarations;
            if (!range) range = collectDeclarations(shader);
            for (uint32_t i = 0; i < range->count; ++i) scope.push_back(range->first + i);
        }
    }

    format::Range collectDeclarations(uint32_t shader) {
        const uint32_t firstIndex = getCount(declarations_);
        std::unordered_map<std::string_view, NameCounter> counters;
        std::unordered_map<uint64_t, uint32_t> indexOfHash;
        Hasher hasher;
        for (const UsageGroup* group : context_.getInterfaces(shader)) {
            for (const Variable& variable : group->declared.variables) {
                if (variable.kind != VariableKind::Descriptor) continue;
                const VariableRef descriptor{group, &variable};
                DescriptorDeclaration declaration{descriptor, descriptor.getLinkName(), descriptor.isAutomatic()};
                declaration.bindingCount = descriptor.getBindingCount();
                declaration.slot = {variable.set, declaration.isAutomatic ? 0 : variable.slot};
                if (!descriptor.isHeapView()) {
                    NameCounter& counter = counters[declaration.linkName];
                    declaration.isOverloaded = counter.group == group;
                    if (!declaration.isOverloaded) counter = {group};
                    const size_t typeIndex =
                        std::min(static_cast<size_t>(variable.descriptor), counter.countByType.size() - 1);
                    declaration.ordinal = counter.countByType[typeIndex]++;
                }
                hasher.clear().add(declaration.linkName).add(descriptor.getName()).addBytes(variable.descriptor);
                hasher.addBytes(declaration.isAutomatic)
                    .addBytes(declaration.isOverloaded)
                    .addBytes(declaration.ordinal);
                hasher.addBytes(declaration.bindingCount).addBytes(declaration.slot);
                const auto [entry, isNew] = indexOfHash.try_emplace(hasher.value(), getCount(declarations_));
                if (isNew) declarations_.push_back(declaration);
                if (declaration.isAutomatic) shaders_[shader].automaticOccurrences.push_back(entry->second);
            }
        }
        return {firstIndex, getCount(declarations_) - firstIndex};
    }

    // Declarations with equal identities in a scope denote the same resource.
    struct Identity {
        std::string_view name;
        uint64_t discriminator = 0;
        uint32_t ordinal = 0;

        auto operator<=>(const Identity&) const = default;
    };

    struct ScopeEntry {
        Identity identity;
        uint32_t set = 0;
        uint32_t declaration = 0;

        auto operator<=>(const ScopeEntry&) const = default;
    };

    std::vector<ScopeEntry> identifyDeclarations(std::span<const uint32_t> scope) const {
        std::unordered_set<std::string_view> hlslNames;
        std::unordered_set<std::string_view> overloadedNames;
        for (const uint32_t index : scope) {
            const DescriptorDeclaration& declaration = declarations_[index];
            if (declaration.first.group->isHlsl()) hlslNames.insert(declaration.linkName);
            if (declaration.isOverloaded) overloadedNames.insert(declaration.linkName);
        }
        // A GLSL block also matches the HLSL resource that has its instance name.
        std::unordered_map<std::string_view, std::string_view> hlslNameOfBlock;
        for (const uint32_t index : scope) {
            const DescriptorDeclaration& declaration = declarations_[index];
            if (!declaration.first.group->isHlsl() && hlslNames.contains(declaration.first.getName()))
                hlslNameOfBlock.emplace(declaration.linkName, declaration.first.getName());
        }
        std::vector<ScopeEntry> entries;
        for (const uint32_t index : scope) {
            const DescriptorDeclaration& declaration = declarations_[index];
            const VariableRef descriptor = declaration.first;
            Identity identity{declaration.linkName, 0, declaration.ordinal};
            const auto renamed = hlslNameOfBlock.find(declaration.linkName);
            if (renamed != hlslNameOfBlock.end() && !descriptor.group->isHlsl()) identity.name = renamed->second;
            if (isDefaultUniformBlock(descriptor)) {
                identity.discriminator = defaultBlockKeys_[descriptor.group->shader];
            } else if (overloadedNames.contains(declaration.linkName)) {
                identity.discriminator = static_cast<uint64_t>(descriptor.variable->descriptor);
            }
            entries.push_back({identity, declaration.slot.set, index});
        }
        std::ranges::sort(entries);
        return entries;
    }

    void coalesceDeclarations(std::span<const uint32_t> scope) {
        const auto isAutomatic = [&](const ScopeEntry& entry) { return declarations_[entry.declaration].isAutomatic; };
        const auto haveSameIdentity = [](const ScopeEntry& a, const ScopeEntry& b) { return a.identity == b.identity; };
        const auto haveSameSet = [](const ScopeEntry& a, const ScopeEntry& b) { return a.set == b.set; };
        const std::vector<ScopeEntry> entries = identifyDeclarations(scope);
        for (const auto sameIdentity : entries | std::views::chunk_by(haveSameIdentity)) {
            for (const auto sameSet : sameIdentity | std::views::chunk_by(haveSameSet)) {
                const auto leader = std::ranges::find_if(sameSet, isAutomatic);
                if (leader == sameSet.end()) continue;
                for (const ScopeEntry& entry : sameSet) {
                    if (isAutomatic(entry)) classes_.unite(leader->declaration, entry.declaration);
                }
                // Set 0 is also the default, so such a resource may take its set from an explicit declaration.
                const bool adoptsSet = leader->set == 0 && std::ranges::all_of(sameSet, isAutomatic);
                for (const ScopeEntry& entry : adoptsSet ? std::span(sameIdentity) : std::span(sameSet)) {
                    if (!isAutomatic(entry)) precolorings_.emplace_back(leader->declaration, entry.declaration);
                }
            }
        }
    }

    CoalescedResource& getResource(uint32_t declaration) { return resources_[classes_.findRoot(declaration)]; }

    void applyPrecoloring() {
        for (const auto& [automaticIndex, explicitIndex] : precolorings_) {
            const DescriptorDeclaration& current = declarations_[explicitIndex];
            const DescriptorDeclaration*& previous = getResource(automaticIndex).precoloredBy;
            if (previous == nullptr) previous = &current;
            if (previous->slot == current.slot) continue;
            context_.reportError(
                {current.first,
                 formatText("the automatic binding of '{}' in '{}' cannot match both set {}, binding {} in {} and set "
                            "{}, binding {} in {}",
                            current.linkName, context_.getShader(*declarations_[automaticIndex].first.group).name,
                            current.slot.set, current.slot.binding, context_.describeVariant(*current.first.group),
                            previous->slot.set, previous->slot.binding,
                            context_.describeVariant(*previous->first.group))},
                {previous->first, "the other explicit binding is here"});
        }
    }

    static SlotAllocator::Clique makeClique(uint32_t scope, uint32_t set) { return uint64_t{scope} << 32 | set; }

    void buildInterferenceGraph() {
        for (uint32_t scope = 0; scope < scopes_.size(); ++scope) {
            for (const uint32_t index : scopes_[scope]) {
                const DescriptorDeclaration& declaration = declarations_[index];
                DescriptorSlot slot = declaration.slot;
                if (declaration.isAutomatic) {
                    CoalescedResource& resource = getResource(index);
                    if (resource.scopes.empty() || resource.scopes.back() != scope) resource.scopes.push_back(scope);
                    resource.bindingCount = std::max(resource.bindingCount, declaration.bindingCount);
                    slot = resource.slot = resource.precoloredBy != nullptr ? resource.precoloredBy->slot : slot;
                    if (resource.precoloredBy == nullptr) continue;
                }
                allocator_.reserve(makeClique(scope, slot.set), slot.binding, declaration.bindingCount);
            }
        }
    }

    // Visits the automatic descriptors of every interface in declaration order, with their declarations' indices.
    void forEachAutomaticDescriptor(FunctionRef<void(VariableRef, uint32_t declaration)> visit) const {
        for (uint32_t shader = 0; shader < shaders_.size(); ++shader) {
            if (!shaders_[shader].hasAutomatic) continue;
            auto declaration = shaders_[shader].automaticOccurrences.begin();
            for (const UsageGroup* group : context_.getInterfaces(shader)) {
                for (const Variable& variable : group->declared.variables) {
                    const VariableRef descriptor{group, &variable};
                    if (variable.kind == VariableKind::Descriptor && descriptor.isAutomatic())
                        visit(descriptor, *declaration++);
                }
            }
        }
    }

    void allocateBindings() {
        DeclarationOrder order(resources_.size());
        const UsageGroup* currentGroup = nullptr;
        forEachAutomaticDescriptor([&](VariableRef descriptor, uint32_t declaration) {
            if (std::exchange(currentGroup, descriptor.group) != descriptor.group) order.beginSequence();
            order.addItem(classes_.findRoot(declaration));
        });
        std::vector<SlotAllocator::Clique> cliques;
        for (const uint32_t root : order.sortItems()) {
            CoalescedResource& resource = resources_[root];
            if (resource.precoloredBy != nullptr) continue;
            cliques.clear();
            for (const uint32_t scope : resource.scopes) cliques.push_back(makeClique(scope, resource.slot.set));
            const std::optional<uint32_t> binding = allocator_.allocate(cliques, resource.bindingCount);
            resource.slot.binding = binding.value_or(0);
            if (binding) continue;
            context_.reportError({declarations_[root].first,
                                  formatText("descriptor set {} has no range of {} free bindings for '{}'",
                                             resource.slot.set, resource.bindingCount, declarations_[root].linkName)},
                                 {});
        }
    }

    void storeBindings() {
        forEachAutomaticDescriptor([&](VariableRef descriptor, uint32_t declaration) {
            const CoalescedResource& resource = getResource(declaration);
            const bool isFirstOccurrence = descriptor.variable == declarations_[declaration].first.variable;
            if (isFirstOccurrence && resource.slot.set != descriptor.variable->set) checkSetLimit(descriptor, resource);
            context_.assignSlot(descriptor, resource.slot.set, resource.slot.binding);
        });
    }

    void checkSetLimit(VariableRef descriptor, const CoalescedResource& resource) {
        const uint32_t setCount = context_.getShader(*descriptor.group).diagnosticSettings.getGuaranteedSetCount();
        if (resource.slot.set < setCount || descriptor.group->isOpenGl()) return;
        context_.reportWarning(
            PackWarning::DeviceLimit,
            {descriptor,
             formatText("'{}' in {} is automatically assigned to descriptor set {}, but Vulkan guarantees only {} sets",
                        descriptor.getLinkName(), context_.describeVariant(*descriptor.group), resource.slot.set,
                        setCount)},
            {resource.precoloredBy->first, "the set is taken from this declaration"});
    }

    PackContext& context_;
    std::span<const OrderedPipeline> pipelines_;
    std::vector<ShaderDeclarations> shaders_;
    std::vector<uint64_t> defaultBlockKeys_;  // Indexed by shader
    std::vector<DescriptorDeclaration> declarations_;
    std::vector<std::vector<uint32_t>> scopes_;                // Each lists indices into declarations_.
    std::vector<std::pair<uint32_t, uint32_t>> precolorings_;  // An automatic declaration and an explicit one
    DisjointSets classes_;                                     // Of declarations_
    std::vector<CoalescedResource> resources_;                 // Indexed by the root of a class
    SlotAllocator allocator_;
};

}  // namespace

void assignBindings(PackContext& context, std::span<const OrderedPipeline> pipelines) {
    BindingAssigner(context, pipelines).assignBindings();
}

}  // namespace shadercook::packing
