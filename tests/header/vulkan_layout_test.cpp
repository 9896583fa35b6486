// The layouts of vulkan.h against the constants of the header, and against the validation layers on lavapipe.
#include <gmock/gmock.h>
#include <shadercook/vulkan.h>

#include <functional>
#include <layouts.hpp>

namespace {

using namespace shadercook::vulkan;
using testing::ElementsAre;
using testing::HasSubstr;
namespace shared = layouts::shared_binding;
namespace sizes = layouts::array_sizes;

const shadercook::Archive& getArchive() {
    static const shadercook::Archive archive = layouts::open_embedded();
    return archive;
}

std::vector<uint32_t> getCounts(const LayoutDescription& description) {
    EXPECT_STREQ(description.error(), "");
    std::vector<uint32_t> counts;
    for (const LayoutDescription::Binding& binding : description.bindings)
        counts.push_back(description.countOf(binding));
    return counts;
}

LayoutDescription describeSizes(sizes::FORM form, const Specialization& specialization) {
    return LayoutDescription().add(getArchive(), sizes::Key{form}, specialization);
}

Specialization specializeCount(int count) { return Specialization().set(sizes::specConstants::COUNT, count); }

static_assert(sizes::bindings::derived.isCountSpecialized && sizes::bindings::derived.count == 6);
static_assert(!sizes::bindings::buffers[sizes::Key{sizes::FORM::_2}].isCountSpecialized);

TEST(DescriptorCounts, FollowSpecializationConstants) {
    EXPECT_THAT(getCounts(describeSizes(sizes::FORM::_0, {})), ElementsAre(2, 6));
    EXPECT_THAT(getCounts(describeSizes(sizes::FORM::_0, specializeCount(5))), ElementsAre(5, 18));
    EXPECT_THAT(getCounts(describeSizes(sizes::FORM::_0, specializeCount(1))), ElementsAre(1, 2));
    EXPECT_THAT(describeSizes(sizes::FORM::_0, specializeCount(0)).error(), HasSubstr("out of range"));
}

TEST(DescriptorCounts, NonlinearSizeIsAnErrorUnlessItHasItsDefault) {
    EXPECT_THAT(getCounts(describeSizes(sizes::FORM::_1, specializeCount(2))), ElementsAre(2));
    EXPECT_THAT(describeSizes(sizes::FORM::_1, specializeCount(3)).error(), HasSubstr("not a linear function"));
}

TEST(DescriptorCounts, UnboundedArrayCoversEverySizedArrayOnItsBinding) {
    LayoutDescription description = LayoutDescription().addAllVariants<sizes::Key>(getArchive());
    EXPECT_THAT(getCounts(description), ElementsAre(2000, 6));
    description.unboundedCount = 3000;
    EXPECT_THAT(getCounts(description), ElementsAre(3000, 6));
    EXPECT_THAT(getCounts(describeSizes(sizes::FORM::_3, {})), ElementsAre(1024));
    EXPECT_THAT(getCounts(describeSizes(sizes::FORM::_3, {}).add(getArchive(), sizes::Key{sizes::FORM::_2})),
                ElementsAre(2000));
}

TEST(DescriptorWrites, FollowTheMergedAndEditedLayout) {
    LayoutDescription description = LayoutDescription().addAllVariants<shared::Key>(getArchive());
    description.bindings.at(2).info.descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    const auto getType = [&](const shadercook::host::Binding& binding) {
        return description.makeWrite(VK_NULL_HANDLE, binding).value_or(VkWriteDescriptorSet{}).descriptorType;
    };
    EXPECT_EQ(getType(shared::bindings::albedo[shared::Key{false}]), VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    EXPECT_EQ(getType(shared::bindings::Tint), VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC);
    EXPECT_FALSE(description.makeWrite(VK_NULL_HANDLE, shared::bindings::unused));
}

// A lavapipe device with one sampled image, on which any message of the validation layers fails the test.
class ValidationLayers : public testing::Test {
protected:
    void SetUp() override {
        auto application = infoOf<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
        application.apiVersion = VK_API_VERSION_1_3;
        const char* const layer = "VK_LAYER_KHRONOS_validation";
        const char* const extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        const VkInstanceCreateInfo instanceInfo{
            VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application, 1, &layer, 1, &extension};
        if (instance_ == VK_NULL_HANDLE) {
            ASSERT_EQ(vkCreateInstance(&instanceInfo, nullptr, &instance_), VK_SUCCESS);
        }
        ASSERT_NO_FATAL_FAILURE(createMessenger());
        ASSERT_NO_FATAL_FAILURE(createDevice());
        createImage();
    }

    void TearDown() override {
        for (; !destructors_.empty(); destructors_.pop_back()) destructors_.back()();
        EXPECT_EQ(messages_, "");
    }

    template <class Handle, class Info>
    Handle create(VkResult (*createObject)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                  const Info& info, void (*destroyObject)(VkDevice, Handle, const VkAllocationCallbacks*)) {
        Handle handle = VK_NULL_HANDLE;
        EXPECT_EQ(createObject(device_, &info, nullptr, &handle), VK_SUCCESS);
        destructors_.emplace_back([this, destroyObject, handle] { destroyObject(device_, handle, nullptr); });
        return handle;
    }

    void createPipeline(const Layout& layout, const ShaderStages& stages) const {
        ASSERT_TRUE(layout && stages) << layout.error() << stages.error();
        auto info = infoOf<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
        info.stage = *stages.data();
        info.layout = layout.pipelineLayout();
        VkPipeline pipeline = VK_NULL_HANDLE;
        EXPECT_EQ(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), VK_SUCCESS);
        vkDestroyPipeline(device_, pipeline, nullptr);
    }

    VkDescriptorSet allocateSet(const Layout& layout) {
        const std::vector<VkDescriptorPoolSize> poolSizes = layout.description().poolSizes();
        const VkDescriptorPoolCreateInfo poolInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr,         0, 1,
                                                  static_cast<uint32_t>(poolSizes.size()),       poolSizes.data()};
        const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                               create(vkCreateDescriptorPool, poolInfo, vkDestroyDescriptorPool), 1,
                                               layout.setLayouts().data()};
        VkDescriptorSet set = VK_NULL_HANDLE;
        EXPECT_EQ(vkAllocateDescriptorSets(device_, &info, &set), VK_SUCCESS);
        return set;
    }

    void writeImage(VkWriteDescriptorSet write, uint32_t arrayIndex = 0) const {
        write.dstArrayElement = arrayIndex;
        write.pImageInfo = &imageInfo_;
        vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }

    VkDevice device_ = VK_NULL_HANDLE;
    std::string messages_;

