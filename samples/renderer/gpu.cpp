#include "gpu.h"

#include <cstring>
#include <string>

namespace {

using shadercook::vulkan::infoOf;

constexpr VkImageSubresourceRange kWholeImage{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

void checkResult(VkResult result, const char* operation) {
    if (result < VK_SUCCESS)
        throw std::runtime_error(std::string("failed to ") + operation + ": VkResult " + std::to_string(result));
}

void recordMemoryBarrier(VkCommandBuffer commands, VkPipelineStageFlags destinationStages, VkAccessFlags access) {
    auto barrier = infoOf<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
    barrier.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
    barrier.dstAccessMask = access;
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, destinationStages, 0, 1, &barrier, 0, nullptr, 0,
                         nullptr);
}

}  // namespace

template <class Handle, class Destroy> Handle Gpu::takeOwnership(Handle handle, Destroy destroy) {
    destructors_.push_back([this, handle, destroy] { destroy(device_, handle, nullptr); });
    return handle;
}

Gpu::Gpu() {
    auto application = infoOf<VkApplicationInfo>(VK_STRUCTURE_TYPE_APPLICATION_INFO);
    application.apiVersion = VK_API_VERSION_1_3;
    auto instanceInfo = infoOf<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    instanceInfo.pApplicationInfo = &application;
    checkResult(vkCreateInstance(&instanceInfo, nullptr, &instance_), "create an instance");
    selectPhysicalDevice();

    const float priority = 1;
    auto queue = infoOf<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
    queue.queueFamilyIndex = queueFamily_;
    queue.queueCount = 1;
    queue.pQueuePriorities = &priority;
    auto features = infoOf<VkPhysicalDeviceVulkan13Features>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    features.dynamicRendering = VK_TRUE;
    auto deviceInfo = infoOf<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
    deviceInfo.pNext = &features;
    deviceInfo.queueCreateInfoCount = 1;
    deviceInfo.pQueueCreateInfos = &queue;
    checkResult(vkCreateDevice(physicalDevice_, &deviceInfo, nullptr, &device_), "create a Vulkan 1.3 device");
}

Gpu::~Gpu() {
    for (; !destructors_.empty(); destructors_.pop_back()) destructors_.back()();
    vkDestroyDevice(device_, nullptr);
    vkDestroyInstance(instance_, nullptr);
}

void Gpu::selectPhysicalDevice() {
    uint32_t count = 1;
    checkResult(vkEnumeratePhysicalDevices(instance_, &count, &physicalDevice_), "enumerate the physical devices");
    if (count == 0) throw std::runtime_error("there is no Vulkan device");
    vkGetPhysicalDeviceQueueFamilyProperties(physicalDevice_, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(physicalDevice_, &count, families.data());
    constexpr VkQueueFlags kRequiredFlags = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    while (queueFamily_ < count && (families[queueFamily_].queueFlags & kRequiredFlags) != kRequiredFlags)
        ++queueFamily_;
    if (queueFamily_ == count) throw std::runtime_error("the Vulkan device has no graphics and compute queue family");
}

VkDeviceMemory Gpu::allocateMemory(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags properties) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physicalDevice_, &memory);
    auto info = infoOf<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
    info.allocationSize = requirements.size;
    // Vulkan guarantees a suitable memory type for each resource that this program creates.
    while ((requirements.memoryTypeBits >> info.memoryTypeIndex & 1) == 0 ||
           (memory.memoryTypes[info.memoryTypeIndex].propertyFlags & properties) != properties) {
        ++info.memoryTypeIndex;
    }
    VkDeviceMemory handle = VK_NULL_HANDLE;
    checkResult(vkAllocateMemory(device_, &info, nullptr, &handle), "allocate memory");
    return takeOwnership(handle, vkFreeMemory);
}

Buffer Gpu::createBuffer(VkBufferUsageFlags usage, size_t size, const void* contents) {
    auto info = infoOf<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = size;
    info.usage = usage;
    Buffer buffer;
    checkResult(vkCreateBuffer(device_, &info, nullptr, &buffer.handle), "create a buffer");
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device_, takeOwnership(buffer.handle, vkDestroyBuffer), &requirements);
    const VkDeviceMemory memory =
        allocateMemory(requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    checkResult(vkBindBufferMemory(device_, buffer.handle, memory, 0), "bind buffer memory");
    checkResult(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &buffer.bytes), "map a buffer");
    if (contents != nullptr) std::memcpy(buffer.bytes, contents, size);
    return buffer;
}

