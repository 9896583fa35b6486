// fuzz --target=NAME [LIBFUZZER-FLAG...] CORPUS...: libFuzzer's entry points.
#include <cstdio>
#include <cstdlib>

#include "fuzz/mutator.h"
#include "fuzz/targets.h"

using namespace shadercook::fuzz;

namespace {

const Target* target = nullptr;

std::string_view asText(const uint8_t* bytes, size_t size) { return {reinterpret_cast<const char*>(bytes), size}; }

size_t copyToBuffer(std::string_view text, uint8_t* bytes, size_t capacity) {
    return text.copy(reinterpret_cast<char*>(bytes), capacity);
}

}  // namespace

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t capacity);

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    constexpr std::string_view kFlag = "--target=";
    for (int i = 1; i < *argc; ++i) {
        const std::string_view argument = (*argv)[i];
        if (argument.starts_with(kFlag)) target = findTarget(argument.substr(kFlag.size()));
    }
    if (target != nullptr) return 0;
    std::fputs("--target=NAME must name a row of tests/fuzz/targets.cpp\n", stderr);
    std::exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    const std::string error = target->check(asText(bytes, size));
    if (error.empty()) return 0;
    std::fprintf(stderr, "%s\n", error.c_str());
    std::abort();
}

size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t capacity, unsigned seed) {
    if (!target->isText || seed % 4 == 0) return LLVMFuzzerMutate(bytes, size, capacity);
    const std::string_view text = asText(bytes, size);
    return copyToBuffer(mutateText(std::string(text), text, seed), bytes, capacity);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t firstSize, const uint8_t* second, size_t secondSize,
                                 uint8_t* out, size_t capacity, unsigned seed) {
    return copyToBuffer(mutateText(std::string(asText(first, firstSize)), asText(second, secondSize), seed), out,
                        capacity);
}
}
