#include "hlsl/resources.h"

#include <algorithm>
#include <string>
#include <utility>

#include "hlsl/attributes.h"
#include "hlsl/conversions.h"
#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/object_types.h"

namespace shadercook::hlsl {

namespace {

constexpr uint32_t kMaxResourcesInStruct = 1U << 16;

Variable* addGlobal(FrontEnd& fe, Name name, Type type, spv::StorageClass storage) {
    Variable* variable = fe.builder.createVariable(name, type, storage);
    variable->flags.add(VariableFlag::LinksByOwnName);
    fe.unit->globals.push(fe.arena, variable);
    return variable;
}

const FieldDecl& findField(const RecordDecl& record, uint32_t member) {
    return **std::ranges::lower_bound(record.fields, member, {}, &FieldDecl::memberIndex);
}

void checkResourceAttributes(FrontEnd& fe, const Declarator& declarator) {
    const Type element = fe.types.stripArrays(declarator.type);
    const RecordDecl* record = fe.getRecordDecl(element);
    const auto check = [&](AttributeKind kind, bool applies, std::string_view target) {
        const Attribute* attribute = declarator.attributes.find(kind);
        if (attribute != nullptr && !applies) reportMisplacedAttribute(fe, *attribute, target);
    };
    check(AttributeKind::CounterBinding,
          record != nullptr && record->kind >= RecordKind::RWStructuredBuffer &&
              record->kind <= RecordKind::ConsumeBuffer,
          "read-write, append and consume structured buffers");
    check(AttributeKind::InputAttachment, element.isImage() && element.getImageInfo().dim == spv::DimSubpassData,
          "subpass inputs");
    check(AttributeKind::CombinedImageSampler, element.isImage() || element.getKind() == TypeKind::Sampler,
          "textures and samplers");
}

Symbol makeResourceSymbol(FrontEnd& fe, const Declarator& declarator, const Resource& resource) {
    const bool isPlain = resource.variable != nullptr && resource.variable->type == resource.type &&
                         fe.types.stripArrays(resource.type).isOpaque() && !resource.isOrdered &&
                         !isArrayOfArrays(fe, resource.type);
    if (isPlain) return makeVariableSymbol(declarator.name, resource.variable);
    return makeSymbol(fe, declarator.name, declarator.loc, {fe.arena.create<Resource>(resource)});
}

Symbol declareUnboundBlock(FrontEnd& fe, const Declarator& declarator, spv::StorageClass storage) {
    const Type element = getValueType(fe, declarator.type);
    if (!element.isStruct() || containsResources(fe, element)) {
        fe.diags.error(declarator.attributes.items[0].loc,
                       "push constants and shader records must be a struct without resources, not '{}'",
                       fe.getTypeName(declarator.type));
        return {declarator.name};
    }
    checkMatrixOrder(fe, element, {}, declarator.loc);
    const Type block = fe.objectTypes.getBlockType(element, RecordKind::ConstantBuffer,
                                                   getLayoutRule(fe, RecordKind::StructuredBuffer));
    fe.builder.at(declarator.attributes.items[0].loc);
    Variable* variable = addGlobal(fe, getQualifiedName(fe, declarator.name), block, storage);
    applyDecorations(fe, declarator.attributes, variable->qualifiers);
    return makeResourceSymbol(fe, declarator, {block, variable});
}

}  // namespace

// Creates the variables of one resource declaration.
class ResourceTable::ResourceBuilder {
public:
    ResourceBuilder(ResourceTable& table, const Declarator& declarator)
        : table_(table), fe_(table.fe_), declarator_(declarator), request_(table.addRequest(declarator)) {}

    // `spec` is that of the declaration, or of the struct field that is being declared.
    Resource declareResource(const TypeSpec& spec, Type type, Name name) {
        spec_ = &spec;
        const Type element = fe_.types.stripArrays(type);
        const RecordDecl* record = fe_.getRecordDecl(element);
        Resource resource{type};
        resource.isOrdered = containsOrderedView(fe_, spec);
        if (!containsResources(fe_, type)) {
            Declarator data{{type}, {}, name, declarator_.loc};
            const Symbol symbol = table_.addBlockMember(data);
            resource.variable = symbol.variable;
            resource.member = symbol.member;
        } else if (record == nullptr) {
            resource.variable = addOpaqueVariable(type, name);
        } else if (record->isBlock()) {
            const bool isStorage = record->kind == RecordKind::TextureBuffer;
            resource.variable =
                addBoundVariable(name, type, isStorage ? spv::StorageClassStorageBuffer : spv::StorageClassUniform);
        } else if (record->isBuffer()) {
            resource.variable = addBoundVariable(name, getBlockArrayType(type, 0), spv::StorageClassStorageBuffer);
            if (fe_.types.getElementCount(element) > 1) resource.counter = addCounter(type, name, *record);
        } else {
            resource.parts = declareParts(spec, type, name);
        }
        return resource;
    }

private:
    Type getBlockArrayType(Type buffers, uint32_t which) const {
        const Type pointer = fe_.types.getElementType(fe_.types.stripArrays(buffers), which);
        return fe_.types.replaceElement(buffers, fe_.types.getPointerInfo(pointer).pointee);
    }

