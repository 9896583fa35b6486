"""Times each path through the tool, as whole processes on generated inputs, at one size and at ten times that size."""

import argparse
import itertools
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bench import GLSLC, print_columns, measure_commands

ROOT = Path(__file__).resolve().parents[2]
GLSLANG = GLSLC.with_name("glslang")
SCALE_FACTOR = 10

Command = list[str | Path]


@dataclass
class Case:
    command: Command
    peer: Command | None = None
    set_up: Callable[[], object] = lambda: None  # Runs before each measurement


def find_program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"cannot find the program '{name}'")


def measure_command(command: Command) -> float:
    """Returns the CPU seconds of the process and its children."""
    return measure_commands([[str(argument) for argument in command]], 1).cpu


def make_declarations(count: int) -> str:
    """Returns declarations like those of an engine's common include file."""
    return "".join(f"struct Item{i} {{ vec4 tint; mat4 transform; }};\n"
                   f"layout(binding = {2 * i}) uniform Block{i} {{ Item{i} item{i}; }};\n"
                   f"layout(binding = {2 * i + 1}) uniform sampler2D image{i};\n" for i in range(count))


def make_function(number: int) -> str:
    """Returns a GLSL function of ten lines."""
    return f"""vec4 step{number}(vec4 x) {{
    vec4 y = x * {number}.5 + item{number % 4}.tint;
    for (int i = 0; i < 3; ++i) {{
        y += texture(image{number % 4}, y.xy) * float(i);
    }}
    if (y.x > y.w) {{
        y = item{number % 3}.transform * normalize(y);
    }}
    return mix(x, y, 0.25);
}}
"""


def make_main(body: str) -> str:
    return f"layout(location = 0) out vec4 colour;\nvoid main() {{\nvec4 x = gl_FragCoord;\n{body}colour = x;\n}}\n"


def make_calls(numbers: range) -> str:
    return "".join(f"x = step{number}(x);\n" for number in numbers)


