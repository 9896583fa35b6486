// Formats a module as C or C++ source text: a list of numbers, an initializer or an array definition.
#include "cook/dropin/invocation.h"
#include "support/text.h"

namespace shadercook::dropin {

namespace {

template <class Number>
std::string formatHexList(std::span<const Number> numbers, size_t countPerLine, std::string_view indent) {
    std::string text;
    for (size_t i = 0; i < numbers.size(); ++i) {
        if (i != 0) text += i % countPerLine == 0 ? ",\n" : ",";
        if (i % countPerLine == 0) text += indent;
        appendText(text, "0x{:0{}x}", numbers[i], 2 * sizeof(Number));
    }
    return text;
}

}  // namespace

std::string formatModuleAsSource(std::span<const uint32_t> words, const Output& output) {
    if (output.format == OutputFormat::Numbers) return formatHexList(words, 4, "") + '\n';
    if (output.format == OutputFormat::Initializer) return formatText("{{{}}}\n", formatHexList(words, 4, ""));
    if (output.format == OutputFormat::WordArray) {
        return formatText("#pragma once\nconst uint32_t {}[] = {{\n{}\n}};\n", output.name,
                          formatHexList(words, 8, "\t"));
    }
    const std::span bytes(reinterpret_cast<const unsigned char*>(words.data()), words.size_bytes());
    return formatText("const unsigned char {}[] = {{\n{}\n}};\n", output.name, formatHexList(bytes, 16, "  "));
}

}  // namespace shadercook::dropin
