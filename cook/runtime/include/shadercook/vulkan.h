// Creates Vulkan pipeline layouts and shader stage infos from the key of a shader or a pipeline. No other header
// depends on Vulkan.
//
// It calls Vulkan's functions by their standard names, so a loader such as volk works if it is included first.
#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "shadercook/archive.h"
#include "shadercook/bindings.h"

namespace shadercook::vulkan {

constexpr VkShaderStageFlagBits stageOf(Stage stage) {
    // In the order of Stage. Older Vulkan headers lack the enumerators of the mesh and ray tracing stages.
    constexpr uint32_t kBits[] = {0x1,   0x2,    0x4,   0x8,   0x10,  0x20,   0x40, 0x80,
                                  0x100, 0x1000, 0x200, 0x400, 0x800, 0x2000, 0};
    return static_cast<VkShaderStageFlagBits>(kBits[static_cast<size_t>(stage)]);
}

constexpr VkDescriptorType descriptorTypeOf(DescriptorType type) { return static_cast<VkDescriptorType>(type); }

constexpr VkVertexInputAttributeDescription attributeOf(const host::Attribute& input, uint32_t binding, size_t offset) {
    return {input.location, binding, static_cast<VkFormat>(input.format()), static_cast<uint32_t>(offset)};
}

// Returns a zero-initialized struct with this sType.
template <class Info> Info infoOf(VkStructureType type) {
    Info info{};
    info.sType = type;
    return info;
}

// Returns a write of one descriptor. The caller sets its buffer or image info.
inline VkWriteDescriptorSet writeOf(VkDescriptorSet set, const host::Binding& binding) {
    auto write = infoOf<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
    write.dstSet = set;
    write.dstBinding = binding.binding;
    write.descriptorCount = 1;
    write.descriptorType = descriptorTypeOf(binding.type);
    return write;
}

namespace detail {

template <class Key> auto getStageVariants(const Key& key) -> decltype(key.stages()) { return key.stages(); }
template <class Key> auto getStageVariants(const Key& key) -> std::array<decltype(key.variant()), 1> {
    return {key.variant()};
}

// Records the first error. After one, the object converts to false.
class ErrorState {
public:
    explicit operator bool() const { return *error_ == '\0'; }
    const char* error() const { return error_; }

protected:
    void setError(const char* errorMessage) { error_ = *this ? errorMessage : error_; }

private:
    const char* error_ = "";
};

}  // namespace detail

// Values for specialization constants, each checked against its constant's type.
class Specialization {
public:
    template <class T> Specialization& set(const host::Constant<T>& constant, typename host::Constant<T>::Value value) {
        const std::conditional_t<std::is_same_v<T, bool>, VkBool32, T> stored = value;
        const auto isOld = [&](const VkSpecializationMapEntry& entry) { return entry.constantID == constant.id; };
        entries_.erase(std::remove_if(entries_.begin(), entries_.end(), isOld), entries_.end());
        entries_.push_back({constant.id, static_cast<uint32_t>(bytes_.size()), sizeof stored});
        bytes_.append(reinterpret_cast<const char*>(&stored), sizeof stored);
        return *this;
    }

    VkSpecializationInfo info() const {
        return {static_cast<uint32_t>(entries_.size()), entries_.data(), bytes_.size(), bytes_.data()};
    }

    // Returns nullopt if the constant is not set. A narrower value is zero-extended.
    std::optional<uint64_t> findBits(uint32_t constantId) const {
        for (const VkSpecializationMapEntry& entry : entries_) {
            if (entry.constantID != constantId) continue;
            uint64_t bits = 0;
            std::memcpy(&bits, bytes_.data() + entry.offset, entry.size);
            return bits;
        }
        return std::nullopt;
    }

private:
    std::vector<VkSpecializationMapEntry> entries_;
    std::string bytes_;
};

// A pipeline layout as data. Edit it before creating a Layout, for dynamic buffers or immutable samplers.
class LayoutDescription : public detail::ErrorState {
public:
    struct Binding {
        uint32_t set;
        VkDescriptorSetLayoutBinding info;  // A descriptorCount of 0 means an unbounded array.
        bool isUsed;
        uint32_t minCount = 0;  // For an unbounded array: the size of the largest sized array on the same binding
    };

