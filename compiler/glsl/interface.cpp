#include "glsl/interface.h"

#include "glsl/extended_types.h"

#include <algorithm>

#include "glsl/stage_layout.h"
#include "glsl/transform_feedback.h"
#include "glsl/vendor_declarations.h"

namespace shadercook::glsl {

namespace {

constexpr uint32_t kComponentsPerLocation = 4;
constexpr uint32_t kCounterBytes = 4;

bool isVertexInput(const Parser& p, Storage storage) { return p.stage == Stage::Vertex && storage == Storage::In; }
bool isFragmentOutput(const Parser& p, Storage storage) {
    return p.stage == Stage::Fragment && storage == Storage::Out;
}

void checkVaryingQualifiers(Parser& p, const DeclaredQualifiers& qualifiers) {
    const Storage storage = qualifiers.storage;
    const bool isInput = storage == Storage::In;
    if (qualifiers.isPerTask() && isInput != (p.stage == Stage::Mesh)) {
        p.diags.error(qualifiers.range, "'taskNV' can be used only on task shader outputs and mesh shader inputs");
    } else if (!p.inStage(kVertexProcessingStages | Stage::Fragment) && (isInput || p.stage != Stage::Mesh) &&
               !qualifiers.isPerTask() && !qualifiers.values.isBuiltIn()) {
        p.diags.error(qualifiers.range, "a {} shader cannot declare {}", getStageName(p.stage),
                      isInput ? "inputs" : "outputs");
    }
    rejectQualifiers(p, qualifiers, kMemoryQualifiers, "an input or output");
    if (isVertexInput(p, storage)) rejectQualifiers(p, qualifiers, kVaryingQualifiers, "a vertex input");
    if (isFragmentOutput(p, storage))
        rejectQualifiers(p, qualifiers, kInterpolation | kAuxiliaryStorage, "a fragment output");
    if (isInput == (p.stage == Stage::TessControl)) {
        rejectQualifiers(p, qualifiers, Qualifier::Patch,
                         isInput ? "an input of this stage" : "an output of this stage");
    }
    if (qualifiers.values.flags.has(Qualifier::Patch))
        rejectQualifiers(p, qualifiers, kInterpolation, "a 'patch' variable");
    if (qualifiers.values.location != kUnset) {
        const bool isAttribute = isVertexInput(p, storage) || isFragmentOutput(p, storage);
        p.require(isAttribute ? Feature::AttributeLocations : Feature::VaryingLocations, qualifiers.range,
                  "'location' on this input or output");
    }
    if (qualifiers.values.flags.has(Qualifier::Invariant)) checkInvariant(p, toStorageClass(storage), qualifiers.range);
}

void checkComponent(Parser& p, Type type, uint32_t component, SourceLoc loc) {
    type = p.types.stripArrays(type);
    if (!type.isScalarOrVector()) {
        p.diags.error(loc, "'component' requires a scalar, a vector or an array of them, not '{}'",
                      p.getTypeName(type));
        return;
    }
    const uint32_t width = getBitWidth(type.getScalar()) == 64 ? 2 : 1;
    if (component + type.getRowCount() * width > kComponentsPerLocation) {
        p.diags.error(loc, "'{}' starting at component {} exceeds the 4 components of a location", p.getTypeName(type),
                      component);
    } else if (component % width != 0) {
        p.diags.error(loc, "a 64-bit type must start at component 0 or 2, not {}", component);
    }
}

// Returns why `type` is not allowed for this input or output, or null if it is.
const char* getVaryingTypeError(const Parser& p, Type type, Storage storage) {
    const Type element = p.types.stripArrays(type);
    const bool isNestedArray = type.isArray() && p.types.getElementType(type).isArray();
    if (isVertexInput(p, storage)) {
        if (element.isStruct()) return "a vertex input cannot be a struct";
        if (type.isArray() && p.isEs()) return "a vertex input cannot be an array in GLSL ES";
    } else if (isFragmentOutput(p, storage)) {
        if (!element.isScalarOrVector()) return "a fragment output must be a scalar, a vector or an array of them";
        if (getBitWidth(element.getScalar()) == 64) return "a fragment output cannot have a 64-bit type";
        if (isNestedArray && p.isEs()) return "a fragment output cannot be an array of arrays in GLSL ES";
    } else if (p.isEs() && p.inStage({Stage::Vertex, Stage::Fragment})) {
        const auto isAggregate = [](const Member& member) { return member.type.isAggregate(); };
        if (isNestedArray ||
            (element.isStruct() && (type.isArray() || std::ranges::any_of(p.types.getMembers(element), isAggregate)))) {
            return "arrays and structs cannot be nested in an input or output in GLSL ES";
        }
    }
    return nullptr;
}

void declareVarying(Parser& p, Variable& variable, Storage storage) {
    const Qualifiers& qualifiers = variable.qualifiers;
    if (qualifiers.isBuiltIn()) return;
    if (const char* reason = getVaryingTypeError(p, variable.type, storage)) p.diags.error(variable.loc, "{}", reason);
    checkVaryingType(p, variable.type, qualifiers, storage, variable.loc);
    if (qualifiers.location == kUnset && (qualifiers.component != kUnset || qualifiers.index != kUnset)) {
        p.diags.error(variable.loc, "'{}' requires 'location'", qualifiers.index != kUnset ? "index" : "component");
    }
}

void declareStorageImage(Parser& p, Variable& variable, ImageInfo info, const LayoutRow* format) {
    const QualifierFlags flags = variable.qualifiers.flags;
    if (format == nullptr) {
        if (p.isEs() || !flags.has(Qualifier::WriteOnly)) {
            p.require(Feature::ImageLoadFormatted, variable.loc,
                      p.isEs() ? "an image without a format" : "an image that is not 'writeonly' and has no format");
        }
        return;
    }
    if (format->sampledType != info.sampled) {
        p.diags.error(variable.loc, "image format '{}' does not match the sampled type of '{}'", format->name,
                      p.getTypeName(Type::makeImage(info)));
        return;
    }
    info.format = static_cast<spv::ImageFormat>(format->code);
    variable.type = p.types.replaceElement(variable.type, Type::makeImage(info));
    if (p.isEs() && !flags.has({Qualifier::ReadOnly, Qualifier::WriteOnly}) && !format->name.starts_with("r32")) {
        p.diags.error(variable.loc, "in GLSL ES, an image of format '{}' must be 'readonly' or 'writeonly'",
                      format->name);
    }
}

uint32_t getCounterEndOffset(const Parser& p, const Variable& counter) {
    return counter.qualifiers.offset + kCounterBytes * p.types.getScalarCount(counter.type);
}

// Returns the default offset of the next atomic counter with this binding.
uint32_t getNextCounterOffset(const Parser& p, uint32_t binding) {
    uint32_t next = 0;
    for (const Variable* counter : p.state.atomicCounters) {
        if (counter->qualifiers.binding != binding) continue;
        next = getCounterEndOffset(p, *counter);
    }
    return next;
}

void declareAtomicCounter(Parser& p, Variable& variable) {
    Qualifiers& qualifiers = variable.qualifiers;
    variable.storage = spv::StorageClassAtomicCounter;
    if (qualifiers.binding == kUnset) p.diags.error(variable.loc, "an atomic counter requires a 'binding'");
    requireSized(p, variable.type, variable.loc, "an atomic counter");
    if (qualifiers.offset == kUnset) qualifiers.offset = getNextCounterOffset(p, qualifiers.binding);
    if (qualifiers.offset % kCounterBytes != 0)
        p.diags.error(variable.loc, "atomic counter offset {} must be a multiple of 4", qualifiers.offset);
    for (const Variable* other : p.state.atomicCounters) {
        const uint32_t offset = other->qualifiers.offset;
        if (other->qualifiers.binding != qualifiers.binding) continue;
        if (std::max(offset, qualifiers.offset) >=
            std::min(getCounterEndOffset(p, *other), getCounterEndOffset(p, variable)))
            continue;
        p.diags
            .error(variable.loc, "atomic counter '{}' overlaps '{}'", p.getSpelling(variable.name),
                   p.getSpelling(other->name))
            .note(other->loc, "declared here");
    }
    p.state.atomicCounters.push(p.arena, &variable);
}

void declareUniform(Parser& p, Variable& variable, const DeclaredQualifiers& qualifiers, bool isAtomicCounter) {
    variable.storage = spv::StorageClassUniformConstant;
    const Type element = p.types.stripArrays(variable.type);
    const ImageInfo image = element.isImage() ? element.getImageInfo() : ImageInfo{};
    const bool isSubpassInput = image.dim == spv::DimSubpassData;
    const bool isStorageImage = image.use == ImageUse::Storage && !isSubpassInput;
    if (isStorageImage) {
        declareStorageImage(p, variable, image, qualifiers.format);
    } else if (!element.isExtended()) {
        QualifierFlags rejected = kMemoryQualifiers;
        rejected.remove({Qualifier::NonPrivate, Qualifier::NonTemporal});
        rejectQualifiers(p, qualifiers, rejected, "a uniform that is not an image");
    }
    if (!isStorageImage && qualifiers.format != nullptr) p.diags.error(variable.loc, "only an image can have a format");
    if (isSubpassInput) p.requireStage(Stage::Fragment, variable.loc, "a subpass input");
    const bool hasIndex = variable.qualifiers.inputAttachment != kUnset;
    if (isSubpassInput != hasIndex &&
        (hasIndex || variable.type.isArray() || !p.has(Feature::OptionalAttachmentIndex))) {
        p.diags.error(variable.loc, "{}",
                      isSubpassInput ? "a subpass input requires an 'input_attachment_index'"
                                     : "only a subpass input can have an 'input_attachment_index'");
    }
    if (isAtomicCounter) return declareAtomicCounter(p, variable);

    if (variable.qualifiers.offset != kUnset)
        p.diags.error(variable.loc, "only a block member or an atomic counter can have an 'offset'");
    if (image.dim == spv::DimRect && p.isVulkan())
        p.diags.error(variable.loc, "rectangle textures are not supported in Vulkan");
    if (element.getKind() == TypeKind::RayQuery) p.diags.error(variable.loc, "a ray query cannot be a uniform");
    applyResourceLayout(p, variable, qualifiers);
    if (!element.isStruct() && p.types.getProperties(element).has(TypeProperty::Opaque)) {
        if (p.isVulkan()) variable.qualifiers.location = kUnset;
    } else if (p.isVulkan()) {
        p.diags
            .error(variable.loc, "in Vulkan, a uniform of type '{}' must be in a block", p.getTypeName(variable.type))
            .note(variable.loc, "write 'layout(binding = 0) uniform Name {{ ... }};', or use push constants");
    } else if (variable.qualifiers.binding != kUnset && !p.types.getProperties(element).has(TypeProperty::Opaque)) {
        p.diags.error(variable.loc, "only a block or an opaque uniform can have a 'binding'");
    }
}

// Ray payloads and callable data have separate location namespaces.
void reserveRayLocation(Parser& p, Variable& variable) {
    const auto isPayload = [](const Variable& candidate) {
        return candidate.storage == spv::StorageClassRayPayloadKHR ||
               candidate.storage == spv::StorageClassIncomingRayPayloadKHR;
    };
    const bool isIncoming =
        variable.storage != spv::StorageClassRayPayloadKHR && variable.storage != spv::StorageClassCallableDataKHR;
    const uint32_t location = variable.qualifiers.location;
    for (const Variable* previous : p.state.rayLocations) {
        if (location != kUnset && previous->qualifiers.location == location &&
            isPayload(*previous) == isPayload(variable)) {
            p.diags.error(variable.loc, "location {} is already in use", location)
                .note(previous->loc, "previous use is here");
            return;
        }
        if (isIncoming && previous->storage == variable.storage) {
            p.diags.error(variable.loc, "a shader can have only one incoming payload or callable data variable")
                .note(previous->loc, "the previous declaration is here");
            return;
        }
    }
    p.state.rayLocations.push(p.arena, &variable);
}

void declareShared(Parser& p, const Variable& variable) {
    const bool isBlock = p.types.getBlockInfo(variable.type) != nullptr;
    (isBlock ? p.state.hasSharedBlocks : p.state.hasSharedVariables) = true;
    if (p.state.hasSharedBlocks && p.state.hasSharedVariables) {
        p.diags.error(variable.loc, "a shader cannot have both 'shared' blocks and 'shared' variables outside them");
    }
}

}  // namespace

void checkStorage(Parser& p, DeclaredQualifiers& qualifiers) {
    if (qualifiers.storage == Storage::InOut || (qualifiers.isConst && qualifiers.storage != Storage::Const)) {
        p.diags.error(qualifiers.range, "'{}{}' can be used only on parameters", qualifiers.isConst ? "const " : "",
                      getStorageName(qualifiers.storage));
        qualifiers.storage = Storage::None;
        qualifiers.isConst = false;
    }
    if (qualifiers.storage == Storage::In || qualifiers.storage == Storage::Out) {
        checkVaryingQualifiers(p, qualifiers);
    } else {
        rejectQualifiers(p, qualifiers, kVaryingQualifiers, "a variable that is not an input or output");
    }
    if (qualifiers.storage != Storage::None && qualifiers.storage != Storage::In) {
        rejectQualifiers(p, qualifiers, Qualifier::NonUniform, "a global with a storage qualifier other than 'in'");
    }
}

void checkInvariant(Parser& p, spv::StorageClass storage, SourceRange range) {
    const uint16_t firstWithOutputsOnly = p.isEs() ? 300 : 420;
    const bool allowsInputs = p.features.getVersion().number < firstWithOutputsOnly && p.stage != Stage::Vertex;
    if (storage != spv::StorageClassOutput && (storage != spv::StorageClassInput || !allowsInputs)) {
        p.diags.error(range, "only an output can be 'invariant'");
    }
}

void checkVaryingType(Parser& p, Type type, const Qualifiers& qualifiers, Storage storage, SourceLoc loc) {
    const TypeProperties contents = p.types.getProperties(type);
    if (contents.has({TypeProperty::Bool, TypeProperty::Opaque, TypeProperty::Pointer})) {
        const char* part = contents.has(TypeProperty::Bool)     ? "a bool"
                           : contents.has(TypeProperty::Opaque) ? "an opaque type"
                                                                : "a buffer reference";
        p.diags.error(loc, "an input or output cannot be or contain {}", part);
    } else if (contents.has({TypeProperty::Extended, TypeProperty::StorageFloat})) {
        p.diags.error(loc, "an input or output cannot be of type '{}'", p.getTypeName(type));
    } else if (p.stage == Stage::Fragment && storage == Storage::In &&
               contents.has({TypeProperty::Integer, TypeProperty::Bits64}) &&
               !qualifiers.flags.has({Qualifier::Flat, Qualifier::PerVertex, Qualifier::PerPrimitive})) {
        p.diags.error(loc, "a fragment input of type '{}' must be 'flat'", p.getTypeName(type));
    }
    if (qualifiers.component != kUnset && !type.isError()) checkComponent(p, type, qualifiers.component, loc);
}

void declareInterfaceVariable(Parser& p, Variable& variable, const DeclaredQualifiers& qualifiers,
                              const TypeSpecifier& specifier) {
    checkStorable(p, variable.type, variable.loc);
    const Storage storage = qualifiers.storage;
    if (storage == Storage::Uniform) {
        declareUniform(p, variable, qualifiers, specifier.isAtomicCounter);
    } else if (storage == Storage::Inline || storage == Storage::TileImage) {
        requireInnerSizes(p, variable.type, variable.loc);
    } else if (storage == Storage::Buffer) {
        p.diags.error(variable.loc, "a 'buffer' variable must be in a block");
    } else if (specifier.isAtomicCounter || p.types.getProperties(variable.type).has(TypeProperty::Opaque)) {
        p.diags.error(variable.loc, "a variable of an opaque type cannot be declared '{}'", getStorageName(storage));
    } else if (storage == Storage::In || storage == Storage::Out) {
        declareVarying(p, variable, storage);
    } else {
        requireSized(p, variable.type, variable.loc, "in shared memory or a payload");
        // Only a block's members can be decorated Volatile.
        if (!p.types.stripArrays(variable.type).isPointer())
            rejectQualifiers(p, qualifiers, Qualifier::Volatile, "a variable that is not an image or a buffer");
    }
    addToInterface(p, variable, storage);
}

void addToInterface(Parser& p, Variable& variable, Storage storage) {
    if (variable.qualifiers.set != kUnset && variable.qualifiers.set != 0)
        p.require(Feature::Vulkan, variable.loc, "a descriptor set");
    if (storage == Storage::Shared) return declareShared(p, variable);
    if (!variable.qualifiers.isInHeap()) variable.flags.add(VariableFlag::KeptIfUnused);
    if (storage >= Storage::RayPayload && storage <= Storage::CallableDataIn && storage != Storage::HitAttribute)
        reserveRayLocation(p, variable);

    const bool isImplicit = p.types.isUnsized(variable.type);
    if (isPerVertex(p, storage, variable.qualifiers.flags)) {
        if (variable.type.isArray()) {
            addPerVertexArray(p, &variable);
        } else if (!variable.type.isError()) {
            p.diags.error(variable.loc, "{1} '{0}' must be an array with an element for each {2}",
                          p.getSpelling(variable.name), storage == Storage::In ? "input" : "output",
                          variable.qualifiers.flags.has(Qualifier::PerPrimitive) ? "primitive" : "vertex");
        }
    } else if (isImplicit && p.isEs() && !p.has(Feature::NonUniformQualifier)) {
        requireSized(p, variable.type, variable.loc, "a variable or a block in GLSL ES");
    }
    if (storage != Storage::Out) return;
    if (p.state.invariantOutputs) variable.qualifiers.flags.add(Qualifier::Invariant);
    assignOutputLayout(p, variable);
}

void setAtomicCounterDefault(Parser& p, const DeclaredQualifiers& qualifiers) {
    // The default offset is recorded as a counter of size 0.
    Variable* marker = p.builder.at(qualifiers.range).createVariable(Name::None, kVoid);
    marker->qualifiers = qualifiers.values;
    declareAtomicCounter(p, *marker);
}

}  // namespace shadercook::glsl
