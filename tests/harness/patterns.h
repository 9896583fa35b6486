// Pattern matching for the expected text in a listing.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace shadercook::test {

// Returns the end offset of the first match at or after `from`. A run of spaces matches any white space, a lone %
// matches any id, and a pattern that ends in a number does not match a prefix of a longer number.
std::optional<size_t> findPattern(std::string_view text, std::string_view pattern, size_t from = 0);

// Removes #line directives, and all white space that does not separate two identifiers or numbers.
std::string normalizePreprocessed(std::string_view text);

}  // namespace shadercook::test
