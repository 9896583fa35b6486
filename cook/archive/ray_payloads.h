// Reads the ray payload and callable data declarations from a compilation's metadata.
#pragma once

#include <string>
#include <vector>

#include "shadercook/diagnostic.h"
#include "shadercook/reflection.h"

namespace shadercook::packing {

struct RayPayload {
    bool isIncoming = false;
    bool isCallableData = false;
    bool isUsed = false;
    std::string name;
    std::string structName;  // Empty if the type is not a struct
    std::string signature;   // The leaf types; equal signatures are compatible
    SourceLocation declaration;
};

std::vector<RayPayload> parseRayPayloads(const reflection::CompilationMetadata& metadata);

}  // namespace shadercook::packing
