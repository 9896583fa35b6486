// Runs the three drop-in command lines in a temporary directory.
#include "cook/dropin/dropin.h"

#include <gmock/gmock.h>

#include <cstring>
#include <filesystem>
#include <iterator>
#include <ranges>
#include <sstream>

#include "cook/platform/atomic_write.h"
#include "cook/platform/files.h"
#include "cook/platform/process.h"
#include "cook/spirv_tools/spirv_tools.h"

namespace shadercook {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr char kResources[] = R"(#version 450
layout(binding = 1) uniform texture2D picture;
uniform sampler filtering;
layout(set = 1, binding = 2) uniform texture2D other;
uniform Block { float scale; vec3 tint; } block;
buffer Unused { int count; } unused;
layout(location = 0) out vec4 color;
void main() {
    color = texture(sampler2D(picture, filtering), block.tint.xy) + texture(sampler2D(other, filtering), vec2(0));
    color = min(color, block.scale);
}
)";

constexpr char kPixelShader[] = R"(
Texture2D picture : register(t1);
SamplerState filtering : register(s2, space1);
RWStructuredBuffer<float> unused : register(u3);
float4 Shade(float2 uv : TEXCOORD0) : SV_Target { return picture.Sample(filtering, uv); }
)";

class DropIn : public testing::Test {
protected:
    void SetUp() override {
        directory_ = fs::path(testing::TempDir()) / ("dropin-" + std::to_string(platform::getProcessId()));
        fs::create_directories(directory_ / "my lib");
        fs::current_path(directory_);
        writeFile("a.vert", "#version 450\nvoid main() { gl_Position = vec4(1); }\n");
        writeFile("r.frag", kResources);
        writeFile("p.hlsl", kPixelShader);
    }

    void TearDown() override {
        fs::current_path(directory_.parent_path());
        fs::remove_all(directory_);
    }

    static void writeFile(const std::string& path, std::string_view text) {
        ASSERT_FALSE(platform::writeFile(path, text));
    }

    static std::string readFile(const std::string& path) {
        std::string bytes;
        EXPECT_FALSE(platform::readFile(path, bytes)) << path;
        return bytes;
    }

    static std::string disassembleFile(const std::string& path) {
        const std::string bytes = readFile(path);
        std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
        std::memcpy(words.data(), bytes.data(), std::span(words).size_bytes());
        return spirv_tools::disassemble(words).text;
    }

    int runCommand(const std::string& command) {
        std::istringstream stream(command);
        const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
        testing::internal::CaptureStdout();
        testing::internal::CaptureStderr();
        const int result = dropin::runTool(words[0], std::span(words).subspan(1));
        standardError = testing::internal::GetCapturedStderr();
        standardOutput = testing::internal::GetCapturedStdout();
        return result;
    }

    std::string expectSuccess(const std::string& command) {
        EXPECT_EQ(runCommand(command), 0) << command;
        EXPECT_EQ(standardError, "") << command;
        return standardOutput;
    }

    std::string expectFailure(const std::string& command) {
        EXPECT_EQ(runCommand(command), 1) << command;
        return standardError;
    }

    std::string standardOutput, standardError;

private:
    fs::path directory_;
};

TEST_F(DropIn, GlslcNamesItsOutputsAndPrintsNothing) {
    EXPECT_EQ(expectSuccess("glslc a.vert"), "");
    EXPECT_THAT(disassembleFile("a.spv"), AllOf(HasSubstr("Version: 1.0"), HasSubstr("OpEntryPoint Vertex")));
    writeFile("b.glsl", "#version 450\n#pragma shader_stage(compute)\nvoid main() {}\n");
    expectSuccess("glslc -c --target-env=vulkan1.1 --target-spv=spv1.4 a.vert b.glsl");
    EXPECT_THAT(disassembleFile("a.vert.spv"), HasSubstr("Version: 1.4"));
    EXPECT_THAT(disassembleFile("b.spv"), HasSubstr("GLCompute"));
    expectSuccess("glslc -S a.vert");
    EXPECT_EQ(readFile("a.vert.spvasm"), disassembleFile("a.spv"));
}

