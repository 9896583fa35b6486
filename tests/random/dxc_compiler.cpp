#include "random/dxc_compiler.h"

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "cook/platform/process.h"
#include "support/text.h"

namespace shadercook::programs {

namespace {

std::string readFileBytes(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    return {std::istreambuf_iterator(stream), {}};
}

}  // namespace

test::CompileOutput compileWithDxc(const std::string& dxcPath, std::string_view source, const Options& options) {
    const std::filesystem::path directory =
        std::filesystem::temp_directory_path() / formatText("shadercook-random-{}", platform::getProcessId());
    std::filesystem::create_directory(directory);
    std::ofstream(directory / "program.hlsl", std::ios::binary) << source;

    std::string command = formatText(
        R"("{0}" -spirv -fspv-target-env=vulkan1.2 -T cs_6_6 -O0 -Vd -no-warnings -DIS_DXC "{1}/program.hlsl" )"
        R"(-Fo "{1}/program.spv" 2>"{1}/errors.txt")",
        dxcPath, directory.string());
    if (options.hlsl.native16Bit) command += " -enable-16bit-types";
    if (options.hlsl.layout == BufferLayout::Scalar) command += " -fvk-use-scalar-layout";

    test::CompileOutput compiled;
    compiled.succeeded = std::system(command.c_str()) == 0;
    compiled.messages = readFileBytes(directory / "errors.txt");
    const std::string bytes = readFileBytes(directory / "program.spv");
    compiled.words.resize(bytes.size() / sizeof(uint32_t));
    if (!compiled.words.empty())
        std::memcpy(compiled.words.data(), bytes.data(), compiled.words.size() * sizeof(uint32_t));
    std::filesystem::remove_all(directory);
    return compiled;
}

}  // namespace shadercook::programs
