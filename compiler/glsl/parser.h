// The GLSL subclass of sema::Parser: the per-unit state and the language hooks. Each group of constructs is parsed by
// free functions in a file of its own.
#pragma once

#include "glsl/double_literals.h"
#include "glsl/identifiers.h"
#include "sema/builtin_calls.h"
#include "sema/parser.h"

namespace shadercook::glsl {

using sema::Symbol;
using sema::SymbolKind;

struct BuiltInRow;

// Set by a declaration such as `layout(std430) uniform;`, for the blocks that follow it.
struct BlockDefaults {
    LayoutRule layout = LayoutRule::Std140;
    bool rowMajor = false;
};

// A built-in variable or block that the unit has used or redeclared.
struct DeclaredBuiltIn {
    const BuiltInRow* row;
    Variable* variable;
};

// A call of barrier() in a tessellation control shader, or of an interlock function.
struct UnconditionalCall {
    const Expr* call;
    Name name;
};

// A tolerated read of `writeonly` memory, or write to `readonly` memory.
struct QualifierViolation {
    const Expr* lvalue;
    Qualifier qualifier;
};

struct UnitState {
    SourceLoc versionLoc = SourceLoc::None;
    bool usesPrecision = true;  // Desktop OpenGL ignores precision qualifiers.
    bool invariantOutputs = false;
    bool usesDoubles = false;
    bool zeroExtendsIndices = false;  // Zero-extend uint indices to 64 bits.
    bool hasWriteOnlyBuffers = false;
    bool toleratesWriteOnlyReads = false;
    bool hasSharedVariables = false;
    bool hasSharedBlocks = false;
    BlockDefaults uniformDefaults;
    BlockDefaults bufferDefaults{LayoutRule::Std430};
    BlockDefaults sharedDefaults{LayoutRule::Std430};
    uint32_t defaultStream = 0;
    uint32_t defaultFeedbackBuffer = 0;
    StageLayout layout;
    std::array<uint32_t, 3> tileRate{};
    Function* main = nullptr;

    List<DeclaredBuiltIn> builtIns;
    List<Variable*> perVertexArrays;
    List<Variable*> implicitLocals;  // Sized from their highest constant index at the end of the unit
    List<Variable*> rayLocations;
    List<Variable*> atomicCounters;
    List<Symbol*> localPrototypes;
    List<QualifierViolation> qualifierViolations;
    List<UnconditionalCall> unconditionalCalls;  // In the function being parsed
};

class Parser final : public sema::Parser {
public:
    explicit Parser(Context& jobContext);

    FeatureSet features;
    sema::BuiltinCalls builtInCalls{*this, &features};
    UnitState state;
    DoubleLiteralTable doubleLiterals;
    Stage stage = Stage::Vertex;
    // A default precision is bound as a symbol named by its type's keyword, so that it follows the scope rules.
    const Name floatKeyword;
    const Name intKeyword;

    bool has(Feature feature) const { return features.has(feature); }
    bool require(Feature feature, SourceRange range, std::string_view what) {
        return features.require(feature, diags, range, what);
    }
    bool isEs() const { return features.getVersion().isEs; }
    bool isVulkan() const { return has(Feature::Vulkan); }
    bool inStage(Stages stages) const { return stages.has(stage); }
    Expr* error(SourceRange range) { return builder.at(range).createError(); }
    // Runs `check` with reads of `writeonly` memory downgraded to warnings. glslang accepts them in compound
    // assignments and built-in calls, and existing shaders rely on that.
    template <class Check> Expr* runToleratingWriteOnlyReads(Check check) {
        state.toleratesWriteOnlyReads = true;
        Expr* result = check();
        state.toleratesWriteOnlyReads = false;
        return result;
    }
    // Converts each component of `value` to `to`.
    Expr* convert(Expr* value, Scalar to);

    IdentifierInfo classifyName(Name name) {
        IdentifierInfo& identifier = identifiers_[name];
        if (identifier.kind == IdentifierKind::Unclassified) [[unlikely]]
            identifier = classifyIdentifier(getSpelling(name));
        return identifier;
    }
    bool isAvailable(IdentifierInfo identifier) const {
        return has(identifier.feature) && has(identifier.secondFeature);
    }
    // Classifies `token` in the current scope. An unavailable keyword is still a keyword, for a better diagnostic,
    // unless the user has declared that name.
    IdentifierInfo classifyToken(const Token& token) {
        if (token.kind != TokenKind::Identifier) return {};
        const IdentifierInfo identifier = classifyName(token.name);
        if (identifier.isKeyword() && !isAvailable(identifier) && scopes.find(token.name) != nullptr)
            return {IdentifierKind::Plain};
        return identifier;
    }
    // Checks the features and the stage of a keyword.
    void requireKeyword(const Token& token, IdentifierInfo identifier);
    // Consumes the name in a declaration. `what` describes it in the diagnostic.
    const Token& expectName(std::string_view what);
    // Reports a name with the reserved prefix gl_, and returns whether `name` is allowed.
    bool checkUserName(const Token& name);
    // Reports an undeclared name, with a specific diagnostic for a fixed-function built-in.
    Expr* reportUnknownName(Name name, SourceLoc loc, std::string_view what = "name");
    // A cached findLayoutRow().
    uint16_t getLayoutRowIndex(Name name);
    // Reports duplicate member names.
    void checkDuplicateMembers(std::span<const Member> members);
    // Records the constant_id of `constant`, and reports a duplicate.
    void reserveSpecId(const Variable& constant);

    // parser.cpp
    void beginUnit() override;
    void endUnit() override;
    void addTypoCandidates(TypoCorrector& suggester) override;
    // directives.cpp
    void handleDirective(const Token& directive, std::span<const Token> line) override;
    // attributes.cpp
    ControlHint parseStatementAttributes() override;
    // declarations.cpp
    void parseGlobalDeclaration() override;
    bool atDeclaration() override;
    Stmt* parseLocalDeclaration() override;
    Expr* parseConditionDeclaration() override;
    // expressions.cpp
    Expr* parseIdentifierExpression() override;
    Expr* parseCast() override;
    Expr* parseMember(Expr* base) override;
    Expr* handleBinaryOperator(TokenKind op, Expr* left, Expr* right, SourceRange range) override;
    Expr* handleUnaryOperator(TokenKind op, Expr* operand, SourceRange range) override;
    Expr* handleSubscript(Expr* base, Expr* subscript, SourceRange range) override;
    Expr* handleAssignment(TokenKind op, Expr* lvalue, Expr* value, SourceRange range) override;
    const char* getNotWritableReason(const Expr* lvalue) override;
    void checkRead(const Expr* lvalue) override;
    // conversions.cpp
    Expr* checkNumericLiteral(const sema::NumericLiteral& number, SourceLoc loc) override;
    sema::ConversionCost getConversionCost(Type from, Type to) override;
    Expr* convertImplicitly(Expr* value, Type to) override;
    std::optional<Scalar> getCommonScalar(Scalar left, Scalar right) override;

    // Resets the available features to those of `version`.
    void setVersion(GlslVersion version);

private:
    struct MemberUse {
        uint64_t listIndex = 0;  // The index of the last member list that contained the name
        SourceLoc loc = SourceLoc::None;
    };

    NameMap<IdentifierInfo> identifiers_;
    NameMap<std::optional<uint16_t>> layoutRows_;
    NameMap<MemberUse> memberUses_;
    uint64_t memberListCount_ = 0;
    std::vector<const Variable*> specConstants_;
    IndexSet specIds_;
};

}  // namespace shadercook::glsl
