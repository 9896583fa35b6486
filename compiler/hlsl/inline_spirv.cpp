#include "hlsl/inline_spirv.h"

#include <algorithm>

#include "hlsl/calls.h"
#include "hlsl/front_end.h"
#include "hlsl/object_types.h"
#include "hlsl/type_syntax.h"
#include "tree/inline_spirv.h"

namespace shadercook::hlsl {

namespace {

bool isDecoration(const Attribute& attribute) {
    return attribute.kind == AttributeKind::Decorate || attribute.kind == AttributeKind::DecorateId;
}

QualifierFlags getDecorationFlag(uint32_t decoration) {
    switch (decoration) {
    case spv::DecorationInvariant: return Qualifier::Invariant;
    case spv::DecorationCoherent: return Qualifier::Coherent;
    case spv::DecorationVolatile: return Qualifier::Volatile;
    default: return {};
    }
}

// The operands of a decoration or execution mode: ids if `areIds`, else literals. None after an error.
std::optional<Exprs> convertOperands(FrontEnd& fe, Exprs arguments, bool areIds) {
    const std::span<Expr*> operands = fe.arena.copy(arguments);
    for (Expr*& operand : operands) {
        if (operand->kind == ExprKind::String) continue;
        if (!areIds) {
            const bool isWide = operand->type == Type(Scalar::U64) || operand->type == Type(Scalar::I64);
            operand = checkLiteralOperand(fe.builder, isWide ? fe.builder.convert(operand, Scalar::U32) : operand);
        } else if (operand->isConstantOrSpec()) {
            operand = fe.coerce(operand, resolveLiteralType(operand->type), "in an operand");
        } else if (!operand->isError()) {
            operand = fe.reportError(operand->range, "an id operand must be a constant or a specialization constant");
        }
        if (operand->isError()) return std::nullopt;
    }
    return operands;
}

TypeOperand makeTypeOperand(const FrontEnd& fe, Type type) {
    const RecordDecl* record = fe.getRecordDecl(type);
    const bool isLiteral = record != nullptr && record->kind == RecordKind::Literal;
    if (isLiteral) record = fe.getRecordDecl(record->getElementType());
    if (record == nullptr || record->kind != RecordKind::IntegralConstant) return {TypeOperand::Kind::Type, type};
    const Type scalar = record->getElementType();
    return {isLiteral ? TypeOperand::Kind::Literal : TypeOperand::Kind::Constant, scalar,
            fromInteger(scalar.getScalar(), record->arguments[1].value)};
}

// The compiler's own type for a type instruction, or the error type. SPIR-V forbids declaring such a type twice.
Type findNativeType(FrontEnd& fe, Opcode opcode, std::span<const TypeOperand> operands) {
    if (operands.empty()) {
        return opcode == spv::OpTypeRayQueryKHR                ? kRayQuery
               : opcode == spv::OpTypeAccelerationStructureKHR ? Type(TypeKind::AccelerationStructure)
               : opcode == spv::OpTypeSampler                  ? Type::makeSampler(false)
                                                               : kErrorType;
    }
    const TypeOperand& first = operands[0];
    const TypeOperand& last = operands.back();
    if (opcode == spv::OpTypeInt || (opcode == spv::OpTypeFloat && operands.size() == 1)) {
        const Scalar family = opcode == spv::OpTypeFloat ? Scalar::F32 : last.value != 0 ? Scalar::I32 : Scalar::U32;
        const Type number = getScalarOfWidth(family, first.value);
        return number.isVoid() ? kErrorType : number;
    }
    const auto count = static_cast<uint32_t>(std::min<uint64_t>(last.value, limits::kMaxArrayLength));
    if (opcode == spv::OpTypeVector && first.type.isScalar() && count >= 2 && count <= 4)
        return Type::makeVector(first.type.getScalar(), count);
    if (opcode == spv::OpTypeArray && count != 0) return fe.types.getArray(first.type, count);
    if (opcode == spv::OpTypeRuntimeArray) return fe.types.getArray({first.type, 0, ArraySize::Runtime});
    if (opcode == spv::OpTypePointer)
        return fe.types.getPointer(last.type, static_cast<spv::StorageClass>(first.value));
    return kErrorType;
}

Type getInstructionType(FrontEnd& fe, const ExtendedInfo& info) {
    const Type native = findNativeType(fe, info.opcode, info.operands);
    return native.isError() ? fe.types.getExtended(info) : native;
}

Type getDefinedType(FrontEnd& fe, int64_t number, SourceRange range) {
    if (const Type type = fe.objectTypes.findDefinedType(number); !type.isError()) return type;
    return fe
        .reportError(
            range, "'vk::ext_type<{}>' must follow the call of the 'vk::ext_type_def' function that gives its operands",
            number)
        ->type;
}

// `arguments` are `valueCount` values (the opcode, then size and alignment unless opaque), followed by the operands.
Type getSpirvType(FrontEnd& fe, LookupResult& named, TemplateArguments arguments, size_t valueCount) {
    if (arguments.size() < valueCount ||
        !std::ranges::all_of(arguments.first(valueCount), &TemplateArgument::isValue) ||
        std::ranges::any_of(arguments.subspan(valueCount), &TemplateArgument::isValue)) {
        return kErrorType;
    }
    List<TypeOperand> operands;
    for (const TemplateArgument& argument : arguments.subspan(valueCount))
        operands.push(fe.arena, makeTypeOperand(fe, argument.type));
    const auto opcode = static_cast<Opcode>(arguments[0].value);
    const Type type = getInstructionType(fe, {opcode, operands.span(), named.name});
    const bool isNatural =
        valueCount == 1 || !type.isNumeric() ||
        (arguments[1].value == getNaturalSize(fe, type) && arguments[2].value == getNaturalSize(fe, type.getScalar()));
    if (!isNatural) named.type.modifiers.add(Modifier::ExplicitLayout);
    return type;
}

}  // namespace

void applyRequirements(FrontEnd& fe, const Attributes& attributes) {
    for (const Attribute& attribute : attributes.items) {
        SpirvRequirements requirements;
        if (attribute.kind == AttributeKind::Capability) {
            requirements.capabilities.push(fe.arena, static_cast<spv::Capability>(attribute.numbers[0]));
        }
        if (attribute.kind == AttributeKind::Extension)
            requirements.extensions.push(fe.arena, fe.intern(attribute.text));
        addRequirement(fe.arena, *fe.unit, requirements);
    }
}

void applyDecorations(FrontEnd& fe, const Attributes& attributes, Qualifiers& qualifiers, QualifierFlags modeled) {
    for (const Attribute& attribute : attributes.items) {
        if (!isDecoration(attribute)) continue;
        if (const QualifierFlags flag = getDecorationFlag(attribute.numbers[0]) & modeled; !flag.empty()) {
            qualifiers.flags.add(flag);
            continue;
        }
        const auto operands =
            convertOperands(fe, attribute.arguments.subspan(1), attribute.kind == AttributeKind::DecorateId);
        if (operands) addDecoration(fe.arena, *fe.unit, qualifiers, attribute.numbers[0], *operands);
    }
}

Expr* defineType(FrontEnd& fe, const FunctionDecl& definer, Exprs arguments) {
    List<TypeOperand> operands;
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Attributes& attributes = definer.parameters[i].attributes;
        const Type type = definer.parameters[i].type;
        if (attributes.has(AttributeKind::ByReference)) {
            operands.push(fe.arena, {TypeOperand::Kind::Type, type});
            continue;
        }
        const Expr* word = checkLiteralOperand(fe.builder, fe.coerce(arguments[i], type, "in an argument"));
        if (word->isError()) return fe.builder.createError();
        const bool isLiteral = attributes.has(AttributeKind::AsLiteral);
        operands.push(fe.arena,
                      {isLiteral ? TypeOperand::Kind::Literal : TypeOperand::Kind::Constant, type, word->number});
    }
    const auto& numbers = definer.declarator.attributes.find(AttributeKind::TypeDefinition)->numbers;
    const ExtendedInfo info{static_cast<Opcode>(numbers[1]), operands.span(), fe.intern("vk::ext_type")};
    fe.objectTypes.addDefinedType(numbers[0], getInstructionType(fe, info));
    return fe.builder.createVoidSequence({});
}

