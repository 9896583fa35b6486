#include "cook/batch/cook.h"

#include <set>

#include "cook/batch/build_options.h"
#include "cook/batch/dependencies.h"
#include "cook/batch/diagnostic_aggregator.h"
#include "cook/batch/json_reports.h"
#include "cook/batch/output_writer.h"
#include "cook/batch/session.h"
#include "cook/platform/atomic_write.h"
#include "cook/platform/process.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

constexpr unsigned kMaxPasses = 3;
constexpr int kDebounceMilliseconds = 3;  // An editor's save is a burst of events.
constexpr int kMaxDebounceRounds = 10;
constexpr int kPollMilliseconds = 1000;  // For file systems without change notifications

std::string formatCount(uint32_t count, std::string_view noun) {
    return formatText("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// Creates the directory of an output file that the command line names.
void createParentDirectory(const std::string& path) {
    if (path.empty()) return;
    const std::string directory(getParentPath(path));
    if (!directory.empty()) throwOnError(platform::createDirectories(directory), directory, "create the directory");
}

}  // namespace

Cooker::Cooker(Request request) : spelledRequest_(std::move(request)) {
    if (spelledRequest_.name.empty())
        spelledRequest_.name = getFileStem(platform::fromNativePath(spelledRequest_.buildOptions.manifests[0]));
    for (std::string* path :
         {&spelledRequest_.outputDir, &spelledRequest_.stamp, &spelledRequest_.inputStamp, &spelledRequest_.depfile})
        *path = platform::fromNativePath(*path);
    request_ = spelledRequest_;
}

Cooker::~Cooker() = default;

bool Cooker::cook() {
    statistics_ = {.start = platform::getMonotonicTime()};
    executor_ = platform::ParallelExecutor(request_.jobs);
    diagnostics_.clear();
    bool succeeded = false;
    const auto attempt = [&](FunctionRef<void()> step) {
        try {
            step();
        } catch (const FileError& error) {
            diagnostics_.push_back(toDiagnostic(error));
            succeeded = false;
        }
    };
    attempt([&] { succeeded = cookUntilStable(); });
    store_.reset();
    statistics_.elapsed = platform::getMonotonicTime() - statistics_.start;
    recordParallelTime();
    if (session_ && !request_.traceFile.empty()) session_->addTraceEvents();
    attempt([&] { writeReports(); });
    printDiagnostics(diagnostics_);
    if (!request_.quiet)
        platform::writeStream(platform::Stream::Output, formatSummary(request_.name, statistics_, succeeded));
    return succeeded;
}

// Repeats the cook if an input changed during it: a build tool reads modification times after the rule has run, so it
// would miss that change.
bool Cooker::cookUntilStable() {
    throwOnError(platform::createDirectories(spelledRequest_.outputDir), spelledRequest_.outputDir,
                 "create the directory");
    for (const std::string* path : {&spelledRequest_.depfile, &spelledRequest_.stamp, &spelledRequest_.inputStamp})
        createParentDirectory(*path);
    resolvePaths();
    store_ = std::make_unique<ModuleStore>(getOutputPath(request_, ".modules"));
    platform::removeStaleTemporaryFiles({getOutputPath(request_, ".spvpack"), getOutputPath(request_, ".hpp"),
                                         getOutputPath(request_, ".state"), request_.depfile, request_.stamp});
    if (!request_.stamp.empty()) platform::removeFile(request_.stamp);

    for (unsigned pass = 1;; ++pass) {
        const int64_t startedAt = platform::getWallClockTime();
        if (pass > 1) resolvePaths();
        if (!runSession()) return false;
        writeDepfile(request_, spelledRequest_, session_->getInputs(), false);
        const int64_t checkedAt = statistics_.upToDate ? startedAt : platform::getWallClockTime();
        if (!statistics_.upToDate && haveInputsChanged()) {
            if (pass < kMaxPasses) continue;
            writeDepfile(request_, spelledRequest_, session_->getInputs(), true);
        }
        if (request_.stamp.empty()) return true;
        throwOnError(platform::writeFile(request_.stamp, ""), request_.stamp);
        throwOnError(platform::setModifiedTime(request_.stamp, checkedAt), request_.stamp);
        return true;
    }
}

bool Cooker::runSession() {
    for (std::string_view invalidationReason;; invalidationReason = "the module store is corrupt") {
        session_.reset();
        session_ =
            std::make_unique<Session>(request_, *store_, executor_, statistics_, diagnostics_, invalidationReason);
        diagnostics_.clear();
        try {
            return session_->run();
        } catch (const CorruptBlobError&) {
            if (!invalidationReason.empty())
                throw FileError(getOutputPath(request_, ".modules"),
                                "the module store is corrupt immediately after it was written");
        }
    }
}

// Runs for each cook, because a link may be retargeted under --watch. The stamp keeps its spelling: it is the depfile's
// target.
void Cooker::resolvePaths() {
    request_ = spelledRequest_;
    resolveInputPaths(request_.buildOptions);
    request_.outputDir = resolveDirectory(request_.outputDir);
    for (std::string& directory : request_.untrackedDirectories) directory = resolveDirectory(directory);
    if (request_.depfile.empty()) request_.depfile = getOutputPath(request_, ".d");
}

bool Cooker::haveInputsChanged() {
    BuildOptions buildOptions = spelledRequest_.buildOptions;
    resolveInputPaths(buildOptions);
    return buildOptions != request_.buildOptions || session_->haveInputsChanged();
}

void Cooker::waitForChange() {
    platform::DirectoryWatcher& watcher = watcher_ ? *watcher_ : watcher_.emplace();
    for (bool waited = false;; waited = true) {
        std::set<std::string> directories;
        for (uint32_t id = 0; session_ && id < session_->getInputs().size(); ++id) {
            const Input& input = session_->getInputs()[id];
            directories.emplace(input.kind == Input::Kind::Directory ? input.path : getParentPath(input.path));
        }
        for (const std::string& directory : directories) watcher.watch(findNearestDirectory(directory + '/'));
        if (directories.empty() ? waited : haveInputsChanged()) return;
        if (!watcher.waitForChange(kPollMilliseconds)) continue;
        for (int step = 0; step < kMaxDebounceRounds && watcher.waitForChange(kDebounceMilliseconds);) ++step;
    }
}

void Cooker::recordParallelTime() {
    for (const auto [start, duration] : executor_.getParallelIntervals()) {
        statistics_.parallelTime += duration;
        if (!request_.traceFile.empty()) statistics_.events.push_back({"all threads", "parallel", 0, start, duration});
    }
}

void Cooker::writeReports() const {
    const auto write = [](const std::string& path, FunctionRef<std::string()> text) {
        if (!path.empty())
            throwOnError(platform::writeFileCreatingDirectories(platform::fromNativePath(path), text()), path);
    };
    write(request_.statsFile, [&] { return formatStatisticsJson(statistics_); });
    write(request_.traceFile, [&] { return formatTraceJson(statistics_); });
    write(request_.sarifFile, [&] { return formatSarif(diagnostics_); });
}

std::string formatSummary(std::string_view name, const Statistics& statistics, bool succeeded) {
    const Totals& totals = statistics.totals;
    std::string line = formatText("{}: ", name);
    if (!succeeded) {
        if (statistics.failedCount != 0)
            appendText(line, "{} of {} ", statistics.failedCount, formatCount(totals.variantCount, "variant"));
        return line + "failed\n";
    }
    appendText(line, "{} of {}, {}", formatCount(totals.variantCount, "variant"),
               formatCount(totals.shaderCount, "shader"), formatCount(totals.moduleCount, "module"));
    if (totals.notValidatedCount != 0) appendText(line, " ({} not validated)", totals.notValidatedCount);
    const uint32_t compiled = statistics.getCount(ReuseKind::Compiled);
    if (statistics.upToDate && compiled == 0) return line + "; up to date\n";
    appendText(line, "; {} compiled", compiled);
    if (const uint32_t cached = statistics.getCount(ReuseKind::Cached)) appendText(line, ", {} from the cache", cached);
    const double milliseconds = static_cast<double>(statistics.elapsed) / 1e6;
    return line + (milliseconds < 1000 ? formatText(" in {:.1f} ms\n", milliseconds)
                                       : formatText(" in {:.1f} s\n", milliseconds / 1000));
}

}  // namespace shadercook::batch
