"""`ship`, `embed` and add_shaders(EMBED) publish source text only on request."""

import os
import re
import unittest
from pathlib import Path

from project import ProjectTest

GLSL = """#version 450
#extension GL_EXT_debug_printf : enable
#include "secret_path.glsl"
layout(location = 0) out vec4 color;  // secret comment
void main() {
    float secretLocal = secretFunction(gl_FragCoord.x);
    color = vec4(secretLocal);
#ifdef PRINTS
    debugPrintfEXT("public format %f", secretLocal);
#endif
}
"""

INCLUDE = "float secretFunction(float x) { return x * 2; }\n" + "// secret text, longer than one instruction\n" * 7000

PROJECT = """cmake_minimum_required(VERSION 4.4)
project(game CXX)
find_package(ShaderCook REQUIRED)
add_shaders(implicit MANIFEST shaders/game.toml NAME implicit EMBED)
add_shaders(explicit MANIFEST shaders/game.toml NAME explicit EMBED DEBUG_INFO ON)
"""


def decode_embedded_archive(source_path: Path) -> bytes:
    return b"".join(int(word, 16).to_bytes(8, "little") for word in re.findall(r"0x(\w+),", source_path.read_text()))


class StripDebugInfo(ProjectTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("shaders/game.toml", "files = 'b.frag.hlsl'\n[shader.a]\nsources = 'a.frag'\n"
                                        "options.PRINTS = [false, true]\n")
        self.write("shaders/a.frag", GLSL)
        self.write("shaders/secret_path.glsl", INCLUDE)
        self.write("shaders/b.frag.hlsl",
                   "float main(float x : X) : SV_Target { float secret = x * x; return secret; }")

    def extract_modules(self, archive: str) -> dict[str, bytes]:
        self.tool("extract", archive, "-o", "modules")
        return {path.name: path.read_bytes() for path in (self.root / "modules").iterdir()}

    def test_ship_leaves_valid_modules_without_debug_information(self) -> None:
        for config in ("release", "debug"):
            self.cook("-g", "--config", config)
            self.tool("ship", "out/game.spvpack", "-o", "shipped")
            modules = self.extract_modules("shipped")
            self.assertEqual(len(modules), 3)
            for name, module in modules.items():
                self.run_command("spirv-val", "--target-env", "vulkan1.2", f"modules/{name}")
                self.assertNotRegex(module, b"secret|DebugInfo|[.]frag")
                for text in (b"public format", b"SPV_KHR_non_semantic_info"):
                    self.assertEqual(text in module, "PRINTS=true" in name)

    def test_ship_keeps_the_interface(self) -> None:
        self.cook("-g")
        self.tool("ship", "out/game.spvpack", "-o", "shipped")
        for archive in ("out/game.spvpack", "shipped"):
            self.tool("header", archive, "a", "-o", f"{archive}.hpp")
        self.assertEqual(self.read("shipped.hpp"), self.read("out/game.spvpack.hpp"))

    def test_modules_are_unchanged_on_request_or_without_source_text(self) -> None:
        for cook_flags, ship_flags in [(["-g"], ["--debug-info"]), (["--config", "debug"], list[str]())]:
            self.cook(*cook_flags)
            self.tool("ship", "out/game.spvpack", "-o", "shipped", *ship_flags)
            self.assertEqual(self.extract_modules("shipped"), self.extract_modules("out/game.spvpack"))

    def test_embed_strips_cooked_and_shipped_archives(self) -> None:
        self.cook("-g")
        self.tool("ship", "out/game.spvpack", "-o", "with_source", "--debug-info")
        self.tool("ship", "out/game.spvpack", "-o", "shipped")
        for archive in ("out/game.spvpack", "with_source"):
            self.tool("embed", archive, "-o", "embedded.cpp")
            embedded = decode_embedded_archive(self.root / "embedded.cpp")
            (self.root / "embedded").write_bytes(embedded[:embedded.rindex(b"SPVEND") + len(b"SPVEND\0")])
            self.assertEqual(self.extract_modules("embedded"), self.extract_modules("shipped"))

    def test_relwithdebinfo_embeds_source_text_only_with_explicit_debug_info(self) -> None:
        self.write("CMakeLists.txt", PROJECT)
        self.run_command("cmake", "--install", os.environ["SHADERCOOK_BINARY_DIR"], "--prefix", "prefix")
        self.run_command("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=RelWithDebInfo",
                         f"-DCMAKE_PREFIX_PATH={self.root}/prefix")
        targets = self.run_command("ninja", "-C", "build", "-t", "targets", "all")
        for name in ("implicit", "explicit"):
            source = re.findall(rf"^([^/]\S*{name}_embedded.cpp):", targets, re.MULTILINE)[0]
            self.run_command("ninja", "-C", "build", source)
            self.assertEqual(b"secret comment" in decode_embedded_archive(self.root / "build" / source),
                             name == "explicit")


if __name__ == "__main__":
    unittest.main()
