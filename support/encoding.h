// Normalizes the encoding and line endings of a text file.
#pragma once

#include <string>
#include <string_view>
#include <system_error>

namespace shadercook {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Converts UTF-8 or UTF-16 with any line endings, in place, to UTF-8 with "\n" and no byte-order mark.
std::error_code decodeText(std::string& bytes);

}  // namespace shadercook
