// Validates a GLSL version number, such as GlslOptions::forcedVersion.
#pragma once

#include <cstdint>

namespace shadercook {

// Whether GLSL has this version: 110 to 460, or ES 100 to 320.
bool isKnownGlslVersion(uint16_t number, bool isEs);

}  // namespace shadercook
