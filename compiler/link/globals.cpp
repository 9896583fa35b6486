// Matches the global variables of different units, and merges their types, qualifiers and initializers.
#include <algorithm>

#include "link/passes.h"
#include "support/hash.h"

namespace shadercook::linking {

namespace {

struct NumberedQualifier {
    uint32_t Qualifiers::* field;
    const char* name;
};

constexpr NumberedQualifier kNumberedQualifiers[] = {
    {&Qualifiers::location, "location"},    {&Qualifiers::component, "component"},
    {&Qualifiers::index, "index"},          {&Qualifiers::set, "set"},
    {&Qualifiers::binding, "binding"},      {&Qualifiers::inputAttachment, "input_attachment_index"},
    {&Qualifiers::specId, "constant_id"},   {&Qualifiers::offset, "offset"},
    {&Qualifiers::align, "align"},          {&Qualifiers::xfbBuffer, "xfb_buffer"},
    {&Qualifiers::xfbStride, "xfb_stride"}, {&Qualifiers::stream, "stream"},
};

// Merges two declarations of one global. After a mismatch the merged variable is unspecified.
class GlobalMerger {
public:
    explicit GlobalMerger(Context& context) : context_(context), types_(context.types) {}

    void mergeVariables(Variable& merged, const Variable& other) {
        mismatch_.clear();
        currentLoc_ = other.loc;
        previousLoc_ = merged.loc;
        if (merged.storage != other.storage ||
            merged.flags.has(VariableFlag::Const) != other.flags.has(VariableFlag::Const)) {
            recordMismatch("its storage qualifier differs");
        }
        merged.type = mergeTypes(merged.type, other.type);
        mergeQualifiers(merged.qualifiers, dropAutomaticBinding(merged, other));
        mergeInitializer(merged, other);
        merged.flags.add(other.flags & Flags<VariableFlag, uint16_t>{VariableFlag::Used, VariableFlag::Written,
                                                                     VariableFlag::KeptIfUnused});
        if (mismatch_.empty()) return;
        context_.diags
            .error(currentLoc_, "'{}' does not match its declaration in another unit: {}",
                   context_.names[getLinkName(types_, other)], mismatch_)
            .note(previousLoc_, "the other declaration is here");
    }

private:
    void recordMismatch(std::string mismatch) {
        if (mismatch_.empty()) mismatch_ = std::move(mismatch);
    }

    // An explicit binding in one unit overrides the automatic binding that a front end assigned in another.
    static Qualifiers dropAutomaticBinding(Variable& merged, const Variable& other) {
        Qualifiers qualifiers = other.qualifiers;
        if (other.flags.has(VariableFlag::AutoBinding)) {
            qualifiers.binding = qualifiers.set = kUnset;
        } else if (merged.flags.has(VariableFlag::AutoBinding) && qualifiers.binding != kUnset) {
            merged.qualifiers.binding = merged.qualifiers.set = kUnset;
            merged.flags.remove(VariableFlag::AutoBinding);
        }
        return qualifiers;
    }

    void mergeInitializer(Variable& merged, const Variable& other) {
        if (merged.initializer == nullptr) {
            merged.initializer = other.initializer;
            return;
        }
        if (other.initializer == nullptr ||
            (merged.initializer->isSpecConstant() && other.initializer->isSpecConstant()))
            return;
        if (!merged.initializer->isConstant() || !other.initializer->isConstant()) {
            recordMismatch("it has initializers in two units, and one of them is not constant");
        } else if (merged.initializer->constant != other.initializer->constant) {
            recordMismatch("its initializer differs");
        }
    }

    void mergeQualifiers(Qualifiers& merged, const Qualifiers& other) {
        // These qualifiers need appear in only one unit.
        constexpr QualifierFlags kAdditive{Qualifier::Invariant, Qualifier::Precise};
        const auto getComparedFlags = [&](QualifierFlags flags) {
            flags.remove(kAdditive | Qualifier::HighPrecision | Qualifier::WriteOnly);
            return flags;
        };
        if (getComparedFlags(merged.flags) != getComparedFlags(other.flags)) recordMismatch("its qualifiers differ");
        merged.flags.add(other.flags & kAdditive);
        // A unit that reads a writeonly buffer removes the qualifier.
        if (!other.flags.has(Qualifier::WriteOnly)) merged.flags.remove(Qualifier::WriteOnly);
        for (const auto& [field, name] : kNumberedQualifiers) {
            if (merged.*field == kUnset) merged.*field = other.*field;
            if (other.*field != kUnset && merged.*field != other.*field) {
                recordMismatch(formatText("its {} is {} here and {} there", name, other.*field, merged.*field));
            }
        }
    }

