// A translation unit's macro table. Predefined macros are added on first lookup, so starting a job costs nothing.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/arena.h"
#include "builtins/features.h"
#include "source/source_file.h"

namespace shadercook::preprocess {

// The language state that selects the predefined macros and the rules for directives.
struct Dialect {
    const Options* options = nullptr;
    GlslVersion version;
    bool includeExtension = false;
    bool fileNameExtension = false;     // #line and __FILE__ use file names, not source numbers.
    bool inlineSpirvExtension = false;  // A shader may define its own extensions' GL_ macros.

    bool isGlsl() const { return options->language == Language::Glsl; }
    bool isEs() const { return isGlsl() && version.isEs; }
    // Whether `#line n` sets the number of its own line instead of the next one.
    bool lineDirectiveNumbersOwnLine() const { return isGlsl() && !version.isEs && version.number < 330; }
};

enum class MacroKind : uint8_t {
    Undefined,
    User,
    Constant,
    Line,
    File,
    Counter,
    PragmaOperator,
    HasFeature,
    // The operators of #if
    Defined,
    HasInclude,
};

struct Macro {
    Name name = Name::None;
    MacroKind kind = MacroKind::Undefined;
    bool isExpanding = false;
    bool wasLookedUp = false;
    uint32_t value = 0;  // For Constant and Counter

    // For a user-defined macro
    const Directive* definition = nullptr;
    const Token* fileTokens = nullptr;
    SourceLoc fileLoc = SourceLoc::None;

    const Macro* pushedDefinition = nullptr;

    bool isDefined() const { return kind != MacroKind::Undefined && kind != MacroKind::Defined; }
    std::span<const Token> getBody() const { return {fileTokens + definition->body, fileTokens + definition->end}; }
};

class MacroTable {
public:
    MacroTable(NameTable& names, const Dialect& dialect);

    // Removes all macros, in time proportional to their count.
    void reset();

    // The per-token check for a possible macro. A loop keeps a copy in registers; adding an entry invalidates it.
    struct Filter {
        Macro* const* byName;
        size_t lastSlot;  // Always null; names beyond the table are clamped to it.

        Macro* find(Name name) const { return byName[std::min(static_cast<size_t>(name), lastSlot)]; }
        // If false, the token can be copied to the output unchanged.
        bool isExpansionCandidate(const Token& token) const {
            return (token.flags & kReservedName) != 0 || find(token.name) != nullptr;
        }
    };
    Filter getFilter() const { return {byName_.data(), lastSlot_}; }
    bool isExpansionCandidate(const Token& token) const { return getFilter().isExpansionCandidate(token); }

    // Records that the identifier was looked up. Returns null if it has no entry.
    Macro* lookUp(const Token& token);
    bool isDefined(const Token& token);
    // Entries have stable addresses.
    Macro& getOrCreate(Name name);
    // For #pragma push_macro and pop_macro.
    void push(Name name);
    void pop(Name name);

private:
    NameTable& names_;
    const Dialect& dialect_;
    Name defined_, vulkan_, pragmaOperator_;
    Arena storage_;
    std::vector<Macro*> byName_{nullptr};
    size_t lastSlot_ = 0;
    std::vector<Name> definedNames_;
};

}  // namespace shadercook::preprocess
