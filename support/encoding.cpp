#include "support/encoding.h"

#include <algorithm>
#include <locale>

namespace shadercook {

namespace {

class EncodingErrorCategory final : public std::error_category {
    const char* name() const noexcept override { return "encoding"; }
    std::string message(int /*value*/) const override {
        return "unsupported encoding: expected UTF-8, or valid UTF-16 with a byte-order mark";
    }
};

std::error_code makeEncodingError() {
    static const EncodingErrorCategory category;
    return {1, category};
}

std::error_code convertUtf16(std::string& bytes, bool bigEndian) {
    std::u16string units(bytes.size() / 2, u'\0');
    const auto byteAt = [&](size_t index) { return static_cast<unsigned char>(bytes[bigEndian ? index ^ 1 : index]); };
    for (size_t i = 0; i < units.size(); ++i) units[i] = static_cast<char16_t>(byteAt(2 * i) | byteAt(2 * i + 1) << 8);

    using Converter = std::codecvt<char16_t, char8_t, std::mbstate_t>;
    std::u8string text(3 * units.size(), u8'\0');
    std::mbstate_t state{};
    const char16_t* unitsEnd = nullptr;
    char8_t* textEnd = nullptr;
    const auto result = std::use_facet<Converter>(std::locale::classic())
                            .out(state, units.data(), units.data() + units.size(), unitsEnd, text.data(),
                                 text.data() + text.size(), textEnd);
    if (result != Converter::ok) return makeEncodingError();
    bytes.assign(text.data(), textEnd);
    return {};
}

void normalizeLineEndings(std::string& text) {
    size_t length = text.find('\r');
    if (length == std::string::npos) return;
    for (size_t from = length + 1; from <= text.size();) {
        if (text[from] != '\n') text[length++] = '\n';
        const size_t end = std::min(text.find('\r', from), text.size());
        std::char_traits<char>::move(text.data() + length, text.data() + from, end - from);
        length += end - from;
        from = end + 1;
    }
    text.resize(length);
}

}  // namespace

std::error_code decodeText(std::string& bytes) {
    const bool bigEndian = bytes.starts_with("\xFE\xFF");
    if (bigEndian || bytes.starts_with("\xFF\xFE")) {
        if (const std::error_code error = convertUtf16(bytes, bigEndian)) return error;
    }
    if (std::string_view(bytes).substr(0, 2).find('\0') != std::string_view::npos) return makeEncodingError();
    if (bytes.starts_with(kByteOrderMark)) bytes.erase(0, kByteOrderMark.size());
    normalizeLineEndings(bytes);
    return {};
}

}  // namespace shadercook