    QualifierFlags getAccessQualifiers() const { return getValueQualifiers(*spec_) & kAccessQualifiers; }

    Variable* addBoundVariable(Name name, Type type, spv::StorageClass storage) {
        Variable* variable = addGlobal(fe_, name, type, storage);
        variable->qualifiers.flags = getAccessQualifiers();
        applyDecorations(fe_, declarator_.attributes, variable->qualifiers, kAccessQualifiers);
        request_->variables.push(fe_.arena, variable);
        return variable;
    }

    Variable* addOpaqueVariable(Type type, Name name) {
        const Type element = fe_.types.stripArrays(type);
        const bool isCombined = declarator_.attributes.has(AttributeKind::CombinedImageSampler);
        if (isCombined && element.isImage() && element.getImageInfo().use == ImageUse::Texture) {
            ImageInfo info = element.getImageInfo();
            info.use = ImageUse::Combined;
            type = fe_.types.replaceElement(type, Type::makeImage(info));
        }
        Variable* variable = addBoundVariable(name, type, spv::StorageClassUniformConstant);
        if (isCombined && element.getKind() == TypeKind::Sampler) {
            // The sampler shares the texture's binding, so it takes the register shift of textures.
            if (request_->slot.letter == 's') request_->slot.letter = 't';
            table_.unit_.combinedSamplers.push(fe_.arena, variable);
        }
        if (element.getKind() == TypeKind::RayQuery)
            fe_.diags.error(declarator_.loc, "global RayQuery '{}' must be static", fe_.getSpelling(name));
        if (element.isImage() && getBitWidth(element.getImageInfo().sampled) == 16 &&
            element.getImageInfo().dim == spv::DimBuffer && element.getImageInfo().use == ImageUse::Texture) {
            fe_.diags.error(declarator_.loc, "'{}' is not supported: Vulkan has no typed buffers of 16-bit elements",
                            fe_.getTypeName(element));
        }
        if (element.isImage() && element.getImageInfo().dim == spv::DimSubpassData) {
            variable->qualifiers.inputAttachment = declarator_.attributes.getNumber(AttributeKind::InputAttachment);
        }
        return variable;
    }

    Variable* addCounter(Type type, Name name, const RecordDecl& record) {
        const Name counterName = fe_.intern(formatText("{}.counter", fe_.getSpelling(name)));
        auto* request = fe_.arena.create<BindingRequest>();
        request->binding = declarator_.attributes.getNumber(AttributeKind::CounterBinding);
        request->counted = request_;
        Variable* counter =
            fe_.builder.createVariable(counterName, getBlockArrayType(type, 1), spv::StorageClassStorageBuffer);
        counter->flags.add(VariableFlag::LinksByOwnName);
        counter->qualifiers.flags = getAccessQualifiers();
        request->variables.push(fe_.arena, counter);
        if (record.kind == RecordKind::RWStructuredBuffer && fe_.getDialect().declaresCountersOnUse) {
            table_.unit_.optionalCounters.push(fe_.arena, {request});
        } else {
            table_.unit_.requests.push(fe_.arena, request);
            fe_.unit->globals.push(fe_.arena, counter);
        }
        return counter;
    }

    std::span<Resource> declareParts(const TypeSpec& spec, Type type, Name name) {
        if (countLeaves(fe_, type) > kMaxResourcesInStruct) {
            throw LimitExceeded{"resources in one global struct", kMaxResourcesInStruct, declarator_.loc};
        }
        if (fe_.types.isUnsized(type))
            fe_.diags.error(declarator_.loc, "array '{}' of structs that contain resources needs a size",
                            fe_.getSpelling(name));
        table_.unit_.hasResourceStructs = true;
        const std::span<Resource> parts = fe_.arena.allocateArray<Resource>(fe_.types.getElementCount(type));
        for (uint32_t i = 0; i < parts.size(); ++i) {
            const std::string partName =
                type.isArray()
                    ? formatText("{}[{}]", fe_.getSpelling(name), i)
                    : formatText("{}.{}", fe_.getSpelling(name), fe_.getSpelling(fe_.types.getMembers(type)[i].name));
            parts[i] = declareResource(type.isArray() ? spec : findField(*fe_.getRecordDecl(type), i).declarator,
                                       fe_.types.getElementType(type, i), fe_.intern(partName));
        }
        return parts;
    }

