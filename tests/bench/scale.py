"""Cooks grids of 131,072 distinct variants from cold, and prints their times, serial shares and peak memory."""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from bench import print_columns

OPTION_COUNT = 17
# The declaration and the statement that each option adds.
GRIDS = {
    "code": ("", "x = x * tint + {0}.5;"),
    "resources": ("uniform sampler2D image{0};", "x = texture(image{0}, x.xy) * tint;"),
}


class CookResult(NamedTuple):
    wall: float
    cpu: float
    serial_time: float
    peak_kilobytes: int


def write_grid(directory: Path, declaration: str, statement: str) -> Path:
    def repeat_for_options(line: str) -> str:
        return "".join(f"#ifdef O{i}\n{line.format(i)}\n#endif\n" for i in range(OPTION_COUNT) if line)

    (directory / "grid.frag").write_text(
        "#version 450\nlayout(location = 0) out vec4 colour;\nlayout(binding = 0) uniform Block { vec4 tint; };\n"
        f"{repeat_for_options(declaration)}void main() {{\nvec4 x = gl_FragCoord;\n{repeat_for_options(statement)}"
        "colour = x;\n}\n")
    manifest = directory / "grid.toml"
    manifest.write_text("[shader.grid]\nsources = 'grid.frag'\n"
                        + "".join(f"options.O{i} = [false, true]\n" for i in range(OPTION_COUNT)))
    return manifest


def measure_cook(tool: Path, manifest: Path, config: str, jobs: int) -> CookResult:
    with tempfile.TemporaryDirectory() as directory:
        stats = Path(directory, "stats.json")
        command = [str(argument) for argument in (tool, "cook", manifest, "-o", directory, "-q", "--config", config,
                                                  "-j", jobs, "--stats", stats)]
        _, status, usage = os.wait4(os.posix_spawn(tool, command, os.environ), 0)
        if status != 0:
            sys.exit(" ".join(command))
        report = json.loads(stats.read_text())
        return CookResult(report["seconds"], usage.ru_utime + usage.ru_stime, report["serial_seconds"],
                          usage.ru_maxrss)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--tool", type=Path, default=Path("build/bin/shadercook"), help="a Release build")
    parser.add_argument("--jobs", type=int, default=2, help="the thread count to compare with -j1")
    parser.add_argument("--repeats", type=int, default=3, help="cooks of each kind; the fastest is reported")
    options = parser.parse_args()
    table = [["options change", "config", "-j1 s", "CPU s", f"-j{options.jobs} s", "CPU s", "speed-up", "serial at -j1",
              "peak MB"]]
    for name, lines in GRIDS.items():
        with tempfile.TemporaryDirectory() as directory:
            manifest = write_grid(Path(directory), *lines)
            for config in ("release", "debug"):
                serial, parallel = (min(measure_cook(options.tool, manifest, config, jobs)
                                        for _ in range(options.repeats)) for jobs in (1, options.jobs))
                times = (serial.wall, serial.cpu, parallel.wall, parallel.cpu)
                table.append([name, config, *(f"{time:.2f}" for time in times),
                              f"{serial.wall / parallel.wall:.2f}x", f"{serial.serial_time / serial.wall:.1%}",
                              f"{parallel.peak_kilobytes / 1024:.0f}"])
    print_columns(table)


if __name__ == "__main__":
    main()
