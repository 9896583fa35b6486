#include "base/diagnostics.h"

#include <algorithm>

#include "base/limits.h"
#include "shadercook/options.h"

namespace shadercook {

void Diagnostics::reset(const WarningOptions& options) {
    options_ = &options;
    entries_.clear();
    errorCount_ = 0;
    lastErrorLoc_ = SourceLoc::None;
    suppressesNotes_ = false;
}

Diagnostics& Diagnostics::report(Severity severity, std::string_view warningName, SourceRange range,
                                 fmt::string_view text, fmt::format_args args) {
    const auto isListedIn = [&](const std::vector<std::string>& names) {
        return std::ranges::find(names, warningName) != names.end();
    };
    if (severity == Severity::Warning) {
        suppressesNotes_ = options_->silenced || isListedIn(options_->disabled);
        if (options_->allAreErrors || isListedIn(options_->errors)) severity = Severity::Error;
    } else if (severity == Severity::Error) {
        suppressesNotes_ = range.first != SourceLoc::None && range.first == lastErrorLoc_;
        lastErrorLoc_ = range.first;
    }
    if (suppressesNotes_) return *this;

    if (severity == Severity::Error && ++errorCount_ > kMaxErrors) {
        entries_.push_back({Severity::Error, {}, "too many errors; stopping", {}});
        throw FatalError{};
    }
    entries_.push_back({severity, range, {}, warningName});
    appendFormatted(entries_.back().message, text, args);
    return *this;
}

}  // namespace shadercook
