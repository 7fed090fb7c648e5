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

// A bar with the time left, on standard error if that is a terminal. It clears itself away.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // Until this is called, it says that the rules are being prepared.
  void start() { began_ = drawn_ = Clock::now(); }

  void show(std::uint64_t done, std::uint64_t expected);

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  Clock::time_point began_ = Clock::now();
  Clock::time_point drawn_ = began_;
};

}  // namespace wargauge::cli
