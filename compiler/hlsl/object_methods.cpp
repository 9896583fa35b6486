// The methods of structured buffers, streams and vk::BufferPointer, and the functions on device addresses.
#include "hlsl/calls.h"
#include "hlsl/conversions.h"
#include "hlsl/declarations.h"
#include "hlsl/entry_points.h"
#include "hlsl/front_end.h"
#include "hlsl/object_types.h"
#include "types/layout.h"

namespace shadercook::hlsl {

using sema::UnresolvedCall;

namespace {

// Returns the only member of the buffer's data block (index 0) or counter block (index 1).
Expr* getBlockMember(FrontEnd& fe, Expr* buffer, uint32_t blockIndex) {
    Builder& build = fe.builder;
    const bool isGlobal =
        buffer->kind == ExprKind::Construct && buffer->getOperand(blockIndex)->kind == ExprKind::AddressOf;
    Expr* pointer =
        isGlobal ? buffer->getOperand(blockIndex) : build.evaluateOnce(build.createMember(buffer, blockIndex));
    return build.createMember(build.dereference(pointer), 0);
}

// Returns the counter's value before an increment, or after a decrement.
Expr* updateCounter(FrontEnd& fe, Expr* buffer, int step, SourceRange range) {
    Builder& build = fe.builder;
    Expr* counter = getBlockMember(fe, buffer, 1);
    fe.resources.markCounterUsed(getRootVariable(counter));
    Expr* before = build.createTemporary(kInt);
    Expr* update = callIntrinsic(fe, "InterlockedAdd", {counter, build.createInteger(step), before}, range);
    Expr* result = step > 0 ? before : build.createBinary(BinaryOp::Add, before, build.createInteger(step));
    return build.createSequence({update, build.convert(result, Scalar::U32)});
}

Expr* callGetDimensions(FrontEnd& fe, Expr* buffer, const UnresolvedCall& call) {
    return callWithParameters(fe, call, {{kUint, ParameterMode::Out}, {kUint, ParameterMode::Out}}, [&](Exprs outputs) {
        Builder& build = fe.builder;
        const Type block = fe.types.getPointerInfo(fe.types.getElementType(buffer->type)).pointee;
        const uint32_t stride =
            fe.types.getArrayInfo(fe.types.getElementType(fe.types.applyLayout(block, LayoutRule::None))).stride;
        Expr* length = build.convert(build.createArrayLength(getBufferElements(fe, buffer)), Scalar::U32);
        return build.createVoidSequence(
            {build.createAssign(outputs[0], length), build.createAssign(outputs[1], build.createUint(stride))});
    });
}

Expr* callStructuredMethod(FrontEnd& fe, Expr* buffer, const RecordDecl& record, const UnresolvedCall& call) {
    Builder& build = fe.builder;
    const std::string_view name = fe.getSpelling(call.name);
    const auto elementAt = [&](Expr* index) { return build.createIndex(getBufferElements(fe, buffer), index); };
    if (buffer->kind != ExprKind::Construct) buffer = build.evaluateOnce(buffer);
    if (name == "GetDimensions") return callGetDimensions(fe, buffer, call);
    if (record.kind == RecordKind::AppendBuffer && name == "Append") {
        return callWithParameters(fe, call, {{record.getElementType()}}, [&](Exprs value) {
            return build.createVoidSequence(
                {build.createAssign(elementAt(updateCounter(fe, buffer, 1, call.range)), value[0])});
        });
    }
    if (record.kind == RecordKind::ConsumeBuffer && name == "Consume") {
        return callWithParameters(fe, call, {}, [&](Exprs) {
            return build.evaluateOnce(elementAt(updateCounter(fe, buffer, -1, call.range)));
        });
    }
    if (record.kind == RecordKind::RWStructuredBuffer && (name == "IncrementCounter" || name == "DecrementCounter")) {
        return callWithParameters(
            fe, call, {}, [&](Exprs) { return updateCounter(fe, buffer, name[0] == 'I' ? 1 : -1, call.range); });
    }
    if (record.kind > RecordKind::RWStructuredBuffer || name != "Load") return reportUnknownMethod(fe, buffer, call);
    if (call.arguments.size() != 1)
        return callWithParameters(fe, call, {{kUint}}, [&](Exprs) { return build.createError(); });
    // The result stays an lvalue, so that only the members that are used are loaded.
    Expr* index = fe.coerce(call.arguments[0], kUint, "in an argument");
    return index->isError() ? index : build.at(call.range).makeRvalue(elementAt(index));
}

Expr* callStreamMethod(FrontEnd& fe, Expr* stream, RecordDecl& record, const UnresolvedCall& call) {
    const std::string_view name = fe.getSpelling(call.name);
    if (name != "Append" && name != "RestartStrip") return reportUnknownMethod(fe, stream, call);
    declareStreamFunctions(fe, record);
    return fe.callOverloads({call.name, call.range, prependArgument(fe.arena, stream, call.arguments)},
                            name == "Append" ? record.appendFunction : record.restartStripFunction);
}

// Any other pointer is a vk::SpirvType.
bool isBufferPointer(const FrontEnd& fe, Type type) {
    const RecordDecl* target = type.isPointer() ? fe.getRecordDecl(fe.types.getPointerInfo(type).pointee) : nullptr;
    return target != nullptr && target->kind == RecordKind::PointerTarget;
}

const RecordDecl& getPointerTarget(const FrontEnd& fe, Type pointer) {
    return *fe.getRecordDecl(fe.types.getPointerInfo(pointer).pointee);
}

Expr* dereferenceBufferPointer(FrontEnd& fe, Expr* pointer) {
    const auto alignment = static_cast<uint32_t>(getPointerTarget(fe, pointer->type).arguments[1].value);
    if (!checkStorable(fe, getPointerTarget(fe, pointer->type).getElementType(), fe.builder.getRange()))
        return fe.builder.createError();
    return fe.builder.createMember(fe.builder.dereference(pointer, alignment), 0);
}

// Returns an lvalue of `type` at the address in the first argument. An optional alignment follows `argumentCount`
// arguments.
Expr* dereferenceAddress(FrontEnd& fe, const UnresolvedCall& call, Type type, size_t argumentCount) {
    constexpr int64_t kDefaultAlignment = 4;
    if (call.arguments.size() != argumentCount && call.arguments.size() != argumentCount + 1) {
        return fe.reportError(call.range, "'{}' expects {} arguments and an optional alignment, got {} arguments",
                              fe.getSpelling(call.name), argumentCount, call.arguments.size());
    }
    const std::optional<int64_t> alignment = call.arguments.size() > argumentCount
                                                 ? fe.evaluateInteger(call.arguments.back(), "an alignment")
                                                 : kDefaultAlignment;
    const Type pointer = alignment ? fe.objectTypes.getBufferPointerType(type, *alignment, call.range) : kErrorType;
    Expr* address = castTo(fe, fe.coerce(call.arguments[0], Scalar::U64, "in an address"), pointer, call.range);
    return address->isError() ? address : dereferenceBufferPointer(fe, address);
}

Expr* castBetweenPointers(FrontEnd& fe, bool isStatic, const UnresolvedCall& call,
                          TemplateArguments templateArguments) {
    if (call.arguments.size() != 1 || !isBufferPointer(fe, call.arguments[0]->type) || templateArguments.empty() ||
        templateArguments.size() > 2) {
        return fe.reportError(call.range,
                              "'{}' expects a pointee type and an optional alignment as template arguments, and one "
                              "'vk::BufferPointer' argument",
                              fe.getSpelling(call.name));
    }
    Expr* pointer = call.arguments[0];
    const RecordDecl& source = getPointerTarget(fe, pointer->type);
    const int64_t sourceAlignment = source.arguments[1].value;
    const int64_t alignment = templateArguments.size() > 1 ? templateArguments[1].value : sourceAlignment;
    if (sourceAlignment != 0 && alignment > sourceAlignment)
        return fe.reportError(call.range, "a pointer cast cannot increase the alignment from {} to {}", sourceAlignment,
                              alignment);
    if (isStatic && source.getElementType() != templateArguments[0].type &&
        !derivesFrom(fe, source.getElementType(), templateArguments[0].type)) {
        return fe.reportError(call.range, "'{}' is not a base class of '{}'", fe.getTypeName(templateArguments[0].type),
                              fe.getTypeName(source.getElementType()));
    }
    const Type target = fe.objectTypes.getBufferPointerType(templateArguments[0].type, alignment, call.range);
    return target.isError() ? fe.builder.createError() : fe.builder.at(call.range).bitcast(pointer, target);
}

}  // namespace

Expr* getBufferElements(FrontEnd& fe, Expr* buffer) { return getBlockMember(fe, buffer, 0); }

uint32_t getNaturalSize(FrontEnd& fe, Type type) {
    // An empty struct has size 0 in HLSL, although its layout has a non-zero stride.
    return fe.types.getScalarCount(type) == 0 ? 0 : getExtent(fe.types, type, LayoutRule::DxStructured).size;
}

Expr* callObjectMethod(FrontEnd& fe, Expr* object, const UnresolvedCall& call, TemplateArguments templateArguments) {
    if (isBufferPointer(fe, object->type)) {
        return fe.getSpelling(call.name) == "Get" && call.arguments.empty() ? dereferenceBufferPointer(fe, object)
                                                                            : reportUnknownMethod(fe, object, call);
    }
    RecordDecl* record = fe.getRecordDecl(object->type);
    if (record != nullptr && record->isStream()) return callStreamMethod(fe, object, *record, call);
    if (record == nullptr || !record->isBuffer()) return reportUnknownMethod(fe, object, call);
    return record->kind >= RecordKind::ByteBuffer ? callByteBufferMethod(fe, object, call, templateArguments)
                                                  : callStructuredMethod(fe, object, *record, call);
}

Expr* callPointerFunction(FrontEnd& fe, Keyword keyword, const UnresolvedCall& call,
                          TemplateArguments templateArguments) {
    for (const Expr* argument : call.arguments) {
        if (argument->isError()) return fe.builder.createError();
    }
    if (!templateArguments.empty() && templateArguments[0].isValue)
        return fe.reportError(call.range, "the first template argument of '{}' must be a type",
                              fe.getSpelling(call.name));
    if (keyword == Keyword::RawBufferLoad) {
        return fe.builder.makeRvalue(
            dereferenceAddress(fe, call, templateArguments.empty() ? kUint : templateArguments[0].type, 1));
    }
    if (keyword != Keyword::RawBufferStore)
        return castBetweenPointers(fe, keyword == Keyword::StaticPointerCast, call, templateArguments);
    const Type deduced = call.arguments.size() > 1 ? resolveLiteralType(call.arguments[1]->type) : kUint;
    Expr* lvalue = dereferenceAddress(fe, call, templateArguments.empty() ? deduced : templateArguments[0].type, 2);
    return lvalue->isError() ? lvalue : fe.checkAssign(TokenKind::Equal, lvalue, call.arguments[1], call.range);
}

}  // namespace shadercook::hlsl
