"""End-to-end tests of each command."""

import json
import os
import shutil
import threading
import unittest
from collections.abc import Callable

from project import TIMEOUT_SECONDS, TOOL, ProjectTest, make_flat_shader, make_grid_manifest


class CommandLine(ProjectTest):
    def test_prints_a_summary(self) -> None:
        log = self.cook("--stats", "new/stats.json")
        self.assertRegex(log, r"^game: 5 variants of 2 shaders, 3 modules; 3 compiled")
        stats = self.read_json("new/stats.json")
        self.assertEqual([stats[key] for key in ("variants", "compiled", "modules")], [5, 3, 3])
        self.assertGreater(stats["phases"]["parse"], 0)
        self.assertEqual(self.cook(), "game: 5 variants of 2 shaders, 3 modules; up to date\n")
        self.assertEqual(self.cook("-q"), "")

    def test_explains_each_variant(self) -> None:
        self.assertIn("compiled post/blur.frag: there is no previous cook", self.cook("--explain"))
        self.write("shaders/near/gain.glsl", "#define GAIN 3.0\n")
        log = self.cook("--explain", "-j1")
        self.assertIn("compiled lit FOG=true IDLE=1: 'shaders/near/gain.glsl' was created", log)
        self.assertNotIn("blur", log)
        self.assertIn("its settings changed", self.cook("--explain", "-DX"))

    def test_another_binary_cooks_everything_again(self) -> None:
        self.cook()
        copy = shutil.copy(TOOL, self.root / "shadercook")
        log = self.run_command(copy, "cook", "shaders/game.toml", "-o", "out", "--explain")
        self.assertIn("executable changed", log)

    def test_works_on_archives(self) -> None:
        self.cook("--name", "a b", "--depfile", "deps/a.d")
        self.assertIn(b"/out/a\\ b.spvpack:", self.read("deps/a.d"))
        self.tool("ship", "out/a b.spvpack", "-o", "small.spvpack")
        self.tool("verify", "small.spvpack")
        self.tool("extract", "small.spvpack", "-o", "modules")
        listed = json.loads(self.tool("list", "small.spvpack", "--json"))
        self.assertEqual(listed[0]["bytes"], len(self.read("modules/post/blur.frag.spv")))
        self.assertTrue((self.root / "modules/lit.FOG=true.IDLE=2.spv").exists())
        self.assertIn("shaders/lit.frag: error:", self.tool("verify", "shaders/lit.frag", status=1))

    def test_reports_options_with_no_effect(self) -> None:
        self.cook()
        for path in ("out", "out/game.spvpack"):
            log = self.tool("report", path)
            self.assertRegex(log, r"\nlit +4 +2 ")
            self.assertTrue(log.endswith("Options with no effect:\n  lit: IDLE\n"), log)

    def test_shows_one_variant(self) -> None:
        def run_show(*args: str, status: int = 0) -> str:
            return self.tool("show", "shaders/game.toml", *args, status=status)

        self.assertIn("0.5", run_show("lit", "FOG=true", "--preprocessed"))
        self.assertNotIn("0.5", run_show("lit", "--preprocessed"))
        self.assertIn("OpEntryPoint Fragment", run_show("lit"))
        self.assertIn("colour", run_show("lit", "--tree"))
        self.assertIn("Camera", json.dumps(json.loads(run_show("lit", "--reflection"))))
        self.assertIn("did you mean 'lit'?", run_show("lot", status=1))
        self.assertIn("unknown IDLE value '7'", run_show("lit", "IDLE=7", status=1))

    def test_the_command_in_an_error_reproduces_it(self) -> None:
        self.write("shaders/far/gain.glsl", "#if IDLE == 2 && X == 3\n#error not this\n#endif\n#define GAIN 1.0\n")
        command = self.cook("-D", "X=1 + 2", status=1).split("to reproduce: shadercook")[1].splitlines()[0]
        self.assertIn("not this", self.run_command("sh", "-c", f'"$0"{command}', TOOL, status=1))

    def test_a_missing_source_is_reported_in_the_manifest(self) -> None:
        (self.root / "shaders/lit.frag").unlink()
        self.assertRegex(self.cook(status=1), r"^shaders/game.toml:5:9: error: cannot read '.*/lit.frag'")

    def test_writes_sarif_and_a_trace(self) -> None:
        self.write("shaders/post/b ad.frag", make_flat_shader("/*é*/ oops"))
        log = self.cook("--sarif", "log.sarif", "--trace", "trace.json", status=1)
        self.assertIn("shaders/post/b ad.frag:3:36: error:", log)
        (result,) = self.read_json("log.sarif")["runs"][0]["results"]
        location = result["locations"][0]["physicalLocation"]
        self.assertTrue(location["artifactLocation"]["uri"].endswith("/b%20ad.frag"))
        self.assertEqual(location["region"], {"startLine": 3, "startColumn": 35, "endColumn": 39})
        self.assertIn("post/blur.frag", [event["name"] for event in self.read_json("trace.json")["traceEvents"]])

    def test_sarif_escapes_braces(self) -> None:
        self.write("shaders/post/blur.frag", "#version 450\n#error {0}\n")
        self.cook("--sarif", "log.sarif", status=1)
        self.assertIn("{{0}}", self.read_json("log.sarif")["runs"][0]["results"][0]["message"]["text"])

    def test_a_usage_error_is_status_2(self) -> None:
        for line in ("", "bake", "cook", "cook a.toml", "list", "show a.toml", "list a b"):
            self.tool(*line.split(), status=2)
        for args in (["--config", "fast"], ["--shard", "0/2"], ["--shard", "3/2"], ["-j", "x"], ["--name", "../a"],
                     ["-D", "1"], ["--target", "metal"], ["--nothing"]):
            self.assertIn("cook --help", self.cook(*args, status=2))
        self.assertIn("none.toml: error:", self.tool("cook", "none.toml", "-o", "out", status=1))

    def test_every_command_has_help(self) -> None:
        for command in "cook merge list extract verify ship show report header embed".split():
            self.assertIn(f"\n  {command} ", self.tool("--help"))
            self.assertIn(f"Example: shadercook {command} ", self.tool(command, "--help"))

    def start_watch(self, *args: str, output: str = "out") -> Callable[[str], None]:
        """Returns a function that waits until the cook prints a line with the given text."""
        process = self.start_cook("--watch", *args, output=output)
        watchdog = threading.Timer(TIMEOUT_SECONDS, process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)

        def wait_for_output(text: str) -> None:
            self.assertTrue(any(text in line for line in process.stdout or []), text)

        return wait_for_output

    def test_watches_its_own_output_directory(self) -> None:
        wait_for_output = self.start_watch("--stamp", "shaders/post/stamp", output="shaders/post")
        wait_for_output("5 variants")
        self.write("shaders/post/glow.frag", make_flat_shader(2))
        wait_for_output("game: 6 variants")

    def test_watches_a_retargeted_include_directory(self) -> None:
        (self.root / "shaders/far").rename(self.root / "old")
        self.write("new/gain.glsl", "#warning retargeted\n#define GAIN 3.0\n")
        (self.root / "sdk").symlink_to("old")
        wait_for_output = self.start_watch("-Isdk")
        wait_for_output("5 variants")
        (self.root / "sdk").unlink()
        (self.root / "sdk").symlink_to("new")
        wait_for_output("retargeted")

    def test_the_depfile_keeps_the_spelling_of_links_and_lists_their_directories(self) -> None:
        self.write("shaders/game.toml", "files = ['**/blur.frag', '../common.frag']")
        self.write("common.frag", make_flat_shader(2))
        self.write("shaders/build/CMakeCache.txt", "")
        (self.root / "links").mkdir()
        (self.root / "links/checkout").symlink_to("..")
        self.tool("cook", "links/checkout/shaders/game.toml", "-o", "out")
        paths = self.read("out/game.d").decode().replace(f"{self.root}/", "").replace("\\", "").split()[1:]
        expected = ["common.frag", "shaders", "shaders/build/CMakeCache.txt", "shaders/far", "shaders/game.toml",
                    "shaders/post", "shaders/post/blur.frag"]
        self.assertEqual(paths, ["links", *(f"links/checkout/{path}" for path in expected)])

    def test_watches_through_errors_and_new_files(self) -> None:
        wait_for_output = self.start_watch()
        wait_for_output("5 variants")
        self.write("shaders/near/gain.glsl", "#error broken\n")
        wait_for_output("game: 4 of 5 variants failed")
        self.write("shaders/game.toml", "files = [")
        wait_for_output("game.toml:1:")
        self.write("shaders/game.toml", "files = ['post/*.frag']")
        wait_for_output("game: 1 variant of")
        self.write("shaders/post/glow.frag", make_flat_shader(2))
        wait_for_output("game: 2 variants of")
        self.assertEqual(self.read("out/game.spvpack"), self.clean_archive())

    def test_acquires_only_available_jobserver_tokens_and_releases_them(self) -> None:
        self.write("shaders/game.toml", make_grid_manifest(500))
        self.write("shaders/grid.frag", make_flat_shader("N"))
        os.mkfifo(self.root / "fifo")
        jobserver = os.open(self.root / "fifo", os.O_RDWR | os.O_NONBLOCK)
        self.addCleanup(os.close, jobserver)
        for address in (f"fifo:{self.root}/fifo", f"{jobserver},{jobserver}"):
            for tokens in (b"", b"ab"):
                os.write(jobserver, tokens)
                self.cook("-j8", "--no-dedupe", "--stats", "stats.json", pass_fds=[jobserver],
                          env={**os.environ, "MAKEFLAGS": f"-j3 --jobserver-auth={address}"})
                self.assertLessEqual(self.read_json("stats.json")["threads"], len(tokens) + 1)
                os.write(jobserver, b".")
                self.assertEqual(sorted(os.read(jobserver, 9)), sorted(tokens + b"."))


if __name__ == "__main__":
    unittest.main()