    Type mergeTypes(Type merged, Type other) {
        if (merged == other) return merged;
        if (merged.isArray() && other.isArray()) {
            ArrayInfo a = types_.getArrayInfo(merged);
            ArrayInfo b = types_.getArrayInfo(other);
            if (a.size == ArraySize::Implicit || (a.size == ArraySize::Runtime && b.isSized())) std::swap(a, b);
            if (!b.isSized() || (a.size == b.size && a.length == b.length)) {
                a.element = mergeTypes(a.element, b.element);
                return types_.getArray(a);
            }
        } else if (merged.isStruct() && other.isStruct() && types_.getStructInfo(merged).isBlock &&
                   types_.getStructInfo(other).isBlock) {
            return mergeBlocks(types_.getStructInfo(merged), types_.getStructInfo(other));
        }
        const std::string currentTypeName = context_.getTypeName(other);
        const std::string previousTypeName = context_.getTypeName(merged);
        recordMismatch(currentTypeName == previousTypeName
                           ? formatText("type '{}' has a different definition there", currentTypeName)
                           : formatText("its type is '{}' here and '{}' there", currentTypeName, previousTypeName));
        return merged;
    }

    Type mergeBlocks(StructInfo merged, const StructInfo& other) {
        if (merged.layout != other.layout) recordMismatch("its memory layout differs");
        if (merged.members.size() != other.members.size()) {
            recordMismatch(
                formatText("it has {} members here and {} there", other.members.size(), merged.members.size()));
        }
        merged.members = context_.arena.copy(merged.members);
        for (size_t i = 0; i < merged.members.size() && mismatch_.empty(); ++i) {
            Member& member = merged.members[i];
            const Member& otherMember = other.members[i];
            if (member.name != otherMember.name)
                recordMismatch(
                    formatText("the other declaration has member '{}' at this index", context_.names[member.name]));
            member.type = mergeTypes(member.type, otherMember.type);
            mergeQualifiers(member.qualifiers, otherMember.qualifiers);
            if (mismatch_.empty()) continue;
            mismatch_ = formatText("in member '{}', {}", context_.names[otherMember.name], mismatch_);
            if (otherMember.loc != SourceLoc::None) currentLoc_ = otherMember.loc;
            if (member.loc != SourceLoc::None) previousLoc_ = member.loc;
        }
        return types_.addStruct(merged);
    }

    Context& context_;
    TypeTable& types_;
    std::string mismatch_;
    SourceLoc currentLoc_{};
    SourceLoc previousLoc_{};
};

// The symbol table of the globals of the units that are already linked.
class GlobalSymbolTable {
public:
    explicit GlobalSymbolTable(Context& context) : context_(context) {}

    Variable* find(const Variable& variable) const {
        const Entry* entry = find(makeEntry(variable));
        return entry != nullptr ? entry->variable : nullptr;
    }

    void add(Variable* variable) {
        add(makeEntry(*variable));
        entries_.back().variable = variable;
        if (const StructInfo* block = context_.types.getBlockInfo(variable->type);
            block != nullptr && variable->name == Name::None) {
            for (const Member& member : block->members) add({member.name, kBlockMember, variable, member.loc});
        }
    }

    // The members of a block with no instance name are global names, so each must denote the same entity in all units.
    void checkMemberNames(const Variable& variable) const {
        const StructInfo* block = context_.types.getBlockInfo(variable.type);
        if (block == nullptr) reportIfDefined({variable.name, kBlockMember}, variable.loc);
        if (block == nullptr || variable.name != Name::None || variable.flags.has(VariableFlag::Internal)) return;
        for (const Member& member : block->members) {
            if (member.qualifiers.isBuiltIn()) continue;
            reportIfDefined({member.name, kBlockMember}, member.loc);
            reportIfDefined({member.name, kPlain}, member.loc);
        }
    }

private:
    static constexpr uint32_t kPlain = kUnset;
    static constexpr uint32_t kBlockMember = kUnset - 1;

