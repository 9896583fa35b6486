// Runs compute modules on a Vulkan device, with every core feature that it has enabled.
//
// The device is lavapipe, Mesa's CPU driver, if the Vulkan loader lists it, and otherwise the loader's first device.
// VK_DRIVER_FILES therefore selects another driver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace shadercook::test {

// Set 0 holds the output as a storage buffer at binding 0, and the input as a storage buffer at binding 1 and as a
// uniform buffer at binding 2. The push constants are the input's first 128 bytes. Errors throw std::runtime_error.
class ComputeDevice {
public:
    static constexpr size_t kBufferWords = 4096;

    enum class ViewKind : bool { StorageBuffer, TexelBuffer };  // The texel format is R32_UINT.

    // An additional binding of set 0, whose descriptors are consecutive ranges of the output.
    struct OutputView {
        uint32_t binding;
        ViewKind kind;
        uint32_t firstWord;
        uint32_t wordCount;  // Of each descriptor
        uint32_t descriptorCount = 1;
    };

    // Loading the driver takes far longer than a dispatch, so a process has one device. Not thread-safe.
    static ComputeDevice& getInstance();

    // Whether the device has the optional arithmetic, addressing and indexing features that `module` declares.
    bool supportsModule(std::span<const uint32_t> module) const;
    // The output's buffer device address, or 0 if the device has no such feature.
    uint64_t getOutputAddress() const;

    // Dispatches one workgroup of a valid module's first entry point, and returns the output, which starts as zeros.
    std::vector<uint32_t> run(std::span<const uint32_t> module, std::span<const uint32_t> input,
                              std::span<const OutputView> views = {});

private:
    ComputeDevice();
    ~ComputeDevice();

    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace shadercook::test
