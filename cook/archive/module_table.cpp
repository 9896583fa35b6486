#include "cook/archive/module_table.h"

#include <spirv/unified1/spirv.hpp>

#include "cook/archive/hash_interner.h"
#include "support/hash.h"

namespace shadercook::packing {

namespace {

using reflection::Interface;
using reflection::kNone;

// Replaces the compiler's sets, bindings and locations with the assigned ones.
void applyRelocations(std::vector<uint32_t>& words, const Interface& compiled, const Interface& assigned) {
    for (const reflection::Relocation& relocation : reflection::CompilationMetadata(compiled).relocations) {
        // Only a corrupt shard has an out-of-range relocation.
        if (relocation.index == 0 || relocation.index >= words.size()) continue;
        if (words[relocation.index - 1] == spv::DecorationDescriptorSet) {
            words[relocation.index] = assigned.variables[relocation.variable].set;
        } else {
            words[relocation.index] +=
                assigned.variables[relocation.variable].slot - compiled.variables[relocation.variable].slot;
        }
    }
}

}  // namespace

uint32_t ModuleTable::addModule(uint32_t compiled, uint32_t interfaceOffset) {
    references_.push_back({compiled, interfaceOffset});
    return static_cast<uint32_t>(references_.size() - 1);
}

void ModuleTable::visitPatched(std::span<const ModuleRef> references, const uint32_t* data, Visit visit) const {
    std::vector<BlobRef> blobs;
    blobs.reserve(2 * references.size());
    for (const ModuleRef reference : references) {
        const CompiledVariant& compiled = input_.compiled[reference.compiled];
        blobs.push_back(compiled.module);
        if (reference.interfaceOffset != kNone) blobs.push_back(input_.reflections[compiled.reflection]);
    }
    const BlobBatch batch(*input_.blobs, blobs);
    std::vector<uint32_t> patched;
    for (uint32_t reference = 0, blobIndex = 0; reference < references.size(); ++reference) {
        std::span<const uint32_t> words = batch[blobIndex++];
        if (references[reference].interfaceOffset != kNone) {
            patched.assign(words.begin(), words.end());
            applyRelocations(patched, Interface(batch[blobIndex++].data()),
                             Interface(data + references[reference].interfaceOffset));
            words = patched;
        }
        visit(reference, asBytes(words));
    }
}

std::vector<uint32_t> ModuleTable::deduplicate(const uint32_t* data, platform::ParallelExecutor& executor) {
    const auto getCompiled = [&](ModuleRef reference) -> const CompiledVariant& {
        return input_.compiled[reference.compiled];
    };
    const auto hasKnownHash = [&](ModuleRef reference) {
        return reference.interfaceOffset == kNone && getCompiled(reference).moduleHash != Hash128();
    };
    std::vector<ModuleRef> unhashed;
    for (const ModuleRef reference : references_) {
        if (!hasKnownHash(reference)) unhashed.push_back(reference);
    }
    struct Digest {
        Hash128 hash;
        uint32_t checksum = 0;
    };
    std::vector<Digest> digests(unhashed.size());
    const auto getUnhashedSize = [&](uint32_t itemIndex) { return getCompiled(unhashed[itemIndex]).module.size; };
    forEachBatch(executor, unhashed.size(), getUnhashedSize, [&](format::Range batch, unsigned /*thread*/) {
        const auto digest = [&](uint32_t itemIndex, std::string_view bytes) {
            digests[batch.first + itemIndex] = {hash128(bytes.data(), bytes.size()),
                                                format::computeModuleChecksum(bytes.data(), bytes.size())};
        };
        visitPatched(std::span(unhashed).subspan(batch.first, batch.count), data, digest);
    });

    std::vector<uint32_t> newIndices;
    newIndices.reserve(references_.size());
    records_.reserve(references_.size());
    HashInterner distinct(references_.size());
    auto nextDigest = digests.begin();
    for (const ModuleRef reference : references_) {
        const CompiledVariant& compiled = getCompiled(reference);
        const Digest digest =
            hasKnownHash(reference) ? Digest{compiled.moduleHash, compiled.module.checksum} : *nextDigest++;
        const auto [number, isNew] = distinct.internHash(digest.hash);
        newIndices.push_back(number);
        if (!isNew) continue;
        records_.push_back({compiled.module.size, digest.checksum});
        references_[number] = reference;
    }
    references_.resize(records_.size());
    return newIndices;
}

void ModuleTable::readModules(format::Range modules, const uint32_t* data, std::string& bytes) const {
    bytes.clear();
    visitPatched(std::span(references_).subspan(modules.first, modules.count), data,
                 [&](uint32_t /*use*/, std::string_view module) { bytes += module; });
}

}  // namespace shadercook::packing
