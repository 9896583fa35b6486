// Template declarations and their instantiation.
//
// A template is stored as tokens, which are parsed again for each specialization with the template parameters bound as
// ordinary names. Instantiation is lazy: a struct is instantiated when it must be complete, a default argument when a
// call omits it, and the body of a called function at the end of the translation unit.
#pragma once

#include <optional>

#include "hlsl/dependent_types.h"

namespace shadercook::hlsl {

enum class TemplateKind : uint8_t { Struct, Alias, Variable, Function };
enum class TemplateParameterKind : uint8_t { Type, Value, Template };

struct TemplateParameter {
    TemplateParameterKind kind = TemplateParameterKind::Type;
    Name name = Name::None;
    SourceLoc loc = SourceLoc::None;
    const Token* valueType = nullptr;
    const Token* defaultArgument = nullptr;
    const TemplateDecl* defaultDeclaration = nullptr;  // The redeclaration whose parameter names `defaultArgument` uses
};

// One declaration of a template, of a specialization, or of a struct template's member outside the struct.
struct TemplateDecl {
    TemplateKind kind = TemplateKind::Function;
    Name name = Name::None;
    Scope* scope = nullptr;         // The parent of the scope of `parameters`
    Scope* lexicalScope = nullptr;  // Likewise for `argumentList`. It differs from `scope` if the name is qualified.
    RecordDecl* owner = nullptr;    // The struct of a member function template
    std::span<TemplateParameter> parameters{};
    bool rowMajor = false;  // The state of #pragma pack_matrix
    bool isDefinition = false;
    bool isMemberSpecialization = false;  // It follows the `template <>` of an enclosing struct.

    const Token* declaration = nullptr;  // The first token after `parameters`
    const Token* nameToken = nullptr;
    const Token* argumentList = nullptr;  // The '<' after the name of a specialization
    const Token* afterName = nullptr;
    uint32_t headerTokenCount = 0;  // Up to the body
    uint32_t tokenCount = 0;

    // The rest is used only in the first declaration.
    TemplateDecl* definition = nullptr;
    std::optional<TemplatePattern> pattern{};  // Cached by getPattern()
    List<TemplateDecl*> partialSpecializations{};
    bool hasUndefinedPartials = false;  // Only then can a partial specialization be a valid redeclaration.
    List<TemplateDecl*> outOfLineMembers{};
    List<TemplateInstance*> instantiatedStructs{};
};

// A template with a complete argument list.
struct TemplateInstance {
    TemplateDecl* primary = nullptr;
    TemplateArguments arguments{};
    Symbol symbol{};                      // Of a struct, alias or variable
    Function* function = nullptr;         // Of a function template
    TemplateArgument dependentType{};     // If an argument is dependent
    TemplateDecl* source = nullptr;       // The primary template or specialization that defines it, once selected
    TemplateArguments sourceArguments{};  // For the parameters of `source`
    bool isInstantiated = false;
    List<Name> specializedStaticMembers{};  // Out-of-line definitions of the template do not apply to these.
};

class TemplateInstantiator {
public:
    explicit TemplateInstantiator(FrontEnd& frontEnd) : fe_(frontEnd) {}
    // Starts a translation unit.
    void reset();

    // ---- Structs, aliases and variables (templates.cpp)
    // The symbol that a template-id denotes; an Error symbol after a diagnostic. A struct is not instantiated yet.
    Symbol* getSpecialization(TemplateDecl& primary, TemplateArguments arguments, SourceRange range);
    // The same for `arguments` of which one is dependent. An alias is expanded.
    TemplateArgument getDependentSpecialization(TemplateDecl& primary, TemplateArguments arguments, SourceRange range);
    // `arguments` converted to the parameter types and followed by the default arguments; none after a diagnostic.
    std::optional<TemplateArguments> completeArguments(const TemplateDecl& primary, TemplateArguments arguments,
                                                       SourceRange range);
    // Instantiates the struct that `type` is or is an array of, if that is pending.
    void instantiateType(Type type, SourceRange range) {
        if (type.isAggregate()) instantiateStruct(type, range);
    }
    void addExplicitSpecialization(TemplateDecl& primary, TemplateArguments arguments, TemplateDecl& specialization);
    // `owner` is a primary template or a partial specialization.
    void addOutOfLineMember(TemplateDecl& owner, TemplateDecl& member);

    // ---- Functions (function_templates.cpp)
    // Substitutes `deduced`, whose unset elements take their defaults, into the signature. Returns null on a
    // substitution failure, and describes it in `failureReason` unless that is null.
    Function* getFunctionSpecialization(TemplateDecl& primary, TemplateArguments deduced, std::string* failureReason);
    // Schedules the instantiation of the body of `function`, if it is part of a template.
    void requestDefinition(Function* function, SourceRange range);
    void instantiatePendingDefinitions();
    void instantiateDefaultArgument(ParameterDecl& parameter, SourceRange range);

    // ---- SFINAE (substitution.cpp)
    // Returns whether `substitute` returns true and causes no error in its immediate context. Discards its diagnostics.
    bool trySubstitution(FunctionRef<bool()> substitute, std::string* failureReason = nullptr);
    bool isSfinaeContext() const { return hardDiagnostics_ != nullptr; }

    DependentTypeTable& getDependentTypes() { return dependentTypes_; }

private:
    friend class InstantiationContext;
    friend class NonSfinaeScope;

    struct InstanceKey {
        TemplateArguments arguments;  // As written or deduced, or complete
        TemplateInstance* instance;
    };
    struct PendingDefinition {
        Function* function;
        SourceRange range;
        uint32_t depth;
    };

    TemplateInstance* findInstance(const TemplateDecl& primary, TemplateArguments arguments) const;
    TemplateInstance* createInstance(TemplateDecl& primary, TemplateArguments arguments, SourceRange range);
    void addInstanceKey(TemplateInstance& instance, TemplateArguments arguments);
    TemplateInstance* getInstance(TemplateDecl& primary, TemplateArguments arguments, SourceRange range);
    TemplateArgument makeDependentSpecialization(TemplateDecl& primary, TemplateArguments arguments, SourceRange range);
    void instantiateStruct(Type type, SourceRange range);

    FrontEnd& fe_;
    DependentTypeTable dependentTypes_;
    std::vector<InstanceKey> instanceKeys_;
    IndexSet instanceIndex_;
    std::vector<PendingDefinition> pendingDefinitions_;
    Diagnostics* hardDiagnostics_ = nullptr;  // In a SFINAE context, holds the job's diagnostics.
    uint32_t depth_ = 0;
    uint32_t instanceCount_ = 0;
    uint64_t parsedTokenCount_ = 0;
};

// ---- Syntax (template_syntax.cpp)
// Parses a template declaration from the keyword `template`.
void parseTemplate(FrontEnd& fe);
// The token after the parentheses, brackets, braces or template argument list that `token` opens; else `token + 1`.
// A '>>' that also closes an enclosing list is not skipped. `parameters` are in scope, but not yet bound.
const Token* skipTokenGroup(FrontEnd& fe, const Token* token, std::span<const TemplateParameter> parameters = {});
// The same inside an expression that starts at `first`, where a '<' may be a comparison.
const Token* skipExpressionToken(FrontEnd& fe, const Token* first, const Token* token,
                                 std::span<const TemplateParameter> parameters = {});

// ---- Explicit specializations of function templates (function_templates.cpp)
void declareFunctionSpecialization(FrontEnd& fe, Scope& scope, const TemplateDecl& specialization);

}  // namespace shadercook::hlsl
