// Assigns the automatic locations between linked stages by graph coloring. Other locations stay as compiled.
//
// An input is coalesced with the output that it matches by semantic or name, and an explicit location precolors the
// result. An unmatched input and output that overlap keep their compiled locations, if one of them is explicit or the
// stages are in different languages. The inputs, or the outputs, of one variant are a clique of the interference graph.
#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "cook/archive/declaration_order.h"
#include "cook/archive/disjoint_sets.h"
#include "cook/archive/output_index.h"
#include "cook/archive/passes.h"
#include "cook/header/type_hashes.h"
#include "support/slot_allocator.h"
#include "support/text.h"
#include "support/word_writer.h"

namespace shadercook::packing {

namespace {

// An input or output of one shader, over all its variants.
struct InterfaceVariable {
    uint32_t getLocation() const { return declaration.variable->slot; }
    uint64_t getEndLocation() const { return uint64_t{getLocation()} + locationCount; }

    VariableRef declaration;  // The first that is explicit, else the first
    uint32_t locationCount = 0;
    bool isExplicit = false;
    bool isMatchedByPosition = false;  // Each variant then keeps its compiled location.
};

// An occurrence of an interface variable in one variant, with its compiled location.
struct CliqueMember {
    uint32_t variable = 0;
    uint32_t location = 0;
    uint32_t locationCount = 0;
    bool isAutomatic = false;
};

// All the inputs, or all the outputs, of one shader.
struct StageInterface {
    uint32_t shader = 0;
    VariableKind kind = VariableKind::Input;
    format::Range variables{};
    std::vector<uint32_t> cliqueOfInterface{};  // Parallel to PackContext::getInterfaces()
    OutputIndex outputIndex{};
    bool hasAutomatic = false;
};

// A class of coalesced interface variables: one node of the interference graph.
struct CoalescedVariable {
    std::vector<SlotAllocator::Clique> cliques;
    uint32_t locationCount = 0;
    const InterfaceVariable* precoloredBy = nullptr;
    std::optional<uint32_t> location;
};

class LocationAssigner {
public:
    LocationAssigner(PackContext& context, VariantPairing& pairing) : context_(context), pairing_(pairing) {}

    void assignLocations(std::span<const StageLink> stageLinks) {
        std::vector<std::pair<const StageInterface*, const StageInterface*>> links;
        for (const StageLink& link : stageLinks) {
            const StageInterface& outputs = getStageInterface(link.producer, VariableKind::Output);
            const StageInterface& inputs = getStageInterface(link.consumer, VariableKind::Input);
            if (outputs.hasAutomatic || inputs.hasAutomatic) links.emplace_back(&outputs, &inputs);
        }
        if (links.empty()) return;
        DeclarationOrder order(variables_.size());
        for (const std::vector<CliqueMember>& clique : cliques_) {
            order.beginSequence();
            for (const CliqueMember& member : clique) order.addItem(member.variable);
        }
        classes_ = DisjointSets(variables_.size());
        nodes_.resize(variables_.size());
        for (const auto& [outputs, inputs] : links) matchInterfaces(*outputs, *inputs);
        for (const auto& [outputs, inputs] : links) addUnwrittenInputCliques(*outputs, *inputs);
        applyPrecoloring();
        buildInterferenceGraph();
        allocateLocations(order);
        for (const auto& [key, stageInterface] : stageInterfaces_) storeLocations(stageInterface);
    }

private:
    const StageInterface& getStageInterface(uint32_t shader, VariableKind kind) {
        const auto [entry, isNew] = stageInterfaces_.try_emplace({shader, kind}, StageInterface{shader, kind});
        if (isNew) collectVariables(entry->second);
        return entry->second;
    }

    void collectVariables(StageInterface& stage) {
        stage.variables.first = getCount(variables_);
        std::unordered_map<uint64_t, uint32_t> cliqueOfHash;
        std::unordered_map<std::string, uint32_t> variableOfKey;
        std::vector<VariableRef> declarations;
        Hasher hasher;
        for (const UsageGroup* group : context_.getInterfaces(stage.shader)) {
            declarations.clear();
            hasher.clear();
            for (const Variable& variable : group->declared.variables) {
                if (variable.kind != stage.kind) continue;
                const VariableRef declaration = declarations.emplace_back(group, &variable);
                hasher.add(declaration.getLinkName()).add(declaration.getSemantic()).addBytes(variable.flags);
                hasher.addBytes(variable.slot).addBytes(variable.count).addBytes(declaration.isAutomatic());
            }
            const auto [entry, isNew] = cliqueOfHash.try_emplace(hasher.value(), getCount(cliques_));
            stage.cliqueOfInterface.push_back(entry->second);
            if (isNew) addVariantClique(stage, declarations, variableOfKey);
        }
        stage.variables.count = getCount(variables_) - stage.variables.first;
    }

