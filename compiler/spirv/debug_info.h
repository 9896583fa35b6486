// Writes NonSemantic.Shader.DebugInfo.100: scopes, lines, types and variables, each declared on first use.
#pragma once

#include "spirv/declarations.h"
#include "spirv/source_lines.h"

namespace shadercook::spirv {

class DebugInfoWriter {
public:
    DebugInfoWriter(Declarations& declarations, SourceLines& lines) : declarations_(declarations), lines_(lines) {}
    void reset(const ir::Module& module, const SourceMap& sources);
    bool isEnabled() const { return isEnabled_; }

    // These append to the current block.
    void defineFunction(const ir::Function& function, Id id);
    void startBlock() {
        scope_ = ir::kNoScope;
        line_ = {};
        startsBlock_ = true;
    }
    void setLocation(const ir::Inst& inst);
    void declareVariable(const Variable* variable, Id pointer);
    // For an ir::kDebugValue.
    void writeDebugValue(const ir::Inst& inst, Id value);

    // Declares the entry points and the globals. Call it after writing the code.
    void finish();

private:
    struct DeclaredType {
        Type type;
        Id id;
    };

    Id addInstruction(SectionKind part, uint32_t instruction, Words operands, std::span<const Id> tail = {});
    Id addInstruction(uint32_t instruction, Words operands, std::span<const Id> tail = {}) {
        return addInstruction(SectionKind::Globals, instruction, operands, tail);
    }
    Id getUintId(uint32_t value) { return declarations_.getUintId(value); }
    Id addString(Name name) { return declarations_.addString(context_->names[name]); }
    Id getNoneId();
    Id getEmptyExpressionId();
    Id getSourceId(uint32_t file);
    Id getScopeId(ir::ScopeId id);
    Id declareFunction(const Function& function);
    Id getVariableId(uint32_t id);
    Id getTypeId(Type type);
    Id declareType(Type type);
    Id declareNumeric(Type type);
    Id declareComposite(Type type);
    uint32_t getBitSize(Type type);

    Declarations& declarations_;
    SourceLines& lines_;
    const ir::Module* module_ = nullptr;
    Context* context_ = nullptr;
    const SourceMap* sources_ = nullptr;
    bool isEnabled_ = false;

    Id unit_ = 0;
    Id none_ = 0;
    Id emptyExpression_ = 0;
    std::vector<Id> sourceIds_, scopeIds_, variableIds_;
    std::vector<DeclaredType> types_;
    IndexSet typeIndex_;
    ir::ScopeId scope_ = ir::kNoScope;
    PresumedLoc line_;
    bool startsBlock_ = false;
};

}  // namespace shadercook::spirv
