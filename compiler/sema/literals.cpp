#include "sema/literals.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/ascii.h"

namespace shadercook::sema {

namespace {

struct SuffixSpelling {
    std::string_view text;
    NumberSuffix suffix;
    bool isHlslFloatOnly = false;
};

void parseSuffix(std::string_view text, bool allowsHlslForms, NumericLiteral& number) {
    using enum NumberSuffix;
    // clang-format off
    static constexpr SuffixSpelling kSuffixes[] = {
        {"", None}, {"f", F}, {"u", U}, {"l", L}, {"ul", UL}, {"lu", UL}, {"ll", LL}, {"ull", ULL}, {"llu", ULL},
        {"s", S}, {"us", US}, {"lf", LF}, {"h", H}, {"hf", HF},
        {"fe2m1", E2M1}, {"fe2m3", E2M3}, {"fe3m2", E3M2}, {"fue8m0", UE8M0},
        {"f16", F16, true}, {"f32", F, true}, {"f64", LF, true},
    };
    // clang-format on
    for (const SuffixSpelling& spelling : kSuffixes) {
        if (equalsIgnoreCase(text, spelling.text) &&
            (!spelling.isHlslFloatOnly || (allowsHlslForms && number.isFloat))) {
            number.suffix = spelling.suffix;
            return;
        }
    }
    number.error = "unknown suffix";
}

// Returns infinity for an overflow and zero for an underflow, which from_chars does not distinguish.
double getOutOfRangeValue(std::string_view digits, bool isHex) {
    const size_t exponent = digits.find_first_of(isHex ? "pP" : "eE");
    if (exponent != std::string_view::npos) return digits[exponent + 1] == '-' ? 0 : HUGE_VAL;
    return digits.find_first_of("123456789") < digits.find('.') ? HUGE_VAL : 0;
}

// `text` has no 0x prefix.
NumericLiteral parseFloatLiteral(std::string_view text, bool isHex, bool allowsHlslForms) {
    NumericLiteral number{.isFloat = true};
    const std::chars_format format = isHex ? std::chars_format::hex : std::chars_format::general;
    const char* const first = text.data();
    const auto [end, status] = std::from_chars(first, first + text.size(), number.floatValue, format);
    const std::string_view digits(first, end);
    if (isHex && digits.find_first_of("pP") == std::string_view::npos)
        return {"a hexadecimal floating-point literal requires an exponent"};
    if (status == std::errc::result_out_of_range) number.floatValue = getOutOfRangeValue(digits, isHex);

    constexpr std::string_view kInfinity = "#INF";
    const std::string_view rest = text.substr(digits.size());
    const bool isInfinity = rest.starts_with(kInfinity);
    parseSuffix(rest.substr(isInfinity ? kInfinity.size() : 0), allowsHlslForms, number);
    // Rounding to a double and then to a float can be off by one unit in the last place.
    float single = 0;
    if (number.suffix == NumberSuffix::F && std::from_chars(first, end, single, format).ec == std::errc{})
        number.floatValue = single;
    if (isInfinity) number.floatValue = HUGE_VAL;
    return number;
}

// `text` has no 0x or 0b prefix.
NumericLiteral parseIntegerLiteral(std::string_view text, int base) {
    NumericLiteral number{.isDecimal = base == 10};
    const char* const last = text.data() + text.size();
    const auto [end, status] = std::from_chars(text.data(), last, number.integerValue, base);
    if (status == std::errc::result_out_of_range) return {"the value does not fit in 64 bits"};
    if (status != std::errc{}) return {"expected digits after the prefix"};
    if (end != last && isDigit(*end) && base == 8) return {"invalid digit 8 or 9 in an octal literal"};
    number.floatValue = static_cast<double>(number.integerValue);
    parseSuffix({end, last}, false, number);
    return number;
}

}  // namespace

NumericLiteral parseNumericLiteral(std::string_view spelling, bool allowsHlslForms) {
    const char radixLetter = spelling.size() > 1 && spelling[0] == '0' ? toLower(spelling[1]) : '\0';
    if (radixLetter == 'x') {
        const bool isFloat = allowsHlslForms && spelling.find_first_of(".pP") != std::string_view::npos;
        return isFloat ? parseFloatLiteral(spelling.substr(2), true, true)
                       : parseIntegerLiteral(spelling.substr(2), 16);
    }
    if (radixLetter == 'b' && allowsHlslForms) return parseIntegerLiteral(spelling.substr(2), 2);
    const auto afterDigits = std::ranges::find_if_not(spelling, isDigit);
    if (afterDigits != spelling.end() && (*afterDigits == '.' || toLower(*afterDigits) == 'e'))
        return parseFloatLiteral(spelling, false, allowsHlslForms);
    return parseIntegerLiteral(spelling, isDigit(radixLetter) ? 8 : 10);
}

bool appendUnescaped(std::string_view spelling, std::string& value) {
    constexpr std::string_view kEscapes = "abfnrtv\\'\"?";
    constexpr std::string_view kEscapedCharacters = "\a\b\f\n\r\t\v\\'\"?";
    constexpr size_t kOctalDigits = 3;
    if (spelling.size() < 2) return false;
    for (std::string_view rest = spelling.substr(1, spelling.size() - 2); !rest.empty();) {
        size_t length = 1;
        if (rest[0] != '\\' || rest.size() == 1) {
            value += rest[0];
        } else if (const size_t escapeIndex = kEscapes.find(rest[1]); escapeIndex != std::string_view::npos) {
            value += kEscapedCharacters[escapeIndex];
            length = 2;
        } else {
            const bool isHex = rest[1] == 'x';
            const std::string_view digits = isHex ? rest.substr(2) : rest.substr(1, kOctalDigits);
            unsigned char byte = 0;
            const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), byte, isHex ? 16 : 8);
            if (read.ec != std::errc{}) return false;
            value += static_cast<char>(byte);
            length = static_cast<size_t>(read.ptr - rest.data());
        }
        rest.remove_prefix(length);
    }
    return true;
}

}  // namespace shadercook::sema
