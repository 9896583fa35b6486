// Generates the declarations, functions and statements of a random program.
#include <algorithm>
#include <bit>
#include <deque>
#include <ranges>

#include "random/expression_generator.h"
#include "random/program.h"
#include "random/qualifier_routes.h"
#include "support/text.h"

namespace shadercook::programs {

namespace {

constexpr uint32_t kMaxIndent = 5;
constexpr uint32_t kMaxLoopDepth = 3;
constexpr uint32_t kMaxBufferMemberScalars = 48;  // Four such members fit the record's region, whatever the padding.
constexpr uint32_t kFloatInputCount = 72;         // Three arrays of two 3x3 matrices with a stride of 16 bytes

// {0} is the loop's counter, and {1} its trip count.
struct LoopPattern {
    std::string_view firstLine;
    std::string_view lastLine;
};

constexpr LoopPattern kLoopPatterns[] = {
    {"for (int {0} = 0; {0} < {1}; ++{0}) {{", "}}"},
    {"UNROLL for (int {0} = 0; {0} < {1}; {0}++) {{", "}}"},
    {"UNROLL for (int {0} = {1} * 2; {0} > 0; {0} -= 2) {{", "}}"},
    {"for (int {0} = int($u & 3u); {0} >= 0; {0}--) {{", "}}"},
    {"for (int {0} = 0; {0} < {1} && $b; {0} += $b ? 1 : 2) {{", "}}"},
    {"int {0} = 0; while ({0}++ < {1}) {{", "}}"},
    {"int {0} = 0; while (true) {{ if (++{0} > {1}) break;", "}}"},
    {"int {0} = 0; do {{", "}} while (++{0} < {1} && $b);"},
    {"int {0} = {1}; do {{", "}} while (false);"},
};

constexpr std::string_view kIntegerUpdates[] = {" += $T;", " -= $t;",     " *= $T;", " ^= $T;", " |= $T;",
                                                " &= $T;", " >>= @t(1);", "++;",     "--;"};

// {0} is a writable word, {1} a readable word that may alias it, and {2} the name of an atomic operation.
struct MemoryPattern {
    ProgramFeatures features;
    std::string_view pattern;
};

constexpr ProgramFeatures kAtomics = ProgramFeature::Atomics;

constexpr MemoryPattern kMemoryPatterns[] = {
    {ProgramFeature::Core, "{0} = $u;"},
    {ProgramFeature::Core, "{0} += $u;"},
    {ProgramFeature::Core, "observe({1}); {0} ^= $u + 1u; observe({1});"},
    {ProgramFeature::Core, "{0} = $u; observe({1}); {0} = $u;"},
    {ProgramFeature::BufferReferences, "RAW_STORE(0, $u); RAW_STORE($x, $u); observe(RAW_LOAD(0));"},
    {ProgramFeature::BufferReferences, "observe(RAW_LOAD(1)); RAW_STORE($x, $u); observe(RAW_LOAD(1));"},
    {kAtomics, "{{ uint previous; observe({1}); ATOMIC({2}, {0}, $u, previous); observe({1}); }}"},
    {kAtomics, "{{ uint previous; {0} = $u; ATOMIC({2}, {0}, $u, previous); observe(previous); }}"},
    {kAtomics, "{{ uint previous; COMPARE_EXCHANGE({0}, {1}, $u, previous); observe(previous); }}"},
    {kAtomics, "{{ int previous; SIGNED_ATOMIC({2}, $x, $T, previous); observe(uint(previous)); }}"},
    {kAtomics, "{{ int previous; ATOMIC({2}, sharedInt, $T, previous); observe(uint(previous ^ sharedInt)); }}"},
    {kAtomics | ProgramFeature::Types64,
     "{{ uint64_t previous; ATOMIC({2}, wideWords[$x], uint64_t($n), previous); observe(uint(previous >> 16)); }}"},
};

// All but the last are commutative.
constexpr std::string_view kAtomicOperations[] = {"Add", "Min", "Max", "And", "Or", "Xor", "Exchange"};

// Four invocations run these. Each line is free of data races, and ends with a barrier.
constexpr std::string_view kExchangePatterns[] = {
    "mailbox[invocation] = $u + invocation; BARRIER; observe(mailbox[(invocation + $u) & 3u]); BARRIER;",
    "observe(mailbox[1]); BARRIER; mailbox[invocation] += $u; BARRIER; observe(mailbox[1]); BARRIER;",
    "mailbox[invocation] = $u; BARRIER; observe(mailbox[$x]); BARRIER; mailbox[invocation] = $u; BARRIER;",
    ("{{ uint previous; observe(mailbox[2]); BARRIER; ATOMIC({0}, mailbox[$x], $u + invocation, previous); BARRIER; "
     "observe(mailbox[2]); BARRIER; }}"),
    "for (int i = 0; i < 3; ++i) {{ uint next = mailbox[3]; BARRIER; mailbox[invocation] = next * 3u + $u; BARRIER; }}",
    "sharedVector[invocation] = $u; BARRIER; observe(sharedVector.y + sharedVector.w); BARRIER;",
    ("if (invocation == 1u) sharedVector.xz = uint2($u, $u); if (invocation == 2u) sharedVector.wy = uint2($u, $u); "
     "BARRIER; observe(sharedVector[invocation]); BARRIER;"),
    ("observe(coherentWords[1]); DEVICE_BARRIER; coherentWords[invocation] += $u; DEVICE_BARRIER; "
     "observe(coherentWords[1]); DEVICE_BARRIER;"),
};

std::string formatDeclarator(const Type* type, std::string_view name) {
    return formatText("{} {}{}", type->name, name, type->arraySizes);
}

// No C++ expression here draws random numbers in two operands or arguments, whose order of evaluation is unspecified.
class ProgramGenerator {
public:
    explicit ProgramGenerator(uint32_t seed)
        : state_(seed), random_(state_.random), expressions_(state_), routes_(state_) {}