void applyInstruction(FrontEnd& fe, Function& function) {
    const FunctionDecl& functionDecl = getFunctionDecl(&function);
    if (functionDecl.parameters.empty() && functionDecl.declarator.attributes.has(AttributeKind::TypeDefinition))
        defineType(fe, functionDecl, {});
    const Attribute* attribute = functionDecl.declarator.attributes.find(AttributeKind::Instruction);
    if (attribute == nullptr) return;
    const Name set = attribute->arguments.size() > 1 && attribute->arguments[1]->kind == ExprKind::String
                         ? attribute->arguments[1]->name
                         : Name::None;
    function.instruction = fe.arena.create<InlineInstruction>(attribute->numbers[0], set);
    for (const ParameterDecl& parameter : functionDecl.parameters) {
        if (parameter.attributes.has(AttributeKind::ByReference)) parameter.variable->mode = ParameterMode::Reference;
        if (parameter.attributes.has(AttributeKind::AsLiteral)) parameter.variable->flags.add(VariableFlag::Literal);
    }
}

bool applyInlineStorage(FrontEnd& fe, const Declarator& declarator, Variable& variable) {
    const uint32_t input = declarator.attributes.getNumber(AttributeKind::BuiltInInput);
    const uint32_t output = declarator.attributes.getNumber(AttributeKind::BuiltInOutput);
    const uint32_t storage = declarator.attributes.getNumber(AttributeKind::StorageClass);
    if (input == kUnset && output == kUnset) {
        if (storage == kUnset || (storage == spv::StorageClassFunction && !variable.isGlobal())) return false;
        variable.storage = static_cast<spv::StorageClass>(storage);
        return true;
    }
    if (input != kUnset && output != kUnset) {
        fe.diags.error(declarator.attributes.find(AttributeKind::BuiltInOutput)->loc,
                       "'{}' cannot be both a built-in input and a built-in output", fe.getSpelling(declarator.name));
    } else if (!declarator.modifiers.has(Modifier::Static) ||
               (input != kUnset) != declarator.modifiers.has(Modifier::Const)) {
        fe.diags.error(declarator.loc, "built-in '{}' must be declared '{}'", fe.getSpelling(declarator.name),
                       input != kUnset ? "static const" : "static");
    }
    variable.storage = input != kUnset ? spv::StorageClassInput : spv::StorageClassOutput;
    variable.qualifiers.builtIn = static_cast<spv::BuiltIn>(std::min(input, output));
    if (input != kUnset && fe.getOptions().stage == Stage::Fragment && variable.type.hasIntegerComponents()) {
        variable.qualifiers.flags.add(Qualifier::Flat);
    }
    if (input == spv::BuiltInHelperInvocation && fe.getOptions().target.spirvMinor >= 6)
        variable.qualifiers.flags.add(Qualifier::Volatile);
    return true;
}

