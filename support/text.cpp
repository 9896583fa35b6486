#define FMT_HEADER_ONLY
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "support/ascii.h"

namespace shadercook {

namespace {

// The cost of an insertion, deletion, substitution or transposition. A change of case costs 1.
constexpr size_t kEditCost = 2;

size_t getSubstitutionCost(char a, char b) {
    if (a == b) return 0;
    return toLower(a) == toLower(b) ? 1 : kEditCost;
}

size_t computeEditDistance(std::string_view a, std::string_view b) {
    std::vector<size_t> secondPrevious(b.size() + 1);
    std::vector<size_t> previous(b.size() + 1);
    std::vector<size_t> row(b.size() + 1);
    for (size_t j = 0; j <= b.size(); ++j) row[j] = j * kEditCost;
    for (size_t i = 1; i <= a.size(); ++i) {
        secondPrevious.swap(previous);
        previous.swap(row);
        row[0] = i * kEditCost;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + kEditCost, row[j - 1] + kEditCost,
                               previous[j - 1] + getSubstitutionCost(a[i - 1], b[j - 1])});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], secondPrevious[j - 2] + kEditCost);
            }
        }
    }
    return row.back();
}

}  // namespace

void appendFormatted(std::string& out, fmt::string_view pattern, fmt::format_args args) {
    fmt::vformat_to(std::back_inserter(out), pattern, args);
}

TypoCorrector::TypoCorrector(std::string_view typo)
    : typo_(typo), bestDistance_(std::max<size_t>((typo.size() + 1) / 3 * kEditCost, 1)) {}

void TypoCorrector::addCandidate(std::string_view candidate) {
    constexpr size_t kMaxLength = 128;
    const auto [shorter, longer] = std::minmax({candidate.size(), typo_.size()});
    if (longer > kMaxLength || (longer - shorter) * kEditCost > bestDistance_ || candidate == typo_) return;
    const size_t distance = computeEditDistance(typo_, candidate);
    if (distance < bestDistance_ || (distance == bestDistance_ && (bestMatch_.empty() || candidate < bestMatch_))) {
        bestMatch_ = candidate;
        bestDistance_ = distance;
    }
}

std::string formatSuggestion(const TypoCorrector& corrector) {
    return corrector.getBestMatch().empty() ? std::string()
                                            : formatText("; did you mean '{}'?", corrector.getBestMatch());
}

}  // namespace shadercook
