// Replaces spirv_tools.cpp in a build without SPIRV-Tools.
#include "cook/spirv_tools/spirv_tools.h"

namespace shadercook::spirv_tools {

namespace {
constexpr const char* kReason = "this shadercook was built without SPIRV-Tools";
}

class Validator::Impl {};

Validator::Validator() = default;
Validator::~Validator() = default;

ValidationResult Validator::validate(std::span<const uint32_t> /*module*/, Target /*target*/,
                                     LayoutFeatures /*features*/) {
    return {Verdict::Unchecked, kReason};
}

Disassembly disassemble(std::span<const uint32_t> /*module*/, IdStyle /*ids*/) { return {false, kReason}; }

}  // namespace shadercook::spirv_tools
