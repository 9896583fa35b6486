// Compiled at configure time by compilers other than GCC: the C++23 features that the project requires.
#include <charconv>
#include <expected>
#include <flat_map>
#include <ranges>
#include <vector>

struct Counter {
    int count = 0;
    int getCount(this const Counter& self) { return self.count; }
};

int main() {
    const char text[] = "1.5";
    double number = 0;
    std::from_chars(text, text + 3, number);
    const auto values = std::views::iota(0, 2) | std::ranges::to<std::vector>();
    std::flat_map<int, int> map;
    for (const auto [key, value] : std::views::zip(values, values)) map[key] = value;
    return std::expected<int, char>(Counter().getCount()).value_or(1);
}
