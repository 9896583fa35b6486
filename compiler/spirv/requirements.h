// Collects the capabilities and extensions that a module's contents require.
#pragma once

#include "ir/module.h"
#include "spirv/section.h"
#include "support/stage_sets.h"

namespace shadercook::spirv {

struct StorageFloat {
    uint32_t encoding;
    spv::Capability capability;
    spv::Capability inMatrices;
};

const StorageFloat& getStorageFloat(Scalar scalar);

class Requirements {
public:
    void reset(const ir::Module& module);

    void add(spv::Capability capability) {
        if (capability != spv::CapabilityShader && !has(capability)) capabilities_.push_back(capability);
    }
    bool has(spv::Capability capability) const;
    // `coreSince` is the first minor version of SPIR-V that includes it.
    void addExtension(std::string_view name, uint8_t coreSince = kNeverCore);

    void addForStage(Stage stage);
    void addForMode(spv::ExecutionMode mode);
    // Some built-ins, such as the clip distances in gl_PerVertex, need their capability only if used.
    void addForBuiltIn(spv::BuiltIn builtIn, bool isUsed);
    void addForScalarType(Scalar scalar);
    void addForExtendedType(const ExtendedInfo& info);
    void addForImageType(const ImageInfo& image);
    // For memory that holds `type`.
    void addForStorage(Type type, spv::StorageClass storage);
    // For any use but a load, a store or a width conversion.
    void addForArithmetic(Type type);
    // For an index into an array of resources.
    void addForDescriptorIndexing(Type element, spv::StorageClass storage, bool isNonUniform);
    // Adds to the capability in the opcode's row.
    void addForInstruction(const ir::Inst& inst, const ir::OpcodeInfo& info);

    // Reports an error for each requirement that the target or the options exclude.
    void write(Section& section);

    static constexpr uint8_t kNeverCore = UINT8_MAX;

private:
    void addForImageAccess(const ir::Inst& inst, const ir::OpcodeInfo& info);
    void addForAtomic(const ir::Inst& inst);
    void addForRayFlags(ir::Value flags);
    void addForScope(ir::Value scope);
    void addForMatrixAccess(const ir::Inst& inst);
    void addForSmallOperands(const ir::Inst& inst);
    void addForSmallTypeDeclarations();
    bool isAllowed(std::string_view extension) const;

    const ir::Module* module_ = nullptr;
    const Options* options_ = nullptr;
    Stages stages_;
    std::vector<spv::Capability> capabilities_;
    std::vector<std::string_view> extensions_;
    Flags<Scalar> smallScalars_;   // The 8- and 16-bit types that are declared
    TypeProperties storedWidths_;  // The widths that some storage capability allows
};

}  // namespace shadercook::spirv
