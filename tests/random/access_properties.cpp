#include "random/access_properties.h"

#include <bit>
#include <optional>
#include <spirv/unified1/spirv.hpp>

#include "random/qualifier_routes.h"

namespace shadercook::programs {

namespace {

using enum AccessProperty;
using Instruction = std::span<const uint32_t>;

constexpr AccessProperties kMemoryProperties{Coherent, Volatile};
constexpr const char* kPropertyNames[] = {"Coherent",      "Volatile",         "NonUniform",
                                          "NoContraction", "RelaxedPrecision", "full precision"};

spv::Op getOpcode(Instruction instruction) { return static_cast<spv::Op>(instruction[0] & spv::OpCodeMask); }

AccessProperties getDecorationProperty(uint32_t decoration) {
    switch (decoration) {
    case spv::DecorationCoherent: return Coherent;
    case spv::DecorationVolatile: return Volatile;
    case spv::DecorationNonUniform: return NonUniform;
    case spv::DecorationNoContraction: return Precise;
    case spv::DecorationRelaxedPrecision: return RelaxedPrecision;
    default: return {};
    }
}

// From the memory operands or image operands at word `index` of `access`, if it has any.
AccessProperties getOperandProperties(Instruction access, size_t index, uint32_t coherentMask, uint32_t volatileMask) {
    const uint32_t mask = index < access.size() ? access[index] : 0;
    AccessProperties properties;
    if ((mask & coherentMask) != 0) properties.add(Coherent);
    if ((mask & volatileMask) != 0) properties.add(Volatile);
    return properties;
}

class PropertyFinder {
public:
    explicit PropertyFinder(std::span<const uint32_t> module) : values_(module[3]) {
        constexpr size_t kHeaderWordCount = 5;
        for (module = module.subspan(kHeaderWordCount); !module.empty();) {
            indexInstruction(instructions_.emplace_back(module.first(module[0] >> spv::WordCountShift)));
            module = module.subspan(instructions_.back().size());
        }
    }

    TaggedProperties find() {
        for (const Instruction instruction : instructions_) {
            const spv::Op opcode = getOpcode(instruction);
            if (opcode == spv::OpLoad) addMemoryAccess(instruction, 3, 4);
            if (opcode == spv::OpStore) addMemoryAccess(instruction, 1, 3);
            if (opcode == spv::OpImageRead) addImageAccess(instruction, 3, 5);
            if (opcode == spv::OpImageWrite) addImageAccess(instruction, 1, 4);
            if (opcode == spv::OpFAdd || opcode == spv::OpFSub || opcode == spv::OpFMul) addArithmetic(instruction, 3);
            if (opcode == spv::OpExtInst) addArithmetic(instruction, 5);
            if (opcode >= spv::OpAtomicExchange && opcode <= spv::OpAtomicXor)
                addAccess(getLastIndex(instruction[3]), instruction[3], kMemoryProperties);
        }
        return result_;
    }

private:
    struct Value {
        Instruction definition;
        AccessProperties decorations;
        std::map<uint32_t, AccessProperties> memberDecorations;
        uint32_t function = 0;  // Of a parameter
        uint32_t parameterIndex = 0;
    };

    void indexInstruction(Instruction instruction) {
        const spv::Op opcode = getOpcode(instruction);
        bool hasResult = false;
        bool hasType = false;
        spv::HasResultAndType(opcode, &hasResult, &hasType);
        if (hasResult) values_[instruction[hasType ? 2 : 1]].definition = instruction;
        if (opcode == spv::OpDecorate) values_[instruction[1]].decorations.add(getDecorationProperty(instruction[2]));
        if (opcode == spv::OpMemberDecorate)
            values_[instruction[1]].memberDecorations[instruction[2]].add(getDecorationProperty(instruction[3]));
        if (opcode == spv::OpFunctionCall) calls_.push_back(instruction);
        if (opcode == spv::OpFunction) {
            currentFunction_ = instruction[2];
            parameterCount_ = 0;
        }
        if (opcode == spv::OpFunctionParameter) {
            values_[instruction[2]].function = currentFunction_;
            values_[instruction[2]].parameterIndex = parameterCount_++;
        }
    }

    Instruction getDefinition(uint32_t id) const { return values_[id].definition; }

    std::optional<uint32_t> getConstant(uint32_t id, spv::Op typeOpcode) const {
        const Instruction constant = getDefinition(id);
        if (getOpcode(constant) != spv::OpConstant) return {};
        const Instruction type = getDefinition(constant[1]);
        return getOpcode(type) == typeOpcode && type[2] == 32 ? std::optional(constant[3]) : std::nullopt;
    }