private:
    void createMessenger() {
        auto info = infoOf<VkDebugUtilsMessengerCreateInfoEXT>(VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT);
        info.messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
        info.messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
        info.pUserData = &messages_;
        info.pfnUserCallback = [](VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                                  const VkDebugUtilsMessengerCallbackDataEXT* data, void* messages) -> VkBool32 {
            static_cast<std::string*>(messages)->append(data->pMessage) += '\n';
            return VK_TRUE;  // Skips the invalid call.
        };
        const auto createObject = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(instance_, "vkCreateDebugUtilsMessengerEXT"));
        const auto destroyObject = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(instance_, "vkDestroyDebugUtilsMessengerEXT"));
        VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
        ASSERT_EQ(createObject(instance_, &info, nullptr, &messenger), VK_SUCCESS);
        destructors_.emplace_back([destroyObject, messenger] { destroyObject(instance_, messenger, nullptr); });
    }

    void createDevice() {
        std::array<VkPhysicalDevice, 16> devices{};
        auto deviceCount = static_cast<uint32_t>(devices.size());
        ASSERT_GE(vkEnumeratePhysicalDevices(instance_, &deviceCount, devices.data()), VK_SUCCESS);
        const auto lavapipe = std::find_if(devices.begin(), devices.begin() + deviceCount, [](VkPhysicalDevice device) {
            VkPhysicalDeviceProperties properties;
            vkGetPhysicalDeviceProperties(device, &properties);
            return properties.vendorID == VK_VENDOR_ID_MESA;
        });
        ASSERT_NE(lavapipe, devices.begin() + deviceCount) << "lavapipe is not installed";

        const float priority = 1;
        const VkDeviceQueueCreateInfo queueInfo{
            VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
        VkPhysicalDeviceFeatures features;
        vkGetPhysicalDeviceFeatures(*lavapipe, &features);
        auto info = infoOf<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
        info.queueCreateInfoCount = 1;
        info.pQueueCreateInfos = &queueInfo;
        info.pEnabledFeatures = &features;
        ASSERT_EQ(vkCreateDevice(*lavapipe, &info, nullptr, &device_), VK_SUCCESS);
        destructors_.emplace_back([this] { vkDestroyDevice(device_, nullptr); });
    }

    void createImage() {
        auto info = infoOf<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
        info.imageType = VK_IMAGE_TYPE_2D;
        info.format = VK_FORMAT_R8G8B8A8_UNORM;
        info.extent = {1, 1, 1};
        info.mipLevels = info.arrayLayers = 1;
        info.samples = VK_SAMPLE_COUNT_1_BIT;
        info.usage = VK_IMAGE_USAGE_SAMPLED_BIT;
        auto viewInfo = infoOf<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
        viewInfo.image = create(vkCreateImage, info, vkDestroyImage);
        viewInfo.viewType = VK_IMAGE_VIEW_TYPE_2D;
        viewInfo.format = info.format;
        viewInfo.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

        VkMemoryRequirements requirements;
        vkGetImageMemoryRequirements(device_, viewInfo.image, &requirements);
        const VkMemoryAllocateInfo memoryInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, requirements.size, 0};
        EXPECT_EQ(vkBindImageMemory(device_, viewInfo.image, create(vkAllocateMemory, memoryInfo, vkFreeMemory), 0),
                  VK_SUCCESS);
        const auto samplerInfo = infoOf<VkSamplerCreateInfo>(VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO);
        imageInfo_ = {create(vkCreateSampler, samplerInfo, vkDestroySampler),
                      create(vkCreateImageView, viewInfo, vkDestroyImageView), VK_IMAGE_LAYOUT_GENERAL};
    }

    // Never destroyed: that unloads the driver, and LeakSanitizer then reports the driver's globals.
    static inline VkInstance instance_ = VK_NULL_HANDLE;
    VkDescriptorImageInfo imageInfo_{};
    std::vector<std::function<void()>> destructors_;
};

