#include "hlsl/entry_points.h"

#include "builtins/nv_stages.h"
#include "hlsl/attributes.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/object_types.h"
#include "hlsl/stage_interface.h"

namespace shadercook::hlsl {

namespace {

// The stage whose entry point `functionDecl` is, if any.
std::optional<Stage> getEntryStage(const FrontEnd& fe, const FunctionDecl& functionDecl) {
    const Declarator& declarator = functionDecl.declarator;
    if (functionDecl.scope->record != nullptr || functionDecl.scope->isInTemplate) return std::nullopt;
    if (fe.getOptions().stage != Stage::Library) {
        const bool isEntry =
            functionDecl.scope == &fe.globalScope && fe.getSpelling(declarator.name) == fe.getOptions().sourceEntry;
        return isEntry ? std::optional(fe.getOptions().stage) : std::nullopt;
    }
    const Attribute* shader = declarator.attributes.find(AttributeKind::Shader);
    const std::optional<Stage> stage = shader != nullptr ? parseStage(shader->text) : std::nullopt;
    return stage != Stage::Library ? stage : std::nullopt;
}

spv::StorageClass getParameterStorage(const FrontEnd& fe, Stage stage, const ParameterDecl& parameter, size_t index) {
    if (stage == Stage::Mesh && parameter.modifiers.has(Modifier::Payload) &&
        !builtins::usesNvMeshShading(fe.getOptions()))
        return spv::StorageClassTaskPayloadWorkgroupEXT;
    if (stage == Stage::Callable && index == 0) return spv::StorageClassIncomingCallableDataKHR;
    const bool isHit = stage == Stage::AnyHit || stage == Stage::ClosestHit;
    if ((isHit || stage == Stage::Miss) && index == 0) return spv::StorageClassIncomingRayPayloadKHR;
    return isHit && index == 1 ? spv::StorageClassHitAttributeKHR : spv::StorageClassFunction;
}

// Only for a function that is not an entry point: an entry point's decorations apply to its inputs and outputs.
void decorateSignature(FrontEnd& fe, Function& function) {
    const FunctionDecl& functionDecl = getFunctionDecl(&function);
    for (const ParameterDecl& parameter : functionDecl.parameters) {
        applyDecorations(fe, parameter.attributes, parameter.variable->qualifiers);
        const Attribute* binding = parameter.attributes.find(AttributeKind::Binding);
        if (binding != nullptr && fe.getDialect().rejectsMisplacedQualifiers)
            reportMisplacedAttribute(fe, *binding, "global variables and cbuffers");
    }
    if (functionDecl.declarator.attributes.items.empty()) return;
    Qualifiers qualifiers;
    applyDecorations(fe, functionDecl.declarator.attributes, qualifiers);
    function.decorations = qualifiers.decorations;
}

// Exported functions would need the Linkage capability.
void rejectExports(FrontEnd& fe) {
    for (const Function* function : fe.unit->functions) {
        if (!getFunctionDecl(function).declarator.modifiers.has(Modifier::Export)) continue;
        fe.diags.error(function->loc, "a library of 'export' functions alone is not supported: Vulkan cannot link it");
        return;
    }
}

}  // namespace

void addEntryPoints(FrontEnd& fe) {
    const size_t count = fe.unit->functions.size();
    for (size_t i = 0; i < count; ++i) {
        Function* function = fe.unit->functions[i];
        const std::optional<Stage> stage =
            function->isDefined ? getEntryStage(fe, getFunctionDecl(function)) : std::nullopt;
        if (!stage) continue;
        if (fe.getOptions().stage != Stage::Library && !fe.unit->entryPoints.empty()) {
            fe.diags.error(function->loc, "the entry point '{}' is overloaded", fe.getSpelling(function->name));
            return;
        }
        fe.unit->entryPoints.push(fe.arena, buildEntryWrapper(fe, function, *stage));
    }
    if (fe.getOptions().stage == Stage::Library && fe.unit->entryPoints.empty()) rejectExports(fe);
}

void applySignatureAttributes(FrontEnd& fe, Function& function) {
    const FunctionDecl& functionDecl = getFunctionDecl(&function);
    const std::optional<Stage> stage = getEntryStage(fe, functionDecl);
    checkDeclarator(fe, functionDecl.declarator, Subject::Function);
    for (const ParameterDecl& parameter : functionDecl.parameters) checkDeclarator(fe, parameter, Subject::Parameter);
    if (!stage) decorateSignature(fe, function);
    const Attribute* shader = functionDecl.declarator.attributes.find(AttributeKind::Shader);
    if (shader != nullptr && fe.getOptions().stage == Stage::Library &&
        parseStage(shader->text).value_or(Stage::Library) == Stage::Library)
        fe.diags.error(shader->loc, "shader stage '{}' is not supported by Vulkan", shader->text);
    for (size_t i = 0; stage && i < functionDecl.parameters.size(); ++i) {
        const ParameterDecl& parameter = functionDecl.parameters[i];
        if (stage == Stage::Mesh && parameter.modifiers.has(Modifier::Payload) &&
            parameter.modifiers.has(Modifier::Out))
            fe.diags.error(parameter.loc, "mesh shader payload '{}' must be 'in', not 'out'",
                           fe.getSpelling(parameter.name));
        const spv::StorageClass storage = getParameterStorage(fe, *stage, parameter, i);
        Variable& variable = *parameter.variable;
        if (storage == spv::StorageClassFunction) continue;
        if (containsResources(fe, variable.type))
            fe.diags.error(parameter.loc, "payload or attribute type '{}' cannot contain a resource",
                           fe.getTypeName(variable.type));
        variable.storage = storage;
        variable.mode = ParameterMode::In;
        variable.flags = VariableFlag::Internal;
        if (functionDecl.body != nullptr) fe.unit->globals.push(fe.arena, &variable);
    }
}

void declareMeshOutputs(FrontEnd& fe, RecordDecl& outputs, const Declarator& parameter) {
    constexpr spv::BuiltIn kIndices[] = {spv::BuiltInPrimitivePointIndicesEXT, spv::BuiltInPrimitiveLineIndicesEXT,
                                         spv::BuiltInPrimitiveTriangleIndicesEXT};
    if (outputs.outputs != nullptr) return;
    StageInterface interface(fe, Stage::Mesh);
    Type element = fe.types.getElementType(outputs.getElementType());
    InterfaceContext context{false, fe.types.getElementCount(outputs.getElementType())};
    if (outputs.kind == RecordKind::MeshPrimitives) context.qualifiers = Qualifier::PerPrimitive;
    if (outputs.kind != RecordKind::MeshIndices) {
        outputs.outputs = interface.declareVarying(parameter, element, context);
        return interface.packDistances();
    }
    if (!element.hasIntegerComponents() || element.getComponentCount() > 3) {
        fe.diags.error(parameter.loc, "mesh shader indices must be an array of uint, uint2 or uint3, not of '{}'",
                       fe.getTypeName(element));
        element = kUint;
    }
    const Type indexType = Type::makeScalarOrVector(Scalar::U32, element.getComponentCount());
    if (!builtins::usesNvMeshShading(fe.getOptions())) {
        outputs.outputs =
            interface.declareBuiltIn(kIndices[indexType.getRowCount() - 1], indexType, context, parameter.loc);
        return;
    }
    context.vertexCount *= indexType.getRowCount();
    outputs.outputs = interface.declareBuiltIn(spv::BuiltInPrimitiveIndicesNV, kUint, context, parameter.loc);
    outputs.outputs->type = indexType;
}

}  // namespace shadercook::hlsl
