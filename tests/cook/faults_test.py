"""Fault injection: after any failure each output is complete, and the next cook equals a clean one."""

import ctypes
import os
import random
import resource
import shutil
import signal
import time
import unittest
from pathlib import Path

from project import TIMEOUT_SECONDS, ProjectTest, make_flat_shader, make_grid_manifest

ROUND_COUNT = int(os.environ.get("SHADERCOOK_FAULT_ROUNDS", "20"))
SEED = int(os.environ.get("SHADERCOOK_FAULT_SEED", "1"))
DEBUG_FLAGS = ("--config", "debug")
OUTPUT_FILES = ["game.d", "game.hpp", "game.modules", "game.spvpack", "game.state"]


def make_grid_shader(version: int) -> str:
    """The two versions differ in every module and in the header. Their archives are written in several parts."""
    members = "".join(f"vec4 member{i}of{version % 2};" for i in range(40))
    return make_flat_shader(f"N, {version % 2}, 0, 0") + f"uniform Block {{ {members} }};\n"


def drop_permission_override() -> None:
    """Drops CAP_DAC_OVERRIDE, so that file permissions also apply to a child of root."""
    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


class FaultInjection(ProjectTest):
    def setUp(self) -> None:
        super().setUp()
        self.random = random.Random(SEED)
        self.write("shaders/game.toml", make_grid_manifest(200))
        self.versions = []
        for version, output in enumerate(("earlier", "out")):
            self.write_version(version)
            started = time.monotonic()
            self.cook(*DEBUG_FLAGS, output=output)
            self.seconds = time.monotonic() - started
            self.versions.append(self.read_outputs(output))

    def write_version(self, version: int) -> None:
        self.write("shaders/grid.frag", make_grid_shader(version))

    def read_outputs(self, directory: str = "out") -> tuple[bytes, bytes]:
        return self.read(f"{directory}/game.spvpack"), self.read(f"{directory}/game.hpp")

    def assert_version(self, version: int, directory: str = "out") -> None:
        self.assertTrue(self.read_outputs(directory) == self.versions[version % 2],
                        f"{directory} is not version {version}")

    def assert_outputs_are_complete(self) -> None:
        for actual, *expected in zip(self.read_outputs(), *self.versions):
            self.assertTrue(actual in expected)

    def assert_recovers(self, version: int, *args: str) -> None:
        self.cook(*DEBUG_FLAGS, *args)
        self.assert_version(version)
        self.assertEqual(sorted(os.listdir(self.root / "out")), OUTPUT_FILES)

    def corrupt_file(self, path: Path) -> None:
        """Flips a bit, truncates the file, or both."""
        data = bytearray(path.read_bytes())
        offset = self.random.randrange(len(data))
        data[offset] ^= 1 << self.random.randrange(8)
        path.write_bytes(data[:self.random.choice([offset, len(data), self.random.randint(offset, len(data))])])

    def signal_at_random_times(self, stop_signal: signal.Signals) -> None:
        for version in range(ROUND_COUNT):
            self.write_version(version)
            args = ["--cache", "cache"] if self.random.random() < 0.5 else []
            if self.random.random() < 0.5:
                shutil.rmtree(self.root / "cache", ignore_errors=True)
            with self.start_cook(*DEBUG_FLAGS, *args) as process:
                time.sleep(self.random.uniform(0, self.seconds * 1.2))
                process.send_signal(stop_signal)
                self.assertIn(process.wait(TIMEOUT_SECONDS), (0, -stop_signal))
            self.assert_outputs_are_complete()
            if stop_signal != signal.SIGKILL:
                self.assertEqual(list(self.root.rglob(".*")), [])
            self.assert_recovers(version, *args)

    def test_killed(self) -> None:
        self.signal_at_random_times(signal.SIGKILL)

    def test_interrupted(self) -> None:
        self.signal_at_random_times(signal.SIGINT)

    def test_a_no_op_cook_removes_stale_temporary_files(self) -> None:
        self.write("out/.game.d.1-2-3.shadercook-tmp", "")
        self.assert_recovers(1)

    def test_a_crash_names_the_variant(self) -> None:
        self.write("shaders/grid.frag", make_flat_shader("N") + '#if N == 7\n#include "pipe"\n#endif\n')
        os.mkfifo(self.root / "shaders/pipe")
        process = self.start_cook("-j1")
        with open(self.root / "shaders/pipe", "w"):  # Opens once the cook is reading it
            process.send_signal(signal.SIGSEGV)
            self.assertIn("crashed on grid N=7; to reproduce: shadercook show", process.communicate()[0])
        self.assertEqual(process.returncode, 1)

    def cook_with_size_limit(self) -> str:
        size_limit = self.random.randrange(len(self.versions[0][0]))
        return self.cook(*DEBUG_FLAGS, status=1,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size_limit, size_limit)))

    def test_file_size_limit(self) -> None:
        for version in range(ROUND_COUNT):
            self.write_version(version)
            self.assertRegex(self.cook_with_size_limit(), r"out/game\.\w+: error: cannot write")
            self.assert_version(version + 1)
            self.assert_recovers(version)
            # With nothing to compile, the first write is the archive's.
            (self.root / "out/game.spvpack").write_bytes(self.versions[(version + 1) % 2][0])
            self.assertIn("out/game.spvpack: error: cannot write", self.cook_with_size_limit())
            self.assert_outputs_are_complete()
            self.assert_recovers(version)

    def test_every_command_reports_a_full_disk(self) -> None:
        for command in (["ship"], ["embed"], ["header", "grid"]):
            log = self.tool(command[0], "out/game.spvpack", *command[1:], "-o", "/dev/full", status=1)
            self.assertIn("/dev/full: error: cannot write", log)
        self.assertIn("/dev/full: error: cannot write", self.cook(*DEBUG_FLAGS, "--stats", "/dev/full", status=1))

    def test_read_only_outputs(self) -> None:
        for version in range(ROUND_COUNT):
            self.write_version(version)
            name = self.random.choice(["", "", *OUTPUT_FILES])
            path = self.root / "out" / name
            mode = path.stat().st_mode
            path.chmod(mode & ~0o222)
            # Only the modules are written in place. Any other file is replaced, which needs only a writable directory.
            fails = name in ("", "game.modules")
            log = self.cook(*DEBUG_FLAGS, status=int(fails), preexec_fn=drop_permission_override)
            path.chmod(mode)
            self.assertRegex(log, r"out/game\.\w+: error: cannot write: Permission" if fails else "200 variants")
            self.assert_version(version + fails)
            self.assert_recovers(version)

    def test_an_output_that_cannot_be_replaced_keeps_the_other(self) -> None:
        (self.root / "out/game.hpp").unlink()
        (self.root / "out/game.hpp").mkdir()
        self.write_version(0)
        self.assertIn("out/game.hpp: error: cannot write", self.cook(*DEBUG_FLAGS, status=1))
        self.assertEqual(self.read("out/game.spvpack"), self.versions[1][0])
        (self.root / "out/game.hpp").rmdir()
        self.assertIn(" 0 compiled", self.cook(*DEBUG_FLAGS))
        self.assertIn("shaders/lit.frag: error:", self.cook(output="shaders/lit.frag", status=1))

    def test_many_cooks_on_one_directory_and_one_cache(self) -> None:
        outputs = ["out", "out", "out", "a", "b", "c"]
        for version in range(ROUND_COUNT // len(outputs)):
            self.write_version(version)
            shutil.rmtree(self.root / "cache", ignore_errors=True)
            processes = [self.start_cook(*DEBUG_FLAGS, "--cache", "cache", output=output) for output in outputs]
            for process in processes:
                self.assertNotIn("warning", process.communicate(timeout=TIMEOUT_SECONDS)[0])
                self.assertEqual(process.returncode, 0)
            for output in outputs:
                self.assert_version(version, output)

    def test_corrupt_state_and_outputs_are_rebuilt(self) -> None:
        version = 1
        for _ in range(ROUND_COUNT):
            for name in self.random.sample(OUTPUT_FILES, 2):
                self.corrupt_file(self.root / "out" / name)
            version += self.random.randrange(2)
            self.write_version(version)
            self.assert_recovers(version)

    def test_corrupt_cache_entries_are_recompiled(self) -> None:
        self.cook(*DEBUG_FLAGS, "--cache", "cache", output="first")
        for iteration in range(ROUND_COUNT // 10):
            for entry in self.random.sample(sorted(self.root.glob("cache/*/*")), 50):
                self.corrupt_file(entry)
            log = self.cook(*DEBUG_FLAGS, "--cache", "cache", output=f"t{iteration}")
            self.assertIn("50 compiled, 150 from the cache", log)
            self.assert_version(1, f"t{iteration}")
        self.assertIn(" 0 compiled", self.cook(*DEBUG_FLAGS, "--cache", "cache", output="last"))
        log = self.cook(*DEBUG_FLAGS, "--cache", "shaders/lit.frag", output="x")
        self.assertIn("warning: cannot write to the cache", log)

    def test_a_read_only_cache_reports_the_permission_error(self) -> None:
        (self.root / "cache").mkdir(mode=0o555)
        output = self.cook(*DEBUG_FLAGS, "--cache", "cache", output="other", preexec_fn=drop_permission_override)
        self.assertIn("cannot write to the cache: Permission denied", output)

    def test_a_corrupt_shard_is_named_and_changes_no_output(self) -> None:
        self.write_version(0)
        shards = [f"s{shard}/game.spvpack" for shard in (1, 2)]
        for shard in (1, 2):
            self.cook(*DEBUG_FLAGS, "--shard", f"{shard}/2", output=f"s{shard}")
        for _ in range(ROUND_COUNT):
            name = self.random.choice(shards)
            original = self.read(name)
            self.corrupt_file(self.root / name)
            self.assertIn(f"{name}: error:", self.tool("merge", *shards, "-o", "out", status=1))
            self.assert_version(1)
            (self.root / name).write_bytes(original)
        self.assertEqual(sorted(os.listdir(self.root / "out")), OUTPUT_FILES)

    def test_a_file_saved_during_the_cook(self) -> None:
        for version in range(ROUND_COUNT):
            self.write_version(version + 1)
            with self.start_cook(*DEBUG_FLAGS, "--stamp", "stamp") as process:
                time.sleep(self.random.uniform(0, self.seconds))
                self.write("shaders/new", make_grid_shader(version))
                (self.root / "shaders/new").replace(self.root / "shaders/grid.frag")
                saved = time.time_ns()
                self.assertEqual(process.wait(TIMEOUT_SECONDS), 0)
            if (self.root / "stamp").stat().st_mtime_ns > saved:
                self.assert_version(version)
            self.assert_recovers(version)


if __name__ == "__main__":
    unittest.main()