    Program generate() {
        for (uint32_t count = random_.nextBelow(5); count > 0; --count) emitAggregateType();
        for (uint32_t count = random_.nextInRange(1, 3); count > 0; --count) emitGlobal(state_.pickDataType());
        if (state_.features.has(ProgramFeature::Barriers)) emitExchangeFunction();
        if (state_.features.has(ProgramFeature::TypedBuffers)) emitTypedMemory();
        for (uint32_t count = random_.nextBelow(5); count > 0; --count) emitFunction();
        emitEntryPoint();

        constexpr std::string_view kCommonDeclarations =
            "SHARED uint sharedWords[4]; SHARED int sharedInt; GLOBAL uint invocation; GLOBAL uint hash = 1u;\n"
            "void observe(uint value) { hash = (hash ^ (hash >> 15) ^ value) * 16777619u; }\n";
        Program program{state_.features, formatText("{}{}{}", kCommonDeclarations, routes_.getDeclarations(), text_)};
        while (program.input.size() < kFirstFloatInput)
            program.input.push_back(random_.nextChance(50) ? random_.nextBelow(10) : random_.nextWord());
        for (uint32_t i = 0; state_.features.has(ProgramFeature::TypedBuffers) && i < kFloatInputCount; ++i)
            program.input.push_back(std::bit_cast<uint32_t>(static_cast<float>(random_.nextBelow(64)) - 32));
        return program;
    }

private:
    void emitLine(std::string_view text) { text_.append(4 * indent_, ' ').append(text) += '\n'; }
    int pickDepth() {
        const uint32_t depth = random_.nextInRange(0, 2);
        return static_cast<int>(random_.nextChance(15) ? depth + 1 : depth);
    }
    std::string expand(std::string_view pattern, const Type* type) {
        return expressions_.expandPattern(pattern, type, pickDepth());
    }
    std::string expand(std::string_view pattern) { return expand(pattern, state_.getVectorType(Kind::Int)); }

    static Type makeArrayType(const Type* element, size_t length) {
        return {Kind::Array, element->name, formatText("[{}]{}", length, element->arraySizes),
                std::vector(length, element)};
    }