class Inputs:
    """Writes the inputs of one size into a directory. Each prepare_ method returns the Case of one row."""

    def __init__(self, tool: Path, directory: Path, size: int) -> None:
        self.tool = tool
        self.directory = directory
        self.size = size
        self.manifest = directory / "game.toml"
        self.archive = directory / "out/game.spvpack"

    def write(self, name: str, text: str) -> Path:
        path = self.directory / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def make_cook_command(self, *flags: str, output: str = "out") -> Command:
        return [self.tool, "cook", self.manifest, "-o", self.directory / output, "-j1", *flags]

    def write_small_shader(self, number: int, edit: int = 0) -> None:
        self.write(f"src/s{number}.frag", '#version 450\n#include "common.glsl"\n'
                   f"layout(set = 1, binding = 0) uniform Own {{ vec4 own{number}; }};\n{make_function(number)}"
                   + make_main(f"x = step{number}(x + own{number} * {edit}.5);\n"))

    def write_shaders(self) -> None:
        self.write("game.toml", "files = 'src/*.frag'\n")
        self.write("src/common.glsl", make_declarations(20))
        for number in range(self.size):
            self.write_small_shader(number)

    def write_grid(self) -> None:
        self.write("game.toml", f"[shader.grid]\nsources = 'grid.frag'\noptions.N = {list(range(self.size // 16))}\n"
                   + "".join(f"options.O{i} = [false, true]\n" for i in range(4)))
        body = "".join(f"#ifdef O{i}\nx = step{i}(x);\n#endif\n" for i in range(4)) + "x *= N;\n"
        self.write("grid.frag", f"#version 450\n{make_declarations(4)}{''.join(map(make_function, range(4)))}"
                   + make_main(body))

    def cook_grid(self) -> None:
        self.write_grid()
        measure_command(self.make_cook_command("--no-validate"))

    def ship_grid(self) -> Path:
        measure_command(self.prepare_ship().command)
        return self.directory / "shipped"

    def prepare_idle_cook(self) -> Case:
        self.write_shaders()
        measure_command(self.make_cook_command())
        return Case(self.make_cook_command())

    def prepare_idle_ninja(self) -> Case:
        self.write_shaders()
        self.write("build.ninja", f"rule cook\n  command = '{self.tool}' cook $in -o out -j1 --stamp $out\n"
                   "  depfile = out/game.d\n  restat = 1\n"
                   "build out/game.stamp | out/game.spvpack out/game.hpp: cook game.toml\n")
        ninja: Command = [find_program("ninja"), "-C", self.directory]
        measure_command(ninja)
        return Case(ninja)

    def prepare_edit(self) -> Case:
        edits = itertools.count(1)
        return Case(self.prepare_idle_ninja().command,
                    set_up=lambda: self.write_small_shader(self.size // 2, next(edits)))

    def prepare_header(self) -> Case:
        """The peer is the same compiler on the runtime's headers alone."""
        self.write_shaders()
        measure_command(self.make_cook_command("--no-validate"))
        compiler: Command = [find_program("c++"), "-std=c++17", "-fsyntax-only", f"-I{ROOT}/cook/runtime/include",
                             f"-I{ROOT}/compiler/include"]
        runtime = "".join(f"#include <shadercook/{name}.h>\n" for name in ("archive", "descriptions", "host_types"))
        return Case([*compiler, self.write("game.cpp", '#include "out/game.hpp"\n')],
                    [*compiler, self.write("runtime.cpp", runtime)])

    def prepare_merge(self) -> Case:
        self.write_grid()
        shards = range(1, 5)
        for shard in shards:
            measure_command(self.make_cook_command("--no-validate", "--shard", f"{shard}/{len(shards)}",
                                                   output=f"shard{shard}"))
        return Case([self.tool, "merge", *(self.directory / f"shard{shard}/game.spvpack" for shard in shards),
                     "-o", self.archive.parent, "-j1"], set_up=lambda: self.archive.unlink(missing_ok=True))

    def prepare_ship(self) -> Case:
        self.cook_grid()
        return Case([self.tool, "ship", self.archive, "-o", self.directory / "shipped", "-j1"])

    def prepare_open(self) -> Case:
        """`header` opens an archive as a game does, and loads no module."""
        self.write_shaders()
        measure_command(self.make_cook_command("--no-validate"))
        return Case([self.tool, "header", self.archive, "src/s0.frag", "-o", self.directory / "part.hpp"])

    def prepare_read(self) -> Case:
        self.cook_grid()
        return Case([self.tool, "verify", self.archive])

    def prepare_read_shipped(self) -> Case:
        return Case([self.tool, "verify", self.ship_grid()])

    def prepare_glslc(self, *flags: str) -> Case:
        count = self.size // 11
        functions = "".join(map(make_function, range(count)))
        source = self.write("long.frag", f"#version 450\n{make_declarations(4)}{functions}"
                            + make_main(make_calls(range(count))))
        arguments: Command = [*flags, source, "-o", self.directory / "output"]
        return Case([self.tool, "glslc", *arguments], [GLSLC, *arguments])

    def prepare_link(self) -> Case:
        start = f"#version 450\n{make_declarations(4)}"
        units = [self.write(f"u{number}.frag", start + make_function(number)) for number in range(1, self.size)]
        prototypes = "".join(f"vec4 step{number}(vec4 x);\n" for number in range(1, self.size))
        units.append(self.write("main.frag", start + prototypes + make_main(make_calls(range(1, self.size)))))
        arguments: Command = ["-V", *units, "-o", self.directory / "output"]
        return Case([self.tool, "glslang", *arguments], [GLSLANG, *arguments])


class Row(NamedTuple):
    label: str
    size: int
    unit: str
    prepare: Callable[[Inputs], Case]


ROWS = [
    Row("no-op cook", 200, "shaders", Inputs.prepare_idle_cook),
    Row("no-op through Ninja", 200, "shaders", Inputs.prepare_idle_ninja),
    Row("one-line edit through Ninja", 200, "shaders", Inputs.prepare_edit),
    Row("compiling the header", 200, "shaders", Inputs.prepare_header),
    Row("merge", 1600, "variants", Inputs.prepare_merge),
    Row("ship", 1600, "variants", Inputs.prepare_ship),
    Row("opening an archive", 200, "shaders", Inputs.prepare_open),
    Row("reading every module", 1600, "variants", Inputs.prepare_read),
    Row("reading every shipped module", 1600, "variants", Inputs.prepare_read_shipped),
    Row("glslc -O, a small shader", 30, "lines", lambda inputs: inputs.prepare_glslc("-O")),
    Row("glslc -E", 10000, "lines", lambda inputs: inputs.prepare_glslc("-E")),
    Row("glslc, a long shader", 10000, "lines", Inputs.prepare_glslc),
    Row("glslang, linking", 10, "units", Inputs.prepare_link),
]


def measure_row(row: Row, size: int, options: argparse.Namespace) -> tuple[float, float | None]:
    """Returns the median CPU seconds of the tool and of its peer, from interleaved runs."""
    with tempfile.TemporaryDirectory() as directory:
        case = row.prepare(Inputs(options.tool.resolve(), Path(directory), size))
        peer = case.peer if case.peer and not options.no_peers and Path(case.peer[0]).exists() else None
        tool_times, peer_times = [], []
        for _ in range(options.repeats):
            case.set_up()
            tool_times.append(measure_command(case.command))
            if peer:
                peer_times.append(measure_command(peer))
        return statistics.median(tool_times), statistics.median(peer_times) if peer_times else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("rows", nargs="*", help="only the rows whose label contains one of these texts")
    parser.add_argument("--tool", type=Path, default=Path("build/bin/shadercook"), help="a Release build")
    parser.add_argument("--repeats", type=int, default=5, help="runs at each size")
    parser.add_argument("--no-peers", action="store_true", help="time shadercook alone")
    options = parser.parse_args()
    table = [["median CPU ms", "size", "small", f"{SCALE_FACTOR} times that", "growth", "peer, small", "peer, large"]]
    for row in ROWS:
        if options.rows and not any(text in row.label for text in options.rows):
            continue
        (small, small_peer), (large, large_peer) = (measure_row(row, row.size * factor, options)
                                                    for factor in (1, SCALE_FACTOR))
        ms = [f"{1e3 * seconds:.1f}" if seconds else "" for seconds in (small, large, small_peer, large_peer)]
        table.append([row.label, f"{row.size} {row.unit}", *ms[:2], f"{large / small:.1f}x", *ms[2:]])
    print_columns(table)


if __name__ == "__main__":
    main()