    ResourceTable& table_;
    FrontEnd& fe_;
    const Declarator& declarator_;
    BindingRequest* request_;
    const TypeSpec* spec_ = nullptr;
};

BindingRequest* ResourceTable::addRequest(const Declarator& declarator) {
    auto* request = fe_.arena.create<BindingRequest>();
    request->slot = declarator.registerAssignment;
    if (const Attribute* binding = declarator.attributes.find(AttributeKind::Binding)) {
        request->binding = binding->numbers[0];
        request->set = binding->numbers[1];
        if (request->binding != kUnset) request->slot = {};
    }
    unit_.requests.push(fe_.arena, request);
    return request;
}

Symbol ResourceTable::declareUniform(const Declarator& declarator) {
    fe_.builder.at(declarator.loc);
    Type type = declarator.type;
    if (const Attribute* format = declarator.attributes.find(AttributeKind::ImageFormat)) {
        type = applyImageFormat(fe_, type, *format, declarator.loc);
    }
    if (!checkStorable(fe_, type, declarator.loc)) return {declarator.name};
    checkResourceAttributes(fe_, declarator);
    if (const spv::StorageClass storage = getBlockStorage(declarator); storage != spv::StorageClassUniform) {
        return declareUnboundBlock(fe_, declarator, storage);
    }
    if (containsResources(fe_, type)) {
        ResourceBuilder builder(*this, declarator);
        return makeResourceSymbol(
            fe_, declarator,
            builder.declareResource(declarator, makeRuntimeArray(fe_, type), getQualifiedName(fe_, declarator.name)));
    }
    if (fe_.types.getProperties(type).has(TypeProperty::Unsized)) {
        fe_.diags.error(declarator.loc, "array '{}' needs a size", fe_.getSpelling(declarator.name));
    } else if (declarator.attributes.has(AttributeKind::Binding) && fe_.getDialect().rejectsMisplacedQualifiers) {
        fe_.diags.error(declarator.loc, "'{}' is a member of a uniform block, so it cannot have a binding",
                        fe_.getSpelling(declarator.name));
    }
    return addBlockMember(declarator);
}

void ResourceTable::markCounterUsed(const Variable* counter) {
    if (counter == nullptr) return;
    for (OptionalCounter& optional : unit_.optionalCounters) {
        if (optional.request->variables[0] == counter && !std::exchange(optional.isUsed, true))
            unit_.usedCounters.push(fe_.arena, optional.request);
    }
}

bool ResourceTable::isCombinedSampler(const Variable* variable) const {
    return std::ranges::contains(unit_.combinedSamplers, variable);
}

void ResourceTable::addOrderedStatic(const Variable* variable) { unit_.orderedStatics.push(fe_.arena, variable); }

bool ResourceTable::usesOrderedStatic() const {
    return std::ranges::any_of(unit_.orderedStatics,
                               [](const Variable* variable) { return variable->flags.has(VariableFlag::Used); });
}

void ResourceTable::beginUnit() {
    unit_ = {};
    const bool isFirstUnit = fe_.context.variableCount == 0;
    if (isFirstUnit) earlierResources_ = {};
}

void ResourceTable::endUnit() {
    if (unit_.defaultBlock != nullptr) {
        endBlock(*unit_.defaultBlock);
        unit_.defaultBlock->request->applySlot(fe_.getHlslOptions().globalsSlot);
    }
    for (BindingRequest* counter : unit_.usedCounters) {
        unit_.requests.push(fe_.arena, counter);
        fe_.unit->globals.push(fe_.arena, counter->variables[0]);
    }
    fe_.heaps.appendRequests(unit_.requests);
    assignBindings(fe_, unit_.requests.span(), earlierResources_.span(), unit_.hasResourceStructs);
    for (const BindingRequest* request : unit_.requests) {
        for (Variable* variable : request->variables) {
            if (variable->qualifiers.binding != kUnset) earlierResources_.push(fe_.arena, variable);
        }
    }
}

}  // namespace shadercook::hlsl
