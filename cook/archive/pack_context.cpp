#include "cook/archive/pack_context.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "cook/archive/hash_interner.h"
#include "shadercook/diagnostic.h"
#include "support/ascii.h"
#include "support/encoding.h"
#include "support/hash.h"
#include "support/paths.h"
#include "support/text.h"
#include "support/word_writer.h"

namespace shadercook::packing {

namespace {

using reflection::VariableNote;

// Identifies a reflection's interface and usage group, so that the reflections need not all be held in memory.
struct ReflectionDigest {
    Hash128 interfaceHash;  // Covers which slots are automatic
    Hash128 usageHash;      // Also covers which variables are used, and the ray payloads
    uint32_t interfaceWordCount = 0;
    uint32_t bitSetWordCount = 0;
};

ReflectionDigest computeDigest(const reflection::Interface& declared) {
    const reflection::CompilationMetadata metadata(declared);
    ReflectionDigest digest{.interfaceWordCount = getCount(declared.words()),
                            .bitSetWordCount = static_cast<uint32_t>(getBitSetWordCount(declared.variables.size()))};
    const auto combineWithFlags = [&](Hash128 hash, VariableNote::Flag flag) {
        std::vector<uint32_t> words(digest.bitSetWordCount + sizeof hash / sizeof(uint32_t));
        setBits(words, metadata, flag);
        std::memcpy(&words[digest.bitSetWordCount], &hash, sizeof hash);
        return hash128(words.data(), words.size() * sizeof(uint32_t));
    };
    const std::string_view bytes = asBytes(declared.words());
    digest.interfaceHash = combineWithFlags(hash128(bytes.data(), bytes.size()), VariableNote::Automatic);
    digest.usageHash = combineWithFlags(digest.interfaceHash, VariableNote::Used);
    for (const RayPayload& payload : parseRayPayloads(metadata)) {
        const std::string key =
            formatText("{} {} {} {} {} {} {}", digest.usageHash.low, digest.usageHash.high, payload.isIncoming,
                       payload.isCallableData, payload.isUsed, payload.structName, payload.signature);
        digest.usageHash = hash128(key.data(), key.size());
    }
    return digest;
}

bool isSameLocation(const SourceLocation& a, const SourceLocation& b) {
    return a.line == b.line && a.column == b.column && a.file == b.file;
}

}  // namespace

std::string_view VariableRef::getLinkName() const {
    const bool isBlock = getType().kind == reflection::TypeKind::Struct && (variable->flags & Variable::Block) != 0;
    return isBlock && !group->isHlsl() ? group->declared.text(getType().name) : getName();
}

bool VariableRef::isHeapView() const {
    return variable->count == 0 && group->isHlsl() &&
           (getName() == "ResourceDescriptorHeap" || getName() == "ResourceDescriptorHeap.counter" ||
            getName() == "SamplerDescriptorHeap");
}

PackContext::PackContext(const PackInput& packInput, platform::ParallelExecutor& packExecutor)
    : input(packInput), executor(packExecutor) {
    findGroups();
    loadGroups();
}

void PackContext::findGroups() {
    std::vector<ReflectionDigest> digests(input.reflections.size());
    forEachBlob(*input.blobs, input.reflections, executor, [&](uint32_t index, std::span<const uint32_t> words) {
        digests[index] = computeDigest(reflection::Interface(words.data()));
    });

    const size_t expectedCount = std::max(input.shaders.size(), input.reflections.size());
    HashInterner groupInterner(expectedCount);
    HashInterner interfaceIndices(expectedCount);
    groups.reserve(expectedCount);
    for (uint32_t shader = 0; shader < input.shaders.size(); ++shader) {
        groupInterner.startNewScope();
        interfaceIndices.startNewScope();
        firstInterfaces_.push_back(getCount(interfaces.rows));
        firstVariants_.push_back(groupOfVariant_.size());
        const std::vector<uint32_t>& variants = input.shaders[shader].variants;
        groupOfVariant_.resize(groupOfVariant_.size() + variants.size(), kNoGroup);
        for (uint32_t variant = 0; variant < variants.size(); ++variant) {
            if (variants[variant] >= PackShader::kInAnotherShard) continue;
            const ReflectionDigest& digest = digests[input.compiled[variants[variant]].reflection];
            const auto [group, isNewGroup] = groupInterner.internHash(digest.usageHash);
            groupOfVariant_[firstVariants_.back() + variant] = group;
            if (!isNewGroup) continue;
            const auto [interfaceIndex, isNewInterface] = interfaceIndices.internHash(digest.interfaceHash);
            groups.push_back({shader, variant, interfaceIndex});
            usedBits.addRow(digest.bitSetWordCount);
            if (!isNewInterface) continue;
            interfaces.addRow(digest.interfaceWordCount);
            automaticBits_.addRow(digest.bitSetWordCount);
        }
        if (firstInterfaces_.back() == interfaces.rows.size()) {
            reportError(formatText("shader '{}' has no variant to pack", input.shaders[shader].name));
        }
    }
    firstInterfaces_.push_back(getCount(interfaces.rows));
}

void PackContext::loadGroups() {
    for (JaggedWordArray* rows : {&interfaces, &usedBits, &automaticBits_}) rows->allocateStorage();
    needsPatching_.resize(interfaces.rows.size());
    std::vector<BlobRef> blobs;
    blobs.reserve(groups.size());
    for (const UsageGroup& group : groups) {
        blobs.push_back(getReflectionBlob(group));
        if (group.interfaceIndex == representatives_.size()) representatives_.push_back(&group);
    }
    forEachBlob(*input.blobs, blobs, executor, [&](uint32_t index, std::span<const uint32_t> words) {
        UsageGroup& group = groups[index];
        const reflection::Interface compiled(words.data());
        const reflection::CompilationMetadata metadata(compiled);
        setBits(usedBits[index], metadata, VariableNote::Used);
        group.payloads = parseRayPayloads(metadata);
        group.usedBits = usedBits[index].data();
        group.automaticBits = automaticBits_[group.interfaceIndex].data();
        if (representatives_[group.interfaceIndex] != &group) return;
        setBits(automaticBits_[group.interfaceIndex], metadata, VariableNote::Automatic);
        std::ranges::copy(compiled.words(), interfaces[group.interfaceIndex].begin());
        group.declared = reflection::Interface(interfaces[group.interfaceIndex].data());
    });
    for (UsageGroup& group : groups) group.declared = representatives_[group.interfaceIndex]->declared;
}

const BlobRef& PackContext::getReflectionBlob(const UsageGroup& group) const {
    return input.reflections[input.compiled[input.shaders[group.shader].variants[group.firstVariant]].reflection];
}

// The cast is safe because the variable is stored in `interfaces`, which this context owns.
void PackContext::assignSlot(VariableRef target, uint32_t set, uint32_t slot) {
    if (target.variable->set == set && target.variable->slot == slot) return;
    needsPatching_[target.group->interfaceIndex] = true;
    const_cast<Variable*>(target.variable)->set = set;
    const_cast<Variable*>(target.variable)->slot = slot;
}

std::string PackContext::describeVariant(const UsageGroup& group) const {
    const PackShader& shader = input.shaders[group.shader];
    std::string text = formatText("'{}'", shader.name);
    size_t stride = shader.variants.size();
    for (const PackOption& option : shader.options) {
        stride /= option.values.size();
        appendText(text, "{} {}={}", &option == shader.options.data() ? " with" : ",", option.name,
                   option.values[group.firstVariant / stride % option.values.size()].text);
    }
    return text;
}

SourceLocation PackContext::getSourceLocation(const LocatedMessage& message) const {
    const VariableRef subject = message.subject;
    SourceLocation location;
    if (message.payload != nullptr) {
        location = message.payload->declaration;
    } else if (subject.variable != nullptr) {
        const BlobBatch words(*input.blobs, {&getReflectionBlob(*subject.group), 1});
        const reflection::CompilationMetadata metadata((reflection::Interface(words[0].data())));
        const VariableNote& usage = metadata.variables[subject.getIndex()];
        location = {metadata.text(usage.file), usage.line, usage.column};
    }
    if (location.line == 0) return {};
    location.file = joinPath(getShader(*subject.group).baseDir, location.file);
    return location;
}

void PackContext::loadSourceLine(SourceLocation& location) const {
    std::string bytes;
    if (input.sources == nullptr || location.line == 0 || input.sources->read(location.file, bytes) ||
        decodeText(bytes))
        return;
    const std::string_view line = getLineText(bytes, location.line);
    if (location.column == 0 || location.column > line.size()) return;
    location.lineText = line;
    location.length = std::max(static_cast<uint32_t>(getIdentifierLength(line.substr(location.column - 1))), 1U);
}

bool PackContext::acceptsDiagnostic(Severity severity) const {
    return diagnostics.size() < kMaxErrors || (severity == Severity::Error && !hasErrors_);
}

void PackContext::report(Severity severity, std::string_view warningName, LocatedMessage message, LocatedMessage note) {
    if (!acceptsDiagnostic(severity)) return;
    // Looking up a source location reads a blob, so repeats are first detected by address.
    if (message.subject.variable != nullptr &&
        !reportedPairs_.emplace(severity, message.subject.variable, note.subject.variable).second) {
        return;
    }
    Diagnostic diagnostic{severity, std::move(message.text), getSourceLocation(message), std::string(warningName)};
    if (!note.text.empty()) diagnostic.notes.push_back({Severity::Note, std::move(note.text), getSourceLocation(note)});
    const auto isDuplicate = [&](const Diagnostic& earlier) {
        return earlier.severity == severity && earlier.warningName == warningName &&
               isSameLocation(earlier.location, diagnostic.location) &&
               std::ranges::equal(earlier.notes, diagnostic.notes, isSameLocation, &Diagnostic::location,
                                  &Diagnostic::location);
    };
    if (std::ranges::any_of(diagnostics, isDuplicate)) return;
    loadSourceLine(diagnostic.location);
    for (Diagnostic& attached : diagnostic.notes) loadSourceLine(attached.location);
    hasErrors_ = hasErrors_ || severity == Severity::Error;
    diagnostics.push_back(std::move(diagnostic));
}

void PackContext::reportError(LocatedMessage message, LocatedMessage note) {
    report(Severity::Error, {}, std::move(message), std::move(note));
}

void PackContext::reportWarning(PackWarning warning, LocatedMessage message, LocatedMessage note) {
    const std::optional<Severity> severity = getShader(*message.subject.group).diagnosticSettings.getSeverity(warning);
    if (severity) report(*severity, getWarningName(warning), std::move(message), std::move(note));
}

void PackContext::reportError(std::string message) {
    hasErrors_ = true;
    diagnostics.push_back({Severity::Error, std::move(message)});
}

}  // namespace shadercook::packing