    void emitAggregateType() {
        const uint32_t count = random_.nextInRange(1, 3);
        if (random_.nextChance(50))
            return emitGlobal(&state_.types.emplace_back(makeArrayType(state_.pickDataType(), count + 1)));
        Type type{Kind::Struct, state_.makeName('S')};
        std::string members;
        for (uint32_t i = 0; i < count; ++i) {
            type.elements.push_back(state_.pickDataType());
            appendText(members, "{}; ", formatDeclarator(type.elements.back(), formatText("m{}", i)));
        }
        emitLine(formatText("struct {} {{ {}}};", type.name, members));
        emitGlobal(&state_.types.emplace_back(type));
    }

    void emitGlobal(const Type* type) {
        const Variable variable{state_.makeName('g'), type, random_.nextChance(70), true};
        emitLine(formatText("GLOBAL {}{} = {};", variable.isWritable ? "" : "const ",
                            formatDeclarator(type, variable.name), expressions_.generateConstant(type)));
        state_.variables.push_back(variable);
    }

    void emitExchangeFunction() {
        emitLine("SHARED uint mailbox[4]; SHARED uint4 sharedVector;");
        emitLine("void exchange() { mailbox[invocation] = invocation; BARRIER;");
        state_.isConcurrent = true;
        state_.variables.push_back({"invocation", state_.getVectorType(Kind::Uint), false});
        for (uint32_t count = random_.nextInRange(1, 4); count > 0; --count) {
            const std::string_view operation = kAtomicOperations[random_.nextBelow(std::size(kAtomicOperations) - 1)];
            emitLine("    " + expand(formatText(fmt::runtime(random_.pickElement(kExchangePatterns)), operation)));
        }
        state_.variables.pop_back();
        state_.isConcurrent = false;
        emitLine("outputs[8u + invocation] = hash; }");
        mainPrologue_ = "exchange(); if (invocation != 0u) return; ";
    }

    std::string formatBufferMember(const Type* type, std::string_view name) {
        const Type* element = type;
        while (element->kind == Kind::Array) element = element->elements[0];
        constexpr const char* kMajorness[] = {"ROW_MAJOR ", "COLUMN_MAJOR "};
        return formatText("{}{}; ", element->kind == Kind::Matrix ? random_.pickElement(kMajorness) : "",
                          formatDeclarator(type, name));
    }

    const Type* pickMatrixType() {
        const uint32_t rowCount = random_.nextInRange(2, 3);
        return state_.getMatrixType(rowCount, random_.nextInRange(2, 3));
    }

    // Declares a shared variable, a storage buffer and a uniform buffer, and adds their members to the globals.
    void emitTypedMemory() {
        const Variable shared{state_.makeName('s'), state_.pickDataType(), true, true};
        if (shared.type->countScalars() <= kMaxBufferMemberScalars) {
            emitLine(formatText("SHARED {};", formatDeclarator(shared.type, shared.name)));
            const std::string constant = expressions_.generateConstant(shared.type);
            appendText(mainPrologue_, "{} = {}; {} = initial; ", formatDeclarator(shared.type, "initial"), constant,
                       shared.name);
            state_.variables.push_back(shared);
        }
        std::string members;
        for (uint32_t i = 0; i < 4; ++i) {
            const Type* type = random_.nextChance(30) ? &state_.types.back() : state_.pickDataType();
            if (type->countScalars() > kMaxBufferMemberScalars || random_.nextChance(20)) type = pickMatrixType();
            members += formatBufferMember(type, formatText("m{}", i));
            state_.variables.insert(state_.variables.end(), 2, {formatText("record.m{}", i), type, true, true});
        }
        emitLine(formatText("BEGIN_RECORD {}END_RECORD", members));

        members.clear();
        for (uint32_t i = 0; i < 3; ++i) {
            const Type* type = pickMatrixType();
            if (random_.nextChance(40)) type = &uniformTypes_.emplace_back(makeArrayType(type, 2));
            state_.variables.push_back({state_.makeName('c'), type, false, true});
            members += formatBufferMember(type, state_.variables.back().name);
        }
        emitLine(formatText("BEGIN_UNIFORMS uint4 integerInputs[{}]; {}}};", kFirstFloatInput / 4, members));
    }

