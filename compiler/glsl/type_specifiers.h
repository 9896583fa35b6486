// Parses type specifiers, struct definitions, declarators and precision statements.
#pragma once

#include "glsl/qualifiers.h"

namespace shadercook::glsl {

struct TypeSpecifier {
    Type type;
    Name keyword = Name::None;  // Set for a built-in type
    bool isAtomicCounter = false;
    SourceRange range;
};

// A declared name and its complete type, including array suffixes.
struct Declarator {
    const Token* name = nullptr;
    Type type;
};

// Whether the token names a type.
bool isTypeName(Parser& p, const Token& token);
TypeSpecifier parseTypeSpecifier(Parser& p);
Type parseArrayOf(Parser& p, Type element);  // Applies any array suffixes to `element`.
Declarator parseDeclarator(Parser& p, const TypeSpecifier& specifier, std::string_view what);

// Expects a semicolon. If it is missing and another declaration follows, recovers as if it were present.
void expectDeclarationEnd(Parser& p);

// Parses `{ members }`, and calls `qualify` to check and apply the qualifiers of each declaration.
std::span<Member> parseMembers(Parser& p, FunctionRef<void(DeclaredQualifiers&, const TypeSpecifier&)> qualify);

// Both report an unsized array dimension, and return whether there is none. The second ignores the outermost dimension.
bool requireSized(Parser& p, Type type, SourceRange range, std::string_view what);
bool requireInnerSizes(Parser& p, Type type, SourceRange range);
// Reports a type with 8-bit or 16-bit components for which only the storage extension is enabled.
void requireArithmetic(Parser& p, Type type, SourceRange range, std::string_view what);

// Call after the keyword `precision`.
void parseDefaultPrecision(Parser& p);
// Checks the precision qualifier in `flags` against the type, or adds the default precision.
void resolvePrecision(Parser& p, QualifierFlags& flags, const TypeSpecifier& specifier);

}  // namespace shadercook::glsl
