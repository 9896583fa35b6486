#include "cook/archive/strip_debug_info.h"

#include <algorithm>
#include <ranges>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <unordered_set>
#include <vector>

#include "cook/archive/archive_file.h"
#include "cook/archive/writer.h"

namespace shadercook::packing {

namespace {

constexpr size_t kSpirvHeaderWordCount = 5;
constexpr std::string_view kDebugInfoSetPrefix = "NonSemantic.Shader.DebugInfo.";

struct SpirvInstruction {
    std::span<const uint32_t> words;

    uint32_t getOpcode() const { return words[0] & spv::OpCodeMask; }
    // Returns 0, which is no id, if the instruction is too short.
    uint32_t getWord(size_t index) const { return index < words.size() ? words[index] : 0; }
    std::span<const uint32_t> getWordsFrom(size_t index) const { return words.subspan(std::min(index, words.size())); }
    // Includes the terminator and any later operands.
    std::string_view getString(size_t index) const { return asBytes(getWordsFrom(index)); }

    bool importsDebugInfo() const {
        return getOpcode() == spv::OpExtInstImport && getString(2).starts_with(kDebugInfoSetPrefix);
    }
};

Module loadModule(const Archive& archive, uint32_t moduleIndex) {
    Module module = archive.loadStored(moduleIndex);
    if (!module) throw ArchiveError(module.error());
    return module;
}

// Stops when `visit` returns false.
void forEachInstruction(const Module& module, auto visit) {
    const std::span words(module.data(), module.size());
    for (size_t offset = kSpirvHeaderWordCount, wordCount = 0; offset < words.size(); offset += wordCount) {
        wordCount = words[offset] >> spv::WordCountShift;
        if (wordCount == 0 || wordCount > words.size() - offset)
            throw ArchiveError("a module is not SPIR-V: an instruction length is invalid");
        if (!visit(SpirvInstruction{words.subspan(offset, wordCount)})) return;
    }
}

bool hasSourceOrDebugInfo(const Module& module) {
    constexpr size_t kSourceTextIndex = 4;
    bool isFound = false;
    forEachInstruction(module, [&](SpirvInstruction instruction) {
        const uint32_t opcode = instruction.getOpcode();
        isFound =
            instruction.importsDebugInfo() || (opcode == spv::OpSource && instruction.words.size() > kSourceTextIndex);
        return !isFound && opcode != spv::OpFunction;
    });
    return isFound;
}

class ModuleStripper {
public:
    explicit ModuleStripper(const Module& module) : module_(module) {
        forEachInstruction(module, [&](SpirvInstruction instruction) {
            recordUses(instruction);
            return true;
        });
    }

    std::vector<uint32_t> strip() const {
        std::vector<uint32_t> words(module_.begin(), module_.begin() + kSpirvHeaderWordCount);
        forEachInstruction(module_, [&](SpirvInstruction instruction) {
            if (!isDebugInstruction(instruction) && !isOnlyUsedForDebugging(instruction))
                words.append_range(instruction.words);
            return true;
        });
        return words;
    }

private:
    bool isDebugInstruction(SpirvInstruction instruction) const {
        switch (instruction.getOpcode()) {
        case spv::OpSource:
        case spv::OpSourceContinued:
        case spv::OpSourceExtension:
        case spv::OpModuleProcessed:
        case spv::OpName:
        case spv::OpMemberName:
        case spv::OpLine:
        case spv::OpNoLine: return true;
        case spv::OpExtInst: return debugSetIds_.contains(instruction.getWord(3));
        default: return instruction.importsDebugInfo();
        }
    }

    bool isOnlyUsedForDebugging(SpirvInstruction instruction) const {
        switch (instruction.getOpcode()) {
        // The compiler shares no string between debug information and code.
        case spv::OpString: return debugOperandIds_.contains(instruction.getWord(1));
        case spv::OpConstant:
            return debugOperandIds_.contains(instruction.getWord(2)) && !keptOperands_.contains(instruction.getWord(2));
        case spv::OpExtension:
            return !debugSetIds_.empty() && !hasOtherNonSemanticSet_ &&
                   instruction.getString(1).starts_with("SPV_KHR_non_semantic_info");
        default: return false;
        }
    }

    void recordUses(SpirvInstruction instruction) {
        const uint32_t opcode = instruction.getOpcode();
        if (instruction.importsDebugInfo()) {
            debugSetIds_.insert(instruction.getWord(1));
        } else if (opcode == spv::OpExtInstImport) {
            hasOtherNonSemanticSet_ |= instruction.getString(2).starts_with("NonSemantic.");
        } else if (opcode == spv::OpSource || opcode == spv::OpLine) {
            debugOperandIds_.insert(instruction.getWord(opcode == spv::OpSource ? 3 : 1));
        } else if (isDebugInstruction(instruction)) {
            if (opcode == spv::OpExtInst) debugOperandIds_.insert_range(instruction.getWordsFrom(5));
        } else if (opcode != spv::OpString && opcode != spv::OpConstant) {
            keptOperands_.insert_range(instruction.getWordsFrom(1));
        }
    }

    const Module& module_;
    std::unordered_set<uint32_t> debugSetIds_;
    std::unordered_set<uint32_t> debugOperandIds_;
    std::unordered_set<uint32_t> keptOperands_;  // Ids and literals alike, which at worst keeps an unused constant
    bool hasOtherNonSemanticSet_ = false;
};

}  // namespace

std::vector<uint32_t> replaceModuleTable(const format::Index& index, std::span<const format::StoredModule> modules,
                                         std::string_view dictionary) {
    format::Index::Summary summary = index.summary;
    summary.dictionaryWords = getCount(dictionary) / 4;
    std::vector<uint32_t> words;
    appendRecord(words, summary);
    words.insert(words.end(), index.words.begin() + words.size(),
                 reinterpret_cast<const uint32_t*>(index.modules.begin()));
    appendRecords(words, modules);
    words.insert(words.end(), reinterpret_cast<const uint32_t*>(index.modules.end()), index.textWords.end());
    words.resize(words.size() + summary.dictionaryWords);
    std::ranges::copy(dictionary, reinterpret_cast<char*>(words.data() + words.size() - summary.dictionaryWords));
    return words;
}

std::optional<std::string> stripDebugInfo(const Archive& archive) {
    const auto moduleIndices = std::views::iota(0U, archive.index().summary.modules);
    if (std::ranges::none_of(moduleIndices, [&](uint32_t i) { return hasSourceOrDebugInfo(loadModule(archive, i)); }))
        return std::nullopt;

    FileWriter file(format::Kind::Cooked);
    std::vector<format::StoredModule> records;
    for (const uint32_t i : moduleIndices) {
        const Module module = loadModule(archive, i);
        records.push_back(hasSourceOrDebugInfo(module) ? file.addModule(asBytes(ModuleStripper(module).strip()))
                                                       : file.addModule(asBytes(module)));
    }
    return file.finish(asBytes(replaceModuleTable(archive.index(), records, {})));
}

}  // namespace shadercook::packing
