#include "common/compute_device.h"

#include <vulkan/vulkan.h>

#include <algorithm>
#include <array>
#include <spirv/unified1/spirv.hpp>
#include <stdexcept>
#include <string>
#include <utility>

namespace shadercook::test {

namespace {

constexpr VkDeviceSize kBufferBytes = ComputeDevice::kBufferWords * sizeof(uint32_t);
constexpr size_t kHeaderWordCount = 5;
constexpr uint32_t kPushConstantBytes = 128;
constexpr uint64_t kTimeoutNanoseconds = 120'000'000'000;

struct Binding {
    uint32_t index;
    VkDescriptorType type;
    VkDeviceSize offset;  // In the one buffer, which holds the output and then the input
    VkDeviceSize range = kBufferBytes;
    uint32_t descriptorCount = 1;
};

std::vector<Binding> listBindings(std::span<const ComputeDevice::OutputView> views) {
    std::vector<Binding> bindings = {{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 0},
                                     {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, kBufferBytes},
                                     {2, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, kBufferBytes}};
    for (const ComputeDevice::OutputView& view : views) {
        const bool hasTexels = view.kind == ComputeDevice::ViewKind::TexelBuffer;
        bindings.push_back(
            {view.binding, hasTexels ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
             view.firstWord * sizeof(uint32_t), view.wordCount * sizeof(uint32_t), view.descriptorCount});
    }
    return bindings;
}

void checkResult(VkResult result, const char* operation) {
    if (result != VK_SUCCESS)
        throw std::runtime_error(std::string("Vulkan failed to ") + operation + ": VkResult " + std::to_string(result));
}

const char* getFirstEntryPointName(std::span<const uint32_t> module) {
    for (size_t i = kHeaderWordCount; i < module.size(); i += module[i] >> spv::WordCountShift) {
        if ((module[i] & spv::OpCodeMask) != spv::OpEntryPoint) continue;
        if (module[i + 1] != spv::ExecutionModelGLCompute) break;
        return reinterpret_cast<const char*>(&module[i + 3]);
    }
    throw std::runtime_error("the module's first entry point is not a compute shader");
}

VkPhysicalDevice selectPhysicalDevice(VkInstance instance) {
    std::array<VkPhysicalDevice, 16> devices{};
    auto count = static_cast<uint32_t>(devices.size());
    if (vkEnumeratePhysicalDevices(instance, &count, devices.data()) < VK_SUCCESS || count == 0)
        throw std::runtime_error("no Vulkan device was found: Debian has lavapipe in mesa-vulkan-drivers");
    for (VkPhysicalDevice device : std::span(devices).first(count)) {
        VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
        VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
        vkGetPhysicalDeviceProperties2(device, &properties);
        if (driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE) return device;
    }
    return devices[0];
}

uint32_t findComputeQueueFamily(VkPhysicalDevice device) {
    std::array<VkQueueFamilyProperties, 16> families{};
    auto count = static_cast<uint32_t>(families.size());
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    for (uint32_t i = 0; i < count; ++i) {
        if ((families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) != 0) return i;
    }
    throw std::runtime_error("the Vulkan device has no compute queue");
}

uint32_t findHostMemoryType(VkPhysicalDevice device, uint32_t allowedTypeBits) {
    constexpr VkMemoryPropertyFlags kRequired =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    // Reading uncached memory is slow.
    for (const VkMemoryPropertyFlags flags : {kRequired | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, kRequired}) {
        for (uint32_t i = 0; i < memory.memoryTypeCount; ++i) {
            if ((allowedTypeBits >> i & 1) != 0 && (memory.memoryTypes[i].propertyFlags & flags) == flags) return i;
        }
    }
    throw std::runtime_error("the Vulkan device has no host-coherent memory for the buffer");
}

}  // namespace

class ComputeDevice::Impl {
public:
    Impl() {
        createDevice();
        createBuffer();
        createCommands();
    }

    bool supportsModule(std::span<const uint32_t> module) const {
        constexpr uint32_t kCapabilityInstruction = 2U << spv::WordCountShift | spv::OpCapability;
        for (size_t i = kHeaderWordCount; module[i] == kCapabilityInstruction; i += 2) {
            if (std::ranges::contains(missingCapabilities_, module[i + 1])) return false;
        }
        return true;
    }

