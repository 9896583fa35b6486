// Maps a job's SourceLocs to files, lines and macro expansions, like Clang's SourceManager.
//
// Each file inclusion and each macro expansion is allocated a contiguous range of locations, one per token.
#pragma once

#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/name_table.h"
#include "base/source_location.h"

namespace shadercook {

struct SourceFile;

struct PresumedLoc {
    uint32_t file = 0;  // 0-based within the job, in order of first inclusion
    uint32_t line = 0;  // Adjusted by #line; 0 if there is no location
    uint32_t column = 0;
};

constexpr SourceLoc operator+(SourceLoc loc, uint32_t tokens) {
    return static_cast<SourceLoc>(static_cast<uint32_t>(loc) + tokens);
}

class SourceMap {
public:
    explicit SourceMap(const NameTable& names) : names_(names) {}

    // A token from a macro maps to the outermost invocation. Consecutive queries of nearby locations take constant
    // time.
    PresumedLoc getPresumedLoc(SourceLoc loc) const { return getPresumedLoc(loc, true); }
    // Ignores #line directives.
    PresumedLoc getPhysicalLoc(SourceLoc loc) const { return getPresumedLoc(loc, false); }
    uint32_t getFileCount() const { return static_cast<uint32_t>(files_.size()); }
    std::string_view getFilePath(uint32_t file) const { return names_[files_[file].path]; }
    // Empty for a file that is named only by a #line.
    std::string_view getFileText(uint32_t file) const;

    // Resolves source ranges, and adds include stacks and macro expansion notes.
    std::vector<Diagnostic> resolve(const Diagnostics& diags) const;

    // ---- For the preprocessor
    struct Expansion {
        Name macro;
        SourceLoc body;
        SourceLoc invocation;
        SourceLoc outermostInvocation;
        SourceLoc first = SourceLoc::None;
    };

    static constexpr uint32_t kNoFile = UINT32_MAX;  // The buffer of command-line definitions
    static bool isFromMacro(SourceLoc loc) { return loc >= kFirstMacroLoc; }

    void reset();
    uint32_t addFile(Name path, const SourceFile* source);
    // These two return the location of the first token.
    SourceLoc addInclusion(const SourceFile& source, uint32_t file, SourceLoc includedAt);
    SourceLoc addExpansion(const Expansion& expansion, uint32_t tokenCount) {
        expansions_.push_back(expansion);
        expansions_.back().first = nextMacroLoc_;
        nextMacroLoc_ = nextMacroLoc_ + tokenCount;
        return expansions_.back().first;
    }
    // From `loc` to the end of its inclusion, locations are reported in `file`, with `lineOffset` added to their lines.
    void addLineDirective(SourceLoc loc, uint32_t lineOffset, uint32_t file);

private:
    friend class DiagnosticResolver;
    static constexpr auto kFirstMacroLoc = static_cast<SourceLoc>(1U << 31);

    struct File {
        Name path;
        const SourceFile* source;
    };
    struct LineDirective {
        SourceLoc first;
        uint32_t lineOffset;
        uint32_t file;
    };
    struct Inclusion {
        SourceLoc first;
        SourceLoc includedAt;
        uint32_t file;
        const SourceFile* source;
        std::vector<LineDirective> lineDirectives;

        uint32_t getTokenIndex(SourceLoc loc) const {
            return static_cast<uint32_t>(loc) - static_cast<uint32_t>(first);
        }
    };

    PresumedLoc getPresumedLoc(SourceLoc loc, bool appliesLineDirectives) const;
    const Inclusion& findInclusion(SourceLoc loc) const;
    const Expansion& findExpansion(SourceLoc loc) const;

    const NameTable& names_;
    std::vector<File> files_;
    std::vector<Inclusion> inclusions_;
    std::vector<Expansion> expansions_;
    SourceLoc nextFileLoc_ = SourceLoc::None;
    SourceLoc nextMacroLoc_ = kFirstMacroLoc;
    mutable size_t lastInclusion_ = 0;
    mutable size_t lastExpansion_ = 0;
};

}  // namespace shadercook
