#include "random/generator_state.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace shadercook::programs {

namespace {

struct ScalarType {
    Kind kind;
    uint32_t bitWidth;
    const char* name;
};

constexpr ScalarType kScalarTypes[] = {
    {Kind::Int, 32, "int"},         {Kind::Uint, 32, "uint"},   {Kind::Float, 32, "float"},
    {Kind::Bool, 32, "bool"},       {Kind::Int, 16, "int16_t"}, {Kind::Uint, 16, "uint16_t"},
    {Kind::Float, 16, "float16_t"}, {Kind::Int, 64, "int64_t"}, {Kind::Uint, 64, "uint64_t"},
    {Kind::Float, 64, "double"},
};

}  // namespace

size_t Type::countScalars() const {
    size_t count = elements.empty() ? 1 : 0;
    for (const Type* element : elements) count += element->countScalars();
    return count;
}

GeneratorState::GeneratorState(uint32_t seed) : random(seed) {
    for (uint8_t feature = 0; feature < std::to_underlying(ProgramFeature::Count); ++feature) {
        if (random.nextChance(35)) features.add(static_cast<ProgramFeature>(feature));
    }
    types.push_back({Kind::Reference, "Words"});
    for (const auto [kind, bitWidth, name] : kScalarTypes) {
        const Type& scalar = types.emplace_back(Type{kind, name, "", {}, bitWidth});
        for (size_t count = 2; count <= 4; ++count)
            types.push_back({kind, formatText("{}{}", name, count), "", std::vector(count, &scalar), bitWidth});
    }
    firstMatrixIndex_ = types.size();
    for (const size_t rowCount : {2U, 3U}) {
        for (const size_t columnCount : {2U, 3U}) {
            types.push_back({Kind::Matrix, formatText("float{}x{}", rowCount, columnCount), "",
                             std::vector(rowCount, getVectorType(Kind::Float, columnCount))});
        }
    }
}

const Type* GeneratorState::getVectorType(Kind kind, size_t componentCount, uint32_t bitWidth) const {
    const ScalarType* scalar = std::ranges::find_if(kScalarTypes, [&](const ScalarType& candidate) {
        return candidate.kind == kind && (kind == Kind::Bool || candidate.bitWidth == bitWidth);
    });
    return &types[4 * static_cast<size_t>(scalar - kScalarTypes) + componentCount];
}

const Type* GeneratorState::getMatrixType(size_t rowCount, size_t columnCount) const {
    return &types[firstMatrixIndex_ + (rowCount - 2) * 2 + columnCount - 2];
}

uint32_t GeneratorState::pickBitWidth() {
    if (features.has(ProgramFeature::Types16) && random.nextChance(30)) return 16;
    return features.has(ProgramFeature::Types64) && random.nextChance(35) ? 64 : 32;
}

const Type* GeneratorState::pickVectorType() {
    constexpr Kind kKinds[] = {Kind::Int, Kind::Int, Kind::Uint, Kind::Uint, Kind::Float, Kind::Float, Kind::Bool};
    const Kind kind = random.pickElement(kKinds);
    const size_t componentCount = random.nextChance(50) ? 1 : random.nextInRange(2, 4);
    return getVectorType(kind, componentCount, pickBitWidth());
}

const Type* GeneratorState::pickDataType() {
    if (random.nextChance(70)) return pickVectorType();
    return &types[firstMatrixIndex_ + random.nextBelow(types.size() - firstMatrixIndex_)];
}

const Type* GeneratorState::pickLocalType() {
    return features.has(ProgramFeature::BufferReferences) && random.nextChance(15) ? getReferenceType()
                                                                                   : pickDataType();
}

bool GeneratorState::tryReserveCall(const Function& callee) {
    // Lavapipe exits a shader's loops after 65,535 iterations in total, so a call in a loop costs more.
    const uint32_t cost = callee.statementCount << (2 * loopDepth);
    if (currentFunction.statementCount + cost > 150) return false;
    currentFunction.statementCount += cost;
    return true;
}

std::string GeneratorState::makeName(char prefix) { return formatText("{}{}", prefix, nameCount_++); }

}  // namespace shadercook::programs
