// write_shapes DIRECTORY SIZE: writes each linear shape in each language.
#include "cook/platform/atomic_write.h"
#include "limits/shapes.h"
#include "support/paths.h"

int main(int argc, char** argv) {
    using namespace shadercook;
    if (argc != 3 || platform::createDirectories(argv[1])) return 2;
    const auto size = static_cast<uint32_t>(std::stoul(argv[2]));
    for (const test::Shape& shape : test::getShapes()) {
        for (const Language language : {Language::Glsl, Language::Hlsl}) {
            if (shape.growth != test::Growth::Linear || !shape.supportsLanguage(language)) continue;
            if (platform::writeFile(joinPath(argv[1], shape.getFileName(language)), shape.buildSource(language, size)))
                return 1;
        }
    }
}
