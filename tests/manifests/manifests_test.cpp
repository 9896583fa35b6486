#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "manifests/load.h"
#include "manifests/patterns.h"
#include "manifests/settings.h"
#include "support/paths.h"
#include "support/text.h"

namespace shadercook::manifests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Strings = std::vector<std::string>;

struct MemoryFileSystem : FileSystem {
    std::error_code read(const std::string& path, std::string& bytes) override {
        if (!files.contains(path)) return std::make_error_code(std::errc::no_such_file_or_directory);
        bytes = files[path];
        return {};
    }

    std::vector<Entry> listEntries(const std::string& directory) override {
        std::vector<Entry> found;
        for (const auto& [path, bytes] : files) {
            if (!path.starts_with(directory + '/')) continue;
            const std::string rest = path.substr(directory.size() + 1);
            const std::string name = rest.substr(0, rest.find('/'));
            if (found.empty() || found.front().name != name) found.insert(found.begin(), {name, name != rest});
        }
        return found;
    }

    std::map<std::string, std::string> files;
};

class ManifestTest : public testing::Test {
protected:
    const Manifest& loadManifest(const std::string& text, const std::string& path = "/p/game.toml") {
        disk.files[path] = text;
        return manifest = loadManifests({&path, 1}, overrides, disk);
    }

    const Shader& loadShader(const std::string& text, const std::string& path = "/p/game.toml") {
        EXPECT_THAT(getMessages(text, path), IsEmpty());
        return manifest.shaders.at(0);
    }

    Strings getMessages(const std::string& text, const std::string& path = "/p/game.toml") {
        Strings lines;
        for (const auto& diagnostic : loadManifest(text, path).diagnostics) {
            lines.push_back(
                formatText("{}:{}: {}", diagnostic.location.line, diagnostic.location.column, diagnostic.message));
        }
        return lines;
    }

    // Each variant as its shader's name and its command line.
    Strings listVariants() const {
        Strings lines;
        std::vector<uint32_t> choices;
        std::vector<Define> defines;
        for (const Shader& shader : manifest.shaders) {
            const std::vector<bool> isIncluded = shader.findIncludedVariants();
            for (uint32_t variant = 0; variant < shader.getGridSize(); ++variant) {
                shader.getValueIndices(variant, choices);
                EXPECT_EQ(isIncluded[variant], shader.isIncluded(choices)) << shader.formatOptions(variant);
                if (!shader.isIncluded(choices)) continue;
                shader.listDefines(choices, defines);
                lines.push_back(shader.name);
                for (const Define& define : defines) {
                    if (!define.undefine) appendText(lines.back(), " {}={}", define.name, define.value);
                }
            }
        }
        return lines;
    }

    MemoryFileSystem disk;
    Overrides overrides;
    Manifest manifest;
};

TEST_F(ManifestTest, ExpandsOptionsInTheOrderWritten) {
    const Shader& lit = loadShader(R"(
        [shader.lit]
        sources = ["lit.frag", "brdf.glsl"]
        options.TAPS = [4, 16]
        options.SHADOWS = [false, true]
        exclude = [{ SHADOWS = false, TAPS = 16 }]
        [shader.a]
        sources = "a.vert")");
    EXPECT_THAT(listVariants(), ElementsAre("lit TAPS=4", "lit TAPS=4 SHADOWS=1", "lit TAPS=16 SHADOWS=1", "a"));
    EXPECT_EQ(lit.formatOptions(1), "TAPS=4 SHADOWS=true");
    EXPECT_THAT(lit.sources, ElementsAre("/p/lit.frag", "/p/brdf.glsl"));
    EXPECT_EQ(lit.compileOptions.stage, Stage::Fragment);
}

