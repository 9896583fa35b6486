#include "spirv/debug_info.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include <utility>

#include "support/hash.h"
#include "types/layout.h"

namespace shadercook::spirv {
namespace {

using enum NonSemanticShaderDebugInfo100Instructions;

constexpr uint32_t kFormatVersion = 1;
constexpr uint32_t kDwarfVersion = 4;
constexpr uint32_t kPublic = NonSemanticShaderDebugInfo100FlagIsPublic;

// In the order of ScalarClass.
constexpr uint32_t kEncodings[] = {NonSemanticShaderDebugInfo100Float, NonSemanticShaderDebugInfo100Signed,
                                   NonSemanticShaderDebugInfo100Unsigned, NonSemanticShaderDebugInfo100Boolean};

}  // namespace

#define DEBUG_OP(name) NonSemanticShaderDebugInfo100Debug##name

void DebugInfoWriter::reset(const ir::Module& module, const SourceMap& sources) {
    context_ = module.context;
    isEnabled_ = context_->options->debugInfo == DebugInfo::Full;
    if (!isEnabled_) return;
    module_ = &module;
    sources_ = &sources;
    none_ = emptyExpression_ = 0;
    sourceIds_.clear();
    scopeIds_.assign(module.scopes.size(), 0);
    variableIds_.assign(module.debugVariables.size(), 0);
    types_.clear();
    typeIndex_.clear();
    unit_ =
        addInstruction(DEBUG_OP(CompilationUnit), {getUintId(kFormatVersion), getUintId(kDwarfVersion), getSourceId(0),
                                                   getUintId(module.program->units[0]->sourceLanguage)});
}

Id DebugInfoWriter::addInstruction(SectionKind part, uint32_t instruction, Words operands, std::span<const Id> tail) {
    const Words head{declarations_.getTypeId(kVoid), declarations_.allocateId(),
                     declarations_.getImportId(ExtendedSet::DebugInfo), instruction};
    uint32_t* next = declarations_[part].beginInstruction(spv::OpExtInst, head.size() + operands.size() + tail.size());
    next = std::copy(head.begin(), head.end(), next);
    std::copy(tail.begin(), tail.end(), std::copy(operands.begin(), operands.end(), next));
    return head.begin()[1];
}

Id DebugInfoWriter::getNoneId() { return none_ != 0 ? none_ : none_ = addInstruction(DEBUG_OP(InfoNone), {}); }

Id DebugInfoWriter::getEmptyExpressionId() {
    return emptyExpression_ != 0 ? emptyExpression_ : emptyExpression_ = addInstruction(DEBUG_OP(Expression), {});
}

Id DebugInfoWriter::getSourceId(uint32_t file) {
    if (file >= sourceIds_.size()) sourceIds_.resize(file + 1);
    if (sourceIds_[file] != 0) return sourceIds_[file];

    if (context_->options->omitsSourceText)
        return sourceIds_[file] = addInstruction(DEBUG_OP(Source), {lines_.getFileId(file)});
    std::string_view rest = sources_->getFileText(file);
    const Id id =
        addInstruction(DEBUG_OP(Source), {lines_.getFileId(file), declarations_.addString(takeTextChunk(rest))});
    while (!rest.empty()) addInstruction(DEBUG_OP(SourceContinued), {declarations_.addString(takeTextChunk(rest))});
    return sourceIds_[file] = id;
}

Id DebugInfoWriter::declareFunction(const Function& function) {
    const std::span<Id> signature = context_->arena.allocateArray<Id>(1 + function.parameters.size());
    signature[0] = getTypeId(function.returnType);
    for (size_t i = 0; i < function.parameters.size(); ++i) signature[1 + i] = getTypeId(function.parameters[i]->type);
    const Id functionType = addInstruction(DEBUG_OP(TypeFunction), {getUintId(kPublic)}, signature);
    const PresumedLoc position = sources_->getPhysicalLoc(function.loc);
    const Id name = addString(function.name);
    return addInstruction(DEBUG_OP(Function),
                          {name, functionType, getSourceId(position.file), getUintId(position.line),
                           getUintId(position.column), unit_, name, getUintId(kPublic), getUintId(position.line)});
}

// A lexical scope, or for a Call its DebugInlinedAt.
Id DebugInfoWriter::getScopeId(ir::ScopeId id) {
    if (scopeIds_[id] != 0) return scopeIds_[id];
    const ir::Scope& entry = module_->scopes[id];
    const PresumedLoc position = sources_->getPhysicalLoc(entry.loc);
    switch (entry.kind) {
    case ir::ScopeKind::Function: return scopeIds_[id] = declareFunction(*entry.function);
    case ir::ScopeKind::Inlined: return getScopeId(entry.original);
    case ir::ScopeKind::Block:
        return scopeIds_[id] =
                   addInstruction(DEBUG_OP(LexicalBlock), {getSourceId(position.file), getUintId(position.line),
                                                           getUintId(position.column), getScopeId(entry.parent)});
    case ir::ScopeKind::Call: break;
    }
    const ir::Scope& caller = module_->scopes[entry.parent];
    const Id outer = caller.kind == ir::ScopeKind::Inlined ? getScopeId(caller.parent) : 0;
    return scopeIds_[id] = addInstruction(DEBUG_OP(InlinedAt), {getUintId(position.line), getScopeId(entry.parent)},
                                          makeOptionalOperand(outer));
}

void DebugInfoWriter::setLocation(const ir::Inst& inst) {
    if (inst.scope != scope_ && inst.scope != ir::kNoScope) {
        scope_ = inst.scope;
        const ir::Scope& entry = module_->scopes[scope_];
        const Id inlinedAt = entry.kind == ir::ScopeKind::Inlined ? getScopeId(entry.parent) : 0;
        addInstruction(SectionKind::Code, DEBUG_OP(Scope), {getScopeId(scope_)}, makeOptionalOperand(inlinedAt));
    }
    const PresumedLoc position = sources_->getPhysicalLoc(inst.loc);
    // RenderDoc would carry the line of the block above into this one.
    if (std::exchange(startsBlock_, false) && position.line == 0)
        addInstruction(SectionKind::Code, DEBUG_OP(NoLine), {});
    if (position.line == 0 || (position.line == line_.line && position.file == line_.file)) return;
    line_ = position;
    addInstruction(
        SectionKind::Code, DEBUG_OP(Line),
        {getSourceId(position.file), getUintId(position.line), getUintId(position.line), getUintId(0), getUintId(0)});
}

void DebugInfoWriter::defineFunction(const ir::Function& function, Id id) {
    setLocation({.scope = function.scope, .loc = function.source->loc});
    if (function.scope != ir::kNoScope)
        addInstruction(SectionKind::Code, DEBUG_OP(FunctionDefinition), {getScopeId(function.scope), id});
}

Id DebugInfoWriter::getVariableId(uint32_t id) {
    if (variableIds_[id] != 0) return variableIds_[id];
    const ir::DebugVariable& entry = module_->debugVariables[id];
    const PresumedLoc position = sources_->getPhysicalLoc(entry.source->loc);
    const Id argument = entry.argumentNumber != 0 ? getUintId(entry.argumentNumber) : 0;
    return variableIds_[id] =
               addInstruction(DEBUG_OP(LocalVariable),
                              {addString(entry.source->name), getTypeId(entry.source->type), getSourceId(position.file),
                               getUintId(position.line), getUintId(position.column), getScopeId(entry.scope),
                               getUintId(NonSemanticShaderDebugInfo100FlagIsLocal)},
                              makeOptionalOperand(argument));
}

void DebugInfoWriter::declareVariable(const Variable* source, Id pointer) {
    if (module_->hasDebugInfo(source))
        addInstruction(SectionKind::Code, DEBUG_OP(Declare),
                       {getVariableId(source->id), pointer, getEmptyExpressionId()});
}

void DebugInfoWriter::writeDebugValue(const ir::Inst& inst, Id value) {
    const std::span<Id> path = context_->arena.allocateArray<Id>(inst.count - 2);
    for (size_t i = 0; i < path.size(); ++i) path[i] = getUintId(inst[2 + i].index());
    addInstruction(SectionKind::Code, DEBUG_OP(Value), {getVariableId(inst[1].index()), value, getEmptyExpressionId()},
                   path);
}

void DebugInfoWriter::finish() {
    for (const uint32_t index : declarations_.getDeclaredGlobals()) {
        const ir::Global& global = module_->globals[index];
        if (global.source == nullptr || global.source->qualifiers.isInHeap()) continue;
        const PresumedLoc position = sources_->getPhysicalLoc(global.source->loc);
        const Id name = addString(global.source->name);
        addInstruction(DEBUG_OP(GlobalVariable),
                       {name, getTypeId(global.type), getSourceId(position.file), getUintId(position.line),
                        getUintId(position.column), unit_, name, declarations_.getGlobalId(index),
                        getUintId(NonSemanticShaderDebugInfo100FlagIsDefinition)});
    }
    for (const ir::Entry& entry : module_->entries) {
        const ir::ScopeId function = module_->functions[entry.function].scope;
        if (function == ir::kNoScope) continue;
        addInstruction(DEBUG_OP(EntryPoint), {getScopeId(function), unit_, declarations_.addString("shadercook"),
                                              declarations_.addString("")});
    }
}

Id DebugInfoWriter::getTypeId(Type type) {
    if (type.isVoid()) return declarations_.getTypeId(kVoid);
    // An address is shown as a number, so no type refers to itself.
    type = type.isPointer() ? Type(Scalar::U64) : type.isNumeric() ? getCanonicalNumeric(type) : type;
    const uint32_t hash = mixHash(0, type.getBits());
    const uint32_t existing = typeIndex_.find(hash, [&](uint32_t position) { return types_[position].type == type; });
    if (existing != IndexSet::kNotFound) return types_[existing].id;
    const Id id = declareType(type);
    typeIndex_.insert(hash, static_cast<uint32_t>(types_.size()));
    types_.push_back({type, id});
    return id;
}

Id DebugInfoWriter::declareType(Type declared) {
    if (declared.isNumeric()) return declareNumeric(declared);
    if (!declared.isArray()) return declareComposite(declared);
    const ArrayInfo info = context_->types.getArrayInfo(declared);
    return addInstruction(DEBUG_OP(TypeArray), {getTypeId(info.element), getUintId(info.isSized() ? info.length : 0)});
}

Id DebugInfoWriter::declareNumeric(Type numeric) {
    if (numeric.isVector())
        return addInstruction(DEBUG_OP(TypeVector), {getTypeId(numeric.getScalar()), getUintId(numeric.getRowCount())});
    if (numeric.isMatrix()) {
        // RenderDoc 1.24 permutes a row-major matrix, so HLSL's are column-major too and appear transposed.
        const Id isByColumns = declarations_.getConstantId(context_->constants.getSplat(kBool, 1));
        return addInstruction(DEBUG_OP(TypeMatrix),
                              {getTypeId(numeric.getColumnType()), getUintId(numeric.getColumnCount()), isByColumns});
    }
    const Id name = declarations_.addString(context_->getTypeName(numeric));
    const uint32_t encoding = kEncodings[static_cast<size_t>(getScalarClass(numeric.getScalar()))];
    return addInstruction(DEBUG_OP(TypeBasic),
                          {name, getUintId(getBitWidth(numeric.getScalar())), getUintId(encoding), getUintId(0)});
}

uint32_t DebugInfoWriter::getBitSize(Type type) {
    constexpr uint32_t kMaxScalars = 1U << 24;
    if (context_->types.getScalarCount(type) > kMaxScalars) return 0;
    return 8 * getExtent(context_->types, type, LayoutRule::Scalar).size;
}

// A struct, or a handle as a class with no members.
Id DebugInfoWriter::declareComposite(Type composite) {
    const StructInfo handle;
    const StructInfo& info = composite.isStruct() ? context_->types.getStructInfo(composite) : handle;
    const std::span<Id> members = context_->arena.allocateArray<Id>(info.members.size());
    uint32_t end = 0;
    for (size_t i = 0; i < members.size(); ++i) {
        const Member& member = info.members[i];
        const PresumedLoc position = sources_->getPhysicalLoc(member.loc);
        const uint32_t offset = info.isLaidOut ? 8 * member.qualifiers.offset : end;
        end = offset + getBitSize(member.type);
        members[i] = addInstruction(
            DEBUG_OP(TypeMember),
            {addString(member.name), getTypeId(member.type), getSourceId(position.file), getUintId(position.line),
             getUintId(position.column), getUintId(offset), getUintId(end - offset), getUintId(kPublic)});
    }
    const PresumedLoc position = sources_->getPhysicalLoc(info.loc);
    const std::string spelling = context_->getTypeName(composite);
    const Id name = declarations_.addString(spelling);
    const Id tag =
        getUintId(composite.isStruct() ? NonSemanticShaderDebugInfo100Structure : NonSemanticShaderDebugInfo100Class);
    return addInstruction(DEBUG_OP(TypeComposite),
                          {name, tag, getSourceId(position.file), getUintId(position.line), getUintId(position.column),
                           unit_, composite.isStruct() ? name : declarations_.addString("@" + spelling),
                           composite.isStruct() ? getUintId(end) : getNoneId(), getUintId(kPublic)},
                          members);
}

}  // namespace shadercook::spirv
