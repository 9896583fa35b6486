#include "glsl/spirv_intrinsics.h"

#include <algorithm>

#include "builtins/cooperative.h"
#include "glsl/type_specifiers.h"
#include "tree/inline_spirv.h"

namespace shadercook::glsl {

namespace {

SpirvKeyword getSpirvKeyword(Parser& p, const Token& keyword) {
    return static_cast<SpirvKeyword>(getKeyword(p.classifyName(keyword.name)).value);
}

uint32_t parseEnumerant(Parser& p, uint32_t maxValue = INT32_MAX) {
    Expr* argument = p.parseAssignment();
    const int64_t value = p.evaluateInteger(argument, "a SPIR-V enumerant").value_or(0);
    if (value >= 0 && value <= maxValue) return static_cast<uint32_t>(value);
    p.diags.error(argument->range, "SPIR-V enumerant {} is out of range: expected 0 to {}", value, maxValue);
    return 0;
}

Expr* parseString(Parser& p) {
    if (!p.at(TokenKind::String)) p.reportExpected("a string");
    return p.parseAssignment();
}

void parseList(Parser& p, FunctionRef<void()> parseItem) {
    p.expect(TokenKind::LeftBracket);
    do {
        parseItem();
    } while (p.accept(TokenKind::Comma));
    p.expect(TokenKind::RightBracket);
}

// Parses the opening parenthesis and the `name = value` pairs after it. Only instructions and types have `id` and
// `set`.
InlineInstruction parseInstructionArguments(Parser& p, bool takesId) {
    p.expect(TokenKind::LeftParen);
    InlineInstruction instruction{kUnset};
    SpirvRequirements& requirements = instruction.requirements;
    while (p.at(TokenKind::Identifier) && p.peek(1).kind == TokenKind::Equal) {
        const Token& key = p.advance();
        p.advance();
        const std::string_view name = p.getSpelling(key.name);
        if (name == "extensions") {
            parseList(p, [&] { requirements.extensions.push(p.arena, parseString(p)->name); });
        } else if (name == "capabilities") {
            parseList(
                p, [&] { requirements.capabilities.push(p.arena, static_cast<spv::Capability>(parseEnumerant(p))); });
        } else if (takesId && name == "set") {
            instruction.set = parseString(p)->name;
        } else if (takesId && name == "id") {
            instruction.number = parseEnumerant(p, UINT16_MAX);
        } else {
            p.diags.error(key.loc, "expected 'extensions' or 'capabilities'{}", takesId ? ", 'set' or 'id'" : "");
            throw sema::SyntaxError{};
        }
        if (!p.accept(TokenKind::Comma)) break;
    }
    if (takesId && instruction.number == kUnset) p.reportExpected("'id = number'");
    return instruction;
}

Expr* parseOperand(Parser& p, SpirvKeyword form) {
    if (form == SpirvKeyword::Strings || (form == SpirvKeyword::Literals && p.at(TokenKind::String)))
        return parseString(p);
    Expr* value = p.parseAssignment();
    if (form == SpirvKeyword::Literals) return checkLiteralOperand(p.builder, value);
    const bool isGlobal = value->kind == ExprKind::Variable && value->variable->isGlobal();
    if (value->isError() || value->isConstantOrSpec() || isGlobal) return value;
    p.diags.error(value->range, "an id operand must be a constant or a global variable");
    return p.error(value->range);
}

// Parses the arguments of a decoration or an execution mode.
Annotation parseAnnotation(Parser& p, SpirvKeyword form) {
    addRequirement(p.arena, *p.unit, parseInstructionArguments(p, false).requirements);
    const uint32_t number = parseEnumerant(p);
    List<Expr*> operands;
    while (p.accept(TokenKind::Comma)) operands.push(p.arena, parseOperand(p, form));
    p.expect(TokenKind::RightParen);
    return {number, operands.span()};
}

TypeOperand parseTypeOperand(Parser& p) {
    if (isTypeName(p, p.peek()) &&
        (p.peek(1).kind != TokenKind::LeftParen || p.classifyToken(p.peek()).kind == IdentifierKind::SpirvType)) {
        return {TypeOperand::Kind::Type, parseTypeSpecifier(p).type};
    }
    const bool isId = p.accept(p.intern("spirv_id"));
    Expr* value = p.parseAssignment();
    if (!value->isSpecConstant() && !(isId && value->isConstant() && value->type.isScalar())) {
        const Expr* literal = checkLiteralOperand(p.builder, value);
        return {TypeOperand::Kind::Literal, literal->type, literal->number};
    }
    TypeOperand operand = builtins::makeTypeOperand(p.builder, value);
    if (operand.specialized != nullptr) operand.specialized = p.internSpecConstant(value);
    return operand;
}

}  // namespace

void parseSpirvQualifier(Parser& p, DeclaredQualifiers& qualifiers, const Token& keyword) {
    const SpirvKeyword intrinsic = getSpirvKeyword(p, keyword);
    if (intrinsic == SpirvKeyword::Instruction) {
        qualifiers.instruction = p.arena.create<InlineInstruction>(parseInstructionArguments(p, true));
        p.expect(TokenKind::RightParen);
        return;
    }
    const Annotation annotation =
        parseAnnotation(p, intrinsic == SpirvKeyword::StorageClass ? SpirvKeyword::Literals : intrinsic);
    if (intrinsic != SpirvKeyword::StorageClass)
        return addDecoration(p.arena, *p.unit, qualifiers.values, annotation.number, annotation.operands);
    if (!annotation.operands.empty() || annotation.number == spv::StorageClassFunction) {
        p.diags.error(p.getRangeFrom(keyword.loc),
                      "'spirv_storage_class' requires one argument, a storage class other than Function");
    }
    setStorage(p, qualifiers, Storage::Inline, keyword);
    qualifiers.inlineStorage = static_cast<spv::StorageClass>(annotation.number);
}

void parseSpirvMode(Parser& p, const Token& keyword) {
    if (p.scopes.getDepth() != 0) p.diags.error(keyword.loc, "an execution mode can be declared only at global scope");
    const Annotation mode = parseAnnotation(p, getSpirvKeyword(p, keyword));
    p.expect(TokenKind::Semicolon);
    addInlineMode(p.arena, *p.unit, mode.number, mode.operands);
}

Type parseSpirvType(Parser& p, const Token& keyword) {
    const auto guard = p.enterNesting();
    const InlineInstruction instruction = parseInstructionArguments(p, true);
    List<TypeOperand> operands;
    while (!p.at(TokenKind::RightParen)) {
        operands.push(p.arena, parseTypeOperand(p));
        if (!p.accept(TokenKind::Comma)) break;
    }
    p.expect(TokenKind::RightParen);
    if (std::ranges::any_of(operands, &Type::isError, &TypeOperand::type)) return kErrorType;
    const ExtendedInfo info{static_cast<Opcode>(instruction.number), operands.span(), keyword.name};
    if (instruction.set != Name::None || info.hasComponents()) {
        p.diags.error(p.getRangeFrom(keyword.loc), "'spirv_type' does not support {}",
                      instruction.set != Name::None ? "extended instruction sets" : "types that have a GLSL keyword");
        return kErrorType;
    }
    addRequirement(p.arena, *p.unit, instruction.requirements);
    return p.types.getExtended(info);
}

}  // namespace shadercook::glsl
