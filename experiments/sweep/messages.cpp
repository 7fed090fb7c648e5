#include "experiments/sweep/messages.hpp"

#include <cmath>
#include <cstring>
#include <stdexcept>

namespace wargauge {
namespace {

// One description of each message serves both ways. `copy` takes the address and size of some plain bytes.
template <class Copy, class Thing>
void transfer(const Copy& copy, Thing& thing) {
  const auto each = [&copy](auto&... parts) { (transfer(copy, parts), ...); };
  if constexpr (std::is_scalar_v<Thing>) {
    copy(&thing, sizeof thing);
  } else if constexpr (std::is_same_v<Thing, Job>) {
    each(thing.point, thing.sums);
  } else if constexpr (std::is_same_v<Thing, Report>) {
    each(thing.point, thing.kind, thing.campaigns, thing.numbers, thing.reason);
  } else if constexpr (std::is_same_v<Thing, WorkStatus>) {
    each(thing.reports, thing.wanted, thing.idle, thing.interrupted, thing.failure,
         thing.failure_is_bad_input);
  } else if constexpr (std::is_same_v<Thing, Assignment>) {
    each(thing.jobs, thing.stop, thing.dismissed);
  } else {
    std::uint64_t size = thing.size();
    each(size);
    thing.resize(size);
    for (auto& item : thing) each(item);
  }
}

template <class Message>
std::string to_bytes(Message& message) {
  std::string bytes;
  transfer(
      [&bytes](const void* from, std::size_t size) { bytes.append(static_cast<const char*>(from), size); },
      message);
  return bytes;
}

template <class Message>
Message from_bytes(std::string_view bytes) {
  Message message;
  const auto read = [&bytes](void* to, std::size_t size) {
    if (bytes.size() < size) throw std::length_error("another rank's message was cut short");
    std::memcpy(to, bytes.data(), size);
    bytes.remove_prefix(size);
  };
  transfer(read, message);
  return message;
}

}  // namespace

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

std::string pack(WorkStatus status) { return to_bytes(status); }
std::string pack(Assignment assignment) { return to_bytes(assignment); }
WorkStatus unpack_status(std::string_view bytes) { return from_bytes<WorkStatus>(bytes); }
Assignment unpack_assignment(std::string_view bytes) { return from_bytes<Assignment>(bytes); }

}  // namespace wargauge
