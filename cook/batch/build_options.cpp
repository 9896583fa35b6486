#include "cook/batch/build_options.h"

#include "cook/platform/files.h"
#include "support/paths.h"

namespace shadercook::batch {

namespace {

void appendShellArgument(std::string& command, std::string_view argument) {
    constexpr std::string_view kUnquotedCharacters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@";
    command += ' ';
    if (!argument.empty() && argument.find_first_not_of(kUnquotedCharacters) == std::string_view::npos) {
        command += argument;
        return;
    }
    command += '\'';
    for (const char& c : argument) command += c == '\'' ? "'\\''" : std::string_view(&c, 1);
    command += '\'';
}

}  // namespace

std::string resolveDirectory(const std::string& directory) {
    const std::string path = platform::fromNativePath(directory.empty() ? "." : directory);
    const std::string resolved = platform::resolvePath(path);
    return resolved.empty() ? normalizePath(joinPath(platform::getWorkingDirectory(), path)) : resolved;
}

std::string resolveParentDirectory(const std::string& path) {
    const std::string portable = platform::fromNativePath(path);
    return joinPath(resolveDirectory(std::string(getParentPath(portable))), getFileName(portable));
}

void resolveInputPaths(BuildOptions& buildOptions) {
    for (std::string& path : buildOptions.manifests) path = resolveParentDirectory(path);
    for (std::string& directory : buildOptions.includeDirs) directory = resolveDirectory(directory);
}

manifests::Manifest loadManifests(const BuildOptions& buildOptions, manifests::FileSystem& files) {
    manifests::Overrides overrides{.target = parseTarget(buildOptions.target), .includeDirs = buildOptions.includeDirs};
    for (const std::string& define : buildOptions.defines) overrides.defines.push_back(manifests::parseMacro(define));
    Options& options = overrides.defaults;
    options.wantReflection = true;
    options.optimize = buildOptions.config == Config::Release;
    options.debugInfo = buildOptions.debugInfo ? DebugInfo::Full
                        : options.optimize     ? DebugInfo::None
                                               : DebugInfo::Lines;
    return manifests::loadManifests(buildOptions.manifests, overrides, files);
}

std::string getDisplayPath(std::string_view path) {
    const std::string directory = platform::getWorkingDirectory() + '/';
    return std::string(path.starts_with(directory) ? path.substr(directory.size()) : path);
}

std::string formatVariantName(const manifests::Shader& shader, uint32_t variant) {
    return shader.options.empty() ? shader.name : shader.name + ' ' + shader.formatOptions(variant);
}

std::string formatShowCommand(const BuildOptions& buildOptions, const manifests::Shader& shader, uint32_t variant) {
    std::string command = "shadercook show";
    for (const std::string& path : buildOptions.manifests) appendShellArgument(command, getDisplayPath(path));
    appendShellArgument(command, shader.name);
    std::vector<uint32_t> choices;
    shader.getValueIndices(variant, choices);
    for (size_t i = 0; i < choices.size(); ++i) {
        appendShellArgument(command, shader.options[i].name + '=' + shader.options[i].values[choices[i]].spelling);
    }
    if (buildOptions.config == Config::Debug) command += " --config debug";
    if (buildOptions.debugInfo) command += " -g";
    if (!buildOptions.target.empty()) appendShellArgument(command += " --target", buildOptions.target);
    for (const std::string& directory : buildOptions.includeDirs)
        appendShellArgument(command += " -I", getDisplayPath(directory));
    for (const std::string& define : buildOptions.defines) appendShellArgument(command += " -D", define);
    return command;
}

}  // namespace shadercook::batch