Image Gpu::createImage(VkExtent2D size) {
    auto info = infoOf<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
    info.imageType = VK_IMAGE_TYPE_2D;
    info.format = kImageFormat;
    info.extent = {size.width, size.height, 1};
    info.mipLevels = info.arrayLayers = 1;
    info.samples = VK_SAMPLE_COUNT_1_BIT;
    info.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT;
    Image image;
    checkResult(vkCreateImage(device_, &info, nullptr, &image.handle), "create an image");
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device_, takeOwnership(image.handle, vkDestroyImage), &requirements);
    checkResult(
        vkBindImageMemory(device_, image.handle, allocateMemory(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0),
        "bind image memory");

    auto viewInfo = infoOf<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
    viewInfo.image = image.handle;
    viewInfo.viewType = VK_IMAGE_VIEW_TYPE_2D;
    viewInfo.format = kImageFormat;
    viewInfo.subresourceRange = kWholeImage;
    checkResult(vkCreateImageView(device_, &viewInfo, nullptr, &image.view), "create an image view");
    takeOwnership(image.view, vkDestroyImageView);
    return image;
}

VkPipeline Gpu::createGraphicsPipeline(const shadercook::vulkan::ShaderStages& stages,
                                       const shadercook::vulkan::Layout& layout,
                                       const std::vector<VkVertexInputAttributeDescription>& attributes,
                                       uint32_t vertexSize) {
    throwIfFailed(stages);
    throwIfFailed(layout);
    const VkVertexInputBindingDescription vertexBuffer{0, vertexSize, VK_VERTEX_INPUT_RATE_VERTEX};
    auto input =
        infoOf<VkPipelineVertexInputStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO);
    input.vertexBindingDescriptionCount = attributes.empty() ? 0 : 1;
    input.pVertexBindingDescriptions = &vertexBuffer;
    input.vertexAttributeDescriptionCount = static_cast<uint32_t>(attributes.size());
    input.pVertexAttributeDescriptions = attributes.data();
    auto assembly =
        infoOf<VkPipelineInputAssemblyStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO);
    assembly.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    auto viewport = infoOf<VkPipelineViewportStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO);
    viewport.viewportCount = viewport.scissorCount = 1;
    auto raster =
        infoOf<VkPipelineRasterizationStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO);
    raster.cullMode = VK_CULL_MODE_BACK_BIT;
    raster.frontFace = VK_FRONT_FACE_CLOCKWISE;
    raster.lineWidth = 1;
    auto samples =
        infoOf<VkPipelineMultisampleStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO);
    samples.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;
    VkPipelineColorBlendAttachmentState target{};
    target.colorWriteMask =
        VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    auto blend = infoOf<VkPipelineColorBlendStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO);
    blend.attachmentCount = 1;
    blend.pAttachments = &target;
    const VkDynamicState dynamicStates[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2,
                                                   dynamicStates};
    auto rendering = infoOf<VkPipelineRenderingCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
    rendering.colorAttachmentCount = 1;
    rendering.pColorAttachmentFormats = &kImageFormat;

    auto info = infoOf<VkGraphicsPipelineCreateInfo>(VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO);
    info.pNext = &rendering;
    info.stageCount = stages.size();
    info.pStages = stages.data();
    info.pVertexInputState = &input;
    info.pInputAssemblyState = &assembly;
    info.pViewportState = &viewport;
    info.pRasterizationState = &raster;
    info.pMultisampleState = &samples;
    info.pColorBlendState = &blend;
    info.pDynamicState = &dynamic;
    info.layout = layout.pipelineLayout();
    VkPipeline pipeline = VK_NULL_HANDLE;
    checkResult(vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
                "create a graphics pipeline");
    return takeOwnership(pipeline, vkDestroyPipeline);
}

VkPipeline Gpu::createComputePipeline(const shadercook::vulkan::ShaderStages& stages,
                                      const shadercook::vulkan::Layout& layout) {
    throwIfFailed(stages);
    throwIfFailed(layout);
    auto info = infoOf<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
    info.stage = *stages.data();
    info.layout = layout.pipelineLayout();
    VkPipeline pipeline = VK_NULL_HANDLE;
    checkResult(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
                "create a compute pipeline");
    return takeOwnership(pipeline, vkDestroyPipeline);
}