    // Adds what the key's variant of each stage declares, used or not. Pass the same specialization to ShaderStages.
    template <class Key>
    LayoutDescription& add(const Archive& archive, const Key& key, const Specialization& specialization = {}) {
        BindingIndex index = indexBindings();
        for (const VariantId stage : detail::getStageVariants(key)) {
            if (const char* reason = archive.getLookupError(stage)) setError(reason);
            addVariant(archive.reflect(stage), specialization, index);
        }
        return *this;
    }

    // Adds every variant, so that one layout and one descriptor set serve them all.
    template <class Key>
    LayoutDescription& addAllVariants(const Archive& archive, const Specialization& specialization = {}) {
        BindingIndex index = indexBindings();
        for (const VariantId stage : detail::getStageVariants(Key{})) {
            if (const char* reason = archive.getLookupError(stage)) setError(reason);
            const uint32_t variantCount = archive.variantCount(stage.shader);
            for (uint32_t i = 0; i < variantCount; ++i)
                addVariant(archive.reflect(VariantId{stage.shader, i}), specialization, index);
        }
        return *this;
    }

    // Returns the descriptorCount that a Layout creates the binding with.
    uint32_t countOf(const Binding& binding) const {
        const uint32_t count = binding.info.descriptorCount;
        return count != 0 ? count : (std::max)(unboundedCount, binding.minCount);
    }

    // Returns the descriptor pool sizes for allocating each set once.
    std::vector<VkDescriptorPoolSize> poolSizes() const {
        std::vector<VkDescriptorPoolSize> sizes;
        for (const Binding& binding : bindings) sizes.push_back({binding.info.descriptorType, countOf(binding)});
        return sizes;
    }

    // As writeOf(), but with the descriptor type that the binding has here, after merging and editing. Returns nullopt
    // if the layout has no binding for the resource: it is not declared, or is unused and shares its binding number.
    std::optional<VkWriteDescriptorSet> makeWrite(VkDescriptorSet set, const host::Binding& resource) const {
        for (const Binding& binding : bindings) {
            if (binding.set != resource.set || binding.info.binding != resource.binding) continue;
            VkWriteDescriptorSet write = writeOf(set, resource);
            if (!canHold(binding.info.descriptorType, write.descriptorType)) break;
            write.descriptorType = binding.info.descriptorType;
            return write;
        }
        return std::nullopt;
    }

    std::vector<Binding> bindings;
    VkPushConstantRange pushConstants{};  // One range for all stages that declare push constants
    uint32_t unboundedCount = 1024;       // The minimum size of an unbounded array, which is partially bound

private:
    using BindingIndex = std::unordered_map<uint64_t, size_t>;  // From set and binding number to index in `bindings`

    static uint64_t getIndexKey(const Binding& binding) { return uint64_t{binding.set} << 32 | binding.info.binding; }
    static bool isPartOfCombined(VkDescriptorType type) { return type <= VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE; }

    static bool canHold(VkDescriptorType bindingType, VkDescriptorType resourceType) {
        switch (bindingType) {
        case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER: return isPartOfCombined(resourceType);
        case VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC: return resourceType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        case VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC: return resourceType == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        default: return bindingType == resourceType;
        }
    }

    BindingIndex indexBindings() const {
        BindingIndex index;
        for (size_t i = 0; i < bindings.size(); ++i) index.emplace(getIndexKey(bindings[i]), i);
        return index;
    }

    void addVariant(const VariantReflection& variant, const Specialization& specialization, BindingIndex& index) {
        VkShaderStageFlags stages = 0;
        for (const reflection::EntryPoint& entry : variant.entryPoints) stages |= stageOf(entry.stage);
        const std::vector<host::Binding> resources = host::getBindings(variant);
        for (size_t i = 0; i < resources.size(); ++i) {
            const reflection::Variable& variable = variant.variables[i];
            if (variable.kind == reflection::VariableKind::PushConstants)
                addPushConstants(host::getPushRange(variant, variable), stages);
            if (variable.kind != reflection::VariableKind::Descriptor) continue;

            const host::Binding& resource = resources[i];
            Binding added{resource.set,
                          {resource.binding, descriptorTypeOf(resource.type), resource.count, stages, nullptr},
                          variant.uses(variable)};
            if (resource.isCountSpecialized)
                added.info.descriptorCount = getSpecializedCount(variant, variable, specialization);
            // One HLSL file declares an input attachment to all its stages, but Vulkan allows only the fragment stage.
            if (resource.type == DescriptorType::InputAttachment) added.info.stageFlags = VK_SHADER_STAGE_FRAGMENT_BIT;
            const auto [entry, isNew] = index.try_emplace(getIndexKey(added), bindings.size());
            isNew ? bindings.push_back(added) : mergeBinding(bindings[entry->second], added);
        }
    }

