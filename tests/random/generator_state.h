// The types, variables and functions of the program being generated.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "common/random_generator.h"
#include "random/program.h"

namespace shadercook::programs {

using test::RandomGenerator;

enum class Kind : uint8_t { Int, Uint, Float, Bool, Matrix, Reference, Array, Struct };

struct Type {
    Kind kind = Kind::Int;
    std::string name;                   // Without array sizes
    std::string arraySizes;             // "[2][3]"
    std::vector<const Type*> elements;  // Components, rows, array elements or members; empty for a scalar
    uint32_t bitWidth = 32;

    bool isScalarOrVector() const { return kind <= Kind::Bool; }
    bool isInteger() const { return kind <= Kind::Uint; }
    bool isAggregate() const { return kind >= Kind::Array; }
    size_t getElementCount() const { return elements.empty() ? 1 : elements.size(); }
    size_t countScalars() const;
};

struct Variable {
    std::string name;
    const Type* type;
    bool isWritable = true;
    bool isGlobal = false;
};

enum class ParameterMode : uint8_t { In, Out, InOut };

struct Parameter {
    const Type* type;
    ParameterMode mode;
};

struct Function {
    std::string name;
    const Type* result = nullptr;
    std::vector<Parameter> parameters;
    bool isPure = false;          // It writes only its own locals.
    uint32_t statementCount = 0;  // Including those of its callees
};

class GeneratorState {
public:
    explicit GeneratorState(uint32_t seed);

    // A `componentCount` of 1 returns the scalar type. Bools ignore `bitWidth`.
    const Type* getVectorType(Kind kind, size_t componentCount = 1, uint32_t bitWidth = 32) const;
    const Type* getMatrixType(size_t rowCount, size_t columnCount) const;
    const Type* getReferenceType() const { return &types.front(); }
    uint32_t pickBitWidth();
    const Type* pickVectorType();
    // Any type but a buffer reference.
    const Type* pickDataType();
    // Any type that a local variable or a parameter may have.
    const Type* pickLocalType();
    // Adds the cost of a call to `callee` to the current function, unless that would exceed its budget.
    bool tryReserveCall(const Function& callee);
    std::string makeName(char prefix);

    // Picks one of the `rows` whose `features` are all enabled. One must be.
    const auto& pickEnabledRow(const auto& rows) {
        for (;;) {
            const auto& row = random.pickElement(rows);
            if ((features & row.features) == row.features) return row;
        }
    }

    RandomGenerator random;
    ProgramFeatures features = ProgramFeature::Core;
    std::deque<Type> types;           // The reference, the scalars and vectors, the matrices, then the aggregates
    std::vector<Variable> variables;  // Those in scope
    std::vector<Function> functions;  // Those defined before the current one
    Function currentFunction;
    uint32_t loopDepth = 0;
    bool isConcurrent = false;  // Several invocations run the current function, so expressions read only the input.

private:
    size_t firstMatrixIndex_ = 0;
    uint32_t nameCount_ = 0;
};

}  // namespace shadercook::programs
