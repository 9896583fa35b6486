// Incremental cooks on a real file system: the outputs equal a clean cook's, and only dirty variants are compiled.
#include <gmock/gmock.h>

#include <random>

#include "cook/batch/cook.h"
#include "cook/batch/merge_shards.h"
#include "cook/temporary_directory.h"

namespace shadercook::batch {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kManifest = R"(
files = ["post/*.frag"]
include_dirs = ["near", "far"]
[shader.lit]
sources = "lit.frag"
options.FOG = [false, true]
options.TAPS = [4, 16]
options.IDLE = [0, 1, 2]
)";

constexpr const char* kLit = R"(#version 450
#include "gain.glsl"
#ifdef FOG
#include "fog.glsl"
#else
#define DENSITY 0.0
#endif
layout(location = 0) out vec4 colour;
void main() { colour = vec4(GAIN, DENSITY, TAPS, 1); }
)";

std::string makeFlatShader(unsigned value) {
    return formatText("#version 450\nlayout(location = 0) out vec4 c;\nvoid main() {{ c = vec4({}); }}\n", value);
}

class Incremental : public test::TemporaryDirectoryTest {
protected:
    Incremental() {
        writeFile("src/game.toml", kManifest);
        writeFile("src/lit.frag", kLit);
        writeFile("src/far/gain.glsl", "#define GAIN 2.0\n");
        writeFile("src/far/fog.glsl", "#define DENSITY 0.5\n");
        writeFile("src/post/blur.frag", makeFlatShader(1));
    }

    bool tryCook(const std::string& output = "out") {
        request.outputDir = getPath(output);
        Cooker cooker(request);
        const bool succeeded = cooker.cook();
        statistics = cooker.getStatistics();
        messages = renderDiagnostics(cooker.getDiagnostics(), false);
        return succeeded;
    }

    // Returns the number of compiled variants.
    uint32_t cook(const std::string& output = "out") {
        EXPECT_TRUE(tryCook(output));
        return statistics.getCount(ReuseKind::Compiled);
    }

    void expectSameAsClean() {
        const bool succeeded = tryCook();
        const std::string incrementalMessages = messages;
        const Request savedRequest = request;
        request.dedupe = false;
        request.jobs = 1;
        removePath("clean");
        ASSERT_EQ(tryCook("clean"), succeeded);
        request = savedRequest;
        ASSERT_EQ(incrementalMessages, messages);
        if (!succeeded) return;
        ASSERT_TRUE(readFile("out/game.spvpack") == readFile("clean/game.spvpack"));
        if (request.shard != 0) return;
        ASSERT_EQ(readFile("out/game.hpp"), readFile("clean/game.hpp"));
    }

    Request request{.buildOptions = {{getPath("src/game.toml")}}, .jobs = 3, .quiet = true};
    Statistics statistics;
    std::string messages;
};

TEST_F(Incremental, CompilesEachDistinctVariantOnce) {
    EXPECT_EQ(cook(), 5U);
    EXPECT_EQ(statistics.totals.variantCount, 13U);
    EXPECT_EQ(statistics.totals.moduleCount, 5U);
    EXPECT_EQ(statistics.validatedCount, 5U);
    EXPECT_EQ(cook(), 0U);
    EXPECT_TRUE(statistics.upToDate);
    request.dedupe = false;
    EXPECT_EQ(cook(), 13U);
    EXPECT_EQ(statistics.validatedCount, 5U);
}

TEST_F(Incremental, NeverPreprocessesForAnOptionThatIsNotConsulted) {
    request.jobs = 1;
    cook();
    EXPECT_EQ(statistics.getCount(ReuseKind::SameMacros), 8U);
}

TEST_F(Incremental, AnEditCompilesOnlyWhatItAffectsAndKeepsTheHeader) {
    cook();
    const platform::FileStatus header = platform::getFileStatus(getPath("out/game.hpp"));
    writeFile("src/far/fog.glsl", "#define DENSITY 0.7\n");
    EXPECT_EQ(cook(), 2U);
    EXPECT_EQ(statistics.getCount(ReuseKind::Unchanged), 7U);
    EXPECT_EQ(platform::getFileStatus(getPath("out/game.hpp")), header);

    const platform::FileStatus archive = platform::getFileStatus(getPath("out/game.spvpack"));
    writeFile("src/far/fog.glsl", "// Thicker\n#define DENSITY 0.7\n");
    EXPECT_EQ(cook(), 0U);
    EXPECT_EQ(platform::getFileStatus(getPath("out/game.spvpack")), archive);
}