TEST_F(DropIn, GlslcKeepsNamesUnlessItOptimizes) {
    EXPECT_THAT(expectSuccess("glslc -S a.vert -o -"), AllOf(HasSubstr("OpName"), Not(HasSubstr("OpLine"))));
    EXPECT_THAT(expectSuccess("glslc -S -O a.vert -o -"), Not(HasSubstr("OpName")));
    EXPECT_THAT(expectSuccess("glslc -S -O -g a.vert -o -"), AllOf(HasSubstr("OpName"), HasSubstr("OpLine")));
}

TEST_F(DropIn, WritesModulesAsSource) {
    EXPECT_THAT(expectSuccess("glslc -mfmt=c a.vert -o -"),
                AllOf(StartsWith("{0x07230203,0x00010000,"), HasSubstr("0x00010038}\n")));
    EXPECT_THAT(expectSuccess("glslc -mfmt=num a.vert -o -"), StartsWith("0x07230203,"));
    expectSuccess("glslang -V a.vert --vn code -o a.h");
    EXPECT_THAT(readFile("a.h"), HasSubstr("const uint32_t code[] = {\n\t0x07230203,"));
    expectSuccess("glslang -V a.vert -x -o a.inc");
    EXPECT_THAT(readFile("a.inc"), StartsWith("0x07230203,"));
    expectSuccess("dxc -spirv -T ps_6_0 -E Shade p.hlsl -Fh p.h");
    EXPECT_THAT(readFile("p.h"), HasSubstr("const unsigned char g_Shade[] = {\n  0x03,0x02,0x23,0x07,"));
}

TEST_F(DropIn, WritesDependencies) {
    writeFile("my lib/x.h", "");
    writeFile(
        "d.vert",
        "#version 450\n#extension GL_GOOGLE_include_directive : enable\n#include \"my lib/x.h\"\nvoid main() {}\n");
    const auto isRuleFor = [](const std::string& target) {
        return AllOf(StartsWith(target + ":"), HasSubstr("d.vert"), HasSubstr("my\\ lib/x.h"));
    };
    EXPECT_THAT(expectSuccess("glslc -M d.vert"), isRuleFor("d.vert.spv"));
    expectSuccess("glslc -MD d.vert -o d.spv");
    EXPECT_THAT(readFile("d.spv.d"), isRuleFor("d.spv"));
    expectSuccess("glslc -MD -MF deps -MT goal d.vert");
    EXPECT_THAT(readFile("deps"), isRuleFor("goal"));
    expectSuccess("glslang -V d.vert --depfile deps");
    EXPECT_THAT(readFile("deps"), isRuleFor("vert.spv"));
    expectSuccess("dxc -spirv -T ps_6_0 -E Shade p.hlsl -MD -Fo p.spv");
    EXPECT_THAT(readFile("p.d"), AllOf(StartsWith("p.spv:"), HasSubstr("p.hlsl")));
    EXPECT_THAT(expectSuccess("dxc -M p.hlsl"), StartsWith("p.hlsl:"));
}

TEST_F(DropIn, UsesTheDefaultMacroValueOfEachTool) {
    writeFile("e.vert", "[A B C]\n");
    EXPECT_EQ(expectSuccess("glslc -E -DA -D B=2 -DC -UC e.vert"), "[2 C]\n");
    EXPECT_EQ(expectSuccess("glslang -E -DA --D B=2 e.vert"), "[2 C]\n");
    expectSuccess("dxc -P -Fi e.txt /DA -D B=2 e.vert");
    EXPECT_THAT(readFile("e.txt"), HasSubstr("[1 2 C]\n"));
    expectSuccess("dxc -P old.txt e.vert");
    EXPECT_THAT(readFile("old.txt"), HasSubstr("[A B C]\n"));
}

TEST_F(DropIn, ExpandsMacroOperandsAsEachToolDoes) {
    writeFile("m.vert", "#define N 3\n#define BOTH(x) #x TEXCOORD##x\nBOTH(N)\n");
    EXPECT_THAT(expectSuccess("glslc -E m.vert"), HasSubstr("\"N\" TEXCOORDN"));
    EXPECT_THAT(expectSuccess("glslang -E m.vert"), HasSubstr("\"3\" TEXCOORDN"));
    EXPECT_THAT(expectSuccess("glslang -E -D m.vert"), HasSubstr("\"3\" TEXCOORD3"));
    EXPECT_THAT(expectSuccess("dxc -P -Fi - -flegacy-macro-expansion m.vert"), HasSubstr("\"N\" TEXCOORD3"));
}

