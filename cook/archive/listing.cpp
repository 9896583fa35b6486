// Implements `shadercook list`, in text and JSON form.
#include <bit>
#include <nlohmann/json.hpp>

#include "cook/archive/archive_file.h"
#include "cook/archive/variant_names.h"
#include "cook/header/type_names.h"
#include "shadercook/compiler.h"
#include "shadercook/descriptions.h"
#include "shadercook/host_types.h"
#include "support/hash.h"
#include "support/text.h"

namespace shadercook {

namespace {

using Json = nlohmann::ordered_json;
using packing::NamedVariant;
using reflection::TypeKind;
using reflection::Variable;
using reflection::VariableKind;

// Caches each module's hash and size. They are of the decompressed SPIR-V, so compression does not affect them.
class ModuleDigestCache {
public:
    struct ModuleDigest {
        std::string hash;
        size_t bytes = 0;
    };

    explicit ModuleDigestCache(const Archive& archive) : archive_(archive), digests_(archive.index().modules.size()) {}

    const ModuleDigest& getDigest(const NamedVariant& variant) {
        ModuleDigest& digest = digests_[variant.record.module];
        if (digest.bytes != 0) return digest;
        const Module loaded = packing::loadOrThrow(archive_, variant);
        const Hash128 hash = hash128(loaded.data(), loaded.size_bytes());
        return digest = {formatText("{:016x}{:016x}", hash.high, hash.low), loaded.size_bytes()};
    }

private:
    const Archive& archive_;
    std::vector<ModuleDigest> digests_;
};

std::string_view getStageName(const reflection::Interface& declared) {
    return getStageName(declared.entryPoints.size() == 1 ? declared.entryPoints[0].stage : Stage::Library);
}

Json getDefaultValue(ScalarType scalar, const Variable& constant) {
    const uint64_t bits = uint64_t{constant.defaultHigh} << 32 | constant.defaultLow;
    switch (scalar) {
    case ScalarType::Bool32: return bits != 0;
    case ScalarType::I8: return static_cast<int8_t>(bits);
    case ScalarType::I16: return static_cast<int16_t>(bits);
    case ScalarType::I32: return static_cast<int32_t>(bits);
    case ScalarType::I64: return static_cast<int64_t>(bits);
    case ScalarType::F16: return static_cast<float>(host::Half::fromBits(static_cast<uint16_t>(bits)));
    case ScalarType::F32: return std::bit_cast<float>(constant.defaultLow);
    case ScalarType::F64: return std::bit_cast<double>(bits);
    default: return bits;
    }
}

// A struct is referenced by its index in the "structs" array, which keeps the output linear in the reflection's size.
class ReflectionJson {
public:
    explicit ReflectionJson(const VariantReflection& declared) : declared_(declared) {
        uint32_t count = 0;
        for (const reflection::Type& type : declared.types)
            structIndices_.push_back(type.kind == TypeKind::Struct ? count++ : 0);
    }

    Json describe() const {
        // In the order of VariableKind.
        constexpr const char* kLists[] = {"descriptors", "push_constants", "shader_records", "inputs",
                                          "outputs",     "constants",      "uniforms"};
        Json json{{"entry_points", Json::array()}};
        for (const reflection::EntryPoint& entry : declared_.entryPoints)
            json["entry_points"].push_back(describe(entry));
        for (const char* list : kLists) json[list] = Json::array();
        for (const Variable& variable : declared_.variables) {
            json[kLists[static_cast<size_t>(variable.kind)]].push_back(describe(variable));
        }
        json["structs"] = Json::array();
        for (const reflection::Type& type : declared_.types) {
            if (type.kind == TypeKind::Struct) json["structs"].push_back(describeStruct(type));
        }
        return json;
    }

private:
    Json describe(const reflection::EntryPoint& entry) const {
        Json json{{"name", declared_.text(entry.name)}, {"stage", getStageName(entry.stage)}};
        if (entry.workgroupSize[0] == 0) return json;
        json["workgroup_size"] = entry.workgroupSize;
        for (const uint32_t id : entry.workgroupIds)
            json["workgroup_ids"].push_back(id == reflection::kNone ? Json() : Json(id));
        return json;
    }

