"""A small shader project in a temporary directory, for tests that run the tool as a user does."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

TOOL = os.environ["SHADERCOOK"]
TIMEOUT_SECONDS = 600  # For one command

MANIFEST = """
files = ["post/*.frag"]
include_dirs = ["near", "far"]

[shader.lit]
sources = "lit.frag"
options.FOG = [false, true]
options.IDLE = [1, 2]
"""

LIT = """#version 450
#include "gain.glsl"
layout(binding = 0) uniform Camera { vec4 tint; };
layout(location = 0) out vec4 colour;
void main() {
    colour = tint * GAIN;
#ifdef FOG
    colour.a = 0.5;
#endif
}
"""


def make_flat_shader(value: object) -> str:
    return f"#version 450\nlayout(location = 0) out vec4 colour;\nvoid main() {{ colour = vec4({value}); }}\n"


def make_grid_manifest(count: int) -> str:
    """Returns a manifest in which grid.frag has `count` variants with distinct modules."""
    return f"[shader.grid]\nsources = 'grid.frag'\noptions.N = {list(range(count))}\n"


class ProjectTest(unittest.TestCase):
    """Starts with shaders/game.toml, which has five variants and three modules."""

    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.write_shaders("shaders")

    def write_shaders(self, directory: str) -> None:
        self.write(f"{directory}/game.toml", MANIFEST)
        self.write(f"{directory}/lit.frag", LIT)
        self.write(f"{directory}/far/gain.glsl", "#define GAIN 2.0\n")
        self.write(f"{directory}/post/blur.frag", make_flat_shader(1))

    def write(self, name: str, text: str) -> None:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def read(self, name: str | Path) -> bytes:
        return (self.root / name).read_bytes()

    def read_json(self, name: str) -> Any:
        return json.loads(self.read(name))

    def run_command(self, *command: str | Path, status: int = 0, **options: Any) -> str:
        """Checks the exit status, and returns the combined standard output and standard error."""
        process = subprocess.run(command, cwd=self.root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                                 timeout=TIMEOUT_SECONDS, **options)
        self.assertEqual(process.returncode, status, process.stdout)
        return str(process.stdout)

    def tool(self, *args: str | Path, status: int = 0, **options: Any) -> str:
        return self.run_command(TOOL, *args, status=status, **options)

    def cook(self, *args: str, output: str = "out", status: int = 0, **options: Any) -> str:
        return self.tool("cook", "shaders/game.toml", "-o", output, *args, status=status, **options)

    def start_cook(self, *args: str, output: str = "out") -> "subprocess.Popen[str]":
        process = subprocess.Popen([TOOL, "cook", "shaders/game.toml", "-o", output, *args], cwd=self.root,
                                   stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def clean_archive(self, *args: str, manifest: str = "shaders/game.toml") -> bytes:
        """Returns the archive of a cook into an empty directory."""
        with tempfile.TemporaryDirectory() as directory:
            self.tool("cook", manifest, "-o", directory, *args)
            return self.read(Path(directory, "game.spvpack"))
