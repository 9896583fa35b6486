#include "fuzz/mutator.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "common/random_generator.h"

namespace shadercook::fuzz {

namespace {

using test::RandomGenerator;

enum class FragmentKind : uint8_t { Word, Number, Operator, Line, Brackets };

constexpr std::string_view kNumbers[] = {"0",  "1",   "2",     "3",          "4",           "-1",   "32",  "64",
                                         "0u", "1.5", "65536", "2147483647", "4294967295u", "1e39", "true"};
constexpr std::string_view kOperators[] = {
    "+", "-", "*", "/", "%", "<<", "&", "<", "==", "&&", ",", "=", "+=", "*=", "++", "!", "~"};
constexpr std::string_view kSuffixes[] = {"[0]",  "[1]", "[2]",       "[]", ".x", ".xy",
                                          ".zyx", "++",  ".length()", "2",  "3",  "4"};

// Groups of words that are often interchangeable. Each word has a space on both sides.
// NOLINTBEGIN(bugprone-suspicious-missing-comma): a long group takes two lines.
constexpr std::string_view kInterchangeableWords[] = {
    " float int uint bool double vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec4 dvec3 mat2 mat3 mat4 "
    "mat2x3 dmat2 float16_t int16_t uint8_t int64_t uint64_t ",
    " float int uint bool double half float1 float2 float3 float4 int2 int3 int4 uint2 uint3 uint4 bool2 bool4 half4 "
    "double2 float2x2 float3x3 float4x4 float2x3 float1x3 float3x1 int2x2 bool2x3 min16float min16int uint64_t ",
    " in out inout const uniform buffer shared static groupshared precise flat patch centroid row_major readonly ",
    " sampler2D sampler3D samplerCube sampler2DArray sampler2DShadow sampler2DMS isampler2D samplerBuffer texture2D "
    "image2D uimage2D image3D image2DMS imageBuffer subpassInput ",
    " Texture1D Texture2D Texture3D TextureCube Texture2DArray Texture2DMS RWTexture2D RWTexture3D Buffer RWBuffer "
    "StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConstantBuffer TextureBuffer ByteAddressBuffer ",
    " SV_Position SV_Target SV_Target1 SV_Depth SV_ClipDistance SV_CullDistance SV_VertexID SV_PrimitiveID SV_Coverage "
    "SV_IsFrontFace SV_DispatchThreadID SV_GroupIndex SV_RenderTargetArrayIndex SV_TessFactor TEXCOORD0 ",
    " std140 std430 scalar push_constant location binding set offset align component index constant_id ",
    " break continue return discard ",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

bool isIdentifierCharacter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }
bool isOperator(char c) { return std::string_view("+-*/%<>&|^=!~").find(c) != std::string_view::npos; }

// Returns the end of the fragment that starts at `offset`, or `offset` if none starts there.
size_t findFragmentEnd(std::string_view text, size_t offset, FragmentKind kind) {
    const auto skipWhile = [&](auto predicate) {
        return static_cast<size_t>(std::find_if_not(text.begin() + offset, text.end(), predicate) - text.begin());
    };
    const bool isDigit = std::isdigit(static_cast<unsigned char>(text[offset])) != 0;
    const bool followsWord = offset > 0 && isIdentifierCharacter(text[offset - 1]);
    switch (kind) {
    case FragmentKind::Word: return isDigit || followsWord ? offset : skipWhile(isIdentifierCharacter);
    case FragmentKind::Number:
        return !isDigit || followsWord ? offset
                                       : skipWhile([](char c) { return isIdentifierCharacter(c) || c == '.'; });
    case FragmentKind::Operator: return skipWhile(isOperator);
    case FragmentKind::Line:
        return offset > 0 && text[offset - 1] != '\n' ? offset : std::min(text.find('\n', offset), text.size() - 1) + 1;
    case FragmentKind::Brackets: break;
    }
    int depth = 0;
    for (size_t end = offset; text[offset] == '(' && end < text.size(); ++end) {
        depth += (text[end] == '(') - (text[end] == ')');
        if (depth == 0) return end + 1;
    }
    return offset;
}

// Returns a random fragment outside comments, or an empty view of the start of `text`.
std::string_view pickFragment(std::string_view text, FragmentKind kind, RandomGenerator& random) {
    std::vector<std::string_view> fragments;
    for (size_t offset = 0; offset < text.size();) {
        if (text.substr(offset).starts_with("//")) {
            offset = std::min(text.find('\n', offset), text.size());
            continue;
        }
        const size_t end = findFragmentEnd(text, offset, kind);
        if (end > offset) fragments.push_back(text.substr(offset, end - offset));
        offset = std::max(end, offset + 1);
    }
    return fragments.empty() ? text.substr(0, 0) : random.pickElement(fragments);
}

// Replaces a word with another of its group. Returns false if it finds no such word.
bool substituteWord(std::string& text, RandomGenerator& random) {
    for (int attempt = 0; attempt < 20; ++attempt) {
        const std::string_view group = random.pickElement(kInterchangeableWords);
        const std::string_view original = pickFragment(text, FragmentKind::Word, random);
        if (group.find(std::string(" ").append(original) + ' ') == std::string_view::npos) continue;
        text.replace(static_cast<size_t>(original.data() - text.data()), original.size(),
                     pickFragment(group, FragmentKind::Word, random));
        return true;
    }
    return false;
}

void applyRandomEdit(std::string& text, std::string_view donor, RandomGenerator& random) {
    constexpr FragmentKind kFragmentKinds[] = {FragmentKind::Word,   FragmentKind::Word,     FragmentKind::Word,
                                               FragmentKind::Number, FragmentKind::Operator, FragmentKind::Line,
                                               FragmentKind::Line,   FragmentKind::Brackets};
    const FragmentKind kind = random.pickElement(kFragmentKinds);
    const std::string_view original = pickFragment(text, kind, random);
    std::string inserted(kind == FragmentKind::Number ? random.pickElement(kNumbers)
                         : kind == FragmentKind::Operator
                             ? random.pickElement(kOperators)
                             : pickFragment(random.nextChance(65) ? text : donor, kind, random));
    const uint32_t percentile = random.nextBelow(100);
    if (percentile < 15) {
        inserted.clear();
    } else if (percentile < 35 || (kind == FragmentKind::Line && percentile < 80)) {
        inserted.append(kind == FragmentKind::Word ? " " : "").append(original);
    } else if (percentile < 45) {
        inserted.assign(original).append(random.pickElement(kSuffixes));
    }
    text.replace(static_cast<size_t>(original.data() - text.data()), original.size(), inserted);
}

}  // namespace

std::string mutateText(std::string text, std::string_view donor, uint32_t seed) {
    RandomGenerator random(seed);
    do {
        if (random.nextChance(60) || !substituteWord(text, random)) applyRandomEdit(text, donor, random);
    } while (random.nextChance(25));
    return text;
}

std::string mutateBytes(std::string bytes, uint32_t seed) {
    constexpr uint8_t kBytes[] = {0, 1, 2, 4, 0x7F, 0x80, 0xFF};
    RandomGenerator random(seed);
    while (!bytes.empty()) {
        const size_t offset = random.nextBelow(bytes.size());
        if (random.nextChance(5)) {
            bytes.resize(offset);
        } else {
            bytes[offset] = static_cast<char>(random.nextChance(50) ? random.pickElement(kBytes) : random.nextWord());
        }
        if (random.nextChance(60)) break;
    }
    return bytes;
}

}  // namespace shadercook::fuzz
