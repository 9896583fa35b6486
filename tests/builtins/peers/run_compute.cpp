// run_compute MODULE INPUT OUTPUT: dispatches one workgroup on lavapipe. All three files hold 32-bit words.
#include <cstdint>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <fstream>
#include <vector>

#include "common/compute_device.h"

namespace {

std::vector<uint32_t> readWords(const char* path) {
    std::vector<uint32_t> words(std::filesystem::file_size(path) / sizeof(uint32_t));
    std::ifstream(path, std::ios::binary)
        .read(reinterpret_cast<char*>(words.data()), static_cast<std::streamsize>(words.size() * sizeof(uint32_t)));
    return words;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 4) {
        std::fputs("usage: run_compute MODULE INPUT OUTPUT\n", stderr);
        return 2;
    }
    const std::vector<uint32_t> output =
        shadercook::test::ComputeDevice::getInstance().run(readWords(argv[1]), readWords(argv[2]));
    std::ofstream file(argv[3], std::ios::binary);
    file.write(reinterpret_cast<const char*>(output.data()),
               static_cast<std::streamsize>(output.size() * sizeof(uint32_t)));
    return file.flush() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
