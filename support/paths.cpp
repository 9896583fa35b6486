#include "support/paths.h"

#include <algorithm>

namespace shadercook {

namespace {

size_t getRootLength(std::string_view path) {
    if (path.starts_with("//")) return 2;
    if (path.starts_with('/')) return 1;
    return path.size() >= 3 && path[1] == ':' && path[2] == '/' ? 3 : 0;
}

std::string_view consumeComponent(std::string_view& path) {
    const std::string_view component = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), component.size() + 1));
    return component;
}

}  // namespace

bool isAbsolutePath(std::string_view path) { return getRootLength(path) != 0; }

std::string_view getParentPath(std::string_view path) {
    const size_t slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : std::max(slash, getRootLength(path)));
}

std::string_view getFileName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view getFileStem(std::string_view path) {
    const std::string_view name = getFileName(path);
    const size_t dot = name.rfind('.');
    return dot == 0 ? name : name.substr(0, dot);
}

std::string joinPath(std::string_view directory, std::string_view path) {
    if (directory.empty() || isAbsolutePath(path)) return std::string(path);
    std::string joined;
    joined.reserve(directory.size() + 1 + path.size());
    joined += directory;
    if (!path.empty() && !directory.ends_with('/')) joined += '/';
    return joined += path;
}

std::string normalizePath(std::string_view path) {
    const size_t root = getRootLength(path);
    std::string normalized(path.substr(0, root));
    normalized.reserve(path.size());
    for (path.remove_prefix(root); !path.empty();) {
        const std::string_view component = consumeComponent(path);
        if (component.empty() || component == ".") continue;
        if (component == ".." && !normalized.empty() && getFileName(normalized) != "..") {
            normalized.resize(getParentPath(normalized).size());
            continue;
        }
        if (normalized.size() > root) normalized += '/';
        normalized += component;
    }
    return normalized;
}

std::string getRelativePath(std::string_view path, std::string_view directory) {
    const size_t root = getRootLength(path);
    if (path.substr(0, root) != directory.substr(0, getRootLength(directory))) return std::string(path);
    path.remove_prefix(root);
    directory.remove_prefix(root);
    while (!path.empty() && path.substr(0, path.find('/')) == directory.substr(0, directory.find('/'))) {
        consumeComponent(path);
        consumeComponent(directory);
    }
    std::string relative;
    for (; !directory.empty(); consumeComponent(directory)) relative += "../";
    relative += path;
    if (relative.ends_with('/')) relative.pop_back();
    return relative;
}

std::string getRecordedPath(std::string_view path, std::string_view baseDir) {
    if (!baseDir.empty() && path.starts_with(baseDir) && path.substr(baseDir.size()).starts_with('/')) {
        return std::string(path.substr(baseDir.size() + 1));
    }
    if (!isAbsolutePath(baseDir) || !isAbsolutePath(path)) return std::string(path);
    return getRelativePath(normalizePath(path), normalizePath(baseDir));
}

}  // namespace shadercook
