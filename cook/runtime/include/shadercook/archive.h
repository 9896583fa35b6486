// The runtime's reader of .spvpack archives. Nothing throws: after a failure, the result converts to false and its
// error() returns the reason.
#pragma once

#include <memory>
#include <string>

#include "shadercook/archive_format.h"
#include "shadercook/keys.h"

namespace shadercook {

// One variant's SPIR-V. It must not outlive its Archive.
class Module {
public:
    Module() = default;

    explicit operator bool() const { return words_.data() != nullptr; }
    const char* error() const { return error_; }

    const uint32_t* data() const { return words_.data(); }
    size_t size() const { return words_.size(); }  // In words
    size_t size_bytes() const { return words_.size() * sizeof(uint32_t); }
    const uint32_t* begin() const { return words_.begin(); }
    const uint32_t* end() const { return words_.end(); }

private:
    friend class Archive;

    explicit Module(const char* error) : error_(error) {}

    const char* error_ = "no module has been loaded";
    Span<uint32_t> words_;
    std::unique_ptr<uint32_t[]> decoded_;
};

// One variant's declarations, and which of them its module uses. It must not outlive its Archive.
class VariantReflection : public reflection::Interface {
public:
    VariantReflection() = default;
    VariantReflection(const format::Index& index, const format::Variant& variant)
        : Interface(index.getInterface(variant)), usedBits_(index.data.data() + variant.usedBitsOffset) {}

    explicit operator bool() const { return usedBits_ != nullptr; }

    // `variable` must be an element of `variables`. The result may differ between configs, since optimising removes
    // uses.
    bool uses(const reflection::Variable& variable) const {
        const auto variableIndex = static_cast<size_t>(&variable - variables.data());
        return (usedBits_[variableIndex / 32] >> variableIndex % 32 & 1) != 0;
    }

private:
    const uint32_t* usedBits_ = nullptr;
};

// The const member functions are thread-safe.
class Archive {
public:
    static constexpr uint64_t kAnyInterface = 0;

    // Maps the file; `path` is UTF-8. While it is open, the file may be replaced but not modified in place.
    static Archive open(const char* path, uint64_t interfaceHash = kAnyInterface);
    // The bytes must outlive the Archive. They are copied only if they are not 4-byte aligned.
    static Archive fromMemory(const void* bytes, size_t size, uint64_t interfaceHash = kAnyInterface);

    Archive();
    Archive(Archive&& other) noexcept;
    Archive& operator=(Archive&& other) noexcept;
    ~Archive();

    explicit operator bool() const { return contents_ != nullptr; }
    const char* error() const { return error_.c_str(); }

    template <class Key> Module load(const Key& key) const { return load(key.variant()); }
    Module load(VariantId variant) const;

    template <class Key> VariantReflection reflect(const Key& key) const { return reflect(key.variant()); }
    VariantReflection reflect(VariantId variant) const;

    // Returns the reason why load() and reflect() cannot find the variant, or null if they can.
    const char* getLookupError(VariantId variant) const;
    // Includes excluded variants. Returns 0 if the archive has no shader with this id.
    uint32_t variantCount(uint64_t shaderId) const;

    // For tools. The archive must be open.
    format::Kind kind() const;
    const format::Index& index() const;
    Module loadStored(uint32_t module) const;

private:
    struct Contents;

    static Archive parseContents(std::unique_ptr<Contents> contents, uint64_t interfaceHash,
                                 const std::string& errorPrefix);
    const format::Variant& getVariant(VariantId variant) const;

    std::unique_ptr<const Contents> contents_;
    std::string error_;
};

}  // namespace shadercook
