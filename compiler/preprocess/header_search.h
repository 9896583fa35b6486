// Resolves #include names to files, and records the files that a job read and the probes that failed.
#pragma once

#include <optional>

#include "preprocess/preprocessor_state.h"
#include "support/function_ref.h"
#include "support/index_set.h"

namespace shadercook::preprocess {

struct HeaderName {
    std::string text;
    bool isAngled = false;
    SourceRange range;
};

// Consumes "name" or <name> from the front of `tokens`.
std::optional<HeaderName> parseHeaderName(TokenRange& tokens, const PreprocessorState& state);

class HeaderSearch {
public:
    explicit HeaderSearch(PreprocessorState& state) : state_(state) {}

    void startJob(Inputs& inputs);
    void startUnit();
    // Throws FatalError if the file cannot be read.
    const SourceFile& readFile(const std::string& path);

    // The include stack, outermost first. The DirectiveProcessor maintains it.
    std::vector<const SourceFile*> openFiles;

    // Null if there is no such file.
    const SourceFile* findHeader(const HeaderName& header);
    [[noreturn]] void reportHeaderNotFound(const HeaderName& header);

    // The SourceMap's file number for a file that was read, or that a #line names.
    uint32_t getFileNumber(Name path, const SourceFile* source);

    // #pragma once, which applies to every path that resolves to the file. Both take constant time.
    void markOnce(const SourceFile& file);
    bool isMarkedOnce(const SourceFile& file);

private:
    struct PathInfo {
        const SourceFile* file = nullptr;
        uint32_t probedInJob = 0;
        uint32_t numberedInJob = 0;
        uint32_t number = 0;
        uint32_t markedOnceInUnit = 0;
        std::optional<uint64_t> textHash;
        std::optional<Name> realPath;
    };

    // Stops when `visit` returns true.
    void forEachCandidate(const HeaderName& header, FunctionRef<bool(std::string_view path)> visit);
    const SourceFile& probe(Name path);
    Name simplifyPath(std::string_view path);
    uint64_t getTextHash(Name path);
    Name getRealPath(Name path);
    // The first path that was marked once and has the same text as `path`; else None.
    Name findMarkedCopy(Name path);
    std::string findSimilarPath(std::string_view path) const;

    PreprocessorState& state_;
    Inputs* inputs_ = nullptr;
    uint32_t jobNumber_ = 0;
    uint32_t unitNumber_ = 0;
    NameMap<PathInfo> paths_;
    NameMap<Name> simplifiedPaths_;
    IndexSet markedOnceByText_;  // The elements are paths.
    NameMap<uint32_t> realPathMarkedInUnit_;
    std::string candidate_;
};

}  // namespace shadercook::preprocess
