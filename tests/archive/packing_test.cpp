// Tests packing and shipping with synthetic inputs: very many variants, random modules and corrupt indices.
#include <gmock/gmock.h>

#include <bit>
#include <deque>
#include <random>

#include "common/compilation.h"
#include "cook/archive/archive_file.h"
#include "cook/archive/writer.h"
#include "cook/header/header.h"
#include "shadercook/archive.h"

namespace shadercook {
namespace {

using Words = std::vector<uint32_t>;
using testing::HasSubstr;

class Packing : public testing::Test {
protected:
    // Returns its index in input_.compiled.
    uint32_t compile(const std::string& declarations) {
        test::MemoryFiles files;
        const std::string path = "a.comp";
        files.texts[path] = "#version 450\n" + declarations + "\nvoid main() {}\n";
        Options options = test::makeOptions(path, test::Config::Debug);
        options.wantReflection = true;
        SourceCache sources(files);
        Compiler compiler(sources);
        const Result& result = compiler.compile({&options, {&path, 1}, {}});
        EXPECT_TRUE(result.succeeded) << renderDiagnostics(result.diagnostics, false);
        lastReflection_ = result.reflection;
        return addModule(result.words);
    }

    // Pairs the module with the reflection of the last compilation.
    uint32_t addModule(Words words) {
        return addInMemory(input_, blobs_, modules_.emplace_back(std::move(words)), lastReflection_);
    }

    void addGrid(const std::string& name, size_t optionCount,
                 FunctionRef<uint32_t(uint32_t variant)> getCompiledIndex) {
        static constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQ";
        PackShader& shader = input_.shaders.emplace_back(PackShader{names_.emplace_back(name)});
        for (size_t i = 0; i < optionCount; ++i) {
            shader.options.push_back(
                {kLetters.substr(i, 1), {{PackOption::Kind::Boolean, "false"}, {PackOption::Kind::Boolean, "true"}}});
        }
        for (uint32_t variant = 0; variant < 1U << optionCount; ++variant)
            shader.variants.push_back(getCompiledIndex(variant));
    }

    PackResult packAll() {
        platform::ParallelExecutor executor(2);
        PackResult packed = pack(input_, executor);
        bytes_ = packed.archive.concatenate();
        return packed;
    }

