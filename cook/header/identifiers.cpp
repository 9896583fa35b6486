#include "cook/header/identifiers.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "cook/header/text_builder.h"
#include "support/ascii.h"
#include "support/hash.h"
#include "support/text.h"

namespace shadercook::header {

namespace {

// Function-like macros, such as min and assert, are harmless: no generated name is followed by a parenthesis.
constexpr std::string_view kReservedIdentifiers =
    // Keywords
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class compl "
    "concept const consteval constexpr constinit const_cast continue contract_assert co_await co_return co_yield "
    "decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if "
    "inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
    "register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch "
    "template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void "
    "volatile wchar_t while xor xor_eq _Alignas _Alignof _Atomic _Bool _Complex _Float16 _Generic _Noreturn _Pragma "
    // Namespaces that generated code refers to
    "host shadercook std "
    // Macros of the C library
    "NULL EOF errno stdin stdout stderr BUFSIZ FILENAME_MAX RAND_MAX EXIT_SUCCESS EXIT_FAILURE SEEK_SET SEEK_CUR "
    "SEEK_END CHAR_BIT CHAR_MAX CHAR_MIN SHRT_MAX SHRT_MIN INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN SIZE_MAX "
    "INT8_MAX "
    "INT8_MIN UINT8_MAX INT16_MAX INT16_MIN UINT16_MAX INT32_MAX INT32_MIN UINT32_MAX INT64_MAX INT64_MIN UINT64_MAX "
    "FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON INFINITY NAN HUGE_VAL M_E M_PI M_PI_2 M_PI_4 M_1_PI "
    "M_SQRT2 DOMAIN OVERFLOW UNDERFLOW EDOM ERANGE EINVAL EIO ETIME BIG_ENDIAN LITTLE_ENDIAN BYTE_ORDER PAGE_SIZE "
    "PATH_MAX NAME_MAX LINE_MAX TIME_UTC "
    // Macros of compilers and build systems
    "linux unix i386 sun mips DEBUG NDEBUG _DEBUG WIN32 WIN64 _WIN32 _WIN64 UNICODE _UNICODE ANDROID _GNU_SOURCE "
    // Macros of windows.h
    "near far NEAR FAR small hyper interface pascal cdecl IN OUT OPTIONAL CONST VOID TRUE FALSE ERROR DELETE IGNORE "
    "INFINITE OPAQUE TRANSPARENT ABSOLUTE RELATIVE DIFFERENCE ALTERNATE WINDING CALLBACK PURE STRICT THIS MAX_PATH "
    "NO_ERROR HALFTONE DEFAULT_QUALITY "
    // Macros of Xlib and Qt
    "None Bool Status True False Always Success Above Below Complex Convex Unsorted signals slots emit ";

constexpr std::string_view kGlobalNames[] = {
    "main", "time", "clock", "signal", "system", "random", "index", "select", "read", "write", "open", "close", "link",
    "log",  "exp",  "pow",   "gamma",  "floor",  "round",  "free",  "remove", "exit", "div",   "abs",  "y0",    "y1"};

// Such as __LINE__, __linux or __attribute__. None of them ends in '_' and a number.
bool mayBeCompilerName(std::string_view name) {
    if (name.size() <= 2 || !name.starts_with("__") || !isLetter(name[2])) return false;
    return !isDigit(name.back()) || name[name.find_last_not_of("0123456789")] != '_';
}

uint32_t hashName(std::string_view name) { return static_cast<uint32_t>(hash64(name.data(), name.size())); }

// Decodes and removes the first UTF-8 sequence of `text`. A malformed sequence decodes to an unspecified value.
uint32_t takeCodePoint(std::string_view& text) {
    const auto leadByte = static_cast<unsigned char>(text[0]);
    const int length = std::clamp(std::countl_one(leadByte), 1, 4);
    uint32_t codePoint = length == 1 ? leadByte : leadByte & (0x7FU >> length);
    text.remove_prefix(1);
    for (int i = 1; i < length && !text.empty() && (text[0] & 0xC0) == 0x80; ++i, text.remove_prefix(1))
        codePoint = codePoint << 6 | (text[0] & 0x3FU);
    return codePoint;
}

}  // namespace

std::string sanitizeIdentifier(std::string_view name) {
    std::string identifier = name.empty() || isDigit(name[0]) ? "_" : "";
    while (!name.empty()) {
        const uint32_t codePoint = takeCodePoint(name);
        if (codePoint >= 0x80) {
            appendText(identifier, "_u{:04X}", codePoint);
        } else {
            const auto character = static_cast<char>(codePoint);
            identifier += isIdentifierCharacter(character) ? character : '_';
        }
    }
    return identifier;
}

IdentifierAllocator::IdentifierAllocator() {
    for (std::string_view rest = kReservedIdentifiers; !rest.empty(); rest.remove_prefix(reserved_.back().size() + 1)) {
        reserved_.push_back(rest.substr(0, rest.find(' ')));
        reservedIndex_.insert(hashName(reserved_.back()), static_cast<uint32_t>(reserved_.size() - 1));
    }
}

bool IdentifierAllocator::isReserved(std::string_view identifier) const {
    const auto matches = [&](uint32_t index) { return reserved_[index] == identifier; };
    return mayBeCompilerName(identifier) || std::ranges::contains(scopeReserved_, identifier) ||
           reservedIndex_.find(hashName(identifier), matches) != IndexSet::kNotFound;
}

bool IdentifierAllocator::tryClaim(std::string_view identifier) {
    const uint32_t hash = hashName(identifier);
    const auto matches = [&](uint32_t index) { return claimed_[index] == identifier; };
    if (isReserved(identifier) || claimedIndex_.find(hash, matches) != IndexSet::kNotFound) return false;
    claimedIndex_.insert(hash, static_cast<uint32_t>(claimed_.size()));
    claimed_.push_back(identifier);
    return true;
}

std::vector<std::string> IdentifierAllocator::allocate(Names names, Names reservedNames) {
    std::vector<std::string> identifiers(names.size());
    claimed_.clear();
    claimedIndex_.clear();
    scopeReserved_ = reservedNames;
    for (size_t i = 0; i < names.size(); ++i) {
        if (isIdentifier(names[i]) && tryClaim(names[i])) identifiers[i] = names[i];
    }
    if (claimed_.size() != names.size()) allocateRenamed(names, identifiers);
    return identifiers;
}

// Fills in the empty elements of `identifiers`.
void IdentifierAllocator::allocateRenamed(Names names, std::vector<std::string>& identifiers) {
    struct Stem {
        std::string_view firstName;
        bool isAmbiguous = false;
        uint32_t suffixCount = 0;  // Continues across duplicates, so that n of them take linear time.
    };
    std::unordered_map<std::string, Stem> stems;
    std::vector<size_t> renamedIndices;
    for (size_t i = 0; i < names.size(); ++i) {
        if (!identifiers[i].empty()) continue;
        renamedIndices.push_back(i);
        identifiers[i] = sanitizeIdentifier(names[i]);
        Stem& stem = stems.try_emplace(identifiers[i], names[i]).first->second;
        stem.isAmbiguous = stem.isAmbiguous || stem.firstName != names[i];
    }
    for (const std::string_view name : claimed_) {
        const auto stem = stems.find(std::string(name));
        if (stem != stems.end() && stem->second.firstName != name) stem->second.isAmbiguous = true;
    }
    for (const size_t i : renamedIndices) {
        std::string& identifier = identifiers[i];
        if (stems[identifier].isAmbiguous && identifier != names[i])
            append(identifier, "_", formatHex(hashName(names[i])));
    }
    // Every sanitized name is claimed before any suffixed one, which could be spelled the same.
    std::erase_if(renamedIndices, [&](size_t i) { return tryClaim(identifiers[i]); });
    for (const size_t i : renamedIndices) {
        const std::string stem = identifiers[i];
        uint32_t& suffixCount = stems[stem].suffixCount;
        do {
            identifiers[i] = ++suffixCount == 1 ? stem + "_" : concatenate(stem, "_", suffixCount);
        } while (!tryClaim(identifiers[i]));
    }
}

std::string IdentifierAllocator::allocateNamespace(std::string_view name) {
    return allocate({&name, 1}, kGlobalNames)[0];
}

}  // namespace shadercook::header
