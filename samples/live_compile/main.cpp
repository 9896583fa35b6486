// Compiles a shader that is generated at run time, as a material editor would.
//
//     live_compile 'tint * texture(albedo, uv)'
#include <shadercook/compiler.h>

#include <cstdio>
#include <map>

namespace {

constexpr const char* kMaterial = R"(#version 450
uniform Material { vec4 tint; };
uniform sampler2D albedo;
in vec2 uv;
out vec4 color;
void main() {
    color =
#include "expression"
    ;
}
)";

// The compiler reads every source through a FileReader, so sources need not be on disk.
class MemoryFiles : public shadercook::FileReader {
public:
    std::error_code read(const std::string& path, std::string& bytes) override {
        const auto file = files.find(path);
        if (file == files.end()) return std::make_error_code(std::errc::no_such_file_or_directory);
        bytes = file->second;
        return {};
    }

    std::map<std::string, std::string> files;
};

}  // namespace

int main(int argc, char** argv) {
    MemoryFiles reader;
    reader.files = {{"material.frag", kMaterial}, {"expression", argc > 1 ? argv[1] : "tint"}};
    shadercook::SourceCache sources(reader);
    shadercook::Compiler compiler(sources);

    shadercook::Options options;
    options.stage = shadercook::Stage::Fragment;
    options.optimize = true;
    options.wantReflection = true;
    const std::string units[] = {"material.frag"};
    const shadercook::Result& result = compiler.compile({&options, units, {}});
    std::fputs(shadercook::renderDiagnostics(result.diagnostics, false).c_str(), stderr);
    if (!result.succeeded) return 1;

    namespace reflection = shadercook::reflection;
    std::printf("%zu words of SPIR-V\n", result.words.size());
    const reflection::Interface declared = result.reflection.declarations();
    for (size_t i = 0; i < declared.variables.size(); ++i) {
        const reflection::Variable& variable = declared.variables[i];
        if (variable.kind != reflection::VariableKind::Descriptor) continue;
        const bool isUsed = (result.reflection.notes().variables[i].flags & reflection::VariableNote::Used) != 0;
        std::printf("binding %u: %s%s\n", variable.slot, declared.text(variable.name), isUsed ? "" : " (not used)");
    }
}
