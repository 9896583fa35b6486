// Builds the value of a global resource, or of the part of it that subscripts and member accesses select.
#include "hlsl/front_end.h"
#include "hlsl/object_types.h"

namespace shadercook::hlsl {

namespace {

// A resource or an element of an array of resources: its HLSL type, and the lvalues of its data and its counter.
struct ResourceAccess {
    Type type;
    Expr* lvalue;
    Expr* counter;

    ResourceAccess getElement(FrontEnd& fe, Expr* index) const {
        return {fe.types.getElementType(type), fe.builder.createIndex(lvalue, index),
                counter != nullptr ? fe.builder.createIndex(counter, index) : nullptr};
    }
};

Expr* buildAccessValue(FrontEnd& fe, const ResourceAccess& access) {
    Builder& build = fe.builder;
    const Type type = access.type;
    const RecordDecl* record = fe.getRecordDecl(fe.types.stripArrays(type));
    // A multidimensional array of resources is flattened, so only its elements can be loaded.
    const bool isFlattened = type.isArray() && fe.types.stripArrays(type).isOpaque() &&
                             isArrayOfArrays(fe, getRootVariable(access.lvalue)->type);
    if (access.lvalue->type == type && (record == nullptr || !record->isBlock()) && !isFlattened) return access.lvalue;
    if (fe.types.isUnsized(type))
        return fe.reportError(build.getRange(), "unbounded resource array '{}' can only be subscripted",
                              fe.getTypeName(type));
    if (type.isArray()) {
        return build.generateComposite(getValueType(fe, type), [&](uint32_t i) {
            return buildAccessValue(fe, access.getElement(fe, build.createInteger(i)));
        });
    }
    if (type.isImage()) return build.createInstruction(spv::OpImage, type, {access.lvalue});
    if (record->isBlock()) return loadBlockValue(fe, access.lvalue);
    if (access.counter == nullptr) return build.construct(type, {build.createAddressOf(access.lvalue)});
    return build.construct(type, {build.createAddressOf(access.lvalue), build.createAddressOf(access.counter)});
}

ResourceAccess accessResource(FrontEnd& fe, const Resource& resource) {
    Expr* lvalue = fe.builder.createVariableRef(resource.variable);
    return {resource.type, resource.member != kUnset ? fe.builder.createMember(lvalue, resource.member) : lvalue,
            resource.counter != nullptr ? fe.builder.createVariableRef(resource.counter) : nullptr};
}

Expr* buildResourceValue(FrontEnd& fe, const Resource& resource) {
    if (resource.variable != nullptr) {
        fe.resources.markCounterUsed(resource.counter);
        return buildAccessValue(fe, accessResource(fe, resource));
    }
    fe.unit->needsLegalization = true;
    return fe.builder.generateComposite(resource.type,
                                        [&](uint32_t i) { return buildResourceValue(fe, resource.parts[i]); });
}

// Consumes `.member` or `[constant]` if it selects one part of a struct of resources, and returns that part or null.
const Resource* acceptPart(FrontEnd& fe, const Resource& resource) {
    const sema::Parser::Position start = fe.position;
    if (resource.type.isStruct() && fe.accept(TokenKind::Dot)) {
        const RecordDecl& record = *fe.getRecordDecl(resource.type);
        const auto* field = getDeclaration<FieldDecl>(fe.lookup.findInScope(record.scope, fe.advance().name));
        if (field != nullptr && !field->isBitField()) return &resource.parts[field->memberIndex];
    } else if (resource.type.isArray() && fe.peek(2).kind == TokenKind::RightBracket && fe.at(TokenKind::LeftBracket)) {
        const Expr* index = fe.parseSubscript();
        const bool isKnown = index->isConstant() && index->type.hasIntegerComponents();
        const auto partIndex = static_cast<uint64_t>(isKnown ? fe.constants.getInteger(index->constant) : -1);
        if (partIndex < resource.parts.size()) return &resource.parts[partIndex];
    }
    fe.position = start;
    return nullptr;
}

}  // namespace

Expr* parseResource(FrontEnd& fe, const Resource& aggregate, SourceRange range) {
    const Resource* resource = &aggregate;
    if (resource->isOrdered && fe.position.function != nullptr)
        getFunctionDecl(fe.position.function).usesOrderedViews = true;
    while (resource->variable == nullptr) {
        const Resource* part = acceptPart(fe, *resource);
        fe.builder.at(range);
        if (part == nullptr) return buildResourceValue(fe, *resource);
        resource = part;
    }
    fe.builder.at(range);
    ResourceAccess access = accessResource(fe, *resource);
    while (access.type.isArray() && fe.at(TokenKind::LeftBracket)) {
        Expr* index = fe.builder.evaluateOnce(fe.parseSubscript());
        Expr* checked = fe.checkIndex(access.lvalue, index, fe.getRangeFrom(range.first));
        if (checked->isError()) return checked;
        access = access.getElement(fe, checked->getOperand(1));
    }
    const RecordDecl* record = fe.getRecordDecl(access.type);
    if (record != nullptr && record->isBlock() && fe.at(TokenKind::Dot)) return access.lvalue;
    if (!fe.at(TokenKind::Dot) && !fe.at(TokenKind::LeftBracket)) fe.resources.markCounterUsed(resource->counter);
    return buildAccessValue(fe, access);
}

Expr* loadBlockValue(FrontEnd& fe, Expr* object) {
    const Type type = getValueType(fe, object->type);
    if (type == object->type) return object;
    return fe.builder.generateComposite(type, [&](uint32_t i) { return fe.builder.createMember(object, i); });
}

Expr* foldCombinedSampler(FrontEnd& fe, Expr* image, sema::UnresolvedCall& call) {
    if (image->kind != ExprKind::Instruction || image->opcode != spv::OpImage || call.arguments.empty()) return image;
    if (!fe.resources.isCombinedSampler(getRootVariable(call.arguments[0]))) return image;
    call.arguments = call.arguments.subspan(1);
    return image->getOperand(0);
}

}  // namespace shadercook::hlsl
