// Unit tests of the cook's components: paths, depfiles, atomic writes, cache keys, tables and threads.
#include <gmock/gmock.h>

#include <spirv/unified1/spirv.hpp>

#include "cook/archive/blobs.h"
#include "cook/batch/build_options.h"
#include "cook/batch/cache_keys.h"
#include "cook/batch/concurrent_table.h"
#include "cook/batch/input_tracker.h"
#include "cook/batch/progress.h"
#include "cook/spirv_tools/spirv_tools.h"
#include "cook/temporary_directory.h"
#include "depfile/depfile.h"
#include "manifests/settings.h"

namespace shadercook::batch {
namespace {

using testing::HasSubstr;
using AtomicWrite = test::TemporaryDirectoryTest;
using CacheKeys = test::TemporaryDirectoryTest;

TEST(Paths, AreSplitJoinedAndNormalized) {
    EXPECT_EQ(getParentPath("/a"), "/");
    EXPECT_EQ(getParentPath("C:/a"), "C:/");
    EXPECT_EQ(getParentPath("a"), "");
    EXPECT_EQ(getFileStem("a.b/c.d.e"), "c.d");
    EXPECT_EQ(joinPath("a", "C:/b"), "C:/b");
    EXPECT_EQ(normalizePath("./a//b/../../../c/"), "../c");
    EXPECT_EQ(getRelativePath("/a/bc/d", "/a/b"), "../bc/d");
    EXPECT_EQ(getRelativePath("D:/a", "C:/a"), "D:/a");
}

TEST(Depfile, EscapesWhatItCan) {
    const std::string paths[] = {"/a b/c#d", "C:/$e"};
    EXPECT_EQ(depfile::formatDepfile("out 1", paths), "out\\ 1: \\\n  /a\\ b/c\\#d \\\n  C:/$$e\n");
}

TEST(Depfile, APathThatCannotBeWrittenMakesTheRuleRunAlways) {
    for (const std::string path : {"a\nb: c", "a;rm x", "a\\"}) {
        EXPECT_EQ(depfile::formatDepfile("out", {&path, 1}), "out: \\\n  out.always\nout.always:\n");
    }
}

TEST_F(AtomicWrite, ReplacesAFileWhereverItFirstDiffers) {
    const std::string original(300'000, 'a');
    for (const std::string& next :
         {original + 'b', original.substr(1), original.substr(9) + "bbbbbbbbb", std::string()}) {
        writeFile("file", original);
        writeFile("file", next);
        EXPECT_TRUE(readFile("file") == next);
    }
}

TEST_F(AtomicWrite, DoesNotTouchAnUnchangedOrUncommittedFile) {
    writeFile("file", "old");
    const platform::FileStatus before = platform::getFileStatus(getPath("file"));
    writeFile("file", "old");
    {
        platform::StagedFile staged(getPath("file"));
        EXPECT_FALSE(staged.write("new"));
    }
    EXPECT_EQ(platform::getFileStatus(getPath("file")), before);
    EXPECT_EQ(platform::listDirectoryOrEmpty(getPath("")).size(), 1U);
}

TEST_F(AtomicWrite, RemovesOnlyItsOwnStaleTemporaryFiles) {
    for (const char* name : {".a.d.1-2-3.shadercook-tmp", ".a.d.hpp.1-2-3.shadercook-tmp", ".a.d.1"})
        writeFile(name, "x");
    platform::removeStaleTemporaryFiles({getPath("") + '/'}, platform::kStaleTemporaryAge);
    EXPECT_EQ(readFile(".a.d.1-2-3.shadercook-tmp"), "x");
    platform::removeStaleTemporaryFiles({getPath("a.d")});
    EXPECT_EQ(readFile(".a.d.1-2-3.shadercook-tmp"), "");
    EXPECT_EQ(readFile(".a.d.hpp.1-2-3.shadercook-tmp") + readFile(".a.d.1"), "xx");
    platform::removeStaleTemporaryFiles({getPath("") + '/'});
    EXPECT_EQ(readFile(".a.d.hpp.1-2-3.shadercook-tmp") + readFile(".a.d.1"), "x");
}

TEST_F(CacheKeys, ChangeWithEverySettingThatCanChangeAModule) {
    const std::map<std::string, std::string> values = {
        {"target", "'opengl'"},
        {"language", "'hlsl'"},
        {"stage", "'frag'"},
        {"entry", "'x'"},
        {"rename_entry", "'x'"},
        {"include_dirs", "'x'"},
        {"defines", "{X=1}"},
        {"options", "{X=[1]}"},
        {"spirv_extensions", "'x'"},
        {"hlsl.layout", "'gl'"},
        {"hlsl.shader_model", "6.0"},
        {"hlsl.register_shifts", "{t=1}"},
        {"hlsl.version", "2018"},
        {"hlsl.default_space", "1"},
        {"hlsl.matrices", "'row_major'"},
        {"warnings.disable", "'x'"},
        {"warnings.errors", "'x'"},
    };
    const auto computeKey = [&](const std::string& setting) {
        writeFile("game.toml", setting + "\nfiles = 'a.vert'");
        ConcurrentTable<Input> inputs;
        InputTracker files(inputs);
        const manifests::Manifest manifest = loadManifests({{getPath("game.toml")}}, files);
        EXPECT_FALSE(manifest.hasErrors()) << setting;
        Encoder scratch;
        return computeShaderKeys(manifest.shaders.at(0), {}, scratch).settingsKey;
    };
    for (const std::string& name : manifests::listSettingNames()) {
        if (name == "exclude" || name == "mutable_descriptors") continue;
        EXPECT_NE(computeKey(name + " = " + (values.contains(name) ? values.at(name) : "true")), computeKey(""))
            << name;
    }
}

TEST(ConcurrentTable, GivesEachKeyOneEntryFromManyThreads) {
    struct Count {
        Hash128 key;
        unsigned visits = 0;
    };
    ConcurrentTable<Count> table;
    platform::runOnThreads(4, [&](unsigned /*thread*/) {
        for (uint32_t i = 0; i < 5000; ++i)
            table.intern(hash128(&i, sizeof i), [](Count& count, bool) { ++count.visits; });
    });
    ASSERT_EQ(table.size(), 5000U);
    for (uint32_t id = 0; id < table.size(); ++id) EXPECT_EQ(table[id].visits, 4U);
}

TEST(ParallelExecutor, RunsEachItemOnceAndRethrows) {
    platform::ParallelExecutor executor(4);
    std::vector<int> visits(1000);
    executor.forEach(visits.size(),
                     [&](size_t item, unsigned thread) { visits[item] += thread < executor.getThreadCount(); });
    EXPECT_THAT(visits, testing::Each(1));
    const auto failLate = [](size_t item, unsigned /*thread*/) {
        return item == 700 ? throw CorruptBlobError() : void();
    };
    EXPECT_THROW(executor.forEach(visits.size(), failLate), CorruptBlobError);
}

TEST(Progress, ShowsTheTimeLeftAndFitsTheTerminal) {
    constexpr int64_t kMinute = 60'000'000'000;
    EXPECT_EQ(formatProgress(25, 100, kMinute, 0), "25/100 variants, 3:01 left\n");
    EXPECT_EQ(formatProgress(25, 100, kMinute, 38), "\r\x1B[K[##......] 25/100 variants, 3:01 left");
    EXPECT_EQ(formatProgress(25, 100, kMinute, 7), "\r\x1B[K25/100");
}

TEST(Jobserver, TheLastAddressCounts) {
    EXPECT_EQ(platform::parseJobserverAddress("-j4 --jobserver-auth=3,4 --jobserver-auth=fifo:/x -s"), "fifo:/x");
    EXPECT_EQ(platform::parseJobserverAddress("-j4"), "");
}

spirv_tools::ValidationResult validateWith(std::vector<uint32_t> declaration) {
    std::vector<uint32_t> module = {spv::MagicNumber, 0x00010000, 0, 1, 0, 0x20011, 1};
    module.insert(module.end(), declaration.begin(), declaration.end());
    return spirv_tools::Validator().validate(module, {});
}

TEST(Validator, DistinguishesInvalidModulesFromUnknownFeatures) {
    using spirv_tools::Verdict;
    const auto extension = [](std::string name) {
        name.resize(name.size() / 4 * 4 + 4);
        std::vector<uint32_t> words(name.size() / 4 + 1, static_cast<uint32_t>(name.size() / 4 + 1) << 16 | 10);
        std::memcpy(&words[1], name.data(), name.size());
        return words;
    };
    EXPECT_EQ(validateWith({}).verdict, Verdict::Invalid);
    EXPECT_EQ(validateWith(extension("SPV_KHR_ray_query")).verdict, Verdict::Invalid);
    EXPECT_EQ(validateWith({0x20011, 99999}).verdict, Verdict::Unchecked);
    EXPECT_THAT(validateWith(extension("SPV_KHR_not_yet")).message, HasSubstr("predates SPV_KHR_not_yet"));
}

}  // namespace
}  // namespace shadercook::batch
