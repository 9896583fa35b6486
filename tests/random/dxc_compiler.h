// Runs the DXC executable as a peer for HLSL.
#pragma once

#include <string>
#include <string_view>

#include "common/compilation.h"

namespace shadercook::programs {

// Compiles a compute shader for Vulkan 1.2, without optimization. Of `options`, only `hlsl.native16Bit` and a scalar
// `hlsl.layout` are used. Under the Vulkan memory model, DXC's modules with coherent images are invalid.
test::CompileOutput compileWithDxc(const std::string& dxcPath, std::string_view source, const Options& options);

}  // namespace shadercook::programs
