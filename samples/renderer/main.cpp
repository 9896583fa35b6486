// Draws four variants of one shader without a window, and writes a PNG. Every struct, binding, location and layout
// comes from the cooked shaders.
//
//     renderer picture.png
#include <png.h>

#include <cstdio>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>
#include <scene.hpp>

#include "gpu.h"

namespace {

using shadercook::vulkan::Layout;
using shadercook::vulkan::LayoutDescription;
using shadercook::vulkan::ShaderStages;

constexpr VkExtent2D kOutputSize{768, 320};
constexpr uint32_t kSamplesPerSide = 2;
constexpr VkExtent2D kRenderSize{kOutputSize.width * kSamplesPerSide, kOutputSize.height * kSamplesPerSide};

struct Ball {
    scene::balls::Key key;
    glm::vec3 albedo;
};

const Ball kBalls[] = {
    {{false, scene::balls::STRIPES::_0}, {0.7F, 0.03F, 0.02F}},
    {{true, scene::balls::STRIPES::_0}, {1.0F, 0.66F, 0.2F}},
    {{false, scene::balls::STRIPES::_5}, {0.02F, 0.35F, 0.1F}},
    {{true, scene::balls::STRIPES::_5}, {0.08F, 0.25F, 0.9F}},
};

scene::surface::Scene makeScene() {
    static_assert(std::is_same_v<scene::surface::Scene, scene::landscape::Scene>, "GLSL and HLSL share one buffer");
    const glm::vec3 eye(0, 2, 11);
    const float aspect = static_cast<float>(kOutputSize.width) / kOutputSize.height;
    const glm::mat4 worldToClip = glm::scale(glm::mat4(1), {1, -1, 1}) *
                                  glm::perspectiveRH_ZO(0.42F, aspect, 0.5F, 100.0F) *
                                  glm::lookAt(eye, {0, 1.1F, 0}, {0, 1, 0});
    scene::surface::Scene block{};
    block.worldToClip = worldToClip;
    block.clipToWorld = glm::inverse(worldToClip);
    block.eye = eye;
    block.toSun = glm::normalize(glm::vec3(-0.6F, 0.75F, 0.3F));
    for (size_t i = 0; i < std::size(block.balls); ++i) block.balls[i] = {2.4F * static_cast<float>(i) - 3.6F, 1, 0, 1};
    return block;
}

// Returns the vertices of a unit sphere, as a triangle list.
std::vector<glm::vec3> makeSphere() {
    constexpr int kRings = 32;
    constexpr glm::ivec2 kCorners[] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    std::vector<glm::vec3> vertices;
    for (int ring = 0; ring < kRings; ++ring) {
        for (int slice = 0; slice < 2 * kRings; ++slice) {
            for (const glm::ivec2 corner : kCorners) {
                const glm::vec2 angles = glm::vec2(glm::ivec2(slice, ring) + corner) * glm::radians(180.0F / kRings);
                vertices.emplace_back(std::sin(angles.y) * std::cos(angles.x), std::cos(angles.y),
                                      std::sin(angles.y) * std::sin(angles.x));
            }
        }
    }
    return vertices;
}

class Frame {
public:
    Frame(Gpu& gpu, const shadercook::Archive& archive)
        : gpu_(gpu),
          archive_(archive),
          backdropLayout_(gpu.device(), archive, scene::backdrop::Key{}),
          ballLayout_(gpu.device(), LayoutDescription().addAllVariants<scene::balls::Key>(archive)),
          tonemapLayout_(gpu.device(), archive, scene::tonemap::Key{}),
          radiance_(gpu.createImage(kRenderSize)) {
        const scene::surface::Scene block = makeScene();
        scene_ = gpu.createBuffer(VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, sizeof block, &block);
        const size_t pictureSize = scene::tonemap::Picture::pixels::bufferSize(kOutputSize.width * kOutputSize.height);
        picture_ = gpu.createBuffer(VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, pictureSize, nullptr);
    }