    void emitFunction() {
        const size_t globalCount = state_.variables.size();
        Function& function = state_.currentFunction = {.name = state_.makeName('f'), .isPure = random_.nextChance(45)};
        while (function.result == nullptr || function.result->kind == Kind::Array)
            function.result = state_.pickLocalType();
        std::string parameters;
        std::string outputAssignments;
        for (uint32_t count = random_.nextBelow(4); count > 0; --count) {
            const Variable variable{state_.makeName('p'), state_.pickLocalType()};
            const auto mode = function.isPure ? ParameterMode::In : static_cast<ParameterMode>(random_.nextBelow(3));
            constexpr const char* kModeKeywords[] = {"", "out ", "inout "};
            appendText(parameters, "{}{}{}", parameters.empty() ? "" : ", ", kModeKeywords[static_cast<size_t>(mode)],
                       formatDeclarator(variable.type, variable.name));
            if (mode == ParameterMode::Out)
                appendText(outputAssignments, " {} = {};", variable.name, expand("$T", variable.type));
            function.parameters.push_back({variable.type, mode});
            state_.variables.push_back(variable);
        }
        emitLine(formatText("{} {}({}) {{ uint digest = 0u;{}", function.result->name, function.name, parameters,
                            outputAssignments));
        emitStatements(random_.nextInRange(1, 5));
        emitLine(generateReturn() + " }");
        state_.functions.push_back(function);
        state_.variables.resize(globalCount);
    }

    void emitEntryPoint() {
        state_.currentFunction = {.name = "run"};
        emitLine("void run() {");
        const size_t globalCount = state_.variables.size();
        emitStatements(random_.nextInRange(2, 5));
        ++indent_;
        for (const Function& callee : state_.functions | std::views::reverse) emitCall(callee);
        emitObservations(globalCount);
        for (uint32_t count = random_.nextInRange(1, 4); count > 0; --count) emitSideEffect();
        --indent_;
        emitStatements(random_.nextInRange(3, 7));
        emitLine("}");
        state_.variables.resize(globalCount);
        emitLine(
            formatText("MAIN({}) {{ invocation = INVOCATION_INDEX; {}sharedInt = 0; "
                       "sharedWords[0] = sharedWords[1] = sharedWords[2] = sharedWords[3] = 5u;",
                       state_.features.has(ProgramFeature::Barriers) ? 4 : 1, mainPrologue_));
        ++indent_;
        emitLine("run();");
        emitObservations(0);
        --indent_;
        emitLine(
            "outputs[12] = hash; "
            "outputs[13] = sharedWords[0] + sharedWords[1] * 3u + sharedWords[2] * 5u + sharedWords[3] * 7u; }");
    }

    void emitObservations(size_t firstVariableIndex) {
        for (const Variable& variable : state_.variables | std::views::drop(firstVariableIndex)) {
            if (random_.nextChance(75)) emitObservation(variable);
        }
    }

    // Hashes one scalar or vector of `variable` into the program's result, or into that of a pure function.
    void emitObservation(Variable variable) {
        if (variable.type->kind == Kind::Reference)
            variable = {formatText("WORD_AT({}, 0)", variable.name), state_.getVectorType(Kind::Uint)};
        while (!variable.type->isScalarOrVector()) {
            const uint32_t index = random_.nextBelow(variable.type->getElementCount());
            variable.name +=
                variable.type->kind == Kind::Struct ? formatText(".m{}", index) : formatText("[{}]", index);
            variable.type = variable.type->elements[index];
        }
        const bool hasHighWord = variable.type->isInteger() && variable.type->bitWidth == 64;
        std::string calls;
        for (size_t i = 0; i < variable.type->getElementCount(); ++i) {
            std::string scalar = variable.name + (variable.type->elements.empty() ? "" : formatText(".{}", "xyzw"[i]));
            if (hasHighWord) scalar = formatText("{0} + ({0} >> 32)", scalar);
            appendText(calls, "{}(uint(int({}))); ",
                       state_.currentFunction.isPure ? "digest = digest * 31u + " : "observe", scalar);
        }
        emitLine(calls);
    }

    // Leaves their variables in scope.
    void emitStatements(uint32_t count) {
        ++indent_;
        const size_t outerCount = state_.variables.size();
        while (count-- > 0) emitStatement();
        emitObservations(outerCount);
        --indent_;
    }

