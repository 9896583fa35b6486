// The parser state in which a template's tokens are parsed: its own scope and position, with its parameters bound.
#pragma once

#include "hlsl/front_end.h"

namespace shadercook::hlsl {

// Suspends SFINAE: errors in the instantiation of a definition are hard errors, whatever caused it.
class NonSfinaeScope {
public:
    explicit NonSfinaeScope(FrontEnd& fe);
    NonSfinaeScope(const NonSfinaeScope&) = delete;
    NonSfinaeScope& operator=(const NonSfinaeScope&) = delete;
    ~NonSfinaeScope();

private:
    FrontEnd& fe_;
    Diagnostics* suspended_;
};

// Moves the parser to `token` in `scope`, outside any function, and restores it on destruction. Counts one level and
// `tokenCount` tokens against the template limits, and reports an excess at `range`.
class InstantiationContext {
public:
    InstantiationContext(FrontEnd& fe, Scope* scope, const Token* token, uint32_t tokenCount, SourceRange range);

private:
    DepthGuard depth_;
    SaveAndRestore<sema::Parser::Position> position_;
    SaveAndRestore<Scope*> scope_;
    SaveAndRestore<UniformBlock*> openBlock_;
    SaveAndRestore<UnevaluatedOperand*> unevaluated_;
    HiddenBlockScopes hiddenBlocks_;
};

// An InstantiationContext at the start of `declaration`, in a new scope for its template parameters.
class Substitution {
public:
    enum class Part : uint8_t { ArgumentList, Header, Definition };

    Substitution(FrontEnd& fe, const TemplateDecl& declaration, Part part, SourceRange range);

    // Binds the leading parameters to `arguments`, converting values to the parameter types and replacing an argument
    // of the error type with the default. Returns false after a diagnostic.
    bool bindArguments(std::span<TemplateArgument> arguments);
    // The same for arguments that need no conversion and no default.
    void bindCompleteArguments(TemplateArguments arguments);
    // Binds each parameter to the DependentKind::Parameter of its index.
    void bindDependentParameters();

private:
    TemplateArgument parseDefaultArgument(size_t index, TemplateArguments preceding);
    bool convertArgument(const TemplateParameter& parameter, TemplateArgument& argument);
    void declareParameter(const TemplateParameter& parameter, const TemplateArgument& argument);

    FrontEnd& fe_;
    const TemplateDecl& declaration_;
    SourceRange range_;
    InstantiationContext context_;
    SaveAndRestore<bool> rowMajor_;
    bool isDependent_ = false;  // A bound argument is dependent.
};

// The parameters of `declaration` as dependent arguments.
TemplateArguments getDependentParameters(FrontEnd& fe, const TemplateDecl& declaration);
// An array with an element for each parameter: `arguments`, then unset elements of the error type.
std::span<TemplateArgument> padArguments(FrontEnd& fe, const TemplateDecl& declaration, TemplateArguments arguments);
// "Box<int, 3>". Long names are truncated.
std::string formatSpecialization(FrontEnd& fe, const TemplateDecl& primary, TemplateArguments arguments);

}  // namespace shadercook::hlsl
