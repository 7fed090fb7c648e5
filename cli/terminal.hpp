#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace wargauge::cli {

// Of standard output: the terminal's columns, or plenty for a file.
std::size_t output_width();

// In bold on a terminal, unless NO_COLOR is set.
std::string bold(std::string_view text);

// A bar with the time left, on standard error if that is a terminal, where it clears itself away. A log
// gets a line every few minutes instead.
class ProgressBar {
 public:
  // `preparing` is shown until there is progress.
  explicit ProgressBar(const char* preparing = "Working out the battles");
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // `share` was done before.
  void start(double share = 0);

  void show(double share);

  // Starts it, and gives a callback that shows how many campaigns are done.
  auto follow() {
    start();
    return [this](std::uint64_t done, std::uint64_t expected) {
      show(static_cast<double>(done) / static_cast<double>(expected));
    };
  }

  // Prints lines on standard error, clear of the bar.
  void interject(std::string_view lines) const;

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  double share_before_ = 0;
  Clock::time_point began_ = Clock::now();
  Clock::time_point drawn_ = began_;
};

}  // namespace wargauge::cli
