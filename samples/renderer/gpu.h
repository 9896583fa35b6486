// A minimal Vulkan wrapper that renders one frame offscreen. It is independent of the shaders.
#pragma once

#include <shadercook/vulkan.h>

#include <functional>
#include <stdexcept>

struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    void* bytes = nullptr;
};

struct Image {
    VkImage handle = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
};

// Throws the error of an Archive, Layout or ShaderStages that failed.
template <class Object> void throwIfFailed(const Object& object) {
    if (!object) throw std::runtime_error(object.error());
}

// Owns the objects that its functions create. They throw std::runtime_error on failure.
class Gpu {
public:
    static constexpr VkFormat kImageFormat = VK_FORMAT_R16G16B16A16_SFLOAT;

    Gpu();
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu();

    VkDevice device() const { return device_; }

    // Returns a mapped buffer, initialized from `contents` unless that is null.
    Buffer createBuffer(VkBufferUsageFlags usage, size_t size, const void* contents);
    // Usable as a color attachment and as a storage image.
    Image createImage(VkExtent2D size);
    // The pipeline draws a triangle list from one vertex buffer, or from none if `attributes` is empty.
    VkPipeline createGraphicsPipeline(const shadercook::vulkan::ShaderStages& stages,
                                      const shadercook::vulkan::Layout& layout,
                                      const std::vector<VkVertexInputAttributeDescription>& attributes,
                                      uint32_t vertexSize);
    VkPipeline createComputePipeline(const shadercook::vulkan::ShaderStages& stages,
                                     const shadercook::vulkan::Layout& layout);

    // Allocates a descriptor set for set 0 of `layout`.
    VkDescriptorSet allocateDescriptorSet(const shadercook::vulkan::Layout& layout);
    void bind(VkDescriptorSet set, const shadercook::host::Binding& binding, const Buffer& buffer) const;
    void bind(VkDescriptorSet set, const shadercook::host::Binding& binding, const Image& image) const;

    // Submits the commands that `record` records, and waits until their writes are visible to the host.
    void submitAndWait(const std::function<void(VkCommandBuffer)>& record);

private:
    void selectPhysicalDevice();
    VkDeviceMemory allocateMemory(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags properties);
    void writeDescriptor(VkDescriptorSet set, const shadercook::host::Binding& binding,
                         const VkDescriptorBufferInfo* buffer, const VkDescriptorImageInfo* image) const;
    template <class Handle, class Destroy> Handle takeOwnership(Handle handle, Destroy destroy);

    VkInstance instance_ = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice_ = VK_NULL_HANDLE;
    uint32_t queueFamily_ = 0;
    VkDevice device_ = VK_NULL_HANDLE;
    std::vector<std::function<void()>> destructors_;
};

// Begin and end rendering to the whole image. After endRendering(), compute shaders can read it.
void beginRendering(VkCommandBuffer commands, const Image& image, VkExtent2D size);
void endRendering(VkCommandBuffer commands);
