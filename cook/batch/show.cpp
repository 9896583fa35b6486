#include "cook/batch/show.h"

#include <algorithm>

#include "cook/archive/archive_file.h"
#include "cook/batch/build_options.h"
#include "cook/batch/diagnostic_aggregator.h"
#include "cook/batch/output_writer.h"
#include "cook/spirv_tools/spirv_tools.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

using manifests::Shader;

// Throws a FileError against `path` if no item has the name.
template <class Item>
size_t findIndexByName(const std::vector<Item>& items, std::string Item::* name, std::string_view expectedName,
                       std::string_view kindName, const std::string& path) {
    TypoCorrector suggester(expectedName);
    for (size_t i = 0; i < items.size(); ++i) {
        if (items[i].*name == expectedName) return i;
        suggester.addCandidate(items[i].*name);
    }
    throw FileError(path, formatText("unknown {} '{}'{}", kindName, expectedName, formatSuggestion(suggester)));
}

// Reduces each option of `shader` to its value in the first included variant that matches `assignments`.
void selectVariant(Shader& shader, const std::vector<std::string>& assignments, const std::string& path) {
    std::vector<std::pair<size_t, size_t>> selections;
    for (const std::string& assignment : assignments) {
        const manifests::Macro macro = manifests::parseMacro(assignment);
        const size_t option = findIndexByName(shader.options, &manifests::Option::name, macro.name, "option", path);
        selections.emplace_back(option, findIndexByName(shader.options[option].values, &manifests::MacroValue::spelling,
                                                        macro.value.spelling, macro.name + " value", path));
    }
    std::vector<uint32_t> choices;
    const auto isChosen = [&](const auto& assignment) { return choices[assignment.first] == assignment.second; };
    const std::vector<bool> isIncluded = shader.findIncludedVariants();
    for (uint32_t variant = 0; variant < isIncluded.size(); ++variant) {
        shader.getValueIndices(variant, choices);
        if (!isIncluded[variant] || !std::ranges::all_of(selections, isChosen)) continue;
        for (size_t i = 0; i < choices.size(); ++i) shader.options[i].values = {shader.options[i].values[choices[i]]};
        return;
    }
    throw FileError(path, formatText("every variant of shader '{}' with these option values is excluded", shader.name));
}

std::optional<std::string> formatReflection(const Shader& shader, const Result& result, FileReader& sources) {
    PackInput input{.name = "show", .shaders = {toPackShader(shader)}, .sources = &sources};
    MemoryBlobStore blobs;
    input.shaders[0].variants = {addInMemory(input, blobs, result.words, result.reflection)};
    platform::ParallelExecutor serialExecutor;
    const PackResult packed = pack(input, serialExecutor);
    printDiagnostics(packed.diagnostics);
    return packed.succeeded ? std::optional(ArchiveFile(packed.archive.concatenate()).listJson(true)) : std::nullopt;
}

std::optional<std::string> formatDisassembly(const Shader& shader, const Result& result) {
    const spirv_tools::Disassembly listing = spirv_tools::disassemble(result.words);
    if (!listing.succeeded) throw FileError(shader.sources[0], listing.text);
    const auto [verdict, validatorMessage] =
        spirv_tools::Validator().validate(result.words, shader.compileOptions.target, result.layoutFeatures);
    if (verdict == spirv_tools::Verdict::Invalid) {
        printDiagnostics(
            {{Severity::Warning, "the module fails SPIR-V validation: " + validatorMessage, {shader.sources[0]}}});
    }
    return listing.text;
}

}  // namespace

std::optional<std::string> showVariant(ShowRequest request) {
    resolveInputPaths(request.buildOptions);
    ConcurrentTable<Input> inputs;
    InputTracker files(inputs);
    manifests::Manifest manifest = loadManifests(request.buildOptions, files);
    printDiagnostics(manifest.diagnostics);
    if (manifest.hasErrors()) return std::nullopt;

    const std::string& path = request.buildOptions.manifests[0];
    Shader& shader = manifest.shaders[findIndexByName(manifest.shaders, &Shader::name, request.shader, "shader", path)];
    selectVariant(shader, request.options, path);
    shader.compileOptions.dumpTree = request.dumpKind == DumpKind::Tree;
    shader.compileOptions.dumpIr = request.dumpKind == DumpKind::Ir;
    std::vector<Define> defines;
    shader.listDefines(std::vector<uint32_t>(shader.options.size()), defines);

    SourceCache sources(files);
    Compiler compiler(sources);
    const Job job{&shader.compileOptions, shader.sources, defines};
    const Result& result =
        request.dumpKind == DumpKind::Preprocessed ? compiler.preprocess(job) : compiler.compile(job);
    printDiagnostics(result.diagnostics);
    if (!result.succeeded) return std::nullopt;
    switch (request.dumpKind) {
    case DumpKind::Preprocessed: return compiler.getPreprocessedText();
    case DumpKind::Tree: return result.treeText;
    case DumpKind::Ir: return result.irText;
    case DumpKind::Reflection: return formatReflection(shader, result, files);
    case DumpKind::Disassembly: break;
    }
    return formatDisassembly(shader, result);
}

}  // namespace shadercook::batch
