#include "cook/header/text_builder.h"

#include <algorithm>

namespace shadercook::header {

void appendViews(std::string& out, std::initializer_list<std::string_view> views) {
    const size_t oldSize = out.size();
    size_t newSize = oldSize;
    for (const std::string_view view : views) newSize += view.size();
    out.resize_and_overwrite(newSize, [&](char* data, size_t /*capacity*/) {
        char* next = data + oldSize;
        for (const std::string_view view : views) next = std::ranges::copy(view, next).out;
        return newSize;
    });
}

}  // namespace shadercook::header
