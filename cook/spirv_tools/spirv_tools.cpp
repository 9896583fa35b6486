#include "cook/spirv_tools/spirv_tools.h"

#include <spirv-tools/libspirv.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <spirv/unified1/spirv.hpp>
#include <vector>

#include "support/text.h"

namespace shadercook::spirv_tools {

namespace {

using Words = std::span<const uint32_t>;

constexpr size_t kHeaderWords = 5;
constexpr spv_target_env kAnyEnvironment = SPV_ENV_UNIVERSAL_1_6;

template <auto destroy> struct Deleter {
    template <class T> void operator()(T* object) const { destroy(object); }
};
using Context = std::unique_ptr<spv_context_t, Deleter<spvContextDestroy>>;
using ValidatorOptions = std::unique_ptr<spv_validator_options_t, Deleter<spvValidatorOptionsDestroy>>;

std::string takeMessage(spv_diagnostic diagnostic) {
    std::string message = diagnostic ? diagnostic->error : "";
    spvDiagnosticDestroy(diagnostic);
    message.erase(message.find_last_not_of('\n') + 1);
    return message;
}

// A Vulkan version that is newer than the library is validated as the newest that the library supports.
spv_target_env getEnvironment(Target target) {
    if (target.api == Api::OpenGl) return SPV_ENV_OPENGL_4_5;
    spv_target_env environment = SPV_ENV_VULKAN_1_3;
    const uint32_t vulkanVersion = 1U << 22 | uint32_t{target.vulkanMinor} << 12;
    const uint32_t spirvVersion = 1U << 16 | uint32_t{target.spirvMinor} << 8;
    return spvParseVulkanEnv(vulkanVersion, spirvVersion, &environment) ? environment : SPV_ENV_VULKAN_1_3;
}

constexpr uint32_t makeOpcodeWord(spv::Op opcode, uint32_t wordCount) {
    return wordCount << spv::WordCountShift | static_cast<uint32_t>(opcode);
}

// Returns whether `matches(opcode, operands)` is true for some instruction.
template <class Matches> bool anyInstruction(Words module, Matches matches) {
    for (size_t offset = kHeaderWords, count = 0; offset < module.size(); offset += count) {
        count = std::clamp<size_t>(module[offset] >> spv::WordCountShift, 1, module.size() - offset);
        if (matches(module[offset] & spv::OpCodeMask, module.subspan(offset + 1, count - 1))) return true;
    }
    return false;
}

// VK_KHR_maintenance8 allows this, and it has no capability of its own.
bool hasNonConstantTexelOffset(Words module) {
    return anyInstruction(module, [](uint32_t opcode, Words operands) {
        if (opcode >= spv::OpImageSparseSampleImplicitLod && opcode <= spv::OpImageSparseFetch) {
            opcode -= spv::OpImageSparseSampleImplicitLod - spv::OpImageSampleImplicitLod;
        }
        if (opcode < spv::OpImageSampleImplicitLod || opcode > spv::OpImageFetch) return false;
        const bool hasReference = (opcode - spv::OpImageSampleImplicitLod) % 4 >= 2;  // The Dref forms
        const size_t maskIndex = hasReference ? 5 : 4;
        return maskIndex < operands.size() && (operands[maskIndex] & spv::ImageOperandsOffsetMask) != 0;
    });
}

// OpenGL allows these, but older versions of the library reject them.
bool hasBoolUniform(Words module) {
    std::set<uint32_t> boolTypeIds;
    const auto containsBool = [&](uint32_t id) { return boolTypeIds.contains(id); };
    return anyInstruction(module, [&](uint32_t opcode, Words operands) {
        const bool hasElementType = opcode == spv::OpTypeVector || opcode == spv::OpTypeArray;
        if (opcode == spv::OpTypeBool || (hasElementType && containsBool(operands[1])) ||
            (opcode == spv::OpTypeStruct && std::ranges::any_of(operands, containsBool))) {
            boolTypeIds.insert(operands[0]);
        }
        return opcode == spv::OpTypePointer && operands[1] == spv::StorageClassUniformConstant &&
               containsBool(operands[2]);
    });
}

// Returns the feature that `message` wrongly rejects, if any: older versions of the library strip one array level too
// few.
std::string_view findFalsePositiveFeature(Words module, std::string_view message) {
    const auto mentions = [&](std::string_view rule) { return message.find(rule) != std::string_view::npos; };
    std::set<uint32_t> arrays;
    const auto isNestedArray = [&](uint32_t opcode, Words operands) {
        return opcode == spv::OpTypeArray && arrays.insert(operands[0]).second && arrays.contains(operands[1]);
    };
    const auto isPerPrimitive = [](uint32_t opcode, Words operands) {
        return opcode == spv::OpDecorate && operands[1] == spv::DecorationPerPrimitiveEXT;
    };
    if (mentions("Component-04924") && anyInstruction(module, isNestedArray)) return "components of arrays of arrays";
    return mentions("ShadingRateKHR-04486") && anyInstruction(module, isPerPrimitive) ? "a mesh's shading rates" : "";
}

ValidationResult makeUnsupportedResult(std::string_view feature) {
    return {Verdict::Unchecked, formatText("SPIRV-Tools {} predates {}", spvSoftwareVersionString(), feature)};
}

// Direct3D packing puts a member in the tail padding of a matrix, which the library counts as part of the matrix.
bool isMatrixPaddingError(Words module, std::string_view message) {
    constexpr std::string_view kMessagePrefix = "overlaps previous member ending at offset ";
    constexpr uint32_t kRegisterBytes = 16;
    const size_t offset = message.find(kMessagePrefix);
    if (offset == std::string_view::npos) return false;
    uint32_t lastByteOffset = 0;
    std::from_chars(message.data() + offset + kMessagePrefix.size(), message.data() + message.size(), lastByteOffset);
    return (lastByteOffset + 1) % kRegisterBytes == 0 && anyInstruction(module, [](uint32_t opcode, Words operands) {
               return opcode == spv::OpMemberDecorate && operands[2] == spv::DecorationColMajor;
           });
}

}  // namespace

class Validator::Impl {
public:
    Impl() : options_(spvValidatorOptionsCreate()) {
        spvValidatorOptionsSetFriendlyNames(options_.get(), false);  // They take a third of the validation time.
    }

