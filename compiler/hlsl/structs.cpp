// Struct declarations: bases, fields, bit-fields and the deferred parsing of methods.
#include <algorithm>
#include <bit>

#include "hlsl/conversions.h"
#include "hlsl/declarations.h"
#include "hlsl/front_end.h"
#include "hlsl/inline_spirv.h"
#include "hlsl/object_types.h"
#include "hlsl/qualifiers.h"
#include "hlsl/type_syntax.h"
#include "types/layout.h"

namespace shadercook::hlsl {

namespace {

void accumulateFieldProperties(FrontEnd& fe, RecordDecl& record, Type type) {
    record.containsResources = record.containsResources || containsResources(fe, type);
    record.leafCount += countLeaves(fe, type);
    if (const RecordDecl* inner = fe.getRecordDecl(fe.types.stripArrays(type))) {
        record.nestingDepth = std::max(record.nestingDepth, inner->nestingDepth + 1);
        if (record.nestingDepth > limits::kMaxNestingDepth)
            throw LimitExceeded{"levels of structs", limits::kMaxNestingDepth, fe.peek().loc};
    }
}

bool isTemplateParameter(FrontEnd& fe, Name name) {
    for (const Scope* scope = fe.scope; scope->isInTemplate; scope = scope->parent) {
        if (scope->record == nullptr && fe.lookup.findInScope(*scope, name) != nullptr) return true;
    }
    return false;
}

void parseBases(FrontEnd& fe, RecordDecl& record) {
    do {
        fe.acceptKeyword(Keyword::Access);
        const Token* first = fe.position.token;
        const SourceLoc loc = first->loc;
        const Type type = parseCompleteSpecifiers(fe).type;
        if (!checkStorable(fe, type, loc)) continue;
        RecordDecl* base = fe.getRecordDecl(type);
        if (base == nullptr || base->kind != RecordKind::User) {
            fe.diags.error(loc, "base type '{}' is not a user-defined struct", fe.getTypeName(type));
            continue;
        }
        Declarator declarator{{type}};
        declarator.name = fe.types.getStructInfo(type).name;
        declarator.loc = loc;
        record.fields.push(fe.arena, fe.arena.create<FieldDecl>(declarator, &record, record.baseCount++));
        const bool isDependent = std::any_of(first, fe.position.token,
                                             [&](const Token& token) { return isTemplateParameter(fe, token.name); });
        (isDependent ? record.scope.dependentBases : record.scope.imports).push(fe.arena, &base->scope);
        accumulateFieldProperties(fe, record, type);
    } while (fe.accept(TokenKind::Comma));
}

// Consecutive bit-fields of one scalar type share a member while they fit in it.
void assignFieldStorage(const RecordDecl& record, FieldDecl& field) {
    if (record.fields.empty()) return;
    const FieldDecl& last = *record.fields.back();
    field.memberIndex = last.memberIndex + 1;
    if (!field.isBitField() || !last.isBitField() || field.declarator.offset != kUnset ||
        record.hasZeroWidthBitFieldLast)
        return;
    const uint32_t used = last.bitOffset + last.declarator.bitWidth;
    const Type type = field.declarator.type;
    if (last.declarator.type.getScalar() == type.getScalar() &&
        used + field.declarator.bitWidth <= getBitWidth(type.getScalar())) {
        field.memberIndex = last.memberIndex;
        field.bitOffset = used;
    }
}

void checkBitField(FrontEnd& fe, Declarator& declarator) {
    const Type type = declarator.type;
    if (type == kBool || type.isError()) {
        // A bool bit-field occupies a whole member.
        declarator.bitWidth = kUnset;
    } else if (!type.isScalar() || !type.hasIntegerComponents()) {
        fe.diags.error(declarator.loc, "bit-field '{}' has non-integer type '{}'", fe.getSpelling(declarator.name),
                       fe.getTypeName(type));
        declarator.bitWidth = kUnset;
    } else if (declarator.bitWidth == 0 || declarator.bitWidth > getBitWidth(type.getScalar())) {
        fe.diags.error(declarator.loc, "the width of bit-field '{}' must be from 1 to {}",
                       fe.getSpelling(declarator.name), getBitWidth(type.getScalar()));
        declarator.bitWidth = kUnset;
    }
}

void completeRecord(FrontEnd& fe, RecordDecl& record) {
    const std::span<Member> members =
        fe.arena.allocateArray<Member>(record.fields.empty() ? 0 : record.fields.back()->memberIndex + 1);
    List<BitField> bitFields;
    for (const FieldDecl* field : record.fields) {
        if (const Declarator& fieldDeclarator = field->declarator; field->isBitField() && !field->isPadding())
            bitFields.push(fe.arena,
                           {fieldDeclarator.name, field->memberIndex, field->bitOffset, fieldDeclarator.bitWidth});
        Member& member = members[field->memberIndex];
        if (field->bitOffset == 0) member = makeMember(fe, field->declarator);
        if (member.name == Name::None && field->isBitField()) {
            member.name =
                field->isPadding() ? fe.intern(formatText("padding{}", field->memberIndex)) : field->declarator.name;
        }
    }
    fe.types.getMutableStruct(record.type).bitFields = bitFields.span();
    fe.types.setMembers(record.type, members);
    record.isComplete = true;
}

// Identical plain structs in the translation units of one stage are one type, so that functions can pass them.
void unifyWithPreviousUnits(FrontEnd& fe, RecordDecl& record) {
    record.type = fe.types.addOrShareStruct(fe.types.getStructInfo(record.type));
    fe.types.getMutableStruct(record.type).frontEndData = &record;
}

// Whether the tokens from `first` to `last` may declare a type or method that refers to the struct `name`.
bool mayReferToItself(const Token* first, const Token* last, Name name) {
    return std::any_of(first + 1, last,
                       [&](const Token& token) { return token.name == name || token.kind == TokenKind::LeftParen; });
}

bool isScopeInRecord(const Scope* scope, const RecordDecl& record) {
    while (scope != nullptr && scope != &record.scope && scope->record != nullptr) scope = scope->parent;
    return scope == &record.scope;
}

// The default arguments of a method see all members, so they are parsed when its struct is complete.
void parseMemberDefaults(FrontEnd& fe, const Function& method) {
    for (ParameterDecl& parameter : getFunctionDecl(&method).parameters) {
        if (parameter.deferredDefault == nullptr) continue;
        const SaveAndRestore<Scope*> scope(fe.scope, parameter.defaultScope);
        const SaveAndRestore<const Token*> position(fe.position.token, parameter.deferredDefault);
        parseDeferredDefault(fe, parameter);
    }
}

// A member struct of a template is instantiated when it must be complete.
void deferStructBody(FrontEnd& fe, RecordDecl& record) {
    record.deferredBody = fe.position.token;
    record.rowMajor = fe.rowMajor;
    while (!fe.at(TokenKind::LeftBrace) && !fe.at(TokenKind::Semicolon) && !fe.at(TokenKind::End))
        fe.position.token = skipTokenGroup(fe, fe.position.token);
    if (!fe.at(TokenKind::LeftBrace)) fe.expect(TokenKind::LeftBrace);
    fe.skipBracketed();
}

// Parses `struct a::B` or `struct B<T>`, which may define a struct that was only declared.
TypeSpec parseQualifiedStruct(FrontEnd& fe) {
    const LookupResult named = parseName(fe);
    RecordDecl* record = named.isType ? fe.getRecordDecl(named.type.type) : nullptr;
    if (record == nullptr) {
        reportUnresolvedName(fe, named, "struct");
        throw sema::SyntaxError{};
    }
    if (!fe.at(TokenKind::LeftBrace) && !fe.at(TokenKind::Colon)) return {record->type};
    if (record->isDefined()) {
        fe.diags.error(named.range, "redefinition of '{}'", fe.getTypeName(record->type));
        record = createRecord(fe, named.name, named.range.first);
    }
    parseStructBody(fe, *record);
    return {record->type};
}

}  // namespace

Member makeMember(FrontEnd& fe, const Declarator& declarator) {
    Member member;
    member.name = declarator.name;
    member.type = declarator.type;
    member.loc = declarator.loc;
    member.qualifiers.offset = declarator.offset;
    if (declarator.offset != kUnset) {
        const uint32_t alignment = getExtent(fe.types, declarator.type, LayoutRule::Scalar).alignment;
        if (declarator.offset % alignment != 0)
            fe.diags.error(declarator.loc, "the offset of '{}' must be a multiple of {}, but is {}",
                           fe.getSpelling(declarator.name), alignment, declarator.offset);
    }
    member.qualifiers.flags = getValueQualifiers(declarator);
    if (fe.types.stripArrays(declarator.type).isMatrix()) {
        member.qualifiers.flags.add(addDefaultMajorness(fe, declarator.qualifiers) & kMajorness);
    }
    // With a semantic, the stage input or output variable gets the decorations instead.
    if (declarator.semantic == Name::None) applyDecorations(fe, declarator.attributes, member.qualifiers);
    if (declarator.modifiers.has(Modifier::ExplicitLayout)) {
        fe.diags.error(declarator.loc,
                       "field '{}' has a vk::SpirvType with a size or alignment other than the natural one, which is "
                       "not supported",
                       fe.getSpelling(declarator.name));
    }
    // glslang relaxes the alignment of a vector only if its components have fewer than 64 bits.
    const Type type = declarator.type;
    if (fe.getDialect().aligns64BitVectors && type.isVector() && getBitWidth(type.getScalar()) == 64)
        member.qualifiers.align = 8 * std::bit_ceil(type.getRowCount());
    return member;
}

RecordDecl* createRecord(FrontEnd& fe, Name name, SourceLoc loc) {
    auto* record = fe.arena.create<RecordDecl>();
    StructInfo info;
    info.name = name;
    info.loc = loc;
    info.frontEndData = record;
    record->type = fe.types.addStruct(info);
    record->scope = makeInnerScope(fe);
    record->scope.record = record;
    return record;
}

void addField(FrontEnd& fe, RecordDecl& record, const Declarator& declarator) {
    if (declarator.name == Name::None && declarator.bitWidth == 0) {
        record.hasZeroWidthBitFieldLast = true;
        return;
    }
    if (declarator.modifiers.has(Modifier::Auto))
        fe.diags.error(declarator.loc, "'auto' is not allowed for field '{}'", fe.getSpelling(declarator.name));
    auto* field = fe.arena.create<FieldDecl>(declarator, &record);
    Declarator& fieldDeclarator = field->declarator;
    fieldDeclarator.type = getValueType(fe, fieldDeclarator.type);
    if (const Attribute* format = fieldDeclarator.attributes.find(AttributeKind::ImageFormat)) {
        fieldDeclarator.type = applyImageFormat(fe, fieldDeclarator.type, *format, fieldDeclarator.loc);
    }
    if (!checkStorable(fe, fieldDeclarator.type, fieldDeclarator.loc)) fieldDeclarator.type = kErrorType;
    if (fe.types.isUnsized(fieldDeclarator.type))
        fieldDeclarator.type = fe.reportError(fieldDeclarator.loc, "array field '{}' must have a size",
                                              fe.getSpelling(fieldDeclarator.name))
                                   ->type;
    fieldDeclarator.qualifiers = addDefaultMajorness(fe, fieldDeclarator.qualifiers);
    if (field->isBitField()) checkBitField(fe, fieldDeclarator);

    assignFieldStorage(record, *field);
    record.fields.push(fe.arena, field);
    record.hasZeroWidthBitFieldLast = false;
    if (field->isPadding()) return;
    accumulateFieldProperties(fe, record, fieldDeclarator.type);
    fe.lookup.declare(record.scope, makeSymbol(fe, fieldDeclarator.name, fieldDeclarator.loc, {field}));
}

Type defineStruct(FrontEnd& fe, std::string_view name,
                  std::initializer_list<std::pair<std::string_view, Type>> fields) {
    RecordDecl& record = *createRecord(fe, fe.intern(name), SourceLoc::None);
    for (const auto& [fieldName, type] : fields) addField(fe, record, {{type}, {}, fe.intern(fieldName)});
    completeRecord(fe, record);
    unifyWithPreviousUnits(fe, record);
    return record.type;
}

void parseStructBody(FrontEnd& fe, RecordDecl& record) {
    const size_t firstFunction = fe.unit->functions.size();
    record.isDefinitionStarted = true;
    record.deferredBody = nullptr;
    try {
        const SaveAndRestore<Scope*> scopeGuard(fe.scope, &record.scope);
        if (fe.accept(TokenKind::Colon)) parseBases(fe, record);
        parseDeclarationList(fe);
    } catch (const sema::SyntaxError&) {
        completeRecord(fe, record);  // Later code may use the fields parsed so far.
        throw;
    }
    completeRecord(fe, record);
    if (record.scope.defersDefinitions()) return;
    for (size_t i = firstFunction; i < fe.unit->functions.size(); ++i) {
        Function* function = fe.unit->functions[i];
        if (function->frontEndData != nullptr && getFunctionDecl(function).scope == &record.scope)
            parseMemberDefaults(fe, *function);
    }
    const RecordDecl* outer = record.scope.parent->record;
    if (outer != nullptr && !outer->isComplete) return;
    // A method body sees all members of its struct and of the enclosing structs, so it is parsed last.
    for (size_t i = firstFunction; i < fe.unit->functions.size(); ++i) {
        Function* function = fe.unit->functions[i];
        if (function->frontEndData != nullptr && isScopeInRecord(getFunctionDecl(function).scope, record))
            parseDeferredBody(fe, function);
    }
}

TypeSpec parseStruct(FrontEnd& fe) {
    fe.advance();
    parseAttributes(fe);
    const Token& name = fe.peek();
    const TokenKind next = fe.peek(1).kind;
    if (fe.at(TokenKind::ColonColon) || next == TokenKind::ColonColon || next == TokenKind::Less)
        return parseQualifiedStruct(fe);
    const bool isNamed = fe.at(TokenKind::Identifier);
    const bool hasBody = !isNamed || next == TokenKind::LeftBrace || next == TokenKind::Colon;
    if (!hasBody && next != TokenKind::Semicolon && fe.lookup.findUnqualified(name.name) != nullptr)
        return parseElaboratedType(fe);

    const Symbol* previous = isNamed ? fe.lookup.findInCurrentScope(fe.advance().name) : nullptr;
    RecordDecl* record =
        previous != nullptr && previous->kind == SymbolKind::Type ? fe.getRecordDecl(previous->type) : nullptr;
    Symbol* symbol = nullptr;
    if (record == nullptr || ((record->isDefined() || record->isInstantiationPending()) && hasBody)) {
        record = createRecord(fe, isNamed ? name.name : Name::None, name.loc);
        if (isNamed) {
            record->injectedName = fe.arena.create<Symbol>(makeTypeSymbol(fe, name.name, name.loc, {record->type}));
            symbol = fe.lookup.declare(*record->injectedName);
        }
    }
    if (!hasBody) return {record->type};

    if (isNamed && fe.scope->record != nullptr && record->scope.defersDefinitions()) {
        deferStructBody(fe, *record);
        return {record->type};
    }
    parseStructBody(fe, *record);
    if (symbol != nullptr && !mayReferToItself(&name, fe.position.token, name.name)) {
        unifyWithPreviousUnits(fe, *record);
        record->injectedName->type = symbol->type = getDeclaration<TypeSpec>(symbol)->type = record->type;
    }
    return {record->type};
}

}  // namespace shadercook::hlsl
