#include "cli/support/progress_bar.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <system_error>

#include "cli/support/console.h"
#include "formats/encoding/text.h"

namespace latcrypt::cli {
namespace {

using namespace std::chrono_literals;

// Opening and signing a file costs about as much as hashing 32 KiB.
double cost(Amount amount, bool count_bytes) {
  return static_cast<double>(amount.items * 32768 + (count_bytes ? amount.bytes : 0));
}

// Under a limit on threads, the work goes on without a bar.
std::jthread start_if_possible(const std::function<void(const std::stop_token&)>& body) {
  try {
    return std::jthread(body);
  } catch (const std::system_error&) {
    return {};
  }
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

void ProgressBar::start(Observer::Measure measure) {
  measure_ = std::move(measure);
  items_ = bytes_ = 0;
  if (isatty(STDERR_FILENO) != 0) {
    painter_ = start_if_possible([this](const std::stop_token& stop) { paint(stop); });
  }
}

std::unique_lock<std::mutex> ProgressBar::pause() {
  std::unique_lock screen(screen_);
  show_status("");
  return screen;
}

void ProgressBar::paint(const std::stop_token& stop) {
  const auto start = std::chrono::steady_clock::now();
  std::mutex mutex;  // guards `total`
  Amount total;
  std::condition_variable_any timer;
  std::jthread measurer;
  std::unique_lock lock(mutex);
  for (auto delay = 300ms;
       !timer.wait_for(lock, stop, delay, [&] { return stop.stop_requested(); }); delay = 100ms) {
    if (!measurer.joinable()) {
      measurer = start_if_possible([&](const std::stop_token& stop_measuring) {
        try {
          const Amount found = measure_(stop_measuring);
          const std::lock_guard guard(mutex);
          total = found;
        } catch (const std::exception&) {
          return;  // the bar does without a total, and the work itself reports the fault
        }
      });
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    const std::lock_guard screen(screen_);
    show_status(line(total, elapsed.count()).substr(0, terminal_width() - 1));
  }
  show_status("");
}

std::string ProgressBar::line(Amount total, double seconds) const {
  constexpr std::size_t bar_width = 24;
  const Amount done{items_, bytes_};
  std::string text = formats::counted(done.items, noun_);
  if (done.bytes != 0) {
    const auto rate = static_cast<std::uint64_t>(static_cast<double>(done.bytes) / seconds / 1e6);
    text +=
        ", " + std::to_string(done.bytes / 1'000'000) + " MB, " + std::to_string(rate) + " MB/s";
  }
  if (total.items == 0) {
    return text;
  }
  const double part = std::min(1.0, cost(done, total.bytes != 0) / cost(total, true));
  std::string bar(static_cast<std::size_t>(part * bar_width), '#');
  bar.resize(bar_width, '.');
  if (part > 0.01) {
    text += ", " + std::to_string(static_cast<std::uint64_t>(seconds / part - seconds)) + " s left";
  }
  return "[" + bar + "] " + std::to_string(static_cast<int>(100 * part)) + "%  " + text;
}

}  // namespace latcrypt::cli