    void addVariantClique(StageInterface& stage, std::span<const VariableRef> declarations,
                          std::unordered_map<std::string, uint32_t>& variableOfKey) {
        std::vector<CliqueMember>& clique = cliques_.emplace_back();
        // The streams of a geometry shader may repeat a semantic.
        std::unordered_map<std::string, uint32_t> occurrenceCounts;
        for (const VariableRef declaration : declarations) {
            const Variable& declared = *declaration.variable;
            std::string key = declaration.getSemantic().empty() ? std::string(declaration.getLinkName())
                                                                : ':' + normalizeSemantic(declaration.getSemantic());
            if ((declared.flags & Variable::PerPatch) != 0) key += " patch";
            if (const uint32_t ordinal = occurrenceCounts[key]++; ordinal != 0) appendText(key, " {}", ordinal);
            const auto [entry, isNew] = variableOfKey.try_emplace(std::move(key), getCount(variables_));
            if (isNew) variables_.push_back({declaration});
            if (isNew && stage.kind == VariableKind::Output) stage.outputIndex.addOutput(declaration, entry->second);

            InterfaceVariable& variable = variables_[entry->second];
            variable.locationCount = std::max(variable.locationCount, declared.count);
            if (!declaration.isAutomatic() && !std::exchange(variable.isExplicit, true))
                variable.declaration = declaration;
            stage.hasAutomatic = stage.hasAutomatic || declaration.isAutomatic();
            clique.push_back({entry->second, declared.slot, declared.count, declaration.isAutomatic()});
        }
    }

    void matchInterfaces(const StageInterface& outputs, const StageInterface& inputs) {
        std::vector<bool> isOutputMatched(outputs.variables.count);
        std::vector<InterfaceVariable*> unmatchedInputs;
        for (uint32_t input = inputs.variables.first; input < inputs.variables.first + inputs.variables.count;
             ++input) {
            const std::optional<uint32_t> output = outputs.outputIndex.findOutput(variables_[input].declaration);
            if (!output) {
                unmatchedInputs.push_back(&variables_[input]);
                continue;
            }
            isOutputMatched[*output - outputs.variables.first] = true;
            if (!variables_[input].isExplicit || !variables_[*output].isExplicit) classes_.unite(input, *output);
        }
        std::vector<InterfaceVariable*> unmatchedOutputs;
        for (uint32_t i = 0; i < outputs.variables.count; ++i) {
            if (!isOutputMatched[i]) unmatchedOutputs.push_back(&variables_[outputs.variables.first + i]);
        }
        std::ranges::sort(unmatchedInputs, {}, &InterfaceVariable::getLocation);
        std::ranges::sort(unmatchedOutputs, {}, &InterfaceVariable::getLocation);
        matchByPosition(unmatchedInputs, unmatchedOutputs);
        matchByPosition(unmatchedOutputs, unmatchedInputs);
    }

    // Matches each of `variables` with those of the sorted `candidates` that start within its locations.
    static void matchByPosition(std::span<InterfaceVariable* const> variables,
                                std::span<InterfaceVariable* const> candidates) {
        for (InterfaceVariable* variable : variables) {
            auto next =
                std::ranges::lower_bound(candidates, variable->getLocation(), {}, &InterfaceVariable::getLocation);
            for (; next != candidates.end() && (*next)->getLocation() < variable->getEndLocation(); ++next) {
                InterfaceVariable& candidate = **next;
                const bool mixesLanguages =
                    variable->declaration.group->isHlsl() != candidate.declaration.group->isHlsl();
                if (variable->isExplicit || candidate.isExplicit || mixesLanguages)
                    variable->isMatchedByPosition = candidate.isMatchedByPosition = true;
            }
        }
    }

    // Returns the distinct cliques of the usage groups.
    const std::vector<uint32_t>& getCliques(const StageInterface& stage, GroupSetId groupSet) {
        const auto [entry, isNew] = cliquesOfGroupSet_.try_emplace({groupSet, stage.kind});
        std::vector<uint32_t>& cliques = entry->second;
        if (!isNew) return cliques;
        const uint32_t firstInterface = context_.getInterfaces(stage.shader)[0]->interfaceIndex;
        for (const UsageGroup* group : pairing_.getGroups(groupSet))
            cliques.push_back(stage.cliqueOfInterface[group->interfaceIndex - firstInterface]);
        std::ranges::sort(cliques);
        cliques.erase(std::ranges::unique(cliques).begin(), cliques.end());
        return cliques;
    }

