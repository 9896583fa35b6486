"""Games that use add_shaders(), built by real CMake against an installed and then moved copy of this build."""

import os
import random
import shutil
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

from project import MANIFEST, TOOL, ProjectTest, make_flat_shader

CMAKE = os.environ.get("SHADERCOOK_CMAKE", "cmake")
SOURCE_DIR = Path(__file__).resolve().parents[2]
BINARY_DIR = Path(os.environ["SHADERCOOK_BINARY_DIR"])

MAIN = """#include <cstdio>
#include <game.hpp>
int main([[maybe_unused]] int argc, [[maybe_unused]] char** argv) {
    shadercook::Archive archive = OPEN;
    if (!archive) return std::puts(archive.error()), 1;
    return archive.load(game::lit::Key{}) ? 0 : 2;
}
"""
GAME = """
add_executable(game main.cpp)
target_link_libraries(game PRIVATE game_shaders)
"""
WRITE_ARCHIVE_PATH = """
file(GENERATE OUTPUT archive-$<CONFIG>.txt
     CONTENT "$<TARGET_GENEX_EVAL:game_shaders,$<TARGET_PROPERTY:game_shaders,SHADER_ARCHIVE>>")
"""

prefix = Path()


def setUpModule() -> None:
    global prefix
    directory = Path(tempfile.mkdtemp())
    unittest.addModuleCleanup(shutil.rmtree, directory)
    subprocess.run([CMAKE, "--install", BINARY_DIR, "--prefix", directory / "first"], check=True, capture_output=True)
    prefix = (directory / "first").rename(directory / "moved here")


class GameTest(ProjectTest):
    generator = "Ninja"
    config = "Release"

    def configure(self, body: str, *args: str, use: str = "find_package(ShaderCook REQUIRED)", status: int = 0) -> str:
        project = f"project(game {'CXX' if GAME in body else 'NONE'})"
        self.write("CMakeLists.txt", "\n".join(["cmake_minimum_required(VERSION 4.4)", project, use, body,
                                                WRITE_ARCHIVE_PATH]))
        return self.run_command(CMAKE, "-S", ".", "-B", "build", "-G", self.generator, f"-DCMAKE_PREFIX_PATH={prefix}",
                                f"-DCMAKE_BUILD_TYPE={self.config}", "-DCMAKE_CXX_FLAGS_RELEASE=", *args, status=status)

    def build(self, target: str = "all", status: int = 0) -> str:
        log = self.run_command(CMAKE, "--build", "build", "--config", self.config, "--target", target, status=status)
        time.sleep(0.02)  # The next edit must be newer by the file system's coarse clock.
        return log

    def get_archive_path(self) -> Path:
        return Path(self.read(f"build/archive-{self.config}.txt").decode())

    def find_game_executable(self) -> Path:
        return next(path for path in (self.root / "build").rglob("game") if path.is_file())

    def assert_matches_clean(self, *args: str, manifest: str = "shaders/game.toml") -> None:
        self.build()
        self.assertEqual(self.get_archive_path().read_bytes(), self.clean_archive(*args, manifest=manifest))

    def assert_no_op_build(self, target: str = "all") -> None:
        log = self.build(target)
        self.assertIn("no work to do" if "Ninja" in self.generator else "up to date", log)
        self.assertNotIn("Building", log)


