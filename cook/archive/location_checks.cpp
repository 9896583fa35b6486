// Checks locations: no overlaps within a variant, a matching output for each input, and Vulkan's guaranteed limits.
#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <unordered_set>

#include "cook/archive/output_index.h"
#include "cook/archive/passes.h"
#include "cook/header/type_hashes.h"
#include "cook/header/type_names.h"
#include "support/text.h"

namespace shadercook::packing {

namespace {

using reflection::TypeKind;

std::string_view getDirectionName(VariableKind kind) { return kind == VariableKind::Input ? "input" : "output"; }

uint64_t getEndLocation(const Variable& variable) { return uint64_t{variable.slot} + variable.count; }

// A scalar, vector or matrix column of an input or output.
struct LocatedVector {
    uint32_t getFirstComponent() const { return variable->component; }
    uint32_t getEndComponent() const { return getFirstComponent() + componentCount * (sizeOf(scalar) == 8 ? 2 : 1); }

    const Variable* variable;
    uint32_t location;
    ScalarType scalar;
    uint32_t componentCount;
};

// Flattens variables into their vectors.
class VectorList {
public:
    void addVariable(VariableRef added) {
        // Far above any device's limit. It bounds the work for a huge array or a struct that doubles at each level.
        constexpr size_t kMaxVisitsPerVariable = size_t{1} << 16;
        remainingVisits_ = kMaxVisitsPerVariable;
        addType(added, added.variable->type, added.variable->slot);
    }

    std::vector<LocatedVector> vectors;

private:
    // Returns the location that follows the type.
    uint32_t addType(VariableRef owner, uint32_t typeIndex, uint32_t location) {
        const reflection::Interface& declared = owner.group->declared;
        const reflection::Type& type = declared.types[typeIndex];
        uint32_t end = location;
        if (remainingVisits_ == 0) return end;
        --remainingVisits_;
        if (type.kind == TypeKind::Struct) {
            for (const reflection::Member& member : declared.membersOf(type))
                end = std::max(end, addType(owner, member.type, location + member.offset));
        } else if (type.kind == TypeKind::Array) {
            for (uint32_t i = 0; i < type.count && remainingVisits_ != 0; ++i) end = addType(owner, type.first, end);
        } else {
            for (uint32_t column = 0; column < type.columns; ++column) {
                vectors.push_back({owner.variable, end, type.scalar, type.rows});
                end += type.rows * sizeOf(type.scalar) > 16 ? 2 : 1;
            }
        }
        return end;
    }

    size_t remainingVisits_ = 0;
};

// Checks inputs against the outputs of one usage group.
class ProducerCheck {
public:
    ProducerCheck(PackContext& context, std::string_view pipeline, const UsageGroup& producer)
        : context_(context), pipeline_(pipeline), producer_(producer) {
        for (const Variable& variable : producer.declared.variables) {
            if (variable.kind != VariableKind::Output) continue;
            const VariableRef output{&producer, &variable};
            outputs_.addVariable(output);
            outputIndex_.addOutput(output, output.getIndex());
        }
        std::ranges::stable_sort(outputs_.vectors, {}, &LocatedVector::location);
    }

    void checkInput(VariableRef input) const {
        VectorList expected;
        expected.addVariable(input);
        const std::optional<uint32_t> nameMatchIndex = outputIndex_.findOutput(input);
        const VariableRef nameMatch{&producer_,
                                    nameMatchIndex ? &producer_.declared.variables[*nameMatchIndex] : nullptr};
        for (const LocatedVector& inputVector : expected.vectors) {
            const LocatedVector* outputVector = findOverlappingOutput(inputVector);
            const VariableRef output{&producer_, outputVector != nullptr ? outputVector->variable : nullptr};
            const bool isLinkedByName = nameMatchIndex && (input.isAutomatic() || nameMatch.isAutomatic());
            if (isLinkedByName && nameMatch.variable->slot != input.variable->slot)
                return reportLocationMismatch(input, nameMatch);
            if (isLinkedByName && output.variable != nameMatch.variable)
                return reportTypeMismatch(input, nameMatch, inputVector.location);
            if (outputVector == nullptr || (!nameMatchIndex && !mayMatchByPosition(input, output)))
                return reportUnwritten(input, inputVector.location);
            if (!haveSameType(input, inputVector, output, *outputVector))
                return reportTypeMismatch(input, output, inputVector.location);
            if (input.isUsed() && !output.isUsed()) return reportNeverWritten(input, output);
        }
    }

private:
    const LocatedVector* findOverlappingOutput(const LocatedVector& input) const {
        for (const LocatedVector& output :
             std::ranges::equal_range(outputs_.vectors, input.location, {}, &LocatedVector::location)) {
            if (output.getFirstComponent() < input.getEndComponent() &&
                input.getFirstComponent() < output.getEndComponent())
                return &output;
        }
        return nullptr;
    }

