// Generates random expressions without side effects.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "random/generator_state.h"

namespace shadercook::programs {

enum class Access : bool { Read, Write };

// Whether a value of type `outer` has a subobject or a swizzle of type `type` that allows `access`.
bool containsType(const Type* outer, const Type* type, Access access);

class ExpressionGenerator {
public:
    explicit ExpressionGenerator(GeneratorState& state) : state_(state), random_(state.random) {}

    std::string generateValue(const Type* type, int depth);
    // A value, or an initializer list.
    std::string generateInitializer(const Type* type, int depth);
    std::string generateConstant(const Type* type);
    // A variable or a subobject, unless no variable in scope contains a `type`.
    std::optional<std::string> generateLvalue(const Type* type, Access access, int depth);
    std::string generateSubobject(const Variable& variable, const Type* type, Access access, int depth);
    // A uint in a buffer or in shared memory. Several of them are names for the same memory location.
    std::string generateMemoryWord(Access access, int depth);

    // Replaces `$X` by a value and `@X` by a type name, where X is
    //   T, t, V          `type`, its scalar type, and a vector of that
    //   I, U, B          32-bit int, 32-bit uint and bool, with the component count of `type`
    //   F, N             likewise a float and an integer of any bit width; u, f, b and n are the scalars
    //   R, M, L          a float vector, the matrix that transforms it to a `type`, and that matrix transposed
    //   r                a buffer reference
    // A letter is the same type throughout `pattern`. `#` becomes a constant `type`, `$s` the mask for a shift count of
    // `type`, and `$x` an index from 0 to 3.
    std::string expandPattern(std::string_view pattern, const Type* type, int depth);

private:
    std::string generateLeaf(const Type* type, int depth);
    std::string generateInteger(const Type* type);
    std::string generateOperation(const Type* type, int depth);
    std::string generateConstructor(const Type* type, int depth);
    std::optional<std::string> generateCall(const Type* type, int depth);
    std::string generateIndex(size_t elementCount, int depth);
    std::string generateSwizzle(size_t sourceCount, size_t resultCount, Access access);

    GeneratorState& state_;
    RandomGenerator& random_;
};

}  // namespace shadercook::programs