    // Returns `pointer` itself if it is no access chain.
    uint32_t getLastIndex(uint32_t pointer) const {
        const Instruction definition = getDefinition(pointer);
        if (getOpcode(definition) == spv::OpCopyObject) return getLastIndex(definition[3]);
        return getOpcode(definition) == spv::OpAccessChain ? definition.back() : pointer;
    }

    AccessProperties getMemberDecorations(Instruction chain) {
        AccessProperties properties;
        uint32_t typeId = getDefinition(getDefinition(chain[3])[1])[3];
        for (const uint32_t index : chain.subspan(4)) {
            const Instruction type = getDefinition(typeId);
            const uint32_t member = getOpcode(type) == spv::OpTypeStruct ? getDefinition(index)[3] : 0;
            properties.add(values_[typeId].memberDecorations[member]);
            typeId = type[2 + member];
        }
        return properties;
    }

    // The Coherent and Volatile decorations on the declarations that a pointer or an image is derived from.
    AccessProperties traceDecorations(uint32_t id) {
        const Value& value = values_[id];
        const Instruction definition = value.definition;
        const spv::Op opcode = getOpcode(definition);
        AccessProperties properties = value.decorations;
        if (opcode == spv::OpAccessChain) properties.add(getMemberDecorations(definition));
        const bool loadsImage = opcode == spv::OpLoad && getOpcode(getDefinition(definition[1])) == spv::OpTypeImage;
        if (opcode == spv::OpAccessChain || opcode == spv::OpCopyObject || loadsImage)
            properties.add(traceDecorations(definition[3]));
        if (opcode == spv::OpFunctionParameter) {
            AccessProperties common = kMemoryProperties;
            for (const Instruction call : calls_) {
                if (call[3] == value.function) common = common & traceDecorations(call[4 + value.parameterIndex]);
            }
            properties.add(common);
        }
        return properties & kMemoryProperties;
    }

    void addProperties(float tag, AccessProperties properties) {
        AccessProperties& common = result_.try_emplace(tag, properties).first->second;
        common = common & properties;
    }

    // Vulkan requires NonUniform on the resource operand itself.
    void addAccess(uint32_t index, uint32_t resource, AccessProperties properties) {
        const uint32_t tag = getConstant(index, spv::OpTypeInt).value_or(0);
        if (tag < kFirstTag || tag >= kRegionWords) return;
        addProperties(static_cast<float>(tag),
                      properties | traceDecorations(resource) | (values_[resource].decorations & NonUniform));
    }

    void addMemoryAccess(Instruction access, size_t pointerIndex, size_t maskIndex) {
        const uint32_t coherentMask =
            spv::MemoryAccessMakePointerAvailableMask | spv::MemoryAccessMakePointerVisibleMask;
        addAccess(getLastIndex(access[pointerIndex]), access[pointerIndex],
                  getOperandProperties(access, maskIndex, coherentMask, spv::MemoryAccessVolatileMask));
    }

    void addImageAccess(Instruction access, size_t imageIndex, size_t maskIndex) {
        const uint32_t coherentMask = spv::ImageOperandsMakeTexelAvailableMask | spv::ImageOperandsMakeTexelVisibleMask;
        addAccess(access[imageIndex + 1], access[imageIndex],
                  getOperandProperties(access, maskIndex, coherentMask, spv::ImageOperandsVolatileTexelMask));
    }

    void addArithmetic(Instruction instruction, size_t firstOperandIndex) {
        AccessProperties properties = values_[instruction[2]].decorations & AccessProperties{Precise, RelaxedPrecision};
        if (!properties.has(RelaxedPrecision)) properties.add(FullPrecision);
        for (const uint32_t operand : instruction.subspan(firstOperandIndex)) {
            const auto value = std::bit_cast<float>(getConstant(operand, spv::OpTypeFloat).value_or(0));
            if (isFloatTag(value)) addProperties(value, properties);
        }
    }

    std::vector<Instruction> instructions_;
    std::vector<Instruction> calls_;
    std::vector<Value> values_;  // By id
    uint32_t currentFunction_ = 0;
    uint32_t parameterCount_ = 0;
    TaggedProperties result_;
};

}  // namespace

TaggedProperties findTaggedProperties(std::span<const uint32_t> module) { return PropertyFinder(module).find(); }

std::vector<LostProperty> findLostProperties(const TaggedProperties& expected, const TaggedProperties& actual) {
    std::vector<LostProperty> lost;
    for (auto [tag, properties] : expected) {
        const auto found = actual.find(tag);
        if (found == actual.end()) continue;
        properties.remove(found->second);
        for (size_t i = 0; i < std::size(kPropertyNames); ++i) {
            if (properties.has(static_cast<AccessProperty>(i))) lost.push_back({tag, kPropertyNames[i]});
        }
    }
    return lost;
}

}  // namespace shadercook::programs
