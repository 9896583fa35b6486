#include "builtins/features.h"

#include <gtest/gtest.h>

#include <set>

namespace shadercook {
namespace {

FeatureSet makeFeatureSet(GlslVersion version) {
    FeatureSet features;
    features.reset(version, {});
    return features;
}

TEST(Features, DependOnVersionAndProfile) {
    EXPECT_FALSE(makeFeatureSet({330}).has(Feature::Double));
    EXPECT_TRUE(makeFeatureSet({400}).has(Feature::Double));
    EXPECT_FALSE(makeFeatureSet({320, true}).has(Feature::Double));
    EXPECT_TRUE(makeFeatureSet({310, true}).has(Feature::ComputeStage));
    EXPECT_TRUE(isKnownVersion({300, true}));
    EXPECT_FALSE(isKnownVersion({300}));
}

TEST(Features, StayEnabledWhileAnyExtensionProvidesThem) {
    FeatureSet features = makeFeatureSet({450});
    features.setExtension("GL_KHR_shader_subgroup_vote", ExtensionState::Enable);
    features.setExtension("GL_KHR_shader_subgroup_quad", ExtensionState::Warn);
    features.setExtension("GL_KHR_shader_subgroup_vote", ExtensionState::Disable);
    EXPECT_FALSE(features.has(Feature::SubgroupVote));
    EXPECT_TRUE(features.has(Feature::SubgroupBasic));
    EXPECT_FALSE(features.isAllowedWithoutWarning(Feature::SubgroupBasic));

    features.setExtension("all", ExtensionState::Disable);
    EXPECT_FALSE(features.has(Feature::SubgroupBasic));
    EXPECT_TRUE(features.has(Feature::ComputeStage));
    EXPECT_FALSE(features.setExtension("GL_EXT_unknown", ExtensionState::Enable));
}

TEST(Features, DescribeTheirRequirementPerProfile) {
    EXPECT_EQ(makeFeatureSet({330}).describeRequirement(Feature::Fma),
              "version 400, or '#extension GL_ARB_gpu_shader5 : enable'");
    EXPECT_EQ(makeFeatureSet({310, true}).describeRequirement(Feature::Fma),
              "version 320 es, or '#extension GL_EXT_gpu_shader5 : enable'");
    EXPECT_EQ(makeFeatureSet({310, true}).describeRequirement(Feature::TextureSamples), "desktop GLSL");
}

TEST(Features, ListEachExtensionOnce) {
    std::set<std::string_view> names;
    forEachExtension([&](std::string_view name) {
        EXPECT_TRUE(names.insert(name).second) << name;
        EXPECT_TRUE(isSupportedExtension(name, {460}) || isSupportedExtension(name, {320, true})) << name;
    });
    EXPECT_FALSE(isSupportedExtension("GL_ARB_gpu_shader5", {320, true}));
}

}  // namespace
}  // namespace shadercook
