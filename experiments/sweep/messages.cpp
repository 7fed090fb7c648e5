#include "experiments/sweep/messages.hpp"

#include <cmath>

#include "sim/packing.hpp"

namespace wargauge {

std::vector<double> numbers_of(const std::vector<std::optional<Estimate>>& estimates) {
  constexpr double kMissing = NAN;
  std::vector<double> numbers;
  for (const std::optional<Estimate>& found : estimates) {
    const Estimate estimate = found.value_or(Estimate{kMissing});
    const Interval interval = estimate.interval.value_or(Interval{kMissing, kMissing, kMissing});
    numbers.insert(numbers.end(), {estimate.value, interval.std_error, interval.low, interval.high});
  }
  return numbers;
}

std::vector<std::optional<Estimate>> estimates_from(std::span<const double> numbers) {
  std::vector<std::optional<Estimate>> estimates;
  for (; numbers.size() >= kNumbersPerEstimate; numbers = numbers.subspan(kNumbersPerEstimate)) {
    std::optional<Estimate>& estimate = estimates.emplace_back();
    if (!std::isnan(numbers[0])) estimate = {numbers[0]};
    if (estimate && !std::isnan(numbers[1])) estimate->interval = {numbers[1], numbers[2], numbers[3]};
  }
  return estimates;
}

std::string pack(WorkStatus status) { return packed(std::move(status)); }
std::string pack(Assignment assignment) { return packed(std::move(assignment)); }
WorkStatus unpack_status(std::string_view bytes) { return unpacked<WorkStatus>(bytes); }
Assignment unpack_assignment(std::string_view bytes) { return unpacked<Assignment>(bytes); }

}  // namespace wargauge