    static bool mayMatchByPosition(VariableRef input, VariableRef output) {
        return !input.isAutomatic() || !output.isAutomatic() || input.group->isHlsl() != output.group->isHlsl();
    }

    static bool haveSameType(VariableRef input, const LocatedVector& inputVector, VariableRef output,
                             const LocatedVector& outputVector) {
        const Variable& consumed = *input.variable;
        const Variable& produced = *output.variable;
        // A member of a block may match a variable outside a block.
        const bool areBothWhole = input.getType().kind != TypeKind::Struct && output.getType().kind != TypeKind::Struct;
        return inputVector.scalar == outputVector.scalar && inputVector.componentCount == outputVector.componentCount &&
               consumed.component == produced.component &&
               ((consumed.flags ^ produced.flags) & Variable::PerPatch) == 0 &&
               (!areBothWhole || consumed.slot != produced.slot || consumed.count == produced.count);
    }

    LocatedMessage makeMessage(VariableRef input, const std::string& predicate) const {
        return {input,
                formatText("in pipeline '{}', {} {}", pipeline_, context_.describeVariant(*input.group), predicate)};
    }

    static LocatedMessage makeOutputNote(VariableRef output) {
        return {output, formatText("output '{}' is declared here", output.getLinkName())};
    }

    // Returns the output whose name is nearest to `name`, or the last output if none is near.
    VariableRef suggestOutput(std::string_view name) const {
        TypoCorrector suggester(name);
        VariableRef nearest{&producer_};
        for (const Variable& variable : producer_.declared.variables) {
            if (variable.kind != VariableKind::Output) continue;
            const VariableRef output{&producer_, &variable};
            if (output.getLinkName() == name) return output;
            suggester.addCandidate(output.getLinkName());
            if (output.getLinkName() == suggester.getBestMatch() || suggester.getBestMatch().empty()) nearest = output;
        }
        return nearest;
    }

    void reportUnwritten(VariableRef input, uint32_t location) const {
        const Severity severity = input.isUsed() ? Severity::Error
                                                 : context_.getShader(*input.group)
                                                       .diagnosticSettings.getSeverity(PackWarning::UnwrittenInput)
                                                       .value_or(Severity::Note);
        // The suggestion is linear in the outputs, so it is skipped for a diagnostic that would be dropped.
        if (severity == Severity::Note || !context_.acceptsDiagnostic(severity)) return;
        const std::string producer = context_.describeVariant(producer_);
        const VariableRef nearest = suggestOutput(input.getLinkName());
        LocatedMessage note{nearest, nearest.variable == nullptr
                                         ? formatText("{} has no outputs", producer)
                                         : formatText("the most similar output is '{}', at location {}",
                                                      nearest.getLinkName(), nearest.variable->slot)};
        std::string detail;
        if (!input.isAutomatic()) {
            detail = formatText(" at location {}", location);
        } else if (!input.getSemantic().empty()) {
            detail = formatText(" with semantic {}", input.getSemantic());
        }
        LocatedMessage message = makeMessage(
            input, formatText("{} input '{}'{}, which {} does not write", input.isUsed() ? "reads" : "declares",
                              input.getLinkName(), detail, producer));
        if (input.isUsed()) return context_.reportError(std::move(message), std::move(note));
        context_.reportWarning(PackWarning::UnwrittenInput, std::move(message), std::move(note));
    }

