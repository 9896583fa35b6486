// Parses the spelling of numeric, string and character literals. Each language interprets the suffixes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace shadercook::sema {

// Matched case-insensitively.
enum class NumberSuffix : uint8_t { None, U, L, UL, LL, ULL, S, US, F, LF, H, HF, F16, E2M1, E2M3, E3M2, UE8M0 };

struct NumericLiteral {
    const char* error = nullptr;  // Why the literal is invalid, or null
    bool isFloat = false;         // The spelling has a radix point or an exponent.
    bool isDecimal = true;
    NumberSuffix suffix = NumberSuffix::None;
    uint64_t integerValue = 0;
    double floatValue = 0;  // Set for integers too
};

// `allowsHlslForms` admits binary integers, hexadecimal floats, and the suffixes f16, f32 (as F) and f64 (as LF).
NumericLiteral parseNumericLiteral(std::string_view spelling, bool allowsHlslForms = false);

// Appends the value of a quoted string or character literal. Returns false for an invalid escape sequence.
bool appendUnescaped(std::string_view spelling, std::string& value);

}  // namespace shadercook::sema
