#include "cli/terminal/process.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <fstream>
#include <string_view>

namespace wargauge::cli {
namespace {

using Clock = std::chrono::steady_clock;

enum class State { free, holding, held_back };

// A signal handler can reach nothing but a global.
std::atomic<State> state = State::free;
std::atomic<bool> gentle = false;
std::atomic<Clock::time_point> asked_at = Clock::time_point::max();

[[noreturn]] void leave() {
  constexpr std::string_view kMessage = "\nwargauge: interrupted\n";

  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  _exit(kInterrupted);
}

void on_interrupt(int /*signal*/) {
  if (gentle) {
    // A launcher may pass on a signal that the terminal has sent already.
    if (!stop_wanted()) asked_at = Clock::now();
    if (Clock::now() - asked_at.load() < std::chrono::seconds(1)) return;
  }
  State seen = State::holding;
  if (!state.compare_exchange_strong(seen, State::held_back) && seen == State::free) leave();
}

struct Hold {
  Hold() { state = State::holding; }
  Hold(const Hold&) = delete;
  Hold& operator=(const Hold&) = delete;
  ~Hold() {
    if (state.exchange(State::free) == State::held_back) leave();
  }
};

}  // namespace

// Version 2 of control groups has both numbers in one file, and version 1 has two. No quota is "max" or -1.
int usable_cores(int cores, const std::filesystem::path& groups) {
  double quota = 0;
  double period = 0;
  std::ifstream(groups / "cpu.max") >> quota >> period;
  std::ifstream(groups / "cpu/cpu.cfs_quota_us") >> quota;
  std::ifstream(groups / "cpu/cpu.cfs_period_us") >> period;
  return quota > 0 && period > 0 ? static_cast<int>(std::min<double>(cores, std::ceil(quota / period)))
                                 : cores;
}

void exit_on_interrupt() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // as nohup left it
  std::signal(SIGPIPE, SIG_IGN);  // a reader or a page that goes away must not take the results with it
  std::signal(SIGXFSZ, SIG_IGN);  // a file that is too large is then a failed write, which is cleaned up
}

void stop_gently_on_interrupt() { gentle = true; }

bool stop_wanted() { return asked_at.load() != Clock::time_point::max(); }

void without_interruption(const std::function<void()>& step) {
  const Hold hold;
  step();
}

}  // namespace wargauge::cli
