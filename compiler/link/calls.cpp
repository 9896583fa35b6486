// Resolves function declarations to definitions in any unit, and checks the call graph of each entry point.
#include <algorithm>

#include "link/passes.h"
#include "support/hash.h"

namespace shadercook::linking {

namespace {

class DefinitionTable {
public:
    explicit DefinitionTable(Context& context) : context_(context) {}

    Function* findDefinition(const Function& declaration) const {
        const uint32_t entryIndex = index_.find(hashSignature(declaration), [&](uint32_t i) {
            return functions_[i]->name == declaration.name && hasSameParameterTypes(*functions_[i], declaration);
        });
        return entryIndex == IndexSet::kNotFound ? nullptr : functions_[entryIndex];
    }

    void addDefinition(Function* function) {
        index_.insert(hashSignature(*function), static_cast<uint32_t>(functions_.size()));
        functions_.push(context_.arena, function);
    }

private:
    static uint32_t hashSignature(const Function& function) {
        uint32_t hash = mixHash(0, static_cast<uint64_t>(function.name));
        for (const Variable* parameter : function.parameters) hash = mixHash(hash, parameter->type.getBits());
        return hash;
    }

    Context& context_;
    List<Function*> functions_;
    IndexSet index_;
};

void resolveAcrossUnits(Context& context, Program& program) {
    DefinitionTable definitions(context);
    for (const TranslationUnit* unit : program.units) {
        for (Function* function : unit->functions) {
            if (!function->isDefined || function->isInternal) continue;
            if (const Function* earlier = definitions.findDefinition(*function)) {
                context.diags
                    .error(function->loc, "function '{}' is already defined in another unit",
                           context.names[function->name])
                    .note(earlier->loc, "the first definition is here");
            }
        }
        for (Function* function : unit->functions) {
            if (function->isDefined && !function->isInternal) definitions.addDefinition(function);
        }
    }
    program.functionById = context.arena.allocateArray<Function*>(context.functionCount);
    for (const TranslationUnit* unit : program.units) {
        for (const Function* function : unit->functions) {
            Function* definition =
                function->isDefined || function->isInternal ? nullptr : definitions.findDefinition(*function);
            program.functionById[function->id] = definition;
            if (definition != nullptr && (definition->returnType != function->returnType ||
                                          !std::ranges::equal(definition->parameters, function->parameters, {},
                                                              &Variable::mode, &Variable::mode))) {
                context.diags
                    .error(function->loc,
                           "declaration of function '{}' differs from its definition in the return type or a "
                           "parameter qualifier",
                           context.names[function->name])
                    .note(definition->loc, "the definition is here");
            }
        }
    }
}

// A depth-first search. It has an explicit stack, because the length of a call chain is not limited.
class CallGraphWalker {
public:
    CallGraphWalker(Context& context, Program& program)
        : context_(context), program_(program), states_(context.arena.allocateArray<State>(context.functionCount)) {}

    // Without a `stage`, only recursion is diagnosed.
    void walkFrom(const CallSite& root, std::optional<Stage> stage) {
        stage_ = stage;
        enterCallee(root);
        while (!stack_.empty()) {
            Frame& frame = stack_.back();
            if (frame.nextCall < frame.function->calls.size()) {
                enterCallee(frame.function->calls[frame.nextCall++]);
                continue;
            }
            State& state = states_[frame.function->id];
            if (stage && !std::exchange(state.isListed, true)) program_.functions.push(context_.arena, frame.function);
            state.isOnStack = false;
            stack_.pop();
        }
    }

private:
    struct State {
        Stages checkedStages;
        bool isVisited;
        bool isOnStack;
        bool isListed;
    };
    struct Frame {
        Function* function;
        uint32_t nextCall;
    };

    void enterCallee(const CallSite& call) {
        Function* function = call.callee;
        if (function->id < program_.functionById.size() && program_.functionById[function->id] != nullptr) {
            function = program_.functionById[function->id];
        }
        State& state = states_[function->id];
        if (state.isOnStack) return reportRecursion(call, *function);
        if (stage_ ? state.checkedStages.has(*stage_) : state.isVisited) return;
        state.isVisited = true;
        if (stage_) {
            state.checkedStages.add(*stage_);
            checkCallee(call, *function);
        }
        state.isOnStack = true;
        stack_.push(context_.arena, {function, 0});
    }

    void checkCallee(const CallSite& call, const Function& function) {
        if (!function.isDefined) {
            context_.diags
                .error(call.range, "function '{}' is called but not defined in any unit", context_.names[function.name])
                .note(function.loc, "the function is declared here");
        }
        for (const StageRequirement& limit : function.stageRequirements) {
            if (!limit.stages.has(*stage_) && stage_ != Stage::Library) {
                context_.diags.error(limit.range, "{} is not available in a {} shader",
                                     context_.names[limit.description], getStageName(*stage_));
            }
        }
    }

    void reportRecursion(const CallSite& call, const Function& function) {
        constexpr size_t kMaxNotes = 8;
        context_.diags.error(call.range, "call to '{}' is recursive; recursion is not allowed in shaders",
                             context_.names[function.name]);
        const Frame* first = std::ranges::find(stack_, &function, &Frame::function);
        for (const Frame* frame = first; frame != &stack_.back() && frame != first + kMaxNotes; ++frame) {
            context_.diags.note(frame->function->calls[frame->nextCall - 1].range, "'{}' calls '{}' here",
                                context_.names[frame->function->name], context_.names[frame[1].function->name]);
        }
    }

    Context& context_;
    Program& program_;
    std::span<State> states_;
    List<Frame> stack_;
    std::optional<Stage> stage_;
};

}  // namespace

void resolveCalls(Context& context, Program& program) {
    if (program.units.size() > 1) resolveAcrossUnits(context, program);
    CallGraphWalker walker(context, program);
    for (const EntryPoint& entry : program.entryPoints) {
        for (const TranslationUnit* unit : program.units) {
            for (const CallSite& call : unit->initializerCalls) walker.walkFrom(call, entry.stage);
        }
        walker.walkFrom({entry.function, entry.function->loc}, entry.stage);
    }
    for (const TranslationUnit* unit : program.units) {
        for (Function* function : unit->functions) {
            walker.walkFrom({function, function->loc}, std::nullopt);
        }
    }
}

}  // namespace shadercook::linking
