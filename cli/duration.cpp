#include "cli/duration.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::cli {
namespace {

constexpr double kDay = 86'400;

// Takes the leading run of `letters` off `text`.
std::string take(std::string& text, const char* letters) {
  std::string run = text.substr(0, text.find_first_not_of(letters));
  text.erase(0, run.size());
  return run;
}

}  // namespace

std::string duration(double seconds) {
  if (seconds >= 3 * kDay) return fmt::format("{:.0f} days", seconds / kDay);
  const auto whole = static_cast<std::int64_t>(std::ceil(seconds));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600 && whole % 60 == 0) return fmt::format("{} min", whole / 60);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

double accept_duration(std::string_view option, const std::string& text) {
  const std::map<std::string, double> units = {{"s", 1},       {"sec", 1},     {"second", 1}, {"m", 60},
                                               {"min", 60},    {"minute", 60}, {"h", 3600},   {"hr", 3600},
                                               {"hour", 3600}, {"d", kDay},    {"day", kDay}};
  std::string left = folded(text);
  double seconds = 0;
  do {
    const std::optional<double> number = parse_number(trim(take(left, "0123456789. ")));
    std::string unit = take(left, "abcdefghijklmnopqrstuvwxyz");
    if (unit.size() > 2 && unit.ends_with('s')) unit.pop_back();
    if (!number || !units.contains(unit)) {
      throw InputError(fmt::format(
          "{} must be a time with its unit, such as 8h, 90m, 1h30m or 2d, not \"{}\"", option, text));
    }
    seconds += *number * units.at(unit);
  } while (!left.empty());
  if (seconds == 0)
    throw InputError(fmt::format("{} must be more than 0; leave it out for no limit", option));
  return seconds;
}

}  // namespace wargauge::cli