TEST_F(ValidationLayers, AcceptTheHeaderBindingsWithTheLayoutOfTheirVariant) {
    for (const shared::Key key : {shared::Key{false}, shared::Key{true}}) {
        const Layout layout(device_, getArchive(), key);
        createPipeline(layout, ShaderStages(device_, getArchive(), key));
        writeImage(writeOf(allocateSet(layout), shared::bindings::albedo[key]));
        if (key.FILTERS) writeImage(writeOf(allocateSet(layout), shared::bindings::filtering[key]));
    }
}

TEST_F(ValidationLayers, AcceptOneLayoutForAllVariants) {
    const Layout layout(device_, LayoutDescription().addAllVariants<shared::Key>(getArchive()));
    for (const shared::Key key : {shared::Key{false}, shared::Key{true}}) {
        createPipeline(layout, ShaderStages(device_, getArchive(), key));
        const auto write = layout.description().makeWrite(allocateSet(layout), shared::bindings::albedo[key]);
        writeImage(write.value_or(VkWriteDescriptorSet{}));
    }
}

TEST_F(ValidationLayers, AcceptExactlyTheElementsOfASpecializedArray) {
    const Layout layout(device_, getArchive(), sizes::Key{}, specializeCount(4));
    createPipeline(layout, ShaderStages(device_, getArchive(), sizes::Key{}, specializeCount(4)));
    const VkWriteDescriptorSet write = writeOf(allocateSet(layout), sizes::bindings::derived);
    writeImage(write, 13);
    EXPECT_EQ(messages_, "");
    writeImage(write, 14);
    EXPECT_THAT(std::exchange(messages_, {}), HasSubstr("VUID-VkWriteDescriptorSet-dstArrayElement-00321"));
}

}  // namespace
