#include "cook/cli/commands.h"

#include <cstdlib>

#include "cook/archive/archive_file.h"
#include "cook/batch/cook.h"
#include "cook/batch/diagnostic_aggregator.h"
#include "cook/batch/merge_shards.h"
#include "cook/batch/report.h"
#include "cook/platform/atomic_write.h"
#include "cook/platform/process.h"
#include "cook/runtime/src/mapped_file.h"
#include "support/paths.h"

namespace shadercook::cli {

namespace {

using batch::throwOnError;

void printOutput(std::string_view text) {
    throwOnError(platform::writeStream(platform::Stream::Output, text), "standard output");
}

void writeOutputFile(const std::string& path, std::string_view bytes) {
    throwOnError(platform::writeFileCreatingDirectories(path, bytes), path);
}

[[noreturn]] void runCook(const CommandLine& commandLine) {
    batch::Cooker cooker(commandLine.cook);
    bool succeeded = cooker.cook();
    while (commandLine.watch) {
        cooker.waitForChange();
        succeeded = cooker.cook();
    }
    // Skips the destructors, which would only free memory.
    std::exit(succeeded ? kExitSuccess : kExitFailure);
}

int runMerge(const CommandLine& commandLine) {
    const batch::PackReport packed =
        batch::mergeShards(commandLine.archives, platform::fromNativePath(commandLine.output), commandLine.jobs);
    batch::printDiagnostics(packed.diagnostics);
    return packed.succeeded ? kExitSuccess : kExitFailure;
}

int runShow(const CommandLine& commandLine) {
    const std::optional<std::string> text = batch::showVariant(commandLine.show);
    if (text) printOutput(*text);
    return text ? kExitSuccess : kExitFailure;
}

// For the commands whose result is one text or file.
std::string produceOutput(const CommandLine& commandLine, const ArchiveFile& archive) {
    const DebugInfoPolicy policy = commandLine.keepsDebugInfo ? DebugInfoPolicy::Keep : DebugInfoPolicy::Strip;
    switch (*commandLine.command) {
    case Command::List: return commandLine.json ? archive.listJson(commandLine.reflection) : archive.list();
    case Command::Ship: return archive.ship(commandLine.jobs, policy);
    case Command::Header: return archive.generateHeaderPart(commandLine.names);
    case Command::Embed: return archive.generateEmbeddingSource(policy);
    default: return archive.verify();
    }
}

void runArchiveCommand(const CommandLine& commandLine) {
    const std::string output = platform::fromNativePath(commandLine.output);
    std::optional<format::MappedFile> file(std::in_place);
    throwOnError(file->open(commandLine.archives[0].c_str()), commandLine.archives[0], "read");
    if (commandLine.command == Command::Extract) {
        const ArchiveFile archive(file->bytes());
        throwOnError(platform::createDirectories(output), output, "create the directory");
        return archive.extract(
            [&](std::string_view name, std::string_view bytes) { writeOutputFile(joinPath(output, name), bytes); });
    }
    const std::string bytes = produceOutput(commandLine, ArchiveFile(file->bytes()));
    file.reset();  // Windows does not replace a file that is mapped, and the output may be the input.
    output.empty() ? printOutput(bytes) : writeOutputFile(output, bytes);
}

int dispatchCommand(const CommandLine& commandLine) {
    if (!commandLine.command) {
        commandLine.status == kExitSuccess ? printOutput(commandLine.message)
                                           : void(platform::writeStream(platform::Stream::Error, commandLine.message));
        return commandLine.status;
    }
    switch (*commandLine.command) {
    case Command::Cook: runCook(commandLine);
    case Command::Merge: return runMerge(commandLine);
    case Command::Show: return runShow(commandLine);
    case Command::Report:
        printOutput(batch::formatReport(platform::fromNativePath(commandLine.archives[0])));
        return kExitSuccess;
    default: runArchiveCommand(commandLine); return kExitSuccess;
    }
}

int reportFatalError(std::string path, const char* message) {
    batch::printDiagnostics({{Severity::Error, message, {std::move(path)}}});
    return kExitFailure;
}

}  // namespace

int runCommand(const CommandLine& commandLine) {
    try {
        return dispatchCommand(commandLine);
    } catch (const batch::FileError& error) {
        return reportFatalError(error.path, error.what());
    } catch (const ArchiveError& error) {
        return reportFatalError(commandLine.archives.empty() ? "shadercook" : commandLine.archives[0], error.what());
    } catch (const std::bad_alloc&) {
        return reportFatalError("shadercook", "out of memory");
    }
}

}  // namespace shadercook::cli
