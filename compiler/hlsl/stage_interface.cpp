#include "hlsl/stage_interface.h"

#include <algorithm>

#include "builtins/nv_stages.h"
#include "hlsl/conversions.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/object_types.h"
#include "support/slot_allocator.h"
#include "tree/execution_modes.h"
#include "types/layout.h"

namespace shadercook::hlsl {

namespace {

constexpr QualifierFlags kInterpolatedQualifiers{Qualifier::NoPerspective, Qualifier::Centroid, Qualifier::Sample};
constexpr QualifierFlags kInterpolation = kInterpolatedQualifiers | Qualifier::Flat;
constexpr uint32_t kMaxLeaves = 1U << 14;

bool isDistance(const Varying& leaf) { return leaf.systemValue != nullptr && leaf.systemValue->arrayLength == kUnset; }

bool isRenderTarget(std::string_view semantic) { return equalsIgnoreCase(semantic, "SV_Target"); }

// Returns the system value that a Direct3D 9 semantic stands for in this stage and direction, else `semantic`.
std::string_view translateDx9Semantic(std::string_view semantic, uint32_t index, Stage stage, bool isInput) {
    const auto matches = [&](std::string_view name) { return index == 0 && equalsIgnoreCase(semantic, name); };
    if (stage == Stage::Vertex && !isInput && matches("POSITION")) return "SV_Position";
    if (stage != Stage::Fragment) return semantic;
    if (isInput) return matches("VPOS") ? "SV_Position" : semantic;
    return equalsIgnoreCase(semantic, "COLOR") ? "SV_Target" : matches("DEPTH") ? "SV_Depth" : semantic;
}

bool canBeInterpolated(Type element) { return element.hasFloatComponents() && getBitWidth(element.getScalar()) != 64; }

bool matchesSystemValueType(const FrontEnd& fe, const Varying& leaf) {
    const SystemValue& value = *leaf.systemValue;
    const Type element = fe.types.stripArrays(leaf.type);
    if (value.arrayLength == kUnset) return element.hasFloatComponents();
    if (value.builtIn == spv::BuiltInFullyCoveredEXT && element.hasFloatComponents()) return false;
    if (value.builtIn == spv::BuiltInPosition && !leaf.context.isInput && countLeaves(fe, leaf.type) < 4 &&
        fe.getDialect().checksSemantics)
        return false;
    if (leaf.context.isInput && value.type.getComponentCount() == 3 && leaf.type.isVector()) return true;
    return countLeaves(fe, leaf.type) <= std::max(value.arrayLength, value.type.getComponentCount());
}

}  // namespace

Varying* StageInterface::declareVarying(const Declarator& declarator, Type type, const InterfaceContext& context) {
    auto* varying = fe_.arena.create<Varying>(type);
    varying->context = context;
    const size_t firstLeaf = leaves_.size();
    if (!type.isVoid()) declarePart(*varying, declarator, {});
    const auto isTessFactor = [](const Varying* leaf) {
        return leaf->systemValue != nullptr && (leaf->systemValue->builtIn == spv::BuiltInTessLevelOuter ||
                                                leaf->systemValue->builtIn == spv::BuiltInTessLevelInner);
    };
    if (std::ranges::any_of(leaves_.span().subspan(firstLeaf), isTessFactor))
        tessFactorLeaves_ = {firstLeaf, leaves_.size()};
    return varying;
}

void StageInterface::declarePart(Varying& varying, const Declarator& declarator, InheritedDeclaration outer) {
    NumberedName semantic = splitTrailingNumber(fe_.getSpelling(declarator.semantic));
    if (semantic.number == kUnset) semantic.number = 0;
    uint32_t location = declarator.attributes.getNumber(AttributeKind::Location);
    InheritedDeclaration inherited = outer;
    inherited.declarator = &declarator;
    inherited.outer = outer.declarator != nullptr ? &outer : nullptr;
    inherited.qualifiers.add(declarator.qualifiers & (kInterpolation | Qualifier::Precise));
    inherited.modifiers.add(declarator.modifiers);
    if (location != kUnset) inherited.location = &location;
    const bool overridesOuter =
        fe_.getDialect().systemValueOverridesOuterSemantic && findSystemValue(semantic.prefix) != nullptr;
    if (declarator.semantic != Name::None && (outer.semantic == nullptr || overridesOuter))
        inherited.semantic = &semantic;
    varying.loc = declarator.loc;

    const RecordDecl* record = fe_.getRecordDecl(fe_.types.stripArrays(varying.type));
    if (record == nullptr || record->kind != RecordKind::User) return declareLeaf(varying, inherited);
    if (leaves_.size() + fe_.types.getElementCount(varying.type) > kMaxLeaves) {
        throw LimitExceeded{"inputs and outputs of a stage", kMaxLeaves, declarator.loc};
    }
    varying.parts = fe_.arena.allocateArray<Varying>(fe_.types.getElementCount(varying.type));
    for (uint32_t i = 0; i < varying.parts.size(); ++i)
        varying.parts[i] = {fe_.types.getElementType(varying.type, i), {}, varying.context};
    if (varying.type.isArray()) {
        const Declarator element{{}, {}, declarator.name, declarator.loc};
        inherited.isInArray = true;
        for (Varying& part : varying.parts) declarePart(part, element, inherited);
        return;
    }
    for (const FieldDecl* field : record->fields) {
        if (field->bitOffset == 0) declarePart(varying.parts[field->memberIndex], field->declarator, inherited);
    }
}

void StageInterface::declareLeaf(Varying& leaf, const InheritedDeclaration& inherited) {
    const Declarator& declarator = *inherited.declarator;
    fe_.builder.at(declarator.loc);
    const bool isNumeric = fe_.types.stripArrays(leaf.type).isNumeric();
    if (!isNumeric && !leaf.type.isError()) {
        fe_.diags.error(declarator.loc, "type '{}' cannot be a stage input or output", fe_.getTypeName(leaf.type));
    } else if (inherited.semantic == nullptr && fe_.getDialect().checksSemantics &&
               !declarator.attributes.has(AttributeKind::BuiltIn)) {
        fe_.diags.error(declarator.loc, "entry point input or output '{}' needs a semantic",
                        fe_.getSpelling(declarator.name));
    }
    if (!isNumeric) leaf.type = kFloat;
    if (inherited.semantic != nullptr) {
        leaf.semantic = inherited.semantic->prefix;
        leaf.semanticIndex = inherited.semantic->number;
        if (fe_.getHlslOptions().dx9Semantics)
            leaf.semantic = translateDx9Semantic(leaf.semantic, leaf.semanticIndex, stage_, leaf.context.isInput);
        inherited.semantic->number += countLocations(fe_.types, leaf.type);
    }
    leaf.systemValue = resolveSystemValue(leaf, declarator);
    if (leaf.systemValue != nullptr) {
        makeBuiltIn(leaf, inherited);
    } else {
        makeUserDefined(leaf, inherited);
    }
    if (!inherited.isInArray && fe_.getDialect().checksSemantics) checkUniqueSemantic(leaf);
    leaves_.push(fe_.arena, &leaf);
}

const SystemValue* StageInterface::resolveSystemValue(const Varying& leaf, const Declarator& declarator) {
    const InterfaceContext& context = leaf.context;
    const Attribute* attribute = declarator.attributes.find(AttributeKind::BuiltIn);
    if (fe_.getHlslOptions().dx9Semantics && stage_ == Stage::Vertex && !context.isInput &&
        equalsIgnoreCase(leaf.semantic, "PSIZE"))
        return findVulkanBuiltIn("PointSize");
    const SystemValue* value =
        attribute != nullptr ? findVulkanBuiltIn(attribute->text) : findSystemValue(leaf.semantic);
    if (value != nullptr && (context.isInput ? value->inputs : value->outputs).has(stage_)) {
        const bool isVertexData = context.vertexCount != 0 || stage_ == Stage::Fragment || !context.isInput;
        const bool isMisplaced = isPerVertex(value->builtIn) ? !isVertexData || context.qualifiers.has(Qualifier::Patch)
                                                             : context.vertexCount != 0 && stage_ != Stage::Mesh;
        if (!isMisplaced) return value;
    }
    const char* direction = context.isInput ? "input" : "output";
    const bool isIgnored = attribute != nullptr && value != nullptr && value->builtIn == spv::BuiltInPointSize &&
                           stage_ == Stage::Fragment;
    if (attribute != nullptr && !isIgnored) {
        fe_.diags.error(attribute->loc, "a {} shader has no built-in {} '{}'", getStageName(stage_), direction,
                        attribute->text);
    } else if ((value != nullptr && !value->isUserDefinedElsewhere && !isIgnored && fe_.getDialect().checksSemantics) ||
               (kWorkgroupStages.has(stage_) && context.vertexCount == 0) || kRayStages.has(stage_)) {
        fe_.diags.error(declarator.loc, "a {} shader has no {} with the semantic '{}'", getStageName(stage_), direction,
                        leaf.semantic);
    }
    return nullptr;
}

Variable* StageInterface::createVariable(Name name, Type type, const InterfaceContext& context,
                                         QualifierFlags qualifiers) {
    const bool isPerVertexInput = context.qualifiers.has(Qualifier::PerVertex) && qualifiers.has(Qualifier::Flat);
    const uint32_t vertices = isPerVertexInput ? 3 : context.vertexCount;
    const Type element = fe_.types.stripArrays(type);
    qualifiers.add(context.qualifiers);
    if (!isPerVertexInput) qualifiers.remove(Qualifier::PerVertex);
    if (stage_ == (context.isInput ? Stage::Vertex : Stage::Fragment)) qualifiers.remove(kInterpolation);
    if (stage_ == Stage::Fragment && context.isInput && !canBeInterpolated(element) && !element.hasBoolComponents()) {
        qualifiers.remove(kInterpolatedQualifiers);
        qualifiers.add(Qualifier::Flat);
    }
    Variable* variable = fe_.builder.createVariable(name, vertices != 0 ? fe_.types.getArray(type, vertices) : type,
                                                    context.isInput ? spv::StorageClassInput : spv::StorageClassOutput);
    variable->flags.add(VariableFlag::Internal);
    if (vertices != 0) variable->flags.add(VariableFlag::PerVertex);
    variable->qualifiers.flags = qualifiers;
    variable->qualifiers.stream = context.stream;
    return variable;
}

Variable* StageInterface::getBuiltInVariable(spv::BuiltIn builtIn, Type type, const InterfaceContext& context,
                                             QualifierFlags qualifiers, Name name) {
    InterfaceContext builtInContext = context;
    builtInContext.qualifiers.remove({Qualifier::PerVertex, Qualifier::Patch});
    if (builtIn == spv::BuiltInTessLevelOuter || builtIn == spv::BuiltInTessLevelInner)
        qualifiers.add(Qualifier::Patch);
    if (builtIn == spv::BuiltInHelperInvocation && fe_.getOptions().target.spirvMinor >= 6)
        qualifiers.add(Qualifier::Volatile);
    qualifiers.remove({Qualifier::Flat, Qualifier::NoPerspective});
    if (context.isInput) qualifiers.remove(Qualifier::Precise);
    if (context.isInput && stage_ != Stage::Fragment) qualifiers.remove(kInterpolation);
    Variable* variable = createVariable(name, type, builtInContext, qualifiers);
    variable->qualifiers.builtIn = builtIn;
    if (!context.isInput) return variable;
    for (Variable* existing : fe_.unit->globals) {
        if (existing->qualifiers == variable->qualifiers && existing->storage == variable->storage &&
            existing->type == variable->type)
            return existing;
    }
    fe_.unit->globals.push(fe_.arena, variable);
    return variable;
}

Varying* StageInterface::declareBuiltIn(spv::BuiltIn builtIn, Type type, const InterfaceContext& context,
                                        SourceLoc loc) {
    auto* leaf = fe_.arena.create<Varying>(type, std::span<Varying>{}, context, loc);
    fe_.builder.at(loc);
    leaf->variable = getBuiltInVariable(builtIn, type, context, {}, Name::None);
    leaves_.push(fe_.arena, leaf);
    return leaf;
}

void StageInterface::applyAttributes(const InheritedDeclaration& inherited, bool isInput, Qualifiers& qualifiers) {
    for (const InheritedDeclaration* level = &inherited; level != nullptr; level = level->outer) {
        applyRequirements(fe_, level->declarator->attributes);
        applyDecorations(fe_, level->declarator->attributes, qualifiers,
                         isInput ? QualifierFlags{} : Qualifier::Invariant);
    }
}

void StageInterface::makeBuiltIn(Varying& leaf, const InheritedDeclaration& inherited) {
    const SystemValue& value = *leaf.systemValue;
    if (!matchesSystemValueType(fe_, leaf)) {
        fe_.diags.error(leaf.loc, "system value '{}' cannot have type '{}'", value.name, fe_.getTypeName(leaf.type));
        leaf.type = value.type;
    }
    const bool isNvMesh = stage_ == Stage::Mesh && builtins::usesNvMeshShading(fe_.getOptions());
    if (value.builtIn == (isNvMesh ? spv::BuiltInCullPrimitiveEXT : spv::BuiltInViewportMaskNV))
        fe_.diags.error(leaf.loc, "'{}' needs SPV_{}_mesh_shader", value.name, isNvMesh ? "EXT" : "NV");
    const bool isPerPrimitive = leaf.context.qualifiers.has(Qualifier::PerPrimitive);
    if (stage_ == Stage::Mesh && !leaf.context.isInput && isPerVertex(value.builtIn) == isPerPrimitive) {
        fe_.diags.error(leaf.loc, "system value '{}' must be in the mesh shader's '{}' output", value.name,
                        isPerPrimitive ? "vertices" : "primitives");
    }
    if (isDistance(leaf)) {
        leaf.distanceQualifiers.flags = inherited.qualifiers & Qualifier::Precise;
        return applyAttributes(inherited, leaf.context.isInput, leaf.distanceQualifiers);
    }
    const spv::BuiltIn builtIn = getBuiltIn(value, stage_, leaf.context.isInput, inherited.qualifiers);
    const Type type = value.arrayLength != 0 ? fe_.types.getArray(value.type, value.arrayLength) : value.type;
    leaf.variable = getBuiltInVariable(builtIn, type, leaf.context, inherited.qualifiers, inherited.declarator->name);
    // Entry points share an input's variable, which must not get a decoration twice.
    if (leaf.variable->qualifiers.decorations == nullptr)
        applyAttributes(inherited, leaf.context.isInput, leaf.variable->qualifiers);
    if (builtIn == spv::BuiltInVertexIndex && fe_.getHlslOptions().zeroBasedVertexId) {
        leaf.base = getBuiltInVariable(spv::BuiltInBaseVertex, kInt, leaf.context, {}, Name::None);
    } else if (builtIn == spv::BuiltInInstanceIndex && fe_.getHlslOptions().zeroBasedInstanceId) {
        leaf.base = getBuiltInVariable(spv::BuiltInBaseInstance, kInt, leaf.context, {}, Name::None);
    }
}

void StageInterface::makeUserDefined(Varying& leaf, const InheritedDeclaration& inherited) {
    const Type element = fe_.types.stripArrays(leaf.type);
    const bool isInterpolated =
        inherited.qualifiers.has(kInterpolatedQualifiers) || inherited.modifiers.has(Modifier::Linear);
    if (stage_ == Stage::Fragment && leaf.context.isInput && isInterpolated && !element.hasFloatComponents() &&
        fe_.getDialect().checksSemantics) {
        fe_.diags.error(leaf.loc, "an input of type '{}' cannot be interpolated", fe_.getTypeName(leaf.type));
    }
    const Type stored =
        element.hasBoolComponents() ? fe_.types.replaceElement(leaf.type, element.withScalar(Scalar::U32)) : leaf.type;
    const Name name = fe_.intern(
        formatText("{}.{}", leaf.context.isInput ? "in" : "out", fe_.getSpelling(inherited.declarator->name)));
    Variable* variable = leaf.variable = createVariable(name, stored, leaf.context, inherited.qualifiers);
    if (!leaf.semantic.empty()) variable->semantic = fe_.intern(formatText("{}{}", leaf.semantic, leaf.semanticIndex));

    Qualifiers& qualifiers = variable->qualifiers;
    if (inherited.location != nullptr) {
        qualifiers.location =
            std::exchange(*inherited.location, *inherited.location + countLocations(fe_.types, leaf.type));
    } else if (stage_ == Stage::Fragment && !leaf.context.isInput && isRenderTarget(leaf.semantic)) {
        qualifiers.location = leaf.semanticIndex;
    }
    applyAttributes(inherited, leaf.context.isInput, qualifiers);
    if (const Attribute* index = inherited.declarator->attributes.find(AttributeKind::Index)) {
        qualifiers.index = index->numbers[0];
        if (qualifiers.index > 1 || stage_ != Stage::Fragment || leaf.context.isInput) {
            fe_.diags.error(index->loc,
                            "attribute 'index' must be 0 or 1, and applies only to a pixel shader's output");
        }
    }
}

void StageInterface::checkUniqueSemantic(const Varying& leaf) {
    if (leaf.context.allowsDuplicateSemantics || leaf.semantic.empty()) return;
    for (const Varying* other : leaves_) {
        if (other->context.isInput == leaf.context.isInput && other->context.qualifiers == leaf.context.qualifiers &&
            other->context.stream == leaf.context.stream && other->semanticIndex == leaf.semanticIndex &&
            equalsIgnoreCase(other->semantic, leaf.semantic) && other->systemValue == leaf.systemValue) {
            fe_.diags.error(leaf.loc, "duplicate semantic '{}{}'", leaf.semantic, leaf.semanticIndex)
                .note(other->loc, "the first use is here");
            return;
        }
    }
}

void StageInterface::adoptVarying(Varying& varying) {
    if (varying.variable != nullptr) leaves_.push(fe_.arena, &varying);
    for (Varying& part : varying.parts) adoptVarying(part);
}

void StageInterface::packDistances() {
    for (const Varying* first : leaves_) {
        if (!isDistance(*first) || first->variable != nullptr) continue;
        List<std::pair<std::pair<uint32_t, size_t>, Varying*>> group;
        for (Varying* leaf : leaves_) {
            if (leaf->systemValue == first->systemValue && leaf->context.isInput == first->context.isInput) {
                group.push(fe_.arena, {{leaf->semanticIndex, group.size()}, leaf});
            }
        }
        std::ranges::sort(group);
        uint32_t length = 0;
        Qualifiers merged;
        for (const auto& entry : group) {
            const Qualifiers& declared = entry.second->distanceQualifiers;
            merged.flags.add(declared.flags);
            if (merged.decorations == nullptr) merged.decorations = declared.decorations;
            entry.second->firstElement = std::exchange(length, length + fe_.types.getScalarCount(entry.second->type));
        }
        const SystemValue& value = *first->systemValue;
        Variable* variable = getBuiltInVariable(value.builtIn, fe_.types.getArray(kFloat, length), first->context,
                                                merged.flags, fe_.intern(value.name));
        if (merged.decorations != nullptr) variable->qualifiers.decorations = merged.decorations;
        for (const auto& entry : group) entry.second->variable = variable;
    }
}

// In declaration order; but by semantic between a hull and a domain shader, whose declaration orders may differ.
void StageInterface::assignLocations(bool isInput) {
    List<Varying*> unassigned;
    SlotAllocator allocator;
    const SlotAllocator::Clique locationSpace = isInput ? spv::StorageClassInput : spv::StorageClassOutput;
    if (isInput && stage_ == Stage::TessEvaluation && !fe_.getDialect().sortsPatchLocations) {
        // glslang numbers the patch constants last, which matches the hull shader's outputs.
        std::rotate(leaves_.begin() + tessFactorLeaves_.first, leaves_.begin() + tessFactorLeaves_.second,
                    leaves_.end());
    }
    for (Varying* leaf : leaves_) {
        const Qualifiers& actual = leaf->variable->qualifiers;
        if (leaf->context.isInput != isInput || actual.isBuiltIn()) continue;
        if (actual.location == kUnset) {
            unassigned.push(fe_.arena, leaf);
            continue;
        }
        allocator.reserve(locationSpace, actual.location, countLocations(fe_.types, leaf->type));
        fe_.unit->globals.push(fe_.arena, leaf->variable);
    }
    if (stage_ == (isInput ? Stage::TessEvaluation : Stage::TessControl) && fe_.getDialect().sortsPatchLocations) {
        std::ranges::sort(unassigned, {}, [&](const Varying* leaf) {
            return std::pair(fe_.getSpelling(leaf->variable->semantic), leaf->variable->id);
        });
    }
    uint32_t next = 0;
    for (const Varying* leaf : unassigned) {
        const uint32_t count = countLocations(fe_.types, leaf->type);
        const std::optional<uint32_t> location = allocator.allocate(locationSpace, count, next);
        if (!location) fe_.diags.error(leaf->loc, "there is no range of {} free locations", count);
        leaf->variable->qualifiers.location = location.value_or(0);
        next = location.value_or(0) + count;
        leaf->variable->flags.add(VariableFlag::AutoLocation);
        fe_.unit->globals.push(fe_.arena, leaf->variable);
    }
}

void StageInterface::finish(EntryPoint& entry) {
    packDistances();
    assignLocations(true);
    assignLocations(false);
    List<Variable*> builtIns;
    for (Varying* leaf : leaves_) {
        if (!leaf->variable->qualifiers.isBuiltIn()) entry.locationVariables.push(fe_.arena, leaf->variable);
        if (leaf->context.isInput) continue;
        const spv::BuiltIn builtIn = leaf->variable->qualifiers.builtIn;
        if (builtIn != spv::BuiltInMax) {
            // Several distances share one array, and several streams share one position.
            Variable** existing =
                std::ranges::find(builtIns, builtIn, [](const Variable* one) { return one->qualifiers.builtIn; });
            if (existing != builtIns.end()) {
                leaf->variable = *existing;
                continue;
            }
            builtIns.push(fe_.arena, leaf->variable);
            fe_.unit->globals.push(fe_.arena, leaf->variable);
        }
        entry.interface.push(fe_.arena, leaf->variable);
        if (leaf->systemValue != nullptr && leaf->systemValue->mode != spv::ExecutionModeMax) {
            mergeMode(fe_.context, entry.layout, {leaf->systemValue->mode, kUnset, leaf->loc});
        }
    }
}

}  // namespace shadercook::hlsl
