// Parses declarations. One grammar serves globals, members and locals; the current scope determines which applies.
#pragma once

#include "hlsl/decl.h"

namespace shadercook::hlsl {

// Returns the statements that initialize local variables, or null.
Stmt* parseDeclaration(FrontEnd& fe);
// Parses the declarations between braces, skipping any that has a syntax error.
void parseDeclarationList(FrontEnd& fe);

Attributes parseAttributes(FrontEnd& fe);
// At glslang's layout(...), which parseAttributes() also accepts.
bool atLayout(const FrontEnd& fe);
// Parses the declared name, which may be qualified.
Declarator parseDeclaratorName(FrontEnd& fe, const TypeSpec& spec, const Attributes& attributes);
// Parses what follows the name: array bounds, a semantic, a register, packoffset, a bit width and annotations.
void parseDeclaratorSuffix(FrontEnd& fe, Declarator& declarator);

// ---- Variables
// Parses the initializer and declares the variable or field.
Stmt* parseVariable(FrontEnd& fe, Declarator& declarator);
// Returns false, after a diagnostic, if no variable can have `type`: void, string or an incomplete struct.
bool checkStorable(FrontEnd& fe, Type type, SourceRange range);
// The same, and also if `type` contains an unsized array.
bool checkSized(FrontEnd& fe, Type type, SourceRange range);
// The type of a variable declared as `type`. Marks the unit for legalization if that contains resources.
Type getVariableType(FrontEnd& fe, Type type);

// ---- Structs and enums
TypeSpec parseStruct(FrontEnd& fe);
TypeSpec parseEnum(FrontEnd& fe);
RecordDecl* createRecord(FrontEnd& fe, Name name, SourceLoc loc);
// Parses the base clause, if any, and the members.
void parseStructBody(FrontEnd& fe, RecordDecl& record);
void addField(FrontEnd& fe, RecordDecl& record, const Declarator& declarator);
Type defineStruct(FrontEnd& fe, std::string_view name, std::initializer_list<std::pair<std::string_view, Type>> fields);
Member makeMember(FrontEnd& fe, const Declarator& declarator);

// ---- Functions
// Parses and declares a function from its parameter list on. Returns whether it has a body.
bool parseFunction(FrontEnd& fe, Declarator& declarator);
// A prototype in a block declares a function of the enclosing namespace.
void parseLocalPrototype(FrontEnd& fe, Declarator& declarator);
// Parses the parameter list and what follows it, up to the body. Declares nothing.
Function* parseSignature(FrontEnd& fe, Declarator& declarator, RecordDecl* owner);
// Instantiates the types of the parameters and the result, which a call or a definition requires to be complete.
void instantiateSignatureTypes(FrontEnd& fe, const Function& function, SourceRange range);
// Parses the deferred body of `function`, and returns the token after it; null if there is none.
const Token* parseDeferredBody(FrontEnd& fe, Function* function);
// Parses the deferred default argument of `parameter`, at which the parser stands.
void parseDeferredDefault(FrontEnd& fe, ParameterDecl& parameter);
// Gives each of `parameters` that has no default argument that of the `previous` declaration.
void inheritDefaultArguments(std::span<ParameterDecl> parameters, std::span<const ParameterDecl> previous);
// Compares the parameter types, ignoring `this`.
bool haveSameParameters(const FunctionDecl& first, const FunctionDecl& second);
// The scope of an out-of-line definition of a member of `parent`. It also sees the current template parameters.
Scope* createOutOfLineScope(FrontEnd& fe, Scope& parent);

}  // namespace shadercook::hlsl