TEST_F(DropIn, ReadsResponseFilesAndPreambles) {
    writeFile("e.vert", "#version 450\nNAME\n");
    writeFile("args", "\xEF\xBB\xBF-E \"-P#define NAME \\\"a b\\\"\"\r\n  e.vert\r\n");
    EXPECT_EQ(expectSuccess("glslang @args"), "#version 450\n\"a b\"\n");
    writeFile("loop", "@loop");
    EXPECT_THAT(expectFailure("glslc @loop"), HasSubstr("response files"));
    EXPECT_THAT(expectFailure("glslc @absent"), HasSubstr("cannot read response file 'absent'"));
}

TEST_F(DropIn, GlslangLinksEachStage) {
    writeFile(
        "main.frag",
        "#version 450\nlayout(location = 0) out float o;\nint a[];\nfloat f();\nvoid main() { o = f() + a[2]; }\n");
    writeFile("lib.frag", "#version 450\nint a[];\nfloat f() { return a[6]; }\n");
    EXPECT_EQ(expectSuccess("glslang -V main.frag a.vert lib.frag"), "main.frag\na.vert\nlib.frag\n");
    EXPECT_THAT(disassembleFile("frag.spv"), HasSubstr("OpFunctionCall"));
    EXPECT_THAT(disassembleFile("vert.spv"), HasSubstr("Vertex"));
    EXPECT_THAT(
        expectSuccess("glslang --quiet -H -i main.frag lib.frag"),
        ContainsRegex("unit main.frag.*at least 3.*call f.*unit lib.frag.*linked fragment stage.*OriginUpperLeft.*"
                      "a: int\\[7\\].*OpEntryPoint"));
}

TEST_F(DropIn, GlslangChecksStagesAgainstEachOther) {
    writeFile("fog.frag",
              "#version 450\nlayout(location = 1) in float fog;\nlayout(location = 0) out float o;\n"
              "void main() { o = fog; }\n");
    EXPECT_THAT(expectFailure("glslang -V -l a.vert fog.frag"), ContainsRegex("fog.frag:2:[0-9]+: error: .*'fog'"));
    writeFile("bad.frag", "#version 450\nvoid main() { x; }\n");
    EXPECT_THAT(expectFailure("glslang -V a.vert bad.frag"), HasSubstr("bad.frag:2:15: error:"));
    EXPECT_FALSE(fs::exists("vert.spv"));
}

TEST_F(DropIn, GlslangChoosesClientsAndEntryPoints) {
    expectSuccess("glslang a.vert");
    EXPECT_FALSE(fs::exists("vert.spv"));
    EXPECT_THAT(expectSuccess("glslang -G --amb --aml -D -S frag -e Shade --spirv-dis p.hlsl"),
                HasSubstr("OriginLowerLeft"));
    EXPECT_THAT(
        expectSuccess(
            "glslang --client vulkan100 --target-env spirv1.3 -H -S frag -e run --sep Shade --spirv-val p.hlsl"),
        AllOf(HasSubstr("Version: 1.3"), ContainsRegex("OpEntryPoint Fragment %[A-Za-z_0-9]+ \"run\"")));
    writeFile("i.vert", "#version 450\n#include \"a.vert\"\n");
    EXPECT_THAT(expectFailure("glslang -V i.vert"), HasSubstr("i.vert:2:2: error: #include requires"));
    EXPECT_EQ(expectFailure("glslang -s -V i.vert"), "");
}

