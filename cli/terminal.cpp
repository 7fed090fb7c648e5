#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace wargauge::cli {
namespace {

constexpr const char* kClearLine = "\r\x1b[K";

std::string duration(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::ceil(seconds));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

std::size_t output_width() {
  constexpr std::size_t kPlenty = 200;
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kPlenty;
}

std::string bold(std::string_view text) {
  const bool styled = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  return styled ? fmt::format("\x1b[1m{}\x1b[0m", text) : std::string(text);
}

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) != 0) {
  if (on_terminal_) std::fputs("Working out the battles", stderr);
}

ProgressBar::~ProgressBar() {
  if (on_terminal_) std::fputs(kClearLine, stderr);
}

void ProgressBar::show(std::uint64_t done, std::uint64_t expected) {
  constexpr std::chrono::milliseconds kPause(100);
  constexpr int kCells = 30;
  const Clock::time_point now = Clock::now();
  if (!on_terminal_ || now - drawn_ < kPause) return;
  drawn_ = now;
  const double share = static_cast<double>(done) / static_cast<double>(expected);
  const double elapsed = std::chrono::duration<double>(now - began_).count();
  fmt::print(stderr, "{}[{:.<{}}] {:3.0f}%  {} left", kClearLine,
             std::string(static_cast<std::size_t>(share * kCells), '#'), kCells, std::floor(100 * share),
             duration(elapsed * (1 - share) / share));
}

}  // namespace wargauge::cli
