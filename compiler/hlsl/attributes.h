// Checks that attributes are written on constructs that they apply to.
#pragma once

#include "hlsl/qualifiers.h"

namespace shadercook::hlsl {

using Subjects = Flags<Subject>;

// With its article, for diagnostics: "a local variable".
std::string_view describeSubject(Subject subject);
void checkAttributes(FrontEnd& fe, const Attributes& attributes, Subject subject);
// An error in DXC's dialect, and a warning in glslang's. `target` is what the attribute applies to.
void reportMisplacedAttribute(FrontEnd& fe, const Attribute& attribute, std::string_view target);

}  // namespace shadercook::hlsl
