// A TOML document as a tree in source order. Only document.cpp includes toml++.
#pragma once

#include <optional>

#include "manifests/manifest.h"

namespace shadercook::manifests {

// Appended to errors about Windows paths such as "shaders\new.frag".
inline constexpr std::string_view kBackslashHint =
    "; in double quotes '\\' starts an escape sequence, so write '/' in a path";

struct Node {
    enum class Kind : uint8_t { Table, Array, String, Integer, Float, Boolean, Other };

    Kind kind = Kind::Other;
    std::string key;  // The key in its table; array items have the array's key
    Origin keyOrigin;
    Origin origin;
    std::string text;     // A string's value, or a number as C would spell it
    int64_t integer = 0;  // Also a boolean's value
    std::vector<Node> children;

    const Node* find(std::string_view name) const;
};

// Reports a syntax error to `manifest`, and then returns nothing.
std::optional<Node> parseDocument(Manifest& manifest, uint32_t file);

}  // namespace shadercook::manifests
