// The names of reflected types and enumerators, for generated C++, diagnostics and JSON.
#pragma once

#include <string>
#include <string_view>

#include "shadercook/reflection.h"

namespace shadercook {

struct ScalarName {
    std::string_view enumerator;
    std::string_view cppType;
    std::string_view shaderType;
};

struct DescriptorName {
    std::string_view enumerator;
    std::string_view description;
};

ScalarName getNames(ScalarType scalar);
DescriptorName getNames(DescriptorType descriptor);
std::string_view getEnumeratorName(Stage stage);

// Such as "float3", "float4x3[2]" (four columns) or "Light[]".
std::string formatTypeName(const reflection::Interface& declared, uint32_t type);

}  // namespace shadercook