TEST_F(Incremental, DetectsAShadowingIncludeANewMatchAndAnOldTimestamp) {
    cook();
    EXPECT_THAT(readFile("out/game.d"), HasSubstr(getPath("src") + " "));
    EXPECT_THAT(readFile("out/game.d"), Not(HasSubstr("near")));
    writeFile("src/near/gain.glsl", "#define GAIN 3.0\n");
    EXPECT_EQ(cook(), 4U);
    writeFile("src/post/glow.frag", makeFlatShader(2));
    EXPECT_EQ(cook(), 1U);
    const int64_t modifiedAt = platform::getFileStatus(getPath("src/post/glow.frag")).modifiedAt;
    writeFile("src/post/glow.frag", makeFlatShader(3));
    platform::setModifiedTime(getPath("src/post/glow.frag"), modifiedAt);
    EXPECT_EQ(cook(), 1U);
    expectSameAsClean();
}

TEST_F(Incremental, AFailureKeepsTheLastOutputsAndTheCompiledModules) {
    cook();
    const std::string archive = readFile("out/game.spvpack");
    writeFile("src/far/fog.glsl", "#define DENSITY thick\n");
    writeFile("src/post/blur.frag", makeFlatShader(7));
    EXPECT_FALSE(tryCook());
    EXPECT_EQ(messages.find("error"), messages.rfind("error"));
    EXPECT_THAT(messages, HasSubstr("in 6 of the 12 variants of 'lit', all with FOG=true\n"));
    EXPECT_THAT(messages, HasSubstr("game.toml lit FOG=true TAPS=4 IDLE=0\n"));
    EXPECT_TRUE(readFile("out/game.spvpack") == archive);
    EXPECT_FALSE(tryCook());
    writeFile("src/far/fog.glsl", "#define DENSITY 0.9\n");
    EXPECT_EQ(cook(), 2U);
}

TEST_F(Incremental, AFailureReportsEveryBrokenShader) {
    writeFile("src/far/fog.glsl", "#define DENSITY thick\n");
    writeFile("src/post/blur.frag", "#version 450\nvoid main() { thin; }");
    EXPECT_FALSE(tryCook());
    EXPECT_THAT(messages, testing::AllOf(HasSubstr("'thick'"), HasSubstr("'thin'")));
}

TEST_F(Incremental, ASkippedHeaderMatchesACleanCook) {
    cook();
    writeFile("out/game.hpp", "// Edited by hand");
    writeFile("src/post/blur.frag", makeFlatShader(2));
    expectSameAsClean();
    writeFile("src/post/blur.frag", makeFlatShader(2) + "uniform sampler2D image;");
    request.shard = request.shardCount = 1;
    cook();
    request.shard = request.shardCount = 0;
    expectSameAsClean();
}

TEST_F(Incremental, WarningsAreRepeatedAndFollowTheirLine) {
    writeFile("src/post/blur.frag", makeFlatShader(1) + "#warning soon\n");
    request.cacheDir = getPath("cache");
    cook();
    const std::string incrementalMessages = messages;
    EXPECT_THAT(incrementalMessages, HasSubstr("blur.frag:4:"));
    for (const char* output : {"out", "other"}) {
        EXPECT_EQ(cook(output), 0U);
        EXPECT_EQ(messages, incrementalMessages);
    }
    writeFile("src/post/blur.frag", makeFlatShader(1) + "\n#warning soon\n");
    cook();
    EXPECT_THAT(messages, HasSubstr("blur.frag:5:"));
}

