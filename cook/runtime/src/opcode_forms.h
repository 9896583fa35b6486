// The operand forms of SPIR-V instructions, as the shipped format assumes them. These tables are part of the format,
// and must never change.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace shadercook::format {

// `operands` has a letter for each operand, and the last letter repeats: R is the result id, I an id, L a literal, W
// any word and S a string. The result type is T if it is usually the type of the first id operand, and E if it is
// usually that type's element type.
struct OpcodeForm {
    uint16_t first, last;
    char operands[8];
};

// Any other opcode is "TRI".
inline constexpr OpcodeForm kForms[] = {
    {2, 2, "S"},
    {3, 3, "LLIS"},
    {4, 4, "S"},
    {5, 5, "IS"},
    {6, 6, "ILS"},
    {7, 7, "RS"},
    {8, 8, "IL"},
    {10, 10, "S"},
    {11, 11, "RS"},
    {12, 12, "TRILI"},
    {14, 14, "L"},
    {15, 15, "LISI"},
    {16, 16, "IL"},
    {17, 17, "L"},
    {19, 22, "RL"},
    {23, 25, "RIL"},
    {26, 30, "RI"},
    {32, 32, "RLI"},
    {33, 33, "RI"},
    {39, 39, "IL"},
    {43, 43, "TRW"},
    {50, 50, "TRW"},
    {52, 52, "TRLI"},
    {54, 54, "TRLI"},
    {59, 59, "TRLI"},
    {61, 61, "ERIL"},
    {62, 63, "IIL"},
    {68, 68, "TRIL"},
    {71, 72, "IL"},
    {79, 79, "TRIIL"},
    {81, 81, "ERIL"},
    {82, 82, "TRIIL"},
    {87, 88, "TRIILI"},
    {89, 90, "TRIIILI"},
    {91, 92, "TRIILI"},
    {93, 94, "TRIIILI"},
    {95, 95, "TRIILI"},
    {96, 97, "TRIIILI"},
    {98, 98, "TRIILI"},
    {99, 99, "IIILI"},
    {145, 145, "ERI"},
    {148, 148, "ERI"},
    {220, 221, "I"},
    {224, 225, "I"},
    {228, 228, "I"},
    {246, 246, "IIL"},
    {247, 247, "IL"},
    {248, 248, "R"},
    {249, 250, "I"},
    {251, 251, "IIL"},
    {254, 254, "I"},
    {330, 330, "S"},
    {331, 332, "ILI"},
    {342, 342, "TRILI"},
    {349, 364, "TRILI"},
    // Ray tracing, ray queries and mesh shaders
    {4445, 4446, "I"},
    {4472, 4472, "R"},
    {4473, 4476, "I"},
    {5294, 5295, "I"},
    {5341, 5341, "R"},
    {5632, 5632, "ILS"},
};

// An opcode and word count that are encoded together in one byte, by their index in kCommon.
struct CommonInstruction {
    uint16_t opcode, wordCount;
};

inline constexpr CommonInstruction kCommon[] = {
    {8, 4},   {12, 6},  {12, 7},  {12, 8},  {17, 2},  {19, 2},  {20, 2},  {21, 4},  {22, 3},  {23, 4},  {24, 4},
    {25, 9},  {27, 3},  {28, 4},  {32, 4},  {33, 3},  {43, 4},  {44, 5},  {44, 6},  {44, 7},  {54, 5},  {55, 3},
    {56, 1},  {59, 4},  {61, 4},  {62, 3},  {65, 5},  {65, 6},  {65, 7},  {65, 8},  {71, 3},  {71, 4},  {72, 4},
    {72, 5},  {79, 7},  {79, 8},  {79, 9},  {80, 5},  {80, 6},  {80, 7},  {81, 5},  {81, 6},  {82, 6},  {86, 5},
    {87, 5},  {88, 7},  {95, 7},  {98, 5},  {99, 4},  {109, 4}, {110, 4}, {111, 4}, {112, 4}, {113, 4}, {114, 4},
    {115, 4}, {124, 4}, {127, 4}, {128, 5}, {129, 5}, {130, 5}, {131, 5}, {132, 5}, {133, 5}, {134, 5}, {135, 5},
    {136, 5}, {137, 5}, {142, 5}, {144, 5}, {145, 5}, {146, 5}, {148, 5}, {166, 5}, {167, 5}, {168, 4}, {169, 6},
    {170, 5}, {171, 5}, {172, 5}, {173, 5}, {174, 5}, {175, 5}, {176, 5}, {177, 5}, {178, 5}, {179, 5}, {180, 5},
    {183, 5}, {184, 5}, {186, 5}, {188, 5}, {190, 5}, {194, 5}, {195, 5}, {196, 5}, {197, 5}, {198, 5}, {199, 5},
    {224, 4}, {245, 7}, {245, 9}, {246, 4}, {247, 3}, {248, 2}, {249, 2}, {250, 4}, {253, 1}, {254, 2},
};
inline constexpr uint32_t kUncommon = 127;
static_assert(std::size(kCommon) <= kUncommon);

inline constexpr auto kOperandsByOpcode = [] {
    std::array<const char*, 365> operands{};
    for (const char*& letters : operands) letters = "TRI";
    for (const OpcodeForm& form : kForms) {
        for (uint32_t opcode = form.first; opcode <= form.last && opcode < operands.size(); ++opcode)
            operands[opcode] = form.operands;
    }
    return operands;
}();

constexpr const char* getOperandForm(uint32_t opcode) {
    if (opcode < kOperandsByOpcode.size()) return kOperandsByOpcode[opcode];
    for (const OpcodeForm& form : kForms) {
        if (opcode >= form.first && opcode <= form.last) return form.operands;
    }
    return "TRI";
}

}  // namespace shadercook::format
