#include "cook/header/declaration_collector.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "cook/header/text_builder.h"
#include "cook/header/type_names.h"
#include "shadercook/bindings.h"
#include "support/text.h"

namespace shadercook::header {

namespace {

using reflection::TypeKind;
using reflection::Variable;
using reflection::VariableKind;

uint32_t hashText(std::string_view text) { return static_cast<uint32_t>(hash64(text.data(), text.size())); }

// HLSL's default uniform block is "$Globals", or "$Global" with glslang's conventions.
std::string_view getDisplayName(std::string_view name) { return name.starts_with("$Global") ? "Globals" : name; }

template <class Float> std::string formatFloatLiteral(Float value, std::string_view type, std::string_view suffix) {
    if (std::isfinite(value)) return formatText("{:#}{}", value, suffix);
    return formatText("{}std::numeric_limits<{}>::{}()", value < 0 ? "-" : "", type,
                      std::isnan(value) ? "quiet_NaN" : "infinity");
}

std::string formatDefaultValue(ScalarType scalar, const Variable& constant) {
    const uint64_t bits = uint64_t{constant.defaultHigh} << 32 | constant.defaultLow;
    switch (scalar) {
    case ScalarType::Bool32: return bits != 0 ? "true" : "false";
    case ScalarType::I8: return concatenate(int{static_cast<int8_t>(bits)});
    case ScalarType::I16: return concatenate(static_cast<int16_t>(bits));
    case ScalarType::I32: return concatenate(static_cast<int32_t>(bits));
    case ScalarType::I64:
        return static_cast<int64_t>(bits) == INT64_MIN ? "INT64_MIN" : concatenate(static_cast<int64_t>(bits));
    case ScalarType::F16: return concatenate("host::Half::fromBits(0x", formatHex(bits), ")");
    case ScalarType::F32: return formatFloatLiteral(std::bit_cast<float>(constant.defaultLow), "float", "F");
    case ScalarType::F64: return formatFloatLiteral(std::bit_cast<double>(bits), "double", "");
    default: return concatenate(bits, "U");
    }
}

}  // namespace

void DeclarationCollector::clear() {
    interfaceCount_ = 0;
    declarations_.clear();
    values_.clear();
    runs_.clear();
    text_.clear();
    declarationIndex_.clear();
    valueIndex_.clear();
}

template <class... Fragments>
void DeclarationCollector::addDeclaration(DeclarationKind kind, std::string_view name, std::string_view type,
                                          const Fragments&... value) {
    const size_t textOffset = text_.size();
    append(text_, value...);
    addValue(findOrAddDeclaration({kind, name, type}), textOffset);
}

uint32_t DeclarationCollector::internDeclaration(const HeaderDeclaration& key) {
    const uint32_t hash = mixHash(hashText(key.name), key.duplicateIndex);
    const uint32_t existing = declarationIndex_.find(hash, [&](uint32_t index) {
        const HeaderDeclaration& declaration = declarations_[index];
        return declaration.kind == key.kind && declaration.duplicateIndex == key.duplicateIndex &&
               declaration.name == key.name && declaration.type == key.type;
    });
    if (existing != IndexSet::kNotFound) return existing;
    declarationIndex_.insert(hash, static_cast<uint32_t>(declarations_.size()));
    declarations_.push_back(key);
    return static_cast<uint32_t>(declarations_.size() - 1);
}

uint32_t DeclarationCollector::findOrAddDeclaration(HeaderDeclaration key) {
    const uint32_t firstIndex = internDeclaration(key);
    HeaderDeclaration& first = declarations_[firstIndex];
    const bool isDuplicate = first.interfaceCount != 0 && first.lastInterface == interfaceCount_;
    key.duplicateIndex = first.duplicateCount = isDuplicate ? first.duplicateCount + 1 : 0;
    return isDuplicate ? internDeclaration(key) : firstIndex;
}

// The value's text is the suffix of text_ from `textOffset`.
void DeclarationCollector::addValue(uint32_t declarationIndex, size_t textOffset) {
    HeaderDeclaration& declaration = declarations_[declarationIndex];
    const DistinctValue value{declarationIndex, declaration.valueCount + 1, textOffset, text_.size() - textOffset};
    const uint32_t hash = mixHash(hashText(getText(value)), declarationIndex);
    uint32_t found = valueIndex_.find(hash, [&](uint32_t index) {
        return values_[index].declarationIndex == declarationIndex && getText(values_[index]) == getText(value);
    });
    if (found == IndexSet::kNotFound) {
        found = static_cast<uint32_t>(values_.size());
        valueIndex_.insert(hash, found);
        values_.push_back(value);
        (declaration.valueCount++ == 0 ? declaration.firstValue : values_[declaration.lastValue].next) = found;
        declaration.lastValue = found;
    } else {
        text_.resize(textOffset);
    }
    const uint32_t number = values_[found].number;
    if (declaration.interfaceCount == 0 || declaration.lastInterface + 1 != interfaceCount_ ||
        runs_[declaration.lastRun].valueNumber != number) {
        runs_.push_back(
            {interfaceCount_, 0, number, std::exchange(declaration.lastRun, static_cast<uint32_t>(runs_.size()))});
    }
    ++runs_[declaration.lastRun].count;
    ++declaration.interfaceCount;
    declaration.lastInterface = interfaceCount_;
}

void DeclarationCollector::addInterface(const reflection::Interface& declared) {
    structWriter_.setInterface(declared);
    structs_.clear();
    structIndex_.clear();
    addEntryPoints(declared);
    const std::vector<host::Binding> bindings = host::getBindings(declared);
    for (size_t i = 0; i < bindings.size(); ++i) addVariable(declared, declared.variables[i], bindings[i]);
    for (const reflection::Type& type : declared.types) {
        if (type.kind != TypeKind::Pointer || declared.types[type.first].kind != TypeKind::Struct) continue;
        const StructLayout& pointee = structWriter_.defineStruct(type.first, declared.types[type.first].size);
        addStruct(pointee.sourceName, pointee);
    }
    // Breadth-first, so that a block keeps its name if a nested struct has the same one. The loop appends to structs_.
    for (size_t i = 0; i < structs_.size(); ++i) {
        const auto [name, layout] = structs_[i];
        addDeclaration(DeclarationKind::Struct, getDisplayName(name), {}, layout->identifier);
        for (const StructLayout* nested : layout->nested) addStruct(nested->sourceName, *nested);
    }
    ++interfaceCount_;
}

void DeclarationCollector::addEntryPoints(const reflection::Interface& declared) {
    for (const reflection::EntryPoint& entry : declared.entryPoints) {
        const std::string_view name = declared.text(entry.name);
        const bool isOnlyEntryPoint = declared.entryPoints.size() == 1;
        addDeclaration(isOnlyEntryPoint ? DeclarationKind::Property : DeclarationKind::EntryPoint,
                       isOnlyEntryPoint ? "entryPoint" : name, "Entry", formatStringLiteral(name),
                       ", host::Stage::", getEnumeratorName(entry.stage));
        if (!isOnlyEntryPoint || entry.workgroupSize[0] == 0) continue;
        std::string ids;
        if (std::ranges::count(entry.workgroupIds, reflection::kNone) != 3) {
            for (const uint32_t id : entry.workgroupIds) append(ids, ", ", id, "U");
        }
        addDeclaration(DeclarationKind::Property, "workgroupSize", "Workgroup", entry.workgroupSize[0], ", ",
                       entry.workgroupSize[1], ", ", entry.workgroupSize[2], ids);
    }
}

void DeclarationCollector::addVariable(const reflection::Interface& declared, const Variable& variable,
                                       const host::Binding& binding) {
    const std::string_view name = getDisplayName(declared.text(variable.name));
    const Stage stage = declared.entryPoints.size() == 1 ? declared.entryPoints[0].stage : Stage::Library;
    const auto addAttribute = [&](DeclarationKind kind) {
        const host::Attribute attribute = host::attributeOf(declared, variable);
        const bool hasDefaultComponent = attribute.firstComponent == 0 && attribute.blendIndex == 0;
        addDeclaration(kind, name, "Attribute", attribute.location,
                       ", host::ScalarType::", getNames(attribute.scalar).enumerator, ", ", attribute.components, ", ",
                       attribute.locationCount,
                       hasDefaultComponent ? std::string()
                                           : concatenate(", ", attribute.firstComponent, ", ", attribute.blendIndex));
    };
    switch (variable.kind) {
    case VariableKind::Descriptor:
        addDeclaration(DeclarationKind::Binding, name, "Binding", binding.set, ", ", binding.binding,
                       ", host::DescriptorType::", getNames(binding.type).enumerator, ", ", binding.count,
                       binding.isCountSpecialized ? ", true" : "");
        return addBlock(declared, variable);
    case VariableKind::PushConstants: {
        const host::PushRange range = host::getPushRange(declared, variable);
        addDeclaration(DeclarationKind::Property, "pushRange", "PushRange", range.offset, ", ", range.size);
        return addBlock(declared, variable);
    }
    case VariableKind::ShaderRecord: return addBlock(declared, variable);
    case VariableKind::Input:
        if (stage == Stage::Vertex) addAttribute(DeclarationKind::VertexInput);
        return;
    case VariableKind::Output:
        if (stage == Stage::Fragment) addAttribute(DeclarationKind::FragmentOutput);
        return;
    case VariableKind::SpecializationConstant: {
        const ScalarType scalar = declared.types[variable.type].scalar;
        if (name.empty()) return;
        return addDeclaration(DeclarationKind::Constant, name,
                              scalar == ScalarType::Bool32 ? "bool" : getNames(scalar).cppType, variable.slot, ", ",
                              formatDefaultValue(scalar, variable));
    }
    case VariableKind::Uniform: return addDeclaration(DeclarationKind::Uniform, name, "Uniform", variable.slot);
    }
}

void DeclarationCollector::addBlock(const reflection::Interface& declared, const Variable& variable) {
    const reflection::Type& type = declared.types[variable.type];
    if (type.kind != TypeKind::Struct) return;
    uint32_t size = type.size;
    if (variable.kind == VariableKind::PushConstants) {
        const host::PushRange range = host::getPushRange(declared, variable);
        size = range.offset + range.size;
    }
    const StructLayout& layout = structWriter_.defineStruct(variable.type, size);
    // HLSL's structured and byte-address buffers have no block name of their own.
    const bool hasNoBlockName = variable.descriptor == DescriptorType::StorageBuffer &&
                                (declared.entryPoints[0].flags & reflection::EntryPoint::Hlsl) != 0;
    addStruct(hasNoBlockName ? declared.text(variable.name) : layout.sourceName, layout);
}

void DeclarationCollector::addStruct(std::string_view name, const StructLayout& layout) {
    const std::pair entry(name, &layout);
    const uint32_t hash = mixHash(hashText(name), layout.hash);
    if (structIndex_.find(hash, [&](uint32_t index) { return structs_[index] == entry; }) != IndexSet::kNotFound)
        return;
    structIndex_.insert(hash, static_cast<uint32_t>(structs_.size()));
    structs_.push_back(entry);
}

void DeclarationCollector::appendValues(std::string& out, const HeaderDeclaration& declaration, std::string_view before,
                                        std::string_view after) const {
    uint32_t value = declaration.firstValue;
    for (uint32_t i = 0; i < declaration.valueCount; ++i, value = values_[value].next) {
        if (i != 0) out += ", ";
        append(out, before, getText(values_[value]), after);
    }
}

std::vector<int32_t> DeclarationCollector::getValueNumbers(const HeaderDeclaration& declaration) const {
    std::vector<int32_t> numbers(interfaceCount_);
    for (uint32_t index = declaration.lastRun; index != reflection::kNone; index = runs_[index].previous) {
        std::fill_n(numbers.begin() + runs_[index].first, runs_[index].count,
                    static_cast<int32_t>(runs_[index].valueNumber));
    }
    return numbers;
}

}  // namespace shadercook::header
