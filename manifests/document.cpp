#include "manifests/document.h"

// toml++ asserts things that malformed input makes false, and under NDEBUG tells the optimiser to assume them.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "base/characters.h"

namespace shadercook::manifests {

namespace {

class Converter {
public:
    Converter(std::string_view text, uint32_t file) : text_(text), file_(file) {}

    Origin originOf(const toml::source_region& region) const { return {file_, region.begin.line, region.begin.column}; }

    void convert(const toml::node& from, Node& to, unsigned depth) {
        constexpr unsigned kDeepestMeaningful = 8;
        to.origin = originOf(from.source());
        if (depth > kDeepestMeaningful) return;
        if (const toml::table* table = from.as_table()) {
            convertTable(*table, to, depth);
        } else if (const toml::array* array = from.as_array()) {
            to.kind = Node::Kind::Array;
            to.children.assign(array->size(), Node{.key = to.key, .keyOrigin = to.keyOrigin});
            for (size_t i = 0; i < array->size(); ++i) convert((*array)[i], to.children[i], depth + 1);
        } else if (const auto* string = from.as_string()) {
            to.kind = Node::Kind::String;
            to.text = string->get();
        } else if (const auto* integer = from.as_integer()) {
            to.kind = Node::Kind::Integer;
            to.integer = integer->get();
            const bool isHex = integer->flags() == toml::value_flags::format_as_hexadecimal;
            to.text = isHex ? numberAsWritten(to.origin) : std::to_string(to.integer);
        } else if (const auto* real = from.as_floating_point(); real && std::isfinite(real->get())) {
            to.kind = Node::Kind::Float;
            to.text = numberAsWritten(to.origin);
        } else if (const auto* boolean = from.as_boolean()) {
            to.kind = Node::Kind::Boolean;
            to.integer = boolean->get();
        }
    }

private:
    void convertTable(const toml::table& table, Node& to, unsigned depth) {
        std::vector<std::pair<const toml::key*, const toml::node*>> entries;
        entries.reserve(table.size());
        for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
        std::sort(entries.begin(), entries.end(),
                  [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
        to.kind = Node::Kind::Table;
        to.children.reserve(entries.size());
        for (const auto& [key, value] : entries) {
            to.children.push_back({.key = std::string(key->str()), .keyOrigin = originOf(key->source())});
            convert(*value, to.children.back(), depth + 1);
        }
    }

    // Numbers come nearly in the order of the text, so the search goes on from the last.
    std::string numberAsWritten(Origin origin) {
        const auto isBefore = [](Origin a, Origin b) {
            return std::pair(a.line, a.column) < std::pair(b.line, b.column);
        };
        if (isBefore(origin, cursor_.origin)) cursor_ = {};
        while (isBefore(cursor_.origin, origin) && cursor_.byte < text_.size()) {
            const bool endsLine = text_[cursor_.byte++] == '\n';
            while (cursor_.byte < text_.size() && (text_[cursor_.byte] & 0xC0) == 0x80) ++cursor_.byte;
            cursor_.origin = {0, cursor_.origin.line + endsLine, endsLine ? 1 : cursor_.origin.column + 1};
        }
        const std::string_view rest = text_.substr(cursor_.byte);
        std::string text(rest.substr(0, rest.find_first_of(" \t\n,]}#")));
        std::erase(text, '_');
        return text;
    }

    struct Cursor {
        Origin origin{0, 1, 1};
        size_t byte = 0;
    };

    std::string_view text_;
    uint32_t file_;
    Cursor cursor_;
};

// Blanks out comments: TOML wants UTF-8 even there, where editors leave other encodings. Gives the place of the first
// other character beyond ASCII that toml++ would test for white space, which it does with undefined behaviour.
size_t prepareText(std::string& text) {
    std::string_view closing;  // Of the string that this is in
    for (size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = std::string_view(text).substr(at);
        if (!closing.empty()) {
            if (rest[0] == '\\' && closing[0] == '"') {
                const size_t next = text.find_first_not_of(" \t\n", at + 1);
                if (next != std::string::npos && !isAscii(text[next])) return next;
                ++at;
            } else if (rest.starts_with(closing) || (rest[0] == '\n' && closing.size() == 1)) {
                // A long string may end with quotes of its own.
                if (closing.size() > 1) at += std::min(rest.find_first_not_of(rest[0]), rest.size()) - 1;
                closing = {};
            }
        } else if (rest[0] == '#') {
            std::fill_n(&text[at], std::min(rest.find('\n'), rest.size()), ' ');
        } else if (rest[0] == '"' || rest[0] == '\'') {
            closing = rest[0] == '"' ? R"(""")" : "'''";
            if (!rest.starts_with(closing)) closing.remove_suffix(2);
            at += closing.size() - 1;
        } else if (!isAscii(rest[0])) {
            return at;
        }
    }
    return std::string::npos;
}

Origin originAt(std::string_view text, size_t at, uint32_t file) {
    const std::string_view before = text.substr(0, at);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto columns = std::ranges::count_if(line, [](char c) { return (c & 0xC0) != 0x80; });
    return {file, static_cast<uint32_t>(std::ranges::count(before, '\n') + 1), static_cast<uint32_t>(columns + 1)};
}

// "Error while parsing key: expected ..." reads badly after "error: ".
std::string reword(std::string_view description) {
    constexpr std::string_view kPrefix = "Error ";
    if (description.starts_with(kPrefix)) description.remove_prefix(kPrefix.size());
    return std::string(description)
        .append(description.find("escape sequence") != description.npos ? kBackslashAdvice : "");
}

}  // namespace

const Node* Node::find(std::string_view name) const {
    const auto found = std::ranges::find(children, name, &Node::key);
    return found == children.end() ? nullptr : &*found;
}

std::optional<Node> parseDocument(Manifest& manifest, uint32_t file) {
    std::string text = manifest.files[file].text;
    if (const size_t stray = prepareText(text); stray != std::string::npos) {
        manifest.report(Severity::Error, originAt(text, stray, file),
                        "a character beyond ASCII must stand inside quotes, and not after a backslash");
        return std::nullopt;
    }
    Converter converter(text, file);
    try {
        Node root;
        converter.convert(toml::parse(text), root, 0);
        return root;
    } catch (const toml::parse_error& error) {
        manifest.report(Severity::Error, converter.originOf(error.source()), reword(error.description()));
        return std::nullopt;
    }
}

}  // namespace shadercook::manifests
