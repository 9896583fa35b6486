// Maps system-value semantics and [[vk::builtin]] names to SPIR-V built-in variables.
#pragma once

#include "hlsl/decl.h"

namespace shadercook::hlsl {

struct SystemValue {
    std::string_view name;
    spv::BuiltIn builtIn;
    Type type;
    Stages inputs;  // The stages in which it is a built-in input
    Stages outputs{};
    bool isUserDefinedElsewhere = false;  // In the other stages it is a user-defined input or output.
    uint32_t arrayLength = 0;  // 0 if the built-in is not an array; kUnset if its declarations determine the length
    spv::ExecutionMode mode = spv::ExecutionModeMax;
};

// Both return null for an unknown name. `semantic` has no index suffix.
const SystemValue* findSystemValue(std::string_view semantic);
const SystemValue* findVulkanBuiltIn(std::string_view name);

// The built-in of some system values depends on the stage, the direction or the interpolation.
spv::BuiltIn getBuiltIn(const SystemValue& value, Stage stage, bool isInput, QualifierFlags qualifiers);
// Whether each vertex of a patch or primitive has its own value of `builtIn`.
bool isPerVertex(spv::BuiltIn builtIn);

}  // namespace shadercook::hlsl
