// bench_shaderc MANIFEST debug|release: compiles the variants whose indices are on standard input with a warmed-up
// libshaderc, and prints the CPU and wall-clock seconds. It reads the sources, and writes no module.
#include <ctime>
#include <iostream>

#include "bench/workload.h"
#include "common/peer_compiler.h"
#include "cook/platform/disk_reader.h"
#include "cook/platform/process.h"

namespace shadercook::bench {
namespace {

bool compileVariant(const Variant& variant, bool optimize) {
    Options options = variant.shader->compileOptions;
    options.optimize = optimize;
    platform::DiskReader files;
    const test::CompileOutput compiled =
        test::compileWithPeer({&options, variant.shader->sources, variant.defines}, files);
    if (!compiled.succeeded) std::cerr << variant.shader->name << ": " << compiled.messages;
    return compiled.succeeded;
}

// libshaderc builds its built-in tables on the first use of each version, profile and target.
void warmUp(const std::vector<const Variant*>& variants) {
    for (size_t i = 0; i < variants.size(); ++i) {
        if (i == 0 || variants[i]->shader != variants[i - 1]->shader) compileVariant(*variants[i], false);
    }
}

}  // namespace
}  // namespace shadercook::bench

int main(int argc, char** argv) {
    using namespace shadercook;
    if (argc != 3) return 2;
    const bench::Workload workload(argv[1]);
    const bool optimize = std::string_view(argv[2]) == "release";
    std::vector<const bench::Variant*> selected;
    for (size_t index = 0; std::cin >> index;) selected.push_back(&workload.variants.at(index));

    bench::warmUp(selected);
    const std::clock_t cpuStart = std::clock();
    const int64_t wallStart = platform::getMonotonicTime();
    bool succeeded = true;
    for (const bench::Variant* variant : selected) succeeded &= bench::compileVariant(*variant, optimize);
    std::cout << static_cast<double>(std::clock() - cpuStart) / CLOCKS_PER_SEC << ' '
              << static_cast<double>(platform::getMonotonicTime() - wallStart) / 1e9 << '\n';
    return succeeded ? 0 : 1;
}