TEST_F(DropIn, ShiftsAndAssignsBindings) {
    EXPECT_THAT(expectFailure("glslc r.frag"), HasSubstr("needs a binding"));
    EXPECT_THAT(expectSuccess("glslang -H --amb --stb 20 --stb 100 1 --ssb frag 21 --sub vert 50 r.frag"),
                AllOf(HasSubstr("%picture Binding 21"), HasSubstr("%other Binding 102"),
                      HasSubstr("%filtering Binding 22"), HasSubstr("%block Binding 0")));
    EXPECT_THAT(expectSuccess("glslang -H --amb --rsb 3 --hlsl-iomap --suavb 40 r.frag"),
                AllOf(HasSubstr("%picture DescriptorSet 3"), HasSubstr("%other DescriptorSet 1"),
                      HasSubstr("%unused Binding 40")));
    EXPECT_THAT(expectSuccess("glslc -S -o - -fshader-stage=frag -fentry-point=Shade -fresource-set-binding t1 4 5 "
                              "-fsampler-binding-base 10 p.hlsl"),
                AllOf(HasSubstr("%picture DescriptorSet 4"), HasSubstr("%picture Binding 5"),
                      HasSubstr("%filtering Binding 12")));
    EXPECT_THAT(expectSuccess("dxc -spirv -T ps_6_0 -E Shade -fvk-t-shift 10 all -fvk-s-shift 20 1 p.hlsl"),
                AllOf(HasSubstr("%picture Binding 11"), HasSubstr("%filtering Binding 22")));
    EXPECT_THAT(expectSuccess("dxc -spirv -T ps_6_0 -E Shade -fvk-bind-register s2 1 7 8 p.hlsl"),
                AllOf(HasSubstr("%filtering Binding 7"), HasSubstr("%filtering DescriptorSet 8")));
}

TEST_F(DropIn, PassesOptionsToTheCompiler) {
    const std::string glslc = "glslc -S -o - -O -g -fauto-bind-uniforms r.frag";
    EXPECT_THAT(expectSuccess(glslc), AllOf(HasSubstr("FMin"), HasSubstr("1 Offset 16"), Not(HasSubstr("%unused"))));
    EXPECT_THAT(expectSuccess(glslc + " -fnan-clamp -fhlsl-offsets -fpreserve-bindings"),
                AllOf(HasSubstr("NMin"), HasSubstr("1 Offset 4"), HasSubstr("%unused")));
    EXPECT_THAT(
        expectSuccess("dxc /spirv /Tps_6_0 /EShade -fspv-reflect -fspv-preserve-bindings -fspv-entrypoint-name=go "
                      "-fspv-target-env=vulkan1.1spirv1.4 -HV 2018 p.hlsl"),
        AllOf(HasSubstr("UserSemantic \"TEXCOORD0\""), HasSubstr("%unused"), HasSubstr("\"go\""),
              HasSubstr("Version: 1.4")));
    writeFile("old.vert", "#version 120\nvoid main() { gl_Position = vec4(__VERSION__); }\n");
    EXPECT_THAT(expectSuccess("glslc -std=450core -S -o - old.vert"), HasSubstr("%float 450"));
}

TEST_F(DropIn, ControlsWarnings) {
    writeFile("w.vert", "#version 450\n#warning careful\nvoid main() {}\n");
    EXPECT_EQ(runCommand("glslc w.vert"), 0);
    EXPECT_THAT(standardError, HasSubstr("warning: careful"));
    expectSuccess("glslc -w w.vert");
    writeFile("t.hlsl", "float2 main(float4 p : P) : SV_Target { return p; }");
    EXPECT_THAT(expectFailure("dxc -spirv -T ps_6_0 -WX t.hlsl"), HasSubstr("implicit-truncation"));
    expectSuccess("dxc -spirv -T ps_6_0 -WX -Wno-conversion t.hlsl");
    expectSuccess("glslc -fshader-stage=frag t.hlsl");
    expectSuccess("glslc -Werror -Wno-warning-directive w.vert");
    EXPECT_THAT(expectFailure("glslc -Werror w.vert"), HasSubstr("error: careful"));
    EXPECT_THAT(expectFailure("glslc -Werror=warning-directive w.vert"), HasSubstr("error: careful"));
}

TEST_F(DropIn, DxcWritesDiagnosticsToAFile) {
    writeFile("c.hlsl", "cbuffer C { float x = 1; };\nfloat main() : SV_Target { return x; }");
    expectSuccess("dxc -spirv -T ps_6_0 -WX -Wno-vk-ignored-features c.hlsl");
    EXPECT_EQ(expectFailure("dxc -spirv -T ps_6_0 -WX -Fe log c.hlsl"), "");
    EXPECT_THAT(readFile("log"), StartsWith("c.hlsl:1:"));
    expectSuccess("dxc -spirv -T ps_6_0 -WX -Wno-error -Fe log c.hlsl");
    EXPECT_THAT(readFile("log"), HasSubstr("warning:"));
    EXPECT_THAT(expectFailure("dxc -spirv -T ps_6_0 -Fe absent/log c.hlsl"), HasSubstr("cannot write 'absent/log'"));
}

