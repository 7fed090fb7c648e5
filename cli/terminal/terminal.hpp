#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/execution.hpp"

namespace wargauge::cli {

// Prints on standard output. A reader that has gone, as `head` does, is no failure; any other is thrown.
void say(std::string_view text);

// The same, while there are results still to be saved: no failure is a reason to stop.
void say_in_passing(std::string_view text);

// Of standard output: the terminal's columns, or plenty for a file.
std::size_t output_width();

// Its rows, if it is a terminal.
std::optional<std::size_t> output_height();

// In bold on a terminal, unless NO_COLOR is set.
std::string bold(std::string_view text);

// "45 s", "2 min 5 s", "8 h 0 min".
std::string duration(double seconds);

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

  // Work that this shows the progress of. The bar must outlive that work.
  Execution following(int threads);
  // Until there is more progress.
  void label(const char* preparing) const;

  // For work of unknown length: the same, but it shows how many have been fought. The bar must outlive it.
  ForEach counting_battles(ForEach for_each);

  // Prints lines on standard error, clear of the bar.
  void interject(std::string_view lines) const;

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  double share_before_ = 0;
  Clock::time_point began_ = Clock::now();
  Clock::time_point drawn_ = began_;
  std::uint64_t done_ = UINT64_MAX;
  std::uint64_t battles_ = 0;
};

// Shows `label` until `step` is done.
template <class Step>
auto waiting(const char* label, const Step& step) {
  const ProgressBar bar(label);
  return step();
}

}  // namespace wargauge::cli
