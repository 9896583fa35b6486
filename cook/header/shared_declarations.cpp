#include "cook/header/shared_declarations.h"

#include <unordered_map>

#include "cook/header/text_builder.h"
#include "support/hash.h"

namespace shadercook::header {

namespace {

// The header is easier to read with each line in its own namespace, so a group must save at least this many lines.
constexpr size_t kMinSavedLineCount = 100;

struct Group {
    uint32_t firstLine = 0;
    size_t lineCount = 0;
    std::string text;
    uint64_t hash = 0;  // Of the text; 0 if the group is not hoisted
};

}  // namespace

void SharedDeclarations::addLine(std::string_view text, size_t start) {
    const std::string_view added = text.substr(start);
    const auto hash = static_cast<uint32_t>(hash64(added.data(), added.size()));
    uint32_t number = lineIndex_.find(
        hash, [&](uint32_t index) { return text.substr(lines_[index].start, lines_[index].size) == added; });
    if (number == IndexSet::kNotFound) {
        lineIndex_.insert(hash, number = static_cast<uint32_t>(lines_.size()));
        lines_.push_back({start, added.size(), shaderStart_});
    }
    Line& line = lines_[number];
    const uint64_t chain[] = {line.namespaceSetHash, namespaceCount_};
    line.namespaceSetHash = hash64(chain, sizeof chain);
    ++line.useCount;
    uses_.push_back({start, number});
}

std::string SharedDeclarations::hoistGroups(std::string text) const {
    std::unordered_map<uint64_t, Group> groups;
    std::vector<Group*> groupsByLine(lines_.size());
    for (uint32_t i = 0; i < lines_.size(); ++i) {
        if (lines_[i].useCount == 1) continue;
        groupsByLine[i] = &groups.try_emplace(lines_[i].namespaceSetHash, Group{i}).first->second;
        ++groupsByLine[i]->lineCount;
        groupsByLine[i]->text.append(text, lines_[i].start, lines_[i].size);
    }
    std::vector<const Group*> pendingGroups;  // In reverse output order
    for (size_t i = lines_.size(); i-- > 0;) {
        Group* group = groupsByLine[i];
        if (!group || group->firstLine != i || (group->lineCount - 1) * (lines_[i].useCount - 1) < kMinSavedLineCount)
            continue;
        group->hash = hash64(group->text.data(), group->text.size()) | 1;
        pendingGroups.push_back(group);
    }
    if (pendingGroups.empty()) return text;

    std::string out;
    size_t copied = 0;
    const auto copyUpTo = [&](size_t end) {
        out.append(text, copied, end - copied);
        copied = end;
    };
    for (const Use use : uses_) {
        for (; !pendingGroups.empty() && lines_[pendingGroups.back()->firstLine].shaderStart <= use.start;
             pendingGroups.pop_back()) {
            const Group& group = *pendingGroups.back();
            copyUpTo(lines_[group.firstLine].shaderStart);
            append(out, formatIncludeGuard(group.hash), "namespace shadercook::shared_", formatHex(group.hash), " {\n",
                   group.text, "}\n#endif\n\n");
        }
        const Group* group = groupsByLine[use.line];
        if (!group || group->hash == 0) continue;
        copyUpTo(use.start);
        copied += lines_[use.line].size;
        if (use.line == group->firstLine)
            append(out, "using namespace shadercook::shared_", formatHex(group->hash), ";\n");
    }
    copyUpTo(text.size());
    return out;
}

}  // namespace shadercook::header
