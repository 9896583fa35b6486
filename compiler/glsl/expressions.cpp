// GLSL's rules for identifiers, member access and operators.
#include "glsl/buffer_references.h"
#include "glsl/builtin_variables.h"
#include "glsl/calls.h"
#include "glsl/constructors.h"
#include "glsl/extended_types.h"
#include "glsl/memory_qualifiers.h"
#include "tree/execution_modes.h"
#include "tree/inline_spirv.h"

namespace shadercook::glsl {

namespace {

// Whether an array declared without a size is a runtime array.
bool isRuntimeArray(Parser& p, const Expr* array) {
    if (p.types.getArrayInfo(array->type).size == ArraySize::Runtime) return true;
    if (array->kind != ExprKind::Member || array->number + 1 != p.types.getElementCount(array->getOperand(0)->type))
        return false;
    const spv::StorageClass storage = getLvalueStorage(p.types, array);
    return storage == spv::StorageClassStorageBuffer ||
           (storage == spv::StorageClassUniform && p.has(Feature::UnsizedUniformArrays));
}

Expr* buildLength(Parser& p, Expr* base, SourceRange range) {
    if (base->isError()) return base;
    Builder& build = p.builder.at(range);
    if (base->type.isVector() || base->type.isMatrix()) {
        if (!p.isEs()) p.require(Feature::Pack420, range, "the length of a vector or matrix");
        return build.createInteger(p.types.getElementCount(base->type));
    }
    if (p.types.hasExtendedComponents(base->type)) return buildExtendedLength(p, base->type);
    if (!base->type.isArray()) {
        p.diags.error(range, "length() cannot be applied to type '{}'", p.getTypeName(base->type));
        return p.error(range);
    }
    p.require(Feature::Glsl120, range, "the length of an array");
    if (p.types.isUnsized(base->type) &&
        (!isRuntimeArray(p, base) || getLvalueStorage(p.types, base) == spv::StorageClassUniform)) {
        p.diags.error(range, "length() cannot be applied to the implicitly sized array type '{}'",
                      p.getTypeName(base->type));
        return p.error(range);
    }
    Expr* length = build.createArrayLength(base);
    return base->hasEffects() && length->isConstantOrSpec() ? build.createSequence({base, length}) : length;
}

void checkDynamicIndex(Parser& p, const Expr* array, SourceRange range) {
    const Variable* variable = array->kind == ExprKind::Variable ? array->variable : nullptr;
    const Type element = p.types.stripArrays(array->type);
    const StructInfo* block = p.types.getBlockInfo(element);
    const bool isResource = element.isOpaque() || (block != nullptr && block->layout != LayoutRule::None);
    if (p.types.isUnsized(array->type) && !isRuntimeArray(p, array)) {
        if (isResource) {
            p.require(Feature::NonUniformQualifier, range, "a non-constant index into an unsized array of resources");
        } else if (variable == nullptr || !variable->flags.has(VariableFlag::PerVertex)) {
            p.diags.error(range, "the implicitly sized array type '{}' requires a constant index",
                          p.getTypeName(array->type));
        }
    } else if (isResource && (element.isOpaque() || p.isEs()) && element.getKind() != TypeKind::RayQuery) {
        if (!p.has(Feature::NonUniformQualifier) && p.has(Feature::Glsl130)) {
            p.require(Feature::DynamicOpaqueIndexing, range, "a non-constant index into an array of resources");
        }
    } else if (p.isEs() && p.stage == Stage::Fragment && variable != nullptr &&
               variable->storage == spv::StorageClassOutput && !variable->qualifiers.isBuiltIn()) {
        p.diags.error(range, "in GLSL ES, an index into a fragment output must be constant");
    }
}

Expr* parseNonUniform(Parser& p, const Token& keyword) {
    const Exprs arguments = p.parseArguments();
    const SourceRange range = p.getRangeFrom(keyword.loc);
    if (arguments.size() != 1) {
        p.diags.error(range, "wrong number of arguments for 'nonuniformEXT': expected 1, got {}", arguments.size());
        return p.error(range);
    }
    return arguments[0]->isError() || arguments[0]->isConstant() ? arguments[0]
                                                                 : p.builder.at(range).createNonUniform(arguments[0]);
}

Expr* parseKeyword(Parser& p, IdentifierInfo identifier) {
    const Token& keyword = p.peek();
    if (identifier.kind == IdentifierKind::Reserved) {
        p.diags.error(keyword.loc, "'{}' is a reserved word", p.getSpelling(keyword.name));
        throw sema::SyntaxError{};
    }
    const bool isNonUniform = identifier.kind == IdentifierKind::Flag &&
                              getKeyword(identifier).value == static_cast<uint16_t>(Qualifier::NonUniform);
    if (!isNonUniform && identifier.kind != IdentifierKind::Statement) {
        if (!p.isAvailable(identifier)) return p.reportUndeclared(keyword.name, p.advance().loc);
        p.reportExpected("an expression");
    }
    p.requireKeyword(p.advance(), identifier);
    if (isNonUniform) return parseNonUniform(p, keyword);
    if (!p.at(TokenKind::Semicolon)) p.expect(TokenKind::Semicolon);
    return p.builder.at(keyword.loc).createSideEffect(getKeyword(identifier).value, kVoid, {});
}

void checkOperand(Parser& p, TokenKind op, const Expr* operand, SourceRange range) {
    const Type type = operand->type;
    if (type.isAggregate() || (type.hasComponents() && getBitWidth(type.getScalar()) < 32)) {
        requireArithmetic(p, type.isExtended() ? type.getScalar() : type, range, "an operand");
    }
    if (p.has(Feature::Glsl130)) return;
    const bool isForIntegers = op == TokenKind::Tilde || (op >= TokenKind::Percent && op <= TokenKind::Caret) ||
                               (op >= TokenKind::PercentEqual && op <= TokenKind::CaretEqual);
    if (isForIntegers) p.require(Feature::Glsl130, range, formatText("'{}'", getTokenSpelling(op)));
}

bool isStorageOnlyFloat(const Expr* operand) {
    return operand->type.hasComponents() && isStorageFloat(operand->type.getScalar());
}

Expr* rejectArithmetic(Parser& p, TokenKind op, const Expr* operand, SourceRange range) {
    p.diags.error(range, "'{}' cannot be applied to '{}'; convert it to 'float' first", getTokenSpelling(op),
                  p.getTypeName(operand->type));
    return p.error(range);
}

Expr* applyBinary(Parser& p, TokenKind op, Expr* left, Expr* right, SourceRange range) {
    if (isStorageOnlyFloat(left) && isStorageOnlyFloat(right)) return rejectArithmetic(p, op, left, range);
    checkOperand(p, op, left, range);
    checkOperand(p, op, right, range);
    return p.checkBinary(op, left, right, range);
}

Expr* applyUnary(Parser& p, TokenKind op, Expr* operand, SourceRange range) {
    if (isStorageOnlyFloat(operand)) return rejectArithmetic(p, op, operand, range);
    checkOperand(p, op, operand, range);
    return p.checkUnary(op, operand, range);
}

// A tessellation control shader's invocation may write only its own vertex.
bool writesOtherVertex(const Expr* lvalue) {
    for (; lvalue->kind != ExprKind::Variable; lvalue = lvalue->getOperand(0)) {
        if (lvalue->kind != ExprKind::Index || lvalue->getOperand(0)->kind != ExprKind::Variable) continue;
        const Expr* subscript = lvalue->getOperand(1);
        return subscript->kind != ExprKind::Variable ||
               subscript->variable->qualifiers.builtIn != spv::BuiltInInvocationId;
    }
    return false;
}

}  // namespace

Expr* Parser::parseIdentifierExpression() {
    if (!at(TokenKind::Identifier)) reportExpected("an expression");
    const Token& name = peek();
    const IdentifierInfo identifier = classifyToken(name);
    if (identifier.isKeyword()) {
        // texture2D is a function where there are no separate textures, and in the versions before them.
        const bool isFunction = (!isAvailable(identifier) || (identifier.type.isImage() && !has(Feature::Glsl140))) &&
                                builtInCalls.exists(name.name);
        if (!isFunction) return identifier.isTypeName() ? parseConstructor(*this) : parseKeyword(*this, identifier);
    }
    const Symbol* symbol = scopes.find(name.name);
    if (symbol != nullptr && symbol->kind == SymbolKind::Type) return parseConstructor(*this);
    advance();
    if (at(TokenKind::LeftParen)) return parseCall(*this, name, symbol);

    if (symbol == nullptr)
        return identifier.kind == IdentifierKind::BuiltIn ? buildBuiltInReference(*this, name)
                                                          : reportUndeclared(name.name, name.loc);
    if (symbol->kind != SymbolKind::OverloadSet && symbol->kind != SymbolKind::Other)
        return createSymbolRef(*symbol, name.loc);
    const bool allowsFunctionArguments =
        has(Feature::CooperativeMatrix2) || has(Feature::CooperativeMatrixMaintenance1);
    if (symbol->kind == SymbolKind::OverloadSet && allowsFunctionArguments && position.function != nullptr &&
        symbol->functions->nextOverload == nullptr && (at(TokenKind::Comma) || at(TokenKind::RightParen))) {
        position.function->calls.push(arena, {symbol->functions, name.loc});
        return builder.at(name.loc).createFunctionRef(symbol->functions);
    }
    if (symbol->kind == SymbolKind::OverloadSet) {
        diags.error(name.loc, "reference to function '{}' must be called", getSpelling(name.name));
    } else {
        diags.error(name.loc, "'{}' is the name of a block, not of its instance", getSpelling(name.name))
            .note(symbol->loc, "declared here");
    }
    return error(name.loc);
}

Expr* Parser::parseCast() { return has(Feature::ExplicitCastsNv) ? parseExplicitCast(*this) : nullptr; }

Expr* Parser::parseMember(Expr* base) {
    const Token& name = expect(TokenKind::Identifier);
    if (name.name == Name::Length && accept(TokenKind::LeftParen)) {
        expect(TokenKind::RightParen);
        return buildLength(*this, base, getRangeFrom(base->range.first));
    }
    if (has(Feature::Indexing64) && getSpelling(name.name) == "length64" && accept(TokenKind::LeftParen)) {
        expect(TokenKind::RightParen);
        Expr* length = buildLength(*this, base, getRangeFrom(base->range.first));
        if (length->kind == ExprKind::ArrayLength) {
            length->type = Scalar::I64;
            shadercook::addRequirement(arena, *unit, newspv::CapabilityShader64BitIndexingEXT);
        }
        return length->isError() ? length : builder.convert(length, Scalar::I64);
    }
    if (base->type.isPointer()) base = dereferenceBuffer(*this, base);
    if (base->type.isScalar()) require(isEs() ? Feature::Desktop : Feature::Pack420, name.loc, "a swizzle of a scalar");
    return checkMember(base, name);
}

Expr* Parser::handleBinaryOperator(TokenKind op, Expr* left, Expr* right, SourceRange range) {
    if (left->type.isPointer() || right->type.isPointer())
        return checkReferenceArithmetic(*this, op, left, right, range);
    if (!left->type.isExtended() && !right->type.isExtended()) return applyBinary(*this, op, left, right, range);
    return checkExtendedOperator(*this, op, {left, right}, range,
                                 [&](Exprs both) { return applyBinary(*this, op, both[0], both[1], range); });
}

Expr* Parser::handleUnaryOperator(TokenKind op, Expr* operand, SourceRange range) {
    if (operand->type.isExtended())
        return checkExtendedOperator(*this, op, {operand}, range,
                                     [&](Exprs value) { return applyUnary(*this, op, value[0], range); });
    Expr* result = applyUnary(*this, op, operand, range);
    const std::optional<double> doubleValue = op == TokenKind::Minus ? doubleLiterals.find(operand) : std::nullopt;
    if (doubleValue) doubleLiterals.add(result, -*doubleValue);
    return result;
}

Expr* Parser::handleSubscript(Expr* base, Expr* subscript, SourceRange range) {
    if (base->type.isPointer()) return checkReferenceArithmetic(*this, TokenKind::Plus, base, subscript, range);
    if (base->type.isArray() && !subscript->isConstant() && !subscript->isError())
        checkDynamicIndex(*this, base, subscript->range);
    if (has(Feature::Indexing64) && types.isUnsized(base->type) && isRuntimeArray(*this, base) &&
        subscript->type.isScalar() && subscript->type.hasIntegerComponents() &&
        !isSigned(subscript->type.getScalar())) {
        return builder.at(range).createIndex(
            base, state.zeroExtendsIndices ? builder.convert(subscript, Scalar::U64) : subscript);
    }
    return checkIndex(base, subscript, range);
}

Expr* Parser::handleAssignment(TokenKind op, Expr* lvalue, Expr* value, SourceRange range) {
    if (op == TokenKind::Equal) return checkAssign(op, lvalue, value, range);
    if (!lvalue->type.isPointer() || (op != TokenKind::PlusEqual && op != TokenKind::MinusEqual)) {
        checkOperand(*this, op, lvalue, range);
        return runToleratingWriteOnlyReads([&] { return checkAssign(op, lvalue, value, range); });
    }
    if (!requireWritable(lvalue)) return error(range);
    List<Expr*> steps;
    lvalue = stabilizeLvalue(lvalue, steps);
    const TokenKind arithmetic = op == TokenKind::PlusEqual ? TokenKind::Plus : TokenKind::Minus;
    steps.push(arena, checkAssign(TokenKind::Equal, lvalue,
                                  checkReferenceArithmetic(*this, arithmetic, lvalue, value, range), range));
    return builder.at(range).createSequence(steps.span());
}

const char* Parser::getNotWritableReason(const Expr* lvalue) {
    if (has(Feature::BufferReference)) checkReadOnlyReferenceWrite(*this, lvalue);
    if (inStage({Stage::Vertex, Stage::Compute}) || (stage == Stage::Fragment && !isEs())) return nullptr;
    const Variable* root = getRootVariable(lvalue);
    switch (root != nullptr ? root->storage : spv::StorageClassFunction) {
    case spv::StorageClassHitAttributeKHR:
        return stage == Stage::Intersection ? nullptr : "only an intersection shader can write a hit attribute";
    case spv::StorageClassTaskPayloadWorkgroupEXT:
        return stage == Stage::Task ? nullptr : "only a task shader can write its payload";
    case spv::StorageClassOutput:
        if (root->qualifiers.builtIn == spv::BuiltInFragDepth &&
            findMode(state.layout, spv::ExecutionModeEarlyFragmentTests) != nullptr) {
            return "GLSL ES does not allow writing the depth with 'early_fragment_tests'";
        }
        if (stage != Stage::TessControl || !root->flags.has(VariableFlag::PerVertex) || !writesOtherVertex(lvalue))
            return nullptr;
        return "a tessellation control shader can write a per-vertex output only at 'gl_InvocationID'";
    default: return nullptr;
    }
}

void Parser::checkRead(const Expr* lvalue) {
    if (!state.atomicCounters.empty() && getLvalueStorage(types, lvalue) == spv::StorageClassAtomicCounter) {
        diags.error(lvalue->range, "an atomic counter can be read only by atomicCounter()");
    }
    checkWriteOnlyRead(*this, lvalue);
}

}  // namespace shadercook::glsl
