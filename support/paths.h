// Lexical operations on UTF-8 paths with forward slashes. None accesses the file system.
#pragma once

#include <string>
#include <string_view>

namespace shadercook {

// True for "/a" and "C:/a".
bool isAbsolutePath(std::string_view path);
// "a/b/c" returns "a/b", "/a" returns "/", and "a" returns "".
std::string_view getParentPath(std::string_view path);
std::string_view getFileName(std::string_view path);
// The file name without its last extension.
std::string_view getFileStem(std::string_view path);
// Returns `path` unchanged if it is absolute or `directory` is empty.
std::string joinPath(std::string_view directory, std::string_view path);
// Removes "." and repeated slashes, and collapses "a/..", which changes the meaning if "a" is a symbolic link.
std::string normalizePath(std::string_view path);
// `path` relative to `directory`; both must be normalized and absolute. Returns `path` if their roots differ.
std::string getRelativePath(std::string_view path, std::string_view directory);
// The path for debug information: relative to `baseDir`, so that it does not depend on the checkout's location.
std::string getRecordedPath(std::string_view path, std::string_view baseDir);

}  // namespace shadercook
