#include "cook/batch/progress.h"

#include <algorithm>

#include "cook/platform/process.h"
#include "support/text.h"

namespace shadercook::batch {

namespace {

constexpr int64_t kSecond = 1'000'000'000;
constexpr int64_t kBarInterval = kSecond / 10;
constexpr int64_t kLogInterval = 2 * kSecond;
constexpr size_t kMaxBarWidth = 30;
constexpr std::string_view kClearLine = "\r\x1B[K";

}  // namespace

std::string formatProgress(uint32_t done, uint32_t total, int64_t elapsed, unsigned width) {
    const double fraction = static_cast<double>(std::max(done, 1U)) / total;
    const auto remainingSeconds =
        static_cast<int64_t>(static_cast<double>(elapsed) * (1 - fraction) / fraction) / kSecond + 1;
    std::string text =
        formatText("{}/{} variants, {}:{:02} left", done, total, remainingSeconds / 60, remainingSeconds % 60);
    if (width == 0) return text + '\n';
    if (const size_t used = text.size() + 4; width > used) {
        const size_t length = std::min(kMaxBarWidth, width - used);
        std::string bar(static_cast<size_t>(fraction * static_cast<double>(length)), '#');
        bar.resize(length, '.');
        text = formatText("[{}] {}", bar, text);
    }
    return std::string(kClearLine) + text.substr(0, width - 1);
}

Progress::Progress(uint32_t total, bool quiet)
    : total_(total),
      width_(platform::getTerminalWidth(platform::Stream::Error)),
      interval_(width_ != 0 ? kBarInterval : kLogInterval),
      start_(platform::getMonotonicTime()),
      nextReport_(quiet ? INT64_MAX : start_ + interval_) {}

Progress::~Progress() {
    if (shown_ && width_ != 0) platform::writeStream(platform::Stream::Error, kClearLine);
}

void Progress::advance(uint32_t count) {
    const uint32_t done = done_ += count;
    const int64_t now = platform::getMonotonicTime();
    int64_t due = nextReport_;
    if (now < due || !nextReport_.compare_exchange_strong(due, now + interval_)) return;
    shown_ = true;
    platform::writeStream(platform::Stream::Error, formatProgress(done, total_, now - start_, width_));
}

}  // namespace shadercook::batch
