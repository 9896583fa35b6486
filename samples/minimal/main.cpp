// Loads one variant of a shader, and fills its uniform block. A renderer would pass both to Vulkan.
#include <cstdio>
#include <filesystem>
#include <game.hpp>

int main(int, char** argv) {
    const std::filesystem::path path = std::filesystem::path(argv[0]).replace_filename("game.spvpack");
    const shadercook::Archive archive = game::open(path.string());
    if (!archive) {
        std::fprintf(stderr, "%s\n", archive.error());
        return 1;
    }

    game::lit::Key key;
    key.FOG = true;
    key.LIGHTS = game::lit::LIGHTS::_4;
    const shadercook::Module code = archive.load(key);
    if (!code) {
        std::fprintf(stderr, "%s\n", code.error());
        return 1;
    }

    game::lit::Camera camera{};
    camera.position = {0.0F, 1.5F, -4.0F};
    camera.fogDensity = 0.02F;

    std::printf("lit: %zu bytes of SPIR-V; Camera: %zu bytes at binding %u\n", code.size_bytes(), sizeof camera,
                game::lit::bindings::camera.binding);
}
