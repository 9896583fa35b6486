// Tests the runtime on the checked-in archives of format version 1.
#include <gmock/gmock.h>
#include <shadercook/archive.h>

#include <atomic>
#include <fstream>
#include <iterator>
#include <thread>

namespace shadercook {
namespace {

using testing::HasSubstr;
using Words = std::vector<uint32_t>;

std::string getArchivePath(const std::string& name) {
    return SHADERCOOK_SOURCE_DIR "/tests/archive/version1/" + name + ".spvpack";
}

Archive openBytes(const std::string& bytes) { return Archive::fromMemory(bytes.data(), bytes.size()); }

// Returns the words of each variant; they are empty if it fails to load.
std::vector<Words> loadAllModules(const Archive& archive) {
    std::vector<Words> modules;
    for (const format::Shader& shader : archive.index().shaders) {
        for (uint32_t i = 0; i < archive.variantCount(shader.id.value()); ++i) {
            const Module loaded = archive.load(VariantId{shader.id.value(), i});
            modules.emplace_back(loaded.begin(), loaded.end());
        }
    }
    return modules;
}

class Runtime : public testing::TestWithParam<const char*> {
protected:
    Runtime() {
        std::ifstream file(getArchivePath(GetParam()), std::ios::binary);
        bytes_.assign(std::istreambuf_iterator<char>(file), {});
    }

    std::string bytes_;
    const Archive cooked_ = Archive::open(getArchivePath("cooked").c_str());
};

INSTANTIATE_TEST_SUITE_P(Kinds, Runtime, testing::Values("cooked", "shipped"));

TEST_P(Runtime, LoadsTheSameModulesFromAFileAndFromUnalignedMemory) {
    const std::vector<Words> expected = loadAllModules(cooked_);
    ASSERT_EQ(expected.at(0).at(0), 0x07230203U);
    EXPECT_EQ(loadAllModules(Archive::open(getArchivePath(GetParam()).c_str())), expected);
    const std::string shifted = "x" + bytes_;
    const Archive archive = Archive::fromMemory(shifted.data() + 1, bytes_.size());
    EXPECT_EQ(loadAllModules(archive), expected);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(archive.loadStored(0).data()) % alignof(uint32_t), 0U);
}

TEST_P(Runtime, AcceptsTheShaderIdsOfTheCookedArchive) {
    const Archive archive = openBytes(bytes_);
    for (const format::Shader& shader : cooked_.index().shaders)
        EXPECT_TRUE(archive.load(VariantId{shader.id.value()}));
}

TEST_P(Runtime, CopiesOnlyCompressedModules) {
    const Archive archive = openBytes(bytes_);
    const void* first = bytes_.data() + sizeof(format::FileStart);
    EXPECT_EQ(archive.loadStored(0).data() == first, archive.kind() == format::Kind::Cooked);
}

TEST_P(Runtime, DetectsCorruptionOfEveryByte) {
    const Archive intact = openBytes(bytes_);
    const Span<format::StoredModule> stored = intact.index().modules;
    std::string corrupted = bytes_;
    uint32_t moduleIndex = 0;
    size_t moduleEnd = sizeof(format::FileStart) + stored[0].size;
    for (size_t offset = 0; offset < bytes_.size(); ++offset) {
        if (offset == moduleEnd && ++moduleIndex < stored.size()) moduleEnd += stored[moduleIndex].size;
        corrupted[offset] = static_cast<char>(bytes_[offset] ^ 1 << offset % 8);
        const Archive archive = openBytes(corrupted);
        // Opening does not read the modules.
        ASSERT_EQ(static_cast<bool>(archive), offset >= sizeof(format::FileStart) && moduleIndex < stored.size())
            << offset;
        ASSERT_TRUE(!archive || !archive.loadStored(moduleIndex)) << offset;
        corrupted[offset] = bytes_[offset];
    }
}

TEST_P(Runtime, LoadsOtherModulesWhenOneIsCorrupt) {
    bytes_[sizeof(format::FileStart) + 5] ^= 1;
    const Archive archive = openBytes(bytes_);
    EXPECT_THAT(archive.loadStored(0).error(), HasSubstr("corrupt"));
    EXPECT_STREQ(archive.loadStored(1).error(), "");
}

TEST_P(Runtime, ReportsWhyItRejectsAnArchive) {
    for (size_t size = 1; size < bytes_.size(); ++size) {
        ASSERT_THAT(Archive::fromMemory(bytes_.data(), size).error(), HasSubstr("truncated")) << size;
    }
    const uint64_t hash = cooked_.index().summary.interfaceHash.value();
    EXPECT_TRUE(Archive::fromMemory(bytes_.data(), bytes_.size(), hash));
    EXPECT_THAT(Archive::fromMemory(bytes_.data(), bytes_.size(), hash + 2).error(), HasSubstr("interface differs"));
    ++bytes_[offsetof(format::FileStart, version)];
    EXPECT_THAT(openBytes(bytes_).error(), HasSubstr("newer format version: expected at most 1, got 2"));
}

TEST_P(Runtime, LoadsFromManyThreads) {
    const Archive archive = openBytes(bytes_);
    const std::vector<Words> expected = loadAllModules(cooked_);
    std::atomic<int> matches = 0;
    std::vector<std::jthread> threads;
    for (int i = 0; i < 8; ++i) {
        threads.emplace_back([&] {
            for (int round = 0; round < 10; ++round) matches += loadAllModules(archive) == expected ? 1 : 0;
        });
    }
    threads.clear();
    EXPECT_EQ(matches, 80);
}

TEST(RuntimeErrors, RejectsFilesThatAreNotArchives) {
    EXPECT_THAT(Archive::open("no/such.spvpack").error(),
                HasSubstr("no/such.spvpack: cannot open the archive: No such"));
    EXPECT_THAT(Archive::open(SHADERCOOK_SOURCE_DIR).error(), HasSubstr("directory"));
    EXPECT_THAT(Archive::open(SHADERCOOK_SOURCE_DIR "/CMakeLists.txt").error(), HasSubstr("not a shader archive"));
    EXPECT_THAT(Archive::fromMemory(nullptr, 0).error(), HasSubstr("empty"));
}

TEST(RuntimeErrors, QueriesAreSafeAfterAFailure) {
    Archive archive;
    EXPECT_THAT(archive.load(VariantId{}).error(), HasSubstr("not open"));
    EXPECT_FALSE(archive.reflect(VariantId{}));
    EXPECT_EQ(archive.variantCount(0), 0U);
    archive = Archive::open(getArchivePath("cooked").c_str());
    EXPECT_THAT(archive.load(host::PlainKey<1>{}).error(), HasSubstr("no shader with the key's interface"));
}

}  // namespace
}  // namespace shadercook
