"""Tests the merge, list, extract, ship and header commands, and reading archives of earlier format versions."""

import json
import shutil
import unittest
from pathlib import Path

from project import ProjectTest, make_flat_shader, make_grid_manifest

SAMPLE = Path(__file__).resolve().parents[2] / "samples/renderer/shaders/scene.toml"
VERSION_1 = Path(__file__).parent / "version1"


class ArchiveCommandsTest(ProjectTest):
    def extract_modules(self, archive: str | Path) -> dict[str, bytes]:
        directory = self.root / "deep/modules"
        shutil.rmtree(directory.parent, ignore_errors=True)
        self.tool("extract", archive, "-o", directory)
        return {str(path.relative_to(directory)): path.read_bytes() for path in directory.parent.rglob("*.spv")}

    def cook_shards(self, count: int, *args: str) -> list[str]:
        for shard in range(1, count + 1):
            self.tool("cook", SAMPLE, "-o", f"s{shard}", "--shard", f"{shard}/{count}", *args)
        return [f"s{shard}/scene.spvpack" for shard in range(1, count + 1)]

    def test_merging_shards_in_any_order_equals_an_unsharded_cook(self) -> None:
        self.tool("cook", SAMPLE, "-o", "whole")
        self.tool("merge", *self.cook_shards(3)[::-1], "-o", "merged")
        for name in ("scene.spvpack", "scene.hpp"):
            self.assertEqual(self.read(f"merged/{name}"), self.read(f"whole/{name}"))

    def test_inconsistent_shards_are_rejected(self) -> None:
        first, second = self.cook_shards(2)
        self.cook()
        self.tool("cook", SAMPLE, "-o", "debug", "--shard", "2/2", "--config", "debug")
        for shards, message in (([first], "a shard is missing"), ([first, second, first], "already has"),
                                ([first, "debug/scene.spvpack"], "different manifests or settings"),
                                ([first, "out/game.spvpack"], "a complete archive")):
            self.assertIn(message, self.tool("merge", *shards, "-o", "merged", status=1))
        self.assertIn("merge the shards first", self.tool("ship", first, "-o", "small", status=1))

    def test_ship_with_debug_info_is_lossless_and_idempotent(self) -> None:
        for config in (["--config", "debug", "-g"], ["--config", "release"]):
            self.tool("cook", SAMPLE, "-o", "out", *config)
            self.tool("ship", "out/scene.spvpack", "-o", "small", "--debug-info")
            self.assertEqual(self.extract_modules("small"), self.extract_modules("out/scene.spvpack"))
            self.assertEqual(self.tool("list", "small", "--json", "--reflection"),
                             self.tool("list", "out/scene.spvpack", "--json", "--reflection"))
            self.tool("ship", "small", "-o", "again", "--debug-info")
            self.assertEqual(self.read("again"), self.read("small"))

    def test_a_shipped_permutation_costs_little_more_than_its_differences(self) -> None:
        self.write("shaders/game.toml", make_grid_manifest(64))
        terms = [f"sin(gl_FragCoord.x * {i})" for i in range(40)]
        self.write("shaders/grid.frag", make_flat_shader(" + ".join(terms) + " * N"))
        self.cook()
        self.tool("ship", "out/game.spvpack", "-o", "small")
        self.assertLess(len(self.read("small")), 64 * 64)

    def test_options_keep_their_types_in_json(self) -> None:
        self.write("shaders/game.toml", "[shader.a]\nsources = 'lit.frag'\ninclude_dirs = ['far']\n"
                   "options = { B = [true], I = [-3], S = ['4'], Q = ['say \"x\"'] }")
        self.cook()
        listed = json.loads(self.tool("list", "out/game.spvpack", "--json"))
        self.assertEqual(listed[0]["options"], {"B": True, "I": -3, "S": "4", "Q": 'say "x"'})
        self.assertEqual((listed[0]["stage"], listed[0]["entry"]), ("fragment", "main"))

    def test_extracted_paths_are_unique_and_inside_the_output_directory(self) -> None:
        names = ["../up", "/root", "a/../../b", "c\\\\..\\\\d", "x:y", "x_y"]
        manifest = "".join(f'[shader."{name}"]\nsources = "post/blur.frag"\n' for name in names)
        manifest += f"[shader.v]\nsources = 'post/blur.frag'\noptions.P = ['../../e', '{'long' * 60}']\n"
        self.write("shaders/game.toml", manifest)
        self.cook()
        self.assertEqual(sorted(self.extract_modules("out/game.spvpack")),
                         ["_/root.spv", "__/up.spv", "a/__/__/b.spv", "c_.._d.spv", "v.1.spv", "v.P=.._.._e.spv",
                          "x_y.0.spv", "x_y.spv"])

    def test_verify_names_the_corrupt_variant(self) -> None:
        self.cook()
        corrupt = bytearray(self.read("out/game.spvpack"))
        corrupt[40] ^= 1
        (self.root / "corrupt").write_bytes(corrupt)
        self.assertIn("post/blur.frag: the module is corrupt", self.tool("verify", "corrupt", status=1))

    def test_a_header_part_changes_only_with_its_own_shader(self) -> None:
        def generate_part() -> bytes:
            self.cook()
            self.tool("header", "out/game.spvpack", "lit", "-o", "lit.hpp")
            return self.read("lit.hpp")

        before = generate_part()
        self.write("shaders/post/added.frag", make_flat_shader(2).replace("out vec4", "out vec4 other; out vec4"))
        self.assertEqual(generate_part(), before)
        self.assertNotIn(b"blur", before)
        self.assertIn("did you mean 'lit'", self.tool("header", "out/game.spvpack", "lot", "-o", "x.hpp", status=1))

    def test_archives_of_version_1_are_still_read(self) -> None:
        expected = json.loads((VERSION_1 / "listing.json").read_text())
        for name in ("cooked.spvpack", "shipped.spvpack"):
            self.tool("verify", VERSION_1 / name)
            self.assertEqual(json.loads(self.tool("list", VERSION_1 / name, "--json", "--reflection")), expected)


if __name__ == "__main__":
    unittest.main()
