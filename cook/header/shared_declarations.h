// Deduplicates the declarations that many shaders share, such as those of an engine's common include.
//
// Lines that occur in exactly the same namespaces form a group. Each large group is hoisted into a namespace named by
// the hash of its text, and replaced by a using-directive, so that name lookup is unaffected.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/index_set.h"

namespace shadercook::header {

class SharedDeclarations {
public:
    // `offset` is a position in the text, at global scope, before which every type that the shader's lines use is
    // declared.
    void startShader(size_t offset) { shaderStart_ = offset; }
    void startNamespace() { ++namespaceCount_; }
    // Records the suffix of `text` from `start`: one line, whose meaning must not depend on its namespace.
    void addLine(std::string_view text, size_t start);

    std::string hoistGroups(std::string text) const;

private:
    struct Line {
        size_t start, size;  // Of its first occurrence
        size_t shaderStart;
        uint64_t namespaceSetHash = 0;  // Of the namespaces that contain it
        uint32_t useCount = 0;
    };
    struct Use {
        size_t start;
        uint32_t line;
    };

    std::vector<Line> lines_;
    IndexSet lineIndex_;
    std::vector<Use> uses_;
    size_t shaderStart_ = 0;
    uint64_t namespaceCount_ = 0;
};

}  // namespace shadercook::header