    void emitBlock() {
        const size_t outerCount = state_.variables.size();
        emitStatements(random_.nextInRange(1, 3));
        if (random_.nextChance(12)) emitLine("    " + generateJump());
        state_.variables.resize(outerCount);
    }

    void emitStatement() {
        using Self = ProgramGenerator;
        using Emitter = void (Self::*)();
        constexpr Emitter kSimple[] = {&Self::emitLocal,      &Self::emitLocal,      &Self::emitAssignment,
                                       &Self::emitAssignment, &Self::emitAssignment, &Self::emitRandomCall,
                                       &Self::emitRandomCall, &Self::emitSideEffect, &Self::emitSideEffect,
                                       &Self::emitEarlyExit};
        constexpr Emitter kCompound[] = {&Self::emitIf, &Self::emitIf, &Self::emitLoop, &Self::emitLoop,
                                         &Self::emitSwitch};
        ++state_.currentFunction.statementCount;
        const bool isCompound = indent_ < kMaxIndent && random_.nextChance(36 / static_cast<uint32_t>(indent_));
        (this->*(isCompound ? random_.pickElement(kCompound) : random_.pickElement(kSimple)))();
    }

    void emitLocal() { emitLocalOfType(state_.pickLocalType()); }

    void emitLocalOfType(const Type* type) {
        const Variable variable{state_.makeName('v'), type};
        emitLine(formatText("{} = {};", formatDeclarator(type, variable.name),
                            expressions_.generateInitializer(type, pickDepth())));
        state_.variables.push_back(variable);
    }

    void emitAssignment() {
        const Type* type = random_.nextChance(30) ? random_.pickElement(state_.variables).type : state_.pickLocalType();
        const std::optional<std::string> target = expressions_.generateLvalue(type, Access::Write, 1);
        if (!target) return emitLocal();
        const bool isUpdate = type->isInteger() && random_.nextChance(60);
        emitLine(*target + expand(isUpdate ? random_.pickElement(kIntegerUpdates) : " = $T;", type));
    }

    void emitSideEffect() {
        if (state_.currentFunction.isPure) return emitAssignment();
        if (random_.nextChance(20)) return emitObservation(random_.pickElement(state_.variables));
        if (routes_.isEnabled() && random_.nextChance(45))
            return emitLine(expand(routes_.generateRoute(), state_.getVectorType(Kind::Float)));
        const std::string target = expressions_.generateMemoryWord(Access::Write, 0);
        const std::string source = expressions_.generateMemoryWord(Access::Read, 0);
        const std::string_view operation = random_.pickElement(kAtomicOperations);
        const std::string_view pattern = state_.pickEnabledRow(kMemoryPatterns).pattern;
        emitLine(expand(formatText(fmt::runtime(pattern), target, source, operation)));
    }

    void emitRandomCall() {
        state_.functions.empty() ? emitSideEffect() : emitCall(random_.pickElement(state_.functions));
    }

    // Each output argument is in a different local, so the order of the copies does not matter.
    void emitCall(const Function& callee) {
        if ((state_.currentFunction.isPure && !callee.isPure) || !state_.tryReserveCall(callee))
            return emitSideEffect();
        std::vector<std::string> outputNames;
        std::string arguments;
        for (const Parameter& parameter : callee.parameters) {
            if (!arguments.empty()) arguments += ", ";
            arguments += parameter.mode == ParameterMode::In ? expand("$T", parameter.type)
                                                             : generateOutputArgument(parameter.type, outputNames);
        }
        const Variable result{state_.makeName('v'), callee.result};
        const bool isConditional = !result.type->isAggregate() && random_.nextChance(30);
        const std::string prefix = isConditional ? expand("$b ? $T : ", result.type) : "";
        emitLine(
            formatText("{} = {}{}({});", formatDeclarator(result.type, result.name), prefix, callee.name, arguments));
        state_.variables.push_back(result);
    }

