"""A cook and a merge do not hold their modules in memory, so that 131,072 variants fit in 512 MB."""

import json
import os
import unittest

from project import TOOL, ProjectTest

OPTION_COUNT = 13
FULL_VARIANT_COUNT = 2 ** 17


class Scale(ProjectTest):
    def measure_peak_bytes(self, *args: str) -> int:
        _, status, usage = os.wait4(os.posix_spawn(TOOL, [TOOL, *args], os.environ), 0)
        self.assertEqual(status, 0)
        return int(usage.ru_maxrss) * 1024

    def cook_and_merge(self, options: int) -> list[int]:
        """Each variant declares its own resources, whose bindings are patched into a module of about 8 kB."""
        self.write("game.toml", "[shader.grid]\nsources = 'grid.frag'\n"
                   + "".join(f"options.O{i} = [false, true]\n" for i in range(options)))
        self.write("grid.frag", "#version 450\n"
                   + "".join(f"#ifdef O{i}\nuniform Block{i} {{ vec4 tint{i}; }};\n#endif\n" for i in range(options))
                   + f"void main() {{ float {'long' * 200}; }}\n" + f"// {'long' * 1500}\n")
        cook = ["cook", str(self.root / "game.toml"), "-q", "-j2", "--config", "debug", "-g", "-o"]
        directory = self.root / str(options)
        peaks = [self.measure_peak_bytes(*cook, str(directory), "--stats", str(directory / "stats.json")),
                 self.measure_peak_bytes(*cook, str(directory / "shard"), "--shard", "1/1"),
                 self.measure_peak_bytes("merge", str(directory / "shard/game.spvpack"), "-j2",
                                         "-o", str(directory / "merged"))]
        self.assertEqual(json.loads(self.read(directory / "stats.json"))["modules"], 2 ** options)
        self.assertGreater((directory / "game.spvpack").stat().st_size, 8000 * 2 ** options)
        return peaks

    def test_memory_grows_slowly_enough(self) -> None:
        for small, large in zip(self.cook_and_merge(1), self.cook_and_merge(OPTION_COUNT)):
            self.assertLess(small + (large - small) * FULL_VARIANT_COUNT / 2 ** OPTION_COUNT, 512 << 20)


if __name__ == "__main__":
    unittest.main()
