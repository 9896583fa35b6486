// Compiles GLSL with libshaderc, the library behind glslc, for comparison. Built only if the peers are installed.
#pragma once

#include "common/compilation.h"

namespace shadercook::test {

// Compiles a job with one GLSL source. Uses only the stage, the target, the include directories and `optimize` of its
// options.
CompileOutput compileWithPeer(const Job& job, FileReader& files);

}  // namespace shadercook::test
