// The table of GLSL's built-in variables, blocks and constants.
#pragma once

#include <array>
#include <span>

#include "glsl/identifiers.h"

namespace shadercook::glsl {

enum class BuiltInForm : uint8_t {
    Constant,
    Variable,
    Transposed,  // The transpose of the SPIR-V variable
    Mask64,      // The first two components of SPIR-V's uvec4, as one integer
    ColorOutput,
    WorkgroupSize,
    Member,  // A member of every block with the same MemberGroup
    Block,
};

enum class MemberGroup : uint8_t { None, Vertex, Primitive };

inline constexpr uint8_t kImplicitLength = UINT8_MAX;

// Consecutive rows may have the same name, for different stages or features.
struct BuiltInRow {
    std::string_view name;
    BuiltInForm form = BuiltInForm::Variable;
    Type type;           // The element type, for an array
    uint8_t length = 0;  // The array length; 0 if it is not an array
    spv::BuiltIn builtIn = spv::BuiltInMax;
    Storage storage = Storage::In;
    Stages stages = kAllStages;
    Feature feature = Feature::Always;
    QualifierFlags flags{};
    bool isRedeclarable = false;
    MemberGroup group = MemberGroup::None;
    std::string_view blockName{};
    std::array<int32_t, 3> value{};
    spv::Capability capability = spv::CapabilityShader;  // Required by any use of a constant
};

// Returns the index of the first row named `name`, or kNoRow. The output block without an instance name is listed as
// gl_PerVertex.
uint16_t findBuiltInRow(std::string_view name);
// Whether `name` is state of OpenGL's fixed-function pipeline.
bool isFixedFunctionName(std::string_view name);
std::span<const BuiltInRow> getBuiltInRows();
// Returns the Member and Block rows, which are a prefix of getBuiltInRows().
std::span<const BuiltInRow> getBuiltInBlockRows();

}  // namespace shadercook::glsl
