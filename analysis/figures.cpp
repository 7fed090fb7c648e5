#include "analysis/figures.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/text.hpp"

namespace wargauge {
namespace {

// The decimal place of the first digit of `number`: 2 for 0.03, -1 for 30.
int leading_place(double number) { return -static_cast<int>(std::floor(std::log10(number))); }

std::string to_place(double number, int place) {
  const double unit = std::pow(10.0, -place);
  return fmt::format("{:.{}f}", std::round(number / unit) * unit + 0.0, std::max(place, 0));
}

// An error bar is never rounded down.
std::string rounded_up(double number, int place) {
  const double unit = std::pow(10.0, -place);
  return to_place(std::ceil(number / unit) * unit, place);
}

// Sums of the same number leave a rounding error, not a sampling error.
bool has_no_spread(const Estimate& estimate) {
  constexpr double kRoundingError = 1e-12;
  return estimate.half_width() <= kRoundingError * std::abs(estimate.value);
}

// Every campaign agreed, and the room left for one that would not is too little to show.
bool is_constant(const Estimate& mean) {
  constexpr double kLastDigit = 5e-4;
  return mean.interval->std_error == 0 &&
         mean.half_width() < kLastDigit * std::max(1.0, std::abs(mean.value) / 10);
}

// So rare that its own digits mean nothing.
bool lost_in_error(const Estimate& rate) {
  return rate.interval && rate.interval->low >= 0 && rate.value < rate.half_width() &&
         rate.interval->high < 0.5;
}

// In so many campaigns that it must be within a point of that.
bool is_always(const Estimate& rate, double value) {
  return rate.is_ruled_out ? value == 0 : rate.value == value && rate.interval && rate.half_width() < 0.01;
}

std::string upper_bound(const Estimate& rate) {
  const double high = 100 * rate.interval->high;
  return fmt::format("under {}%", rounded_up(high, leading_place(high)));
}

// In hundredths: one decimal, or two digits of a small number, if the error allows. A vague one is a range.
std::string readable(const Estimate& estimate) {
  constexpr double kVague = 0.1;
  const double number = 100 * estimate.value;
  if (!estimate.interval) return to_place(number, 0);
  if (has_no_spread(estimate)) return to_digits(number, 3);
  if (estimate.half_width() >= kVague) {
    return fmt::format("{} to {}", to_place(std::floor(100 * estimate.interval->low), 0),
                       rounded_up(100 * estimate.interval->high, 0));
  }
  const int wanted = number == 0 ? 0 : std::max(1, leading_place(std::abs(number)) + 1);
  return to_place(number, std::min(leading_place(100 * estimate.half_width()), wanted));
}

std::string with_error(const Estimate& estimate, bool rate, std::string_view unit) {
  const double scale = rate ? 100 : 1;
  if (!estimate.interval) return fmt::format("{:.{}f}{} ±?", scale * estimate.value, rate ? 0 : 1, unit);
  if (has_no_spread(estimate) || (!rate && is_constant(estimate)))
    return fmt::format("{}{}", to_digits(scale * estimate.value, std::abs(estimate.value) < 9999 ? 4 : 12),
                       unit);
  const double error = scale * estimate.half_width();
  const int place = std::max(leading_place(error), -1);
  return fmt::format("{}{} ±{}", to_place(scale * estimate.value, place), unit, rounded_up(error, place));
}

}  // namespace

std::string table_figure(const std::optional<Estimate>& estimate, MeasureKind kind) {
  if (!estimate) return "no cases";
  const bool rate = kind == MeasureKind::rate;
  if (rate && is_always(*estimate, 0)) return estimate->is_ruled_out ? "never" : "never seen";
  return rate && lost_in_error(*estimate) ? upper_bound(*estimate)
                                          : with_error(*estimate, rate, rate ? "%" : "");
}

std::string difference_figure(const std::optional<Estimate>& difference, MeasureKind kind) {
  if (!difference) return "no cases";
  return (difference->value > 0 ? "+" : "") + with_error(*difference, kind == MeasureKind::rate, "");
}

std::string percent(const Estimate& rate) {
  if (is_always(rate, 0) || is_always(rate, 1)) return fmt::format("{}%", 100 * rate.value);
  if (lost_in_error(rate)) return upper_bound(rate);
  const std::string number = readable(rate);
  return number.starts_with("100") && rate.value < 1 ? "nearly 100%" : number + '%';
}

std::string percent_or_never(const Estimate& rate) {
  return rate.value == 0 ? table_figure(rate, MeasureKind::rate) : percent(rate);
}

std::string how_often(const Estimate& rate) {
  if (is_always(rate, 0)) return rate.is_ruled_out ? "never" : "never in these campaigns";
  return is_always(rate, 1) ? "every time" : percent(rate) + " of the time";
}

std::string points(const Estimate& difference) {
  const std::string number = readable(difference);
  return number + (number == "1" || number == "-1" ? " point" : " points");
}

std::string size_in_points(Estimate difference) {
  if (difference.value < 0 && difference.interval)
    difference.interval = {difference.interval->std_error, -difference.interval->high,
                           -difference.interval->low};
  difference.value = std::abs(difference.value);
  return points(difference);
}

std::string in_words(const Estimate& estimate, MeasureKind kind) {
  if (kind == MeasureKind::rate) return percent(estimate);
  if (estimate.value != 0 && std::abs(estimate.value) < 1e-3)
    return to_place(estimate.value, leading_place(std::abs(estimate.value)) + 1);
  return to_digits(estimate.value, 3);
}

}  // namespace wargauge