    // Returns the pixels, as rows of RGBA bytes.
    const void* draw() {
        gpu_.submitAndWait([this](VkCommandBuffer commands) {
            beginRendering(commands, radiance_, kRenderSize);
            drawBackdrop(commands);
            drawBalls(commands);
            endRendering(commands);
            tonemap(commands);
        });
        return &scene::tonemap::Picture::pixels::at(picture_.bytes, 0);
    }

private:
    static void bindSet(VkCommandBuffer commands, VkPipelineBindPoint point, const Layout& layout,
                        VkDescriptorSet set) {
        vkCmdBindDescriptorSets(commands, point, layout.pipelineLayout(), 0, 1, &set, 0, nullptr);
    }

    void drawBackdrop(VkCommandBuffer commands) {
        const ShaderStages stages(gpu_.device(), archive_, scene::backdrop::Key{});
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                          gpu_.createGraphicsPipeline(stages, backdropLayout_, {}, 0));
        const VkDescriptorSet set = gpu_.allocateDescriptorSet(backdropLayout_);
        gpu_.bind(set, scene::landscape::bindings::Scene, scene_);
        bindSet(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, backdropLayout_, set);
        vkCmdDraw(commands, 3, 1, 0, 0);
    }

    void drawBalls(VkCommandBuffer commands) {
        const std::vector<glm::vec3> sphere = makeSphere();
        const Buffer vertices =
            gpu_.createBuffer(VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, sphere.size() * sizeof sphere[0], sphere.data());
        const VkDeviceSize offset = 0;
        vkCmdBindVertexBuffers(commands, 0, 1, &vertices.handle, &offset);
        const VkVertexInputAttributeDescription direction =
            shadercook::vulkan::attributeOf(scene::ball::vertexInputs::direction, 0, 0);

        throwIfFailed(ballLayout_);
        const VkDescriptorSet set = gpu_.allocateDescriptorSet(ballLayout_);
        gpu_.bind(set, scene::surface::bindings::Scene, scene_);
        bindSet(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, ballLayout_, set);

        for (uint32_t i = 0; i < std::size(kBalls); ++i) {
            const ShaderStages stages(gpu_.device(), archive_, kBalls[i].key);
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                              gpu_.createGraphicsPipeline(stages, ballLayout_, {direction}, sizeof sphere[0]));
            const scene::surface::Draw constants{kBalls[i].albedo, i};
            vkCmdPushConstants(commands, ballLayout_.pipelineLayout(),
                               ballLayout_.description().pushConstants.stageFlags, 0, sizeof constants, &constants);
            vkCmdDraw(commands, static_cast<uint32_t>(sphere.size()), 1, 0, 0);
        }
    }

    void tonemap(VkCommandBuffer commands) {
        namespace shader = scene::tonemap;
        const ShaderStages stages(
            gpu_.device(), archive_, shader::Key{},
            shadercook::vulkan::Specialization().set(shader::specConstants::SAMPLES_PER_SIDE, kSamplesPerSide));
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, gpu_.createComputePipeline(stages, tonemapLayout_));
        const VkDescriptorSet set = gpu_.allocateDescriptorSet(tonemapLayout_);
        gpu_.bind(set, shader::bindings::radiance, radiance_);
        gpu_.bind(set, shader::bindings::Picture, picture_);
        bindSet(commands, VK_PIPELINE_BIND_POINT_COMPUTE, tonemapLayout_, set);
        static_assert(kOutputSize.width % shader::workgroupSize.x == 0 &&
                      kOutputSize.height % shader::workgroupSize.y == 0);
        vkCmdDispatch(commands, kOutputSize.width / shader::workgroupSize.x,
                      kOutputSize.height / shader::workgroupSize.y, 1);
    }

    Gpu& gpu_;
    const shadercook::Archive& archive_;
    Layout backdropLayout_, ballLayout_, tonemapLayout_;
    Image radiance_;
    Buffer scene_, picture_;
};

void writePng(const char* path, const void* pixels) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = kOutputSize.width;
    png.height = kOutputSize.height;
    png.format = PNG_FORMAT_RGBA;
    if (png_image_write_to_file(&png, path, 0, pixels, 0, nullptr) == 0) throw std::runtime_error(png.message);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const shadercook::Archive archive = scene::open_embedded();
        throwIfFailed(archive);
        Gpu gpu;
        writePng(argc > 1 ? argv[1] : "picture.png", Frame(gpu, archive).draw());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "renderer: %s\n", error.what());
        return 1;
    }
}
