// Generates statements that pass a qualified value or resource through a random chain of locals, globals, members,
// array elements, selects, phis, parameters and results, and then use it.
//
// Each route has a tag that survives optimization: a constant index (see kFirstTag), or a float constant that nothing
// else in a program can produce. access_properties.h matches the instructions of two modules by it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "random/generator_state.h"

namespace shadercook::programs {

// Whether an arithmetic instruction with the operand `value` belongs to a route.
bool isFloatTag(float value);

class QualifierRouteGenerator {
public:
    explicit QualifierRouteGenerator(GeneratorState& state) : state_(state) {}

    bool isEnabled() const;
    // One line, as a pattern for ExpressionGenerator::expandPattern() with the type float. Requires isEnabled().
    std::string generateRoute();
    // The globals, structs and functions that the routes so far use.
    const std::string& getDeclarations() const { return declarations_; }

private:
    GeneratorState& state_;
    std::string declarations_;
    uint32_t routeCount_ = 0;
};

}  // namespace shadercook::programs
