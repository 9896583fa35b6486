// GetAttributeAtVertex, which reads a pixel shader's input at one vertex of the primitive.
//
// A parameter that is read this way has a private array of its values at the three vertices. The caller, or the entry
// point's wrapper, fills that array before the call.
#pragma once

#include <optional>

#include "hlsl/decl.h"

namespace shadercook::hlsl {

class VertexAttributes {
public:
    explicit VertexAttributes(FrontEnd& fe) : fe_(fe) {}

    void beginUnit() {
        parameters_ = {};
        copies_ = {};
        isUsedInUnit_.reset();
    }

    // Records that `local` is initialized with `source`, an lvalue that may be a part of an input.
    void addCopy(const Variable* local, Expr* source);
    // The value of `input` at `vertex`. Reports an operand that is not a 'nointerpolation' input.
    Expr* readAtVertex(Expr* input, Expr* vertex);
    // Appends to `steps` the stores that fill the arrays of the parameters of the callee `function`.
    void passArguments(const Function& function, Exprs arguments, List<Expr*>& steps);

    // The parameter's array, or null if it has none.
    Variable* findVertexValues(const FunctionDecl& functionDecl, const ParameterDecl& parameter) const;
    // Whether any parameter of `functionDecl` has an array.
    bool isReadPerVertex(const FunctionDecl& functionDecl) const;

private:
    // A parameter is identified by its index, because a definition replaces its prototype's parameters.
    struct ParameterState {
        const FunctionDecl* functionDecl = nullptr;
        size_t index = 0;
        Variable* vertexValues = nullptr;
        std::optional<SourceRange> unpassedArgument{};  // Of a call that was parsed before the array was needed
    };

    struct Copy {
        const Variable* local;
        Expr* source;
    };

    // An lvalue in a parameter of the current function.
    struct Input {
        Expr* lvalue;
        size_t parameterIndex;
    };

    bool isUsedInUnit();
    std::optional<Input> findInput(Expr* value) const;
    ParameterState* findState(const FunctionDecl& functionDecl, size_t index) const;
    ParameterState& getState(const FunctionDecl& functionDecl, size_t index);
    Variable* getVertexValues(const FunctionDecl& functionDecl, size_t index);

    FrontEnd& fe_;
    List<ParameterState> parameters_;
    List<Copy> copies_;
    std::optional<bool> isUsedInUnit_;
};

}  // namespace shadercook::hlsl
