"""write_projects.py DIRECTORY SIZE: writes DIRECTORY/SHAPE/game.toml for each way in which a whole cook can grow."""

import sys
from collections.abc import Callable
from pathlib import Path

Files = dict[str, str]

EMPTY_SHADER = "#version 450\nvoid main() {}\n"


def repeat(pattern: str, count: int) -> str:
    """Concatenates `count` copies of `pattern`, with each `@` replaced by the copy's index."""
    return "".join(pattern.replace("@", str(index)) for index in range(count))


def make_pipeline_stages(size: int) -> Files:
    return {"a.rchit": "#version 460\n#extension GL_EXT_ray_tracing : require\nrayPayloadInEXT vec4 payload;\n"
                       "uniform Scene { vec4 tint; };\nvoid main() { payload = tint; }\n",
            "game.toml": repeat("shader.s@.sources = 'a.rchit'\n", size)
            + "pipeline.rays.stages = [" + repeat("'s@',", size) + "]"}


def make_block_members(size: int) -> Files:
    block = "#version 450\nuniform Block {" + repeat("vec4 member@;\n", size) + "};\n"
    return {"a.vert": block + "void main() { gl_Position = member0; }\n",
            "a.frag": block + "out vec4 color;\nvoid main() { color = member1; }\n",
            "game.toml": "files = 'a.*'\npipeline.both.stages = ['a.vert', 'a.frag']"}


def make_shader_names(size: int) -> Files:
    return {"a.frag": EMPTY_SHADER, "game.toml": repeat("shader.'effects/s@.frag'.sources = 'a.frag'\n", size)}


def make_colliding_names(size: int) -> Files:
    """The names differ only in characters that a C++ identifier cannot hold."""
    names = (f"{index:04}".translate(str.maketrans("0123456789", "-+.,=~!%^&")) for index in range(size))
    return {"a.frag": EMPTY_SHADER, "game.toml": "".join(f"shader.'s{name}'.sources = 'a.frag'\n" for name in names)}


def make_pragma_once(size: int) -> Files:
    includes = {f"{index}.glsl": f"#pragma once\n#define M{index:06}\n" for index in range(size)}
    return includes | {"a.frag": EMPTY_SHADER + repeat('#include "@.glsl"\n', size) + "const int kVariant = N;\n",
                       "game.toml": f"files = 'a.frag'\noptions.N = {list(range(8))}"}


def make_variants(size: int) -> Files:
    return {"a.frag": "#version 450\nout vec4 color;\nvoid main() { color = vec4(N); }\n",
            "game.toml": f"files = 'a.frag'\noptions.N = {list(range(size))}"}


def make_exclusions(size: int) -> Files:
    return {"a.frag": EMPTY_SHADER,
            "game.toml": f"files = 'a.frag'\noptions.N = {list(range(2 * size))}\n"
            + "exclude = [" + repeat("{ N = @ },", size) + "]"}


def make_defines(size: int) -> Files:
    return {"a.frag": EMPTY_SHADER, "game.toml": "files = 'a.frag'\n" + repeat("defines.M@ = @.5\n", size)}


def make_shadermake_lines(size: int) -> Files:
    return {"a.hlsl": "void main() {}\n", "a.cfg": repeat("a.hlsl -T ps -D N=@\n", size),
            "game.toml": "include = 'a.cfg'"}


SHAPES: list[Callable[[int], Files]] = [
    make_pipeline_stages, make_block_members, make_shader_names, make_colliding_names, make_pragma_once, make_variants,
    make_exclusions, make_defines, make_shadermake_lines,
]


def main() -> None:
    for make_files in SHAPES:
        directory = Path(sys.argv[1], make_files.__name__.removeprefix("make_"))
        directory.mkdir(parents=True)
        for name, text in make_files(int(sys.argv[2])).items():
            (directory / name).write_text(text)


if __name__ == "__main__":
    main()