    struct Entry {
        Name name;
        uint32_t nameSpace;  // The namespace: blocks and built-ins have one per storage class.
        Variable* variable = nullptr;
        SourceLoc loc = SourceLoc::None;

        uint32_t computeHash() const { return mixHash(nameSpace, static_cast<uint64_t>(name)); }
    };

    Entry makeEntry(const Variable& variable) const {
        const bool isBlock = context_.types.getBlockInfo(variable.type) != nullptr;
        const bool byStorage = isBlock || variable.qualifiers.isBuiltIn();
        return {getLinkName(context_.types, variable), byStorage ? static_cast<uint32_t>(variable.storage) : kPlain,
                nullptr, variable.loc};
    }

    const Entry* find(const Entry& key) const {
        const uint32_t entryIndex = index_.find(key.computeHash(), [&](uint32_t i) {
            return entries_[i].name == key.name && entries_[i].nameSpace == key.nameSpace;
        });
        return entryIndex == IndexSet::kNotFound ? nullptr : &entries_[entryIndex];
    }

    void add(const Entry& entry) {
        index_.insert(entry.computeHash(), static_cast<uint32_t>(entries_.size()));
        entries_.push(context_.arena, entry);
    }

    void reportIfDefined(const Entry& key, SourceLoc loc) const {
        if (const Entry* existing = find(key)) {
            context_.diags
                .error(loc, "redefinition of '{}' as a different global in another unit", context_.names[key.name])
                .note(existing->loc, "the other declaration is here");
        }
    }

    Context& context_;
    List<Entry> entries_;
    IndexSet index_;
};

bool hasExternalLinkage(const TypeTable& types, const Variable& variable) {
    return !variable.flags.has(VariableFlag::Internal) && getLinkName(types, variable) != Name::None;
}

void checkAtMostOneVariable(Context& context, const Program& program, spv::StorageClass storage,
                            std::string_view description) {
    const Variable* first = nullptr;
    for (const Variable* variable : program.globals) {
        if (variable->storage != storage) continue;
        if (first != nullptr) {
            context.diags.error(variable->loc, "a stage may have only one {}", description)
                .note(first->loc, "the previous declaration is here");
        }
        first = variable;
    }
}

}  // namespace

Name getLinkName(const TypeTable& types, const Variable& variable) {
    const StructInfo* block = types.getBlockInfo(variable.type);
    return block != nullptr && !variable.flags.has(VariableFlag::LinksByOwnName) ? block->name : variable.name;
}

void mergeGlobals(Context& context, Program& program) {
    program.variableById = context.arena.allocateArray<Variable*>(context.variableCount);
    GlobalSymbolTable symbols(context);
    GlobalMerger merger(context);
    for (const TranslationUnit* unit : program.units) {
        const size_t firstGlobalOfUnit = program.globals.size();
        for (const Variable* variable : unit->globals) {
            const bool mayMatch = firstGlobalOfUnit != 0 && hasExternalLinkage(context.types, *variable);
            Variable*& merged = program.variableById[variable->id];
            merged = mayMatch ? symbols.find(*variable) : nullptr;
            if (merged != nullptr) {
                merger.mergeVariables(*merged, *variable);
                continue;
            }
            if (mayMatch) symbols.checkMemberNames(*variable);
            merged = context.arena.create<Variable>(*variable);
            program.globals.push(context.arena, merged);
        }
        if (unit == program.units.back()) break;
        for (Variable* variable : program.globals.span().subspan(firstGlobalOfUnit)) {
            if (hasExternalLinkage(context.types, *variable)) symbols.add(variable);
        }
    }
    checkAtMostOneVariable(context, program, spv::StorageClassPushConstant, "push constant block");
    if (context.options->stage != Stage::Library)
        checkAtMostOneVariable(context, program, spv::StorageClassTaskPayloadWorkgroupEXT, "task payload");
}

}  // namespace shadercook::linking
