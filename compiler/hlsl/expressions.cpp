// The HLSL hooks of the shared expression grammar: names, member access, subscripts, casts and overloaded operators.
#include "hlsl/calls.h"
#include "hlsl/conversions.h"
#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/object_types.h"
#include "hlsl/overloads.h"
#include "hlsl/qualifiers.h"
#include "hlsl/stage_interface.h"
#include "hlsl/texture_methods.h"
#include "hlsl/type_syntax.h"
#include "hlsl/unevaluated.h"

namespace shadercook::hlsl {

namespace {

Expr* parseBuiltinNameExpression(FrontEnd& fe, const LookupResult& named) {
    if (named.builtin.kind == IdentifierKind::Constant)
        return fe.builder.at(named.range).createUint(named.builtin.value);
    const Keyword keyword = named.builtin.getKeyword();
    if (keyword == Keyword::Sizeof) return parseSizeof(fe, named.range.first);
    if (keyword == Keyword::ResourceHeap || keyword == Keyword::SamplerHeap) {
        Expr* index = fe.parseSubscript();
        return buildHeapEntry(fe, keyword == Keyword::SamplerHeap, index, fe.getRangeFrom(named.range.first));
    }
    return fe.at(TokenKind::LeftParen) ? parseCall(fe, named) : reportUnresolvedName(fe, named, "name");
}

Expr* buildFieldReference(FrontEnd& fe, Expr* object, const FieldDecl& field, SourceRange range) {
    fe.builder.at(range);
    applyRequirements(fe, field.declarator.attributes);
    const Type owner = field.owner->type;
    const Type type = object != nullptr ? getValueType(fe, object->type) : kErrorType;
    if (type == owner || derivesFrom(fe, type, owner))
        return buildFieldAccess(fe, getBaseSubobject(fe, object, owner), field);
    return fe.reportError(range, "use of non-static member '{}' without an object",
                          fe.getSpelling(field.declarator.name));
}

Expr* buildSymbolReference(FrontEnd& fe, const LookupResult& named, Expr* object) {
    const Symbol& symbol = *named.symbol;
    if (symbol.kind == SymbolKind::Variable && symbol.variable->type.getKind() == TypeKind::String) {
        const Expr* text = symbol.variable->initializer;
        return fe.builder.at(named.range).createString(text->name);
    }
    if (symbol.kind == SymbolKind::Variable && symbol.variable->storage == spv::StorageClassWorkgroup &&
        fe.isInFunction() && fe.getDialect().restrictsSharedMemoryStages) {
        fe.requireStage(kWorkgroupStages, named.range, "groupshared memory");
    }
    if (symbol.kind <= SymbolKind::BlockMember) return fe.createSymbolRef(symbol, named.range);
    if (const auto* resource = getDeclaration<Resource>(&symbol)) return parseResource(fe, *resource, named.range);
    if (const auto* field = getDeclaration<FieldDecl>(&symbol)) {
        return buildFieldReference(fe, object != nullptr ? object : getQualifiedSubobject(fe, getThisObject(fe), named),
                                   *field, named.range);
    }
    return reportUnresolvedName(fe, named, "value");
}

bool isDeclaredConst(const Symbol& symbol) {
    if (const auto* field = getDeclaration<FieldDecl>(&symbol)) return field->declarator.modifiers.has(Modifier::Const);
    if (symbol.kind != SymbolKind::Variable) return symbol.kind == SymbolKind::BlockMember;
    return symbol.variable->flags.has(VariableFlag::Const) && getDeclaration<Expr>(&symbol) == nullptr;
}

// `object` is null unless the name follows a dot.
Expr* buildNameExpression(FrontEnd& fe, const LookupResult& named, Expr* object) {
    Expr* expr = buildSymbolReference(fe, named, object);
    // As in DXC, decltype(object.staticMember) is a reference.
    const bool isReference = object != nullptr && named.symbol->kind == SymbolKind::Variable;
    if (fe.unevaluatedOperand != nullptr)
        *fe.unevaluatedOperand = {expr, fe.position.token, isDeclaredConst(*named.symbol), isReference};
    return expr;
}

sema::UnresolvedCall parseMethodCall(FrontEnd& fe, const Expr* object, Name name) {
    const Exprs arguments = fe.parseArguments();
    return {name, fe.getRangeFrom(object->range.first), arguments};
}

// Parses a member access after the dot. `object` is a user-defined struct or a ConstantBuffer of one.
Expr* parseStructMember(FrontEnd& fe, Expr* object, const RecordDecl& record) {
    LookupResult named;
    if (fe.peek(1).kind == TokenKind::ColonColon) {
        named = parseName(fe);
    } else {
        fe.acceptKeyword(Keyword::Template);
        const Token& token = fe.peek();
        named.name = parseUnqualifiedName(fe);
        named.symbol = checkUnambiguous(fe, fe.lookup.findQualified(record.scope, named.name), token.loc);
        if (named.symbol == nullptr) return fe.checkMember(object, token);
        if (hasTemplates(*named.symbol) && fe.at(TokenKind::Less)) named.arguments = parseTemplateArgumentList(fe);
    }
    named.range = fe.getRangeFrom(object->range.first);
    if (named.symbol == nullptr) return reportUnresolvedName(fe, named, "member");
    object = getQualifiedSubobject(fe, object, named);
    if (named.symbol->kind != SymbolKind::OverloadSet) return buildNameExpression(fe, named, object);
    const sema::UnresolvedCall call = parseMethodCall(fe, object, named.name);
    return callUserFunction(fe, call, *named.symbol, named.arguments, loadBlockValue(fe, object));
}

Expr* parseImageMember(FrontEnd& fe, Expr* image, const Token& name) {
    const std::string_view text = fe.getSpelling(name.name);
    if (text != (image->type.getImageInfo().multisampled ? "sample" : "mips")) {
        sema::UnresolvedCall call = parseMethodCall(fe, image, name.name);
        image = foldCombinedSampler(fe, image, call);
        return callTextureMethod(fe, image, call);
    }
    Expr* level = fe.parseSubscript();
    Expr* position = fe.parseSubscript();
    return readTexel(fe, image, position, level, fe.getRangeFrom(image->range.first));
}

Expr* parseObjectMember(FrontEnd& fe, Expr* object, const Token& name) {
    const Type type = object->type;
    if (type.isImage()) return parseImageMember(fe, object, name);
    const TemplateArguments given = fe.at(TokenKind::Less) ? parseCompleteTemplateArguments(fe) : TemplateArguments{};
    const sema::UnresolvedCall call = parseMethodCall(fe, object, name.name);
    fe.builder.at(call.range);
    if (type.getKind() != TypeKind::RayQuery) return callObjectMethod(fe, object, call, given);
    return callRayQueryMethod(fe, fe.builder.retype(object, kRayQuery), type.getPayload() >> kRayQueryFlagsShift, call);
}

bool canOverloadOperators(Type type) { return type.isStruct() || type.isEnum(); }

bool isConstantIndexOutOfBounds(const FrontEnd& fe, Type array, const Expr* subscript) {
    return array.isArray() && !fe.types.isUnsized(array) && subscript->isConstant() &&
           subscript->type.hasIntegerComponents() &&
           static_cast<uint64_t>(fe.constants.getInteger(subscript->constant)) >= fe.types.getElementCount(array);
}

Expr* buildObjectSubscript(FrontEnd& fe, Expr* object, const RecordDecl& record, Expr* subscript, SourceRange range) {
    if (record.kind == RecordKind::User) return callOperator(fe, "[]", Operands{object, subscript}, range);
    const bool isStructured =
        record.kind == RecordKind::StructuredBuffer || record.kind == RecordKind::RWStructuredBuffer;
    if (!isStructured && !record.isMeshOutput()) return nullptr;
    subscript = fe.coerce(subscript, kUint, "in a subscript");
    fe.builder.at(range);
    if (subscript->isError()) return subscript;
    if (isStructured) return fe.builder.createIndex(getBufferElements(fe, object), subscript);
    return buildMeshOutputAccess(fe, *record.outputs, subscript);
}

}  // namespace

Expr* FrontEnd::parseIdentifierExpression() {
    // Most names are locals.
    if (const Symbol* local = at(TokenKind::Identifier) ? scopes.find(peek().name) : nullptr;
        local != nullptr && local->kind == SymbolKind::Variable && local->depth > scope->localDepth &&
        local->variable->type.isNumeric() && position.token[1].kind != TokenKind::ColonColon &&
        unevaluatedOperand == nullptr) {
        return Parser::createSymbolRef(*local, advance().loc);
    }
    acceptKeyword(Keyword::Typename);
    const LookupResult named = parseName(*this);
    if (named.isType) {
        const Type type = getDialect().hasArrayConstructors ? parseArraySuffixes(named.type.type) : named.type.type;
        if (!at(TokenKind::LeftParen))
            return reportError(named.range, "expected a value, but '{}' names a type", getSpelling(named.name));
        templates.instantiateType(type, named.range);
        const Exprs arguments = parseArguments();
        return callConstructor(*this, type, arguments, getRangeFrom(named.range.first));
    }
    if (named.symbol == nullptr) return parseBuiltinNameExpression(*this, named);
    if (named.symbol->kind == SymbolKind::OverloadSet && at(TokenKind::LeftParen)) return parseCall(*this, named);
    return buildNameExpression(*this, named, nullptr);
}

Expr* FrontEnd::parseCast() {
    const Position start = position;
    const SourceLoc first = advance().loc;
    if (!atType(*this)) {
        position = start;
        return nullptr;
    }
    const TypeSpec spec = parseCompleteTypeId(*this);
    expect(TokenKind::RightParen);
    Expr* value = at(TokenKind::LeftBrace) ? parseInitializerList(*this, spec.type) : parseUnary();
    return applyCastQualifiers(*this, spec, castTo(*this, value, spec.type, getRangeFrom(first)));
}

Expr* FrontEnd::parseMember(Expr* base) {
    const Type type = base->type;
    if (type.isScalarOrVector()) return checkMember(base, expect(TokenKind::Identifier));
    const RecordDecl* record = getRecordDecl(getValueType(*this, type));
    if (record != nullptr && record->kind == RecordKind::User) return parseStructMember(*this, base, *record);

    const Token& name = expect(TokenKind::Identifier);
    builder.at({base->range.first, name.loc});
    if (type.isMatrix()) return buildMatrixSwizzle(*this, base, name);
    if (type.isArray() && getSpelling(name.name) == "Length")
        return builder.convert(builder.createArrayLength(base), Scalar::U32);
    if (record != nullptr || type.isOpaque() || type.isPointer()) return parseObjectMember(*this, base, name);
    if (base->isError() && at(TokenKind::Less) && getSpelling(name.name) == "Load")
        parseCompleteTemplateArguments(*this);
    return checkMember(base, name);
}

Expr* FrontEnd::parseCallSuffix(Expr* callee) {
    if (!callee->type.isStruct()) return Parser::parseCallSuffix(callee);
    const Exprs operands = prependArgument(arena, callee, parseArguments());
    const SourceRange range = getRangeFrom(callee->range.first);
    Expr* result = callOperator(*this, "()", operands, range);
    return result != nullptr ? result : reportError(range, "'{}' has no operator()", getTypeName(callee->type));
}

Expr* FrontEnd::handleBinaryOperator(TokenKind op, Expr* left, Expr* right, SourceRange range) {
    const bool mayBeOverloaded = canOverloadOperators(left->type) || canOverloadOperators(right->type);
    Expr* overloaded =
        mayBeOverloaded ? callOperator(*this, getTokenSpelling(op), Operands{left, right}, range) : nullptr;
    if (overloaded != nullptr) return overloaded;
    const bool comparesAggregates =
        getDialect().comparesAggregates && (op == TokenKind::EqualEqual || op == TokenKind::BangEqual) &&
        left->type == right->type && left->type.isAggregate() &&
        !types.getProperties(left->type).has({TypeProperty::Opaque, TypeProperty::Pointer, TypeProperty::Unsized});
    if (!comparesAggregates) return checkBinary(op, left, right, range);
    Expr* areEqual = builder.at(range).createEqual(left, right);
    return op == TokenKind::EqualEqual ? areEqual : builder.createUnary(UnaryOp::Not, areEqual);
}

Expr* FrontEnd::handleUnaryOperator(TokenKind op, Expr* operand, SourceRange range) {
    Expr* overloaded =
        canOverloadOperators(operand->type) ? callOperator(*this, getTokenSpelling(op), {&operand, 1}, range) : nullptr;
    return overloaded != nullptr ? overloaded
                                 : checkUnary(op, builder.retype(operand, operand->type.stripEnum()), range);
}

Expr* FrontEnd::handleSubscript(Expr* base, Expr* subscript, SourceRange range) {
    builder.at(range);
    if (base->type.isImage()) return readTexel(*this, base, subscript, nullptr, range);
    if (getHlslOptions().version < 2021 && isConstantIndexOutOfBounds(*this, base->type, subscript)) {
        diags.warning("array-bounds", subscript->range, "array index {} is out of range for '{}'",
                      constants.getInteger(subscript->constant), getTypeName(base->type));
        subscript = builder.createInteger(0);
    }
    const RecordDecl* record = getRecordDecl(base->type);
    Expr* element = record != nullptr ? buildObjectSubscript(*this, base, *record, subscript, range) : nullptr;
    return element != nullptr ? element : checkIndex(base, subscript, range);
}

}  // namespace shadercook::hlsl