    ValidationResult validate(Words module, Target target, LayoutFeatures features) {
        const auto has = [&](LayoutFeatures::Flag flag) { return (features.flags & flag) != 0; };
        spv_validator_options options = options_.get();
        spvValidatorOptionsSetRelaxBlockLayout(options, has(LayoutFeatures::RelaxedBlockLayout));
        spvValidatorOptionsSetUniformBufferStandardLayout(options, has(LayoutFeatures::UniformBufferStandardLayout));
        spvValidatorOptionsSetScalarBlockLayout(options, has(LayoutFeatures::ScalarBlockLayout));
        spvValidatorOptionsSetWorkgroupScalarBlockLayout(options, has(LayoutFeatures::WorkgroupScalarBlockLayout));

        const bool hasBools = target.api == Api::OpenGl && hasBoolUniform(module);
        const std::string unknown = hasBools ? "uniforms of type bool" : findUnknownFeature(module);
        if (!unknown.empty()) return makeUnsupportedResult(unknown);
        ValidationResult validation = runValidator(module, getEnvironment(target));
        if (const std::string_view feature = findFalsePositiveFeature(module, validation.message); !feature.empty())
            return makeUnsupportedResult(feature);
        if (!has(LayoutFeatures::Direct3dPacking) || !isMatrixPaddingError(module, validation.message))
            return validation;
        spvValidatorOptionsSetSkipBlockLayout(options_.get(), true);
        validation = runValidator(module, getEnvironment(target));
        spvValidatorOptionsSetSkipBlockLayout(options_.get(), false);
        return validation;
    }

private:
    spv_context getContext(spv_target_env environment) {
        Context& context = contexts_[environment];
        if (!context) context.reset(spvContextCreate(environment));
        return context.get();
    }

