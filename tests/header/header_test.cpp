// Uses the header that is generated from shaders/kit.toml, as a game would.
#include <gmock/gmock.h>
#include <shadercook/vulkan.h>

#include <cmath>
#include <glm/gtc/type_precision.hpp>
#include <glm/mat3x3.hpp>
#include <kit.hpp>
#include <kit/forward.hpp>
#include <kit/varied.hpp>
#include <set>
#include <unordered_set>

#include "common/compute_device.h"

namespace {

namespace host = shadercook::host;
using shadercook::DescriptorType;
using testing::ElementsAre;

const shadercook::Archive& getArchive() {
    static const shadercook::Archive archive = kit::open_embedded();
    return archive;
}

// Runs the shader with `block` as its uniform buffer, and returns the first seven floats that it writes.
template <class Key, class Block> std::vector<float> runShader(Key key, const Block& block) {
    const shadercook::Module code = getArchive().load(key);
    std::vector<uint32_t> input(sizeof block / sizeof(uint32_t));
    std::memcpy(input.data(), &block, sizeof block);
    const std::vector<uint32_t> output =
        shadercook::test::ComputeDevice::getInstance().run({code.data(), code.size()}, input);
    std::vector<float> results(7);
    std::memcpy(results.data(), output.data(), results.size() * sizeof(float));
    return results;
}

TEST(Structs, MatchStd140LayoutOnTheDevice) {
    kit::std140::Frame frame{};
    frame.eye = glm::vec3(0, 0, 1);
    frame.basis = glm::mat3(0, 0, 0, 0, 0, 0, 0, 2, 0);
    frame.weights = std::array{0.0F, 0.0F, 3.0F};
    frame.lights[1].isOn = true;
    frame.lights[1].range = {0, 4};
    frame.skew[2][1] = 5;
    frame.grid[1][0].y = 6;
    frame.flags = {false, true};
    EXPECT_THAT(runShader(kit::std140::Key{}, frame), ElementsAre(1, 2, 3, 4, 5, 6, 7));
}

TEST(Structs, MatchDirect3dPackingOnTheDevice) {
    kit::packed::Packed packed{};
    packed.afterArray = 2;
    packed.afterMatrix = 4;
    packed.afterStruct = 6;
    // One of the members above starts in the tail padding of each of these, and must not be overwritten.
    packed.weights = std::array{0.0F, 1.0F};
    packed.basis = glm::mat3(0, 0, 0, 0, 0, 0, 0, 3, 0);
    packed.cones[1] = {{0, 0, 5}};
    packed.rows[1][2] = 7;
    EXPECT_THAT(runShader(kit::packed::Key{}, packed), ElementsAre(1, 2, 3, 4, 5, 6, 7));
}

TEST(Structs, MatchBitFieldsOnTheDevice) {
    kit::bit_fields::Scene scene{};
    scene.material.kind = 9;
    scene.material.textureIndex = 0xFFFFE;
    scene.material.overflows = 1000;
    scene.material.bias = -7;
    scene.material.gain = 0.5F;
    scene.material.near_ = 1;
    EXPECT_THAT(runShader(kit::bit_fields::Key{}, scene), ElementsAre(9, 0xFFFFE, 1000, -7, 0.5, 1, 0));
}

// Packing, and the order of members
static_assert(offsetof(kit::packed::Packed, afterArray) == 20 && offsetof(kit::packed::Packed, afterMatrix) == 76);
static_assert(offsetof(kit::packed::Shuffled, first) == 0 && offsetof(kit::packed::Shuffled, last) == 20);
static_assert(std::is_same_v<kit::packed::particles::data::Element, kit::packed::Particle>);
static_assert(sizeof(kit::packed::Globals) == 16);

// Runtime arrays, references, and small scalars
static_assert(kit::storage::Lamps::lamps::offset == 32 && kit::storage::Lamps::lamps::bufferSize(2) == 96);
static_assert(sizeof(kit::storage::Counts) == 16 && kit::storage::Counts::counts::stride == 4);
static_assert(std::is_same_v<decltype(kit::storage::Node::next), uint64_t> && offsetof(kit::storage::Node, tag) == 14);
static_assert(sizeof(kit::storage::Root) == 20 && kit::storage::pushRange.offset == 8 &&
              kit::storage::pushRange.size == 12);

// One type for one layout
static_assert(std::is_same_v<kit::std140::Light, kit::varied::Light> &&
              std::is_same_v<kit::mesh::Camera, kit::varied::Camera>);
static_assert(std::is_trivially_copyable_v<kit::std140::Frame> && std::is_standard_layout_v<kit::std140::Frame>);

// Bindings, constants and entry points
static_assert(kit::storage::bindings::textures.set == 1 && kit::storage::bindings::textures.count == 0);
static_assert(kit::storage::bindings::layers.count == 6 &&
              kit::storage::bindings::layers.type == DescriptorType::SampledImage);
static_assert(kit::storage::specConstants::FAST.defaultValue && kit::storage::specConstants::BIAS.defaultValue == -3);
static_assert(kit::storage::specConstants::SCALE.id == 2 && kit::storage::specConstants::TINY.defaultValue == 1e-300);
static_assert(kit::storage::specConstants::HALF.defaultValue.bits == 0x3800);
static_assert(kit::storage::workgroupSize.y == 4 && kit::storage::workgroupSize.idOfX == 5);
static_assert(kit::open_::entryPoints::Sky.stage == shadercook::Stage::Miss && sizeof(kit::open_::Payload) >= 12);
static_assert(kit::open_::bindings::world.type == DescriptorType::AccelerationStructure);
static_assert(kit::legacy::looseUniforms::transform.location == 4 && kit::legacy::bindings::detail.binding == 2);
static_assert(kit::varied::fragmentOutputs::coverage.blendIndex == 1);

// Names
namespace renamed = kit::_2d_class_comp;
static_assert(offsetof(renamed::Key_, near_2) == 0 && offsetof(renamed::Key_, near_) == 4);
static_assert(offsetof(renamed::Key_, errno_) == 8 && offsetof(renamed::Key_, min) == 12);
static_assert(offsetof(renamed::Key_, padding) == 16 && offsetof(renamed::Key_, typeid_) == 48);
static_assert(sizeof(renamed::bindings_) == 16 && renamed::bindings::linux_.type == DescriptorType::SampledImage);
static_assert(std::string_view(renamed::entryPoint.name) == "say \"hi\"?\?/");
static_assert(renamed::Key{true, renamed::Index_::int_}.variant().index == 7);
static_assert(renamed::Key{false, renamed::Index_::_0_5}.variant().index == 2);

// Per-variant declarations
using kit::varied::QUALITY;
using kit::varied::TAPS;
constexpr kit::varied::Key kLowQuality{QUALITY::low, TAPS::_4, false};
constexpr kit::varied::Key kHighQuality{QUALITY::high, TAPS::_16, true};
static_assert(kit::varied::Key{}.TAPS == TAPS::minus1, "the first variant that is not excluded");
static_assert(sizeof(kit::varied::Kernel<kLowQuality>) == 96 && sizeof(kit::varied::Kernel<kHighQuality>) == 288);
static_assert(std::is_same_v<kit::varied::Kernel<kit::varied::Key{}>, host::NotInThisVariant>);
static_assert(kit::varied::bindings::sources[kLowQuality].count == 4 &&
              kit::varied::bindings::sources[kHighQuality].count == 16);
static_assert(kit::varied::bindings::shadowMap.declaredIn(kHighQuality) &&
              !kit::varied::bindings::shadowMap.declaredIn(kLowQuality));
static_assert(kit::mesh::vertexInputs::basis[kit::mesh::Key{true}].location == 2);
static_assert(kit::mesh::vertexInputs::joints.format() == VK_FORMAT_R32G32B32A32_UINT);
static_assert(!std::is_convertible_v<kit::mesh::Key, kit::varied::Key::Index>);

TEST(Keys, TheHeaderAndTheArchiveAgreeOnEveryVariant) {
    for (const QUALITY quality : {QUALITY::high, QUALITY::low, QUALITY::ultra}) {
        for (const int taps : {4, -1, 16}) {
            const kit::varied::Key key{quality, static_cast<TAPS>(taps), true};
            const shadercook::VariantReflection variant = getArchive().reflect(key);
            ASSERT_EQ(static_cast<bool>(variant), quality != QUALITY::high || taps != 4);
            for (const shadercook::reflection::Variable& variable : variant.variables) {
                const std::string_view name = variant.text(variable.name);
                EXPECT_TRUE(name != "sources" || variable.count == kit::varied::bindings::sources[key].count);
                EXPECT_TRUE(name != "shadowMap" || variable.slot == kit::varied::bindings::shadowMap.binding);
                EXPECT_TRUE(variable.count == 0 ||
                            variant.uses(variable) == (name == "Camera" || name == "Tint" || name[0] == 'c'));
            }
        }
    }
}

TEST(Keys, LoadRejectsAKeyWithoutAVariant) {
    EXPECT_THAT(getArchive().load(kit::varied::Key{QUALITY::high, TAPS::_4}).error(), testing::HasSubstr("excludes"));
    EXPECT_THAT(getArchive().load(kit::varied::Key{QUALITY::low, TAPS{5}}).error(),
                testing::HasSubstr("does not list"));
}

TEST(Keys, PipelineKeyDefaultsToAValidVariantAndConvertsToStageKeys) {
    constexpr kit::forward::Key kDefaultKey;
    static_assert(kDefaultKey.QUALITY == kit::forward::QUALITY::low && kDefaultKey.TAPS == kit::forward::TAPS::_4);
    static_assert(std::is_same_v<kit::varied::Kernel<kDefaultKey>, kit::varied::Kernel<kLowQuality>>);
    EXPECT_EQ(getArchive().load(kDefaultKey.stages()[1]).data(), getArchive().load(kLowQuality).data());

    kit::forward::Key onlyInOneStage;
    onlyInOneStage.QUALITY = kit::forward::QUALITY::ultra;
    EXPECT_FALSE(shadercook::vulkan::LayoutDescription().add(getArchive(), onlyInOneStage));
}

template <class Key> void checkComparisons(const Key& smaller, const Key& larger) {
    const auto compare = [](const Key& a, const Key& b) {
        return std::array{a == b, a != b, (a < b), a <= b, (a > b), a >= b};
    };
    EXPECT_THAT(compare(smaller, larger), ElementsAre(false, true, true, true, false, false));
    EXPECT_THAT(compare(larger, smaller), ElementsAre(false, true, false, false, true, true));
    EXPECT_THAT(compare(larger, larger), ElementsAre(true, false, false, true, false, true));
    EXPECT_NE(std::hash<Key>()(smaller), std::hash<Key>()(larger));
    EXPECT_EQ((std::unordered_set<Key>{smaller, larger, smaller}.size()), 2U);
    EXPECT_EQ((std::set<Key>{smaller, larger, smaller}.size()), 2U);
}

TEST(Keys, CompareAndHashByEveryOption) {
    checkComparisons(kit::mesh::Key{false}, kit::mesh::Key{true});
    // Neither of these names a variant.
    checkComparisons(kit::varied::Key{QUALITY::low, TAPS{5}}, kit::varied::Key{QUALITY::low, TAPS{6}});
    kit::forward::Key skinned;
    skinned.SKINNED = true;
    checkComparisons(kit::forward::Key{}, skinned);
    EXPECT_EQ((std::unordered_set<kit::std140::Key>{{}, {}}.size()), 1U);
    EXPECT_EQ((std::unordered_set<kit::without_options::Key>{{}, {}}.size()), 1U);
    static_assert(kLowQuality != kHighQuality && kit::std140::Key{} == kit::std140::Key{});
}

TEST(Vulkan, PipelineStagesMergeIntoOneLayout) {
    constexpr VkShaderStageFlags kBothStages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    const auto getBindingRows = [](const shadercook::vulkan::LayoutDescription& description) {
        std::vector<std::array<uint32_t, 3>> rows;
        for (const auto& [set, info, isUsed, minCount] : description.bindings)
            rows.push_back({info.binding, info.descriptorCount, info.stageFlags});
        std::sort(rows.begin(), rows.end());
        return rows;
    };
    using Row = std::array<uint32_t, 3>;
    constexpr uint32_t kFragment = VK_SHADER_STAGE_FRAGMENT_BIT;
    const auto defaultLayout = shadercook::vulkan::LayoutDescription().add(getArchive(), kit::forward::Key{});
    EXPECT_THAT(getBindingRows(defaultLayout),
                ElementsAre(Row{0, 1, kBothStages}, Row{1, 1, kFragment}, Row{2, 4, kFragment}));
    EXPECT_THAT(defaultLayout.pushConstants, testing::FieldsAre(kBothStages, 0, 32));
    EXPECT_THAT(getBindingRows(shadercook::vulkan::LayoutDescription().addAllVariants<kit::forward::Key>(getArchive())),
                ElementsAre(Row{0, 1, kBothStages}, Row{1, 1, kFragment}, Row{2, 16, kFragment}, Row{3, 1, kFragment}));
}

TEST(Vulkan, SpecializationWidensBoolsAndKeepsTheLastValue) {
    shadercook::vulkan::Specialization values;
    values.set(kit::storage::specConstants::BIAS, 1).set(kit::storage::specConstants::FAST, true);
    const VkSpecializationInfo info = values.set(kit::storage::specConstants::BIAS, 9).info();
    ASSERT_EQ(info.mapEntryCount, 2U);
    EXPECT_THAT(info.pMapEntries[0], testing::FieldsAre(0, 4, 4));
    EXPECT_EQ(static_cast<const char*>(info.pData)[info.pMapEntries[1].offset], 9);
}

using shadercook::ScalarType;
static_assert(host::Attribute{0, ScalarType::I8, 3}.format() == VK_FORMAT_R8G8B8_SINT);
static_assert(host::Attribute{0, ScalarType::U16, 1}.format() == VK_FORMAT_R16_UINT);
static_assert(host::Attribute{0, ScalarType::F16, 4}.format() == VK_FORMAT_R16G16B16A16_SFLOAT);
static_assert(host::Attribute{0, ScalarType::F64, 2}.format() == VK_FORMAT_R64G64_SFLOAT);
static_assert(shadercook::vulkan::stageOf(shadercook::Stage::Mesh) == VK_SHADER_STAGE_MESH_BIT_EXT);
static_assert(shadercook::vulkan::stageOf(shadercook::Stage::Intersection) == VK_SHADER_STAGE_INTERSECTION_BIT_KHR);
static_assert(shadercook::vulkan::stageOf(shadercook::Stage::Miss) == VK_SHADER_STAGE_MISS_BIT_KHR);

struct NamedComponents {
    float x, y, z;
};
struct FlatMatrix {
    float m[9];
};
using Float3 = host::Vector<float, 3>;
using Float3x3 = host::Matrix<float, 3, 3, 16>;
static_assert(!std::is_convertible_v<glm::vec4, Float3> && !std::is_convertible_v<glm::vec2, Float3>);
static_assert(!std::is_convertible_v<glm::vec3, host::Vector<int32_t, 3>> &&
              !std::is_convertible_v<float*, host::Vector<float, 2>>);
static_assert(!std::is_convertible_v<glm::mat4, Float3x3> &&
              !std::is_convertible_v<std::vector<float>, host::Array<float, 6, 16>>);
static_assert(!std::is_convertible_v<glm::mat2x3, host::Matrix<float, 3, 2, 8>>);

TEST(HostTypes, ConvertFromAnyLibrary) {
    const float array[] = {1, 2, 3};
    for (const Float3 vector :
         {Float3(NamedComponents{1, 2, 3}), Float3(array), Float3(glm::dvec3(1, 2, 3)), Float3(glm::u8vec3(1, 2, 3))}) {
        EXPECT_THAT((std::array{vector.x, vector[1], vector.z}), ElementsAre(1, 2, 3));
    }
    const float nested[3][3] = {{}, {}, {0, 8, 0}};
    const std::array<float, 9> flatScalars = {0, 0, 0, 0, 0, 0, 0, 8, 0};
    for (const Float3x3& matrix :
         {Float3x3(nested), Float3x3(flatScalars), Float3x3(FlatMatrix{{0, 0, 0, 0, 0, 0, 0, 8, 0}})}) {
        EXPECT_EQ(matrix[2].y, 8);
    }
    const host::Vector<host::Half, 2> halves = glm::vec2(1, -2);
    EXPECT_EQ(halves.y.bits, 0xC000);
}

TEST(HostTypes, HalfRoundTripsThroughFloatAndRoundsTiesToEven) {
    for (uint16_t bits = 0; bits < 0x7C00; ++bits) {
        const float value = host::Half::fromBits(bits);
        const float above = bits == 0x7BFF ? 65536.0F : static_cast<float>(host::Half::fromBits(bits + 1));
        ASSERT_EQ(host::Half(-value).bits, bits | 0x8000);
        ASSERT_EQ(host::Half((value + above) / 2).bits, bits + bits % 2);
    }
    EXPECT_TRUE(std::isinf(static_cast<float>(host::Half(1e9F))));
    EXPECT_TRUE(std::isnan(static_cast<float>(host::Half(std::nanf("")))));
}

}  // namespace