TEST_F(DropIn, DxcAcceptsFlagsSharedWithDxilBuilds) {
    writeFile("args", "-spirv \"-T ps_6_6\" \"-HV 2021\" -E Shade -O -rootsig-define ROOT -fspv-debug=line p.hlsl");
    EXPECT_THAT(expectSuccess("dxc @args"), AllOf(HasSubstr("OpLine"), HasSubstr("register(t1)")));
}

TEST_F(DropIn, DxcAllowsTheListedExtensionsAndThoseThatTheSourceNames) {
    const std::string dxc = "dxc -spirv -T ps_6_1 -fspv-extension=SPV_KHR_ray_query v.hlsl";
    const std::string shader = "float main(uint view : SV_ViewID) : SV_Target { return view; }";
    writeFile("v.hlsl", shader);
    EXPECT_THAT(expectFailure(dxc), HasSubstr("SPV_KHR_multiview, which is not allowed"));
    expectSuccess(dxc + " -fspv-extension=KHR");
    writeFile("v.hlsl", "[[vk::ext_extension(\"SPV_KHR_multiview\")]] " + shader);
    expectSuccess(dxc);
}

TEST_F(DropIn, ReportsUnsupportedExtensionsWithGlslcWording) {
    writeFile("probe.comp", "#version 460\n#extension GL_EXT_made_up : require\nvoid main() {}\n");
    EXPECT_THAT(expectFailure("glslc -o - -fshader-stage=compute probe.comp"),
                HasSubstr("extension not supported: GL_EXT_made_up"));
}

TEST_F(DropIn, ModifiesNoOutputOnFailure) {
    writeFile("bad.vert", "#version 450\nvoid main() { x; }\n");
    writeFile("kept.spv", "old");
    EXPECT_THAT(expectFailure("glslc bad.vert -MD -o kept.spv"), HasSubstr("bad.vert:2:15: error:"));
    EXPECT_EQ(readFile("kept.spv"), "old");
    EXPECT_THAT(expectFailure("glslc a.vert -MD -MF a.d -o absent/a.spv"), HasSubstr("cannot write 'absent/a.spv'"));
    EXPECT_FALSE(fs::exists("kept.spv.d") || fs::exists("a.d"));
}

TEST_F(DropIn, RejectsInvalidCommandLines) {
    const std::pair<const char*, const char*> kCases[] = {
        {"glslc", "no input files"},
        {"glslc a.vert --frobnicate", "unknown option '--frobnicate'"},
        {"glslc a.vert -flimit=MaxLights", "'-flimit' is not supported"},
        {"glslc a.vert -o", "missing value for '-o'"},
        {"glslc a.vert r.frag", "several inputs require -c"},
        {"glslc -c a.vert r.frag -o x", "several inputs"},
        {"glslc a.vert -MF x", "require -M or -MD"},
        {"glslc a.vert -mfmt=x", "expected one of bin, c, num"},
        {"glslc a.vert -S -mfmt=c", "cannot be combined"},
        {"glslc a.vert --target-env=metal", "invalid value 'metal' for '--target-env='"},
        {"glslc a.vert -std=451", "invalid value '451' for '-std=': expected a GLSL version"},
        {"glslc p.hlsl", "the stage of 'p.hlsl' is unknown"},
        {"glslc A.vert", "did you mean 'a.vert'"},
        {"glslang -V -R a.vert", "'-R' is not supported"},
        {"glslang a.vert -o x", "-o requires -V or -G"},
        {"glslang -V a.vert r.frag -o x", "several stages"},
        {"glslang -V p.hlsl", "or -S STAGE"},
        {"dxc -T ps_6_0 p.hlsl", "missing -spirv"},
        {"dxc -spirv p.hlsl", "missing target profile"},
        {"dxc -spirv -T ps_9_0 p.hlsl", "invalid value 'ps_9_0'"},
        {"dxc -spirv -T ps_6_0 -enable-16bit-types p.hlsl",
         "requires shader model 6.2 and HLSL 2018 or later, got 6.0 and 2021"},
        {"dxc -spirv -T ps_6_0 -Fre x p.hlsl", "'-Fre' is not supported"},
        {"dxc -spirv -T ps_6_0 -fvk-t-shift x 0 p.hlsl", "invalid value 'x' for '-fvk-t-shift': expected an unsigned"},
    };
    for (const auto& [command, message] : kCases) EXPECT_THAT(expectFailure(command), HasSubstr(message));
}

