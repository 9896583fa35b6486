"""Runs the examples of README.md and docs/ against an installed copy of this build. docs/testing.md has the rules."""

import os
import re
import shutil
import subprocess
import tempfile
import textwrap
import unittest
from dataclasses import dataclass
from pathlib import Path

from project import ProjectTest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
GAME = Path(__file__).with_name("game")

BLOCK = re.compile(r"(?P<skipped><!-- not run.*-->\n+)?"
                   r"(?:^```(?P<language>\w*)\n(?P<fenced>(?:.*\n)*?)```$|(?<=\n\n)(?P<indented>(?: {4}.*\n)+))", re.M)
FILE_NAME = re.compile(r"(?:#|//) ([\w/.]+\.\w+)\n")


@dataclass
class Example:
    line: int
    language: str
    text: str
    file: str | None


def parse_examples(page: str) -> list[Example]:
    examples = []
    for block in BLOCK.finditer(page):
        language, text = block["language"], block["fenced"]
        if block["indented"]:
            commands = re.findall(r"^(?:\$ )?(shadercook .*)", textwrap.dedent(block["indented"]), re.M)
            language, text = "sh", "\n".join(commands)
        if language and text and not block["skipped"]:
            named = FILE_NAME.match(text)
            line = page.count("\n", 0, block.start()) + 1
            examples.append(Example(line, language, text, named[1] if named else None))
    return examples


def list_anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


class Manual(ProjectTest):
    def test_examples(self) -> None:
        self.prefix = self.root / "prefix"
        subprocess.run(["cmake", "--install", os.environ["SHADERCOOK_BINARY_DIR"], "--prefix", self.prefix], check=True,
                       capture_output=True)
        self.environment = os.environ | {"PATH": f"{self.prefix}/bin{os.pathsep}{os.environ['PATH']}"}
        for page in PAGES:
            self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
            self.statements: list[str] = []
            if page.name != "README.md":
                shutil.copytree(GAME, self.root, dirs_exist_ok=True)
                self.run_shell("shadercook cook shaders/game.toml -o out")
            for example in parse_examples(page.read_text()):
                with self.subTest(f"{page.name}:{example.line}"):
                    if example.file:
                        self.write(example.file, example.text)
                    else:
                        getattr(self, f"run_{example.language}")(example.text)
            with self.subTest(f"the C++ of {page.name}"):
                self.compile_statements()

    def test_links(self) -> None:
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())):
                with self.subTest(f"{page.name}: {path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, list_anchors(target))

    def run_shell(self, script: str, status: int = 0) -> str:
        return self.run_command("bash", "-c", script, status=status, env=self.environment)

    def run_sh(self, text: str) -> None:
        for line in text.splitlines():
            self.run_shell(line)

    def run_toml(self, text: str) -> None:
        self.write("shaders/example.toml", text)
        self.run_shell("shadercook cook shaders/example.toml -o example")

    def run_shader(self, name: str, text: str) -> None:
        self.write(f"shaders/{name}", text)
        self.write("shaders/example.toml", f'files = "{name}"')
        errors = re.findall(r"// error: (.*)", text)
        log = self.run_shell("shadercook cook shaders/example.toml -o example", status=1 if errors else 0)
        for error in errors:
            self.assertRegex(log, rf"(?m)^\S+ error: .*{re.escape(error)}")

    def run_glsl(self, text: str) -> None:
        self.run_shader("example.frag", text)

    def run_hlsl(self, text: str) -> None:
        self.run_shader("example.frag.hlsl", text)

    def run_cmake(self, text: str) -> None:
        self.write("CMakeLists.txt", self.read("CMakeLists.txt").decode() + text)
        self.run_shell("cmake -B build -G Ninja && cmake --build build --target game_shaders_cook")

    def run_ninja(self, text: str) -> None:
        self.write("ninja/build.ninja", text)
        self.assertIn("no work to do", self.run_shell("ninja -C ninja && ninja -C ninja"))

    def run_cpp(self, text: str) -> None:
        self.statements.append(text)

    def compile_statements(self) -> None:
        """Each example is a scope inside the one before, so it may use that one's names or declare them again."""
        if not self.statements:
            return
        body = "".join(f"{{\n{text}" for text in self.statements) + "}" * len(self.statements)
        include = re.compile(r"^#include .*\n", re.M)
        includes = "".join(include.findall(body))
        self.write("example.cpp", f'{includes}#include "engine.h"\nint main() {include.sub("", body)}')
        self.run_shell(f"c++ -std=c++17 -fsyntax-only -Iout -I{self.prefix}/include example.cpp")


if __name__ == "__main__":
    unittest.main()
