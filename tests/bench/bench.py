"""Times cold cooks of a manifest on one thread, and the same variants through the installed peers."""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

GLSLC = Path(os.environ.get("SHADER_PEERS", Path.home() / ".cache/shader-peers"), "bin/glslc")
PEER_PROGRAMS = {"glslc": str(GLSLC) if GLSLC.exists() else None, "dxc": os.environ.get("DXC")}
OUTPUT_FLAGS = {"glslc": "-o", "dxc": "-Fo"}
OPTIMIZATION_FLAGS = {"glslc": {"debug": "-O0", "release": "-O"}, "dxc": {"debug": "-O0", "release": "-O3"}}
COOK_FLAGS: dict[str, list[list[str]]] = {
    "debug": [["--no-dedupe"]],
    "release": [["--no-dedupe", "--no-validate"], []],
}


class Timing(NamedTuple):
    cpu: float  # Seconds per variant
    wall: float


@dataclass
class Row:
    label: str
    measure: Callable[[], Timing]
    is_peer: bool = False
    timings: list[Timing] = field(default_factory=list)


def measure_commands(commands: list[list[str]], variant_count: int) -> Timing:
    """Runs each command as a process. Exits if one fails, since its time would be meaningless."""
    cpu = wall = 0.0
    for command in commands:
        with tempfile.TemporaryFile() as log:
            redirections = [(os.POSIX_SPAWN_DUP2, log.fileno(), stream) for stream in (1, 2)]
            start_time = time.perf_counter()
            _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=redirections), 0)
            wall += time.perf_counter() - start_time
            cpu += usage.ru_utime + usage.ru_stime
            if status != 0:
                log.seek(0)
                sys.exit(f"{' '.join(command)}\n{log.read(4000).decode(errors='replace')}")
    return Timing(cpu / variant_count, wall / variant_count)


class Benchmark:
    def __init__(self, manifest: Path, options: argparse.Namespace) -> None:
        self.manifest = str(manifest.resolve())
        self.options = options
        self.tool = str(options.tool or options.build / "bin/shadercook")
        self.variants = [line.split("\t") for line in self.run_helper("bench_variants").splitlines()]

    def run_helper(self, program: str, *arguments: str, stdin: str = "") -> str:
        command = [self.options.build / "tests/bin" / program, self.manifest, *arguments]
        return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout

    def sample_variants(self, size: int) -> list[int]:
        indices = range(len(self.variants))
        return sorted(random.Random(0).sample(indices, size)) if 0 < size < len(indices) else list(indices)

    def measure_cook(self, config: str, flags: list[str]) -> Timing:
        with tempfile.TemporaryDirectory() as directory:
            command = [self.tool, "cook", self.manifest, "-o", directory, "-j", "1", "--config", config, *flags]
            return measure_commands([command], len(self.variants))

    def measure_shaderc(self, config: str) -> Timing:
        indices = self.sample_variants(self.options.library_sample)
        cpu, wall = self.run_helper("bench_shaderc", config, stdin=" ".join(map(str, indices))).split()
        return Timing(float(cpu) / len(indices), float(wall) / len(indices))

    def measure_processes(self, program: list[str], config: str) -> Timing:
        with tempfile.TemporaryDirectory() as directory:
            commands = []
            for index in self.sample_variants(self.options.process_sample):
                peer, *arguments = self.variants[index]
                commands.append([*program, *arguments, OPTIMIZATION_FLAGS[peer][config], OUTPUT_FLAGS[peer],
                                 f"{directory}/{index}"])
            return measure_commands(commands, len(commands))

    def make_rows(self, config: str) -> list[Row]:
        rows = [Row(" ".join(["cook", *flags]), partial(self.measure_cook, config, flags))
                for flags in COOK_FLAGS[config]]
        peers = {variant[0] for variant in self.variants}
        if len(peers) > 1:
            print("The manifest has both GLSL and HLSL shaders, so no peer is measured.")
            return rows
        peer = peers.pop()
        level = OPTIMIZATION_FLAGS[peer][config]
        measure = partial(self.measure_processes, [self.tool, peer], config)
        rows.append(Row(f"shadercook {peer}, a process each", measure))
        if self.options.no_peers:
            return rows
        if peer == "glslc" and (self.options.build / "tests/bin/bench_shaderc").exists():
            rows.append(Row(f"warm libshaderc {level}", partial(self.measure_shaderc, config), is_peer=True))
        if program := PEER_PROGRAMS[peer]:
            measure = partial(self.measure_processes, [program], config)
            rows.append(Row(f"{peer} {level}, a process each", measure, is_peer=True))
        return rows

    def print_report(self, config: str) -> None:
        print(f"\n{Path(self.manifest).name}, {config}: {len(self.variants)} variants")
        rows = self.make_rows(config)
        # Interleaved, so that a change in the machine's speed affects every row equally.
        for _ in range(self.options.repeats):
            for row in rows:
                row.timings.append(row.measure())
        print_table(rows)
        phases = [line.split() for line in self.run_helper("bench_phases", config).splitlines()]
        phase_times = (f"{name} {int(nanoseconds) / 1e6 / len(self.variants):.4f}" for name, nanoseconds in phases)
        print(f"\nms a variant by phase, with no variant reused: {', '.join(phase_times)}", flush=True)


def print_table(rows: list[Row]) -> None:
    peers = [row for row in rows if row.is_peer]
    table = [["medians", "CPU ms a variant", "spread", "wall ms", *(f"against {peer.label}" for peer in peers)]]
    for row in rows:
        cpu = [timing.cpu for timing in row.timings]
        ratios = [statistics.median(peer_timing.cpu / seconds for peer_timing, seconds in zip(peer.timings, cpu))
                  for peer in peers]
        table.append([
            row.label,
            f"{1e3 * statistics.median(cpu):.4f}",
            f"{(max(cpu) - min(cpu)) / statistics.median(cpu):.0%}",
            f"{1e3 * statistics.median(timing.wall for timing in row.timings):.4f}",
            *("" if row.is_peer else f"{ratio:.1f}x" for ratio in ratios),
        ])
    print_columns(table)


def print_columns(table: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*table)]
    for label, *cells in table:
        print("  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("manifests", nargs="+", type=Path)
    parser.add_argument("--build", type=Path, default=Path("build-bench"), help="where the target `bench` was built")
    parser.add_argument("--tool", type=Path, help="a shadercook executable to use instead of the build's")
    parser.add_argument("--config", choices=COOK_FLAGS, help="measure only this config")
    parser.add_argument("--repeats", type=int, default=3, help="measurements of each row")
    parser.add_argument("--library-sample", type=int, default=0, help="variants for libshaderc; 0 for all")
    parser.add_argument("--process-sample", type=int, default=20, help="variants for a process each; 0 for all")
    parser.add_argument("--no-peers", action="store_true", help="time shadercook alone")
    options = parser.parse_args()
    for manifest in options.manifests:
        benchmark = Benchmark(manifest, options)
        for config in [options.config] if options.config else COOK_FLAGS:
            benchmark.print_report(config)


if __name__ == "__main__":
    main()
