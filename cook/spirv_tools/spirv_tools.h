// Wraps the validator and the disassembler of SPIRV-Tools.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "shadercook/compiler.h"

namespace shadercook::spirv_tools {

// Unchecked: the module uses a feature that is newer than the linked SPIRV-Tools, or the build has no SPIRV-Tools.
enum class Verdict : uint8_t { Valid, Invalid, Unchecked };

struct ValidationResult {
    Verdict verdict = Verdict::Valid;
    std::string message;  // The reason for Invalid or Unchecked
};

// Not thread-safe. It assumes no optional layout rule beyond those in `features`.
class Validator {
public:
    Validator();
    ~Validator();

    ValidationResult validate(std::span<const uint32_t> module, Target target, LayoutFeatures features = {});

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

struct Disassembly {
    bool succeeded = false;
    std::string text;  // The disassembly, or the error message
};

enum class IdStyle : bool { Numbers, Names };

Disassembly disassemble(std::span<const uint32_t> module, IdStyle ids = IdStyle::Names);

}  // namespace shadercook::spirv_tools
