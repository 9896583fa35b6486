// fuzz_mutants TARGET SEED COUNT FILE...: checks the files, then COUNT mutants of them. Unlike libFuzzer's, the mutants
// depend only on the arguments, so the tests can run them with any compiler. A failing input is saved as
// failure-TARGET-NUMBER.
//
// Unlike libFuzzer's, these inputs depend on nothing but the arguments, so the tests can run them with any compiler.
// An input that breaks the property is saved as failure-TARGET-NUMBER.
#include <cstdio>
#include <vector>

#include "common/random_generator.h"
#include "cook/platform/atomic_write.h"
#include "cook/platform/files.h"
#include "cook/platform/process.h"
#include "fuzz/mutator.h"
#include "fuzz/targets.h"
#include "support/text.h"

namespace shadercook::fuzz {
namespace {

const Target* target = nullptr;
std::string input;
size_t inputCount = 0;

void saveFailure(const char* error) {
    const std::string path = formatText("failure-{}-{}", target->name, inputCount);
    std::fprintf(stderr, "%s: %s\n", path.c_str(), error);
    platform::writeFile(path, input);
}

int checkMutants(uint32_t seed, size_t count, const std::vector<std::string>& files) {
    test::RandomGenerator random(seed);
    size_t failedCount = 0;
    for (; inputCount < files.size() + count; ++inputCount) {
        input = inputCount < files.size() ? files[inputCount] : random.pickElement(files);
        if (inputCount >= files.size()) {
            const std::string& donor = random.pickElement(files);
            input = target->isText && random.nextChance(90) ? mutateText(input, donor, random.nextWord())
                                                            : mutateBytes(input, random.nextWord());
        }
        const std::string error = target->check(input);
        if (error.empty()) continue;
        saveFailure(error.c_str());
        ++failedCount;
    }
    std::printf("%zu of %zu inputs failed\n", failedCount, inputCount);
    return failedCount == 0 ? 0 : 1;
}

}  // namespace
}  // namespace shadercook::fuzz

int main(int argc, char** argv) {
    using namespace shadercook;
    if (argc < 5 || (fuzz::target = fuzz::findTarget(argv[1])) == nullptr) {
        std::fputs("usage: fuzz_mutants TARGET SEED COUNT FILE...\n", stderr);
        return 2;
    }
    std::vector<std::string> files;
    for (int i = 4; i < argc; ++i) {
        if (!platform::readFile(argv[i], files.emplace_back())) continue;
        std::fprintf(stderr, "cannot read %s\n", argv[i]);
        return 2;
    }
    platform::handleCrashes([] { fuzz::saveFailure("crash"); });
    int status = 0;
    // On such a thread, the crash handler also runs after a stack overflow.
    platform::runOnThreads(1, [&](unsigned) {
        status = fuzz::checkMutants(static_cast<uint32_t>(std::stoul(argv[2])), std::stoul(argv[3]), files);
    });
    return status;
}