TEST_F(ManifestTest, NumbersKeepTheirSpelling) {
    loadShader(
        "shader.\"\xC3\xA9\" = { sources = 'a.vert', options.X = [1.0, 0.50,1e3, 0xFF, 1_000, 0b11, -2, 'hi'] }");
    Strings spellings;
    for (const MacroValue& value : manifest.shaders[0].options[0].values) spellings.push_back(value.spelling);
    EXPECT_THAT(spellings, ElementsAre("1.0", "0.50", "1e3", "0xFF", "1000", "3", "-2", "hi"));
}

TEST_F(ManifestTest, AShaderOverridesAndAddsToTheTop) {
    overrides.defines = {parseMacro("C=9"), parseMacro("D")};
    overrides.includeDirs = {"/cli"};
    const Shader& sky = loadShader(R"(
        target = "vulkan1.3"
        include_dirs = ["top"]
        defines = { A = 1, B = 2, C = 3, E = 5 }
        hlsl.register_shifts = { t = 1, s = 2 }
        hlsl.shader_model = 6.2
        [shader.sky]
        sources = 'sub\sky.hlsl'
        stage = "ps"
        entry = "PSMain"
        include_dirs = "own"
        defines = { A = false, B = "two" }
        options.E = [6]
        hlsl.register_shifts.t = 7)");
    EXPECT_THAT(listVariants(), ElementsAre("sky B=two C=9 D=1 E=6"));
    EXPECT_THAT(sky.sources, ElementsAre("/p/sub/sky.hlsl"));
    EXPECT_THAT(sky.compileOptions.includeDirs, ElementsAre("/p/own", "/p/top", "/cli"));
    EXPECT_THAT(sky.compileOptions.hlsl.registerShifts,
                ElementsAre(RegisterShift{RegisterClass::S, 2}, RegisterShift{RegisterClass::T, 7}));
    EXPECT_EQ(sky.compileOptions.language, Language::Hlsl);
    EXPECT_EQ(sky.compileOptions.hlsl.shaderModel, 62);
    EXPECT_EQ(sky.compileOptions.target.vulkanMinor, 3);
}