    ValidationResult runValidator(Words module, spv_target_env environment) {
        spv_const_binary_t binary{module.data(), module.size()};
        spv_diagnostic diagnostic = nullptr;
        const spv_result_t result =
            spvValidateWithOptions(getContext(environment), options_.get(), &binary, &diagnostic);
        return {result == SPV_SUCCESS ? Verdict::Valid : Verdict::Invalid, takeMessage(diagnostic)};
    }

    // Examines only the declared capabilities and extensions, so that a validation error is never mistaken for a new
    // feature.
    std::string findUnknownFeature(Words module) {
        std::string unknown;
        anyInstruction(module, [&](uint32_t opcode, Words operands) {
            if (operands.empty() || (opcode != spv::OpExtension && opcode != spv::OpCapability)) return true;
            const std::string_view name(reinterpret_cast<const char*>(operands.data()), operands.size_bytes());
            if (!isKnownDeclaration({operands.data() - 1, operands.size() + 1})) {
                unknown = opcode == spv::OpExtension ? std::string(name.substr(0, name.find('\0')))
                                                     : formatText("capability {}", operands[0]);
            } else if (opcode == spv::OpCapability && operands[0] == spv::CapabilityImageGatherExtended &&
                       hasNonConstantTexelOffset(module)) {
                unknown = "texel offsets that are not constant";
            }
            return !unknown.empty();
        });
        return unknown;
    }

    // The library cannot list what it supports, so this probes it with an empty module that has only `declaration`. An
    // unknown capability fails to parse, and an unknown extension produces a warning.
    bool isKnownDeclaration(Words declaration) {
        const auto [entry, isNew] = knownDeclarations_.try_emplace({declaration.begin(), declaration.end()});
        if (!isNew) return entry->second;
        std::vector<uint32_t> probe = {spv::MagicNumber, 0x00010600, 0, 1, 0};
        for (const spv::Capability capability : {spv::CapabilityShader, spv::CapabilityLinkage}) {
            probe.insert(probe.end(), {makeOpcodeWord(spv::OpCapability, 2), static_cast<uint32_t>(capability)});
        }
        probe.insert(probe.end(), declaration.begin(), declaration.end());
        probe.insert(probe.end(), {makeOpcodeWord(spv::OpMemoryModel, 3), 0, 1});
        if (declaration[0] != makeOpcodeWord(spv::OpCapability, 2)) {
            return entry->second = runValidator(probe, kAnyEnvironment).message.empty();
        }
        return entry->second = spvBinaryParse(getContext(kAnyEnvironment), nullptr, probe.data(), probe.size(), nullptr,
                                              nullptr, nullptr) == SPV_SUCCESS;
    }

    ValidatorOptions options_;
    std::map<spv_target_env, Context> contexts_;
    std::map<std::vector<uint32_t>, bool> knownDeclarations_;
};

Validator::Validator() = default;
Validator::~Validator() = default;

ValidationResult Validator::validate(Words module, Target target, LayoutFeatures features) {
    if (!impl_) impl_ = std::make_unique<Impl>();
    return impl_->validate(module, target, features);
}

Disassembly disassemble(Words module, IdStyle ids) {
    const Context context(spvContextCreate(kAnyEnvironment));
    uint32_t options = SPV_BINARY_TO_TEXT_OPTION_INDENT;
    if (ids == IdStyle::Names) options |= SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
    spv_text text = nullptr;
    spv_diagnostic diagnostic = nullptr;
    const spv_result_t result =
        spvBinaryToText(context.get(), module.data(), module.size(), options, &text, &diagnostic);
    const std::string message = takeMessage(diagnostic);
    if (result != SPV_SUCCESS) {
        return {false, formatText("SPIRV-Tools {} cannot parse the module: {}", spvSoftwareVersionString(), message)};
    }
    Disassembly disassembly{true, std::string(text->str, text->length)};
    spvTextDestroy(text);
    return disassembly;
}

}  // namespace shadercook::spirv_tools
