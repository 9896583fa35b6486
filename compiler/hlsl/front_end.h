// The HLSL parser: its implementation of the sema::Parser hooks, and the components that own its state. Each family of
// constructs is parsed by free functions in a file of its own.
#pragma once

#include "hlsl/descriptor_heaps.h"
#include "hlsl/dialect.h"
#include "hlsl/lookup.h"
#include "hlsl/lvalues.h"
#include "hlsl/mesh_arguments.h"
#include "hlsl/object_types.h"
#include "hlsl/resources.h"
#include "hlsl/templates.h"
#include "hlsl/vertex_attributes.h"
#include "sema/builtin_calls.h"

namespace shadercook::hlsl {

// The state that is reset for each translation unit.
struct UnitState {
    // ---- Declaration context
    const Token* firstToken = nullptr;
    Scope globalScope{};
    Scope vkScope{};
    Scope* scope = nullptr;  // The innermost scope that is not a block
    bool rowMajor = false;
    UnevaluatedOperand* unevaluatedOperand = nullptr;  // Set inside the operand of sizeof or decltype

    VirtualLvalueTable virtualLvalues{};
};

class FrontEnd final : public sema::Parser, public UnitState {
public:
    explicit FrontEnd(Context& jobContext) : Parser(jobContext), builtins(*this, nullptr) {}

    NameLookup lookup{*this};
    TemplateInstantiator templates{*this};

    sema::BuiltinCalls builtins;

    ObjectTypes objectTypes{*this};
    ResourceTable resources{*this};
    DescriptorHeaps heaps{*this};
    VertexAttributes vertexAttributes{*this};
    MeshArguments meshArguments{*this};

    const HlslOptions& getHlslOptions() const { return getOptions().hlsl; }
    const Dialect& getDialect() const { return getHlslOptions().glslangConventions ? kGlslangDialect : kDxcDialect; }
    // Whether any token of the unit is one of `identifiers`, for decisions that precede the code that needs them.
    bool containsIdentifier(std::initializer_list<std::string_view> identifiers) const;

    IdentifierInfo getIdentifierInfo(Name name) {
        IdentifierInfo& existing = identifierInfos_[name];
        if (existing.kind == IdentifierKind::Unclassified) [[unlikely]]
            existing = classifyIdentifier(getSpelling(name));
        return existing;
    }
    Keyword peekKeyword() {
        return at(TokenKind::Identifier) ? getIdentifierInfo(peek().name).getKeyword() : Keyword::None;
    }
    bool acceptKeyword(Keyword expected) { return peekKeyword() == expected && accept(TokenKind::Identifier); }

    bool isInFunction() const { return scopes.getDepth() > scope->localDepth; }
    RecordDecl* getRecordDecl(Type type) const {
        return type.isStruct() ? types.getStructInfo(type).frontEndData : nullptr;
    }
    // Reports an error and returns the error expression.
    template <class... Args> Expr* reportError(SourceRange range, fmt::format_string<Args...> message, Args&&... args) {
        diags.error(range, message, std::forward<Args>(args)...);
        return builder.at(range).createError();
    }

    void beginUnit() override;
    void endUnit() override;
    void parseGlobalDeclaration() override;
    void handleDirective(const Token& directive, std::span<const Token> line) override;
    bool atDeclaration() override;
    Stmt* parseLocalDeclaration() override;
    Expr* parseConditionDeclaration() override;
    ControlHint parseStatementAttributes() override;
    Expr* parseReturnValue(Type result) override;
    void addTypoCandidates(TypoCorrector& suggester) override;

    Expr* parseIdentifierExpression() override;
    Expr* checkNumericLiteral(const sema::NumericLiteral& number, SourceLoc loc) override;
    Expr* parseCast() override;
    Expr* parseMember(Expr* base) override;
    Expr* parseCallSuffix(Expr* callee) override;
    Expr* handleBinaryOperator(TokenKind op, Expr* left, Expr* right, SourceRange range) override;
    Expr* handleUnaryOperator(TokenKind op, Expr* operand, SourceRange range) override;
    Expr* handleSubscript(Expr* base, Expr* subscript, SourceRange range) override;

    Expr* stabilizeLvalue(Expr* lvalue, List<Expr*>& steps) override;
    Expr* createStore(Expr* lvalue, Expr* value) override;

    sema::ConversionCost getConversionCost(Type from, Type to) override;
    Expr* convertImplicitly(Expr* value, Type to) override;
    std::optional<Scalar> getCommonScalar(Scalar left, Scalar right) override;

private:
    NameMap<IdentifierInfo> identifierInfos_;
};

}  // namespace shadercook::hlsl