TEST_F(ManifestTest, ReportsErrorsWithLocations) {
    const std::string shader = "[shader.a]\nsources = 'a.vert'\n";
    const std::pair<std::string, std::string> cases[] = {
        {"include_dir = []", "1:1: unknown key 'include_dir'; did you mean 'include_dirs'?"},
        {"hlsl.lyaout = 'dx'", "1:6: unknown key 'lyaout'; did you mean 'layout'?"},
        {"layout = 'dx'", "1:1: unknown key 'layout'; did you mean 'hlsl.layout'?"},
        {"[shader.a]\n  source = 'a.vert'", "2:3: unknown key 'source'; did you mean 'sources'?"},
        {"target = 'vulkan2'", "1:10: unknown target 'vulkan2'; expected one of vulkan1.0, "},
        {"target = 3", "1:10: 'target' must be a string, got 3"},
        {"target = ", "1:10: while parsing"},
        {"[shader.a]", "1:9: shader 'a' has no 'sources'"},
        {"shader.a.sources = 'a.glsl'", "1:8: cannot infer the stage of shader 'a'"},
        {"shader.a.sources = ['a.vert', 'b.frag']", "different stages, vertex and fragment"},
        {"defines = { 'a b' = 1 }", "1:13: 'a b' is not a valid macro name"},
        {"defines.A = \"1\\n#error\"", "must be one line"},
        {"hlsl.register_shifts.t = -1", "1:26: 't' must be an integer from 0 to 2147483647, got -1"},
        {"hlsl.version = 2020", "must be 2016, 2017, 2018 or 2021"},
        {shader + "options.X = []", "3:13: option 'X' needs at least one value"},
        {shader + "options.X = [1, '1']", "3:17: option 'X' has duplicate value 1"},
        {shader + "options.TAPS = [1]\nexclude = [{ TAP = 1 }]", "4:14: unknown option 'TAP'; did you mean 'TAPS'?"},
        {shader + "options.X = [1]\nexclude = [{ X = 2 }]", "4:18: option 'X' has no value 2"},
        {shader + "options.X = [1, 2]\nexclude = [{ X = [1, 2] }]", "every variant of shader 'a' is excluded"},
        {shader + "[pipeline.p]\nstages = ['a', 'b']", "4:16: unknown shader 'b'"},
        {shader + "[pipeline.p]\nstages = ['a', 'a']\n[pipeline.q]\nstages = 'a'",
         "4:16: pipeline 'p' has duplicate stage 'a'"},
        {shader + "[pipeline.p]\nstage = ['a']", "4:1: unknown key 'stage'; did you mean 'stages'?"},
        {"include = 'game.toml'", "1:11: cannot read the manifest '/p/game.toml': it includes itself"},
        {"include = 'none.toml'", "1:11: cannot read the manifest '/p/none.toml'"},
        {"", "the manifest lists no shader"},
        {R"(files = "post\lit.frag")", "so write '/' in a path"},
        {R"(shader.a.sources = "post\new.frag")", "1:20: a path in 'sources' contains a control character"},
        {"files = ['*.comp']", "1:10: no file matches '*.comp'"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(getMessages(text), ElementsAre(HasSubstr(message))) << text;
}

TEST_F(ManifestTest, RejectsTooManyVariantsWithTheirCount) {
    std::string text = "[shader.a]\nsources = 'a.vert'\n";
    for (int option = 0; option < 70; ++option) appendText(text, "options.O{} = [false, true]\n", option);
    EXPECT_THAT(getMessages(text), ElementsAre(HasSubstr("has 1180591620717411303424 variants; the limit")));
}

TEST_F(ManifestTest, AcceptsAnyEncodingAndLineEnding) {
    const std::string text = "# caf\xE9\r\nshader.'a#\xC3\xA9'.sources = 'a.vert' # \xFF\r\n";
    EXPECT_EQ(loadShader(text).name, "a#\xC3\xA9");
    EXPECT_EQ(loadShader("\xEF\xBB\xBF" + text).name, "a#\xC3\xA9");
    std::string utf16 = "\xFF\xFE";
    for (const char c : std::string_view("shader.b.sources = 'a.vert'")) (utf16 += c) += '\0';
    EXPECT_EQ(loadShader(utf16).name, "b");
    EXPECT_EQ(loadShader("files = 'A.FRAG.HLSL'").compileOptions.language, Language::Hlsl);
    EXPECT_EQ(loadShader("## Caf\xE9 \"\r\na.hlsl -T ps -o x\\y\r\n", "/p/A.CFG").name, "x/y/a");
    const Shader& shader = loadShader("# \xFF\ndefines = { B = 'é', C = 0.10 }\nfiles = 'a.vert'\noptions.A = 0xF\n");
    EXPECT_EQ(shader.defines.at(1).value.spelling + shader.options.at(0).values.at(0).spelling, "0.100xF");
}

TEST_F(ManifestTest, IncludesInheritSettingsAndDoNotLeakThem) {
    disk.files["/p/common/base.toml"] = "defines.BASE = 1\ninclude_dirs = ['inc']";
    disk.files["/p/post/post.toml"] = "defines.POST = 1\nfiles = ['*.frag']";
    disk.files["/p/post/blur.frag"] = "";
    const Shader& blur = loadShader(R"(
        settings_from = "common/base.toml"
        include = ["post/post.toml", "post/../post/post.toml"]
        shader.full.sources = "full.vert"
        pipeline.p.stages = ["full", "post/blur.frag"])");
    EXPECT_THAT(listVariants(), ElementsAre("post/blur.frag BASE=1 POST=1", "full BASE=1"));
    EXPECT_THAT(blur.compileOptions.includeDirs, ElementsAre("/p/common/inc"));
    EXPECT_EQ(blur.compileOptions.baseDir, "/p");
    EXPECT_THAT(manifest.pipelines.at(0).shaders, ElementsAre(1, 0));
}

TEST_F(ManifestTest, ADuplicateShaderNotesThePreviousDefinition) {
    disk.files["/p/other.toml"] = "shader.a.sources = 'b.vert'";
    EXPECT_THAT(getMessages("include = 'other.toml'\nshader.a.sources = 'a.vert'"),
                ElementsAre("2:8: redefinition of shader 'a'"));
    EXPECT_EQ(manifest.diagnostics[0].notes.at(0).location.file, "/p/other.toml");
}

TEST_F(ManifestTest, MatchesPatternsInOrder) {
    for (const char* path : {"b.frag", "a.frag", ".x.frag", "\xC3\xA9.frag", "ab.vert", "d/c.frag", "d/e/f.frag",
                             ".g/h.frag", "d/b/CMakeCache.txt", "d/b/i.frag"}) {
        disk.files[joinPath("/p", path)] = "";
    }
    EXPECT_THAT(matchPattern("/p", "?.frag", disk), ElementsAre("a.frag", "b.frag", "\xC3\xA9.frag"));
    EXPECT_THAT(matchPattern("/p", "a*", disk), ElementsAre("a.frag", "ab.vert"));
    EXPECT_THAT(matchPattern("/p", "*/*.frag", disk), ElementsAre("d/c.frag"));
    EXPECT_THAT(matchPattern("/p", "d/**/*.frag", disk), ElementsAre("d/c.frag", "d/e/f.frag"));
    EXPECT_THAT(matchPattern("/p", "**/**/e/f.frag", disk), ElementsAre("d/e/f.frag"));
    EXPECT_THAT(matchPattern("/q", "/p/d/*", disk), ElementsAre("/p/d/c.frag"));
    loadShader("files = ['a*.frag', 'a.frag', './b.frag']");
    EXPECT_THAT(listVariants(), ElementsAre("a.frag", "b.frag"));
}

TEST_F(ManifestTest, AcceptsNonAsciiOnlyInStringsAndComments) {
    EXPECT_THAT(getMessages("# \xE9\n[shader.caf\xC3\xA9]\n"), ElementsAre(HasSubstr("2:12")));
    EXPECT_THAT(getMessages("a = 1'\xC3\xA9'"), ElementsAre(HasSubstr("1:6")));
    EXPECT_THAT(getMessages("files = “a.vert”"), ElementsAre(HasSubstr("a string needs straight quotes")));
    const Shader& shader = loadShader("[shader.a]\nsources = \"\"\"\n\xC3\xA9#1.frag\"\"\" # \xE9\n");
    EXPECT_THAT(shader.sources, ElementsAre("/p/\xC3\xA9#1.frag"));
}

TEST_F(ManifestTest, ReadsShaderMakeConfigs) {
    overrides.defines = {parseMacro("VK")};
    const Shader& blit = loadShader(R"(// A comment
        post/blit.ps.hlsl -T ps -E {main,Sharp} -D ARRAY={0, 1} -DBINS=256
        #ifdef VK
        a.hlsl -T vs -o out -s _x -m 6_0 --noRegShifts
        #else
        b.hlsl -T vs
        #endif
        #if 0
        not even a shader
        #endif
        c.hlsl -T cs -D A=0
        c.hlsl -T cs -D A=1 -D B={x,y})",
                                    "/p/shaders.cfg");
    EXPECT_THAT(listVariants(),
                ElementsAre("post/blit.ps BINS=256 VK=1 ARRAY=0", "post/blit.ps BINS=256 VK=1 ARRAY=1",
                            "post/blit_Sharp.ps BINS=256 VK=1 ARRAY=0", "post/blit_Sharp.ps BINS=256 VK=1 ARRAY=1",
                            "out/a_x VK=1", "c VK=1 A=0", "c VK=1 A=1 B=x", "c VK=1 A=1 B=y"));
    EXPECT_EQ(blit.compileOptions.hlsl.registerShifts.at(3), (RegisterShift{RegisterClass::U, 400, 0}));
    EXPECT_TRUE(blit.compileOptions.hlsl.native16Bit);
    EXPECT_THAT(manifest.shaders[2].compileOptions.hlsl.registerShifts, IsEmpty());
    EXPECT_FALSE(manifest.shaders[2].compileOptions.hlsl.native16Bit);
}

TEST_F(ManifestTest, AnIncludedShaderMakeConfigKeepsTheDefaultsThatAreNotOverridden) {
    disk.files["/p/a.cfg"] = "#if 0\n#if 1\nb.hlsl\n#endif\n#endif\na.hlsl -T ps --compilerSPIRV dxc";
    const Options defaults = loadShader("include = 'a.cfg'").compileOptions;
    EXPECT_EQ(defaults.target.vulkanMinor, 3);
    EXPECT_EQ(defaults.hlsl.registerShifts.size(), 4U * 8);
    EXPECT_THAT(defaults.hlsl.registerShifts, testing::Contains(RegisterShift{RegisterClass::T, 200, 7}));
    const Options overridden =
        loadShader("include = 'a.cfg'\ntarget = 'vulkan1.1'\nhlsl.register_shifts.s = 8").compileOptions;
    EXPECT_EQ(overridden.target.vulkanMinor, 1);
    EXPECT_THAT(overridden.hlsl.registerShifts, ElementsAre(RegisterShift{RegisterClass::S, 8}));
}

TEST_F(ManifestTest, RejectsADefineThatNamesAnOption) {
    const std::string manifestText = "options.A = [1, 2]\n[shader.a]\nsources = 'a.vert'\n";
    EXPECT_THAT(getMessages(manifestText + "defines.A = 1"),
                ElementsAre(HasSubstr("4:9: define 'A' conflicts with option")));
    overrides.defines = {parseMacro("A=1")};
    EXPECT_THAT(getMessages(manifestText), ElementsAre(HasSubstr("'-D A' conflicts with option 'A' of shader 'a'")));
    EXPECT_THAT(getMessages("a.hlsl -T ps -D A={0,1}", "/p/a.cfg"), ElementsAre(HasSubstr("'-D A' conflicts")));
}

TEST_F(ManifestTest, RejectsInvalidShaderMakeConfigs) {
    const std::pair<std::string, std::string> cases[] = {
        {"a.hlsl", "1:1: missing shader profile"},
        {"a.hlsl -T ps --fast", "1:14: unknown option '--fast'"},
        {"a.hlsl -T ps --compilerSPIRV SLANG", "1:30: unsupported value 'SLANG' for option '--compilerSPIRV'"},
        {"a.hlsl -T", "1:8: '-T' needs a value"},
        {"a.hlsl -T ps -X \"-Zpr -what\"", "1:17: unsupported value '-Zpr -what' for option '-X'"},
        {"a.hlsl -T ps -D A={0,1", "1:17: 'A={0,1' has an unclosed brace"},
        {"a.hlsl -T ps -D \"A=1", "1:17: missing closing quote"},
        {"# if 0", "1:1: write '#if' for the directive"},
        {"#ifdef A", "1:1: unterminated conditional directive; expected #endif"},
        {"#else", "1:1: #else without #if"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(getMessages(text, "/p/a.cfg"), ElementsAre(HasSubstr(message)));
}

TEST(Schema, HasEverySettingAndNoOther) {
    const auto schema = nlohmann::json::parse(std::ifstream(SHADERCOOK_SOURCE_DIR "/manifests/manifest.schema.json"));
    const nlohmann::json& definitions = schema["definitions"];
    Strings names;
    for (const auto& [name, rule] : definitions["shader"]["properties"].items()) {
        if (name == "sources") continue;
        EXPECT_TRUE(schema["properties"].contains(name)) << name;
        const nlohmann::json inner = definitions.at(name).value("properties", nlohmann::json::object());
        if (inner.empty()) names.push_back(name);
        for (const auto& item : inner.items()) names.push_back(name + '.' + item.key());
    }
    EXPECT_THAT(names, testing::UnorderedElementsAreArray(listSettingNames()));
}

}  // namespace
}  // namespace shadercook::manifests
