// Maps the names of shaders, options, blocks and members to C++ identifiers that are valid and distinct in a scope.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/index_set.h"

namespace shadercook::header {

// Replaces each ASCII character that an identifier cannot hold by '_', and any other by "_u" and its code point in
// hexadecimal. A leading digit gets '_' before it.
std::string sanitizeIdentifier(std::string_view name);

class IdentifierAllocator {
public:
    using Names = std::span<const std::string_view>;

    IdentifierAllocator();

    // Returns an identifier for each of the names of one scope, in which the generator itself declares `reservedNames`.
    // A name that is an available identifier is unchanged. A keyword, a common macro or a duplicate gets the suffix
    // "_", then "_2" and so on. Different names that sanitize to one identifier each get a hash of the name as a suffix
    // instead, so that adding a name never gives it the identifier that another had.
    std::vector<std::string> allocate(Names names, Names reservedNames = {});
    // For the global scope, which also holds the names of the C library.
    std::string allocateNamespace(std::string_view name);

private:
    bool isReserved(std::string_view identifier) const;
    // Returns whether the identifier was available. Its characters must stay valid until allocate() returns.
    bool tryClaim(std::string_view identifier);
    void allocateRenamed(Names names, std::vector<std::string>& identifiers);

    Names scopeReserved_;
    std::vector<std::string_view> reserved_, claimed_;
    IndexSet reservedIndex_, claimedIndex_;
};

}  // namespace shadercook::header