TEST_F(Incremental, TheCacheServesAnotherCheckout) {
    writeFile("src/post/blur.frag", makeFlatShader(1) + "#include \"../../shared.glsl\"\n");
    writeFile("shared.glsl", "float unused() { return 1.0; }\n");
    request.cacheDir = getPath("cache");
    request.buildOptions.config = Config::Debug;
    cook();
    EXPECT_THAT(readFile("out/game.d"), HasSubstr(getPath("shared.glsl")));
    writeFile("moved/shared.glsl", readFile("shared.glsl"));
    std::filesystem::rename(getPath("src"), getPath("moved/src"));
    request.buildOptions.manifests = {getPath("moved/src/game.toml")};
    EXPECT_EQ(cook("other"), 0U);
    EXPECT_TRUE(readFile("other/game.spvpack") == readFile("out/game.spvpack"));
    request.buildOptions.debugInfo = true;
    EXPECT_NE(cook("other"), 0U);
}

TEST_F(Incremental, TheCacheAndTheStoreStayBounded) {
    request.cacheDir = getPath("cache");
    request.cacheBytes = 128 << 10;
    request.validate = false;
    std::string manifest = "[shader.a]\nsources = 'a.frag'\noptions.N = [";
    for (int value = 0; value < 300; ++value) appendText(manifest, "{},", value);
    writeFile("src/game.toml", manifest + "]");
    for (int edit = 0; edit < 8; ++edit) {
        writeFile("src/a.frag",
                  formatText("#version 450\nout vec4 c;\nvoid main() {{ c = vec4(N, {}, 0, 0); }}", edit));
        EXPECT_EQ(cook(), 300U);
    }
    uint64_t cached = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(getPath("cache"))) {
        if (entry.is_regular_file()) cached += entry.file_size();
    }
    EXPECT_LE(cached, request.cacheBytes);
    EXPECT_GE(cached, request.cacheBytes / 2);
    EXPECT_LT(readFile("out/game.modules").size(), 2 * readFile("out/game.spvpack").size() + (256 << 10));
    removePath("out/game.spvpack");
    EXPECT_EQ(cook(), 0U);
}

TEST_F(Incremental, ShardsMergeIntoTheSameBytes) {
    cook();
    std::vector<std::string> shards;
    request.shardCount = 3;
    for (request.shard = 3; request.shard != 0; --request.shard) {
        cook(formatText("shard{}", request.shard));
        shards.push_back(getPath(formatText("shard{}/game.spvpack", request.shard)));
    }
    EXPECT_THROW(mergeShards(std::span(shards).first(2), getPath("merged"), 1), FileError);
    EXPECT_TRUE(mergeShards(shards, getPath("merged"), 2).succeeded);
    EXPECT_TRUE(readFile("merged/game.spvpack") == readFile("out/game.spvpack"));
    EXPECT_EQ(readFile("merged/game.hpp"), readFile("out/game.hpp"));
}

TEST_F(Incremental, MergeRejectsShardsOfDifferentRevisions) {
    const std::string shards[] = {getPath("shard1/game.spvpack"), getPath("shard2/game.spvpack")};
    const auto cookShard = [&](uint32_t shard) {
        request.shard = shard;
        request.shardCount = 2;
        cook(formatText("shard{}", shard));
    };
    cookShard(1);
    // First an edited include, then a new one that shadows it.
    for (const char* name : {"far/gain.glsl", "near/gain.glsl"}) {
        writeFile(joinPath("src", name), "#define GAIN 3.0\n");
        cookShard(2);
        EXPECT_THAT([&] { mergeShards(shards, getPath("merged"), 1); },
                    testing::ThrowsMessage<FileError>(HasSubstr(name)));
        cookShard(1);
        EXPECT_TRUE(mergeShards(shards, getPath("merged"), 1).succeeded);
    }
}

TEST_F(Incremental, AShardRecordsCurrentLineNumbers) {
    request.cacheDir = getPath("cache");
    cook();
    request.shard = request.shardCount = 1;
    for (const char* prefix : {"\n", "\n\n\n"}) {
        writeFile("src/post/blur.frag", prefix + makeFlatShader(1));
        expectSameAsClean();
    }
}