    // An input that a paired variant does not declare as an output interferes with all the outputs that it does
    // declare.
    void addUnwrittenInputCliques(const StageInterface& outputs, const StageInterface& inputs) {
        pairing_.forEachPairing(outputs.shader, inputs.shader, [&](GroupSetId producers, GroupSetId consumers) {
            std::map<std::pair<uint32_t, uint32_t>, CliqueMember> distinctInputs;
            for (const uint32_t clique : getCliques(inputs, consumers)) {
                for (const CliqueMember& input : cliques_[clique])
                    distinctInputs.try_emplace({input.variable, isFixed(input) ? input.location : 0}, input);
            }
            std::unordered_set<uint32_t> writtenClasses;
            for (const uint32_t clique : getCliques(outputs, producers)) {
                writtenClasses.clear();
                for (const CliqueMember& output : cliques_[clique])
                    writtenClasses.insert(classes_.findRoot(output.variable));
                std::vector<CliqueMember> members;
                for (const auto& [key, input] : distinctInputs) {
                    if (!writtenClasses.contains(classes_.findRoot(input.variable))) members.push_back(input);
                }
                if (members.empty()) continue;
                members.insert(members.end(), cliques_[clique].begin(), cliques_[clique].end());
                cliques_.push_back(std::move(members));
            }
        });
    }

    bool isFixed(const CliqueMember& member) const {
        return !member.isAutomatic || variables_[member.variable].isMatchedByPosition;
    }

    CoalescedVariable& getNode(uint32_t variable) { return nodes_[classes_.findRoot(variable)]; }

    void applyPrecoloring() {
        for (uint32_t index = 0; index < variables_.size(); ++index) {
            const InterfaceVariable& current = variables_[index];
            if (!current.isExplicit && !current.isMatchedByPosition) continue;
            CoalescedVariable& node = getNode(index);
            if (node.precoloredBy == nullptr) {
                node.precoloredBy = &current;
                node.location = current.getLocation();
            }
            if (node.location == current.getLocation()) continue;
            const VariableRef previous = node.precoloredBy->declaration;
            context_.reportError(
                {current.declaration,
                 formatText("the automatic location of '{}' cannot match both location {} in {} and location {} in {}",
                            current.declaration.getLinkName(), current.getLocation(),
                            context_.describeVariant(*current.declaration.group), previous.variable->slot,
                            context_.describeVariant(*previous.group))},
                {previous, "the other declaration is here"});
        }
    }

    void buildInterferenceGraph() {
        for (SlotAllocator::Clique clique = 0; clique < cliques_.size(); ++clique) {
            for (const CliqueMember& member : cliques_[clique]) {
                CoalescedVariable& node = getNode(member.variable);
                if (isFixed(member) || node.location) {
                    allocator_.reserve(clique, isFixed(member) ? member.location : *node.location,
                                       member.locationCount);
                } else {
                    node.cliques.push_back(clique);
                    node.locationCount = std::max(node.locationCount, member.locationCount);
                }
            }
        }
    }

    // Locations increase in declaration order, as the compiler's do, unless only an earlier gap is within the limit.
    void allocateLocations(const DeclarationOrder& order) {
        constexpr uint32_t kGuaranteedLocationCount = 16;
        std::vector<uint32_t> minimumAfter(variables_.size());
        for (const uint32_t variable : order.sortItems()) {
            uint32_t minimum = 0;
            for (const uint32_t predecessor : order.getPredecessors(variable))
                minimum = std::max(minimum, minimumAfter[predecessor]);
            CoalescedVariable& node = getNode(variable);
            if (!node.location) {
                const std::optional<uint32_t> inOrder = allocator_.findFree(node.cliques, node.locationCount, minimum);
                const bool isWithinLimit = inOrder && *inOrder + node.locationCount <= kGuaranteedLocationCount;
                node.location = allocator_.allocate(node.cliques, node.locationCount, isWithinLimit ? *inOrder : 0);
            }
            if (!node.location) {
                const VariableRef declaration = variables_[variable].declaration;
                context_.reportError({declaration, formatText("there is no range of {} free locations for '{}'",
                                                              node.locationCount, declaration.getLinkName())},
                                     {});
                node.location = 0;
            }
            minimumAfter[variable] = node.precoloredBy != nullptr ? minimum : *node.location + node.locationCount;
        }
    }

    void storeLocations(const StageInterface& stage) {
        auto clique = stage.cliqueOfInterface.begin();
        for (const UsageGroup* group : context_.getInterfaces(stage.shader)) {
            auto member = cliques_[*clique++].begin();
            for (const Variable& variable : group->declared.variables) {
                if (variable.kind != stage.kind) continue;
                if (!isFixed(*member)) context_.assignSlot({group, &variable}, 0, *getNode(member->variable).location);
                ++member;
            }
        }
    }

    PackContext& context_;
    VariantPairing& pairing_;
    std::map<std::pair<uint32_t, VariableKind>, StageInterface> stageInterfaces_;
    std::vector<InterfaceVariable> variables_;
    std::deque<std::vector<CliqueMember>> cliques_;
    std::map<std::pair<GroupSetId, VariableKind>, std::vector<uint32_t>> cliquesOfGroupSet_;
    DisjointSets classes_;                  // Of variables_
    std::vector<CoalescedVariable> nodes_;  // Indexed by the root of a class
    SlotAllocator allocator_;
};

}  // namespace

void assignLocations(PackContext& context, VariantPairing& pairing, std::span<const StageLink> links) {
    LocationAssigner(context, pairing).assignLocations(links);
}

}  // namespace shadercook::packing
