#include "cook/archive/variant_names.h"

#include "cook/archive/archive_file.h"
#include "cook/header/key_writer.h"
#include "support/text.h"

namespace shadercook::packing {

std::string NamedVariant::formatName() const {
    std::string text(shader);
    for (const Setting& setting : settings) appendText(text, ".{}={}", setting.option, setting.value);
    return text;
}

void forEachVariant(const format::Index& index, FunctionRef<void(const NamedVariant&)> visit) {
    NamedVariant variant;
    for (const format::Shader& shader : index.shaders) {
        variant.shader = index.text(shader.name);
        for (variant.variantIndex = 0; variant.variantIndex < shader.variants.count; ++variant.variantIndex) {
            variant.record = index.getVariants(shader)[variant.variantIndex];
            if (!variant.record.isPresent()) continue;
            variant.settings.clear();
            for (const uint32_t position : header::getValueIndices(index, shader, variant.variantIndex)) {
                const format::Option& option = index.getOptions(shader)[variant.settings.size()];
                const format::Value& value = index.getValues(option)[position];
                variant.settings.push_back({index.text(option.name), index.text(value.text), value.kind});
            }
            visit(variant);
        }
    }
}

Module loadOrThrow(const Archive& archive, const NamedVariant& variant) {
    Module loaded = archive.loadStored(variant.record.module);
    if (!loaded) throw ArchiveError(formatText("{}: {}", variant.formatName(), loaded.error()));
    return loaded;
}

}  // namespace shadercook::packing
