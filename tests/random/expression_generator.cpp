#include "random/expression_generator.h"

#include <algorithm>
#include <map>

#include "support/text.h"

namespace shadercook::programs {

namespace {

struct Operation {
    std::string_view resultKinds;  // i, u, f, b, m for a matrix, r for a reference
    std::string_view componentCounts;
    std::string_view pattern;
    uint32_t minBitWidth = 16;  // Intermediate results must be exact.
};

constexpr std::string_view kAnyCount = "1234";
constexpr std::string_view kVectorCounts = "234";

// The bit searches return an int in GLSL and a uint in HLSL, so they are converted to int before any widening.
constexpr Operation kOperations[] = {
    {"iu", kAnyCount, "($T + $T)"},
    {"iu", kAnyCount, "($T + #)"},
    {"iu", kAnyCount, "((# - $T) + #)"},
    {"iu", kAnyCount, "($T - $t)"},
    {"iu", kAnyCount, "($T * $T)"},
    {"iu", kAnyCount, "(# * $T)"},
    {"iu", kAnyCount, "($t * $T + $T)"},
    {"iu", kAnyCount, "($T / (($T & @t(15)) + @t(1)))"},
    {"iu", kAnyCount, "($T / @t(4))"},
    {"iu", kAnyCount, "(($T & @t(0x3FFF)) % (($t & @t(15)) + @t(1)))"},
    {"u", kAnyCount, "($T % @t(8))"},
    {"iu", kAnyCount, "($T & $T)"},
    {"iu", kAnyCount, "($T | $T)"},
    {"iu", kAnyCount, "($T ^ $T)"},
    {"iu", kAnyCount, "(($T & #) | #)"},
    {"iu", kAnyCount, "(~$T)"},
    {"iu", kAnyCount, "($T << ($T & @t($s)))"},
    {"iu", kAnyCount, "($T >> ($t & @t($s)))"},
    {"iu", kAnyCount, "(($T << @t(3)) >> @t(5))"},
    {"iu", kAnyCount, "CONVERT(@T, $N)"},
    {"i", kAnyCount, "CONVERT(@T, $F)"},
    {"u", kAnyCount, "CONVERT(@T, abs($F))"},
    {"f", kAnyCount, "CONVERT(@T, $F)"},
    {"i", kAnyCount, "CONVERT(@T, sign($T))"},
    {"iu", kAnyCount, "CONVERT(@T, countbits($U))"},
    {"iu", kAnyCount, "CONVERT(@T, CONVERT(@I, firstbitlow($U)))"},
    {"iu", kAnyCount, "CONVERT(@T, CONVERT(@I, firstbithigh($U)))"},
    {"u", kAnyCount, "CONVERT(@T, reversebits($U))"},
    {"if", kAnyCount, "(-$T)"},
    {"if", kAnyCount, "abs($T)"},
    {"iuf", kAnyCount, "min($T, $T)"},
    {"iuf", kAnyCount, "max($T, $T)"},
    {"iuf", kAnyCount, "clamp($T, CONVERT(@T, 2), CONVERT(@T, 20))"},
    {"iuf", kAnyCount, "CONVERT(@T, $B)"},
    {"f", kAnyCount, "WRAP(@T, @I, $N)"},
    {"f", kAnyCount, "WRAP(@T, @I, $T + $T)"},
    {"f", kAnyCount, "WRAP(@T, @I, $T * $t - $T)"},
    {"f", kAnyCount, "WRAP(@T, @I, ($T - #) * ($T + $T))", 32},
    {"f", kAnyCount, "WRAP(@T, @I, $T * @t(1) + $T * @t(0) - $T * @t(2))"},
    {"f", kAnyCount, "floor($T * @t(0.25f))"},
    {"f", kAnyCount, "ceil($T * @t(0.5f))"},
    {"f", kAnyCount, "trunc(lerp($T, $T, @t(0.5f)))"},
    {"f", kAnyCount, "step($T, $T)"},
    {"f", "1", "WRAP(@T, @I, dot($V, $V))", 32},
    {"f", "3", "WRAP(@T, @I, cross($T, $T))", 32},
    {"f", "23", "WRAP(@T, @I, MUL($R, $M))"},
    {"f", "23", "WRAP(@T, @I, MUL($L, $R))"},
    {"b", "1", "($n < $n)"},
    {"b", "1", "($n >= $n)"},
    {"b", "1", "($f <= $f)"},
    {"b", "1", "(!($f > $f))"},
    {"b", "1", "(($u & 3u) == 1u)"},
    {"b", "1", "($n != $n)"},
    {"b", "1", "($b && $b)"},
    {"b", "1", "($b || $b)"},
    {"b", "1", "($b != $b)"},
    {"b", "1", "(!$b)"},
    {"b", "1", "any($V)"},
    {"b", "1", "all($V)"},
    {"b", "1", "SAME($R, $R)"},
    {"b", kVectorCounts, "LESS($N, $N)"},
    {"b", kVectorCounts, "AT_LEAST($F, $F)"},
    {"b", kVectorCounts, "EQUAL($N, $N)"},
    {"b", kVectorCounts, "NOT($T)"},
    {"b", kAnyCount, "CONVERT(@T, $U & 1u)"},
    {"iufbmr", kAnyCount, "($b ? $T : $T)"},
    {"iufb", kAnyCount, "SELECT($B, $T, $T)"},
    {"iufb", kVectorCounts, "CONVERT(@T, $t)"},
    {"iufb", "1", "($V).y"},
    {"iufb", "1", "COMPONENT($V, $u & 1u)"},
    {"iufb", "2", "($V).yx"},
    {"iufb", "3", "($V).yyx.zxy"},
    {"r", "1", "WORDS($x)"},
    {"m", kAnyCount, "(-$T)"},
    {"m", kAnyCount, "transpose($M)"},
};

struct MemoryWord {
    ProgramFeatures features;
    std::string_view pattern;
    bool isWritable = true;
};

constexpr MemoryWord kMemoryWords[] = {
    {ProgramFeature::Core, "outputs[$x]"},
    {ProgramFeature::Core, "sharedWords[$x]"},
    {ProgramFeature::Aliasing, "aliasWords[$x]"},
    {ProgramFeature::Aliasing, "readOnlyWords[$x]", false},
    {ProgramFeature::BufferReferences, "WORD_AT($r, $x)"},
    {ProgramFeature::BufferReferences, "READ_ONLY_WORD_AT($r, $x)", false},
};

constexpr uint32_t kEdgeValues[] = {0,      0,      1,      1,          2,          31,         32,        255,
                                    0x7FFF, 0x8000, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF};

std::string joinItems(size_t count, const auto& generateItem) {
    std::string list;
    for (size_t i = 0; i < count; ++i) list.append(i == 0 ? "" : ", ").append(generateItem(i));
    return list;
}

}  // namespace

bool containsType(const Type* outer, const Type* type, Access access) {
    if (outer == type) return true;
    if (outer->isScalarOrVector()) {
        return outer->kind == type->kind && outer->bitWidth == type->bitWidth && !outer->elements.empty() &&
               (access == Access::Read || type->getElementCount() < outer->getElementCount());
    }
    return std::ranges::any_of(outer->elements,
                               [&](const Type* element) { return containsType(element, type, access); });
}

std::string ExpressionGenerator::generateValue(const Type* type, int depth) {
    if (depth <= 0 || random_.nextChance(15)) return generateLeaf(type, depth);
    if (random_.nextChance(type->isAggregate() ? 60 : 12)) {
        if (auto call = generateCall(type, depth - 1)) return *call;
    }
    if (type->isAggregate()) return generateLeaf(type, depth);
    return !type->elements.empty() && random_.nextChance(25) ? generateConstructor(type, depth - 1)
                                                             : generateOperation(type, depth - 1);
}

std::string ExpressionGenerator::generateInitializer(const Type* type, int depth) {
    if (!type->isAggregate() || random_.nextChance(40)) return generateValue(type, depth);
    const auto generateElement = [&](size_t i) { return generateInitializer(type->elements[i], depth - 1); };
    return "{" + joinItems(type->getElementCount(), generateElement) + "}";
}

std::string ExpressionGenerator::generateConstant(const Type* type) {
    if (!type->elements.empty()) {
        if (type->isScalarOrVector() && random_.nextChance(40))
            return formatText("CONVERT({}, {})", type->name, generateConstant(type->elements[0]));
        const std::string elements =
            joinItems(type->getElementCount(), [&](size_t i) { return generateConstant(type->elements[i]); });
        return type->isAggregate() ? "{" + elements + "}" : formatText("{}({})", type->name, elements);
    }
    if (type->kind == Kind::Reference) return formatText("WORDS({})", random_.nextBelow(4));
    if (type->kind == Kind::Bool) return random_.nextChance(50) ? "true" : "false";
    if (type->isInteger()) return generateInteger(type);
    const int64_t value =
        random_.nextChance(40) ? random_.nextBelow(2) : static_cast<int64_t>(random_.nextBelow(17)) - 8;
    return formatText("{}({}.0f)", type->bitWidth == 32 ? "" : type->name, value);
}

// An int literal is always cast, because HLSL gives an unsuffixed literal 64 bits.
std::string ExpressionGenerator::generateInteger(const Type* type) {
    const auto pickWord = [&] {
        return random_.nextChance(45)   ? random_.pickElement(kEdgeValues)
               : random_.nextChance(80) ? random_.nextBelow(20)
                                        : random_.nextWord();
    };
    const uint32_t word = pickWord();
    if (type->bitWidth == 64 && random_.nextChance(50))
        return formatText("{}((uint64_t({}u) << 32) | uint64_t({}u))", type->name, pickWord(), word);
    const std::string literal = type->kind == Kind::Uint ? formatText("{}u", word)
                                : word == 0x80000000     ? "int(0x80000000u)"
                                                         : formatText("int({})", static_cast<int32_t>(word));
    return type->bitWidth == 32 ? literal : formatText("{}({})", type->name, literal);
}

std::string ExpressionGenerator::generateLeaf(const Type* type, int depth) {
    // Every aggregate type has a global variable.
    if (type->isAggregate() || random_.nextChance(70)) {
        if (auto lvalue = generateLvalue(type, Access::Read, depth)) return *lvalue;
    }
    if (!type->isScalarOrVector() || random_.nextChance(45)) return generateConstant(type);
    if (!type->elements.empty()) return generateConstructor(type, 0);
    const std::string word = state_.isConcurrent || random_.nextChance(50) ? expandPattern("inputs[$x]", type, depth)
                                                                           : generateMemoryWord(Access::Read, depth);
    if (type->kind == Kind::Bool) return formatText("(({} & 4u) == 0u)", word);
    return formatText("{}({}{})", type->name, word, type->kind == Kind::Float ? " & 15u" : "");
}

std::string ExpressionGenerator::generateMemoryWord(Access access, int depth) {
    for (;;) {
        const MemoryWord& word = state_.pickEnabledRow(kMemoryWords);
        if (word.isWritable || access == Access::Read)
            return expandPattern(word.pattern, state_.getVectorType(Kind::Uint), depth);
    }
}

std::string ExpressionGenerator::generateOperation(const Type* type, int depth) {
    const char kind = "iufbmr"[static_cast<size_t>(type->kind)];
    const auto componentCount = static_cast<char>('0' + type->getElementCount());
    for (;;) {
        const Operation& operation = random_.pickElement(kOperations);
        if (operation.resultKinds.contains(kind) && operation.componentCounts.contains(componentCount) &&
            type->bitWidth >= operation.minBitWidth) {
            return expandPattern(operation.pattern, type, depth);
        }
    }
}

std::string ExpressionGenerator::generateConstructor(const Type* type, int depth) {
    const bool isVector = type->isScalarOrVector();
    std::string arguments;
    for (size_t remaining = type->getElementCount(); remaining > 0;) {
        const size_t count = isVector ? 1 + random_.nextBelow(std::min(remaining, type->getElementCount() - 1)) : 1;
        arguments += generateValue(
            isVector ? state_.getVectorType(type->kind, count, type->bitWidth) : type->elements[0], depth);
        remaining -= count;
        if (remaining > 0) arguments += ", ";
    }
    return formatText("{}({})", type->name, arguments);
}

std::optional<std::string> ExpressionGenerator::generateCall(const Type* type, int depth) {
    for (const Function& callee : state_.functions) {
        if (!callee.isPure || !containsType(callee.result, type, Access::Read) || !state_.tryReserveCall(callee))
            continue;
        const auto generateArgument = [&](size_t i) { return generateValue(callee.parameters[i].type, depth); };
        const std::string call =
            formatText("{}({})", callee.name, joinItems(callee.parameters.size(), generateArgument));
        return generateSubobject({call, callee.result}, type, Access::Read, depth);
    }
    return std::nullopt;
}

std::optional<std::string> ExpressionGenerator::generateLvalue(const Type* type, Access access, int depth) {
    std::vector<const Variable*> candidates;
    for (const Variable& variable : state_.variables) {
        const bool isWritable = variable.isWritable && !(variable.isGlobal && state_.currentFunction.isPure);
        if ((access == Access::Read || isWritable) && containsType(variable.type, type, access))
            candidates.insert(candidates.end(), variable.isGlobal ? 1 : 3, &variable);
    }
    if (candidates.empty()) return std::nullopt;
    return generateSubobject(*random_.pickElement(candidates), type, access, depth);
}

std::string ExpressionGenerator::generateSubobject(const Variable& variable, const Type* type, Access access,
                                                   int depth) {
    std::string text = variable.name;
    const Type* outer = variable.type;
    while (outer != type && !outer->isScalarOrVector()) {
        const uint32_t index = random_.nextBelow(outer->getElementCount());
        if (!containsType(outer->elements[index], type, access)) continue;
        text += outer->kind == Kind::Struct ? formatText(".m{}", index)
                                            : formatText("[{}]", generateIndex(outer->getElementCount(), depth));
        outer = outer->elements[index];
    }
    if (outer == type && (!type->isScalarOrVector() || type->elements.empty() || random_.nextChance(75))) return text;
    if (type->elements.empty() && random_.nextChance(30))
        return formatText("{}[{}]", text, generateIndex(outer->getElementCount(), depth));
    return formatText("{}.{}", text, generateSwizzle(outer->getElementCount(), type->getElementCount(), access));
}

std::string ExpressionGenerator::generateIndex(size_t elementCount, int depth) {
    if (depth < 0 || random_.nextChance(70)) return formatText("{}", random_.nextBelow(elementCount));
    return formatText("{} % {}u", generateValue(state_.getVectorType(Kind::Uint), depth - 1), elementCount);
}

std::string ExpressionGenerator::generateSwizzle(size_t sourceCount, size_t resultCount, Access access) {
    std::string letters;
    while (letters.size() < resultCount) {
        const char letter = "xyzw"[random_.nextBelow(sourceCount)];
        if (access == Access::Read || !letters.contains(letter)) letters += letter;
    }
    return letters;
}

std::string ExpressionGenerator::expandPattern(std::string_view pattern, const Type* type, int depth) {
    const Kind kind = type->isScalarOrVector() ? type->kind : Kind::Float;
    const size_t count = std::min<size_t>(type->getElementCount(), 4);
    const size_t rowCount = std::clamp<size_t>(count, 2, 3);
    const size_t columnCount =
        type->kind == Kind::Matrix ? type->elements[0]->getElementCount() : random_.nextInRange(2, 3);
    const Kind integerKind = random_.nextChance(50) ? Kind::Int : Kind::Uint;
    const uint32_t bitWidth = state_.pickBitWidth();
    const std::map<char, const Type*> types = {
        {'T', type},
        {'t', state_.getVectorType(kind, 1, type->bitWidth)},
        {'V', state_.getVectorType(kind, random_.nextInRange(2, 4), type->bitWidth)},
        {'I', state_.getVectorType(Kind::Int, count)},
        {'U', state_.getVectorType(Kind::Uint, count)},
        {'B', state_.getVectorType(Kind::Bool, count)},
        {'F', state_.getVectorType(Kind::Float, count, bitWidth)},
        {'N', state_.getVectorType(integerKind, count, bitWidth)},
        {'u', state_.getVectorType(Kind::Uint)},
        {'b', state_.getVectorType(Kind::Bool)},
        {'f', state_.getVectorType(Kind::Float, 1, bitWidth)},
        {'n', state_.getVectorType(integerKind, 1, bitWidth)},
        {'R', state_.getVectorType(Kind::Float, columnCount)},
        {'M', state_.getMatrixType(columnCount, rowCount)},
        {'L', state_.getMatrixType(rowCount, columnCount)},
        {'r', state_.getReferenceType()},
    };
    const auto generateOperand = [&](char letter) {
        if (letter == 's') return formatText("{}", type->bitWidth - 1);
        return letter == 'x' ? generateIndex(4, depth) : generateValue(types.at(letter), depth);
    };
    std::string text;
    for (size_t i = 0; i < pattern.size(); ++i) {
        switch (pattern[i]) {
        case '$': text += generateOperand(pattern[++i]); break;
        case '@': text += types.at(pattern[++i])->name; break;
        case '#': text += generateConstant(type); break;
        default: text += pattern[i];
        }
    }
    return text;
}

}  // namespace shadercook::programs