    uint64_t getOutputAddress() const { return outputAddress_; }

    std::vector<uint32_t> run(std::span<const uint32_t> module, std::span<const uint32_t> input,
                              std::span<const OutputView> views) {
        if (input.size() > kBufferWords) throw std::runtime_error("the input is larger than the input buffer");
        std::fill_n(words_, 2 * kBufferWords, 0U);
        std::ranges::copy(input, words_ + kBufferWords);
        const std::vector<Binding> bindings = listBindings(views);
        destroyDispatchObjects();
        createLayouts(bindings);
        createDescriptors(bindings);
        createPipeline(module);
        dispatch();
        return {words_, words_ + kBufferWords};
    }

private:
    void createDevice() {
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_3};
        const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                                .pApplicationInfo = &application};
        checkResult(vkCreateInstance(&instanceInfo, nullptr, &instance_), "create an instance");
        physicalDevice_ = selectPhysicalDevice(instance_);
        queueFamily_ = findComputeQueueFamily(physicalDevice_);

        VkPhysicalDeviceVulkan13Features features13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
        VkPhysicalDeviceVulkan12Features features12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features13};
        VkPhysicalDeviceVulkan11Features features11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &features12};
        VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};
        vkGetPhysicalDeviceFeatures2(physicalDevice_, &features);
        const std::pair<spv::Capability, VkBool32> optionalCapabilities[] = {
            {spv::CapabilityFloat16, features12.shaderFloat16},
            {spv::CapabilityFloat64, features.features.shaderFloat64},
            {spv::CapabilityInt16, features.features.shaderInt16},
            {spv::CapabilityInt64, features.features.shaderInt64},
            {spv::CapabilityInt64Atomics, features12.shaderBufferInt64Atomics},
            {spv::CapabilityStorageBuffer16BitAccess, features11.storageBuffer16BitAccess},
            {spv::CapabilityPhysicalStorageBufferAddresses, features12.bufferDeviceAddress},
            {spv::CapabilityShaderNonUniform, features12.shaderStorageBufferArrayNonUniformIndexing},
        };
        for (const auto& [capability, isSupported] : optionalCapabilities) {
            if (isSupported == VK_FALSE) missingCapabilities_.push_back(capability);
        }

        const float priority = 1;
        const VkDeviceQueueCreateInfo queueInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                                .queueFamilyIndex = queueFamily_,
                                                .queueCount = 1,
                                                .pQueuePriorities = &priority};
        const VkDeviceCreateInfo deviceInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                            .pNext = &features,
                                            .queueCreateInfoCount = 1,
                                            .pQueueCreateInfos = &queueInfo};
        checkResult(vkCreateDevice(physicalDevice_, &deviceInfo, nullptr, &device_), "create a device");
        vkGetDeviceQueue(device_, queueFamily_, 0, &queue_);
    }

    void createBuffer() {
        const bool hasAddress =
            !std::ranges::contains(missingCapabilities_, uint32_t{spv::CapabilityPhysicalStorageBufferAddresses});
        VkBufferCreateInfo bufferInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                      .size = 2 * kBufferBytes,
                                      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                               VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT};
        if (hasAddress) bufferInfo.usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
        checkResult(vkCreateBuffer(device_, &bufferInfo, nullptr, &buffer_), "create a buffer");
        VkMemoryRequirements requirements{};
        vkGetBufferMemoryRequirements(device_, buffer_, &requirements);
        const VkMemoryAllocateFlagsInfo flagsInfo{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                                  .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
        const VkMemoryAllocateInfo memoryInfo{
            .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
            .pNext = hasAddress ? &flagsInfo : nullptr,
            .allocationSize = requirements.size,
            .memoryTypeIndex = findHostMemoryType(physicalDevice_, requirements.memoryTypeBits)};
        checkResult(vkAllocateMemory(device_, &memoryInfo, nullptr, &memory_), "allocate memory");
        checkResult(vkBindBufferMemory(device_, buffer_, memory_, 0), "bind memory");
        void* mapped = nullptr;
        checkResult(vkMapMemory(device_, memory_, 0, VK_WHOLE_SIZE, 0, &mapped), "map memory");
        words_ = static_cast<uint32_t*>(mapped);
        const VkBufferDeviceAddressInfo addressInfo{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, buffer_};
        if (hasAddress) outputAddress_ = vkGetBufferDeviceAddress(device_, &addressInfo);
    }

    void destroyDispatchObjects() {
        vkDestroyPipeline(device_, std::exchange(pipeline_, VK_NULL_HANDLE), nullptr);
        vkDestroyDescriptorPool(device_, std::exchange(descriptorPool_, VK_NULL_HANDLE), nullptr);
        vkDestroyPipelineLayout(device_, std::exchange(pipelineLayout_, VK_NULL_HANDLE), nullptr);
        vkDestroyDescriptorSetLayout(device_, std::exchange(setLayout_, VK_NULL_HANDLE), nullptr);
        for (VkBufferView view : bufferViews_) vkDestroyBufferView(device_, view, nullptr);
        bufferViews_.clear();
    }

    void createLayouts(std::span<const Binding> bindings) {
        std::vector<VkDescriptorSetLayoutBinding> layoutBindings;
        for (const Binding& binding : bindings)
            layoutBindings.push_back(
                {binding.index, binding.type, binding.descriptorCount, VK_SHADER_STAGE_COMPUTE_BIT});
        const VkDescriptorSetLayoutCreateInfo setInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                      .bindingCount = static_cast<uint32_t>(layoutBindings.size()),
                                                      .pBindings = layoutBindings.data()};
        checkResult(vkCreateDescriptorSetLayout(device_, &setInfo, nullptr, &setLayout_), "create a set layout");

        const VkPushConstantRange pushConstantRange{VK_SHADER_STAGE_COMPUTE_BIT, 0, kPushConstantBytes};
        const VkPipelineLayoutCreateInfo pipelineInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                      .setLayoutCount = 1,
                                                      .pSetLayouts = &setLayout_,
                                                      .pushConstantRangeCount = 1,
                                                      .pPushConstantRanges = &pushConstantRange};
        checkResult(vkCreatePipelineLayout(device_, &pipelineInfo, nullptr, &pipelineLayout_),
                    "create a pipeline layout");
    }

    void createDescriptors(std::span<const Binding> bindings) {
        std::vector<VkDescriptorPoolSize> sizes;
        for (const Binding& binding : bindings) sizes.push_back({binding.type, binding.descriptorCount});
        const VkDescriptorPoolCreateInfo poolInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                  .maxSets = 1,
                                                  .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                                                  .pPoolSizes = sizes.data()};
        checkResult(vkCreateDescriptorPool(device_, &poolInfo, nullptr, &descriptorPool_), "create a descriptor pool");
        const VkDescriptorSetAllocateInfo setInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                  .descriptorPool = descriptorPool_,
                                                  .descriptorSetCount = 1,
                                                  .pSetLayouts = &setLayout_};
        checkResult(vkAllocateDescriptorSets(device_, &setInfo, &set_), "allocate a descriptor set");

        for (const Binding& binding : bindings) {
            for (uint32_t element = 0; element < binding.descriptorCount; ++element) writeDescriptor(binding, element);
        }
    }

    void writeDescriptor(const Binding& binding, uint32_t element) {
        const VkDescriptorBufferInfo range{buffer_, binding.offset + element * binding.range, binding.range};
        VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .dstSet = set_,
                                   .dstBinding = binding.index,
                                   .dstArrayElement = element,
                                   .descriptorCount = 1,
                                   .descriptorType = binding.type,
                                   .pBufferInfo = &range};
        if (binding.type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER) {
            const VkBufferViewCreateInfo viewInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                                  .buffer = buffer_,
                                                  .format = VK_FORMAT_R32_UINT,
                                                  .offset = range.offset,
                                                  .range = range.range};
            checkResult(vkCreateBufferView(device_, &viewInfo, nullptr, &bufferViews_.emplace_back()),
                        "create a buffer view");
            write.pTexelBufferView = &bufferViews_.back();
        }
        vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }

    void createCommands() {
        const VkCommandPoolCreateInfo poolInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                               .queueFamilyIndex = queueFamily_};
        checkResult(vkCreateCommandPool(device_, &poolInfo, nullptr, &commandPool_), "create a command pool");
        const VkCommandBufferAllocateInfo bufferInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                     .commandPool = commandPool_,
                                                     .commandBufferCount = 1};
        checkResult(vkAllocateCommandBuffers(device_, &bufferInfo, &commandBuffer_), "allocate a command buffer");
        const VkFenceCreateInfo fenceInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
        checkResult(vkCreateFence(device_, &fenceInfo, nullptr, &fence_), "create a fence");
    }

    void createPipeline(std::span<const uint32_t> module) {
        VkComputePipelineCreateInfo pipelineInfo{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                                 .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                           .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                           .pName = getFirstEntryPointName(module)},
                                                 .layout = pipelineLayout_};
        const VkShaderModuleCreateInfo moduleInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                                  .codeSize = module.size_bytes(),
                                                  .pCode = module.data()};
        checkResult(vkCreateShaderModule(device_, &moduleInfo, nullptr, &pipelineInfo.stage.module), "load the module");
        const VkResult result =
            vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &pipelineInfo, nullptr, &pipeline_);
        vkDestroyShaderModule(device_, pipelineInfo.stage.module, nullptr);
        checkResult(result, "create the pipeline");
    }

    void dispatch() {
        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        checkResult(vkBeginCommandBuffer(commandBuffer_, &begin), "begin the commands");
        vkCmdBindPipeline(commandBuffer_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
        vkCmdBindDescriptorSets(commandBuffer_, VK_PIPELINE_BIND_POINT_COMPUTE, pipelineLayout_, 0, 1, &set_, 0,
                                nullptr);
        vkCmdPushConstants(commandBuffer_, pipelineLayout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, kPushConstantBytes,
                           words_ + kBufferWords);
        vkCmdDispatch(commandBuffer_, 1, 1, 1);
        const VkMemoryBarrier hostReadBarrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                                              VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(commandBuffer_, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                             &hostReadBarrier, 0, nullptr, 0, nullptr);
        checkResult(vkEndCommandBuffer(commandBuffer_), "end the commands");

        const VkSubmitInfo submit{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commandBuffer_};
        checkResult(vkQueueSubmit(queue_, 1, &submit, fence_), "submit the commands");
        checkResult(vkWaitForFences(device_, 1, &fence_, VK_TRUE, kTimeoutNanoseconds), "finish the shader");
        checkResult(vkResetFences(device_, 1, &fence_), "reset the fence");
    }

    VkInstance instance_ = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice_ = VK_NULL_HANDLE;
    std::vector<uint32_t> missingCapabilities_;
    uint32_t queueFamily_ = 0;
    VkDevice device_ = VK_NULL_HANDLE;
    VkQueue queue_ = VK_NULL_HANDLE;
    VkBuffer buffer_ = VK_NULL_HANDLE;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
    uint32_t* words_ = nullptr;
    uint64_t outputAddress_ = 0;
    std::vector<VkBufferView> bufferViews_;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
    VkDescriptorSetLayout setLayout_ = VK_NULL_HANDLE;
    VkPipelineLayout pipelineLayout_ = VK_NULL_HANDLE;
    VkDescriptorPool descriptorPool_ = VK_NULL_HANDLE;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
    VkCommandPool commandPool_ = VK_NULL_HANDLE;
    VkCommandBuffer commandBuffer_ = VK_NULL_HANDLE;
    VkFence fence_ = VK_NULL_HANDLE;
};

ComputeDevice::ComputeDevice() : impl_(std::make_unique<Impl>()) {}
ComputeDevice::~ComputeDevice() = default;

ComputeDevice& ComputeDevice::getInstance() {
    // Never destroyed: the driver's static objects may be destroyed first.
    static auto* device = new ComputeDevice;
    return *device;
}

bool ComputeDevice::supportsModule(std::span<const uint32_t> module) const { return impl_->supportsModule(module); }

uint64_t ComputeDevice::getOutputAddress() const { return impl_->getOutputAddress(); }

std::vector<uint32_t> ComputeDevice::run(std::span<const uint32_t> module, std::span<const uint32_t> input,
                                         std::span<const OutputView> views) {
    return impl_->run(module, input, views);
}

}  // namespace shadercook::test