class UnderNinja(GameTest):
    def follow_edits(self, keywords: str) -> None:
        self.configure(f"add_shaders(game_shaders MANIFEST shaders/game.toml {keywords})")
        self.assert_matches_clean()
        self.assert_no_op_build()
        for name, text in [("far/gain.glsl", "#define GAIN 3.0\n"), ("near/gain.glsl", "#define GAIN 4.0\n"),
                           ("post/glow.frag", make_flat_shader(5)),
                           ("near/gain.glsl", "#define GAIN 4.0 // The same\n")]:
            self.write(f"shaders/{name}", text)
            self.assert_matches_clean()
            self.assert_no_op_build()
        shutil.rmtree(self.root / "shaders/near")
        self.assert_matches_clean()
        for removed in (self.get_archive_path(), self.root / "shaders/post/blur.frag"):
            removed.unlink()
            self.assert_matches_clean()
        self.write("shaders/far/gain.glsl", "#error broken\n")
        for _ in range(2):
            self.assertIn("gain.glsl:1:", self.build(status=1 if "Ninja" in self.generator else 2))

    def test_follows_edits(self) -> None:
        self.follow_edits("")

    def test_follows_edits_in_shards(self) -> None:
        self.follow_edits("SHARDS 3")

    def test_follows_edits_under_paths_with_special_characters(self) -> None:
        self.root /= "é a"
        self.write_shaders("$b #c")
        self.configure('add_shaders(game_shaders MANIFEST "$b #c/game.toml" SHARDS 2)')
        for gain in (5, 6):
            self.write("$b #c/far/gain.glsl", f"#define GAIN {gain}.0\n")
            self.assert_matches_clean(manifest="$b #c/game.toml")
            self.assert_no_op_build()
        self.write_shaders("shaders")
        self.configure("add_shaders(game_shaders MANIFEST shaders/game.toml)")
        self.assert_matches_clean()
        self.assert_no_op_build()

    def test_generated_sources_and_every_flag(self) -> None:
        self.write("gain.in", "#define GAIN STRENGTH\n")
        self.configure("""
            foreach(pair IN ITEMS "gain.in;gain.glsl" "shaders/post/blur.frag;made.frag")
                list(POP_FRONT pair from to)
                add_custom_command(OUTPUT ${to} DEPENDS ${from}
                                   COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/${from} ${to})
            endforeach()
            add_shaders(game_shaders SOURCES shaders/lit.frag made.frag NAME game DEPENDS gain.glsl
                INCLUDE_DIRECTORIES "$<0:a;b>" "$<1:${CMAKE_BINARY_DIR};c>"
                DEFINES "STRENGTH=max(3.0, $<BOOL:ON>.0)" "$<1:FOG;B>" "$<0:C>"
                TARGET_ENV vulkan1.0 CONFIG debug DEBUG_INFO OUTPUT_DIRECTORY cooked)""")
        self.write("game.toml", 'files = "shaders/lit.frag"\nshader."made.frag".sources = "build/made.frag"')
        flags = ["-Ibuild", "-DSTRENGTH=max(3.0, 1.0)", "-DFOG", "-DB", "--target=vulkan1.0", "--config=debug", "-g"]
        self.assert_matches_clean(*flags, manifest="game.toml")
        self.assertIn(self.root / "build/cooked", self.get_archive_path().parents)
        self.assert_no_op_build()
        self.write("gain.in", "#define GAIN -STRENGTH\n")
        self.assert_matches_clean(*flags, manifest="game.toml")

    def test_removes_headers_that_are_no_longer_requested(self) -> None:
        for keywords, expected in [("HEADER_PARTS lit post/blur.frag", ["blur.frag.hpp", "game.hpp", "lit.hpp"]),
                                   ("HEADER_PARTS lit", ["game.hpp", "lit.hpp"]), ("NAME other", ["other.hpp"])]:
            self.configure(f"add_shaders(game_shaders MANIFEST shaders/game.toml {keywords})")
            self.build()
            self.assertEqual(sorted(path.name for path in self.root.glob("build/**/*.hpp")), expected)

    def test_a_game_runs_installs_and_is_not_rebuilt_after_a_body_edit(self) -> None:
        self.write("main.cpp", MAIN.replace("OPEN", "game::open(argv[1])"))
        self.configure("add_shaders(game_shaders MANIFEST shaders/game.toml INSTALL_DESTINATION data)" + GAME)
        self.build("game")
        self.assert_no_op_build("game")
        self.write("shaders/far/gain.glsl", "#define GAIN 3.0\n")
        self.assertNotIn("Building", self.build("game"))
        self.run_command(CMAKE, "--install", "build", "--config", self.config, "--prefix", "package")
        self.run_command(self.find_game_executable(), "package/data/game.spvpack")
        self.assertEqual(self.tool("list", "package/data/game.spvpack"), self.tool("list", self.get_archive_path()))


class UnderMultiConfig(UnderNinja):
    generator = "Ninja Multi-Config"

    def test_each_configuration_has_its_own_cook(self) -> None:
        self.configure("add_shaders(game_shaders MANIFEST shaders/game.toml)")
        for self.config, flags in {"Debug": "--config=debug", "RelWithDebInfo": "-g", "Release": ""}.items():
            self.assert_matches_clean(*flags.split())
        self.config = "Debug"
        self.assert_no_op_build()


class UnderMake(UnderNinja):
    generator = "Unix Makefiles"