    uint32_t getSpecializedCount(const VariantReflection& variant, const reflection::Variable& array,
                                 const Specialization& specialization) {
        const bool isLinear = array.getCountConstantId() != reflection::kNone;
        for (const reflection::Variable& constant : variant.variables) {
            if (constant.kind != reflection::VariableKind::SpecializationConstant) continue;
            if (isLinear && constant.slot != array.getCountConstantId()) continue;
            const std::optional<uint64_t> bits = specialization.findBits(constant.slot);
            if (!bits || *bits == (uint64_t{constant.defaultHigh} << 32 | constant.defaultLow)) continue;
            if (!isLinear) {
                setError(
                    "the size of a descriptor array is not a linear function of one specialization constant: add the "
                    "variant without a specialization, and set the binding's descriptorCount");
                break;
            }
            const int64_t increment = static_cast<int32_t>(static_cast<uint32_t>(*bits) - constant.defaultLow);
            const int64_t count = array.count + increment * array.getCountScale();
            if (count >= 1 && count <= INT32_MAX) return static_cast<uint32_t>(count);
            setError("the specialized size of a descriptor array is out of range: expected 1 to 2147483647");
        }
        return array.count;
    }

    void addPushConstants(host::PushRange range, VkShaderStageFlags stages) {
        if (range.size == 0) return;
        if (pushConstants.size == 0) pushConstants.offset = range.offset;
        const uint32_t end = (std::max)(pushConstants.offset + pushConstants.size, range.offset + range.size);
        const uint32_t offset = (std::min)(pushConstants.offset, range.offset);
        pushConstants = {pushConstants.stageFlags | stages, offset, end - offset};
    }

    void mergeBinding(Binding& merged, const Binding& added) {
        VkDescriptorSetLayoutBinding& info = merged.info;
        if (info.descriptorType != added.info.descriptorType) {
            if (isPartOfCombined(info.descriptorType) && isPartOfCombined(added.info.descriptorType)) {
                info.descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
            } else if (!canHold(info.descriptorType, added.info.descriptorType)) {
                if (merged.isUsed && added.isUsed) setError("one binding is used with two descriptor types");
                if (added.isUsed) merged = added;
                return;
            }
        }
        const uint32_t maxCount = (std::max)({info.descriptorCount, merged.minCount, added.info.descriptorCount});
        const bool isUnbounded = info.descriptorCount == 0 || added.info.descriptorCount == 0;
        info.descriptorCount = isUnbounded ? 0 : maxCount;
        merged.minCount = isUnbounded ? maxCount : 0;
        info.stageFlags |= added.info.stageFlags;
        merged.isUsed = merged.isUsed || added.isUsed;
    }
};

// Owns a pipeline layout and its descriptor-set layouts.
class Layout : public detail::ErrorState {
public:
    template <class Key>
    Layout(VkDevice device, const Archive& archive, const Key& key, const Specialization& specialization = {})
        : Layout(device, LayoutDescription().add(archive, key, specialization)) {}

    Layout(VkDevice device, const LayoutDescription& description) : device_(device), description_(description) {
        if (!description) setError(description.error());
        for (const LayoutDescription::Binding& binding : description.bindings) {
            while (*this && sets_.size() <= binding.set) addSet();
        }
        if (!*this) return;
        auto info = infoOf<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
        info.setLayoutCount = static_cast<uint32_t>(sets_.size());
        info.pSetLayouts = sets_.data();
        info.pushConstantRangeCount = description.pushConstants.size == 0 ? 0 : 1;
        info.pPushConstantRanges = &description.pushConstants;
        if (vkCreatePipelineLayout(device, &info, nullptr, &layout_) != VK_SUCCESS)
            setError("vkCreatePipelineLayout failed");
    }

