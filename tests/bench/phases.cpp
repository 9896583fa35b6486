// bench_phases MANIFEST debug|release: compiles every variant on one thread, and prints the nanoseconds of each phase.
// `floor` is the time only to read and lex each variant's files, without caching.
#include <chrono>
#include <cstdio>
#include <string_view>

#include "bench/workload.h"
#include "common/compilation.h"
#include "cook/platform/disk_reader.h"
#include "source/source_file.h"
#include "support/encoding.h"

using namespace shadercook;

namespace {

std::chrono::nanoseconds measureLexing(const Inputs& inputs, FileReader& files, NameTable& names, SourceFile& file) {
    const auto start = std::chrono::steady_clock::now();
    for (const std::string_view path : inputs.filesRead) {
        if (!files.read(std::string(path), file.text) && !decodeText(file.text)) lex(file, names);
    }
    return std::chrono::steady_clock::now() - start;
}

void printPhase(std::string_view name, uint64_t nanoseconds) {
    std::puts((std::string(name) + ' ' + std::to_string(nanoseconds)).c_str());
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const bench::Workload workload(argv[1]);
    const auto config = std::string_view(argv[2]) == "release" ? test::Config::Release : test::Config::Debug;

    platform::DiskReader files;
    SourceCache cache(files);
    Compiler compiler(cache);
    std::vector<Inputs> inputs;
    for (const bench::Variant& variant : workload.variants) {
        Options options = variant.shader->compileOptions;
        test::applyConfig(options, config);
        options.wantReflection = true;
        const Result& result = compiler.compile({&options, variant.shader->sources, variant.defines});
        if (!result.succeeded) return 1;
        inputs.push_back(result.inputs);
    }
    for (size_t i = 0; i < kPhaseCount; ++i) {
        const auto phase = static_cast<Phase>(i);
        printPhase(getPhaseName(phase), compiler.getPhaseNanoseconds(phase));
    }

    NameTable names;
    SourceFile file;
    std::chrono::nanoseconds lexingTime{};
    for (const Inputs& variantInputs : inputs) lexingTime += measureLexing(variantInputs, files, names, file);
    printPhase("floor", static_cast<uint64_t>(lexingTime.count()));
}