Type parseInlineType(FrontEnd& fe, LookupResult& named) {
    const TemplateArguments arguments = parseCompleteTemplateArguments(fe);
    if (std::ranges::any_of(arguments, &Type::isError, &TemplateArgument::type)) return kErrorType;
    const Keyword keyword = named.builtin.getKeyword();
    const bool isOneType = arguments.size() == 1 && !arguments[0].isValue;
    Type type;
    if (keyword == Keyword::SpirvType || keyword == Keyword::SpirvOpaqueType) {
        type = getSpirvType(fe, named, arguments, keyword == Keyword::SpirvType ? 3 : 1);
    } else if (keyword == Keyword::IntegralConstant) {
        if (arguments.size() == 2 && arguments[0].type.isScalar() && arguments[1].isValue) {
            type = fe.objectTypes.getMarkerType(RecordKind::IntegralConstant, arguments);
        }
    } else if (keyword == Keyword::Literal) {
        const RecordDecl* value = isOneType ? fe.getRecordDecl(arguments[0].type) : nullptr;
        if (value != nullptr && value->kind == RecordKind::IntegralConstant)
            type = fe.objectTypes.getMarkerType(RecordKind::Literal, arguments);
    } else if (keyword == Keyword::DefinedType) {
        if (arguments.size() == 1 && arguments[0].isValue) return getDefinedType(fe, arguments[0].value, named.range);
    } else if (isOneType) {
        type = arguments[0].type;
    }
    if (type.isError()) fe.diags.error(named.range, "invalid template arguments for '{}'", fe.getSpelling(named.name));
    return type;
}

Expr* callExecutionMode(FrontEnd& fe, bool takesIds, const sema::UnresolvedCall& call) {
    if (call.arguments.empty())
        return fe.reportError(call.range, "too few arguments for '{}': expected an execution mode and its operands",
                              fe.getSpelling(call.name));
    const Expr* mode = checkLiteralOperand(fe.builder, call.arguments[0]);
    const std::optional<Exprs> operands = convertOperands(fe, call.arguments.subspan(1), takesIds);
    if (mode->isError() || !operands) return fe.builder.createError();
    addInlineMode(fe.arena, *fe.unit, mode->number, *operands);
    return fe.builder.createVoidSequence({});
}

}  // namespace shadercook::hlsl
