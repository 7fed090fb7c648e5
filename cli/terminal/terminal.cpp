#include "cli/terminal/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "io/text.hpp"

namespace wargauge::cli {
namespace {

constexpr const char* kClearLine = "\r\x1b[K";

// A terminal that does not know its size has the classic one.
std::optional<winsize> screen_size() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return winsize{.ws_row = size.ws_row > 0 ? size.ws_row : std::uint16_t{24},
                 .ws_col = size.ws_col > 0 ? size.ws_col : std::uint16_t{80}};
}

bool print(std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
}

}  // namespace

void say(std::string_view text) {
  if (!print(text) && errno != EPIPE)
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

void say_in_passing(std::string_view text) { print(text); }

std::size_t output_width() {
  constexpr std::size_t kPlenty = 200;
  return screen_size().value_or(winsize{.ws_col = kPlenty}).ws_col;
}

std::optional<std::size_t> output_height() {
  const std::optional<winsize> size = screen_size();
  return size ? std::optional<std::size_t>(size->ws_row) : std::nullopt;
}

std::string bold(std::string_view text) {
  const bool styled = isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
  return styled ? fmt::format("\x1b[1m{}\x1b[0m", text) : std::string(text);
}

std::string duration(double seconds) {
  constexpr double kDay = 86'400;
  if (seconds >= 3 * kDay) return fmt::format("{:.0f} days", seconds / kDay);
  const auto whole = static_cast<std::int64_t>(std::ceil(seconds));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600 && whole % 60 == 0) return fmt::format("{} min", whole / 60);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

ProgressBar::ProgressBar(const char* preparing) : on_terminal_(isatty(STDERR_FILENO) != 0) {
  label(preparing);
}

void ProgressBar::label(const char* preparing) const {
  if (on_terminal_) std::fputs(fmt::format("{}{}", kClearLine, preparing).c_str(), stderr);
}

// The clock starts with each stage's first progress, so preparing does not count toward the time left.
Execution ProgressBar::following(int threads) {
  return {threads, {}, [this](std::uint64_t done, std::uint64_t expected) {
            const double share = static_cast<double>(done) / static_cast<double>(expected);
            if (done < std::exchange(done_, done)) start(share);
            show(share);
          }};
}

ProgressBar::~ProgressBar() {
  if (on_terminal_) std::fputs(kClearLine, stderr);
}

void ProgressBar::start(double share) {
  share_before_ = share;
  began_ = drawn_ = Clock::now();
}

ForEach ProgressBar::counting_battles(ForEach for_each) {
  return
      [this, for_each = std::move(for_each)](std::size_t count, const std::function<void(std::size_t)>& job) {
        for_each(count, job);
        battles_ += count;
        if (on_terminal_)
          std::fputs(fmt::format("{}Fought {} battles", kClearLine, with_commas(battles_)).c_str(), stderr);
      };
}

void ProgressBar::interject(std::string_view lines) const {
  std::fputs(fmt::format("{}{}", on_terminal_ ? kClearLine : "", lines).c_str(), stderr);
}

void ProgressBar::show(double share) {
  using namespace std::chrono_literals;
  constexpr int kCells = 30;
  const Clock::time_point now = Clock::now();
  if (now - drawn_ < (on_terminal_ ? 100ms : 5min) || share <= share_before_) return;
  drawn_ = now;
  const double elapsed = std::chrono::duration<double>(now - began_).count();
  const std::string left = fmt::format("{:3.0f}%  {} left", std::floor(100 * share),
                                       duration(elapsed * (1 - share) / (share - share_before_)));
  const std::string bar(static_cast<std::size_t>(share * kCells), '#');
  // A closed terminal or a full log is no reason to stop the work, so a failure is let pass.
  std::fputs(
      (on_terminal_ ? fmt::format("{}[{:.<{}}] {}", kClearLine, bar, kCells, left) : left + '\n').c_str(),
      stderr);
}

}  // namespace wargauge::cli
