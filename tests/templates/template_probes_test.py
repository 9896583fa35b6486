"""Checks generated template, overload and lookup probes against the C++ compiler, and against DXC if $DXC names it.

The C++ compiler decides which probes are well-formed and what their values are. An HLSL compiler must agree on both.
SHADERCOOK_PROBE_SEED and SHADERCOOK_PROBE_COUNT select another or a longer run.
"""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from probe_generator import CPP_PRELUDE, PRELUDE, ProbeGenerator

SEED = int(os.environ.get("SHADERCOOK_PROBE_SEED", "1"))
PROBE_COUNT = int(os.environ.get("SHADERCOOK_PROBE_COUNT", "900"))
ERRORS_PER_FILE = 16  # Well below each compiler's error limit
FIRST_LINE = 1000  # Of probe 0, past the prelude


class TemplateProbesTest(unittest.TestCase):
    directory: Path
    lines: list[str]
    kinds: list[str]
    expected: dict[int, int]  # The value of each well-formed probe, by index

    @classmethod
    def setUpClass(cls) -> None:
        cls.directory = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        generator = ProbeGenerator(SEED)
        probes = [generator.make_probe() for _ in range(PROBE_COUNT)]
        cls.lines = [probe.format_line(index) for index, probe in enumerate(probes)]
        cls.kinds = [probe.kind for probe in probes]

        compiler = [os.environ.get("CXX", "c++"), "-std=c++17", "-w"]
        version = subprocess.run(compiler + ["--version"], capture_output=True, text=True, check=True).stdout
        no_limit = "-ferror-limit=0" if "clang" in version else "-fmax-errors=0"
        errors = cls.compile_lines(compiler + [no_limit, "-fsyntax-only"], "probes.cpp", dict(enumerate(cls.lines)))
        valid = {index: line for index, line in enumerate(cls.lines) if index not in errors}
        prints = "".join(f'printf("%d\\n", p{index}::result);\n' for index in valid)
        main = f'extern "C" int printf(const char*, ...);\nint main() {{\n{prints}}}\n'
        errors = cls.compile_lines(compiler + ["-o", "probes"], "probes.cpp", valid, main)
        assert not errors, errors
        output = subprocess.run([cls.directory / "probes"], capture_output=True, text=True, check=True).stdout
        cls.expected = dict(zip(valid, map(int, output.split()), strict=True))

    @classmethod
    def compile_lines(cls, command: list[str], file_name: str, lines: dict[int, str], main: str = "") -> dict[int, str]:
        """Compiles the probes `lines`, and returns the first error of each that has one, by index."""
        source = (CPP_PRELUDE if file_name.endswith(".cpp") else "") + PRELUDE + main * file_name.endswith(".hlsl")
        source += "".join(f"#line {FIRST_LINE + index}\n{line}\n" for index, line in lines.items())
        (cls.directory / file_name).write_text(source + main * file_name.endswith(".cpp"))
        result = subprocess.run(command + [file_name], cwd=cls.directory, capture_output=True, text=True, timeout=600)
        errors: dict[int, str] = {}
        for line, message in re.findall(r"^probes\.\w+:(\d+):\d+: error: (.*)", result.stderr, re.MULTILINE):
            errors.setdefault(int(line) - FIRST_LINE, message)
        assert result.returncode == 0 or errors, result.stderr
        return errors

    def find_disagreements(self, compiler: list[str]) -> dict[int, str]:
        command = compiler + ["-spirv", "-T", "cs_6_0", "-Fo", "probes.spv"]
        main = "[numthreads(1, 1, 1)] void main() {}\n"
        disagreements = {}
        unchecked = {index: f'{self.lines[index]} _Static_assert(p{index}::result == {value}, "expected {value}");'
                     for index, value in self.expected.items()}
        # A compiler may stop at its error limit, so the probes without an error are compiled again.
        while errors := self.compile_lines(command, "probes.hlsl", unchecked, main):
            self.assertLessEqual(errors.keys(), unchecked.keys(), errors)
            disagreements.update(errors)
            unchecked = {index: line for index, line in unchecked.items() if index not in errors}
        invalid = [index for index in range(PROBE_COUNT) if index not in self.expected]
        for start in range(0, len(invalid), ERRORS_PER_FILE):
            lines = {index: self.lines[index] for index in invalid[start:start + ERRORS_PER_FILE]}
            errors = self.compile_lines(command, "probes.hlsl", lines, main)
            disagreements.update({index: "expected an error" for index in lines if index not in errors})
        return disagreements

    def assert_no_disagreements(self, disagreements: dict[int, str]) -> None:
        report = [f"{message}\n    {self.lines[index]}" for index, message in sorted(disagreements.items())]
        self.assertFalse(bool(report), f"{len(report)} probes disagree with C++:\n" + "\n".join(report[:8]))

    def test_each_kind_has_valid_and_invalid_probes(self) -> None:
        outcomes = {(kind, index in self.expected) for index, kind in enumerate(self.kinds)}
        self.assertEqual(len(outcomes), 6, outcomes)

    def test_shadercook_agrees_with_cpp(self) -> None:
        self.assert_no_disagreements(self.find_disagreements([os.environ["SHADERCOOK"], "dxc"]))

    @unittest.skipUnless(os.environ.get("DXC"), "$DXC is not set")
    def test_dxc_agrees_with_cpp(self) -> None:
        """DXC has no tie-breakers in overload resolution, so it rejects some calls that C++ resolves."""
        disagreements = self.find_disagreements([os.environ["DXC"]])
        self.assert_no_disagreements({index: message for index, message in disagreements.items()
                                      if not (self.kinds[index] == "overload" and message.endswith("is ambiguous"))})


if __name__ == "__main__":
    unittest.main()