    Json describe(const Variable& variable) const {
        Json json{{"name", declared_.text(variable.name)}};
        addType(json, variable.type);
        switch (variable.kind) {
        case VariableKind::Descriptor:
            json.update({{"descriptor", getNames(variable.descriptor).description},
                         {"set", variable.set},
                         {"binding", variable.slot},
                         {"count", variable.count}});
            if (variable.descriptor == DescriptorType::InputAttachment)
                json["input_attachment"] = variable.inputAttachment;
            if (variable.flags & Variable::SpecializedCount) json["specialized_count"] = true;
            break;
        case VariableKind::Input:
        case VariableKind::Output:
            json.update({{"location", variable.slot},
                         {"count", variable.count},
                         {"component", variable.component},
                         {"index", variable.blendIndex},
                         {"format", host::attributeOf(declared_, variable).format()}});
            break;
        case VariableKind::SpecializationConstant:
            json.update(
                {{"id", variable.slot}, {"default", getDefaultValue(declared_.types[variable.type].scalar, variable)}});
            break;
        case VariableKind::Uniform: json["location"] = variable.slot; break;
        default: break;
        }
        if (variable.semantic != reflection::Text{}) json["semantic"] = declared_.text(variable.semantic);
        if (variable.flags & Variable::ReadOnly) json["readonly"] = true;
        if (variable.flags & Variable::WriteOnly) json["writeonly"] = true;
        json["used"] = declared_.uses(variable);
        return json;
    }

    Json describeStruct(const reflection::Type& type) const {
        Json json{{"name", declared_.text(type.name)}, {"size", type.size}, {"members", Json::array()}};
        for (const reflection::Member& member : declared_.membersOf(type)) {
            Json described{{"name", declared_.text(member.name)}, {"offset", member.offset}};
            addType(described, member.type);
            json["members"].push_back(std::move(described));
        }
        return json;
    }

    void addType(Json& json, uint32_t index) const {
        json["type"] = formatTypeName(declared_, index);
        for (; declared_.types[index].kind == TypeKind::Array; index = declared_.types[index].first) {
            if (declared_.types[index].stride != 0) json["array_strides"].push_back(declared_.types[index].stride);
        }
        const reflection::Type& type = declared_.types[index];
        if (type.kind == TypeKind::Struct) json["struct"] = structIndices_[index];
        if (type.kind == TypeKind::Pointer && declared_.types[type.first].kind == TypeKind::Struct)
            json["struct"] = structIndices_[type.first];
        if (type.kind == TypeKind::Numeric && type.stride != 0) {
            json.update(
                {{"matrix_stride", type.stride}, {"row_major", (type.flags & reflection::Type::RowMajor) != 0}});
        }
        if (type.kind == TypeKind::Numeric && (type.flags & reflection::Type::BitFields) != 0) {
            for (const reflection::Member& field : declared_.membersOf(type)) {
                json["bit_fields"].push_back({{"name", declared_.text(field.name)},
                                              {"offset", field.getBitOffset()},
                                              {"width", field.getBitWidth()}});
            }
        }
        if (type.kind == TypeKind::Image) {
            json["image"] = {{"texel", getNames(type.scalar).shaderType},
                             {"dim", type.dimension},
                             {"format", type.format},
                             {"arrayed", (type.flags & reflection::Type::Arrayed) != 0},
                             {"multisampled", (type.flags & reflection::Type::Multisampled) != 0},
                             {"shadow", (type.flags & reflection::Type::Shadow) != 0}};
        }
    }

    const VariantReflection& declared_;
    std::vector<uint32_t> structIndices_;
};

Json getJsonValue(const NamedVariant::Setting& setting) {
    if (setting.kind == format::ValueKind::String) return setting.value;
    const Json parsed = Json::parse(setting.value, nullptr, false);
    return parsed.is_number() || parsed.is_boolean() ? parsed : Json(setting.value);
}

}  // namespace

std::string ArchiveFile::list() const {
    std::string text;
    ModuleDigestCache modules(*archive_);
    packing::forEachVariant(archive_->index(), [&](const NamedVariant& variant) {
        const ModuleDigestCache::ModuleDigest& digest = modules.getDigest(variant);
        appendText(text, "{:.16} {:>8} {:<12} {}", digest.hash, digest.bytes,
                   getStageName(archive_->index().getInterface(variant.record)), variant.shader);
        for (const NamedVariant::Setting& setting : variant.settings)
            appendText(text, " {}={}", setting.option, setting.value);
        text += '\n';
    });
    return text;
}

std::string ArchiveFile::listJson(bool withReflection) const {
    std::string text = "[";
    ModuleDigestCache modules(*archive_);
    packing::forEachVariant(archive_->index(), [&](const NamedVariant& variant) {
        const VariantReflection declared(archive_->index(), variant.record);
        Json json{{"shader", variant.shader}, {"options", Json::object()}};
        for (const NamedVariant::Setting& setting : variant.settings)
            json["options"][std::string(setting.option)] = getJsonValue(setting);
        json["stage"] = getStageName(declared);
        json["entry"] = declared.text(declared.entryPoints[0].name);
        json["hash"] = modules.getDigest(variant).hash;
        json["bytes"] = modules.getDigest(variant).bytes;
        if (withReflection) json["reflection"] = ReflectionJson(declared).describe();
        text += text.size() == 1 ? "\n" : ",\n";
        text += json.dump(-1, ' ', false, Json::error_handler_t::replace);
    });
    return text + "\n]\n";
}

}  // namespace shadercook