    Layout(const Layout&) = delete;
    Layout& operator=(const Layout&) = delete;
    ~Layout() {
        vkDestroyPipelineLayout(device_, layout_, nullptr);
        for (const VkDescriptorSetLayout set : sets_) vkDestroyDescriptorSetLayout(device_, set, nullptr);
    }

    VkPipelineLayout pipelineLayout() const { return layout_; }
    // Indexed by set number. A set that no shader declares has an empty layout.
    const std::vector<VkDescriptorSetLayout>& setLayouts() const { return sets_; }
    const LayoutDescription& description() const { return description_; }

private:
    void addSet() {
        std::vector<VkDescriptorSetLayoutBinding> bindings;
        std::vector<VkDescriptorBindingFlags> flags;
        auto info = infoOf<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
        auto flagsInfo = infoOf<VkDescriptorSetLayoutBindingFlagsCreateInfo>(
            VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO);
        for (const LayoutDescription::Binding& binding : description_.bindings) {
            if (binding.set != sets_.size()) continue;
            bindings.push_back(binding.info);
            bindings.back().descriptorCount = description_.countOf(binding);
            flags.push_back(0);
            if (binding.info.descriptorCount != 0) continue;
            flags.back() = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT;
            info.pNext = &flagsInfo;
        }
        info.bindingCount = flagsInfo.bindingCount = static_cast<uint32_t>(bindings.size());
        info.pBindings = bindings.data();
        flagsInfo.pBindingFlags = flags.data();

        VkDescriptorSetLayout set = VK_NULL_HANDLE;
        if (vkCreateDescriptorSetLayout(device_, &info, nullptr, &set) != VK_SUCCESS) {
            return setError("vkCreateDescriptorSetLayout failed");
        }
        sets_.push_back(set);
    }

    VkDevice device_;
    LayoutDescription description_;
    std::vector<VkDescriptorSetLayout> sets_;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
};

// Owns the shader modules of one variant, and has a stage info for each entry point. The archive must outlive it.
class ShaderStages : public detail::ErrorState {
public:
    template <class Key>
    ShaderStages(VkDevice device, const Archive& archive, const Key& key, Specialization specialization = {})
        : device_(device), specialization_(std::move(specialization)), specializationInfo_(specialization_.info()) {
        for (const VariantId stage : detail::getStageVariants(key)) add(archive.load(stage), archive.reflect(stage));
    }

    ShaderStages(const ShaderStages&) = delete;
    ShaderStages& operator=(const ShaderStages&) = delete;
    ~ShaderStages() {
        for (const VkShaderModule handle : modules_) vkDestroyShaderModule(device_, handle, nullptr);
    }

    const VkPipelineShaderStageCreateInfo* data() const { return infos_.data(); }
    uint32_t size() const { return static_cast<uint32_t>(infos_.size()); }

private:
    void add(const Module& code, const VariantReflection& variant) {
        if (!code) return setError(code.error());
        auto moduleInfo = infoOf<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
        moduleInfo.codeSize = code.size_bytes();
        moduleInfo.pCode = code.data();
        auto info = infoOf<VkPipelineShaderStageCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO);
        if (vkCreateShaderModule(device_, &moduleInfo, nullptr, &info.module) != VK_SUCCESS) {
            return setError("vkCreateShaderModule failed");
        }
        modules_.push_back(info.module);
        info.pSpecializationInfo = specializationInfo_.mapEntryCount == 0 ? nullptr : &specializationInfo_;
        for (const reflection::EntryPoint& entry : variant.entryPoints) {
            info.stage = stageOf(entry.stage);
            info.pName = variant.text(entry.name);
            infos_.push_back(info);
        }
    }

    VkDevice device_;
    Specialization specialization_;
    VkSpecializationInfo specializationInfo_;
    std::vector<VkShaderModule> modules_;
    std::vector<VkPipelineShaderStageCreateInfo> infos_;
};

}  // namespace shadercook::vulkan
