"""The generated header: its stability, its identifiers, strict C++17 compilation, and agreement with spirv-cross."""

import json
import re
import shutil
import unittest
from pathlib import Path

import spirv_cross_check
from project import LIT, TOOL, ProjectTest

ROOT = Path(__file__).resolve().parents[2]
KIT = Path(__file__).parent / "shaders/kit.toml"

STRICT_PROGRAM = """
#include <array>
#include <limits>
#include <memory>
#include <string>
#include <vector>
#define min(a, b) a
#define near
#define interface struct
#define Bool int
#define None 0L
#define DEBUG 1
#include <kit.hpp>
#undef min
static_assert(kit::forward::Key{} == kit::forward::Key{} && !(kit::std140::Key{} < kit::std140::Key{}));
static_assert(std::hash<kit::forward::Key>()({}) != std::hash<kit::without_options::Key>()({}));
int main() { return kit::open("kit.spvpack").load(kit::varied::Key{}) ? 0 : 1; }
"""


class GeneratedHeader(ProjectTest):
    def cook_header(self, *args: str) -> bytes:
        self.cook(*args)
        return self.read("out/game.hpp")

    def check_syntax(self, source: str) -> None:
        compilers = [name for name in ("g++", "clang++-22") if shutil.which(name)]
        self.assertTrue(compilers)
        for compiler in compilers:
            self.run_command(compiler, "-std=c++17", "-fno-exceptions", "-fno-rtti", "-fsyntax-only", "-Werror",
                             "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wsign-conversion", "-Wshadow", "-Iout",
                             f"-I{ROOT}/cook/runtime/include", f"-I{ROOT}/compiler/include", source)

    def test_changes_only_with_an_interface(self) -> None:
        before = self.cook_header()
        self.assertEqual(self.cook_header("--config", "debug", "-g"), before)
        self.write("shaders/lit.frag", LIT.replace("tint * GAIN", "vec4(1)").replace("layout(binding = 0)", "\n"))
        self.assertEqual(self.cook_header(), before)
        self.write("shaders/lit.frag", LIT.replace("vec4 tint;", "float gain; vec4 tint;"))
        self.assertNotEqual(self.cook_header(), before)

    def test_compiles_as_strict_cpp17_beside_common_macros(self) -> None:
        self.tool("cook", KIT, "-o", "out")
        self.write("main.cpp", STRICT_PROGRAM)
        self.check_syntax("main.cpp")

    def test_an_array_of_empty_structs_is_padding(self) -> None:
        self.write("shaders/game.toml", "files = 'a.comp.hlsl'")
        self.write("shaders/a.comp.hlsl", "struct Tag {}; cbuffer Scene { Tag tags[2]; float gain; };"
                   "RWBuffer<float> gains; [numthreads(1, 1, 1)] void main() { gains[0] = gain; }")
        self.assertIn(b", gain) == 32", self.cook_header())
        self.write("main.cpp", '#include "game.hpp"\n')
        self.check_syntax("main.cpp")

    def test_names_cannot_inject_code(self) -> None:
        names = ['a"; #error', "b*/\n#error\n", "c\\", "}"]
        self.write("shaders/game.toml", "".join(
            f"[shader.{json.dumps(name)}]\nsources = 'post/blur.frag'\nrename_entry = {json.dumps(name)}\n"
            f"options.V = [{json.dumps(name.replace(chr(10), ' '))}, 1]\n"
            f"[pipeline.{json.dumps(name)}]\nstages = {json.dumps(name)}\n" for name in names))
        self.cook("--name", "x\n#error")
        (self.root / "out/x\n#error.hpp").rename(self.root / "main.hpp")
        self.write("main.cpp", '#include "main.hpp"\n')
        self.check_syntax("main.cpp")

    def get_shader_ids(self, names: list[str]) -> dict[str, str]:
        """Cooks a shader for each name, and maps each generated namespace to the id of its shader."""
        self.write("shaders/game.toml", "".join(f"[shader.'{name}']\nsources = 'post/blur.frag'\n" for name in names))
        header = self.cook_header().decode()
        ids = dict(re.findall(r"namespace game::(\w+) {\nusing Key = host::PlainKey<(\w+)>", header))
        self.assertEqual(len(ids), len(names))
        return ids

    def test_adding_a_shader_renames_no_namespace(self) -> None:
        before = self.get_shader_ids(["\u6c34.frag", "caf\u00e9", "a_b"])
        self.assertEqual(set(before), {"_u6C34_frag", "caf_u00E9", "a_b"})
        after = self.get_shader_ids(["\u5149.frag", "caf\u00e8", "a-b", "\u6c34.frag", "caf\u00e9", "a_b"])
        self.assertLessEqual(before.items(), after.items())

    def test_an_ambiguous_namespace_refers_to_no_shader(self) -> None:
        self.assertIn("a_b", self.get_shader_ids(["a/b"]))
        names = [f"{first}{second}frag" for first in "+-./" for second in "+-./"] + ["a-b", "a/b"]
        before = self.get_shader_ids(names)
        self.assertNotIn("a_b", before)
        self.assertLessEqual(before.items(), self.get_shader_ids(["a+b", "!!frag"] + names).items())
        self.write("main.cpp", '#include "game.hpp"\n')
        self.check_syntax("main.cpp")

    def test_json_reflection_lists_bit_fields(self) -> None:
        self.write("shaders/game.toml", "files = 'a.frag.hlsl'")
        self.write("shaders/a.frag.hlsl", "struct S { uint a : 4; uint : 2; uint b : 9; }; ConstantBuffer<S> s;"
                   "float main() : SV_Target { return s.b; }")
        self.cook()
        variant, = json.loads(self.tool("list", "out/game.spvpack", "--reflection"))
        member, = variant["reflection"]["structs"][0]["members"]
        self.assertEqual(member["bit_fields"],
                         [{"name": "a", "offset": 0, "width": 4}, {"name": "b", "offset": 6, "width": 9}])

    def test_shared_declarations_are_written_once_and_visible_in_each_shader(self) -> None:
        common = "".join(f"layout(binding = {i}) uniform Block{i} {{ vec4 tint{i}; }};\n" for i in range(20))
        self.write("shaders/game.toml", "files = '*.comp'")
        for i in range(20):
            self.write(f"shaders/s{i}.comp", f"#version 450\n{common}layout(binding = {20 + i}) uniform sampler2D own;"
                                             "void main() {}")
        self.assertEqual(self.cook_header().count(b"host::Binding Block7{"), 1)
        self.tool("header", "out/game.spvpack", "s0.comp", "-o", "out/part.hpp")
        self.write("main.cpp", """
            #include <part.hpp>
            #include <game.hpp>
            static_assert(game::s0_comp::bindings::Block7.binding == 7 && game::s9_comp::bindings::Block7.binding == 7);
            static_assert(game::s9_comp::bindings::own.binding == 29);
            static_assert(std::is_same_v<game::s0_comp::Block3, game::s19_comp::Block3>);
            """)
        self.check_syntax("main.cpp")

    def test_reflection_matches_spirv_cross(self) -> None:
        for manifest in (KIT, ROOT / "samples/renderer/shaders/scene.toml"):
            self.tool("cook", manifest, "-o", "out", "--name", "game", "--config", "debug")
            module_count, mismatches = spirv_cross_check.check_archive(TOOL, self.root / "out/game.spvpack")
            self.assertGreaterEqual(module_count, 8)
            self.assertEqual(mismatches, [])


if __name__ == "__main__":
    unittest.main()