TEST_F(DropIn, GlslangWritesOneDependencyRuleForEachStage) {
    writeFile("x.h", "");
    writeFile("d.frag",
              "#version 450\n#extension GL_GOOGLE_include_directive : enable\n#include \"x.h\"\nvoid main() {}\n");
    expectSuccess("glslang -V --depfile deps a.vert d.frag");
    EXPECT_THAT(readFile("deps"), testing::MatchesRegex("vert.spv:[^:]*a.vert[^:]*\nfrag.spv:[^:]*d.frag[^:]*x.h\n"));
}

TEST_F(DropIn, PredefinesGlslangMacrosInHlsl) {
    writeFile("m.hlsl", "[VULKAN GL_SPIRV GL_core_profile __HLSL_VERSION]\n");
    EXPECT_THAT(expectSuccess("glslc -E m.hlsl"), HasSubstr("[100 GL_SPIRV 1 __HLSL_VERSION]"));
    EXPECT_THAT(expectSuccess("glslc -E --target-env=opengl m.hlsl"), HasSubstr("[VULKAN 100 1 __HLSL_VERSION]"));
    EXPECT_THAT(expectSuccess("dxc -P -Fi - m.hlsl"), HasSubstr("[VULKAN GL_SPIRV GL_core_profile 2021]"));
}

TEST_F(DropIn, WarnsAboutModulesThatTheValidatorCannotCheck) {
    writeFile("n.hlsl", "[[vk::ext_extension(\"SPV_KHR_future\")]] float main() : SV_Target { return 1; }");
    const std::string dxc = "dxc -spirv -T ps_6_0 n.hlsl -Fo n.spv";
    EXPECT_THAT(expectFailure(dxc + " -Werror=not-validated"), HasSubstr("error: the module was not validated"));
    EXPECT_FALSE(fs::exists("n.spv"));
    EXPECT_EQ(runCommand(dxc + " -WX"), 0);
    EXPECT_THAT(standardError, ContainsRegex("n.hlsl: warning: the module was not validated: .*SPV_KHR_future"));
    expectSuccess(dxc + " -Wno-not-validated");
    expectSuccess(dxc + " -Vd");
    writeFile("n.comp",
              "#version 450\n#extension GL_EXT_spirv_intrinsics : enable\n"
              "spirv_execution_mode(extensions = [\"SPV_KHR_future\"], 17, 1, 1, 1);\nvoid main() {}\n");
    EXPECT_EQ(runCommand("glslang -V --spirv-val n.comp"), 0);
    EXPECT_THAT(standardError, HasSubstr("[-Wnot-validated]"));
}

TEST_F(DropIn, EmbedsSourceTextOnlyOnRequest) {
    const auto hasSource = HasSubstr("TEXCOORD0) : SV_Target");
    const auto hasDebugInfo = HasSubstr("NonSemantic.Shader.DebugInfo.100");
    const std::string glslang = "glslang -H --spirv-val -S frag -e Shade p.hlsl ";
    const std::string dxc = "dxc -spirv -T ps_6_0 -E Shade p.hlsl ";
    for (const std::string& command : {glslang + "-gV", dxc + "-fspv-debug=vulkan", dxc + "-fspv-debug=vulkan -Zi"})
        EXPECT_THAT(expectSuccess(command), AllOf(hasDebugInfo, Not(hasSource))) << command;
    for (const std::string& command : {glslang + "-gVS", glslang + "-gV -g", dxc + "-fspv-debug=vulkan-with-source"})
        EXPECT_THAT(expectSuccess(command), AllOf(hasDebugInfo, hasSource)) << command;
    EXPECT_THAT(expectSuccess(dxc + "-Zi"), hasSource);
    EXPECT_THAT(expectSuccess(dxc + "-Zs"), Not(hasSource));
    EXPECT_THAT(expectSuccess(dxc + "-Zi -fspv-debug=file"), Not(hasSource));
}