    void reportNeverWritten(VariableRef input, VariableRef output) const {
        context_.reportError(makeMessage(input, formatText("reads input '{}', which {} declares but never writes",
                                                           input.getLinkName(), context_.describeVariant(producer_))),
                             makeOutputNote(output));
    }

    void reportLocationMismatch(VariableRef input, VariableRef output) const {
        context_.reportError(
            makeMessage(
                input, formatText("has input '{}' at location {}, but {} writes it at location {}", input.getLinkName(),
                                  input.variable->slot, context_.describeVariant(producer_), output.variable->slot)),
            makeOutputNote(output));
    }

    void reportTypeMismatch(VariableRef input, VariableRef output, uint32_t location) const {
        const auto formatType = [](VariableRef typed) {
            return ((typed.variable->flags & Variable::PerPatch) != 0 ? "patch " : "") +
                   formatTypeName(typed.group->declared, typed.variable->type);
        };
        context_.reportError(
            makeMessage(input,
                        formatText("has input '{}' of type '{}', which differs at location {} from the type '{}' "
                                   "that {} writes",
                                   input.getLinkName(), formatType(input), location, formatType(output),
                                   context_.describeVariant(producer_))),
            makeOutputNote(output));
    }

    PackContext& context_;
    std::string_view pipeline_;
    const UsageGroup& producer_;
    VectorList outputs_;  // Sorted by location
    OutputIndex outputIndex_;
};

// What the checks of a link need from a set of usage groups, without duplicates.
struct DistinctInterfaces {
    std::vector<VariableRef> inputs;
    std::vector<const UsageGroup*> producers;  // One for each distinct list of outputs
};

DistinctInterfaces findDistinctInterfaces(std::span<const UsageGroup* const> groups) {
    DistinctInterfaces distinct;
    std::unordered_set<uint64_t> inputHashes;
    std::unordered_set<uint64_t> outputListHashes;
    TypeHashes typeHashes;
    Hasher hasher;
    for (const UsageGroup* group : groups) {
        typeHashes.compute(group->declared);
        uint64_t outputListHash = 0;
        for (const Variable& variable : group->declared.variables) {
            if (variable.kind != VariableKind::Input && variable.kind != VariableKind::Output) continue;
            const VariableRef current{group, &variable};
            hasher.clear().add(current.getLinkName()).add(current.getSemantic()).add(typeHashes[variable.type]);
            hasher.addBytes(variable.slot).addBytes(variable.component).addBytes(variable.flags);
            const uint64_t hash = hasher.addBytes(current.isUsed()).addBytes(current.isAutomatic()).value();
            if (variable.kind == VariableKind::Output) {
                outputListHash += hash;
            } else if (inputHashes.insert(hash).second) {
                distinct.inputs.push_back(current);
            }
        }
        if (outputListHashes.insert(outputListHash).second) distinct.producers.push_back(group);
    }
    return distinct;
}

// The compiler has checked the explicit locations against each other, including their components.
void checkLocationOverlaps(PackContext& context, const UsageGroup& group, VariableKind kind) {
    std::vector<VariableRef> sorted;
    for (const Variable& variable : group.declared.variables) {
        if (variable.kind == kind) sorted.push_back({&group, &variable});
    }
    std::ranges::sort(sorted, {}, [](VariableRef entry) { return std::pair(entry.variable->slot, entry.variable); });
    // Of the variables so far, the explicit one and the automatic one that end last.
    VariableRef furthest[2] = {};
    for (const VariableRef current : sorted) {
        for (const VariableRef earlier : furthest) {
            if (earlier.variable == nullptr || getEndLocation(*earlier.variable) <= current.variable->slot) continue;
            if (!current.isAutomatic() && !earlier.isAutomatic()) continue;
            const auto [automatic, other] =
                current.isAutomatic() ? std::pair(current, earlier) : std::pair(earlier, current);
            context.reportError(
                {automatic, formatText("{} '{}' of {} must have location {} to match its pipelines, but "
                                       "there it overlaps '{}'",
                                       getDirectionName(kind), automatic.getLinkName(), context.describeVariant(group),
                                       automatic.variable->slot, other.getLinkName())},
                {other, formatText("'{}' is declared here", other.getLinkName())});
        }
        VariableRef& last = furthest[current.isAutomatic() ? 1 : 0];
        if (last.variable == nullptr || getEndLocation(*last.variable) < getEndLocation(*current.variable))
            last = current;
    }
}

// From the minimums of maxVertexInputAttributes, maxFragmentOutputAttachments and the max*Components limits.
uint32_t getGuaranteedLocationCount(Stage stage, const Variable& variable) {
    if (variable.kind == VariableKind::Output && stage == Stage::Fragment) return 4;
    if (variable.kind == VariableKind::Output && stage == Stage::Mesh) return 32;
    return (variable.flags & Variable::PerPatch) != 0 ? 30 : 16;
}

// Reports the first such variable of the shader.
void checkLocationLimit(PackContext& context, uint32_t shader, VariableKind kind) {
    const Stage stage = context.getStage(shader);
    for (const UsageGroup* group : context.getInterfaces(shader)) {
        // In a library with several entry points, the reflection does not say which stage a variable belongs to.
        if (group->isOpenGl() || group->declared.entryPoints.size() != 1) return;
        for (const Variable& variable : group->declared.variables) {
            const VariableRef current{group, &variable};
            const uint32_t limit = getGuaranteedLocationCount(stage, variable);
            if (variable.kind != kind || !current.isAutomatic() || getEndLocation(variable) <= limit) continue;
            return context.reportWarning(
                PackWarning::DeviceLimit,
                {current,
                 formatText("{} '{}' of {} automatically occupies location {}, but Vulkan guarantees only {} "
                            "locations for the {}s of a {} shader",
                            getDirectionName(kind), current.getLinkName(), context.describeVariant(*group),
                            getEndLocation(variable) - 1, limit, getDirectionName(kind), getStageName(stage))});
        }
    }
}

}  // namespace

void checkVariantLocations(PackContext& context, std::span<const StageLink> links) {
    std::set<std::pair<uint32_t, VariableKind>> linkedInterfaces;
    for (const StageLink& link : links) {
        linkedInterfaces.emplace(link.producer, VariableKind::Output);
        linkedInterfaces.emplace(link.consumer, VariableKind::Input);
    }
    for (const auto& [shader, kind] : linkedInterfaces) {
        for (const UsageGroup* group : context.getInterfaces(shader)) {
            if (context.needsPatching(*group)) checkLocationOverlaps(context, *group, kind);
        }
    }
}

void checkStageLinks(PackContext& context, VariantPairing& pairing, std::span<const StageLink> links) {
    std::map<GroupSetId, DistinctInterfaces> cache;
    const auto getDistinctInterfaces = [&](GroupSetId groupSet) -> const DistinctInterfaces& {
        const auto [entry, isNew] = cache.try_emplace(groupSet);
        if (isNew) entry->second = findDistinctInterfaces(pairing.getGroups(groupSet));
        return entry->second;
    };
    for (const StageLink& link : links) {
        pairing.forEachPairing(link.producer, link.consumer, [&](GroupSetId producers, GroupSetId consumers) {
            const std::vector<VariableRef>& inputs = getDistinctInterfaces(consumers).inputs;
            if (inputs.empty()) return;
            for (const UsageGroup* producer : getDistinctInterfaces(producers).producers) {
                const ProducerCheck check(context, link.pipeline, *producer);
                for (const VariableRef input : inputs) check.checkInput(input);
            }
        });
    }
}

void checkLocationLimits(PackContext& context) {
    for (uint32_t shader = 0; shader < context.input.shaders.size(); ++shader) {
        checkLocationLimit(context, shader, VariableKind::Input);
        checkLocationLimit(context, shader, VariableKind::Output);
    }
}

}  // namespace shadercook::packing
