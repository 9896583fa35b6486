#include "common/compilation.h"

#include "cook/spirv_tools/spirv_tools.h"

namespace shadercook::test {

std::error_code MemoryFiles::read(const std::string& path, std::string& bytes) {
    const auto found = texts.find(path);
    if (found == texts.end()) return std::make_error_code(std::errc::no_such_file_or_directory);
    bytes = found->second;
    return {};
}

void applyConfig(Options& options, Config config) {
    options.optimize = config == Config::Release;
    options.debugInfo = config == Config::Release ? DebugInfo::None : DebugInfo::Lines;
}

Options makeOptions(const std::string& path, Config config) {
    Options options;
    options.language = deduceLanguageFromPath(path);
    options.stage = deduceStageFromPath(path).value_or(Stage::Library);
    applyConfig(options, config);
    return options;
}

std::string getValidationError(std::span<const uint32_t> module, Target target, LayoutFeatures features) {
    thread_local spirv_tools::Validator validator;
    const spirv_tools::ValidationResult validation = validator.validate(module, target, features);
    return validation.verdict == spirv_tools::Verdict::Invalid ? validation.message : std::string();
}

CompileOutput compileText(const std::string& path, std::string text, const Options& options) {
    MemoryFiles files;
    files.texts[path] = std::move(text);
    SourceCache cache(files);
    Compiler compiler(cache);
    Result& result = compiler.compile({&options, {&path, 1}});
    return {result.succeeded, std::move(result.words), renderDiagnostics(result.diagnostics, false),
            result.layoutFeatures};
}

}  // namespace shadercook::test
