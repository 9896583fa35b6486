"""Runs the samples."""

import os
import shutil
import struct
import unittest
import zlib
from pathlib import Path

from project import ProjectTest

ROOT = Path(__file__).resolve().parents[2]
BINARY_DIR = Path(os.environ["SHADERCOOK_BINARY_DIR"])
SAMPLES_DIR = BINARY_DIR / "tests/samples"


def predict_paeth(left: int, above: int, corner: int) -> int:
    return min((left, above, corner), key=lambda candidate: abs(left + above - corner - candidate))


def read_png(path: Path) -> list[bytearray]:
    """Returns the rows of an 8-bit RGBA image."""
    data, chunks, offset = path.read_bytes(), {b"IDAT": b""}, 8
    while offset < len(data):
        size, name = struct.unpack_from(">I4s", data, offset)
        chunks[name] = chunks.get(name, b"") + data[offset + 8:offset + 8 + size]
        offset += size + 12
    width, height = struct.unpack_from(">II", chunks[b"IHDR"])
    filtered, rows = zlib.decompress(chunks[b"IDAT"]), [bytearray(4 + 4 * width)]
    for start in range(0, height * (4 * width + 1), 4 * width + 1):
        filter_type, above, row = filtered[start], rows[-1], bytearray(4) + filtered[start + 1:start + 1 + 4 * width]
        for x in range(4, len(row)):
            left, up = row[x - 4], above[x]
            prediction = (predict_paeth(left, up, above[x - 4]) if filter_type == 4
                          else (0, left, up, (left + up) // 2)[filter_type])
            row[x] = (row[x] + prediction) % 256
        rows.append(row)
    return [row[4:] for row in rows[1:]]


class Samples(ProjectTest):
    def test_renderer_matches_the_reference_image_without_validation_messages(self) -> None:
        lavapipe = next(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))
        environment = {"VK_ICD_FILENAMES": str(lavapipe), "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
                       "VK_LOADER_DEBUG": "layer", "XDG_RUNTIME_DIR": str(self.root), "XDG_CACHE_HOME": str(self.root)}
        output = self.run_command(SAMPLES_DIR / "renderer/renderer", "picture.png", env=os.environ | environment)
        self.assertRegex(output, "Insert instance layer \"?VK_LAYER_KHRONOS_validation")
        self.assertNotRegex(output, "VUID|Validation (Error|Warning)")

        actual, expected = read_png(self.root / "picture.png"), read_png(ROOT / "docs/renderer.png")
        self.assertEqual((len(actual), len(actual[0])), (len(expected), len(expected[0])))
        mismatch_count = sum(abs(a - b) > 3 for rows in zip(actual, expected) for a, b in zip(*rows))
        self.assertLess(mismatch_count, len(actual) * len(actual[0]) // 200)

    def test_live_compile(self) -> None:
        program = SAMPLES_DIR / "live_compile/live_compile"
        self.assertIn("binding 1: albedo (not used)", self.run_command(program, "tint"))
        self.assertIn("expression:1:1: error:", self.run_command(program, "tnit", status=1))

    def test_minimal_runs_from_its_build(self) -> None:
        self.assertIn("Camera: 80 bytes at binding 0", self.run_command(SAMPLES_DIR / "minimal/minimal"))

    def test_minimal_runs_from_its_package(self) -> None:
        self.run_command("cmake", "--install", BINARY_DIR, "--prefix", "prefix")
        self.run_command("cmake", "-S", ROOT / "samples/minimal", "-B", "build", "-G", "Ninja",
                         f"-DCMAKE_PREFIX_PATH={self.root}/prefix")
        self.run_command("cmake", "--build", "build", "--target", "package")
        cooked_size = len(self.read("build/game.spvpack"))
        shutil.unpack_archive(next(self.root.glob("build/*.tar.gz")), self.root / "unpacked")
        for directory in ("build", "prefix"):
            shutil.rmtree(self.root / directory)
        program = next(self.root.glob("unpacked/*/bin/minimal"))
        self.assertIn("bytes of SPIR-V", self.run_command(program))
        self.assertLess(len(self.read(program.with_name("game.spvpack"))), cooked_size / 2)


if __name__ == "__main__":
    unittest.main()