class RandomEdits(GameTest):
    """After any edit, one Ninja run gives the archive of a clean cook.

    The build directory, the shader directory, an include directory and a source are symbolic links. One include is
    generated by a rule, and others appear in and disappear from the binary directory.
    """

    STEP_COUNT = int(os.environ.get("SHADERCOOK_EDIT_STEPS", "40"))
    SEED = int(os.environ.get("SHADERCOOK_EDIT_SEED", "1"))
    BODY = """
        add_custom_command(OUTPUT generated/bias.glsl DEPENDS bias.in
            COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/bias.in generated/bias.glsl)
        add_custom_target(generate_bias DEPENDS generated/bias.glsl)
        add_shaders(game_shaders MANIFEST shaders/game.toml DEPENDS generate_bias
            INCLUDE_DIRECTORIES ${CMAKE_BINARY_DIR}/generated ${CMAKE_BINARY_DIR} external/sdk)"""

    def set_link(self, name: str, target: str) -> None:
        link = self.root / name
        link.parent.mkdir(exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(target)

    def setUp(self) -> None:
        super().setUp()
        # Every link target exists before the first cook, so retargeting never reveals a newer file.
        self.root /= "game"
        for version in range(2):
            self.write(f"versions/{version}/game.toml", 'files = "post/*.frag"')
            self.write(f"versions/{version}/post/lit.frag",
                       make_flat_shader(f"GAIN, BIAS, {version}, 0").replace("\n", "\n#include <gain.glsl>\n"
                                                                             "#include <bias.glsl>\n", 1))
            self.set_link(f"versions/{version}/post/linked.frag", "../../../pool/current.frag")
            self.write(f"sdks/{version}/gain.glsl", f"#define GAIN {version}.0\n")
            self.write(f"pool/{version}.frag", make_flat_shader(version))
        self.write("bias.in", "#define BIAS 0.0\n")
        (self.root / "disk/build").mkdir(parents=True)
        self.set_link("build", "disk/build")
        self.set_link("shaders", "versions/0")
        self.set_link("external/sdk", "../sdks/0")
        self.set_link("pool/current.frag", "0.frag")

    def test_every_build_matches_a_clean_cook(self) -> None:
        generator = random.Random(self.SEED)
        edits: dict[str, Callable[[int], None]] = {
            "retarget the shaders": lambda value: self.set_link("shaders", f"versions/{value % 2}"),
            "retarget the SDK": lambda value: self.set_link("external/sdk", f"../sdks/{value % 2}"),
            "retarget a source": lambda value: self.set_link("pool/current.frag", f"{value % 2}.frag"),
            "edit the SDK": lambda value: self.write("external/sdk/gain.glsl", f"#define GAIN {value}.0\n"),
            "edit a link's target": lambda value: self.write("pool/current.frag", make_flat_shader(value)),
            "edit a generator's input": lambda value: self.write("bias.in", f"#define BIAS {value}.0\n"),
            "shadow an include": lambda value: self.write("build/gain.glsl", f"#define GAIN {value}.0\n"),
            "unshadow it": lambda _: (self.root / "build/gain.glsl").unlink(missing_ok=True),
            "add a match": lambda value: self.write(f"shaders/post/{value % 3}.frag", make_flat_shader(value)),
            "remove a match": lambda value: (self.root / f"shaders/post/{value % 3}.frag").unlink(missing_ok=True),
        }
        flags = ["-Ibuild/generated", "-Ibuild", "-Iexternal/sdk"]
        self.configure(self.BODY)
        self.assert_matches_clean(*flags)
        for step in range(self.STEP_COUNT):
            # Settle first, so that only the edit can trigger the next cook.
            self.build()
            self.assert_no_op_build()
            name = generator.choice(list(edits))
            edits[name](generator.randrange(1000))
            self.build()
            self.assertTrue(self.get_archive_path().read_bytes() == self.clean_archive(*flags), f"step {step}: {name}")


class Packages(GameTest):
    def test_embeds_the_archive_and_splits_the_header(self) -> None:
        self.write("main.cpp", "#include <game/lit.hpp>\n" + MAIN.replace("OPEN", "game::open_embedded()"))
        self.configure("add_shaders(game_shaders MANIFEST shaders/game.toml EMBED HEADER_PARTS lit)" + GAME)
        self.build("game")
        self.assert_no_op_build("game")
        self.get_archive_path().unlink()
        self.run_command(self.find_game_executable())

    def test_only_the_compiler_library_raises_the_language_standard(self) -> None:
        self.write("main.cpp", "static_assert(__cplusplus == 201703);\n" + MAIN.replace("OPEN", "game::open(argv[1])"))
        self.write("editor.cpp", "static_assert(__cplusplus > 202002);\n")
        self.configure("""add_shaders(game_shaders MANIFEST shaders/game.toml)
            add_library(editor OBJECT editor.cpp)
            target_link_libraries(editor PRIVATE ShaderCook::compiler)""" + GAME, "-DCMAKE_CXX_STANDARD=17")
        self.build()

    def test_rejects_an_older_gcc(self) -> None:
        output = self.configure("add_shaders(game_shaders MANIFEST shaders/game.toml)", status=1, use=f"""
            enable_language(CXX)
            set(CMAKE_CXX_COMPILER_ID GNU)
            set(CMAKE_CXX_COMPILER_VERSION 15.2)
            add_subdirectory("{SOURCE_DIR}" cook)""")
        self.assertIn("requires GCC 16 or later", output)

    def test_shows_the_sources_to_ides(self) -> None:
        self.write("shaders/game.toml", MANIFEST + '# See "host.cpp"')
        self.write("shaders/host.cpp", "")
        log = self.configure("""add_shaders(game_shaders MANIFEST shaders/game.toml)
            get_target_property(sources game_shaders SOURCES)
            message(STATUS "${sources}")""")
        for name in ("game.toml", "lit.frag", "post/blur.frag"):
            self.assertIn(f"shaders/{name}", log)
        self.assertNotIn("host.cpp", log)

    def test_rejects_invalid_arguments(self) -> None:
        for arguments, message in [("", "needs MANIFEST or SOURCES"), ("EMBED X MANIFEST a", "unknown arguments: X"),
                                   ("MANIFEST a SHARDS 0", "SHARDS must be a positive"),
                                   ("MANIFEST a NAME", "no value")]:
            self.assertIn(message, self.configure(f"add_shaders(game_shaders {arguments})", status=1))

    def test_cpacks_packages_work_wherever_they_are_unpacked(self) -> None:
        self.run_command(Path(CMAKE).with_name("cpack"), "--config", BINARY_DIR / "CPackConfig.cmake", "-B", "packed")
        shutil.unpack_archive(next(self.root.glob("packed/*.tar.gz")), self.root / "tgz")
        self.run_command("dpkg-deb", "--extract", next(self.root.glob("packed/*.deb")), "deb")
        for unpacked in (next(self.root.glob("tgz/*")), self.root / "deb/usr"):
            self.configure("add_shaders(game_shaders MANIFEST shaders/game.toml)", "--fresh",
                           f"-DCMAKE_PREFIX_PATH={unpacked}")
            self.assertIn(f"{unpacked}/bin/shadercook cook", self.read("build/build.ninja").decode())
            self.assert_matches_clean()

    def test_find_vulkan_takes_the_drop_ins(self) -> None:
        tools = {"glslc": "GLSLC", "glslangValidator": "GLSLANG_VALIDATOR", "dxc": "dxc"}
        for name in tools:
            (self.root / name).symlink_to(TOOL)
        self.write("sky.hlsl", "float4 main() : SV_Target { return 1; }")
        self.configure("""add_shaders(game_shaders MANIFEST shaders/game.toml)
            add_custom_target(drop_ins WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}
                COMMAND Vulkan::glslc shaders/post/blur.frag -o 1.spv
                COMMAND Vulkan::glslangValidator -V shaders/post/blur.frag -o 2.spv
                COMMAND ${Vulkan_dxc_EXECUTABLE} -spirv -T ps_6_0 sky.hlsl -Fo 3.spv)""",
                       *(f"-DVulkan_{variable}_EXECUTABLE={self.root / name}" for name, variable in tools.items()),
                       use="""enable_language(CXX)
                           find_package(ShaderCook REQUIRED)
                           find_package(Vulkan REQUIRED COMPONENTS glslc glslangValidator)""")
        self.build("drop_ins")
        self.assertEqual(len(list(self.root.glob("*.spv"))), 3)

    def test_a_subproject_of_a_cross_build_runs_the_hosts_tool_and_installs_nothing(self) -> None:
        self.write("main.cpp", MAIN.replace("OPEN", "game::open(argv[1])"))
        self.configure("add_shaders(game_shaders MANIFEST shaders/game.toml)" + GAME, "-DCMAKE_SYSTEM_NAME=Linux",
                       f"-DSHADERCOOK_EXECUTABLE={TOOL}",
                       use=f"""include(FetchContent)
                           FetchContent_Declare(cook SOURCE_DIR "{SOURCE_DIR}")
                           FetchContent_MakeAvailable(cook)""")
        self.build("all")
        self.run_command(self.find_game_executable(), self.get_archive_path())
        self.run_command(CMAKE, "--install", "build", "--prefix", "package")
        self.assertFalse((self.root / "package").exists())

    def test_a_subproject_optimizes_itself_and_not_the_game(self) -> None:
        self.config = "Debug"
        self.write("main.cpp", "int main() {}")
        self.configure("add_shaders(game_shaders MANIFEST shaders/game.toml)" + GAME, "-DCMAKE_CXX_FLAGS_RELEASE=-O2",
                       "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", use=f'add_subdirectory("{SOURCE_DIR}" cook)')
        entries = self.read_json("build/compile_commands.json")
        commands = {Path(each["file"]).name: each["command"] for each in entries if "/cook/cli/" not in each["file"]}
        self.assertIn("-O2", commands["compiler.cpp"])
        self.assertNotIn("-O2", commands["main.cpp"])
        self.assertNotIn("incremental_test.cpp", commands)


if __name__ == "__main__":
    unittest.main()