TEST_F(DropIn, InvertsYInGlslWhereverAVertexIsEmitted) {
    const auto countNegations = [&](const std::string& path) {
        const std::string text = expectSuccess("glslang -H --spirv-val --invert-y " + path);
        return std::ranges::distance(std::views::split(text, std::string_view("OpFNegate"))) - 1;
    };
    writeFile("y.vert",
              "#version 450\nvoid f() { gl_Position = vec4(1); }\n"
              "void main() { f(); if (gl_VertexIndex == 0) return; gl_Position.y += 1; }\n");
    EXPECT_EQ(countNegations("y.vert"), 2);
    writeFile("y.geom",
              "#version 450\nlayout(points) in; layout(points, max_vertices = 1) out;\n"
              "void main() { gl_Position = gl_in[0].gl_Position; EmitVertex(); }\n");
    EXPECT_EQ(countNegations("y.geom"), 1);
    writeFile("y.tese", "#version 450\nlayout(triangles) in;\nvoid main() { gl_Position = gl_in[0].gl_Position; }\n");
    EXPECT_EQ(countNegations("y.tese"), 1);
    writeFile(
        "y.tesc",
        "#version 450\nlayout(vertices = 1) out;\nvoid main() { gl_out[gl_InvocationID].gl_Position = vec4(1); }\n");
    EXPECT_EQ(countNegations("y.tesc"), 0);
    EXPECT_THAT(expectSuccess("glslc -S -o - -finvert-y a.vert"),
                ContainsRegex("OpAccessChain [^\n]* %u?int_0 %u?int_1\n[^\n]*OpLoad[^\n]*\n[^\n]*OpFNegate"));
}

TEST_F(DropIn, GlslangRecognizesDirect3d9Semantics) {
    writeFile("d.hlsl",
              "void vs(float4 p : POSITION, out float4 o : POSITION, out float s : PSIZE) { o = p; s = 1; }\n"
              "void ps(float4 p : VPOS, out float4 o : COLOR2, out float z : DEPTH) { o = p; z = 1; }\n");
    const std::string glslang = "glslang -H --spirv-val --hlsl-dx9-compatible d.hlsl ";
    EXPECT_THAT(expectSuccess(glslang + "-S vert -e vs"),
                AllOf(HasSubstr("Location 0"), HasSubstr("BuiltIn Position"), HasSubstr("BuiltIn PointSize")));
    EXPECT_THAT(expectSuccess(glslang + "-S frag -e ps"),
                AllOf(HasSubstr("BuiltIn FragCoord"), HasSubstr("Location 2"), HasSubstr("BuiltIn FragDepth")));
    EXPECT_THAT(expectSuccess("glslang -H d.hlsl -S vert -e vs"), Not(HasSubstr("BuiltIn")));
}

TEST_F(DropIn, GlslangRenamesAGlslEntryPointOnlyWithItsSourceName) {
    EXPECT_THAT(expectSuccess("glslang -H -e run a.vert"), Not(HasSubstr("\"run\"")));
    EXPECT_THAT(expectSuccess("glslang -H -e run --sep main a.vert"), HasSubstr("\"run\""));
}

TEST_F(DropIn, GlslcPrefersTheStageFlagThenThePragmaThenTheExtension) {
    writeFile("s.vert", "#version 450\n#pragma shader_stage(fragment)\nvoid main() {}\n");
    EXPECT_THAT(expectSuccess("glslc -S -o - s.vert"), HasSubstr("OpEntryPoint Fragment"));
    EXPECT_THAT(expectSuccess("glslc -S -o - -fshader-stage=comp s.vert"), HasSubstr("OpEntryPoint GLCompute"));
    EXPECT_THAT(expectFailure("glslc -fubo-binding-base frag 1 s.vert"), HasSubstr("require -fshader-stage=fragment"));
    writeFile("s.vert", "#version 450\n#pragma shader_stage(fargment)\nvoid main() {}\n");
    EXPECT_THAT(expectFailure("glslc s.vert"), HasSubstr("unknown stage 'fargment'"));
}

TEST_F(DropIn, PrintsHelpAndVersion) {
    for (const std::string tool : {"glslc", "glslangValidator", "dxc"}) {
        EXPECT_THAT(expectSuccess(tool + " --help"), AllOf(StartsWith("Usage: shadercook"), HasSubstr("  -I DIR  ")));
        EXPECT_THAT(expectSuccess(tool + " --version"), HasSubstr("shadercook"));
    }
}

}  // namespace
}  // namespace shadercook
