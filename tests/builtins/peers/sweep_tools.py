"""Runs shadercook, the peer compilers and the compute runner for the built-in function sweeps."""

import os
import re
import struct
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

PEER_DIRECTORY = Path(os.environ.get("SHADER_PEERS", Path.home() / ".cache/shader-peers")) / "bin"
PEERS = {"glsl": PEER_DIRECTORY / "glslc", "hlsl": Path(os.environ.get("DXC", ""))}
TIMEOUT_SECONDS = 600

# The peers' lavapipe is newer than the system's.
LAVAPIPE_MANIFESTS = sorted(PEER_DIRECTORY.parent.glob("share/vulkan/icd.d/lvp_icd*.json"))
LAVAPIPE_SETTINGS = {"VK_DRIVER_FILES": os.pathsep.join(map(str, LAVAPIPE_MANIFESTS)), "GALLIVM_PERF": "nopt",
                     "LP_NUM_THREADS": "0"}

Case = TypeVar("Case")


class CompileError(Exception):
    """Holds the compiler's diagnostics."""


def has_peer(language: str) -> bool:
    return PEERS[language].is_file() and (PEER_DIRECTORY / "spirv-dis").is_file()


def compile_shader(language: str, stage: str, source: str, *, use_peer: bool, level: str = "-O0") -> bytes:
    """Compiles `source` for `stage`, which is "comp" or "frag". `level` is a DXC flag: -fcgl, -O0 or -O3."""
    with tempfile.TemporaryDirectory() as directory:
        source_path, module_path = Path(directory, f"sweep.{stage}"), Path(directory, "sweep.spv")
        source_path.write_text(source)
        if language == "glsl":
            arguments = ["glslc", "--target-env=vulkan1.2", "-w", "-fauto-bind-uniforms", "-o", str(module_path),
                         "-O" if level == "-O3" else "-O0"]
        else:
            arguments = ["dxc", "-spirv", "-fspv-target-env=vulkan1.2", "-enable-16bit-types", "-no-warnings", "-Vd",
                         "-T", "cs_6_9" if stage == "comp" else "ps_6_9", "-Fo", str(module_path), level]
        command = [str(PEERS[language]), *arguments[1:]] if use_peer else [os.environ["SHADERCOOK"], *arguments]
        process = subprocess.run([*command, str(source_path)], capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
        if process.returncode != 0:
            raise CompileError(process.stderr)
        return module_path.read_bytes()


def compile_accepted_cases(language: str, stage: str, level: str, cases: Sequence[Case],
                           generate_source: Callable[[Sequence[Case]], str]) -> tuple[list[Case], bytes]:
    """Returns the cases that the peer accepts, and its module. Each case is one line that ends in `// INDEX`."""
    accepted = list(cases)
    while True:
        source = generate_source(accepted)
        try:
            return accepted, compile_shader(language, stage, source, use_peer=True, level=level)
        except CompileError as error:
            lines = source.splitlines()
            error_lines = [lines[int(number) - 1] for number in re.findall(r":(\d+):(?:\d+:)? error", str(error))]
            rejected = {int(match[1]) for line in error_lines if (match := re.search(r"// (\d+)$", line))}
            if not rejected:
                raise
            accepted = [case for index, case in enumerate(accepted) if index not in rejected]


def disassemble(module: bytes) -> str:
    command = [str(PEER_DIRECTORY / "spirv-dis"), "--raw-id", "--no-header", "--no-indent", "-"]
    return subprocess.run(command, input=module, stdout=subprocess.PIPE, check=True).stdout.decode()


def run_compute(module: bytes, input_words: Sequence[int]) -> list[int]:
    """Returns the output buffer after one workgroup of `module` has run on lavapipe."""
    with tempfile.TemporaryDirectory() as directory:
        paths = [Path(directory, name) for name in ("module", "input", "output")]
        paths[0].write_bytes(module)
        paths[1].write_bytes(struct.pack(f"{len(input_words)}I", *input_words))
        subprocess.run([Path(os.environ["SHADERCOOK_BINARY_DIR"], "tests/bin/run_compute"), *paths], check=True,
                       env={**os.environ, **LAVAPIPE_SETTINGS}, timeout=TIMEOUT_SECONDS)
        return [word for word, in struct.iter_unpack("I", paths[2].read_bytes())]
