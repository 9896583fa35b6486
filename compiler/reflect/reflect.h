// Generates the reflection of a linked stage, as the records that shadercook/reflection.h declares.
#pragma once

#include "reflect/type_records.h"
#include "source/source_map.h"
#include "spirv/module_metadata.h"
#include "tree/tree.h"

namespace shadercook {

// Reuses its buffers between jobs.
class Reflector {
public:
    explicit Reflector(Context& context) : context_(context) {}

    // Must run after SPIR-V emission. Overwrites `out`.
    void reflect(const Program& program, const SourceMap& sources, const ModuleMetadata& written, Reflection& out);

private:
    reflection::EntryPoint describe(const EntryPoint& entryPoint);
    reflection::Variable describe(const Variable& variable, reflection::VariableKind kind);
    void describeDescriptor(const Variable& variable, reflection::Variable& record);
    void describeStageVariable(const Variable& variable, reflection::Variable& record);
    reflection::VariableNote describeUsage(const Variable& variable, const SourceMap& sources,
                                           const ModuleMetadata& written);
    void addRayPayload(const Variable& variable, const SourceMap& sources, const ModuleMetadata& written);
    void writeRecords(std::vector<uint32_t>& words) const;

    Context& context_;
    StringTableWriter text_;
    TypeRecordTable types_{context_, text_};
    std::vector<reflection::EntryPoint> entryPoints_;
    std::vector<reflection::Variable> variables_;

    StringTableWriter metadataText_;
    std::vector<reflection::Text> paths_;  // Indexed by SourceMap file index; filled lazily
    std::vector<reflection::VariableNote> usages_;
    std::vector<reflection::Relocation> relocations_;
};

}  // namespace shadercook
