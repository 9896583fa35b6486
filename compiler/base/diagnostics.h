// Collects a job's errors, warnings and notes. Source ranges are resolved to lines only when the job ends.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/source_location.h"
#include "shadercook/diagnostic.h"
#include "support/text.h"

namespace shadercook {

struct WarningOptions;

// Thrown to stop the job after an error has been reported.
struct FatalError {};

class Diagnostics {
public:
    struct Entry {
        Severity severity;  // A note is attached to the preceding error or warning.
        SourceRange range;
        std::string message;
        std::string_view warningName;
    };

    void reset(const WarningOptions& options);

    // Throws FatalError after kMaxErrors. A second error at the same token is suppressed as a cascade.
    template <class... Args> Diagnostics& error(SourceRange range, fmt::format_string<Args...> text, Args&&... args) {
        return report(Severity::Error, {}, range, text, fmt::make_format_args(args...));
    }

    // `name` is the warning's option name, a string literal such as "implicit-truncation".
    template <class... Args>
    Diagnostics& warning(std::string_view name, SourceRange range, fmt::format_string<Args...> text, Args&&... args) {
        return report(Severity::Warning, name, range, text, fmt::make_format_args(args...));
    }

    // Suppressed if the preceding error or warning was.
    template <class... Args> Diagnostics& note(SourceRange range, fmt::format_string<Args...> text, Args&&... args) {
        return report(Severity::Note, {}, range, text, fmt::make_format_args(args...));
    }

    uint32_t getErrorCount() const { return errorCount_; }
    bool hasErrors() const { return errorCount_ != 0; }
    const std::vector<Entry>& getEntries() const { return entries_; }

private:
    Diagnostics& report(Severity severity, std::string_view warningName, SourceRange range, fmt::string_view text,
                        fmt::format_args args);

    const WarningOptions* options_ = nullptr;
    std::vector<Entry> entries_;
    uint32_t errorCount_ = 0;
    SourceLoc lastErrorLoc_ = SourceLoc::None;
    bool suppressesNotes_ = false;
};

}  // namespace shadercook
