// Keeps one request's work within bounds, whatever command does it.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <stdexcept>

#include "cli/serve/stock.hpp"
#include "models/registry.hpp"

namespace wargauge::cli {

class Leash {
 public:
  // `is_wanted` may be called from any thread, one at a time.
  explicit Leash(std::function<bool()> is_wanted) : is_wanted_(std::move(is_wanted)) {}

  // Throws std::runtime_error once the answer is not wanted, or at the time limit. It is quick, and any
  // thread may call it.
  void check();

  // The same systems, with campaigns that check as they are prepared and played. They refuse settings that
  // would take too much memory. It must not outlive any of the three.
  Registry hold(const Registry& registry, Stock& stock);

 private:
  using Clock = std::chrono::steady_clock;

  std::function<bool()> is_wanted_;
  std::mutex mutex_;
  Clock::time_point began_ = Clock::now();
  std::atomic<Clock::time_point> next_look_ = began_;
  std::atomic<bool> has_hung_up_ = false;
};

}  // namespace wargauge::cli