// Large enough for many batches, with slots to patch.
TEST_F(Incremental, ALargeArchiveIsTheSameOnAnyNumberOfThreadsAndFromShards) {
    std::string manifest = "[shader.a]\nsources = 'a.frag'\n";
    std::string declarations;
    std::string body;
    for (int bit = 0; bit < 9; ++bit) {
        appendText(manifest, "options.B{} = [false, true]\n", bit);
        appendText(declarations, "#ifdef B{0}\nuniform Block{0} {{ vec4 tint{0}; }};\n#endif\n", bit);
        if (bit % 3 != 0) appendText(body, "#ifdef B{0}\nc = sin(c) * cos(c.yzwx + tint{0});\n#endif\n", bit);
    }
    writeFile("src/game.toml", manifest);
    writeFile("src/a.frag", formatText("#version 450\nout vec4 c;\n{}void main() {{\n{}}}\n", declarations, body));
    request.buildOptions.config = Config::Debug;
    request.jobs = 7;
    expectSameAsClean();
    EXPECT_GT(readFile("out/game.spvpack").size(), 4 * platform::FileParts::kDefaultPartBytes);

    request.shardCount = 2;
    for (request.shard = 1; request.shard <= 2; ++request.shard) cook(formatText("shard{}", request.shard));
    const std::string shards[] = {getPath("shard2/game.spvpack"), getPath("shard1/game.spvpack")};
    EXPECT_TRUE(mergeShards(shards, getPath("merged"), 5).succeeded);
    EXPECT_TRUE(readFile("merged/game.spvpack") == readFile("out/game.spvpack"));
}

class RandomEdits : public Incremental, public testing::WithParamInterface<unsigned> {
protected:
    unsigned pickRandom(size_t count) { return static_cast<unsigned>(random_() % count); }

    void corruptFile(const std::string& name) {
        std::string bytes = readFile(name);
        if (bytes.empty()) return;
        if (pickRandom(3) == 0) return removePath(name);
        pickRandom(2) == 0 ? bytes.resize(pickRandom(bytes.size())) : void(bytes[pickRandom(bytes.size())] ^= 0x10);
        writeFile(name, bytes);
    }

    void editInclude(const std::string& file, const char* macro) {
        constexpr const char* kDirectories[] = {"src/", "src/near/", "src/far/"};
        constexpr const char* kExtras[] = {"",
                                           "",
                                           "",
                                           "\n\n",
                                           "#warning hm\n",
                                           "#if IDLE == 1\nconst int k = 1;\n#endif\n",
                                           "#if TAPS == 4 && IDLE == 2\nwrong;\n#endif\n"};
        const unsigned directory = pickRandom(3);
        if (directory != 2 && pickRandom(2) == 0) return removePath(kDirectories[directory] + file);
        writeFile(kDirectories[directory] + file,
                  formatText("{}#define {} {}.0\n", kExtras[pickRandom(7)], macro, pickRandom(3)));
    }

    void applyRandomEdit() {
        constexpr const char* kOutputExtensions[] = {"state", "modules", "spvpack", "hpp", "d"};
        constexpr const char* kEndings[] = {"",
                                            "exclude = [{ FOG = true, TAPS = 4 }]",
                                            "options.MORE = [1, 2]",
                                            "target = 'vulkan1.0'",
                                            "defines.DENSITY = 0.0",
                                            "wrong = 1"};
        switch (pickRandom(9)) {
        case 0:
        case 1: return editInclude("gain.glsl", "GAIN");
        case 2: return editInclude("fog.glsl", "DENSITY");
        case 3: return writeFile(formatText("src/post/{}.frag", pickRandom(3)), makeFlatShader(pickRandom(3)));
        case 4: return removePath(formatText("src/post/{}.frag", pickRandom(3)));
        case 5: return writeFile("src/game.toml", std::string(kManifest) + kEndings[pickRandom(6)]);
        case 6: request.buildOptions.config = pickRandom(2) == 0 ? Config::Debug : Config::Release; return;
        case 7: request.cacheDir = pickRandom(2) == 0 ? getPath("cache") : ""; return;
        default: return corruptFile(std::string("out/game.") + kOutputExtensions[pickRandom(5)]);
        }
    }

private:
    std::mt19937 random_{GetParam()};
};

TEST_P(RandomEdits, MatchACleanCook) {
    for (int step = 0; step < 100; ++step) {
        for (unsigned edits = pickRandom(3); edits != 0; --edits) applyRandomEdit();
        ASSERT_NO_FATAL_FAILURE(expectSameAsClean()) << "at step " << step;
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Range(1U, 5U));

}  // namespace
}  // namespace shadercook::batch