    PackInput input_{"game"};
    std::deque<std::string> names_;
    std::vector<Words> modules_;
    Reflection lastReflection_;
    MemoryBlobStore blobs_;
    std::string bytes_;
};

TEST_F(Packing, TheHeaderGrowsWithTheLayoutsAndNotWithTheVariants) {
    const uint32_t narrow = compile("uniform Block { float x; };");
    const uint32_t wide = compile("uniform Block { vec4 x; }; uniform sampler2D extra;");
    addGrid("any", 17, [&](uint32_t variant) { return variant == 0 ? narrow : wide; });
    addGrid("parity", 17, [&](uint32_t variant) { return std::popcount(variant) % 2 == 0 ? narrow : wide; });
    input_.pipelines.push_back({"both", {0, 1}});
    const PackResult packed = packAll();
    ASSERT_TRUE(packed.succeeded) << renderDiagnostics(packed.diagnostics, false);
    EXPECT_EQ(packed.index.summary.modules, 2U);
    EXPECT_LT(writeHeader(packed.index).size(), 16000U);
}

// Work proportional to pipelines times variants would not finish.
TEST_F(Packing, ThousandsOfPipelinesShareAShaderWithManyVariants) {
    const uint32_t narrow = compile("uniform sampler2D common_;");
    const uint32_t wide = compile("uniform sampler2D common_; uniform sampler2D extra;");
    addGrid("shared", 17, [&](uint32_t variant) { return variant % 3 == 0 ? narrow : wide; });
    const uint32_t partner = compile("uniform sampler2D own; uniform sampler2D common_;");
    for (uint32_t index = 1; index <= 2000; ++index) {
        addGrid("partner" + std::to_string(index), 1, [&](uint32_t) { return partner; });
        input_.pipelines.push_back({names_.back(), {0, index}});
    }
    const PackResult packed = packAll();
    ASSERT_TRUE(packed.succeeded) << renderDiagnostics(packed.diagnostics, false);
    const format::Index& index = packed.index;
    const auto getBindings = [&](size_t shader) {
        const reflection::Interface declared = index.getInterface(index.getVariants(index.shaders[shader])[1]);
        return std::pair(declared.variables[0].slot, declared.variables[1].slot);
    };
    EXPECT_EQ(getBindings(0), std::pair(1U, 2U));
    EXPECT_EQ(getBindings(2000), std::pair(0U, 1U));
}

TEST_F(Packing, SharingCompiledVariantsDoesNotAffectTheArchive) {
    const uint32_t first = compile("uniform sampler2D image;");
    addGrid("grid", 2, [&](uint32_t) { return first; });
    packAll();
    const std::string shared = bytes_;
    compile("\n\n   uniform sampler2D image;");
    input_.shaders[0].variants[2] = addModule(modules_[0]);
    packAll();
    EXPECT_EQ(bytes_, shared);
}

// Returns well-formed instructions with random opcodes, whose operands are valid ids, invalid ids or arbitrary words.
Words generateRandomModule(std::mt19937& generator) {
    const auto generateBelow = [&](uint32_t limit) { return static_cast<uint32_t>(generator() % limit); };
    const uint32_t bound = 1 + generateBelow(generateBelow(2) == 0 ? 30 : 9000);
    Words words{0x07230203, 0x10500, generateBelow(UINT32_MAX), bound, 0};
    for (uint32_t count = generateBelow(generateBelow(8) == 0 ? 6000 : 200); count != 0; --count) {
        const uint32_t operands = generateBelow(8);
        words.push_back((operands + 1) << 16 | generateBelow(generateBelow(20) == 0  ? 65536
                                                             : generateBelow(2) == 0 ? 53
                                                                                     : 400));
        for (uint32_t i = 0; i < operands; ++i)
            words.push_back(generateBelow(generateBelow(10) == 0 ? UINT32_MAX : bound + 2));
    }
    return words;
}

TEST_F(Packing, ShippingPreservesRandomInstructions) {
    compile("");
    std::mt19937 generator(7);
    addGrid("noise", 6, [&](uint32_t) { return addModule(generateRandomModule(generator)); });
    ASSERT_EQ(packAll().index.summary.modules, 64U);
    const std::string shippedBytes = ArchiveFile(bytes_).ship(1, DebugInfoPolicy::Keep);
    EXPECT_TRUE(ArchiveFile(bytes_).ship(3, DebugInfoPolicy::Keep) == shippedBytes);
    const Archive shipped = Archive::fromMemory(shippedBytes.data(), shippedBytes.size());
    for (uint32_t i = 0; i < 64; ++i) {
        const Module loaded = shipped.loadStored(i);
        EXPECT_EQ(Words(loaded.begin(), loaded.end()), modules_[i + 1]);
    }
}

TEST_F(Packing, ShippingRejectsMalformedSpirv) {
    compile("");
    addGrid("truncated", 0, [&](uint32_t) { return addModule({0x07230203, 0x10500, 0, 1, 0, 9 << 16}); });
    packAll();
    EXPECT_THAT([&] { ArchiveFile(bytes_).ship(); }, testing::ThrowsMessage<ArchiveError>(HasSubstr("not SPIR-V")));
}

// The checksum is recomputed, so that the reader's structural validation is what is tested.
TEST_F(Packing, CorruptingAnyIndexWordIsHandled) {
    const uint32_t plain = compile("struct S { mat3 m[2]; }; buffer B { S s; uint tail[]; }; uniform sampler2D t;");
    const uint32_t other =
        compile("layout(push_constant) uniform P { int a; }; layout(constant_id = 1) const int c = 2;");
    addGrid("grid", 1, [&](uint32_t variant) { return variant == 0 ? plain : other; });
    input_.pipelines.push_back({"alone", {0}});
    packAll();
    const Archive original = Archive::fromMemory(bytes_.data(), bytes_.size());
    const Span<uint32_t> index = original.index().words;
    const std::string names[] = {"grid", "alone"};

    size_t rejectionCount = 0;
    for (size_t wordIndex = 0; wordIndex < index.size(); ++wordIndex) {
        for (const uint32_t corruptWord : {0U, index[wordIndex] + 1, index[wordIndex] ^ 0x01010100, UINT32_MAX}) {
            Words words(index.begin(), index.end());
            words[wordIndex] = corruptWord;
            packing::FileWriter file(format::Kind::Cooked);
            for (uint32_t i = 0; i < 2; ++i) file.addModule(asBytes(original.loadStored(i)));
            const std::string corruptArchive = file.finish(asBytes(words));
            try {
                const ArchiveFile read(corruptArchive);
                EXPECT_THAT(read.listJson(true) + read.verify() + read.generateHeaderPart(names),
                            HasSubstr("namespace"));
            } catch (const ArchiveError&) {
                ++rejectionCount;
            }
        }
    }
    EXPECT_GT(rejectionCount, index.size());
}

}  // namespace
}  // namespace shadercook