VkDescriptorSet Gpu::allocateDescriptorSet(const shadercook::vulkan::Layout& layout) {
    const std::vector<VkDescriptorPoolSize> sizes = layout.description().poolSizes();
    auto poolInfo = infoOf<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
    poolInfo.maxSets = 1;
    poolInfo.poolSizeCount = static_cast<uint32_t>(sizes.size());
    poolInfo.pPoolSizes = sizes.data();
    auto info = infoOf<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
    checkResult(vkCreateDescriptorPool(device_, &poolInfo, nullptr, &info.descriptorPool), "create a descriptor pool");
    takeOwnership(info.descriptorPool, vkDestroyDescriptorPool);
    info.descriptorSetCount = 1;
    info.pSetLayouts = layout.setLayouts().data();
    VkDescriptorSet set = VK_NULL_HANDLE;
    checkResult(vkAllocateDescriptorSets(device_, &info, &set), "allocate a descriptor set");
    return set;
}

void Gpu::writeDescriptor(VkDescriptorSet set, const shadercook::host::Binding& binding,
                          const VkDescriptorBufferInfo* buffer, const VkDescriptorImageInfo* image) const {
    VkWriteDescriptorSet info = shadercook::vulkan::writeOf(set, binding);
    info.pBufferInfo = buffer;
    info.pImageInfo = image;
    vkUpdateDescriptorSets(device_, 1, &info, 0, nullptr);
}

void Gpu::bind(VkDescriptorSet set, const shadercook::host::Binding& binding, const Buffer& buffer) const {
    const VkDescriptorBufferInfo info{buffer.handle, 0, VK_WHOLE_SIZE};
    writeDescriptor(set, binding, &info, nullptr);
}

void Gpu::bind(VkDescriptorSet set, const shadercook::host::Binding& binding, const Image& image) const {
    const VkDescriptorImageInfo info{VK_NULL_HANDLE, image.view, VK_IMAGE_LAYOUT_GENERAL};
    writeDescriptor(set, binding, nullptr, &info);
}

void Gpu::submitAndWait(const std::function<void(VkCommandBuffer)>& record) {
    auto poolInfo = infoOf<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    poolInfo.queueFamilyIndex = queueFamily_;
    auto info = infoOf<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    checkResult(vkCreateCommandPool(device_, &poolInfo, nullptr, &info.commandPool), "create a command pool");
    takeOwnership(info.commandPool, vkDestroyCommandPool);
    info.commandBufferCount = 1;
    VkCommandBuffer commands = VK_NULL_HANDLE;
    checkResult(vkAllocateCommandBuffers(device_, &info, &commands), "allocate a command buffer");

    const auto begin = infoOf<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    checkResult(vkBeginCommandBuffer(commands, &begin), "record commands");
    record(commands);
    recordMemoryBarrier(commands, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    checkResult(vkEndCommandBuffer(commands), "record commands");

    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(device_, queueFamily_, 0, &queue);
    auto submit = infoOf<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    submit.commandBufferCount = 1;
    submit.pCommandBuffers = &commands;
    checkResult(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE), "submit commands");
    checkResult(vkQueueWaitIdle(queue), "wait for the queue");
}

void beginRendering(VkCommandBuffer commands, const Image& image, VkExtent2D size) {
    auto barrier = infoOf<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
    barrier.dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
    barrier.newLayout = VK_IMAGE_LAYOUT_GENERAL;
    barrier.image = image.handle;
    barrier.subresourceRange = kWholeImage;
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, 0,
                         0, nullptr, 0, nullptr, 1, &barrier);

    auto target = infoOf<VkRenderingAttachmentInfo>(VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO);
    target.imageView = image.view;
    target.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
    target.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
    auto info = infoOf<VkRenderingInfo>(VK_STRUCTURE_TYPE_RENDERING_INFO);
    info.renderArea.extent = size;
    info.layerCount = info.colorAttachmentCount = 1;
    info.pColorAttachments = &target;
    vkCmdBeginRendering(commands, &info);

    const VkViewport viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}

void endRendering(VkCommandBuffer commands) {
    vkCmdEndRendering(commands);
    recordMemoryBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT);
}
