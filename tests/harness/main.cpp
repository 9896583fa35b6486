// shader_tests [--show] [TEXT...] [-TEXT...]: checks each shader under tests/shaders whose path contains a TEXT and no
// -TEXT.
#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "cook/platform/disk_reader.h"
#include "cook/platform/process.h"
#include "harness/shader_check.h"

namespace shadercook::test {

namespace {

const char* currentPath = "";

// The other files are includes and units.
bool isTest(const std::string& path) {
    return deduceStageFromPath(path).has_value() || deduceLanguageFromPath(path) == Language::Hlsl;
}

bool isSelected(const std::string& path, std::span<const std::string> filters) {
    bool hasInclusion = false;
    bool isIncluded = false;
    for (const std::string& filter : filters) {
        const bool excludes = filter.starts_with('-');
        const bool found = path.find(filter.substr(excludes ? 1 : 0)) != std::string::npos;
        if (excludes && found) return false;
        hasInclusion |= !excludes;
        isIncluded |= found;
    }
    return isIncluded || !hasInclusion;
}

std::vector<std::string> findTests(std::span<const std::string> filters) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator("tests/shaders")) {
        const std::string path = entry.path().generic_string();
        if (entry.is_regular_file() && isTest(path) && isSelected(path, filters)) paths.push_back(path);
    }
    std::ranges::sort(paths);
    return paths;
}

int runTests(std::vector<std::string> arguments) {
    const bool showsListings = std::erase(arguments, "--show") != 0;
    std::filesystem::current_path(SHADERCOOK_SOURCE_DIR);
    const std::vector<std::string> paths = findTests(arguments);

    // All tests share one compiler, to expose state that leaks between jobs.
    platform::DiskReader files;
    SourceCache cache(files);
    Compiler compiler(cache);
    size_t failedCount = 0;
    for (const std::string& path : paths) {
        currentPath = path.c_str();
        const std::vector<std::string> failures = checkShader(compiler, files, path, showsListings);
        if (failures.empty()) continue;
        ++failedCount;
        std::printf("%s %s\n", showsListings ? "SHOW" : "FAIL", path.c_str());
        for (const std::string& failure : failures)
            std::printf("  %s%s", failure.c_str(), failure.ends_with('\n') ? "" : "\n");
        std::fflush(stdout);
    }
    if (!showsListings) std::printf("%zu of %zu shaders passed\n", paths.size() - failedCount, paths.size());
    return failedCount == 0 && !paths.empty() ? 0 : 1;
}

}  // namespace

}  // namespace shadercook::test

int main(int argc, char** argv) {
    using namespace shadercook;
    platform::handleCrashes([] { std::fprintf(stderr, "CRASH %s\n", test::currentPath); });
    return test::runTests({argv + 1, argv + argc});
}
