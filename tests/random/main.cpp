// Compares the builds of each seed's random program. If $DXC is set, that compiler is a peer for HLSL.
#include <cstdio>
#include <optional>
#include <string>

#include "cook/platform/atomic_write.h"
#include "cook/platform/process.h"
#include "random/comparison.h"
#include "support/text.h"

namespace shadercook::programs {
namespace {

constexpr const char* kUsage = R"(usage: random_programs [OPTION...]
  --first SEED       the first seed (0)
  --count N          the number of seeds (100)
  --glsl-only        do not compile the programs as HLSL
  --no-execute       check only the validity and the qualifiers of the modules
  --reduce           print a reduced program for the last failure of each seed
  --write DIRECTORY  only save the programs, as SEED.comp and SEED.comp.hlsl
)";

struct Arguments {
    uint32_t firstSeed = 0;
    uint32_t seedCount = 100;
    bool reduces = false;
    std::string outputDirectory;
    ComparisonOptions comparison;
};

uint32_t currentSeed = 0;  // For the crash handler

std::optional<Arguments> parseArguments(int argc, char** argv) {
    Arguments arguments;
    arguments.comparison.dxcPath = platform::getEnvironmentValue("DXC");
    for (int i = 1; i < argc; ++i) {
        const std::string_view flag = argv[i];
        if (flag == "--reduce") {
            arguments.reduces = true;
        } else if (flag == "--glsl-only") {
            arguments.comparison.compilesHlsl = false;
        } else if (flag == "--no-execute") {
            arguments.comparison.executes = false;
        } else if (i + 1 < argc && flag == "--write") {
            arguments.outputDirectory = argv[++i];
        } else if (i + 1 < argc && (flag == "--first" || flag == "--count")) {
            (flag == "--first" ? arguments.firstSeed : arguments.seedCount) =
                static_cast<uint32_t>(std::stoul(argv[++i]));
        } else {
            return std::nullopt;
        }
    }
    return arguments;
}

std::string formatBodyWithInput(const Program& program) {
    std::string text = "// input:";
    for (const uint32_t word : program.input) appendText(text, " {}u", word);
    return text + '\n' + program.body;
}

int writePrograms(const Arguments& arguments) {
    for (currentSeed = arguments.firstSeed; currentSeed - arguments.firstSeed < arguments.seedCount; ++currentSeed) {
        const Program program = generateProgram(currentSeed);
        for (const Language language : {Language::Glsl, Language::Hlsl}) {
            const std::string path = formatText("{}/{}.comp{}", arguments.outputDirectory, currentSeed,
                                                language == Language::Hlsl ? ".hlsl" : "");
            const std::string source = buildSource(language, formatBodyWithInput(program), program.features);
            if (const std::error_code error = platform::writeFile(path, source)) {
                std::fprintf(stderr, "cannot write '%s': %s\n", path.c_str(), error.message().c_str());
                return 1;
            }
        }
    }
    return 0;
}

void reportFailures(const Program& program, const ComparisonResult& result, const Arguments& arguments) {
    std::string text = formatText("seed {}:", currentSeed);
    for (const std::string& failure : result.failures) appendText(text, " {};", failure);
    text += '\n' + result.details;
    if (arguments.reduces) {
        const Program reduced = reduceProgram(program, result.failures.back(), arguments.comparison);
        text += formatBodyWithInput(reduced) + compareBuilds(reduced, arguments.comparison).details;
    }
    std::fputs(text.c_str(), stdout);
    std::fflush(stdout);
}

int comparePrograms(const Arguments& arguments) {
    uint32_t failedCount = 0;
    uint32_t executedCount = 0;
    uint32_t dxcCount = 0;
    size_t comparedTagCount = 0;
    for (currentSeed = arguments.firstSeed; currentSeed - arguments.firstSeed < arguments.seedCount; ++currentSeed) {
        const Program program = generateProgram(currentSeed);
        const ComparisonResult result = compareBuilds(program, arguments.comparison);
        executedCount += result.wasExecuted ? 1 : 0;
        dxcCount += result.hasDxcModule ? 1 : 0;
        comparedTagCount += result.comparedTagCount;
        if (result.failures.empty()) continue;
        ++failedCount;
        reportFailures(program, result, arguments);
    }
    std::printf("%u programs, %u failed, %u executed, %u compared with DXC, %zu qualifier routes compared\n",
                arguments.seedCount, failedCount, executedCount, dxcCount, comparedTagCount);
    return failedCount == 0 ? 0 : 1;
}

}  // namespace
}  // namespace shadercook::programs

int main(int argc, char** argv) {
    using namespace shadercook::programs;
    shadercook::platform::handleCrashes([] { std::fprintf(stderr, "seed %u: crash\n", currentSeed); });
    const std::optional<Arguments> arguments = parseArguments(argc, argv);
    if (!arguments) {
        std::fputs(kUsage, stderr);
        return 2;
    }
    return arguments->outputDirectory.empty() ? comparePrograms(*arguments) : writePrograms(*arguments);
}