    std::string generateOutputArgument(const Type* type, std::vector<std::string>& usedNames) {
        const auto isCandidate = [&](const Variable& variable) {
            return !variable.isGlobal && variable.isWritable && !std::ranges::contains(usedNames, variable.name) &&
                   containsType(variable.type, type, Access::Write);
        };
        if (std::ranges::none_of(state_.variables, isCandidate)) emitLocalOfType(type);
        const Variable variable = *std::ranges::find_if(state_.variables, isCandidate);
        usedNames.push_back(variable.name);
        return expressions_.generateSubobject(variable, type, Access::Write, 1);
    }

    std::string generateReturn() {
        const Type* type = state_.currentFunction.result;
        if (type->isInteger()) return expand("return $T + @t(digest);", type);
        if (type->kind == Kind::Float) return expand("return WRAP(@T, @I, $T + @t(digest & 63u));", type);
        return expand(type->isAggregate() ? "return $T;" : "return (digest & 8u) == 0u ? $T : $T;", type);
    }

    std::string generateJump() {
        if (state_.loopDepth > 0 && random_.nextChance(40)) return "continue;";
        if (breakableDepth_ > 0 && random_.nextChance(70)) return "break;";
        if (state_.currentFunction.result != nullptr) return generateReturn();
        return expand("if (($u & 15u) == 9u) return;");
    }

    void emitEarlyExit() {
        const std::string condition = expand("$b");
        emitLine(formatText("if ({}) {{ {} }}", condition, generateJump()));
    }

    // May have a side effect in the right operand of a short-circuit operator.
    std::string generateCondition() {
        if (random_.nextChance(80)) return expand("$b");
        const auto counter = expressions_.generateLvalue(state_.getVectorType(Kind::Int), Access::Write, -1);
        if (!counter) return expand("$b");
        return expand(random_.nextChance(50) ? "$b && " : "$b || ") + formatText("({}++ & 1) == 0", *counter);
    }

    void emitIf() {
        emitLine(formatText("if ({}) {{", generateCondition()));
        emitBlock();
        while (random_.nextChance(20)) {
            emitLine(formatText("}} else if ({}) {{", generateCondition()));
            emitBlock();
        }
        if (random_.nextChance(50)) {
            emitLine("} else {");
            emitBlock();
        }
        emitLine("}");
    }

    void emitLoop() {
        if (state_.loopDepth == kMaxLoopDepth) return emitIf();
        const LoopPattern& pattern = random_.pickElement(kLoopPatterns);
        const std::string counter = state_.makeName('i');
        const uint32_t tripCount = random_.nextInRange(1, 4);
        ++state_.loopDepth;
        ++breakableDepth_;
        emitLine(expand(formatText(fmt::runtime(pattern.firstLine), counter, tripCount)));
        state_.variables.push_back({counter, state_.getVectorType(Kind::Int), false});
        emitBlock();
        state_.variables.pop_back();
        emitLine(expand(formatText(fmt::runtime(pattern.lastLine), counter, tripCount)));
        --breakableDepth_;
        --state_.loopDepth;
    }

    void emitSwitch() {
        emitLine(expand("switch (($T & 7) - 2) {"));
        ++breakableDepth_;
        ++indent_;
        const uint32_t defaultIndex = random_.nextBelow(5);
        int label = -3;
        for (uint32_t i = 0, count = random_.nextInRange(1, 4); i < count; ++i) {
            std::string labels = i == defaultIndex ? "default: " : "";
            while (labels.empty() || random_.nextChance(25))
                appendText(labels, "case {}: ", label += static_cast<int>(random_.nextInRange(1, 2)));
            emitLine(labels + "{");
            emitBlock();
            emitLine(random_.nextChance(70) ? "} break;" : "}");
        }
        --indent_;
        --breakableDepth_;
        emitLine("}");
    }

    GeneratorState state_;
    RandomGenerator& random_;
    ExpressionGenerator expressions_;
    QualifierRouteGenerator routes_;
    std::deque<Type> uniformTypes_;  // Apart from the state's types, each of which has a global variable
    std::string text_;
    std::string mainPrologue_;
    size_t indent_ = 0;
    uint32_t breakableDepth_ = 0;
};

}  // namespace

Program generateProgram(uint32_t seed) { return ProgramGenerator(seed).generate(); }

}  // namespace shadercook::programs
